//! The endless loops that pass through a history.
//!
//! Where a history leads depends on the way that the machine has come, so this follows one leaf
//! from step to step, along with what the histories have recorded of it.

use super::Facts;
use super::loops::Cycle;
use fsm_chart::chart::{HistoryId, StateId, TransitionId, Trigger};
use fsm_chart::plan::Fill;

/// The most stations that are followed from one leaf, and from all together.
const MOST_FROM_ONE: usize = 128;
const MOST: usize = 4096;

#[derive(Clone, PartialEq)]
struct Station {
    leaf: StateId,
    /// The histories that are known to have been recorded while some leaf was active.
    memories: Vec<(HistoryId, StateId)>,
}

struct Tracker<'a> {
    facts: &'a Facts<'a>,
    /// For each leaf, an unguarded transition that keeps the clock from moving while it is active.
    drivers: &'a [Option<TransitionId>],
    exiting: &'a dyn Fn(StateId) -> Vec<TransitionId>,
    /// For each history, whether some transition can exit its parent.
    is_recordable: Vec<bool>,
    budget: usize,
}

/// The cycles among the leaves that are `is_open`, as no other cycle accounts for them.
pub(super) fn cycles(
    facts: &Facts,
    drivers: &[Option<TransitionId>],
    is_open: &dyn Fn(StateId) -> bool,
    exiting: &dyn Fn(StateId) -> Vec<TransitionId>,
) -> Vec<Cycle> {
    let Facts { chart, plan, .. } = *facts;
    let is_left = |state: StateId| {
        let mut all = chart.transition_ids();
        all.any(|it| plan[it].exits(chart, state) && chart.can_coexist(chart[it].source, state))
    };
    let is_recordable = chart.histories.iter().map(|it| is_left(it.parent)).collect();
    let mut tracker = Tracker { facts, drivers, exiting, is_recordable, budget: MOST };
    let mut cycles: Vec<Cycle> = Vec::new();
    for leaf in chart.state_ids().filter(|_| !chart.histories.is_empty()) {
        if drivers[leaf.0].is_some()
            && is_open(leaf)
            && cycles.iter().all(|it| !it.leaves.contains(&leaf))
        {
            cycles.extend(
                tracker.cycle_from(leaf).filter(|it| it.leaves.iter().all(|&it| is_open(it))),
            );
        }
    }
    cycles
}

impl Tracker<'_> {
    /// A cycle, if no way from a leaf leads to one where the machine can rest.
    fn cycle_from(&mut self, leaf: StateId) -> Option<Cycle> {
        let Facts { chart, plan, .. } = *self.facts;
        let mut stations = vec![Station { leaf, memories: Vec::new() }];
        // For each station, its driver and one station that this leads to.
        let mut links: Vec<(TransitionId, usize)> = Vec::new();
        while let Some(station) = stations.get(links.len()).cloned() {
            self.budget = self.budget.checked_sub(1).filter(|_| stations.len() <= MOST_FROM_ONE)?;
            let driver = self.drivers[station.leaf.0]?;
            let mut link = (driver, links.len());
            for step in (self.exiting)(station.leaf) {
                for next in self.after(&station, step)? {
                    let at = stations.iter().position(|it| *it == next).unwrap_or(stations.len());
                    stations.extend((at == stations.len()).then_some(next));
                    if step == driver && plan[driver].exits(chart, station.leaf) {
                        link.1 = at;
                    }
                }
            }
            links.push(link);
        }
        // Only of the first leaf is it known that every way there leads round.
        let (mut cycle, mut at) = (Cycle { leaves: Vec::new(), transitions: Vec::new() }, 0);
        for _ in &links {
            cycle.leaves.push(stations[at].leaf);
            cycle.transitions.push(links[at].0);
            at = links[at].1;
            if stations[at].leaf == leaf {
                return Some(cycle);
            }
        }
        None
    }

    /// The stations that a step can lead to, if each has a driver.
    fn after(&self, station: &Station, step: TransitionId) -> Option<Vec<Station>> {
        let Facts { chart, plan, .. } = *self.facts;
        let mut memories = station.memories.clone();
        for state in chart.lineage(station.leaf).filter(|&it| plan[step].exits(chart, it)) {
            for &history in &chart[state].histories {
                memories.retain(|it| it.0 != history);
                memories
                    .insert(memories.partition_point(|it| it.0 < history), (history, station.leaf));
            }
        }
        let leaves =
            plan[step].cuts.iter().find_map(|cut| self.driven(cut.state, &cut.fill, &memories))?;
        let station = |leaf: StateId| {
            let mut memories = memories.clone();
            // Another region may record a history anew, and one that keeps data is used up by an
            // entry.
            memories.retain(|&(history, _)| match chart.holds(chart[history].parent, leaf) {
                true => !chart[history].keeps,
                false => !chart.can_coexist(chart[history].parent, leaf),
            });
            Station { leaf, memories }
        };
        Some(leaves.into_iter().map(station).collect())
    }

    /// Leaves with a driver, of which one is sure to be entered.
    fn driven(
        &self,
        state: StateId,
        fill: &Fill,
        memories: &[(HistoryId, StateId)],
    ) -> Option<Vec<StateId>> {
        let Facts { chart, plan, .. } = *self.facts;
        let history = match fill {
            _ if chart[state].is_leaf() => return self.drivers[state.0].map(|_| vec![state]),
            Fill::Initial => return self.driven(state, plan.initial(state), memories),
            Fill::Children(children) => {
                return children
                    .iter()
                    .find_map(|(child, fill)| self.driven(*child, fill, memories));
            }
            Fill::History(history) => *history,
        };
        // An `after` that is put aside may be spent.
        let may_be_spent = |leaf: &StateId| {
            let driver = self.drivers[leaf.0].map(|it| &chart[it].trigger);
            chart[history].keeps && matches!(driver, Some(Trigger::After(_)))
        };
        let recall = |leaf: StateId| {
            let top = if chart[history].deep { leaf } else { chart.child_toward(state, leaf)? };
            self.driven(top, &Fill::Initial, memories).filter(|it| !it.iter().any(may_be_spent))
        };
        if let Some(&(_, leaf)) = memories.iter().find(|it| it.0 == history) {
            return recall(leaf);
        }
        let mut leaves = self.driven(state, plan.unrecorded(history), memories)?;
        if self.is_recordable[history.0] {
            for leaf in chart.subtree(state).filter(|&it| chart[it].is_leaf()) {
                leaves.append(&mut recall(leaf)?);
            }
        }
        Some(leaves)
    }
}
