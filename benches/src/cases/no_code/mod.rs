//! Machines with no guard, action or hook, such as lexers and protocol trackers.

#[macro_use]
mod sides;

mod large;
mod small;

use super::dispatch::{LENGTH, Order};
use super::twins;
use crate::case::{Case, Side, Target, Unit};

pub fn cases() -> Vec<Case> {
    let small_order = Order::Random(&[0, 1, 2, 3]);
    let target = Target::faster_than(Side::Hand, 3.0);
    let machines = [
        (5, small::entrants(small_order)),
        (24, large::entrants(Order::Random(&[0, 1, 2, 3, 4, 5, 6, 7]))),
    ];
    let case = |(states, entrants)| Case {
        name: format!("no-code-{states}"),
        title: format!("No user code, {states} states, random events"),
        unit: Unit::Event,
        size: LENGTH,
        counted: true,
        entrants,
        left_out: "",
        targets: vec![target],
    };
    let existing = twins::case::<small::existing::Bench, small::hand::Bench>(
        "no-code-existing",
        "No user code, 5 states, an existing enum",
        small_order,
        &[target],
    );
    machines.map(case).into_iter().chain([existing]).collect()
}
