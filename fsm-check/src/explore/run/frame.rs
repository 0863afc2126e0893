//! A frame: timers, `when`, and the hooks of `update` and phases.

use super::{Cause, Flow, Run, Step};
use crate::explore::Doubt;
use crate::explore::guesses::Chooser;
use crate::explore::place::{Stage, Timing, Turn};
use crate::explore::view::clock_length;
use fsm_chart::chart::{StateId, TransitionId, Trigger};

impl Run<'_> {
    pub(super) fn begin_update(&mut self) {
        let model = self.model;
        let waits = |state: &StateId| {
            let offers = &model.offers[state.0];
            match &model.veils[state.0] {
                Some(_) if !offers.timers.is_empty() => true,
                Some(veil) => model.is_restless && veil.steps_in_frames,
                None if self.chart[*state].run.is_some() => true,
                None => model.is_restless && !offers.idle_timers.is_empty(),
            }
        };
        if !self.place.timers.is_empty() || self.scene.active.iter().any(waits) {
            self.place.stage = Stage::Timers { has_fired: false };
        } else {
            self.begin_polls();
        }
    }

    /// Notes that time may have passed, if the run is among the timers of an `update`.
    pub(super) fn pass_time(&mut self) {
        if let Stage::Timers { has_fired } = &mut self.place.stage {
            *has_fired = self.model.notes_firing;
            self.place.retime(Timing::Calm, Timing::Near);
        }
    }

    pub(super) fn fire(&mut self, timer: TransitionId) -> Flow {
        self.pass_time();
        let trigger = &self.chart[timer].trigger;
        match trigger {
            Trigger::When(_) => {
                self.place.set_timing(timer, Some(Timing::Ripe));
                return Ok(());
            }
            Trigger::Every(_) => self.arm(timer),
            _ => self.place.set_timing(timer, None),
        }
        self.place.unsettle();
        let cause = Cause::Trigger(timer);
        if self.passes(&self.model.rules.transitions[timer.0].guard, cause)? {
            let outcome = self.work(timer, cause)?;
            return self.take(&[outcome], Cause::Trigger(outcome));
        }
        if matches!(trigger, Trigger::After(_)) {
            self.step = Some(Step { cause: Cause::Lapsed(timer), arm: None, is_abandoned: false });
        }
        Ok(())
    }

    pub(super) fn begin_polls(&mut self) {
        let (model, mut turns) = (self.model, Vec::new());
        for &state in &self.scene.active {
            let whens = &model.offers[state.0].whens;
            let has_inside = match &model.veils[state.0] {
                Some(veil) => !whens.is_empty() || model.is_restless && veil.steps_in_frames,
                None => {
                    whens.iter().for_each(|&when| turns.push(Turn::When(when)));
                    self.chart[state].run.is_some()
                }
            };
            turns.extend(has_inside.then_some(Turn::Inside(state)));
        }
        self.place.retime(Timing::Near, Timing::Calm);
        self.place.stage = Stage::Polls(turns);
    }

    /// Gives turns until one comes to a step. If none does, the hooks end the frame.
    pub(super) fn poll(&mut self) -> Flow {
        while let Some(&turn) = self.turns().and_then(|turns| turns.first()) {
            if let Turn::Inside(state) = turn {
                // What is inside may take several steps, so it keeps its turn.
                if self.poll_inside(state)? {
                    return Ok(());
                }
            }
            self.turns().map(|turns| turns.remove(0));
            if let Turn::When(when) = turn {
                let fired = self.poll_one(when);
                let stays = |it: &Option<_>| {
                    it.is_none_or(|it: TransitionId| self.chart[it].targets.is_empty())
                };
                if !fired.as_ref().is_ok_and(stays) {
                    self.pass_over(self.chart[when].source);
                }
                if let Some(outcome) = fired?.filter(|&it| !self.is_already_there(it)) {
                    return self.take(&[outcome], Cause::Trigger(outcome));
                }
            }
        }
        self.place.stage = Stage::Return;
        self.run_frame_hooks(None)
    }

    fn turns(&mut self) -> Option<&mut Vec<Turn>> {
        if let Stage::Polls(turns) = &mut self.place.stage { Some(turns) } else { None }
    }

    /// Skips the rest of a state's `when`s, which stops their counts.
    fn pass_over(&mut self, state: StateId) {
        while let Some(&Turn::When(next)) = self.turns().and_then(|turns| turns.first()) {
            if self.chart[next].source != state {
                break;
            }
            self.turns().map(|turns| turns.remove(0));
            self.place.set_timing(next, None);
        }
    }

    /// Tells whether a child machine, or something behind a veil, takes a step.
    fn poll_inside(&mut self, state: StateId) -> Flow<bool> {
        let model = self.model;
        let mut chooser = Chooser::Player;
        if model.veils[state.0].is_some() {
            for &when in &model.offers[state.0].whens {
                let doubt = Doubt::Region(self.chart[when].source);
                let is_optional = model.ghosts[when.0].as_ref().is_some_and(|it| it.is_optional);
                let chooser = if is_optional { Chooser::Hope(doubt) } else { Chooser::Fate(doubt) };
                if self.guesses.happens(chooser) {
                    return self.haunt(when).map(|()| true);
                }
            }
            chooser = Chooser::Hope(Doubt::Region(state));
        }
        let steps = super::is_restless(model, &self.scene.active) && self.guesses.happens(chooser);
        if steps {
            self.place.unsettle();
        }
        Ok(steps)
    }

    /// The outcome of a `when`, if its condition has held for long enough.
    fn poll_one(&mut self, when: TransitionId) -> Flow<Option<TransitionId>> {
        let (rule, cause) = (&self.model.rules.transitions[when.0], Cause::Trigger(when));
        let has_count = self.chart[when].trigger.delay().is_some();
        let count = self.place.timing(when);
        if has_count {
            self.place.set_timing(when, None);
        }
        if !self.passes(&rule.guard, cause)? || rule.is_beaten {
            return Ok(None);
        }
        let is_ripe = match (count, clock_length(self.chart, when)) {
            _ if !has_count => true,
            (Some(timing), _) => timing == Timing::Ripe,
            (None, Some(length)) => length == 0,
            (None, None) => self.guesses.happens(Chooser::Hope(Doubt::Duration(when))),
        };
        if is_ripe {
            return self.work(when, cause).map(Some);
        }
        if count.is_some() {
            self.place.set_timing(when, count)
        } else {
            self.arm(when)
        }
        Ok(None)
    }

    pub(super) fn run_frame_hooks(&mut self, phase: Option<usize>) -> Flow {
        let (model, mut may_fail) = (self.model, false);
        self.place.unsettle();
        for &state in &self.scene.active {
            if let Some(veil) = &model.veils[state.0] {
                let hooks = veil.in_frames.iter().filter(|hook| hook.0 == phase);
                hooks.for_each(|hook| self.add_strays(&[hook.1]));
                continue;
            }
            for (_, hook) in model.rules.states[state.0].in_frames.iter().filter(|it| it.0 == phase)
            {
                self.undergo(hook, None)?;
                may_fail |= hook.may_fail;
            }
            self.let_child_finish(state);
        }
        self.risk(may_fail, Cause::Frame(phase))
    }

    pub(super) fn has_felt_hook(&self, state: StateId, phase: Option<usize>) -> bool {
        let model = self.model;
        match &model.veils[state.0] {
            Some(veil) => {
                veil.in_frames.iter().any(|it| it.0 == phase && model.felt.contains(it.1.event))
            }
            None => {
                let mut hooks = model.rules.states[state.0].in_frames.iter();
                hooks.any(|it| it.0 == phase && model.is_felt(state, &it.1))
            }
        }
    }
}
