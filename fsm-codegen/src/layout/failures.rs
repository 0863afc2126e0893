//! Where a machine's code can end in an error, and how the error then travels.
//!
//! One in the first stage of a step leaves by `?`. One in a block is held until the step is complete.

use super::{StateSet, is_catch, is_hold, is_when};
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::code::Code;
use fsm_chart::{Chart, Plan};

pub struct Failures<'c> {
    chart: &'c Chart,
    /// Something must be done about an error before the call ends. Each step is then followed by a
    /// test for one.
    pub recovers: bool,
    /// Some block or hook can fail.
    pub in_blocks: bool,
    /// The timers that a `try` may reset before it fails.
    pub early_resets: Vec<TransitionId>,
    /// The states whose `enter`, or whose `exit`, can fail.
    pub entries: StateSet<'c>,
    pub exits: StateSet<'c>,
}

pub fn may_fail(code: &Code) -> bool {
    code.flow.may_fail
}

/// A `when` that fails passes over its state's later ones, whose counts must then be stopped.
fn may_fail_before_a_count(chart: &Chart, state: StateId) -> bool {
    let mut has_failed = false;
    chart.heads(state).any(|id| {
        let is_passed_over = has_failed && is_hold(&chart[id].trigger);
        has_failed |= is_when(&chart[id].trigger) && chart[id].may_fail_early();
        is_passed_over
    })
}

impl<'c> Failures<'c> {
    pub fn new(chart: &'c Chart, plan: &'c Plan) -> Self {
        // The error of a child is held, as that of a hook is.
        let has_child = |id: StateId| chart.error.is_some() && chart[id].run.is_some();
        let entries =
            StateSet::new(chart, plan, &|id| chart[id].enter.iter().any(may_fail) || has_child(id));
        let exits =
            StateSet::new(chart, plan, &|id| chart[id].exit.iter().any(may_fail) || has_child(id));
        let mut in_blocks =
            entries.has_any_from(StateId::ROOT) || exits.has_any_from(StateId::ROOT);
        in_blocks |=
            chart.states.iter().any(|it| it.frame_hooks.iter().any(|it| may_fail(&it.block)));
        let (mut catches, mut early_resets) = (false, Vec::new());
        for transition in &chart.transitions {
            in_blocks |= transition.block.iter().any(may_fail);
            catches |= is_catch(&transition.trigger);
            if let Some(code) = transition.work.statements.as_ref().filter(|it| may_fail(it)) {
                for timer in chart.resets(transition.source, code) {
                    early_resets.extend((!early_resets.contains(&timer)).then_some(timer));
                }
            }
        }
        let recovers = catches
            || !early_resets.is_empty()
            || chart.state_ids().any(|it| may_fail_before_a_count(chart, it));
        Self { chart, recovers, in_blocks, early_resets, entries, exits }
    }

    /// Whether what lasts for one call has room for an error.
    pub fn are_held(&self) -> bool {
        self.recovers || self.in_blocks
    }

    /// Whether any stage of a transition's step can fail, in any of its outcomes.
    pub fn may_come_of(&self, head: TransitionId) -> bool {
        self.chart[head].may_fail_early()
            || self.chart.outcomes(head).any(|id| self.may_hold_after(id))
    }

    /// Whether a hook or block of a transition's step can fail.
    pub fn may_hold_after(&self, id: TransitionId) -> bool {
        self.in_blocks
            && (self.chart[id].block.iter().any(may_fail)
                || self.exits.may_be_exited_by(id)
                || self.entries.may_be_entered_by(id))
    }
}
