//! Offering events, keeping them, and settling.

use super::call::{Call, Queued, Verdict};
use super::choose::Found;
use super::{Cause, Happening, Host, KeptEvent, Origin, Outcome};
use crate::chart::{Pattern, StateId, TransitionId, Trigger};
use std::time::Duration;

/// What the active states chose for an event.
struct Selection {
    taken: Vec<TransitionId>,
    /// What those come to. A `forward` has the outcome of its child.
    outcome: Outcome,
    /// The limit of each `defer` among the choices.
    limits: Vec<Option<Duration>>,
}

impl<H: Host> Call<'_, '_, H> {
    pub fn handle(mut self, event: H::Event) -> Verdict<Outcome, H> {
        let outcome = self.offer_new(event, Origin::Caller)?;
        self.finish(outcome)
    }

    /// Comes to rest, offering the kept events again whenever a state was exited.
    pub fn settle(&mut self) -> Verdict<(), H> {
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

    /// Settles the children, takes `always` steps and offers what is queued, until none is left.
    fn drain(&mut self) -> Verdict<(), H> {
        loop {
            self.check_fault()?;
            if self.machine.is_finished() {
                self.queue.clear();
                return Ok(());
            }
            if self.settle_children()? || self.offer_always()? {
                continue;
            }
            let Some(next) = self.queue.pop_front() else { return Ok(()) };
            match next {
                Queued::Raised(event) => {
                    self.check_steps()?;
                    self.offer_new(event, Origin::Raised)?;
                }
                Queued::Done(state) => self.offer_done(state)?,
            }
        }
    }

    /// Says whether that came to a step.
    fn offer_always(&mut self) -> Verdict<bool, H> {
        let selected = self.select(|call, state| {
            let head = call.first_enabled(state, |trigger| matches!(trigger, Trigger::Always))?;
            let outcome = head.map(|head| call.work_unless_there(head)).transpose()?;
            Ok(outcome.filter(|&it| !call.is_already_there(it)))
        });
        match selected {
            Ok(selected) if selected.is_empty() => return Ok(false),
            Ok(selected) => self.step(&selected, Cause::None)?,
            Err(error) => {
                // No step of this cycle can be refused, so it has to end afterwards.
                let room = self.check_steps();
                self.catch(error)?;
                self.check_fault().and(room)?;
            }
        }
        Ok(true)
    }

    fn offer_done(&mut self, state: StateId) -> Verdict<(), H> {
        self.machine.marked.remove(&state);
        self.check_steps()?;
        let head = self.first_enabled(state, |trigger| matches!(trigger, Trigger::Done));
        match head.and_then(|head| head.map(|head| self.work(head, Cause::None)).transpose()) {
            Ok(Some(outcome)) => self.step(&[outcome], Cause::None),
            Ok(None) => Ok(()),
            Err(error) => self.catch(error),
        }
    }

    fn offer_new(&mut self, event: H::Event, origin: Origin) -> Verdict<Outcome, H> {
        let selection = self.select_for(&event, origin);
        Ok(self.conclude(event, selection, Duration::ZERO, self.machine.kept.len())?.0)
    }

    fn select_for(&mut self, event: &H::Event, origin: Origin) -> Result<Selection, H::Error> {
        let chart = self.chart;
        self.tell(Happening::Offer(event, origin));
        let is_defer = |it: &TransitionId| matches!(chart[*it].trigger, Trigger::Defer(..));
        let (mut limits, mut outcome) = (Vec::new(), Outcome::default());
        let mut taken = self.select(|call, state| {
            let found = call.first_match(state, event, &mut outcome)?;
            limits.extend(found.filter(is_defer).map(|defer| call.duration(defer)));
            Ok(found)
        })?;
        taken.retain(|it| !is_defer(it));
        outcome.handled |= taken.iter().any(|&it| !chart[it].is_forward);
        Ok(Selection { taken, outcome, limits })
    }

    /// Ends an offer, and says whether the event now stands at `place` among the kept ones.
    fn conclude(
        &mut self,
        event: H::Event,
        selection: Result<Selection, H::Error>,
        age: Duration,
        place: usize,
    ) -> Verdict<(Outcome, bool), H> {
        let nothing = Outcome::default();
        let Selection { taken, outcome, limits } = match selection {
            Ok(selection) => selection,
            Err(error) => return self.catch(error).map(|()| (nothing, false)),
        };
        if !taken.is_empty() {
            // To defer an event is no step, even if a child does it.
            if outcome.handled {
                self.count_step()?;
            }
            self.take(&taken, Cause::Event(&event));
            self.recover()?;
            return Ok((Outcome { refused: false, ..outcome }, false));
        }
        if limits.is_empty() && outcome.refused {
            self.tell(Happening::Refused(&event));
            return Ok((outcome, false));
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

    /// If that is a `forward`, what the child did with the event is added to `outcome`.
    fn first_match(&mut self, state: StateId, event: &H::Event, outcome: &mut Outcome) -> Found<H> {
        let (chart, cause) = (self.chart, Cause::Event(event));
        for head in chart.heads(state) {
            for pattern in chart[head].trigger.patterns() {
                if !self.fits(head, pattern, event) || !self.guard_holds(head, cause)? {
                    continue;
                }
                if !chart[head].is_forward {
                    return self.work(head, cause).map(Some);
                }
                let of_child = self.forward(state, event)?;
                outcome.refused |= of_child.refused;
                if !of_child.handled && !of_child.deferred {
                    // Another alternative would only hand the child the same event again.
                    break;
                }
                outcome.handled |= of_child.handled;
                outcome.deferred |= of_child.deferred;
                return Ok(Some(head));
            }
        }
        Ok(None)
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
