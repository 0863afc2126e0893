//! A machine's guards, patterns and code, read once for all searches.

use super::effects::{Deed, Effect, Site};
use super::guard::Guard;
use super::payloads::{Payloads, Shape};
use crate::failures::{coexisting, may_fail};
use crate::{Facts, timers};
use fsm_chart::chart::{Chart, Choice, HistoryId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::code::Code;
use fsm_chart::plan::Fill;

pub(crate) struct Rules<'a> {
    pub facts: &'a Facts<'a>,
    /// Each `raise!` and `reset!`.
    pub sites: Vec<Site<'a>>,
    pub(super) payloads: Payloads,
    pub(super) states: Vec<StateRule>,
    pub(super) transitions: Vec<TransitionRule>,
    /// By history: whether a transition can enter it without leaving its parent first.
    pub(super) is_recalled_inside: Vec<bool>,
}

pub(super) struct StateRule {
    pub on_entry: Effect,
    pub on_exit: Effect,
    /// With the phase of each.
    pub in_frames: Vec<(Option<usize>, Effect)>,
    pub keeper: Option<HistoryId>,
    /// Whether a `catch` can be active with it.
    pub has_catch: bool,
    /// Whether its finishing can lead to a `done` that has a transition.
    pub is_awaited: bool,
    /// Whether it bears on what lies around it in a way that fate cannot stand in for.
    pub is_entangled: bool,
}

pub(super) struct TransitionRule {
    pub guard: Guard,
    /// For each alternative of its event's pattern, or for the one of a `catch`.
    pub shapes: Vec<Option<Shape>>,
    pub attempt: Effect,
    pub fork: Option<Fork>,
    pub action: Effect,
    /// Whether it is a timer or `when .. for` whose state is always exited first.
    pub is_beaten: bool,
}

/// A choice. An `if` is two arms that match anything, of which the first has a guard.
pub(super) enum Fork {
    Outcome(TransitionId),
    Arms { may_fail: bool, arms: Vec<(Option<Shape>, Guard, Fork)> },
}

