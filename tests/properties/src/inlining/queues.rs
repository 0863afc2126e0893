//! What waits in an inlined chart, and which machine of the family it would be waiting in.
//!
//! A machine is known by the state that runs it, and the outermost by the body.

use fsm_chart::chart::StateId;
use std::collections::VecDeque;

pub struct Queues {
    /// Who raised each waiting event.
    pub raised: VecDeque<StateId>,
    /// Each state whose `done` is waiting, with its machine.
    pub dones: Vec<(StateId, StateId)>,
    /// Who deferred the kept events.
    pub keeper: StateId,
    /// How many of those are yet to be offered again.
    pub retries: usize,
    /// Whose error is yet to be offered to `catch`.
    pub failed: Option<StateId>,
}

impl Default for Queues {
    fn default() -> Self {
        let (raised, dones) = Default::default();
        Self { raised, dones, keeper: StateId::ROOT, retries: 0, failed: None }
    }
}

impl Queues {
    /// Whether a machine has anything left to settle.
    pub fn hold_work_for(&self, machine: StateId) -> bool {
        self.raised.contains(&machine)
            || self.dones.iter().any(|it| it.1 == machine)
            || self.retries > 0 && self.keeper == machine
    }

    pub fn deliver_done(&mut self, state: StateId) {
        self.dones.retain(|it| it.0 != state);
    }

    /// A call that ends in an error leaves only its `done`s and kept events.
    pub fn end_call(&mut self) {
        self.raised.clear();
        (self.retries, self.failed) = (0, None);
    }
}
