//! The `done`s that child machines can bring about.

use super::place::{Place, Queued};
use fsm_chart::chart::{Chart, Kind, StateId};
use fsm_chart::configuration::Configuration;

/// A child may finish at any moment or never, so the search does not track whether it has. Each
/// `done` that waits for nothing but children counts as one that may be in the queue.
pub(super) struct Endings {
    /// The states with a `done` transition that run a machine, or have a region that does.
    listeners: Vec<StateId>,
}

impl Endings {
    pub fn new(chart: &Chart) -> Self {
        let mut listeners = Vec::new();
        for runner in chart.runners() {
            let is_finished_by_it =
                |&it: &StateId| it == runner || chart[it].kind == Kind::Parallel;
            for state in chart.lineage(runner).take_while(is_finished_by_it) {
                if chart.listens_for_done(state) && !listeners.contains(&state) {
                    listeners.push(state);
                }
            }
        }
        Self { listeners }
    }

    /// Whether a state's `done` has to wait for a child.
    pub fn concern(&self, state: StateId) -> bool {
        self.listeners.contains(&state)
    }

    pub fn enqueue(&self, chart: &Chart, place: &mut Place) {
        for &state in &self.listeners {
            if place.configuration.is_active(state)
                && may_be_done(chart, &place.configuration, state)
            {
                place.enqueue(&[Queued::Done(state)]);
            }
        }
    }
}

fn may_be_done(chart: &Chart, configuration: &Configuration, state: StateId) -> bool {
    match chart[state].kind {
        Kind::Parallel => {
            chart[state].children.iter().all(|&region| may_be_done(chart, configuration, region))
        }
        _ => chart[state].run.is_some() || configuration.is_done(chart, state),
    }
}
