//! One frame: time, the polling of `when`, and the hooks of `update` or a phase.

use super::builder::{Builder, when};
use super::reset::Occasion;
use super::sequel::{self, Pending};
use super::site::{self, Scope};
use super::tree::for_active;
use super::{failure, polling, settle, time};
use crate::program::{Block, Expr, Local, Op, Role, Runtime};
use fsm_chart::chart::{StateId, unraw};

/// The body of `update`, or with an index, of that phase.
pub fn frame<'c>(b: &mut Builder<'c>, phase: Option<usize>) -> Block<'c> {
    let chart = b.chart;
    let mut block = vec![Op::Var(Local::Outcome, Expr::UNHANDLED)];
    // A `done` that an error has left waiting is due already, so no time passes before it.
    if b.layout.needs.marks_done {
        let mut settle = settle::add_step(b, Expr::UNHANDLED);
        settle.extend(settle::return_on_fault(b));
        block.push(when(Runtime::HasFinished.bare(), settle));
    }
    if phase.is_none() {
        block.append(&mut time::pass_time(b));
        block.append(&mut polling::poll(b));
    }
    // Events are pending in written order, in which the tree is not built.
    let (mut pending, mut by_state, mut may_fail) = (Pending::new(), Vec::new(), false);
    for state in chart.state_ids() {
        let mut own = Vec::new();
        for hook in chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase) {
            let (dt, hidden) = (hook.dt.as_ref(), hook.dt.iter().map(unraw).collect());
            let scope = Scope { is_mut: true, dt, hidden, ..Scope::new(state) };
            let site = scope.site(chart, &hook.block, Role::Block);
            may_fail |= hook.block.flow.may_fail;
            own.append(&mut site::run(b, site, (Occasion::Other, false), &mut block, &mut pending));
        }
        by_state.push(own);
    }
    let has_hooks = |id: StateId| chart[id].frame_hooks.iter().any(|hook| hook.phase == phase);
    block.append(&mut for_active(b, &has_hooks, &mut |_, id| std::mem::take(&mut by_state[id.0])));
    let mut step = Expr::UNHANDLED;
    if may_fail && b.layout.failures.recovers {
        block.push(Op::Var(Local::Step, step));
        step = Local::Step.into();
    }
    block.extend(may_fail.then(|| failure::after_hooks(b, Some(Local::Step))));
    block.append(&mut sequel::follow(b, StateId::ROOT, pending, Some(Local::Outcome)));
    block.append(&mut settle::add_step(b, step));
    block.push(Op::Return(Local::Outcome.into()));
    block
}
