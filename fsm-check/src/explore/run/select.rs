//! The first stage of a step: patterns, guards, `try` and choices.

use super::{Cause, Flow, Halt, Run};
use crate::explore::Doubt;
use crate::explore::guard::Guard;
use crate::explore::guesses::Chooser;
use crate::explore::payloads::{Knowledge, Shape};
use crate::explore::rules::Fork;
use fsm_chart::chart::{EventId, StateId, TransitionId, Trigger};
use fsm_chart::configuration::select_from;

/// A value that patterns are tried on.
pub(super) struct Subject {
    pub knowledge: Knowledge,
    /// Who decides what is not known of it.
    pub chooser: Chooser,
}

/// What the active states are asked about.
pub(super) struct Cue<'a> {
    /// The heads that listen for it, ordered by state and then as written.
    pub heads: &'a [TransitionId],
    pub event: Option<EventId>,
    pub subject: Subject,
    /// What to call a step that begins with a transition.
    pub cause: &'a dyn Fn(TransitionId) -> Cause,
}

/// What they come up with.
#[derive(Default)]
pub(super) struct Selection {
    /// The outcomes, which may conflict.
    pub outcomes: Vec<TransitionId>,
    /// Whether something behind a veil has taken it, and nothing shows of that.
    pub is_taken_unseen: bool,
}

impl Subject {
    /// One that the player chooses.
    pub const FREE: Self = Self { knowledge: Knowledge::NONE, chooser: Chooser::Player };
}

