//! Who hits whom, and for how much.

use super::{Arena, BOAR_NAMES, BOSS_HEALTH, Effect, EffectKind, HERO_HEALTH};
use crate::boss;
use crate::fighter::Blow;
use glam::Vec2;
use std::mem;
use std::time::Duration;

/// It exceeds the boss's reach, so a hero who keeps moving need never be clubbed.
pub(super) const JAB_REACH: f32 = 9.0;
const POWER_REACH: f32 = 13.0;
const TOUCH: f32 = 3.5;

const CLUB_DAMAGE: u32 = 16;
const SLAM_DAMAGE: u32 = 32;
const TUSK_DAMAGE: u32 = 10;
const ARROW_DAMAGE: u32 = 6;
const HEART_HEALTH: u32 = 20;
const TUSK_GRACE: Duration = Duration::from_millis(700);

impl Arena {
    /// At half health the boss runs and swings faster.
    pub fn boss_is_enraged(&self) -> bool {
        self.boss_body.health <= BOSS_HEALTH / 2
    }

    pub(super) fn settle_blows(&mut self) {
        for blow in mem::take(&mut self.hero.player.body.blows) {
            self.strike_foes(blow);
        }
        if self.verdict().is_none() {
            self.pick_up_hearts();
            self.strike_hero();
        }
    }

    /// A blow sweeps all round the hero.
    fn strike_foes(&mut self, blow: Blow) {
        let (hero, damage) = (self.hero.position(), blow.damage());
        let reach = if blow == Blow::Jab { JAB_REACH } else { POWER_REACH };
        let in_reach = |foe: Vec2| foe.distance(hero) <= reach;
        self.show(EffectKind::Sweep(reach), hero);

        let mut hits = Vec::new();
        if in_reach(self.boss_body.position) {
            self.boss.wound(damage, &mut self.boss_body, &[hero]);
            hits.push(("boss", self.boss_body.position, self.boss_body.health));
            if self.boss_is_enraged() {
                self.boss_body.chase_speed = 12.0;
                self.boss_body.swing_time = Duration::from_millis(800);
            }
        }
        if let Some(archer) = self.archer.as_ref().filter(|it| in_reach(it.body.position)) {
            self.archer_health = self.archer_health.saturating_sub(damage);
            hits.push(("archer", archer.body.position, self.archer_health));
        }
        for (name, boar) in BOAR_NAMES.into_iter().zip(&mut self.boars) {
            if boar.body.health > 0 && in_reach(boar.body.position) {
                boar.hit(damage, hero);
                hits.push((name, boar.body.position, boar.body.health));
            }
        }

        for (name, position, health) in hits {
            self.timeline.note(name, format!("takes {damage}, and has {health} left"));
            self.show(EffectKind::FoeHurt(damage), position);
            if health == 0 && name != "boss" {
                self.hearts.push(position);
            }
        }
        if let Some(fallen) = self.archer.take_if(|_| self.archer_health == 0) {
            self.timeline.collect("archer", &mut fallen.despawn(hero).journal);
        }
    }

    fn strike_hero(&mut self) {
        let hero = self.hero.position();
        let touches = |thing: Vec2| thing.distance(hero) <= TOUCH;

        for blow in mem::take(&mut self.boss_body.blows) {
            match blow {
                boss::Blow::Club => self.wound_hero("the club", CLUB_DAMAGE),
                boss::Blow::Slam if self.boss_body.reaches(hero) => {
                    self.wound_hero("the slam", SLAM_DAMAGE)
                }
                boss::Blow::Slam => self.timeline.note("fighter", "is clear of the slam"),
            }
        }
        for _ in 0..self.arrows.extract_if(.., |arrow| touches(arrow.position)).count() {
            self.wound_hero("an arrow", ARROW_DAMAGE);
        }
        let gored = self.boars.iter().any(|it| it.body.charging && touches(it.body.position));
        if gored && !self.hero.tusk_grace.is_running() {
            self.hero.tusk_grace.start(TUSK_GRACE);
            self.wound_hero("a boar", TUSK_DAMAGE);
        }
    }

    fn wound_hero(&mut self, cause: &str, damage: u32) {
        let lost = self.hero.wound(damage);
        let left = self.hero.health;
        self.timeline.note("fighter", format!("takes {lost} from {cause}, and has {left} left"));
        self.show(EffectKind::HeroHurt(lost), self.hero.position());
    }

    /// A heart stays where it is until the hero needs it.
    fn pick_up_hearts(&mut self) {
        let (hero, gain) = (self.hero.position(), HEART_HEALTH.min(HERO_HEALTH - self.hero.health));
        let underfoot = self.hearts.iter().position(|heart| heart.distance(hero) <= TOUCH + 1.0);
        if let Some(heart) = underfoot.filter(|_| gain > 0) {
            self.hearts.remove(heart);
            self.hero.health += gain;
            self.timeline
                .note("fighter", format!("picks up a heart, and has {}", self.hero.health));
            self.show(EffectKind::Healed(gain), hero);
        }
    }

    fn show(&mut self, kind: EffectKind, position: Vec2) {
        self.effects.push(Effect { kind, position, age: Duration::ZERO });
    }
}
