//! A villager who goes back to work through a shallow history, and back to a fight through a deep
//! one. Each has a composite child, and every state has an `enter` and an `exit` hook.

mod hand;
mod ours;

use self::ours::VillagerEvent::{self, Alarm, Calm, Next, Switch};
use super::dispatch::Order;
use super::trail::Mark;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    vec![twins::case::<ours::Bench, hand::Bench>(
        "history",
        "A shallow and a deep history, with hooks",
        Order::Random(&[0, 0, 1, 2, 3]),
        &[Target::Instructions(1.25)],
    )]
}

const EVENTS: &[VillagerEvent] = &[Next, Switch, Alarm, Calm];

#[derive(Clone, Copy)]
enum Name {
    Working = 1,
    Gather,
    Seek,
    Chop,
    Haul,
    Fighting,
    Melee,
    Swing,
    Block,
    Shoot,
}

impl Mark for Name {
    #[inline]
    fn mark(self) -> u64 {
        self as u64
    }
}
