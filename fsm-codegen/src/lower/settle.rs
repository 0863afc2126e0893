//! The loop that settles where steps cannot call each other, and the counting of steps.

use super::builder::{Builder, add_outcome as add, set, when};
use super::{direct_parent, failure, offer, parent, sequel};
use crate::layout::{Settling, holders};
use crate::program::{Arm, Block, Cue, Expr, Job, Local, Op, Request, Runtime, Subject, Switch};
use fsm_chart::chart::StateId;

/// Counts a step, or returns an outcome if the call has none left.
pub fn spend<'c>(b: &Builder<'c>, outcome: Expr<'c>) -> Option<Op<'c>> {
    b.layout.has_budget.then(|| when(Runtime::Spend.bare().not(), vec![Op::Return(outcome)]))
}

pub fn return_on_fault<'c>(b: &Builder<'c>) -> Option<Op<'c>> {
    let give_up = vec![Op::Return(Local::Outcome.into())];
    b.layout.has_budget.then(|| when(Runtime::HasFaulted.bare(), give_up))
}

fn count<'c>(b: &Builder<'c>) -> Option<Op<'c>> {
    b.layout.has_budget.then(|| Op::Do(Runtime::Count.of(vec![Local::Step.into()])))
}

/// Whether anything is left to do after the step that a caller asked for.
pub fn follows_calls(b: &Builder<'_>) -> bool {
    match b.layout.settling {
        Settling::Never => failure::follows_steps(b),
        Settling::Direct => b.layout.needs.always || b.layout.needs.children(),
        Settling::Loop => true,
    }
}

/// Settles after the step that a caller asked for, and returns the outcome.
pub fn end_call<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let settled = |settling| Op::Return(Runtime::Settled.of(vec![Local::Step.into(), settling]));
    let mut block = Vec::new();
    if b.layout.settling == Settling::Loop {
        block.extend(count(b));
        block.extend(failure::after_step(b, Local::Step));
        let settle = b.call(Job::Settle, vec![Local::Step.into()]);
        block.push(when(may_have_work(b, Local::Step.into()), vec![settled(settle)]));
    } else if b.layout.needs.children() {
        let retry = Vec::from_iter(sequel::if_unhandled(b, StateId::ROOT, &add));
        return direct_parent::end_call(b, retry);
    } else {
        block.extend(failure::after_step(b, Local::Step));
        block.extend(sequel::if_unhandled(b, StateId::ROOT, &settled));
    }
    block.push(Op::Return(Local::Step.into()));
    block
}

/// Adds a step of a frame to its outcome, with whatever the loop then settles.
pub fn add_step<'c>(b: &mut Builder<'c>, step: Expr<'c>) -> Block<'c> {
    let mut block = add_last_poll(b, step);
    block.extend(direct_parent::if_child_finished(b, &add));
    block
}

/// The same for a step that is the last of the polling, which ends with [`direct_parent::if_child_finished`].
pub fn add_last_poll<'c>(b: &mut Builder<'c>, step: Expr<'c>) -> Block<'c> {
    let mut block = Vec::new();
    if !matches!(step, Expr::Outcome(crate::program::Outcome::Unhandled)) {
        block.push(add(step.clone()));
    }
    if b.layout.settling == Settling::Loop {
        let may_have_work = may_have_work(b, step.clone());
        block.push(when(may_have_work, vec![add(b.call(Job::Settle, vec![step]))]));
    }
    block
}

/// Settles where no step has been taken, adding to the frame's outcome.
pub fn add_settling<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = sequel::follow(b, StateId::ROOT, Vec::new(), Some(Local::Outcome));
    block.append(&mut add_step(b, Expr::UNHANDLED));
    block
}

/// A quick test that keeps the loop out of the usual call.
pub fn may_have_work<'c>(b: &Builder<'c>, step: Expr<'c>) -> Expr<'c> {
    if b.layout.needs.always { Expr::Bool(true) } else { is_anything_waiting(b, step) }
}

fn is_anything_waiting<'c>(b: &Builder<'c>, step: Expr<'c>) -> Expr<'c> {
    let (needs, mut reasons) = (&b.layout.needs, Vec::new());
    reasons.extend(needs.raise().then(|| Runtime::HasRaised.bare()));
    reasons.extend(needs.done().then(|| Runtime::HasFinished.bare()));
    reasons.extend(needs.children().then(|| parent::any_wants(b, Request::Settle)));
    reasons.extend((needs.children() && needs.always).then(|| Runtime::HasFaulted.bare()));
    let has_moved = match step {
        Expr::Outcome(known) => Expr::Bool(known == crate::program::Outcome::Moved),
        step => Runtime::Moved.of(vec![step]),
    };
    if needs.defer && !matches!(has_moved, Expr::Bool(false)) {
        reasons.push(Expr::all(vec![has_moved, Runtime::HasKept.bare()]));
    }
    Expr::any(reasons)
}

