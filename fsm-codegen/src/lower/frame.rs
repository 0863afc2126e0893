//! One frame: time, the polling of `when`, and the hooks of `update` or a phase.

use super::builder::Builder;
use super::sequel::{self, Pending};
use super::site::{self, Scope};
use super::tree::for_active;
use super::{polling, settle, time};
use crate::program::{Block, Expr, Local, Op, Role};
use fsm_chart::chart::{StateId, unraw};

/// The body of `update`, or with an index, of that phase.
pub fn frame<'c>(b: &mut Builder<'c>, phase: Option<usize>) -> Block<'c> {
    let chart = b.chart;
    let mut block = vec![Op::Var(Local::Outcome, Expr::UNHANDLED)];
    if phase.is_none() {
        block.append(&mut time::pass_time(b));
        block.append(&mut polling::poll(b));
    }
    // Events are pending in written order, in which the tree is not built.
    let (mut pending, mut by_state) = (Pending::new(), Vec::new());
    for state in chart.state_ids() {
        let mut own = Vec::new();
        for hook in chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase) {
            let (dt, hidden) = (hook.dt.as_ref(), hook.dt.iter().map(unraw).collect());
            let scope = Scope { is_mut: true, dt, hidden, ..Scope::new(state) };
            let site = scope.site(chart, &hook.block, Role::Block);
            own.push(site::run(b, site, false, &mut block, &mut pending));
        }
        by_state.push(own);
    }
    let has_hooks = |id: StateId| chart[id].frame_hooks.iter().any(|hook| hook.phase == phase);
    block.append(&mut for_active(b, &has_hooks, &mut |_, id| std::mem::take(&mut by_state[id.0])));
    block.append(&mut sequel::follow(b, StateId::ROOT, pending, Some(Local::Outcome)));
    block.append(&mut settle::add_step(b, Expr::UNHANDLED));
    block.push(Op::Return(Local::Outcome.into()));
    block
}
