//! Polling the `when` of the active states, which adds to the frame's outcome.

use super::builder::{Builder, add_outcome, set, when};
use super::choice::{self, Around};
use super::search::Hit;
use super::site::Scope;
use super::tree::Tree;
use super::{direct_parent, failure, parent, search, settle, step, time};
use crate::layout::{Slots, is_hold, is_when};
use crate::program::{Block, Clock, Expr, Job, Label, Local, Op, Outcome, Runtime};
use fsm_chart::chart::{StateId, TransitionId};

pub fn poll<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    let is_busy = |id| {
        !layout.own(id, is_when).is_empty()
            || !layout.marks.own(id).is_empty()
            || layout.chart[id].run.is_some()
    };
    let mut block =
        Vec::from_iter((layout.marks.len > 0).then(|| Op::Do(Runtime::ClearMarks.bare())));
    block.append(&mut Tree::of(&layout.states(&is_busy)).from(
        b,
        StateId::ROOT,
        &mut |b, state, mut inner| {
            inner.extend(parent::poll(b, state));
            let own = poll_state(b, state);
            let own =
                search::unless_finished(b, state, vec![Op::Labeled(Label::State(state), own)]);
            let is_left = was_exited(b, state);
            vec![when(is_left.clone().not(), vec![own]), when(is_left.not(), inner)]
        },
    ));
    if let Some(deliver) = direct_parent::if_child_finished(b, &add_outcome) {
        block.push(deliver);
        block.extend(settle::return_on_fault(b));
    }
    block
}

/// Whether a state has been exited, or entered, since polling began.
fn was_exited<'c>(b: &Builder<'c>, state: StateId) -> Expr<'c> {
    let mark = Slots::of(b.layout.marks.own(state));
    mark.map_or(Expr::Bool(false), |mark| Expr::Clock(Clock::IsMarked, mark, Vec::new()))
}

fn poll_state<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let mut block = Vec::new();
    for id in b.layout.own(state, is_when) {
        if b.layout.failures.recovers && b.chart[id].may_fail_early() {
            block.push(Op::Scope(call_poll(b, id)));
            continue;
        }
        let end_turn = || Op::Break(Label::State(state));
        block.append(&mut poll_one(b, id, &end_turn, &mut |b, id| {
            let mut block = Vec::from_iter(settle::spend(b, Local::Outcome.into()));
            let (mut step, mut outcome) = step::take(b, id);
            block.append(&mut step);
            if b.layout.failures.may_hold_after(id) {
                if b.layout.failures.recovers {
                    block.push(Op::Var(
                        Local::Fired,
                        std::mem::replace(&mut outcome, Local::Fired.into()),
                    ));
                }
                block.extend(failure::after_step(b, Local::Fired));
            }
            let is_last = !b.chart[id].targets.is_empty();
            let add = if is_last { settle::add_last_poll } else { settle::add_step };
            block.append(&mut add(b, outcome));
            if b.layout.needs.settling() {
                block.extend(settle::return_on_fault(b));
            }
            block.push(match b.chart[id].targets.is_empty() {
                true => when(was_exited(b, state), vec![end_turn()]),
                false if b.layout.marks.len > 0 => end_turn(),
                false => Op::Break(Label::Region(b.layout.regions.of(state))),
            });
            block
        }));
    }
    block
}