impl Run<'_> {
    pub(super) fn select(&mut self, mut cue: Cue) -> Flow<Selection> {
        let (chart, model, scene) = (self.chart, self.model, self.scene);
        let mut selection = Selection::default();
        let mut owners: Vec<StateId> = Vec::new();
        let mut is_nested = false;
        for &head in cue.heads {
            let owner = model.owner(head);
            if owners.last() != Some(&owner) {
                is_nested |= owners.last().is_some_and(|&last| chart.holds(last, owner));
                owners.push(owner);
            }
        }
        let is_catch = self.scene.place.has_error();
        let mut halt = None;
        let mut ask = |state: StateId| {
            // Only the first taker gets an error.
            let is_over = halt.is_some() || is_catch && !selection.outcomes.is_empty();
            if is_over || !owners.contains(&state) {
                return None;
            }
            let asked = match model.veils[state.0] {
                Some(_) => self.ask_veil(state, &cue, &mut selection),
                None => self.ask(state, &mut cue, &mut selection),
            };
            asked.map_err(|it| halt = Some(it)).ok()?
        };
        if is_nested {
            let is_tip = |it: &StateId| chart[*it].is_leaf() || model.veils[it.0].is_some();
            select_from(chart, scene.active.iter().copied().filter(is_tip), &mut ask);
        } else {
            // No state stands between another and its leaves, so each is asked.
            owners.iter().for_each(|&owner| _ = ask(owner));
        }
        halt.map_or(Ok(selection), Err)
    }

    /// Adds what a state comes up with, which then ends the search of the leaf at hand.
    fn ask(
        &mut self,
        state: StateId,
        cue: &mut Cue,
        selection: &mut Selection,
    ) -> Flow<Option<TransitionId>> {
        for &head in cue.heads {
            if self.chart[head].source != state || !self.fits(head, cue) {
                continue;
            }
            let cause = (cue.cause)(head);
            if !self.passes(&self.model.rules.transitions[head.0].guard, cause)? {
                continue;
            }
            if self.chart[head].is_forward && !self.forward(state, cause)? {
                continue;
            }
            let outcome = self.work(head, cause)?;
            if self.is_already_there(outcome) {
                break;
            }
            selection.outcomes.push(outcome);
            return Ok(Some(outcome));
        }
        Ok(None)
    }

    /// The same for a region whose active states are not known.
    fn ask_veil(
        &mut self,
        veil: StateId,
        cue: &Cue,
        selection: &mut Selection,
    ) -> Flow<Option<TransitionId>> {
        let (chart, model) = (self.chart, self.model);
        let doubt = Doubt::Region(veil);
        let (mut first, mut mover, mut escape) = (None, None, None);
        for &head in cue.heads.iter().filter(|&&head| model.owner(head) == veil) {
            let Some(ghost) = &model.ghosts[head.0] else { continue };
            (first, mover) = (first.or(Some(head)), mover.or(ghost.mover));
            let doubt = Doubt::Region(chart[head].source);
            if ghost.spoils {
                self.guesses.forfeit(doubt);
            }
            if let (Some(event), Trigger::Defer(..)) = (cue.event, &chart[head].trigger) {
                self.may_keep(event);
            } else if cue.event.is_some() {
                self.add_strays(&ghost.strays);
            }
            let chooser =
                if ghost.is_optional { Chooser::Hope(doubt) } else { Chooser::Fate(doubt) };
            for &outcome in &ghost.escapes {
                if escape.is_none() && self.guesses.happens(chooser) {
                    escape = Some(outcome);
                }
            }
        }
        let Some(first) = first else { return Ok(None) };
        let may_fail = model.veils[veil.0].as_ref().is_some_and(|veil| veil.may_fail);
        if may_fail && self.fails(Chooser::Hope(doubt)) {
            return Err(Halt::Abandoned((cue.cause)(first)));
        }
        if escape.is_some() || !model.is_contested(veil, cue.heads) {
            selection.outcomes.extend(escape);
            return Ok(escape);
        }
        // With regions of its own, it can both move and pass the trigger on.
        let (moves, stops) = (
            mover.filter(|_| self.guesses.happens(Chooser::Fate(doubt))),
            self.guesses.happens(Chooser::Fate(doubt)),
        );
        selection.outcomes.extend(moves);
        selection.is_taken_unseen |= moves.is_some() || stops;
        Ok(stops.then_some(first))
    }

    fn fits(&mut self, head: TransitionId, cue: &mut Cue) -> bool {
        let shapes = &self.model.rules.transitions[head.0].shapes;
        let Some(event) = cue.event else {
            return shapes.first().is_none_or(|&shape| self.has_shape(shape, &mut cue.subject));
        };
        for (pattern, &shape) in self.chart[head].trigger.patterns().iter().zip(shapes) {
            let is_named = pattern.variant.as_ref().is_none_or(|variant| variant.0 == event);
            if is_named && self.has_shape(shape, &mut cue.subject) {
                return true;
            }
        }
        false
    }

    fn has_shape(&mut self, shape: Option<Shape>, subject: &mut Subject) -> bool {
        let Some(shape) = shape else { return true };
        let answers = self.model.rules.payloads.ask(subject.knowledge, shape);
        let has = match answers {
            [Some(_), Some(_)] => !self.guesses.happens(subject.chooser),
            [_, fitting] => fitting.is_some(),
        };
        subject.knowledge = answers[usize::from(has)].unwrap_or(subject.knowledge);
        has
    }

    pub(super) fn passes(&mut self, guard: &Guard, cause: Cause) -> Flow<bool> {
        if guard.is_open() {
            return Ok(true);
        }
        while let Some(state) = guard.open_question(&|it| self.glimpse(it)) {
            self.is_in(state);
        }
        self.risk(guard.may_fail(&|it| self.glimpse(it)), cause)?;
        Ok(guard.value(&|it| self.glimpse(it)).unwrap_or_else(|| {
            let passes = !self.guesses.happens(Chooser::Player);
            self.is_lucky |= passes;
            passes
        }))
    }

    /// Hands the event to a state's child, and tells whether that takes it.
    fn forward(&mut self, state: StateId, cause: Cause) -> Flow<bool> {
        if self.place.finished.contains(&state) {
            return Ok(false);
        }
        self.let_child_finish(state);
        self.risk(true, cause)?;
        Ok(!self.guesses.happens(Chooser::Player))
    }

    /// Runs the `try` and the choice of a transition whose guard has passed, and gives the outcome.
    pub(super) fn work(&mut self, head: TransitionId, cause: Cause) -> Flow<TransitionId> {
        let rule = &self.model.rules.transitions[head.0];
        // Without a choice, a transition that is already there runs no `try`.
        if self.chart[head].work.is_empty() || rule.fork.is_none() && self.is_already_there(head) {
            return Ok(head);
        }
        self.undergo(&rule.attempt, None)?;
        self.risk(rule.attempt.may_fail, cause)?;
        rule.fork.as_ref().map_or(Ok(head), |fork| self.choose(fork, cause))
    }

    fn choose(&mut self, fork: &Fork, cause: Cause) -> Flow<TransitionId> {
        let (may_fail, arms) = match fork {
            Fork::Outcome(outcome) => return Ok(*outcome),
            Fork::Arms { may_fail, arms } => (*may_fail, arms),
        };
        self.is_lucky = true;
        self.risk(may_fail, cause)?;
        let mut subject = Subject::FREE;
        for (shape, guard, fork) in arms {
            if self.has_shape(*shape, &mut subject) && self.passes(guard, cause)? {
                return self.choose(fork, cause);
            }
        }
        // rustc sees to it that the arms are exhaustive.
        Err(Halt::Lost)
    }

    pub(super) fn is_already_there(&mut self, outcome: TransitionId) -> bool {
        let targets = self.model.plan[outcome].rests_in.as_ref();
        targets.is_some_and(|targets| targets.iter().all(|&state| self.is_in(state)))
    }

    /// Whether a state is active, which fate decides if it lies behind a veil.
    pub(super) fn is_in(&mut self, state: StateId) -> bool {
        self.glimpse(state).unwrap_or_else(|| {
            let is_active = self.guesses.happens(Chooser::Fate(Doubt::Region(state)));
            self.glimpses.push((state, is_active));
            is_active
        })
    }

    fn glimpse(&self, state: StateId) -> Option<bool> {
        let seen = || self.glimpses.iter().find(|it| it.0 == state).map(|it| it.1);
        self.model.is_in(&self.place, state).or_else(seen)
    }
}
