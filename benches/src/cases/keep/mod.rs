//! A hunter who is stunned, and takes up the chase with the same prey and the time that was left.

mod hand;
mod ours;

use std::time::Duration;

use super::dispatch::Order;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    vec![twins::case::<ours::Bench, hand::Bench>(
        "keep",
        "A history that keeps a field and a timer",
        Order::Random(&[0, 1, 2, 3, 4, 4, 4, 4]),
        &[Target::Instructions(1.25)],
    )]
}

#[derive(Clone, Copy)]
pub enum Sense {
    Spot(u32),
    Stun,
    Recover,
}

#[derive(Clone, Copy)]
pub enum Input {
    Event(Sense),
    Frame(Duration),
}

const INPUTS: &[Input] = &[
    Input::Event(Sense::Spot(3)),
    Input::Event(Sense::Spot(7)),
    Input::Event(Sense::Stun),
    Input::Event(Sense::Recover),
    Input::Frame(Duration::from_millis(100)),
];

#[derive(Debug, Default)]
pub struct Tally {
    steps: u32,
    escapes: u32,
}
