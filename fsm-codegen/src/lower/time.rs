//! `after` and `every`, and the passing of time.
//!
//! There is no clock. Each timer counts down, and each stopwatch up.

use super::builder::{Builder, Lowered, set, when};
use super::choice::{self, Around};
use super::site::Scope;
use super::tree::for_active;
use super::{failure, observer, search, sequel, settle, step};
use crate::layout::{Owner, Slot, Slots, is_hold, is_timer};
use crate::program::{Block, Clock, Expr, Job, Local, Notice, Op, Returns, Runtime};
use fsm_chart::chart::{Delay, StateId, TransitionId, Trigger};

/// Past this many timers in one state, a loop over them is shorter than a statement for each.
const MOST_SPELLED_OUT: usize = 4;

pub fn timer(b: &Builder<'_>, id: TransitionId) -> Slots {
    b.layout.timers.slot(b.chart[id].source, Owner::Timer(id)).into()
}

pub fn period(b: &Builder<'_>, id: TransitionId) -> Slots {
    b.layout.timers.slot(b.chart[id].source, Owner::Period(id)).into()
}

pub fn start_literal<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Op<'c>> {
    let Some(&Delay::Literal { nanos, .. }) = b.chart[id].trigger.delay() else { return None };
    Some(Op::Do(Expr::Clock(Clock::Start, timer(b, id), vec![Expr::Nanos(nanos)])))
}

/// Starts a state's literal timers. A state that finishes the machine ends the body's instead.
pub fn arm<'c>(b: &Builder<'c>, state: StateId) -> Block<'c> {
    let (layout, mut block) = (b.layout, Vec::new());
    if b.chart.is_top_level_final(state) {
        for bank in [&layout.timers, &layout.marks] {
            let own = Slots::of(bank.own(StateId::ROOT));
            block.extend(own.map(|slots| Op::Do(Expr::Clock(Clock::Release, slots, Vec::new()))));
        }
    } else if !layout.timers.own(state).is_empty() {
        layout.own(state, is_timer).into_iter().for_each(|id| block.extend(start_literal(b, id)));
    }
    block
}

pub fn computed_timers(b: &Builder<'_>, state: StateId) -> Vec<TransitionId> {
    b.layout.own(state, |it| is_timer(it) && matches!(it.delay(), Some(Delay::Computed(_))))
}

pub fn evaluate_and_start<'c>(b: &Builder<'c>, id: TransitionId) -> Block<'c> {
    let (scope, mut block) =
        (Scope { is_mid_step: true, ..Scope::new(b.chart[id].source) }, Vec::new());
    let Some(delay) = b.chart[id].trigger.delay() else { return block };
    let length = scope.nanos(b.chart, delay, &mut block);
    block.push(Op::Do(Expr::Clock(Clock::Start, timer(b, id), vec![length])));
    if matches!(b.chart[id].trigger, Trigger::Every(_)) {
        block.push(Op::Set(Expr::Slot(period(b, id)), Expr::Slot(timer(b, id))));
    }
    block
}

pub fn start_computed<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let mut block = Vec::new();
    for id in computed_timers(b, state) {
        // With several ways to start, a timer has a function, as user code is written once.
        if b.chart[id].is_reset || b.chart.options.start_in.is_some() {
            block.push(b.run(Job::Restart(id)));
        } else {
            block.append(&mut evaluate_and_start(b, id));
        }
    }
    // A machine may start out finished, and the body's `enter` comes after that is stored.
    vec![search::unless_finished(b, state, block)]
}

/// A state's timers of one kind, one by one or as a single run.
fn runs(b: &Builder<'_>, state: StateId, is_kind: fn(&Trigger) -> bool) -> Vec<Slots> {
    let is_wanted =
        |it: &&Slot| matches!(it.owner, Owner::Timer(id) if is_kind(&b.chart[id].trigger));
    let slots: Vec<Slot> = b.layout.timers.own(state).iter().filter(is_wanted).copied().collect();
    if slots.len() > MOST_SPELLED_OUT {
        Vec::from_iter(Slots::of(&slots))
    } else {
        slots.into_iter().map(Slots::from).collect()
    }
}

