//! Waiting for the futures of `await`.

use super::call::{Call, Verdict};
use super::{Cause, Host, Outcome, Request};
use crate::chart::{StateId, TransitionId};

/// What may win a race.
enum Entrant {
    Child(StateId),
    /// A future that finishes.
    Own(TransitionId),
}

impl<H: Host> Call<'_, '_, H> {
    pub fn wait(mut self) -> Verdict<Outcome, H> {
        if self.machine.is_finished() {
            return Ok(Outcome::default());
        }
        // A `done` that waits is a step already, so there is no cause to wait for another.
        if !self.queue.is_empty() || self.machine.has_child_with_done_waiting() {
            self.settle()?;
            return Ok(self.summary());
        }
        match self.race() {
            Ok(false) => return Ok(Outcome::default()),
            Ok(true) => {
                self.count_step()?;
                self.recover()?;
            }
            Err(error) => self.catch(error)?,
        }
        self.finish(Outcome { handled: true, ..Outcome::default() })
    }

    /// Says whether that came to a step.
    fn race(&mut self) -> Result<bool, H::Error> {
        for entrant in self.entrants()? {
            match entrant {
                Entrant::Own(head) => {
                    let outcome = self.work(head, Cause::None)?;
                    self.take(&[outcome], Cause::None);
                    return Ok(true);
                }
                Entrant::Child(state) if self.call_child(state, Request::Wait)?.handled => {
                    return Ok(true);
                }
                Entrant::Child(_) => {}
            }
        }
        Ok(false)
    }

    /// Tests every guard, and then makes the futures. They are given in written order.
    fn entrants(&mut self) -> Result<Vec<Entrant>, H::Error> {
        let (chart, mut enabled, mut entrants) = (self.chart, Vec::new(), Vec::new());
        for state in self.active() {
            for head in chart.heads(state).filter(|&it| chart[it].trigger.awaited().is_some()) {
                if self.guard_holds(head, Cause::None)? {
                    enabled.push(head);
                }
            }
            if let Some(run) = chart[state].run.as_ref().filter(|run| run.wait.is_some()) {
                entrants.push((run.transitions_before, Entrant::Child(state)));
            }
        }
        enabled.retain(|&head| self.host.finishes(head, self.machine));
        entrants.extend(enabled.into_iter().map(|head| (head.0, Entrant::Own(head))));
        // A `run` is written before the transition that has its number, and the sort is stable.
        entrants.sort_by_key(|entrant| entrant.0);
        Ok(entrants.into_iter().map(|entrant| entrant.1).collect())
    }
}
