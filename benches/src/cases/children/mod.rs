//! Machines that run a child in two of their states, beside the same states written in place.

mod events;
mod frames;

use super::dispatch::{Dispatch, LENGTH, Order};
use crate::case::{Case, Side, Target, Unit};

pub fn cases() -> Vec<Case> {
    vec![
        case::<events::child::Bench, events::inline::Bench>(
            "child-events",
            "A combo run as a child, which hears every event",
            Unit::Event,
            Order::Random(&[0, 0, 0, 0, 0, 1, 1, 2, 3]),
        ),
        case::<frames::child::Bench, frames::inline::Bench>(
            "child-frames",
            "An attack run as a child, at about 60 frames a second",
            Unit::Update,
            Order::Random(&[0, 1, 2]),
        ),
    ]
}

fn case<Child: Dispatch, Inline: Dispatch>(
    name: &str,
    title: &str,
    unit: Unit,
    order: Order,
) -> Case {
    Case {
        name: name.into(),
        title: title.into(),
        unit,
        size: LENGTH,
        counted: true,
        entrants: vec![order.entrant::<Child>(Side::Fsm), order.entrant::<Inline>(Side::Inline)],
        left_out: "",
        targets: vec![Target::Instructions(1.1)],
    }
}