/// Lets the frame's time pass and fires the timers due within it, adding to its outcome. The usual
/// frame, in which nothing falls due, costs a comparison and a subtraction for each timer.
pub fn pass_time<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let nanos = || vec![Local::Nanos.into()];
    let mut block = vec![Op::Let(Local::Nanos, Runtime::ToNanos.of(vec![Local::Dt.into()]))];
    // A crowd asks beforehand whether an agent's timers outlast the frame.
    let is_one_pass = b.layout.needs.timers
        && b.layout.has_one_clock_at_a_time()
        && !b.layout.is_crowd_specialized();
    let mut quiet = if is_one_pass { Vec::new() } else { pass_in_states(b, true) };
    quiet.append(&mut pass_outside_states(b));
    if !b.layout.needs.timers {
        block.append(&mut quiet);
        return block;
    }
    let mut fired = b.call(Job::CatchUp, nanos());
    if b.layout.needs.marks_done {
        fired = Runtime::Both.of(vec![Local::Outcome.into(), fired]);
    }
    let mut busy = vec![set(Local::Outcome, fired)];
    busy.extend(settle::return_on_fault(b));
    let is_quiet = b.call(if is_one_pass { Job::PassQuietly } else { Job::Outlasts }, nanos());
    block.push(Op::If(is_quiet, quiet, busy));
    block
}

/// Says whether no timer falls due. If `passes`, the time then passes too.
pub fn outlasts<'c>(b: &mut Builder<'c>, passes: bool) -> Lowered<'c> {
    let layout = b.layout;
    let is_busy = |id| passes && layout.has_clocks(id) || !layout.own(id, is_timer).is_empty();
    let mut body = for_active(b, &is_busy, &mut |b, state| {
        let outlast = |slots| Expr::Clock(Clock::Outlasts, slots, vec![Local::Nanos.into()]);
        let all = Expr::all(runs(b, state, is_timer).into_iter().map(outlast).collect());
        let mut block = vec![when(all.not(), vec![Op::Return(Expr::Bool(false))])];
        if passes {
            block.append(&mut pass_in(b, state, true));
        }
        block
    });
    body.push(Op::Return(Expr::Bool(true)));
    Lowered::new(vec![Local::Nanos], Returns::Like(Local::Flag), body)
}

pub fn advance<'c>(b: &mut Builder<'c>) -> Block<'c> {
    pass_in_states(b, false)
}

fn pass_in_states<'c>(b: &mut Builder<'c>, is_outlasted: bool) -> Block<'c> {
    let layout = b.layout;
    for_active(b, &|id| layout.has_clocks(id), &mut |b, state| pass_in(b, state, is_outlasted))
}

/// `is_outlasted` says that every running timer is known to have more time left.
fn pass_in<'c>(b: &Builder<'c>, state: StateId, is_outlasted: bool) -> Block<'c> {
    let layout = b.layout;
    let may_have_ended = state == StateId::ROOT && layout.needs.finish;
    let mut all = [runs(b, state, is_timer), runs(b, state, is_hold)].concat();
    all.extend(Slots::of(layout.stopwatches.own(state)));
    let mut block = Vec::new();
    for slots in all {
        let is_running = matches!(slots.first.owner, Owner::Timer(id)
            if slots.is_one() && is_timer(&b.chart[id].trigger) && !layout.can_be_spent(id));
        let clock = if is_outlasted && is_running && !may_have_ended {
            Clock::CountDown
        } else {
            Clock::Pass
        };
        block.push(Op::Do(Expr::Clock(clock, slots, vec![Local::Nanos.into()])));
    }
    block
}

fn pass_outside_states<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let nanos = || vec![Local::Nanos.into()];
    let mut block =
        Vec::from_iter(b.layout.needs.expiry.then(|| Op::Do(Runtime::AgeKept.of(nanos()))));
    block.append(&mut observer::tell(b, Notice::Time, Runtime::ToDuration.of(nanos())));
    block
}

/// Passes each active timer of one kind, with its transition, to a service.
fn show_timers<'c>(
    b: &mut Builder<'c>,
    is_kind: fn(&Trigger) -> bool,
    service: Runtime,
    to: Local,
) -> Block<'c> {
    let layout = b.layout;
    for_active(b, &|id| !layout.own(id, is_kind).is_empty(), &mut |b, state| {
        let show =
            |id| service.of(vec![to.into(), Expr::Transition(Some(id)), Expr::Slot(timer(b, id))]);
        layout.own(state, is_kind).into_iter().map(|id| Op::Do(show(id))).collect()
    })
}

