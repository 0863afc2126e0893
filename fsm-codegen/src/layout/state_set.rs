//! A set of states that can say quickly whether a transition touches it.

use fsm_chart::chart::{Kind, StateId, TransitionId};
use fsm_chart::plan::{Cut, Fill};
use fsm_chart::{Chart, Plan};

pub struct StateSet<'a> {
    chart: &'a Chart,
    plan: &'a Plan,
    /// For each state and one past the last, the number of members before it.
    before: Vec<usize>,
}

impl<'a> StateSet<'a> {
    pub fn new(chart: &'a Chart, plan: &'a Plan, is_member: &dyn Fn(StateId) -> bool) -> Self {
        let mut before = vec![0];
        for id in chart.state_ids() {
            before.push(before[id.0] + usize::from(is_member(id)));
        }
        Self { chart, plan, before }
    }

    pub fn has(&self, state: StateId) -> bool {
        self.before[state.0] < self.before[state.0 + 1]
    }

    pub fn has_any_inside(&self, state: StateId) -> bool {
        self.before[state.0 + 1] < self.before[self.chart[state].last.0 + 1]
    }

    /// Whether it has the state or any descendant.
    pub fn has_any_from(&self, state: StateId) -> bool {
        self.has(state) || self.has_any_inside(state)
    }

    pub fn may_be_exited_by(&self, transition: TransitionId) -> bool {
        self.plan[transition]
            .cuts
            .iter()
            .any(|cut| self.may_be_exited_in(cut, self.chart[transition].source))
    }

    pub fn may_be_entered_by(&self, transition: TransitionId) -> bool {
        self.plan[transition].cuts.iter().any(|cut| self.may_be_entered_in(cut))
    }

    pub fn may_be_entered_at_start(&self) -> bool {
        self.may_be_entered_in(&Cut { state: StateId::ROOT, inclusive: true, fill: Fill::Initial })
    }

    fn may_be_exited_in(&self, cut: &Cut, source: StateId) -> bool {
        cut.inclusive && self.has(cut.state) || self.may_be_active_inside(cut.state, source)
    }

    fn may_be_entered_in(&self, cut: &Cut) -> bool {
        cut.inclusive && self.has(cut.state) || self.may_be_filled(cut.state, &cut.fill)
    }

    fn may_be_active_inside(&self, state: StateId, active: StateId) -> bool {
        let check = |child| self.has(child) || self.may_be_active_inside(child, active);
        self.has_any_inside(state)
            && match self.chart.child_toward(state, active) {
                None => true,
                Some(_) if self.chart[state].kind == Kind::Parallel => {
                    self.chart[state].children.iter().copied().any(check)
                }
                Some(child) => check(child),
            }
    }

    fn may_be_filled(&self, state: StateId, fill: &Fill) -> bool {
        self.has_any_inside(state)
            && match fill {
                Fill::Initial => self.may_be_filled(state, self.plan.initial(state)),
                Fill::History(_) => true,
                Fill::Children(children) => children
                    .iter()
                    .any(|(child, fill)| self.has(*child) || self.may_be_filled(*child, fill)),
            }
    }
}