impl<'a> Rules<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let Facts { chart, plan, .. } = *facts;
        let catches = chart.transitions.iter().filter(|it| matches!(it.trigger, Trigger::Catch(_)));
        let has_catch = coexisting(chart, catches.map(|it| it.source));
        let beaten_by = timers::beaten(chart, plan, |state| has_catch[state.0]);
        let mut rules = Self {
            facts,
            sites: Vec::new(),
            payloads: Payloads::new(),
            states: Vec::new(),
            transitions: Vec::new(),
            is_recalled_inside: vec![false; chart.histories.len()],
        };
        for state in chart.state_ids() {
            rules.add_state(state, has_catch[state.0]);
        }
        for it in chart.transition_ids() {
            rules.add_transition(it, beaten_by[it.0].is_some());
        }
        rules.entangle();
        rules
    }

    fn effect(&mut self, state: StateId, code: Vec<&'a Code>) -> Effect {
        Effect::new(self.facts, state, &code, &mut self.payloads, &mut self.sites)
    }

    fn add_state(&mut self, id: StateId, has_catch: bool) {
        let chart = self.facts.chart;
        let state = &chart[id];
        let child_may_fail = state.run.is_some() && chart.error.is_some();
        let mut on_exit = self.effect(id, state.exit.iter().collect());
        on_exit.may_fail |= child_may_fail;
        let mut in_frames = Vec::new();
        for hook in &state.frame_hooks {
            in_frames.push((hook.phase, self.effect(id, vec![&hook.block])));
        }
        let whole = state.parent.filter(|&parent| chart[parent].kind == Kind::Parallel);
        let is_region_of_awaited = whole.is_some_and(|whole| self.states[whole.0].is_awaited);
        let rule = StateRule {
            on_entry: self.effect(id, state.enter.iter().collect()),
            on_exit,
            in_frames,
            keeper: chart.keeper(id),
            has_catch,
            is_awaited: is_region_of_awaited || chart.listens_for_done(id),
            is_entangled: is_region_of_awaited,
        };
        self.states.push(rule);
    }

    fn add_transition(&mut self, id: TransitionId, is_beaten: bool) {
        let Facts { chart, plan, .. } = *self.facts;
        let transition = &chart[id];
        let shapes = match &transition.trigger {
            _ if !chart.is_head(id) => Vec::new(),
            Trigger::Catch(pattern) => vec![self.payloads.of_binder(pattern)],
            trigger => trigger.patterns().iter().map(|it| self.payloads.of_event(it)).collect(),
        };
        let rule = TransitionRule {
            guard: Guard::new(chart, transition.guard.as_ref(), &transition.work.clauses),
            shapes,
            attempt: self.effect(transition.source, transition.work.statements.iter().collect()),
            fork: transition.work.choice.as_ref().map(|it| fork(chart, it, &mut self.payloads)),
            action: self.effect(transition.source, transition.actions().collect()),
            is_beaten,
        };
        self.transitions.push(rule);
        for cut in &plan[id].cuts {
            if !cut.inclusive && !matches!(cut.fill, Fill::Children(_)) {
                for history in &chart[cut.state].histories {
                    self.is_recalled_inside[history.0] = true;
                }
            }
        }
    }

    /// Marks the states that hold a `catch`, a `goto` with a rival, a `reset!` of a timer further
    /// out, or regions from which several transitions could lead out at once.
    fn entangle(&mut self) {
        let Facts { chart, plan, .. } = *self.facts;
        let mut marked = Vec::new();
        let mut first_goto = vec![None; chart.states.len()];
        for id in chart.transition_ids() {
            let source = chart[id].source;
            match (&chart[id].trigger, chart[id].targets.first()) {
                (Trigger::Catch(_), _) => marked.extend(chart.lineage(source)),
                (Trigger::Goto, Some(target)) => {
                    let first = *first_goto[chart.anchor(target.node).0].get_or_insert(source);
                    if first != source {
                        marked.extend(chart.lineage(first).chain(chart.lineage(source)));
                    }
                }
                _ => {}
            }
            let mut has_regions = false;
            for state in chart.lineage(source) {
                if plan[id].cuts.iter().all(|cut| chart.holds(state, cut.state)) {
                    break;
                }
                has_regions |= chart[state].kind == Kind::Parallel;
                marked.extend(has_regions.then_some(state));
            }
        }
        let mut effects = Vec::new();
        for state in &self.states {
            effects.extend([&state.on_entry, &state.on_exit]);
            effects.extend(state.in_frames.iter().map(|hook| &hook.1));
        }
        self.transitions.iter().for_each(|it| effects.extend([&it.attempt, &it.action]));
        for act in effects.into_iter().flat_map(|effect| &effect.acts) {
            if let Deed::Reset(timer) = act.deed {
                let outward = chart.lineage(self.sites[act.site].1);
                marked.extend(outward.take_while(|&state| state != chart[timer].source));
            }
        }
        marked.into_iter().for_each(|state| self.states[state.0].is_entangled = true);
    }
}

fn fork(chart: &Chart, choice: &Choice, payloads: &mut Payloads) -> Fork {
    let mut arms = Vec::new();
    match choice {
        Choice::Outcome(outcome) => Fork::Outcome(*outcome),
        Choice::Match { scrutinee, arms: written } => {
            for arm in written {
                let guard = Guard::new(chart, arm.guard.as_ref(), &[]);
                let shape = payloads.of_binder(&arm.pattern);
                arms.push((shape, guard, fork(chart, &arm.choice, payloads)));
            }
            Fork::Arms { may_fail: may_fail([scrutinee]), arms }
        }
        Choice::If { condition, clauses, branches } => {
            let guards =
                [Guard::new(chart, Some(condition), clauses), Guard::new(chart, None, &[])];
            for (guard, branch) in guards.into_iter().zip(branches.iter()) {
                arms.push((None, guard, fork(chart, branch, payloads)));
            }
            Fork::Arms { may_fail: false, arms }
        }
    }
}
