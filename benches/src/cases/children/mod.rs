//! Machines that run a child, beside the same states written in place.

mod events;
mod frames;

use super::dispatch::{Dispatch, LENGTH, Order};
use crate::case::{Case, Side, Target, Unit};

pub fn cases() -> Vec<Case> {
    use events::once::{deferring, failing, nested, plain, regions, settling};
    vec![
        of_events::<plain::child::Bench, plain::inline::Bench>(
            "child-once",
            "A combo run as a child in one state",
        ),
        of_events::<events::child::Bench, events::inline::Bench>(
            "child-events",
            "The combo in two states, which forward every event",
        ),
        of_events::<nested::child::Bench, nested::inline::Bench>(
            "child-nested",
            "The combo as the child of a child",
        ),
        of_events::<settling::child::Bench, settling::inline::Bench>(
            "child-settling",
            "The combo under a parent with `raise!` and `always`",
        ),
        of_events::<deferring::child::Bench, deferring::inline::Bench>(
            "child-deferring",
            "The combo under a parent with `defer`",
        ),
        of_events::<failing::child::Bench, failing::inline::Bench>(
            "child-failing",
            "The combo under a parent with `error:`",
        ),
        of_events::<regions::child::Bench, regions::inline::Bench>(
            "child-regions",
            "The combo in one of two regions",
        ),
        of_frames::<frames::child::Bench, frames::inline::Bench>(
            "child-frames",
            "An attack run as a child, at about 60 frames a second",
        ),
        of_frames::<frames::failing::child::Bench, frames::failing::inline::Bench>(
            "child-frames-failing",
            "The attack under a parent with `error:`",
        ),
    ]
}

fn of_events<Child: Dispatch, Inline: Dispatch>(name: &str, title: &str) -> Case {
    case::<Child, Inline>(name, title, Unit::Event, Order::Random(&[0, 0, 0, 0, 0, 1, 1, 2, 3]))
}

fn of_frames<Child: Dispatch, Inline: Dispatch>(name: &str, title: &str) -> Case {
    case::<Child, Inline>(name, title, Unit::Update, Order::Random(&[0, 1, 2]))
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
