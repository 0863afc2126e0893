//! How often the runs of one machine took each of its parts. `fsm_core::Coverage` counts alike.

use crate::error::{Error, Result};
use crate::recording::{BODY, Chart, Kind, NodeId, Recording, Step, Transition};
use crate::wording::printable;
use std::iter::zip;
use std::path::{Path, PathBuf};

pub struct Counts {
    pub chart: Chart,
    /// By node.
    pub states: Vec<u64>,
    pub transitions: Vec<u64>,
    /// The first of the recordings.
    path: PathBuf,
}

impl Counts {
    pub fn of(Recording { chart, steps, .. }: Recording, path: &Path) -> Self {
        let (states, transitions) = (vec![0; chart.nodes.len()], vec![0; chart.transitions.len()]);
        let mut counts = Self { chart, states, transitions, path: path.to_owned() };
        steps.all().iter().for_each(|step| counts.count(step));
        counts
    }

    fn count(&mut self, step: &Step) {
        // A recording that begins in the middle of a run finds states that it never saw entered.
        let sources = step.taken.iter().map(|&index| self.chart.transitions[index].source);
        for state in sources.chain(step.exited.iter().copied()) {
            self.states[state] = self.states[state].max(1);
        }
        step.entered.iter().for_each(|&state| self.states[state] += 1);
        step.taken.iter().for_each(|&index| self.transitions[index] += 1);
    }

    pub fn add(&mut self, other: &Self) -> Result<()> {
        if !is_same(&self.chart, &other.chart) {
            let (first, second) = (self.path.display(), other.path.display());
            let name = printable(self.machine());
            let message = format!("`{first}` and `{second}` have different charts for `{name}`");
            return Err(Error::new(message).help("record again whatever is older than the machine"));
        }
        let mine = self.states.iter_mut().chain(&mut self.transitions);
        zip(mine, other.states.iter().chain(&other.transitions)).for_each(|(it, more)| *it += more);
        self.chart.guards |= other.chart.guards;
        Ok(())
    }

    pub fn machine(&self) -> &str {
        &self.chart.nodes[BODY].name
    }

    pub fn percent(&self) -> f64 {
        let all = self.every_state().count() + self.transitions.len();
        let missed = self.missed_states().count() + self.missed_transitions().count();
        (100 * (all - missed)) as f64 / all as f64
    }

    pub fn report(&self) -> Vec<String> {
        let (states, transitions) = (self.every_state().count(), self.transitions.len());
        let mut lines = vec![format!(
            "{}: {}% covered, with {} of {states} states and {} of {transitions} transitions",
            self.machine(),
            self.percent().floor(),
            states - self.missed_states().count(),
            transitions - self.missed_transitions().count(),
        )];
        lines.extend(self.missed_states().map(|it| format!("  never entered: {}", self.name(it))));
        lines.extend(self.missed_transitions().map(|it| {
            let is_unrecorded = it.is_defer() && !self.chart.guards;
            let doubt = if is_unrecorded { " (these recordings omit deferrals)" } else { "" };
            format!("  never taken: {}{doubt}", self.describe(it))
        }));
        lines
    }

    fn every_state(&self) -> impl Iterator<Item = NodeId> {
        let is_state = |kind| matches!(kind, Kind::Plain | Kind::Parallel | Kind::Final);
        (BODY + 1..self.states.len()).filter(move |&node| is_state(self.chart.nodes[node].kind))
    }

    fn missed_states(&self) -> impl Iterator<Item = NodeId> {
        self.every_state().filter(|&state| self.states[state] == 0)
    }

    fn missed_transitions(&self) -> impl Iterator<Item = &Transition> {
        zip(&self.chart.transitions, &self.transitions).filter(|it| *it.1 == 0).map(|it| it.0)
    }

    fn name(&self, node: NodeId) -> &str {
        &self.chart.nodes[node].name
    }

    /// Such as `Idle: done => if tired: else => Run`.
    fn describe(&self, transition: &Transition) -> String {
        let source = (transition.source != BODY).then(|| self.name(transition.source));
        let mut text = source.map(|name| format!("{name}: ")).unwrap_or_default();
        text += &transition.clauses.join(" ");
        if let Some(arm) = &transition.arm {
            text += &format!(" => {}: {}", arm.question, arm.answer);
        }
        if !transition.targets.is_empty() {
            let targets = Vec::from_iter(transition.targets.iter().map(|&it| self.name(it)));
            text += &format!(" => {}", targets.join(", "));
        }
        text
    }
}

/// What one release records of a chart and another does not is left aside.
fn is_same(a: &Chart, b: &Chart) -> bool {
    fn nodes(chart: &Chart) -> impl Iterator<Item = impl PartialEq> {
        chart.nodes.iter().map(|it| (&it.name, it.parent, it.kind))
    }
    fn transitions(chart: &Chart) -> impl Iterator<Item = impl PartialEq> {
        chart.transitions.iter().map(|it| (it.source, &it.targets, &it.trigger, &it.arm))
    }
    nodes(a).eq(nodes(b)) && transitions(a).eq(transitions(b))
}
