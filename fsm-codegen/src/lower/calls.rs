//! What each public method does, around its steps.

use super::builder::{Builder, Lowered, add_outcome, when};
use super::line::Line;
use super::sequel::{self, Pending};
use super::{
    child, commit, direct_parent, entries, exits, failure, frame, gains, goto, mend, offer, race,
    settle, wanted,
};
use crate::layout::{Settling, known_tip};
use crate::program::{Block, Call, Expr, Gain, Job, Local, Op, Request, Returns, Runtime};
use fsm_chart::chart::StateId;
use fsm_chart::plan::Fill;

fn signature(call: Call) -> (Vec<Local>, Returns) {
    let stepping = |param| (vec![param], Returns::Like(Local::Outcome));
    match call {
        Call::Handle => stepping(Local::Event),
        Call::Frame(_) | Call::AsChild(Request::Hooks(_)) => stepping(Local::Dt),
        Call::Goto => stepping(Local::State),
        Call::Wait => stepping(Local::Baton),
        Call::Launch | Call::Leave | Call::AsChild(Request::Place) => {
            (Vec::new(), Returns::Nothing)
        }
        Call::AsChild(Request::Time) => (vec![Local::Dt], Returns::Nothing),
        Call::AsChild(_) => (Vec::new(), Returns::Like(Local::Outcome)),
        Call::Gain(Gain::InChild(state)) => (vec![Local::LoadedChild(state)], Returns::Nothing),
        Call::Gain(_) => (Vec::new(), Returns::Nothing),
        Call::LaunchIn | Call::PlaceIn => (vec![Local::Wanted], Returns::Nothing),
    }
}

pub fn entry<'c>(b: &mut Builder<'c>, call: Call) -> Lowered<'c> {
    let (params, returns) = signature(call);
    let mut body = Vec::new();
    match call {
        _ if call.is_first() => {}
        // The parent has looked already.
        Call::AsChild(_) => {}
        // Inner states are still to get their fields.
        Call::Gain(_) => {}
        // The exit hooks of a poisoned machine could not be given their fields, so none runs.
        Call::Leave => body.push(when(Expr::IsPoisoned, vec![Op::Return(Expr::Unit)])),
        _ => body.push(when(Expr::IsPoisoned, vec![Op::Return(Runtime::PoisonedFault.bare())])),
    }
    body.push(Op::BeginRun { is_running: !call.is_first() });
    // A parent mends its child before it asks anything else of it.
    if b.layout.debts.len > 0
        && matches!(call, Call::Handle | Call::Frame(_) | Call::Goto | Call::Wait)
    {
        body.append(&mut after_mending(b, call, &params));
        return Lowered::new(params, returns, body);
    }
    if !b.layout.has_budget || call.is_stepless() {
        body.append(&mut work(b, call).body);
        return Lowered::new(params, returns, body);
    }
    let work = b.call(Job::Work(call), params.iter().map(|&param| param.into()).collect());
    let (op, value) = match call {
        _ if call.is_first() => (Op::Do(work), Expr::Unit),
        _ => (Op::Let(Local::Outcome, work), Local::Outcome.into()),
    };
    body.extend([op, Op::Return(Runtime::Verdict.of(vec![value]))]);
    Lowered::new(params, returns, body)
}

/// Mends what a cancelled call has left, and then does the work of this one.
fn after_mending<'c>(b: &mut Builder<'c>, call: Call, params: &[Local]) -> Block<'c> {
    let has_budget = b.layout.has_budget;
    let give =
        |outcome| Op::Return(if has_budget { Runtime::Verdict.of(vec![outcome]) } else { outcome });
    let mut block = mend::if_interrupted(b);
    block.extend(
        has_budget.then(|| when(Runtime::HasFaulted.bare(), vec![give(Local::Sequel.into())])),
    );
    let work = b.call(Job::Work(call), params.iter().map(|&param| param.into()).collect());
    block.push(Op::Let(Local::Outcome, work));
    block.push(give(Runtime::Settled.of(vec![Local::Outcome.into(), Local::Sequel.into()])));
    block
}

pub fn work<'c>(b: &mut Builder<'c>, call: Call) -> Lowered<'c> {
    let (params, returns) = signature(call);
    // Mending queues the `done` of each final state that it enters, which must not then come twice.
    let mut body = if call.is_first() || call.is_stepless() || call == Call::AsChild(Request::Mend)
    {
        Vec::new()
    } else {
        failure::resume_done(b)
    };
    body.append(&mut match call {
        Call::Launch => launch(b),
        Call::LaunchIn => wanted::launch(b),
        Call::PlaceIn => wanted::place(b),
        Call::Handle => handle(b),
        Call::Frame(phase) => frame::frame(b, phase),
        Call::Goto => goto::goto(b),
        Call::Wait => race::wait(b),
        Call::Leave => exits::exit_all(b),
        Call::Gain(gain) => gains::supply(b, gain),
        Call::AsChild(request) => child::serve(b, request),
    });
    Lowered::new(params, returns, body)
}

/// A new machine has its initial states and their literal timers before any user code runs.
pub fn begin<'c>(b: &mut Builder<'c>) -> Block<'c> {
    commit::place(b, &Line::of_start(b.layout))
}

fn launch<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut pending = Pending::new();
    let mut body = entries::enter_line(b, &Line::of_start(b.layout), &mut pending);
    let leaf = known_tip(b.chart, b.layout.plan, StateId::ROOT, &Fill::Initial);
    let may_fail = b.layout.failures.entries.may_be_entered_at_start();
    body.append(&mut after_start(b, leaf.unwrap_or(StateId::ROOT), pending, may_fail));
    body
}

/// What follows the first entries, which have made a state active.
pub fn after_start<'c>(
    b: &mut Builder<'c>,
    active: StateId,
    pending: Pending,
    may_fail: bool,
) -> Block<'c> {
    // A `catch` may exit a state, after which the events that were deferred are offered again.
    let may_move = may_fail && b.layout.failures.recovers && b.layout.needs.defer;
    let mut body = Vec::from_iter(may_move.then_some(Op::Var(Local::Step, Expr::UNHANDLED)));
    body.extend(may_fail.then(|| failure::after_hooks(b, may_move.then_some(Local::Step))));
    if b.layout.settling == Settling::Loop {
        let step = if may_move { Local::Step.into() } else { Expr::UNHANDLED };
        let settle = Op::Do(b.call(Job::Settle, vec![step.clone()]));
        body.push(when(settle::may_have_work(b, step), vec![settle]));
    } else {
        body.append(&mut sequel::follow(b, active, pending, None));
        body.extend(direct_parent::if_child_finished(b, &Op::Do));
    }
    body
}

fn handle<'c>(b: &mut Builder<'c>) -> Block<'c> {
    if b.layout.settling == Settling::Direct && b.layout.needs.forward {
        let mut block = vec![
            Op::Let(Local::EventName, Expr::EventName(None)),
            Op::Let(Local::Step, b.call(Job::Offer, vec![Local::Event.into()])),
        ];
        let retry = sequel::after_offer(b, StateId::ROOT, Local::EventName.into(), &add_outcome);
        block.append(&mut direct_parent::end_call(b, retry));
        block
    } else if settle::follows_calls(b) {
        let step = b.call(Job::Deliver, vec![Local::Event.into()]);
        [vec![failure::declare_step(b, Local::Step, step)], settle::end_call(b)]
            .into_iter()
            .flatten()
            .collect()
    } else {
        offer::deliver(b)
    }
}
