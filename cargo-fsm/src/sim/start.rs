//! The states that the user asks to begin in.

use super::command::state;
use crate::error::{Error, Result};
use fsm_chart::chart::{StateId, unraw};
use fsm_chart::interpret::{Failure, Flaw, Host, Interpreter, Named, Placement};
use fsm_chart::{Chart, Machine};
use std::collections::BTreeSet;

/// How a machine is made.
#[derive(Clone)]
pub enum Start {
    /// With hooks and settling, as by `start` and `start_in`.
    Enter(Placement),
    /// Without, as by `place_in`.
    Place(Placement),
}

impl Start {
    pub fn initial(Machine { chart, plan, .. }: &Machine) -> Self {
        Self::Enter(Placement::initial(chart, plan))
    }

    pub fn run<'a, H: Host>(
        &self,
        Machine { chart, plan, .. }: &'a Machine,
        host: &mut H,
    ) -> std::result::Result<Interpreter<'a, H::Event>, Failure<H::Error>> {
        match self {
            Self::Enter(states) => Interpreter::start_in(chart, plan, states, host),
            Self::Place(states) => Ok(Interpreter::place_in(chart, plan, states, host)),
        }
    }
}

/// Reads names with commas or spaces between them. The simulator keeps no fields, so naming a state
/// stands for giving it its arguments.
pub fn placement(names: &str, Machine { chart, plan, .. }: &Machine) -> Result<Placement> {
    let names = names.split(|it: char| it == ',' || it.is_whitespace());
    let states = names.filter(|name| !name.is_empty()).map(|name| own_state(name, chart));
    let named = |state: StateId| Named { state, has_arguments: true };
    let targets: Vec<_> = states.collect::<Result<BTreeSet<_>>>()?.into_iter().map(named).collect();
    Placement::new(chart, plan, &targets).map_err(|flaws| {
        let name = |state: StateId| unraw(&chart[state].name);
        let flaws = flaws.iter().map(|flaw| match *flaw {
            Flaw::Exclusive(a, b) => {
                format!("`{}` and `{}` cannot be active together", name(a), name(b))
            }
            Flaw::LacksArguments(state) | Flaw::ArgumentsTwice(state) => {
                format!("`{}` takes arguments, so it has to be named too", name(state))
            }
        });
        Error::new(flaws.collect::<Vec<_>>().join("; "))
    })
}

/// A child's states are shown as `Heavy/Strike`, but only the child itself can start in one.
fn own_state(name: &str, chart: &Chart) -> Result<StateId> {
    state(name, chart).map_err(|unknown| match name.rsplit_once('/') {
        Some((runner, inner)) => unknown.help(format!(
            "a child begins in its initial states; start in `{runner}`, or run the child alone with `--machine NAME --start-in {inner}`"
        )),
        None => unknown,
    })
}
