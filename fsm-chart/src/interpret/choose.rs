//! The first stage of a step: guards, `try` and choices. An error here abandons the step.

use super::call::Call;
use super::{Block, Cause, Host, Role};
use crate::chart::{StateId, TransitionId, Trigger};

/// The transition that a state comes up with, if any.
pub(super) type Found<H> = Result<Option<TransitionId>, <H as Host>::Error>;

impl<H: Host> Call<'_, '_, H> {
    /// Asks each active leaf, then its ancestors. No state is asked after an error.
    pub fn select(
        &mut self,
        mut pick: impl FnMut(&mut Self, StateId) -> Found<H>,
    ) -> Result<Vec<TransitionId>, H::Error> {
        if self.machine.is_finished() {
            return Ok(Vec::new());
        }
        let mut failure = None;
        let selected = self.machine.configuration.clone().select(self.chart, |state| {
            if failure.is_some() {
                return None;
            }
            pick(self, state).map_err(|error| failure = Some(error)).ok()?
        });
        failure.map_or(Ok(selected), Err)
    }

    /// The first of a state's transitions that has the right trigger and whose guard holds.
    pub fn first_enabled(&mut self, state: StateId, is_wanted: fn(&Trigger) -> bool) -> Found<H> {
        let chart = self.chart;
        for head in chart.heads(state).filter(|&it| is_wanted(&chart[it].trigger)) {
            if self.guard_holds(head, Cause::None)? {
                return Ok(Some(head));
            }
        }
        Ok(None)
    }

    pub fn guard_holds(
        &mut self,
        head: TransitionId,
        cause: Cause<'_, H::Event, H::Error>,
    ) -> Result<bool, H::Error> {
        match self.chart[head].guard {
            Some(_) => self.host.guard(head, cause, self.machine),
            None => Ok(true),
        }
    }

    /// Runs the `try` and the choice of a transition whose guard has passed, and gives the outcome.
    pub fn work(
        &mut self,
        head: TransitionId,
        cause: Cause<'_, H::Event, H::Error>,
    ) -> Result<TransitionId, H::Error> {
        let transition = &self.chart[head];
        if let Some(code) = &transition.work.statements {
            self.attempt(Block { code, state: transition.source, role: Role::Try(head) }, cause)?;
        }
        match transition.work.choice {
            Some(_) => self.host.choose(head, cause, self.machine),
            None => Ok(head),
        }
    }

    /// The same for an `always` or `when`, whose `try` is skipped if it can lead nowhere new.
    pub fn work_unless_there(&mut self, head: TransitionId) -> Result<TransitionId, H::Error> {
        if self.chart[head].work.choice.is_none() && self.is_already_there(head) {
            return Ok(head);
        }
        self.work(head, Cause::None)
    }

    pub fn is_already_there(&self, outcome: TransitionId) -> bool {
        self.machine.configuration.is_already_there(self.machine.plan, outcome)
    }
}
