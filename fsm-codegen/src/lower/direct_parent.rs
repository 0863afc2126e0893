//! What direct settling adds for a parent: its child's `always`, and the `done` that comes last.

use super::builder::{Builder, add_outcome as add, set, when, with_outcome};
use super::{parent, sequel, settle};
use crate::layout::{Settling, is_done};
use crate::program::{Block, Expr, Job, Local, Op, Request, Runtime};
use fsm_chart::chart::{StateId, TransitionId};

/// Ends a call, given what follows its step if that has not settled by itself.
pub fn end_call<'c>(b: &mut Builder<'c>, mut retry: Block<'c>) -> Block<'c> {
    let mut block = vec![Op::Var(Local::Outcome, Expr::UNHANDLED)];
    block.append(&mut retry);
    block.extend(if_child_finished(b, &add));
    block.push(Op::Return(Runtime::Settled.of(vec![Local::Step.into(), Local::Outcome.into()])));
    block
}

pub fn retry<'c>(b: &mut Builder<'c>, active: StateId) -> Block<'c> {
    let [outcome, step] = [Local::Outcome, Local::Step].map(Expr::Local);
    let settle = parent::ask(b, active, Request::Settle)
        .unwrap_or_else(|| b.call(Job::SettleChildren, Vec::new()));
    let always = sequel::always_in(b, active).map(|it| Runtime::Both.of(vec![outcome.clone(), it]));
    let mut round = Vec::from_iter(settle::return_on_fault(b));
    round.extend([
        Op::Let(Local::Step, settle),
        when(
            Runtime::Handled.of(vec![step.clone()]).not(),
            vec![Op::Return(always.unwrap_or(outcome.clone()))],
        ),
        set(Local::Outcome, Runtime::Progress.of(vec![outcome, step])),
        // A child cannot be refused its steps, so they are counted afterwards, as one.
        Op::Do(Runtime::Spend.bare()),
    ]);
    vec![Op::Var(Local::Outcome, Expr::UNHANDLED), Op::Loop(round)]
}

/// All that direct settling leaves to do, with a statement that takes its outcome.
pub fn if_child_finished<'c>(
    b: &mut Builder<'c>,
    then: &dyn Fn(Expr<'c>) -> Op<'c>,
) -> Option<Op<'c>> {
    (b.layout.settling == Settling::Direct && b.layout.queues_done()).then(|| {
        when(Runtime::HasFinished.bare(), vec![then(b.call(Job::DonesOfChildren, Vec::new()))])
    })
}

/// The loop ends at the bottom, so that LLVM drops it early where no child can finish as it starts.
pub fn dones_of_children<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let end = when(Runtime::HasFinished.bare().not(), vec![Op::Return(Local::Outcome.into())]);
    let round = vec![add(b.call(Job::DoneOfChild, Vec::new())), end];
    vec![Op::Var(Local::Outcome, Expr::UNHANDLED), Op::Loop(round)]
}

pub fn done_of_child<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let mut deliver = Vec::from_iter(settle::return_on_fault(b));
    deliver.push(Op::Var(Local::Step, Expr::UNHANDLED));
    deliver.append(&mut settle::offer_done(b));
    deliver.push(add(Local::Step.into()));
    let is_sure = |&id: &TransitionId| !chart[id].is_guarded() && chart[id].work.is_empty();
    let may_refuse =
        |&it: &StateId| layout.queues_done_of(it) && !layout.own(it, is_done).iter().any(is_sure);
    if layout.needs.runners.iter().any(may_refuse) {
        deliver.extend(sequel::if_unhandled(b, StateId::ROOT, &add));
    }
    with_outcome(vec![Op::IfSome(Local::State, Runtime::PopFinished.bare(), deliver, Vec::new())])
}
