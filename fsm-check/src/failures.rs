//! Where an error can leave a machine.
//!
//! It errs on one side only: a state that can be active when an error comes is always marked. The
//! error need not be caught, since the machine is usable after a call that returns one.

use super::Facts;
use super::handlers::matches_any;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, Trigger};
use fsm_chart::code::Code;
use fsm_chart::plan::Fill;

/// The steps of a machine that can fail.
pub(super) struct Failures<'a> {
    facts: &'a Facts<'a>,
    /// For each transition, whether a hook or block can fail in a step that takes it.
    fails_late: Vec<bool>,
}

impl<'a> Failures<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let chart = facts.chart;
        let mut failures = Self { facts, fails_late: vec![false; chart.transitions.len()] };
        if chart.error.is_some() {
            let exit_fails = |&it: &StateId| may_fail(&chart[it].exit) || chart[it].run.is_some();
            let exits: Vec<_> = chart.state_ids().filter(exit_fails).collect();
            let fails = |it: TransitionId| {
                may_fail(&chart[it].block)
                    || failures.exits_any(it, &exits)
                    || failures.any_enter_fails(&entered(facts, it))
            };
            failures.fails_late = chart.transition_ids().map(fails).collect();
            failures.share_among_regions();
        }
        failures
    }

    /// For each state, whether it can be active when an error is offered to `catch`.
    pub fn offered(&self) -> Vec<bool> {
        let chart = self.facts.chart;
        let mut places = self.start();
        let hooks = |state: StateId| chart[state].frame_hooks.iter().map(|hook| &hook.block);
        places.extend(chart.state_ids().filter(|&state| may_fail(hooks(state))));
        self.mark(places, |it| !matches!(chart[it].trigger, Trigger::Catch(_)), |_| true)
    }

    /// For each state, whether a call can end in an error there before `always` has had its turn.
    pub fn stalled(&self) -> Vec<bool> {
        let chart = self.facts.chart;
        let is_always = |it: TransitionId| matches!(chart[it].trigger, Trigger::Always);
        self.mark(self.start(), |it| is_always(it) || !chart[it].targets.is_empty(), is_always)
    }

    /// For each state, whether it can be active once one of some steps has failed.
    pub fn after(&self, is_step: impl Fn(TransitionId) -> bool) -> Vec<bool> {
        self.mark(Vec::new(), is_step, |_| true)
    }

    /// Marks all that can be active with these places, or with those where a step fails. An error
    /// in the first stage of the step needs `counts_early` too.
    fn mark(
        &self,
        mut places: Vec<StateId>,
        is_step: impl Fn(TransitionId) -> bool,
        counts_early: impl Fn(TransitionId) -> bool,
    ) -> Vec<bool> {
        let chart = self.facts.chart;
        if chart.error.is_none() {
            return vec![false; chart.states.len()];
        }
        // A child can fail as it starts, and in any call or settling while it runs.
        places.extend(chart.runners());
        for it in chart.transition_ids().filter(|&it| is_step(it)) {
            if counts_early(it) && chart[it].may_fail_early() {
                places.push(chart[it].source);
            }
            if self.fails_late[it.0] && chart[it].targets.is_empty() {
                places.push(chart[it].source);
            } else if self.fails_late[it.0] {
                places
                    .extend(entered(self.facts, it).into_iter().filter(|&it| chart[it].is_leaf()));
            }
        }
        // A finished machine catches nothing, and takes no further step.
        coexisting(chart, places.into_iter().filter(|&it| !chart.is_top_level_final(it)))
    }

    /// The first leaves, if entering them can fail.
    fn start(&self) -> Vec<StateId> {
        let mut entered = vec![StateId::ROOT];
        add_filled(self.facts, StateId::ROOT, &Fill::Initial, &mut entered);
        let fails = self.any_enter_fails(&entered);
        entered.retain(|&it| fails && self.facts.chart[it].is_leaf());
        entered
    }

    /// Regions step together, so a transition has the errors of any with the same trigger.
    fn share_among_regions(&mut self) {
        let Facts { chart, handlers, .. } = self.facts;
        let parallel = chart.state_ids().filter(|&it| chart[it].kind == Kind::Parallel);
        let has_regions = coexisting(chart, parallel);
        let joint = || chart.transition_ids().filter(|&it| has_regions[chart[it].source.0]);
        let is_always = |it: TransitionId| matches!(chart[it].trigger, Trigger::Always);
        let (mut events, mut always_fails) = (handlers.none.clone(), false);
        for it in joint().filter(|it| self.fails_late[it.0]) {
            handlers.add_matched(&chart[it], &mut events);
            always_fails |= is_always(it);
        }
        for it in joint() {
            self.fails_late[it.0] |=
                matches_any(&chart[it], &events) || always_fails && is_always(it);
        }
    }

    /// Whether a transition can exit one of these states, which are in order.
    fn exits_any(&self, transition: TransitionId, states: &[StateId]) -> bool {
        let Facts { chart, plan, .. } = *self.facts;
        let source = chart[transition].source;
        chart.lineage(source).any(|outer| {
            // Elsewhere only the child that leads to the source is active.
            let is_open = outer == source || chart[outer].kind == Kind::Parallel;
            let last = if is_open { chart[outer].last } else { outer };
            plan[transition].cuts.iter().map(|cut| cut.range(chart)).any(|range| {
                let first = states.partition_point(|&it| it < outer.max(*range.start()));
                states.get(first).is_some_and(|&it| it <= last.min(*range.end()))
            })
        })
    }

    fn any_enter_fails(&self, states: &[StateId]) -> bool {
        states.iter().any(|&it| may_fail(&self.facts.chart[it].enter))
    }
}