pub fn next_due<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = vec![Op::Var(Local::Due, Runtime::NeverDue.of(vec![Expr::Transition(None)]))];
    block.append(&mut show_timers(b, is_timer, Runtime::Consider, Local::Due));
    block.push(Op::Return(Local::Due.into()));
    block
}

pub fn each_timer<'c>(b: &mut Builder<'c>) -> Block<'c> {
    show_timers(b, |it| is_timer(it) || is_hold(it), Runtime::Visit, Local::Visit)
}

pub fn catch_up<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let [due, left, nanos] = [Local::Due, Local::Left, Local::Nanos].map(Expr::Local);
    let mut round = vec![
        Op::Let(Local::Due, b.call(Job::NextDue, Vec::new())),
        Op::Let(Local::Nanos, Runtime::Wait.of(vec![due.clone(), left.clone()])),
        Op::Do(b.call(Job::Advance, vec![nanos.clone()])),
    ];
    round.append(&mut pass_outside_states(b));
    round.extend(b.layout.has_budget.then(|| Op::Do(Runtime::Refill.of(vec![nanos.clone()]))));
    let is_over = Runtime::IsWithin.of(vec![due.clone(), left.clone()]).not();
    round.push(when(is_over, vec![Op::Return(Local::Outcome.into())]));
    round.push(Op::Do(Runtime::Subtract.of(vec![left, nanos])));
    round.extend(settle::spend(b, Local::Outcome.into()));
    round.push(Op::Var(Local::Fired, Expr::UNHANDLED));
    let mut arms = Vec::new();
    let (chart, mut may_fail) = (b.chart, false);
    for id in chart.transition_ids().filter(|&id| is_timer(&chart[id].trigger) && chart.is_head(id))
    {
        may_fail |= b.layout.failures.may_come_of(id);
        // In this loop, a stray `continue` in `try` would compile.
        let is_apart =
            !chart[id].work.is_empty() || b.layout.failures.recovers && chart[id].may_fail_early();
        let call = is_apart.then(|| b.call(Job::Fire(id), Vec::new()));
        let call = call.map(|call| vec![set(Local::Fired, failure::holding(b, call))]);
        arms.push((vec![id], call.unwrap_or_else(|| fire(b, id))));
    }
    round.push(Op::Choice(Runtime::DueTransition.of(vec![due]), arms));
    if may_fail {
        round.extend(failure::after_step(b, Local::Fired));
    }
    round.append(&mut settle::add_step(b, Local::Fired.into()));
    round.extend(settle::return_on_fault(b));
    vec![Op::Var(Local::Outcome, Expr::UNHANDLED), Op::Loop(round)]
}

pub fn fire_and_return<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let mut block = vec![Op::Var(Local::Fired, Expr::UNHANDLED)];
    block.append(&mut fire(b, id));
    block.push(Op::Return(Local::Fired.into()));
    block
}

/// The guard comes first, so that its panic leaves the timer due. One that can fail cannot, as the timer
/// has then fired.
fn fire<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let rearm = |b: &Builder<'c>| {
        Vec::from_iter(match b.chart[id].trigger {
            Trigger::Every(Delay::Computed(_)) => {
                Some(Op::Set(Expr::Slot(timer(b, id)), Expr::Slot(period(b, id))))
            }
            Trigger::Every(_) => start_literal(b, id),
            _ => b
                .layout
                .can_be_spent(id)
                .then(|| Op::Do(Expr::Clock(Clock::Release, timer(b, id), Vec::new()))),
        })
    };
    let guard = b.chart[id].guard.as_ref();
    let (mut block, mut around) = match guard.is_some_and(|guard| guard.flow.may_fail) {
        true => (rearm(b), Around::default()),
        false => (Vec::new(), Around { passed: rearm(b), failed: rearm(b) }),
    };
    if guard.is_some() {
        around.failed.append(&mut sequel::follow(
            b,
            b.chart[id].source,
            Vec::new(),
            Some(Local::Fired),
        ));
    }
    block.append(&mut choice::guarded(b, id, around, &mut |b, id| {
        let (mut step, outcome) = step::take(b, id);
        step.push(set(Local::Fired, outcome));
        step
    }));
    block
}
