//! A player made of a few rules, for when there is no terminal.

use super::combat::JAB_REACH;
use super::hero::WALL_GAP;
use super::{Arena, Command, FIELD, Verdict};
use crate::Timeline;
use crate::boss::BossState;
use glam::Vec2;
use std::time::Duration;

/// It decides five times a second and walks in four directions, as a person at the keys would.
const REACTION_MILLIS: u128 = 200;
const TIME_TO_DODGE: Duration = Duration::from_millis(700);
/// How far ahead it looks when it picks a way.
const STRIDE: f32 = 10.0;
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Plays a whole fight with [`autopilot`].
pub fn demo() -> Timeline {
    let mut arena = Arena::new();
    while arena.verdict().is_none() && arena.timeline.now < TIME_LIMIT {
        if let Some(command) = autopilot(&arena) {
            arena.hero.command(command);
        }
        arena.step();
    }
    let ending = match arena.verdict() {
        Some(Verdict::Won) => "the boss is dead, and the fighter wins",
        Some(Verdict::Lost) => "the fighter is dead",
        None => "time is up",
    };
    arena.timeline.note("arena", ending);
    arena.timeline
}

/// What to do in this frame: silence the archer, greet the boss with a wound-up blow, and then jab
/// it and run from its club by turns.
pub fn autopilot(arena: &Arena) -> Option<Command> {
    if !arena.timeline.now.as_millis().is_multiple_of(REACTION_MILLIS) {
        return None;
    }
    let (hero, boss) = (arena.hero.position(), arena.boss_body.position);
    let foe = arena.archer.as_ref().map_or(boss, |archer| archer.body.position);
    let fighter = &arena.hero.player.fighter;
    let is_under_club = arena.boss.is_in(BossState::Melee);

    if arena.hero.is_guarding() {
        let is_full = fighter.next_deadline() < Some(Duration::from_millis(400));
        let club_is_near = is_under_club && arena.boss.next_deadline() < Some(TIME_TO_DODGE);
        (is_full || club_is_near).then_some(Command::Release)
    } else if is_under_club && arena.boss.next_deadline() < Some(TIME_TO_DODGE) {
        Some(best_way(hero, |to| to.distance(boss) - to.distance(FIELD / 2.0) / 2.0))
    } else if hero.distance(foe) <= JAB_REACH {
        Some(Command::Jab)
    } else if foe == boss && arena.boss.is_in(BossState::Chase) {
        Some(Command::WindUp)
    } else {
        Some(best_way(hero, |to| -to.distance(foe)))
    }
}

fn best_way(from: Vec2, score: impl Fn(Vec2) -> f32) -> Command {
    let score = |way: Vec2| score((from + way * STRIDE).clamp(WALL_GAP, FIELD - WALL_GAP));
    let ways = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
    Command::Walk(ways.fold(Vec2::X, |best, way| if score(way) > score(best) { way } else { best }))
}