/// Polls one `when`, and goes on to `hit` if it fires.
fn poll_one<'c>(
    b: &mut Builder<'c>,
    head: TransitionId,
    end_turn: &dyn Fn() -> Op<'c>,
    hit: Hit<'_, 'c>,
) -> Block<'c> {
    let (layout, chart, mut around) = (b.layout, b.chart, Around::default());
    let mut block = search::note_if_there(b, head);
    if let Some(delay) = chart[head].trigger.delay() {
        let count = time::timer(b, head);
        let clock = |clock, arguments| Expr::Clock(clock, count, arguments);
        let (stop, mut start) = (|| Op::Do(clock(Clock::Release, Vec::new())), Vec::new());
        let length = Scope::past_guard(chart, head).nanos(chart, delay, &mut start);
        start.push(Op::Do(clock(Clock::Start, vec![length])));
        around.passed = vec![
            when(clock(Clock::IsRunning, Vec::new()).not(), start),
            when(clock(Clock::IsDue, Vec::new()).not(), vec![Op::Break(Label::Past(head))]),
            stop(),
        ];
        // An error leaves by `?`, and must find the count stopped as a condition that is false does.
        if chart[head].guard.iter().any(|guard| guard.flow.may_fail) {
            block.extend([Op::Let(Local::Count, Expr::Slot(count)), stop()]);
            around.passed.insert(0, Op::Set(Expr::Slot(count), Local::Count.into()));
        } else {
            around.failed.push(stop());
        }
    }
    // Leaving the state would stop the later counts too, but a budget may refuse the step.
    let passes_over = |id: TransitionId| {
        !chart[id].targets.is_empty()
            && (layout.has_budget || !layout.plan[id].exits(chart, chart[id].source))
    };
    // A copy for each way on would triple LLVM's time on a long list.
    let is_shared = chart[head].work.is_empty() && passes_over(head);
    around.passed.extend(pass_over_later(b, head).filter(|_| is_shared));
    let pass_over = |b: &Builder<'c>| pass_over_later(b, head).filter(|_| !is_shared);
    let give_up = |b: &Builder<'c>, id| {
        search::if_there(b, id, pass_over(b).into_iter().chain([end_turn()]).collect())
    };
    let has_choice = chart[head].work.choice.is_some();
    around.passed.extend(give_up(b, head).filter(|_| !has_choice));
    block.append(&mut choice::guarded(b, head, around, &mut |b, id| {
        let mut block = Vec::from_iter(give_up(b, id).filter(|_| has_choice));
        block.extend(pass_over(b).filter(|_| passes_over(id)));
        block.append(&mut hit(b, id));
        block
    }));
    if chart[head].work.is_empty() { vec![Op::Labeled(Label::Past(head), block)] } else { block }
}

/// A `when` that ends its state's turn starts the counts of the later ones again.
fn pass_over_later<'c>(b: &Builder<'c>, head: TransitionId) -> Option<Op<'c>> {
    let mut later = b.layout.own(b.chart[head].source, is_hold);
    later.retain(|&id| id > head);
    let [first, last] = [later.first(), later.last()].map(|end| end.map(|&it| time::timer(b, it)));
    Slots::union(first, last).map(|it| Op::Do(Expr::Clock(Clock::Release, it, Vec::new())))
}

pub fn poll_and_return<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let end_turn = || Op::Return(Expr::Outcome(Outcome::TurnEnded));
    let mut block = poll_one(b, id, &end_turn, &mut |b, id| {
        let mut block = Vec::from_iter(settle::spend(b, Expr::UNHANDLED));
        block.append(&mut step::take_and_return(b, id));
        block
    });
    block.push(Op::Return(Expr::UNHANDLED));
    block
}

/// Polls a `when` whose first stage can fail, which then ends its state's turn.
fn call_poll<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let (state, fired) = (b.chart[id].source, || vec![Expr::Local(Local::Fired)]);
    let poll = Expr::Holding(Box::new(b.call(Job::Poll(id), Vec::new())), Outcome::TurnEnded);
    let mut block = vec![
        Op::Var(Local::Fired, poll),
        Op::Let(
            Local::Flag,
            Expr::any(vec![Runtime::HasEndedTurn.of(fired()), Runtime::Moved.of(fired())]),
        ),
    ];
    let mut ended = Vec::from_iter(pass_over_later(b, id));
    ended.push(set(Local::Fired, Expr::UNHANDLED));
    block.push(when(Runtime::HasEndedTurn.of(fired()), ended));
    block.extend(failure::after_step(b, Local::Fired));
    block.push(when(Runtime::Handled.of(fired()), settle::add_step(b, Local::Fired.into())));
    block.extend(settle::return_on_fault(b));
    let is_over = Expr::any(vec![Local::Flag.into(), was_exited(b, state)]);
    block.push(when(is_over, vec![Op::Break(Label::State(state))]));
    block
}
