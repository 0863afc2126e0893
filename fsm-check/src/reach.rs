//! The states that some path leads to; and `unreachable_state`.

use super::Facts;
use super::report::{Report, state_name};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, unraw};
use fsm_chart::lint::{Level, Lint};
use fsm_chart::plan::Fill;

/// For each state, whether a path from the start may lead to it.
pub(super) struct Reach(Vec<bool>);

impl Reach {
    /// Follows the transitions that `is_path` admits.
    pub fn new(facts: &Facts, is_path: impl Fn(TransitionId) -> bool) -> Self {
        let (chart, count) = (facts.chart, facts.chart.states.len());
        let mut walk = Walk {
            facts,
            reached: vec![false; count],
            filled: vec![false; count],
            resumed: vec![false; count],
            recalled: vec![false; chart.histories.len()],
            unvisited: Vec::new(),
        };
        walk.reached[StateId::ROOT.0] = true;
        walk.fill(StateId::ROOT, &Fill::Initial);
        // The body's transitions apply unless the machine is finished from the start.
        if walk.unvisited.iter().any(|&state| !chart.is_top_level_final(state)) {
            walk.unvisited.push(StateId::ROOT);
        }
        while let Some(state) = walk.unvisited.pop() {
            for &transition in &chart[state].transitions {
                if is_path(transition) {
                    for cut in &facts.plan[transition].cuts {
                        walk.fill(cut.state, &cut.fill);
                    }
                }
            }
        }
        Self(walk.reached)
    }

    pub fn has(&self, state: StateId) -> bool {
        self.0[state.0]
    }

    /// Clears the flag of each state that is out of reach.
    pub fn restrict(&self, flags: &mut [bool]) {
        flags.iter_mut().zip(&self.0).for_each(|(flag, reached)| *flag &= reached);
    }

    pub fn report(&self, chart: &Chart, report: &mut Report) {
        let mut reported = None;
        for state in chart.state_ids().filter(|&state| !self.has(state)) {
            let level = report.level_in(Lint::UnreachableState, state);
            if level == Level::Allow || reported.is_some_and(|outer| chart.holds(outer, state)) {
                continue;
            }
            reported = Some(state);
            let name = state_name(chart, state);
            let target = unraw(&chart[state].name);
            let noun = if chart[state].kind == Kind::Final { "final state" } else { "state" };
            let finding = Diagnostic::error(
                chart[state].name.span(),
                format!("{noun} {name} is unreachable"),
            )
            .note("no path leads to it from the start")
            .help(format!("lead to it with `=> {target}` or `goto {target};`, or remove it"));
            report.add(Lint::UnreachableState, level, finding);
        }
    }
}

struct Walk<'a> {
    facts: &'a Facts<'a>,
    reached: Vec<bool>,
    /// The state's initial states were entered.
    filled: Vec<bool>,
    /// A shallow history of the state is a target, so each child reached is also entered afresh.
    resumed: Vec<bool>,
    recalled: Vec<bool>,
    unvisited: Vec<StateId>,
}

impl Walk<'_> {
    fn fill(&mut self, state: StateId, fill: &Fill) {
        let Facts { chart, plan, .. } = *self.facts;
        match fill {
            Fill::Initial if set(&mut self.filled[state.0]) => {
                self.fill(state, plan.initial(state))
            }
            Fill::History(history) if set(&mut self.recalled[history.0]) => {
                self.fill(state, plan.unrecorded(*history));
                if !chart[*history].deep && set(&mut self.resumed[state.0]) {
                    for &child in &chart[state].children {
                        if self.reached[child.0] {
                            self.fill(child, &Fill::Initial);
                        }
                    }
                }
            }
            Fill::Initial | Fill::History(_) => {}
            Fill::Children(children) => {
                for (child, fill) in children {
                    if set(&mut self.reached[child.0]) {
                        self.unvisited.push(*child);
                    }
                    self.fill(*child, fill);
                    if self.resumed[state.0] {
                        self.fill(*child, &Fill::Initial);
                    }
                }
            }
        }
    }
}

/// Sets a flag, and tells whether that is news.
fn set(flag: &mut bool) -> bool {
    !std::mem::replace(flag, true)
}
