//! A fight between the five game machines. The terminal front end is `examples/arena`.

mod autopilot;
mod combat;
mod hero;
mod inspect;

pub use autopilot::{autopilot, demo};
pub use hero::{Command, Hero};
pub use inspect::{Inspection, RunningTimer};

use crate::boar::{self, Beast, Boar, End, Ledge};
use crate::boss::{self, Boss};
use crate::npc::{Arrow, Npc};
use crate::{FRAME, Timeline};
use glam::{Vec2, vec2};
use std::time::Duration;

/// The size of the field. `y` points down.
pub const FIELD: Vec2 = vec2(78.0, 52.0);
/// The hero's health at the start.
pub const HERO_HEALTH: u32 = 100;
/// The boss's.
pub const BOSS_HEALTH: u32 = 300;
/// The archer's.
pub const ARCHER_HEALTH: u32 = 18;
/// How long an [`Effect`] lasts.
pub const EFFECT_TIME: Duration = Duration::from_millis(600);

const BOAR_NAMES: [&str; 2] = ["boar 1", "boar 2"];
const WAYPOINTS: [Vec2; 4] =
    [vec2(66.0, 26.0), vec2(62.0, 10.0), vec2(44.0, 26.0), vec2(62.0, 42.0)];

/// How the fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The boss is dead.
    Won,
    /// The hero is.
    Lost,
}

/// Something that has just happened at a place, for the front end to show.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// What it was.
    pub kind: EffectKind,
    /// Where.
    pub position: Vec2,
    /// How long ago.
    pub age: Duration,
}

/// What an [`Effect`] shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    /// The hero's blow swept this far.
    Sweep(f32),
    /// A foe lost this much health.
    FoeHurt(u32),
    /// The hero did.
    HeroHurt(u32),
    /// The hero regained this much.
    Healed(u32),
}

/// Everything in the fight.
pub struct Arena {
    /// The player.
    pub hero: Hero,
    /// The boss's machine.
    pub boss: Boss,
    /// Its context.
    pub boss_body: boss::Body,
    /// The archer, until it falls.
    pub archer: Option<Npc>,
    /// Its health.
    pub archer_health: u32,
    /// Each keeps to a track across the field.
    pub boars: [Beast<Boar>; 2],
    /// The arrows in flight.
    pub arrows: Vec<Arrow>,
    /// Where the hearts lie that fallen foes left.
    pub hearts: Vec<Vec2>,
    /// What has just happened.
    pub effects: Vec<Effect>,
    /// The fight so far, and its clock.
    pub timeline: Timeline,
}

impl Arena {
    /// The opening position. Every fight with the same commands is the same.
    pub fn new() -> Self {
        let start = vec2(8.0, 26.0);
        let mut boss_body = boss::Body::new(BOSS_HEALTH, &WAYPOINTS, 3);
        let track = Ledge { left: End::Wall(4.0), right: End::Wall(FIELD.x - 4.0) };
        let boars = [vec2(24.0, 15.0), vec2(58.0, 38.0)].map(|position| {
            let mut boar = Beast::new(boar::Body::new(position, track));
            boar.enable(start);
            boar
        });
        let mut arena = Self {
            hero: Hero::new(start),
            boss: Boss::start(&mut boss_body, &[start]),
            boss_body,
            archer: Some(Npc::spawn(vec2(44.0, 6.0), start)),
            archer_health: ARCHER_HEALTH,
            boars,
            arrows: Vec::new(),
            hearts: Vec::new(),
            effects: Vec::new(),
            timeline: Timeline::default(),
        };
        arena.collect_journals();
        arena
    }

    /// How the fight ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.boss.is_finished() {
            Some(Verdict::Won)
        } else {
            self.hero.character.role.is_finished().then_some(Verdict::Lost)
        }
    }

    /// Runs one [`FRAME`].
    pub fn step(&mut self) {
        self.timeline.now += FRAME;
        self.effects.retain_mut(|effect| {
            effect.age += FRAME;
            effect.age < EFFECT_TIME
        });
        self.hero.frame(FRAME);
        self.move_foes();
        self.collect_journals();
        if self.verdict().is_none() {
            self.settle_blows();
            self.collect_journals();
        }
    }

    fn move_foes(&mut self) {
        let player = self.hero.position();
        self.boss_body.pacified = self.verdict().is_some();
        self.boss.frame(FRAME, &mut self.boss_body, &[player]);
        if let Some(archer) = &mut self.archer {
            archer.frame(FRAME, player);
            self.arrows.append(&mut archer.body.arrows);
        }
        for boar in &mut self.boars {
            boar.fixed_update(FRAME, player);
            boar.update(FRAME, player);
        }
        self.arrows.retain_mut(|arrow| {
            arrow.fly(FRAME);
            arrow.position == arrow.position.clamp(Vec2::ZERO, FIELD)
        });
    }

    fn collect_journals(&mut self) {
        self.timeline.collect("fighter", &mut self.hero.player.body.journal);
        self.timeline.collect("role", &mut self.hero.character.journal);
        self.timeline.collect("boss", &mut self.boss_body.journal);
        if let Some(archer) = &mut self.archer {
            self.timeline.collect("archer", &mut archer.body.journal);
        }
        for (name, boar) in BOAR_NAMES.into_iter().zip(&mut self.boars) {
            self.timeline.collect(name, &mut boar.body.journal);
        }
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self::new()
    }
}
