//! [`Hooks`] that write down what any machine does.

use fsm_core::{Hooks, State, Transition};
use std::fmt;

/// What one actor did since it was last asked: its machine's steps, and its body's remarks.
#[derive(Debug, Default)]
pub struct Journal {
    entries: Vec<Entry>,
    /// The step that exits and entries are being added to.
    open_step: Option<usize>,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The machine changed state.
    Step(Step),
    /// Something happened in the world.
    Note(String),
}

/// A change of state, told by its leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The leaves that were exited. There are none when the machine starts.
    pub from: Vec<&'static str>,
    /// The leaves that were entered. There are none when the machine stops.
    pub to: Vec<&'static str>,
    /// The trigger, guard and arm, as written.
    pub cause: String,
}

impl Journal {
    /// Adds a remark.
    pub fn note(&mut self, remark: impl Into<String>) {
        self.entries.push(Entry::Note(remark.into()));
    }

    /// Hands over the entries, oldest first.
    pub fn take(&mut self) -> Vec<Entry> {
        std::mem::take(self).entries
    }

    fn step(&mut self) -> &mut Step {
        let at = *self.open_step.get_or_insert_with(|| {
            self.entries.push(Entry::Step(Step::default()));
            self.entries.len() - 1
        });
        match &mut self.entries[at] {
            Entry::Step(step) => step,
            Entry::Note(_) => unreachable!("`open_step` is the index of a step"),
        }
    }
}

impl<S: State> Hooks<S> for Journal {
    fn on_exit(&mut self, state: S) {
        if !is_leaf(state) {
            return;
        }
        // A step exits everything before it enters anything.
        if !self.step().to.is_empty() {
            self.open_step = None;
        }
        self.step().from.insert(0, state.name());
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        if !transition.targets.is_empty() {
            let guard = transition.guard.map(|guard| format!(" if {guard}")).unwrap_or_default();
            let arm = transition.arm().map(|arm| format!(" => {arm}")).unwrap_or_default();
            self.step().cause = format!("{}{guard}{arm}", transition.trigger);
        }
    }

    fn on_enter(&mut self, state: S) {
        if is_leaf(state) {
            self.step().to.push(state.name());
        }
    }
}

fn is_leaf<S: State>(state: S) -> bool {
    S::ALL.iter().all(|other| other.parent() != Some(state))
}

/// Displays as `Patrol => Chase`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.from.join(" + "), self.to.join(" + "));
        f.pad(&match (from.is_empty(), to.is_empty()) {
            (true, _) => format!("starts in {to}"),
            (_, true) => format!("stops in {from}"),
            _ => format!("{from} => {to}"),
        })
    }
}
