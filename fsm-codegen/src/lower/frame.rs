//! One frame: time, the polling of `when`, and the hooks of `update` or a phase.

use super::builder::{Builder, add_outcome, when, with_outcome};
use super::reset::Occasion;
use super::sequel::{self, Pending};
use super::site::{self, Scope};
use super::tree::for_active;
use super::{failure, observer, parent, polling, settle, time};
use crate::program::{Block, Expr, Job, Local, Notice, Op, Request, Role};
use fsm_chart::chart::{RESUME, StateId, unraw};

/// The body of `update`, or with an index, of that phase.
pub fn frame<'c>(b: &mut Builder<'c>, phase: Option<usize>) -> Block<'c> {
    let mut block = Vec::new();
    // A `done` that an error has left waiting is due already, so no time passes before it.
    // But what that enters must not be resumed too.
    if b.layout.needs.may_find_done_waiting(b.chart) && phase != Some(RESUME) {
        let mut settle = settle::add_settling(b);
        settle.extend(settle::return_on_fault(b));
        block.push(when(failure::is_done_waiting(b), settle));
    }
    if phase.is_none() {
        block.append(&mut time::pass_time(b));
    }
    match phase {
        Some(_) => block.append(&mut hooks(b, phase)),
        None if b.chart.options.child.is_some() => {
            block.push(add_outcome(b.call(Job::Polling, Vec::new())));
            block.extend(settle::return_on_fault(b));
            block.push(add_outcome(b.call(Job::UpdateHooks, vec![Local::Dt.into()])));
        }
        None => {
            block.append(&mut polling::poll(b));
            block.append(&mut hooks(b, phase));
        }
    }
    with_outcome(block)
}

/// A round of hooks and the settling after it, which add to the frame's outcome.
pub fn hooks<'c>(b: &mut Builder<'c>, phase: Option<usize>) -> Block<'c> {
    let (chart, has_children, mut block) = (b.chart, b.layout.needs.children(), Vec::new());
    // Events are pending in written order, in which the tree is not built.
    let (mut pending, mut by_state) = (Pending::new(), Vec::new());
    let mut may_fail = has_children && chart.error.is_some();
    let is_told = phase == Some(RESUME) && chart.hooks.is_some();
    for state in chart.state_ids() {
        let mut own =
            if is_told { observer::tell_of_state(b, Notice::Resume, state) } else { Vec::new() };
        for hook in chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase) {
            let (dt, hidden) = (hook.dt.as_ref(), hook.dt.iter().map(unraw).collect());
            let scope = Scope { is_mut: true, dt, hidden, ..Scope::new(state) };
            let site = scope.site(chart, &hook.block, Role::Block);
            may_fail |= hook.block.flow.may_fail;
            own.append(&mut site::run(b, site, (Occasion::Other, false), &mut block, &mut pending));
        }
        own.extend(parent::add(b, state, Request::Hooks(phase), Local::Step));
        by_state.push(own);
    }
    let is_busy = |id: StateId| {
        is_told
            || chart[id].run.is_some()
            || chart[id].frame_hooks.iter().any(|hook| hook.phase == phase)
    };
    let mut step = Expr::UNHANDLED;
    if has_children || may_fail && b.layout.failures.recovers {
        block.push(Op::Var(Local::Step, step));
        step = Local::Step.into();
    }
    block.append(&mut for_active(b, &is_busy, &mut |_, id| std::mem::take(&mut by_state[id.0])));
    block.extend(may_fail.then(|| failure::after_hooks(b, Some(Local::Step))));
    block.append(&mut sequel::follow(b, StateId::ROOT, pending, Some(Local::Outcome)));
    block.append(&mut settle::add_step(b, step));
    block
}
