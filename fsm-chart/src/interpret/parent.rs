//! A parent's side of its calls of a child: what their replies do to its own call.

use super::call::{Call, Verdict};
use super::{Failure, Host, Outcome, Request};
use crate::chart::StateId;

impl<H: Host> Call<'_, '_, H> {
    /// Calls the child of a state, if it has one. An error is held, as that of a hook is.
    pub fn prompt_child(&mut self, state: StateId, request: Request<'_, H::Event>) {
        if let Err(error) = self.call_child(state, request) {
            self.error.get_or_insert(error);
        }
    }

    /// Hands an event to a state's child.
    pub fn forward(&mut self, state: StateId, event: &H::Event) -> Result<Outcome, H::Error> {
        self.call_child(state, Request::Offer(event.clone()))
    }

    /// Gives a child its turn between two steps, and says whether it took a step or failed.
    pub fn give_turn(
        &mut self,
        state: StateId,
        request: Request<'_, H::Event>,
    ) -> Verdict<bool, H> {
        match self.call_child(state, request) {
            Ok(outcome) => Ok(outcome.handled),
            Err(error) => self.catch(error).map(|()| true),
        }
    }

    /// Settles each active child, and says whether that came to a step. An error ends the round.
    pub fn settle_children(&mut self) -> Verdict<bool, H> {
        let mut has_stepped = false;
        for state in self.chart.runners() {
            if !self.machine.is_in(state) {
                continue;
            }
            match self.call_child(state, Request::Settle) {
                Ok(outcome) => has_stepped |= outcome.handled,
                Err(error) => {
                    self.catch(error)?;
                    has_stepped = true;
                    break;
                }
            }
        }
        if has_stepped {
            self.count_step()?;
        }
        Ok(has_stepped)
    }

    /// A call that faults counts as handled, so that the parent goes straight on to settling, which
    /// ends its own call.
    pub fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, H::Event>,
    ) -> Result<Outcome, H::Error> {
        if self.chart[state].run.is_none() {
            return Ok(Outcome::default());
        }
        let is_placed = matches!(request, Request::Place);
        let is_started = matches!(request, Request::Start);
        let mut reply = self.host.call_child(state, request, self.machine);
        if is_started {
            // A start has no outcome, for a child as for any machine.
            reply.outcome = Outcome::default();
        }
        let before = self.machine.children.insert(state, reply.standing).unwrap_or_default();
        if reply.standing.is_finished && !before.is_finished && !is_placed {
            self.queue_dones_from(state);
        }
        self.has_stepped |= reply.outcome.handled;
        self.has_caught |= reply.outcome.caught;
        self.has_moved |= reply.outcome.moved;
        self.kept_are_due |= reply.outcome.moved;
        match reply.failure {
            None => Ok(reply.outcome),
            Some(Failure::Error(error)) => Err(error),
            Some(Failure::Fault(fault)) => {
                self.fault.get_or_insert(fault);
                Ok(Outcome { handled: true, ..reply.outcome })
            }
        }
    }
}
