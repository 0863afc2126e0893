//! A boss that patrols, chases and attacks. The compiler proves that no state forgets an event.

mod body;
mod demo;

pub use body::{Blow, Body, REACH, SIGHT};
pub use demo::demo;

use crate::attack::{Attack, Striker, Timing};
use glam::Vec2;
use std::time::Duration;

/// Slow enough to step away from, and it leaves the boss out of breath.
const SLAM: Timing =
    Timing { wind_up: Duration::from_millis(400), recovery: Duration::from_secs(1) };

fsm_core::fsm! {
    /// Each frame the active state reasons, and whichever state is then active acts.
    #[fsm(deny(unhandled_event), start_in)]
    pub machine Boss(body: &mut Body, players: &[Vec2]) {
        events { SawPlayer, ReachPlayer, LostPlayer, NoHealth }
        phases { reason }
        hooks: body.journal;

        on NoHealth => Dead;

        state Patrol {
            when let Some(prey) = body.nearest_in_sight(players) => Hunt(prey);
            update(dt) { body.patrol(dt) }
            ignore SawPlayer | ReachPlayer | LostPlayer;
        }
        // It keeps to one player, by index, for as long as it sees that one.
        state Hunt(prey: usize) {
            reason {
                match players.get(*prey).filter(|&&player| body.sees(player)) {
                    Some(&player) if body.reaches(player) => raise!(ReachPlayer),
                    Some(_) => raise!(SawPlayer),
                    None => raise!(LostPlayer),
                }
            }
            on LostPlayer => Patrol;
            ignore SawPlayer | ReachPlayer;

            state Chase {
                update(dt) {
                    if let Some(&player) = players.get(*prey) {
                        body.chase(player, dt)
                    }
                }
                on ReachPlayer => Melee;
            }
            state Melee {
                every body.swing_time => match body.pick_blow() {
                    Blow::Club => do { body.strike(Blow::Club) },
                    Blow::Slam => Slam,
                }
                on SawPlayer => Chase;
            }
            state Slam {
                run swing: Attack(body, Blow::Slam, SLAM);
                done => Chase;
            }
        }
        final state Dead;
    }
}

impl Boss {
    /// Runs one fixed frame.
    pub fn frame(&mut self, dt: Duration, body: &mut Body, players: &[Vec2]) {
        self.reason(dt, body, players);
        self.update(dt, body, players);
    }

    /// Takes health from the body, and tells the machine when none is left.
    pub fn wound(&mut self, damage: u32, body: &mut Body, players: &[Vec2]) {
        body.health = body.health.saturating_sub(damage);
        if body.health == 0 {
            self.handle(BossEvent::NoHealth, body, players);
        }
    }
}
