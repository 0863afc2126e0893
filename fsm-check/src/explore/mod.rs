//! A search of every place that a machine can get to, as a game.
//!
//! One side is the *player*: the caller, the guards, the errors and the child machines. The other
//! is *fate*, which decides all that the search does not know. Each of fate's choices names its
//! [`Doubt`]. So a real machine can go only where some path leads, and can surely go where the
//! player can force it.
//!
//! A [`View`] says which regions, histories and timers the search follows. It leaves the others to
//! fate.
//!
//! | File | Job |
//! | --- | --- |
//! | `rules`, `guard`, `effects`, `payloads` | Read the machine, once |
//! | `view`, `model`, `veil` | Say what counts under one view |
//! | `place`, `prompts` | Say how things stand, and what can come next |
//! | `run`, `guesses` | Follow each way that it can turn out |
//! | `graph`, `search`, `game`, `patience`, `zone` | Find the places, the paths and the winner |

mod effects;
mod game;
mod graph;
mod guard;
mod guesses;
mod model;
mod patience;
mod payloads;
mod place;
mod prompts;
mod rules;
mod run;
mod search;
mod veil;
mod view;
mod zone;

pub(super) use game::{Outlook, solve};
pub(super) use graph::{Graph, NodeId};
pub(super) use model::Model;
pub(super) use place::Place;
pub(super) use rules::Rules;
pub(super) use run::{Cause, Step};
pub(super) use search::{Order, Path, Search};
pub(super) use view::{Doubt, Pin, View};
pub(super) use zone::Zones;

use super::Facts;
use fsm_chart::configuration::Configuration;
use std::cell::Cell;

/// The work that is still allowed. It is a measure of time that is the same on every computer.
pub(super) struct Meter(Cell<usize>);

impl Meter {
    pub fn new(work: usize) -> Self {
        Self(Cell::new(work))
    }

    pub fn spend(&self, work: usize) {
        self.0.set(self.0.get().saturating_sub(work));
    }

    /// Lets something be tried with a quarter of the work.
    pub fn lend<T>(&self, trial: impl FnOnce(&Self) -> T) -> T {
        let part = Self::new(self.left() / 4);
        let result = trial(&part);
        self.spend(self.left() / 4 - part.left());
        result
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    /// Whether the work is used up, so that any result may be incomplete.
    pub fn is_empty(&self) -> bool {
        self.0.get() == 0
    }
}

/// As many of the configurations where a machine may rest as can be had cheaply, far ones among
/// them.
pub(super) fn some_rests(facts: &Facts) -> Vec<Configuration> {
    const MOST: usize = 2_000;
    const WORK: usize = 150_000;
    let (rules, meter) = (Rules::new(facts), Meter::new(WORK));
    let view = View::untimed(facts.chart);
    let model = Model::new(&rules, &view);
    let mut graph = Graph::new(&model, &meter);
    let (mut search, mut rests) = (Search::from_start(&graph, Order::Deepest), Vec::new());
    while let Some(node) = search.advance(&mut graph).filter(|_| rests.len() < MOST) {
        let rest = graph.place(node).filter(|place| place.is_at_rest());
        rests.extend(rest.map(|place| place.configuration.clone()));
    }
    rests
}
