//! Ready-made [`Hooks`](crate::Hooks). All but `Coverage` are behind the feature of their name.

pub mod coverage;
#[cfg(feature = "defmt")]
pub mod defmt;
#[cfg(feature = "log")]
pub mod log;
#[cfg(feature = "recorder")]
pub mod recorder;
#[cfg(feature = "tracing")]
pub mod tracing;

use crate::text::from_fn;
use crate::{State, Transition};
use core::fmt::Display;

/// Such as `Alive: on Hit(damage) if damage > 3`.
fn describe_rule<S: State>(transition: &Transition<S>, trigger: impl Display) -> impl Display {
    from_fn(move |f| {
        if let Some(source) = transition.source {
            write!(f, "{source}: ")?;
        }
        write!(f, "{trigger}")?;
        transition.guard.map_or(Ok(()), |guard| write!(f, " if {guard}"))
    })
}

/// Such as `Alive: on Hit(damage) if damage > 3 => Dead`, or `Idle: done => if tired: else => Run`.
fn describe_transition<S: State>(transition: &Transition<S>) -> impl Display {
    from_fn(move |f| {
        write!(f, "{}", describe_rule(transition, transition.trigger))?;
        if let Some(arm) = transition.arm() {
            write!(f, " => {arm}")?;
        }
        if !transition.targets.is_empty() {
            write!(f, " => {}", transition.targets)?;
        }
        Ok(())
    })
}
