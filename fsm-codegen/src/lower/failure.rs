//! What comes of an error: the end of the call, or a `catch`.

use super::builder::{Builder, set, when};
use super::tree::Tree;
use super::{parent, reset, search, step};
use crate::layout::{Owner, is_catch};
use crate::program::{
    Block, Clock, Cue, EventPlace, Expr, Job, Local, Op, Outcome, Query, Runtime,
};
use fsm_chart::chart::{MAX_DEPTH, StateId, TransitionId};
use fsm_chart::sorted;

/// Whether each transition returns the error of its own step. Otherwise that is left to whatever has
/// called for the step, as other regions must finish theirs, or a `catch` comes first.
fn is_checked_in_step(b: &Builder<'_>) -> bool {
    !b.layout.failures.recovers && !b.layout.regions.are_several()
}

/// Whether a call for a step needs [`after_step`].
pub fn follows_steps(b: &Builder<'_>) -> bool {
    b.layout.failures.are_held() && !is_checked_in_step(b)
}

/// What ends the step of one transition.
pub fn check_in_step<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Op<'c>> {
    (is_checked_in_step(b) && b.layout.failures.may_hold_after(id)).then_some(Op::Check)
}

/// A call for a step, from which an error goes no further if something is to be done about it.
pub fn holding<'c>(b: &Builder<'c>, call: Expr<'c>) -> Expr<'c> {
    if b.layout.failures.recovers && matches!(call, Expr::Call(..)) {
        Expr::Holding(Box::new(call), Outcome::Unhandled)
    } else {
        call
    }
}

/// Declares a local for the outcome of such a call.
pub fn declare_step<'c>(b: &Builder<'c>, local: Local, call: Expr<'c>) -> Op<'c> {
    if b.layout.failures.recovers { Op::Var(local, holding(b, call)) } else { Op::Let(local, call) }
}

/// Deals with any error of the step whose outcome is in a local.
pub fn after_step<'c>(b: &mut Builder<'c>, outcome: Local) -> Option<Op<'c>> {
    follows_steps(b).then(|| after_hooks(b, Some(outcome)))
}

/// The same after an `always`. One that fails early is tried again after its `catch`, so the call must
/// have had room for it.
pub fn after_always<'c>(b: &mut Builder<'c>, outcome: Local) -> Block<'c> {
    let mut block = Vec::new();
    if b.layout.failures.recovers && b.layout.has_budget {
        let took_no_step = Runtime::Handled.of(vec![outcome.into()]).not();
        block.push(when(
            Expr::all(vec![Runtime::HasError.bare(), took_no_step]),
            vec![Op::Do(Runtime::Admits.bare())],
        ));
    }
    block.extend(after_step(b, outcome));
    block
}

/// The same for hooks that can fail, and that no transition has run.
pub fn after_hooks<'c>(b: &mut Builder<'c>, outcome: Option<Local>) -> Op<'c> {
    if !b.layout.failures.recovers {
        return Op::Check;
    }
    let recover = b.call(Job::Recover, vec![Local::Error.into()]);
    let recover = match outcome {
        Some(outcome) => set(outcome, Runtime::Both.of(vec![outcome.into(), recover])),
        None => Op::Do(recover),
    };
    Op::IfSome(Local::Error, Runtime::TakeError.bare(), vec![recover], Vec::new())
}

pub fn recover<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    let early_resets = |b: &mut Builder<'c>| -> Block<'c> {
        layout.failures.early_resets.iter().map(|&timer| reset::if_reset_early(b, timer)).collect()
    };
    // One region may have chosen to defer the event before another failed.
    let mut block =
        Vec::from_iter(layout.needs.defer.then(|| Op::Do(Runtime::TakeDeferral.bare())));
    block.append(&mut early_resets(b));
    let catch = b.call(Job::Catch, vec![Local::Error.into()]);
    let may_reset = !layout.failures.early_resets.is_empty();
    block.push(Op::Let(Local::Step, if may_reset { holding(b, catch) } else { catch }));
    block.append(&mut early_resets(b));
    block.extend((may_reset || layout.failures.in_blocks).then_some(Op::Check));
    block.extend(layout.has_budget.then(|| Op::Do(Runtime::Count.of(vec![Expr::HANDLED]))));
    let caught = parent::end_offer(b, Expr::Outcome(Outcome::Caught));
    block.push(Op::Return(Runtime::Both.of(vec![Local::Step.into(), caught])));
    block
}

/// The first leaf asks all its ancestors. So a region that is not the first of its state comes later
/// than all the states around it.
pub fn catch<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, chart, mut block) = (b.layout, b.chart, Vec::new());
    let comes_later = |state: StateId| {
        let is_top = layout.regions[layout.regions.of(state)].top == state;
        is_top && chart[state].parent.is_none_or(|parent| chart[parent].children[0] != state)
    };
    let catchers = layout.states(&|id| !layout.own(id, is_catch).is_empty());
    for top in layout.states(&comes_later) {
        let mut busy = catchers.clone();
        busy.retain(|&state| chart.lineage(state).find(|&it| comes_later(it)) == Some(top));
        let search = Tree::of(&busy).from(b, top, &mut |b, state, mut inner| {
            let how = (Cue::Catch, EventPlace::Error);
            let own = search::own(b, state, how, &mut step::take_and_return, &mut |_| Vec::new());
            inner.push(search::unless_finished(b, state, own));
            inner
        });
        let around = chart[top].parent.map_or(Expr::Bool(true), |parallel| b.is_active(parallel));
        block.push(when(around, search));
    }
    block.push(Op::Fail(Local::Error.into()));
    block
}

/// Starts or ends the mark of a `done` that waits for a state.
pub fn mark_done<'c>(b: &Builder<'c>, state: StateId, is_waiting: bool) -> Option<Op<'c>> {
    let (clock, arguments) = if is_waiting {
        (Clock::Start, vec![Expr::Nanos(0)])
    } else {
        (Clock::Release, Vec::new())
    };
    b.layout.needs.marks_done.then(|| Op::Do(done_clock(b, state, clock, arguments)))
}

fn done_clock<'c>(
    b: &Builder<'c>,
    state: StateId,
    clock: Clock,
    arguments: Vec<Expr<'c>>,
) -> Expr<'c> {
    Expr::Clock(clock, b.layout.timers.slot(state, Owner::Done(state)).into(), arguments)
}

/// Whether an earlier call has left a `done` waiting, here or in a child.
pub fn is_done_waiting<'c>(b: &Builder<'c>) -> Expr<'c> {
    let needs = &b.layout.needs;
    let mut waiting = Vec::from_iter(needs.marks_done.then(|| Runtime::HasFinished.bare()));
    waiting.extend(needs.runners.iter().flat_map(|&it| parent::query(b, it, Query::IsDoneWaiting)));
    Expr::any(waiting)
}

/// Queues each `done` that an earlier call has left waiting, inner before outer.
pub fn resume_done<'c>(b: &Builder<'c>) -> Block<'c> {
    let (chart, needs) = (b.chart, &b.layout.needs);
    let listeners = if needs.marks_done { needs.listeners.clone() } else { Vec::new() };
    let rank = |&state: &StateId| (chart[state].last.0 + 1) * (MAX_DEPTH + 1) - chart[state].depth;
    let resume = |state| {
        let is_waiting = done_clock(b, state, Clock::IsRunning, Vec::new());
        let queue = Op::Do(Runtime::PushFinished.of(vec![Expr::State(state)]));
        when(Expr::all(vec![b.is_active(state), is_waiting]), vec![queue])
    };
    sorted(listeners, rank).into_iter().map(resume).collect()
}
