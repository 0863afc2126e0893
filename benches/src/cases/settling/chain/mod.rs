//! A gun whose trigger leads through two choices to a state that raises an event as it is entered.
//! Every route is known in advance, so the hand-written code has only the states that can rest.
//!
//! The events are not in the order of the states that take them. If they were, LLVM would find that
//! one comparison of the two numbers does for the hand-written `match`, which is luck and not method.

mod hand;
mod ours;

use self::ours::GunEvent::{self, Clear, Cock, Load, Pull};
use crate::case::{Case, Target};
use crate::cases::dispatch::Order;
use crate::cases::twins;

pub fn case() -> Case {
    twins::case::<ours::Bench, hand::Bench>(
        "settling",
        "Two choices and a raised event",
        Order::Random(&[0, 0, 0, 1, 1, 2, 3]),
        &[Target::Instructions(1.25)],
    )
}

const EVENTS: &[GunEvent] = &[Pull, Cock, Load, Clear];

#[derive(Debug, Default)]
pub struct Parts {
    rounds: u32,
    dirt: u32,
    shots: u64,
    casings: u64,
}

impl Parts {
    #[inline]
    fn is_empty(&self) -> bool {
        self.rounds == 0
    }

    #[inline]
    fn is_fouled(&self) -> bool {
        self.dirt > 20
    }

    #[inline]
    fn fire(&mut self) {
        self.rounds -= 1;
        self.dirt += 3;
        self.shots += 1;
    }

    #[inline]
    fn eject(&mut self) {
        self.casings += 1;
    }

    #[inline]
    fn load(&mut self) {
        self.rounds = 6;
    }

    #[inline]
    fn clean(&mut self) {
        self.dirt /= 4;
    }
}
