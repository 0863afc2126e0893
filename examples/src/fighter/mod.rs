//! A fighter with queued input. A timeout is written in its state, so it ends with that state.

mod body;
mod demo;

pub use body::{Blow, Body};
pub use demo::demo;

use crate::attack::{Attack, Striker, Timing};
use fsm_core::Inbox;
use std::time::Duration;

/// That of the blow which is let fly.
pub const POWER: Timing =
    Timing { wind_up: Duration::from_millis(100), recovery: Duration::from_millis(200) };

/// What the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Walk.
    W,
    /// Jab.
    LeftClick,
    /// Wind up.
    RightClick,
    /// Let fly.
    Space,
}

fsm_core::fsm! {
    /// `after 0s` is due at the next `update`, so a jab lasts for one frame.
    pub machine Fighter(body: &mut Body) {
        events: Key;
        hooks: body.journal;

        state Wait {
            on W => Move;
            on LeftClick => AttackA;
            on RightClick => AttackB;
        }
        state Move {
            update(dt) { body.walk(dt) }
            on LeftClick => AttackA;
            after 3s => Wait;
        }
        state AttackA {
            enter { body.strike(Blow::Jab) }
            after 0s => Wait;
        }
        state AttackB {
            on Space => Power(Blow::Power { charged: elapsed!() });
            after 3s => Wait;
        }
        state Power(blow: Blow) {
            run swing: Attack(body, *blow, POWER);
            done => Wait;
        }
    }
}

/// A fighter and the keys that wait for it.
pub struct Player {
    /// Its machine.
    pub fighter: Fighter,
    /// The machine's context.
    pub body: Body,
    keys: Inbox<Key, 8>,
}

impl Player {
    /// A player in `Wait`.
    pub fn new(mut body: Body) -> Self {
        Self { fighter: Fighter::start(&mut body), body, keys: Inbox::new() }
    }

    /// Queues a key, unless eight are waiting.
    pub fn press(&mut self, key: Key) {
        if self.keys.push(key).is_err() {
            self.body.journal.note(format!("has no room for {key:?}"));
        }
    }

    /// Lets time pass, then handles one key. In that order no key lands on a jab's one frame, and
    /// during a power blow they all wait.
    pub fn frame(&mut self, dt: Duration) {
        self.fighter.update(dt, &mut self.body);
        if self.fighter.is_in(FighterState::Power) {
            return;
        }
        if let Some(key) = self.keys.pop() {
            self.fighter.handle(key, &mut self.body);
        }
    }
}
