//! Questions about the tree of states.

use super::{Chart, HistoryId, Kind, Node, RESUME, StateId, Trigger, unraw};
use proc_macro2::Ident;
use std::iter::successors;

impl Chart {
    /// Whether `outer` is or holds `inner`.
    pub fn holds(&self, outer: StateId, inner: StateId) -> bool {
        outer <= inner && inner <= self[outer].last
    }

    /// A state, then its ancestors out to the body.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        successors(Some(state), |&state| self[state].parent)
    }

    /// A state and its descendants, in written order.
    pub fn subtree(
        &self,
        state: StateId,
    ) -> impl DoubleEndedIterator<Item = StateId> + Clone + use<> {
        (state.0..=self[state].last.0).map(StateId)
    }

    /// The smallest state that is or holds both.
    pub fn common_ancestor(&self, a: StateId, b: StateId) -> StateId {
        self.lineage(a).find(|&outer| self.holds(outer, b)).unwrap_or(StateId::ROOT)
    }

    /// The child of `outer` that is or holds `inner`.
    pub fn child_toward(&self, outer: StateId, inner: StateId) -> Option<StateId> {
        self.lineage(inner).find(|&state| self[state].parent == Some(outer))
    }

    /// Whether both can be active at once.
    pub fn can_coexist(&self, a: StateId, b: StateId) -> bool {
        let common = self.common_ancestor(a, b);
        common == a || common == b || self[common].kind == Kind::Parallel
    }

    /// Whether entering it finishes the machine.
    pub fn is_top_level_final(&self, state: StateId) -> bool {
        self[state].kind == Kind::Final && self[state].parent == Some(StateId::ROOT)
    }

    /// Whether it has a `done` transition that can be offered, which the body's cannot.
    pub fn listens_for_done(&self, state: StateId) -> bool {
        let mut triggers = self[state].transitions.iter().map(|&it| &self[it].trigger);
        state != StateId::ROOT && triggers.any(|it| matches!(it, Trigger::Done))
    }

    /// With this many `done` waiting, a repeat merges with the one that its state already has.
    pub fn done_merges_at(&self) -> usize {
        let listeners = self.state_ids().filter(|&it| self.listens_for_done(it));
        listeners.count() + self.options.queue.min(64)
    }

    /// Whether a `done` can wait between calls: an error or a cancellation may cut it off, or a save
    /// may lack it.
    pub fn has_lasting_dones(&self) -> bool {
        self.error.is_some() || self.can_be_cancelled || self.options.load.is_some()
    }

    /// Whether it has an `await` of its own.
    pub fn has_awaits(&self) -> bool {
        self.transitions.iter().any(|it| it.trigger.awaited().is_some())
    }

    /// Whether it has the method `wait`: it has an `await`, and no timer that would need a clock.
    pub fn has_wait_method(&self) -> bool {
        let is_timer =
            |it| matches!(it, &Trigger::After(_) | &Trigger::Every(_) | &Trigger::When(Some(_)));
        self.has_awaits() && !self.transitions.iter().any(|it| is_timer(&it.trigger))
    }

    /// A phase whose method would clash with that one, or with its twin.
    pub fn phase_named_wait(&self) -> Option<&Ident> {
        self.phases.iter().find(|it| matches!(&*unraw(it), "wait" | "try_wait"))
    }

    /// Whether it has a `resume` hook, and so that method.
    pub fn is_resumable(&self) -> bool {
        self.states.iter().flat_map(|it| &it.frame_hooks).any(|it| it.phase == Some(RESUME))
    }

    /// The word that begins a [`Hook`](super::Hook) with this phase.
    pub fn hook_name(&self, phase: Option<usize>) -> String {
        match phase {
            None => "update".to_owned(),
            Some(RESUME) => "resume".to_owned(),
            Some(phase) => unraw(&self.phases[phase]),
        }
    }

    /// The states that run a machine, in written order.
    pub fn runners(&self) -> impl Iterator<Item = StateId> + Clone {
        self.state_ids().filter(|&state| self[state].run.is_some())
    }

    /// Whether a history records a state: any inside its parent if it is deep, and otherwise a child.
    pub fn remembers(&self, history: HistoryId, state: StateId) -> bool {
        let (parent, deep) = (self[history].parent, self[history].deep);
        self[state].parent.is_some_and(|it| it == parent || deep && self.holds(parent, it))
    }

    /// The history that puts a state's fields, timers and age aside when its parent is left.
    pub fn keeper(&self, state: StateId) -> Option<HistoryId> {
        self.history_ids().find(|&it| self[it].keeps && self.remembers(it, state))
    }

    /// A state's own history that keeps data. It has at most one.
    pub fn keeping_history(&self, parent: StateId) -> Option<HistoryId> {
        self[parent].histories.iter().copied().find(|&it| self[it].keeps)
    }

    /// The state itself, or a history's parent.
    pub fn anchor(&self, node: Node) -> StateId {
        match node {
            Node::State(state) => state,
            Node::History(history) => self[history].parent,
        }
    }

    /// The state that has this unrawed name.
    pub fn state_named(&self, name: &str) -> Option<StateId> {
        match self.nodes.get(name) {
            Some(&Node::State(state)) => Some(state),
            _ => None,
        }
    }
}
