//! Offering events, keeping them, and settling.

use super::select::{Cue, Selection, Subject};
use super::{Cause, Flow, Halt, Run, Step};
use crate::explore::Doubt;
use crate::explore::guesses::Chooser;
use crate::explore::payloads::Knowledge;
use crate::explore::place::{Kept, Queued};
use crate::explore::veil::{Stray, add_stray};
use fsm_chart::chart::{EventId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::code::Runs;
use fsm_chart::configuration::resolve_conflicts;

/// The most raised events whose order is followed, and the most deferred ones that are counted.
const LONGEST_QUEUE: usize = 16;

impl Run<'_> {
    pub(super) fn send(&mut self, event: EventId) -> Flow {
        self.place.unsettle();
        let defer = self.offer(event, Subject::FREE, &|it| Cause::Sent(event, it))?;
        if let Some(defer) = defer {
            let cause = Cause::Sent(event, defer);
            self.step = Some(Step { cause, arm: None, is_abandoned: false });
            self.keep(event, defer);
        }
        Ok(())
    }

    /// Does the first thing that settling has to do, or else ends it.
    pub(super) fn settle(&mut self) -> Flow {
        if self.place.has_error() {
            return self.catch();
        }
        if self.heed_children()? || self.offer_always()? || self.heed_strays()? {
            return Ok(());
        }
        let queue = &mut self.place.unsettle().queue;
        match (!queue.is_empty()).then(|| queue.remove(0)) {
            Some(Queued::Done(state)) => self.offer_done(state),
            Some(Queued::Event(event, payload)) => {
                self.offer_raised(event, payload, Doubt::Payload(event))
            }
            None if self.model.view.follows_deferral => self.offer_next_kept(),
            None => self.offer_any_kept(),
        }
    }

    fn catch(&mut self) -> Flow {
        let offers = self.scene.active.iter().map(|state| &self.model.offers[state.0]);
        let heads: Vec<_> = offers.flat_map(|it| it.catches.iter().copied()).collect();
        let cue = Cue { heads: &heads, event: None, subject: Subject::FREE, cause: &Cause::Caught };
        let taker = *self.select(cue)?.outcomes.first().ok_or(Halt::Lost)?;
        self.take(&[taker], Cause::Caught(taker))
    }

    /// Lets a child finish or fail, or code behind a veil fail. Tells whether that happened.
    fn heed_children(&mut self) -> Flow<bool> {
        for &state in &self.scene.active {
            let cause = Cause::Child(state);
            if let Some(veil) = &self.model.veils[state.0] {
                if veil.may_fail && self.fails(Chooser::Hope(Doubt::Region(state))) {
                    return Err(Halt::Abandoned(cause));
                }
            } else if self.chart[state].run.is_some() {
                self.risk(true, cause)?;
                if self.let_child_finish(state) {
                    return Ok(true);
                }
                // A move of the child has the deferred events offered again.
                let can_move = self.model.view.follows_deferral && !self.place.kept.is_empty();
                if can_move && self.guesses.happens(Chooser::Player) {
                    self.place.unsettle().kept_are_due = true;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tells whether the child of a state finishes now, if there is one and anything waits for it.
    pub(super) fn let_child_finish(&mut self, state: StateId) -> bool {
        let finishes = self.chart[state].run.is_some()
            && self.model.rules.states[state.0].is_awaited
            && !self.place.finished.contains(&state)
            && self.guesses.happens(Chooser::Player);
        if finishes {
            let at = self.place.finished.iter().take_while(|&&it| it < state).count();
            self.place.finished.insert(at, state);
            self.queue_dones_from(state);
        }
        finishes
    }

    /// Queues `done` for a state that has just finished, and for the parallel states that this
    /// finishes.
    pub(super) fn queue_dones_from(&mut self, finished: StateId) {
        let chart = self.chart;
        for state in chart.lineage(finished) {
            if state != finished && !(chart[state].kind == Kind::Parallel && self.is_done(state)) {
                break;
            }
            let queue = &mut self.place.unsettle().queue;
            let merges = queue.contains(&Queued::Done(state))
                && queue.iter().filter(|it| matches!(it, Queued::Done(_))).count()
                    >= chart.done_merges_at();
            if chart.listens_for_done(state) && !merges {
                queue.push(Queued::Done(state));
            }
        }
    }

    fn is_done(&self, state: StateId) -> bool {
        match self.chart[state].kind {
            Kind::Parallel => self.chart[state].children.iter().all(|&it| self.is_done(it)),
            _ if self.place.finished.contains(&state) => true,
            _ => self.place.configuration.is_done(self.chart, state),
        }
    }

    /// Tells whether that came to a step.
    fn offer_always(&mut self) -> Flow<bool> {
        let mut heads = Vec::new();
        for state in &self.scene.active {
            heads.extend_from_slice(&self.model.offers[state.0].always);
        }
        let cue =
            Cue { heads: &heads, event: None, subject: Subject::FREE, cause: &Cause::Trigger };
        let selection = self.select(cue)?;
        let cause = if self.is_lucky { Cause::Trigger } else { Cause::Automatic };
        let is_taken = self.take_selected(&selection, &cause)?;
        self.is_intrusion = !is_taken && selection.is_taken_unseen;
        Ok(is_taken || selection.is_taken_unseen)
    }

    /// Lets fate put in a raised event, or a `done` behind a veil. Tells whether it did.
    fn heed_strays(&mut self) -> Flow<bool> {
        let model = self.model;
        let mut strays = self.place.unsettle().strays.clone();
        for state in self.scene.active.iter().filter(|it| model.veils[it.0].is_some()) {
            // What such an `always` raises is left to this point, since it can be taken at any
            // time.
            for always in &model.offers[state.0].always {
                let raised = model.ghosts[always.0].iter().flat_map(|ghost| &ghost.strays);
                raised.for_each(|&stray| add_stray(stray, &mut strays));
            }
            for &done in &model.offers[state.0].dones {
                if self.guesses.happens(Chooser::Fate(Doubt::Region(self.chart[done].source))) {
                    return self.haunt(done).map(|()| true);
                }
            }
        }
        for Stray { event, doubt } in strays {
            if !self.scene.listeners(event).is_empty() && self.guesses.happens(Chooser::Fate(doubt))
            {
                self.is_intrusion = true;
                // Whatever raised it may have raised more.
                self.add_strays(&[Stray { event, doubt }]);
                return self.offer_raised(event, Knowledge::NONE, doubt).map(|()| true);
            }
        }
        Ok(false)
    }

    fn offer_done(&mut self, state: StateId) -> Flow {
        let has_child = self.place.finished.iter().any(|&it| self.chart.holds(state, it));
        let cause = |_| if has_child { Cause::ChildDone } else { Cause::Done };
        let heads = &self.model.offers[state.0].dones;
        let selection =
            self.select(Cue { heads, event: None, subject: Subject::FREE, cause: &cause })?;
        self.take_selected(&selection, &cause).map(|_| ())
    }

    fn offer_raised(&mut self, event: EventId, knowledge: Knowledge, doubt: Doubt) -> Flow {
        let subject = Subject { knowledge, chooser: Chooser::Fate(doubt) };
        if let Some(defer) = self.offer(event, subject, &|_| Cause::Raised(event))? {
            self.keep(event, defer);
        }
        Ok(())
    }

    /// Takes the step that an event selects, or else gives the `defer` that keeps it longest.
    fn offer(
        &mut self,
        event: EventId,
        subject: Subject,
        cause: &dyn Fn(TransitionId) -> Cause,
    ) -> Flow<Option<TransitionId>> {
        let chart = self.chart;
        let heads = &self.scene.listeners(event);
        let mut selection = self.select(Cue { heads, event: Some(event), subject, cause })?;
        let mut defer = None;
        selection.outcomes.retain(|&it| match &chart[it].trigger {
            Trigger::Defer(_, limit) => {
                defer = if limit.is_none() { Some(it) } else { defer.or(Some(it)) };
                false
            }
            _ => true,
        });
        let is_taken = self.take_selected(&selection, cause)?;
        Ok(defer.filter(|_| !is_taken))
    }

    /// Tells whether there is anything to take, apart from moves behind a veil.
    fn take_selected(
        &mut self,
        selection: &Selection,
        cause: &dyn Fn(TransitionId) -> Cause,
    ) -> Flow<bool> {
        let (chart, model) = (self.chart, self.model);
        let mut taken = match selection.outcomes.len() {
            0 | 1 => selection.outcomes.clone(),
            _ => resolve_conflicts(chart, model.plan, &selection.outcomes),
        };
        if selection.is_taken_unseen {
            let ghost = |it: &TransitionId| model.ghosts[chart[*it].head.0].as_ref();
            taken.retain(|it| ghost(it).is_none_or(|ghost| ghost.escapes.contains(it)));
        }
        let Some(&first) = taken.first() else { return Ok(false) };
        self.take(&taken, cause(first)).map(|()| true)
    }

    pub(super) fn raise(
        &mut self,
        event: EventId,
        payload: Knowledge,
        runs: Runs,
        doubt: Doubt,
    ) -> Flow {
        if !self.model.felt.contains(event) {
            return Ok(());
        }
        let queue = &mut self.place.unsettle().queue;
        let waiting = queue.iter().filter(|it| matches!(it, Queued::Event(..))).count();
        if runs == Runs::Many || waiting == LONGEST_QUEUE {
            self.add_strays(&[Stray { event, doubt }]);
        } else if runs == Runs::Once || self.guesses.happens(Chooser::Fate(doubt)) {
            if waiting >= self.chart.options.queue {
                return Err(Halt::Lost);
            }
            queue.push(Queued::Event(event, payload));
        }
        Ok(())
    }

    pub(super) fn add_strays(&mut self, strays: &[Stray]) {
        for &stray in strays {
            if self.model.felt.contains(stray.event) {
                add_stray(stray, &mut self.place.unsettle().strays);
            }
        }
    }

    fn keep(&mut self, event: EventId, defer: TransitionId) {
        if !self.model.view.follows_deferral {
            return self.may_keep(event);
        }
        let room = self.chart.options.queue;
        for at in 0..self.place.kept.len() {
            if self.place.kept.len() == room && self.has_expired(self.place.kept[at]) {
                self.forget_kept(at);
            }
        }
        if self.place.kept.len() < room {
            self.place.kept.push(self.kept_by(event, defer));
        }
    }

    fn kept_by(&self, event: EventId, defer: TransitionId) -> Kept {
        Kept { event, limit: self.chart[defer].trigger.delay().map(|_| defer) }
    }

    fn has_expired(&mut self, kept: Kept) -> bool {
        kept.limit.is_some_and(|defer| self.guesses.happens(Chooser::Fate(Doubt::Expiry(defer))))
    }

    fn forget_kept(&mut self, at: usize) {
        self.place.kept.remove(at);
        let round = &mut self.place.unsettle().round;
        *round =
            round.start - usize::from(at < round.start)..round.end - usize::from(at < round.end);
    }

    /// Goes on with the round of deferred events, or else ends the settling.
    fn offer_next_kept(&mut self) -> Flow {
        let count = self.place.kept.len();
        let settling = self.place.unsettle();
        if std::mem::take(&mut settling.kept_are_due) {
            settling.round = 0..count;
        }
        if settling.round.is_empty() {
            self.place.settling = None;
            return Ok(());
        }
        let at = settling.round.start;
        let kept @ Kept { event, .. } = self.place.kept[at];
        self.forget_kept(at);
        if self.has_expired(kept) {
            return Ok(());
        }
        let subject = Subject { chooser: Chooser::Fate(Doubt::Payload(event)), ..Subject::FREE };
        if let Some(defer) = self.offer(event, subject, &|_| Cause::Kept(event))? {
            self.place.kept.insert(at, self.kept_by(event, defer));
            let round = &mut self.place.unsettle().round;
            *round = round.start + 1..round.end + 1;
        }
        Ok(())
    }

    /// Notes that an event may have been deferred, where that is not followed. So may any other
    /// that an active state defers, which keeps the places few.
    pub(super) fn may_keep(&mut self, event: EventId) {
        let mut events = self.deferrable();
        events.push(event);
        for event in events {
            let at = self.place.kept.iter().take_while(|it| it.event < event).count();
            if self.place.kept.get(at).is_none_or(|it| it.event != event) {
                self.place.kept.insert(at, Kept { event, limit: None });
            }
        }
        self.place.most_kept = self.chart.options.queue;
    }

    fn deferrable(&self) -> Vec<EventId> {
        let offers = self.scene.active.iter().flat_map(|it| &self.model.offers[it.0].events);
        let defers = offers.filter(|it| matches!(self.chart[it.1].trigger, Trigger::Defer(..)));
        defers.map(|it| it.0).collect()
    }

    /// Lets fate offer an event that may have been deferred, or else ends the settling.
    fn offer_any_kept(&mut self) -> Flow {
        let fate = Chooser::Fate(Doubt::Deferral);
        let most = self.place.most_kept;
        let choice = self.guesses.pick(fate, self.place.kept.len() + 1);
        let Some(event) = choice.checked_sub(1).map(|at| self.place.kept[at].event) else {
            // Each has been offered since the last exit, so those that nothing defers are gone.
            if !self.place.kept.is_empty() {
                let deferrable = self.deferrable();
                self.place.kept.retain(|it| deferrable.contains(&it.event));
                self.place.most_kept = if self.place.kept.is_empty() { 0 } else { most };
            }
            self.place.settling = None;
            return Ok(());
        };
        self.is_intrusion = true;
        self.offer(event, Subject { chooser: fate, ..Subject::FREE }, &|_| Cause::Kept(event))?;
        let is_used_up = self.step.is_some() && self.model.view.counts_deferred;
        self.place.most_kept = most - usize::from(is_used_up && most <= LONGEST_QUEUE);
        if self.place.most_kept == 0 {
            self.place.kept.clear();
        }
        Ok(())
    }
}