pub fn settling_loop<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let needs = &b.layout.needs;
    let end = || Op::Return(Local::Outcome.into());
    let progress = Runtime::Progress.of(vec![Local::Outcome.into(), Local::Step.into()]);
    let mut round = vec![set(Local::Outcome, progress)];
    round.extend(needs.defer.then(|| Op::Do(Runtime::EndOffer.of(vec![Local::Step.into()]))));
    round.extend(return_on_fault(b));
    if needs.finish {
        let mut finish = Vec::from_iter(needs.raise().then(|| Op::Do(Runtime::DropRaised.bare())));
        finish.push(end());
        round.push(when(Runtime::IsFinished.bare(), finish));
    }
    if needs.children() {
        round.push(when(parent::any_wants(b, Request::Settle), settle_children(b)));
    }
    if needs.always {
        let always = offer::call_step(b, Cue::Always);
        round.push(set(Local::Step, failure::holding(b, always)));
        round.append(&mut failure::after_always(b, Local::Step));
        round.push(when(Runtime::Handled.of(vec![Local::Step.into()]), vec![Op::Continue]));
        round.extend(return_on_fault(b));
    }
    if needs.done() {
        round.push(Op::IfSome(
            Local::State,
            Runtime::PopFinished.bare(),
            deliver_done(b),
            Vec::new(),
        ));
    }
    if needs.later_events() {
        round.extend([Op::Declare(Local::Event), next_event(b)]);
        let deliver = b.call(Job::Deliver, vec![Local::Event.into()]);
        round.push(set(Local::Step, failure::holding(b, deliver)));
        round.extend(count(b));
        round.extend(failure::after_step(b, Local::Step));
    } else {
        round.push(end());
    }
    let mut block = Vec::from_iter(needs.always.then(|| try_always_first(b)));
    block.extend([Op::Var(Local::Outcome, Expr::UNHANDLED), Op::Loop(round)]);
    block
}

/// A child cannot be refused its steps, so they are counted afterwards, as one.
fn settle_children<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = vec![set(Local::Step, b.call(Job::SettleChildren, Vec::new()))];
    block.extend(parent::after_errors(b, Local::Step));
    let again = vec![Op::Do(Runtime::Spend.bare()), Op::Continue];
    block.push(when(Runtime::Handled.of(vec![Local::Step.into()]), again));
    block.extend(return_on_fault(b));
    block
}

/// Most calls find no `always` to take, and then never set the loop up.
fn try_always_first<'c>(b: &mut Builder<'c>) -> Op<'c> {
    let (step, always) = (Expr::Local(Local::Step), Expr::Local(Local::Sequel));
    let call = offer::call_step(b, Cue::Always);
    let mut first = vec![failure::declare_step(b, Local::Sequel, call)];
    first.append(&mut failure::after_always(b, Local::Sequel));
    first.extend([
        when(Runtime::Handled.of(vec![always.clone()]).not(), vec![Op::Return(Expr::UNHANDLED)]),
        set(Local::Step, Runtime::Both.of(vec![step.clone(), always])),
    ]);
    when(is_anything_waiting(b, step).not(), first)
}

/// Ends the loop if the call has no room for another step.
fn admit<'c>(b: &Builder<'c>) -> Block<'c> {
    let give_up = vec![Op::Return(Local::Outcome.into())];
    Vec::from_iter(b.layout.has_budget.then(|| when(Runtime::Admits.bare().not(), give_up)))
}

fn deliver_done<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = offer_done(b);
    block.extend(count(b));
    block.extend(failure::after_step(b, Local::Step));
    block.push(Op::Continue);
    block
}

/// Offers `done` to [`Local::State`], and leaves the outcome in [`Local::Step`].
pub fn offer_done<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    // A `done` loses its mark as it leaves the queue, even if there is then no room for its step.
    let is_marked = b.layout.needs.marks_done;
    let (mut block, mut arms) = (if is_marked { Vec::new() } else { admit(b) }, Vec::new());
    for &state in layout.needs.listeners.iter().filter(|&&it| layout.queues_done_of(it)) {
        let (mut body, done) = (
            Vec::from_iter(failure::mark_done(b, state, false)),
            b.call(Job::Done(state), Vec::new()),
        );
        body.extend(admit(b).into_iter().filter(|_| is_marked));
        body.push(set(Local::Step, failure::holding(b, done)));
        arms.push(Arm::new(vec![state], body));
    }
    match arms.as_mut_slice() {
        [only] => block.append(&mut only.body),
        _ => block.push(Switch::op(Subject::State(Local::State.into()), arms, Vec::new())),
    }
    block
}

/// Takes the oldest raised event, or else the next kept one, or else ends the loop.
fn next_event<'c>(b: &Builder<'c>) -> Op<'c> {
    let needs = &b.layout.needs;
    let end = || vec![Op::Return(Local::Outcome.into())];
    let take = || set(Local::Event, Local::Next.into());
    let mut otherwise = end();
    if needs.defer {
        otherwise = vec![when(Runtime::IsKeptWaiting.bare().not(), end())];
        otherwise.append(&mut admit(b));
        let holders = holders(b.layout).into_iter().map(|state| b.is_active(state));
        otherwise.push(when(Expr::any(holders.collect()), end()));
        otherwise.push(Op::IfSome(Local::Next, Runtime::LendKept.bare(), vec![take()], end()));
    }
    if !needs.raise() {
        return when(Expr::Bool(true), otherwise);
    }
    let mut raised = admit(b);
    raised.extend(needs.done().then(|| Op::Do(Runtime::AdvanceFinished.bare())));
    raised.push(take());
    Op::IfSome(Local::Next, Runtime::PopRaised.bare(), raised, otherwise)
}
