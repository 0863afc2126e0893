//! What `reset!` leads to, once the code that has it ends.

use super::builder::{Builder, when};
use super::{search, time};
use crate::layout::is_hold;
use crate::program::{Block, Clock, Expr, Job, Local, Op, ResetTo, Site};
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::Runs;

/// What a piece of code knows of the step that it runs in.
#[derive(Clone, Copy)]
pub enum Occasion {
    /// The block of this transition.
    Block(TransitionId),
    /// The `exit` of the state that has the code.
    Exit,
    Try,
    /// An `enter` or a frame's hook, which also run in a machine that has finished.
    Other,
}

/// Runs some code by way of `run`, and then starts afresh the timers that it has reset.
pub fn after<'c>(
    b: &mut Builder<'c>,
    mut site: Box<Site<'c>>,
    occasion: Occasion,
    run: fn(Box<Site<'c>>) -> Op<'c>,
) -> Block<'c> {
    let (chart, mut block, mut restarts) = (b.chart, Vec::new(), Vec::new());
    for timer in chart.resets(site.holder, site.code) {
        let owner = chart[timer].source;
        let mut restart = match occasion {
            Occasion::Block(id) if b.layout.plan[id].exits(chart, owner) => continue,
            Occasion::Exit if owner == site.holder => continue,
            Occasion::Other | Occasion::Exit if owner == StateId::ROOT => {
                let restart = restart(b, timer);
                vec![search::unless_finished(b, owner, restart)]
            }
            _ => restart(b, timer),
        };
        let label = chart[timer].label.as_ref().map(unraw);
        let mut calls =
            site.code.calls.iter().filter(|call| call.label().as_ref().map(unraw) == label);
        if calls.any(|call| call.runs == Runs::Once) {
            restarts.append(&mut restart);
        } else if matches!(occasion, Occasion::Try) && site.code.flow.may_fail {
            site.resets.push((timer, ResetTo::Run));
            restarts.push(if_reset_early(b, timer));
        } else {
            site.resets.push((timer, ResetTo::Local));
            block.push(Op::Var(Local::Reset(timer), Expr::Bool(false)));
            restarts.push(when(Local::Reset(timer).into(), restart));
        }
    }
    block.push(run(site));
    block.append(&mut restarts);
    block
}

pub fn in_try<'c>(b: &mut Builder<'c>, site: Box<Site<'c>>) -> Block<'c> {
    let timers = b.chart.resets(site.holder, site.code);
    let mut block = after(b, site, Occasion::Try, Op::Try);
    // Evaluating a duration takes the whole machine, which ends the loan of its fields.
    if timers.into_iter().any(|timer| is_computed(b, timer)) {
        block.extend([Op::LendAgain, Op::Name(Vec::new())]);
    }
    block
}

fn is_computed(b: &Builder<'_>, timer: TransitionId) -> bool {
    let trigger = &b.chart[timer].trigger;
    !is_hold(trigger) && trigger.delay().is_some_and(|delay| delay.code().is_some())
}

/// Starts a timer afresh, if a `try` that may since have failed has reset it.
pub fn if_reset_early<'c>(b: &mut Builder<'c>, timer: TransitionId) -> Op<'c> {
    let mut block = vec![Op::Set(Expr::EarlyReset(timer), Expr::Bool(false))];
    block.append(&mut restart(b, timer));
    when(Expr::EarlyReset(timer), block)
}

fn restart<'c>(b: &mut Builder<'c>, timer: TransitionId) -> Block<'c> {
    if is_hold(&b.chart[timer].trigger) {
        vec![Op::Do(Expr::Clock(Clock::Release, time::timer(b, timer), Vec::new()))]
    } else if is_computed(b, timer) {
        vec![b.run(Job::Restart(timer))]
    } else {
        Vec::from_iter(time::start_literal(b, timer))
    }
}
