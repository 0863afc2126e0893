//! A step from its exits to its entries.

use super::{Cause, Flow, Halt, Run, Step};
use crate::explore::effects::{Deed, Effect};
use crate::explore::guesses::{Chooser, Guesses};
use crate::explore::place::{Queued, Stage, Timing, Turn};
use crate::explore::veil::{add_strays, moves_pin};
use crate::explore::view::clock_length;
use crate::explore::{Doubt, Model};
use fsm_chart::chart::{HistoryId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::code::Runs;
use fsm_chart::configuration::{Entry, Route, entries_with};

impl Run<'_> {
    pub(super) fn start(&mut self) -> Flow {
        self.place.stage = Stage::Return;
        self.place.unsettle();
        self.step = Some(Step { cause: Cause::Start, arm: None, is_abandoned: false });
        let entries = self.place.configuration.first_entries(self.chart, self.model.plan);
        let may_fail = self.enter_all(&entries)?;
        self.place.unsettle().has_error = may_fail && self.fails(Chooser::Player);
        Ok(())
    }

    pub(super) fn goto(&mut self, goto: TransitionId) -> Flow {
        self.place.unsettle();
        match self.chart[goto].targets.first() {
            Some(target) if !self.is_in(self.chart.anchor(target.node)) => {
                self.take(&[goto], Cause::Trigger(goto))
            }
            _ => Ok(()),
        }
    }

    /// No `when` is polled and no hook runs for the time that has passed.
    pub(super) fn finish_future(&mut self, head: TransitionId) -> Flow {
        self.place.retime(Timing::Near, Timing::Calm);
        self.place.stage = Stage::Return;
        if self.model.ghosts[head.0].is_some() {
            return self.haunt(head);
        }
        let cause = Cause::Trigger(head);
        if !self.passes(&self.model.rules.transitions[head.0].guard, cause)? {
            return Err(Halt::Lost);
        }
        let outcome = self.work(head, cause)?;
        self.take(&[outcome], Cause::Trigger(outcome))
    }

    /// Takes a transition behind a veil, as a step of its own.
    pub(super) fn haunt(&mut self, head: TransitionId) -> Flow {
        let Some(ghost) = &self.model.ghosts[head.0] else { return Ok(()) };
        let doubt = Doubt::Region(self.chart[head].source);
        self.is_intrusion = true;
        self.place.unsettle();
        if ghost.spoils {
            self.guesses.forfeit(doubt);
        }
        let stays = self.chart.outcomes(head).count() > ghost.escapes.len();
        let count = ghost.escapes.len() + usize::from(stays);
        match ghost.escapes.get(self.guesses.pick(Chooser::Fate(doubt), count)) {
            Some(&escape) => return self.take(&[escape], Cause::Trigger(escape)),
            None => self.add_strays(&ghost.strays),
        }
        Ok(())
    }

    /// Takes transitions that do not conflict.
    pub(super) fn take(&mut self, taken: &[TransitionId], cause: Cause) -> Flow {
        let (chart, model) = (self.chart, self.model);
        let (mut exits, mut arm) = (Vec::new(), None);
        self.place.unsettle();
        for &it in taken {
            arm = arm.or(chart[it].case.as_ref().map(|_| it));
            if !model.view.pins.is_empty() && moves_pin(model.rules, model.view, it) {
                self.guesses.forfeit(Doubt::Pin);
            }
            for cut in &model.plan[it].cuts {
                let (first, last) = cut.range(chart).into_inner();
                let active = &self.scene.active;
                let (from, to) = (
                    active.partition_point(|state| state.0 < first.0),
                    active.partition_point(|state| state.0 <= last.0),
                );
                exits.extend_from_slice(&active[from..to]);
            }
        }
        self.step = Some(Step { cause, arm, is_abandoned: false });
        if taken.len() > 1 {
            exits = fsm_chart::sorted(exits, |state| state.0);
        }
        let mut may_fail = self.exit_all(&exits)?;
        for &it in taken {
            let action = &model.rules.transitions[it.0].action;
            self.undergo(action, None)?;
            may_fail |= action.may_fail;
        }
        let (configuration, guesses) = (&self.place.configuration, &mut *self.guesses);
        let entries = entries_with(chart, model.plan, taken, &mut |history| {
            if model.follows(history) {
                return configuration.memory(history);
            }
            guess_memory(model, history, guesses)
        });
        may_fail |= self.enter_all(&entries)?;
        self.place.unsettle().has_error = may_fail && self.fails(Chooser::Player);
        Ok(())
    }

    /// Exits states that are in written order, and tells whether a hook can fail.
    fn exit_all(&mut self, exits: &[StateId]) -> Flow<bool> {
        let (chart, model) = (self.chart, self.model);
        for &state in exits {
            if chart[state].histories.iter().any(|&it| model.follows(it)) {
                self.place.configuration.record(chart, &[state]);
                for &history in chart[state].histories.iter().filter(|&&it| !model.follows(it)) {
                    self.place.configuration.forget(history);
                }
            }
        }
        let mut may_fail = false;
        for &state in exits.iter().rev() {
            let rule = &model.rules.states[state.0];
            match &model.veils[state.0] {
                Some(veil) => self.add_strays(&veil.on_exit),
                None => {
                    self.undergo(&rule.on_exit, Some(state))?;
                    may_fail |= rule.on_exit.may_fail;
                }
            }
            self.vacate(state, rule.keeper.is_some_and(|it| exits.contains(&chart[it].parent)));
        }
        Ok(may_fail)
    }

    /// Ends all that waits in the name of a state, or puts its timers aside.
    fn vacate(&mut self, state: StateId, is_put_aside: bool) {
        let (chart, place) = (self.chart, &mut self.place);
        place.configuration.exit(state);
        if !place.timers.is_empty() {
            place.timers.retain_mut(|(timer, timing)| {
                let is_own = chart[*timer].source == state;
                *timing = if is_own { Timing::Aside } else { *timing };
                !is_own || is_put_aside
            });
        }
        if chart[state].run.is_some() {
            place.finished.retain(|&it| it != state);
        }
        if let Stage::Polls(turns) = &mut place.stage {
            turns.retain(|turn| match *turn {
                Turn::When(when) => chart[when].source != state,
                Turn::Inside(it) => it != state,
            });
        }
        let settling = place.unsettle();
        settling.kept_are_due = self.model.view.follows_deferral;
        if !settling.queue.is_empty() {
            settling.queue.retain(|&it| it != Queued::Done(state));
        }
    }

    /// Tells whether a hook can fail.
    fn enter_all(&mut self, entries: &[Entry]) -> Flow<bool> {
        let (chart, model) = (self.chart, self.model);
        let mut may_fail = false;
        for &Entry { state, route } in entries {
            let rule = &model.rules.states[state.0];
            if model.veiled_by[state.0].is_some() {
                let mut strays = Vec::new();
                add_strays(model.rules, &rule.on_entry, &mut strays);
                if let Some(veil) = &model.veils[state.0] {
                    self.place.configuration.enter(chart, state);
                    strays.extend_from_slice(&veil.on_recall);
                }
                self.add_strays(&strays);
                continue;
            }
            self.place.configuration.enter(chart, state);
            for &history in &chart[state].histories {
                self.use_up(history, entries);
            }
            let is_resumed = matches!(route, Route::Memory(history) if chart[history].keeps);
            if is_resumed {
                let own = self.place.timers.iter_mut().filter(|it| chart[it.0].source == state);
                own.for_each(|timer| timer.1 = Timing::Near);
            }
            self.undergo(&rule.on_entry, None)?;
            may_fail |= rule.on_entry.may_fail;
            if !is_resumed {
                model.offers[state.0].timers.iter().for_each(|&timer| self.arm(timer));
            }
            self.let_child_finish(state);
            if let (Kind::Final, Some(parent)) = (chart[state].kind, chart[state].parent) {
                self.queue_dones_from(parent);
            }
        }
        Ok(may_fail)
    }

    /// Drops what a history of a state that is entered has no more use for.
    fn use_up(&mut self, history: HistoryId, entries: &[Entry]) {
        let chart = self.chart;
        // It is recorded anew before it is next entered.
        if !self.model.rules.is_recalled_inside[history.0] {
            self.place.configuration.forget(history);
        }
        if chart[history].keeps && !entries.iter().any(|it| it.route == Route::Memory(history)) {
            self.place.timers.retain(|it| !chart.remembers(history, chart[it.0].source));
        }
    }

    pub(super) fn arm(&mut self, timer: TransitionId) {
        let timing = match clock_length(self.chart, timer) {
            Some(_) if self.model.view.clocks[timer.0] => Timing::Clock,
            Some(0) => Timing::Near,
            _ => Timing::Calm,
        };
        self.note_restart(timer);
        self.place.set_timing(timer, Some(timing));
    }

    fn note_restart(&mut self, timer: TransitionId) {
        self.restarted.extend(self.scene.place.timing(timer).map(|_| timer));
    }

    /// Does what some code does. `leaving` is the state whose `exit` hook it is.
    pub(super) fn undergo(&mut self, effect: &Effect, leaving: Option<StateId>) -> Flow {
        for act in &effect.acts {
            let doubt = Doubt::Call(act.site);
            match act.deed {
                Deed::Raise(event, payload) => self.raise(event, payload, act.runs, doubt)?,
                Deed::Reset(timer) if leaving == Some(self.chart[timer].source) => {}
                Deed::Reset(timer) => self.reset(timer, act.runs, doubt),
            }
        }
        Ok(())
    }

    fn reset(&mut self, timer: TransitionId, runs: Runs, doubt: Doubt) {
        let owner = self.chart[timer].source;
        let is_count = matches!(self.chart[timer].trigger, Trigger::When(_));
        let changes = match self.place.timing(timer) {
            timing if is_count => timing.is_some(),
            // All that is known of it stays true, so it need not be asked whether the call runs.
            Some(Timing::Calm) if !self.model.view.clocks[timer.0] => {
                return self.note_restart(timer);
            }
            _ => self.model.offers[owner.0].timers.contains(&timer),
        };
        if !changes
            || !self.place.configuration.is_active(owner)
            || runs != Runs::Once && !self.guesses.happens(Chooser::Fate(doubt))
        {
            return;
        }
        if is_count { self.place.set_timing(timer, None) } else { self.arm(timer) }
    }
}

/// Anything that a history which is not followed could have recorded.
fn guess_memory(model: &Model, history: HistoryId, guesses: &mut Guesses) -> Option<Vec<StateId>> {
    let (chart, fate) = (model.chart, Chooser::Fate(Doubt::History(history)));
    let parent = chart[history].parent;
    if model.veiled_by[parent.0].is_some() || !guesses.happens(fate) {
        return None;
    }
    let (mut memory, mut unfilled) = (Vec::new(), vec![parent]);
    while let Some(state) = unfilled.pop() {
        let children = &chart[state].children;
        let chosen = match chart[state].kind {
            _ if children.is_empty() || model.veiled_by[state.0].is_some() => continue,
            Kind::Parallel => children,
            _ => std::slice::from_ref(&children[guesses.pick(fate, children.len())]),
        };
        memory.extend_from_slice(chosen);
        if chart[history].deep {
            unfilled.extend_from_slice(chosen);
        }
    }
    Some(memory)
}
