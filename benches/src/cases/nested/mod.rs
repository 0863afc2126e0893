//! Eight states on three levels, each with an `enter` and an `exit` hook.

#[cfg(feature = "peers")]
mod classes;
mod hand;
#[cfg(feature = "peers")]
mod hsmc;
mod ours;
#[cfg(feature = "peers")]
mod statig;

use super::dispatch::{LENGTH, Order};
use super::trail::{Mark, Trail};
use crate::case::{Case, Side, Target, Unit};

pub fn cases() -> Vec<Case> {
    // Deaths are rarer than ticks, or the guard would spend half its time on the top level.
    let orders =
        [Order::Random(&[0, 0, 0, 1, 1, 2, 2, 3]), Order::Cycle(&[0, 1, 0, 0, 2, 0, 3, 0])];
    let case = |order: Order| Case {
        name: format!("nested-{}", order.name()),
        title: format!("3 levels with hooks, {} events", order.name()),
        unit: Unit::Event,
        size: LENGTH,
        counted: true,
        entrants: vec![
            order.entrant::<ours::Bench>(Side::Fsm),
            order.entrant::<hand::Bench>(Side::Hand),
            #[cfg(feature = "peers")]
            order.entrant::<statig::Bench>(Side::Statig),
            #[cfg(feature = "peers")]
            order.entrant::<hsmc::Bench>(Side::Hsmc),
            #[cfg(feature = "peers")]
            order.entrant::<classes::Bench>(Side::Classes),
        ],
        left_out: "smlang and rust-fsm have no nested states.",
        targets: vec![Target::Instructions(1.05), Target::faster_than(Side::Statig, 3.0)],
    };
    orders.map(case).into()
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Tick,
    See,
    Lose,
    Kill,
}

const EVENTS: &[Event] = &[Event::Tick, Event::See, Event::Lose, Event::Kill];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Name {
    Alive = 1,
    Calm,
    Idle,
    Patrol,
    Combat,
    Chase,
    Attack,
    Dead,
}

impl Mark for Name {
    #[inline]
    fn mark(self) -> u64 {
        self as u64
    }
}