/// The states that a transition may enter, whatever the histories hold.
pub(super) fn entered(facts: &Facts, transition: TransitionId) -> Vec<StateId> {
    let mut entered = Vec::new();
    for cut in &facts.plan[transition].cuts {
        entered.extend(cut.inclusive.then_some(cut.state));
        add_filled(facts, cut.state, &cut.fill, &mut entered);
    }
    entered
}

fn add_filled(facts: &Facts, state: StateId, fill: &Fill, entered: &mut Vec<StateId>) {
    match fill {
        Fill::Initial => add_filled(facts, state, facts.plan.initial(state), entered),
        Fill::History(_) => entered.extend(facts.chart.subtree(state).skip(1)),
        Fill::Children(children) => {
            for (child, fill) in children {
                entered.push(*child);
                add_filled(facts, *child, fill, entered);
            }
        }
    }
}

/// Whether one of these pieces of code can end in an error.
pub(super) fn may_fail<'a>(code: impl IntoIterator<Item = &'a Code>) -> bool {
    code.into_iter().any(|code| code.flow.may_fail)
}

/// For each state, whether it can be active together with one of these.
pub(super) fn coexisting(chart: &Chart, places: impl Iterator<Item = StateId>) -> Vec<bool> {
    // Whether all inside a state counts, and whether it is or holds one of the places.
    let mut is_covered = vec![false; chart.states.len()];
    places.for_each(|place| is_covered[place.0] = true);
    let mut holds_one = is_covered.clone();
    for state in chart.state_ids().rev() {
        if let Some(parent) = chart[state].parent {
            holds_one[parent.0] |= holds_one[state.0];
        }
    }
    for state in chart.state_ids() {
        let children = &chart[state].children;
        let holders = children.iter().filter(|child| holds_one[child.0]).count();
        for child in children {
            let has_other_region =
                chart[state].kind == Kind::Parallel && holders > usize::from(holds_one[child.0]);
            is_covered[child.0] |= is_covered[state.0] || has_other_region;
        }
    }
    is_covered
        .iter()
        .zip(holds_one)
        .map(|(is_covered, holds_one)| *is_covered || holds_one)
        .collect()
}
