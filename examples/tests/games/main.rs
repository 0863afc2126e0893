//! Each example's behaviour, and the fault that is typical of it when written by hand.

mod arena;
mod attack;
mod boar;
mod boss;
mod by_hand;
mod dhcp;
mod fighter;
mod length;
mod npc;
mod platformer;
mod role;
mod tcp;

use fsm_examples::{FRAME, Timeline};
use std::fmt::Debug;

/// The frames that make up this many milliseconds.
fn frames(millis: u128) -> std::ops::Range<u128> {
    0..millis / FRAME.as_millis()
}

/// The leaves that an actor entered, with a space between steps.
fn route(timeline: &Timeline, actor: &str) -> String {
    let entered: Vec<_> = timeline.steps(actor).map(|(_, step)| step.to.join("+")).collect();
    entered.join(" ").trim_end().to_owned()
}

/// The name of a hand-written machine's variant.
fn variant(state: impl Debug) -> String {
    format!("{state:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The lines inside a file's `fsm!`.
fn machine(source: &str) -> impl Iterator<Item = &str> {
    let inside = source.lines().skip_while(|line| !line.ends_with("fsm! {")).skip(1);
    inside.take_while(|&line| line != "}")
}
