//! What is wrong with the targets that a machine was asked to start in.

use core::fmt;

/// `start_in` or `place_in` was given targets that no machine can be in. No user code has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadTargets {
    pub(crate) machine: &'static str,
    pub(crate) flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Exclusive(&'static str, &'static str),
    LacksArguments(&'static str),
    ArgumentsTwice(&'static str),
}

impl fmt::Display for BadTargets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let machine = self.machine;
        match self.flaw {
            Flaw::Exclusive(first, second) => write!(
                f,
                "machine {machine} cannot be in both {first} and {second}; name at most one state \
                 in each region"
            ),
            Flaw::LacksArguments(state) => write!(
                f,
                "machine {machine} would enter {state} without its arguments; add the target \
                 {machine}Target::{state}(..)"
            ),
            Flaw::ArgumentsTwice(state) => write!(
                f,
                "machine {machine} was given arguments for {state} twice; remove one of the targets"
            ),
        }
    }
}

impl core::error::Error for BadTargets {}
