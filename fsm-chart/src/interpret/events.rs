//! Offering events, keeping them, and settling.

use super::call::{Call, Queued};
use super::{Fault, Happening, Host, KeptEvent, Origin, Outcome};
use crate::chart::{Pattern, StateId, TransitionId, Trigger};
use std::time::Duration;

/// What the active states chose for an event.
struct Selection {
    taken: Vec<TransitionId>,
    /// The limit of each `defer` among the choices.
    limits: Vec<Option<Duration>>,
}

impl<H: Host> Call<'_, '_, H> {
    pub fn handle(mut self, event: H::Event) -> Result<Outcome, Fault> {
        let outcome = self.offer_new(event, Origin::Caller)?;
        self.settle()?;
        Ok(Outcome { moved: self.has_moved, ..outcome })
    }

    /// Comes to rest, offering the kept events again whenever a state was exited.
    pub fn settle(&mut self) -> Result<(), Fault> {
        // The places of the kept events that this round has yet to offer.
        let mut round = 0..0;
        loop {
            self.drain()?;
            if std::mem::take(&mut self.kept_are_due) {
                round = 0..self.machine.kept.len();
            }
            if round.is_empty() {
                return Ok(());
            }
            self.check_steps()?;
            // It stays in its place while guards look at it, in case one panics.
            let event = self.machine.kept[round.start].event.clone();
            let selection = self.select_for(&event, Origin::Kept);
            let age = self.machine.kept.remove(round.start).age;
            if self.conclude(event, selection, age, round.start)?.1 {
                round.start += 1;
            } else {
                round.end -= 1;
            }
        }
    }

    /// Takes `always` steps and offers what is queued, until neither is left.
    fn drain(&mut self) -> Result<(), Fault> {
        loop {
            self.check_queue()?;
            if self.machine.is_finished() {
                return Ok(());
            }
            let always = self.select(|call, state| {
                call.first_enabled(state, |trigger| matches!(trigger, Trigger::Always))
                    .filter(|&it| !call.is_already_there(it))
            });
            if !always.is_empty() {
                self.step(&always, None)?;
                continue;
            }
            let Some(next) = self.queue.pop_front() else { return Ok(()) };
            self.check_steps()?;
            match next {
                Queued::Raised(event) => {
                    self.offer_new(event, Origin::Raised)?;
                }
                Queued::Done(state) => {
                    if let Some(done) = self.first_enabled(state, |it| matches!(it, Trigger::Done))
                    {
                        self.step(&[done], None)?;
                    }
                }
            }
        }
    }

    pub fn is_already_there(&self, transition: TransitionId) -> bool {
        self.machine.configuration.is_already_there(self.machine.plan, transition)
    }

    fn offer_new(&mut self, event: H::Event, origin: Origin) -> Result<Outcome, Fault> {
        let selection = self.select_for(&event, origin);
        Ok(self.conclude(event, selection, Duration::ZERO, self.machine.kept.len())?.0)
    }

    fn select_for(&mut self, event: &H::Event, origin: Origin) -> Selection {
        let chart = self.chart;
        self.tell(Happening::Offer(event, origin));
        let is_defer = |it: &TransitionId| matches!(chart[*it].trigger, Trigger::Defer(..));
        let mut limits = Vec::new();
        let mut taken = self.select(|call, state| {
            let found = call.first_match(state, event);
            limits.extend(found.filter(is_defer).map(|defer| call.duration(defer)));
            found
        });
        taken.retain(|it| !is_defer(it));
        Selection { taken, limits }
    }

    /// Ends an offer, and says whether the event now stands at `place` among the kept ones.
    fn conclude(
        &mut self,
        event: H::Event,
        Selection { taken, limits }: Selection,
        age: Duration,
        place: usize,
    ) -> Result<(Outcome, bool), Fault> {
        let nothing = Outcome::default();
        if !taken.is_empty() {
            self.step(&taken, Some(&event))?;
            return Ok((Outcome { handled: true, ..nothing }, false));
        }
        if limits.is_empty() {
            self.tell(Happening::Unhandled(&event));
            return Ok((nothing, false));
        }
        let kept = KeptEvent { event, age, limit: longest(&limits) };
        if kept.has_expired() {
            self.tell(Happening::Expired(&kept.event));
            return Ok((Outcome { deferred: true, ..nothing }, false));
        }
        if self.machine.kept.len() == self.chart.options.queue {
            self.tell(Happening::Refused(&kept.event));
            return Ok((Outcome { refused: true, ..nothing }, false));
        }
        self.tell(Happening::Kept(&kept.event));
        self.machine.kept.insert(place, kept);
        Ok((Outcome { deferred: true, ..nothing }, true))
    }

    fn first_match(&mut self, state: StateId, event: &H::Event) -> Option<TransitionId> {
        let chart = self.chart;
        chart[state].transitions.iter().copied().find(|&it| {
            let mut patterns = chart[it].trigger.patterns().iter();
            patterns
                .any(|pattern| self.fits(it, pattern, event) && self.guard_holds(it, Some(event)))
        })
    }

    fn fits(&mut self, transition: TransitionId, pattern: &Pattern, event: &H::Event) -> bool {
        pattern.variant.as_ref().is_none_or(|&(variant, _)| {
            self.host.variant(event) == Some(variant)
                && (pattern.payload.is_none() || self.host.matches(transition, pattern, event))
        })
    }
}

/// A `defer` without `for` outlasts all others.
fn longest(limits: &[Option<Duration>]) -> Option<Duration> {
    limits.iter().try_fold(Duration::ZERO, |longest, &limit| Some(longest.max(limit?)))
}
