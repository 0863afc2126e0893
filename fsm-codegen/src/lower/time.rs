//! `after` and `every`, and the passing of time.
//!
//! There is no clock. Each timer counts down, and each stopwatch up.

use super::builder::{Builder, Lowered, add_outcome, set, when};
use super::choice::{self, Around};
use super::site::Scope;
use super::tree::for_active;
use super::{failure, observer, parent, reasons, search, sequel, settle, step};
use crate::layout::{Layout, Owner, Slot, Slots, is_hold, is_timer, turn_of_child};
use crate::program::{
    Block, Clock, Expr, Job, Local, Notice, Op, Query, Request, Returns, Runtime,
};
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
        if b.chart[id].is_reset
            || b.chart.options.start_in.or(b.chart.options.child).or(b.chart.options.load).is_some()
        {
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
    // Only a `done` that was left waiting takes steps before the clock moves.
    let has_spent = b.layout.needs.marks_done && b.layout.has_budget;
    quiet.extend(has_spent.then(|| Op::Do(Runtime::Refill.of(nanos()))));
    if !b.layout.needs.timers {
        block.append(&mut quiet);
        return block;
    }
    // An engine's plugin asks it before each call.
    if b.layout.inlines_frames_for_engine() {
        b.request(Job::Outlasts);
    }
    let mut fired = b.call(Job::CatchUp, nanos());
    if b.layout.needs.may_find_done_waiting(b.chart) {
        fired = Runtime::Both.of(vec![Local::Outcome.into(), fired]);
    }
    let mut busy = vec![set(Local::Outcome, fired)];
    busy.extend(settle::return_on_fault(b));
    let is_quiet = b.call(if is_one_pass { Job::PassQuietly } else { Job::Outlasts }, nanos());
    block.push(Op::If(is_quiet, quiet, busy));
    block
}

fn can_be_due(layout: &Layout<'_>, state: StateId) -> bool {
    !layout.own(state, is_timer).is_empty() || layout.chart[state].run.is_some()
}

/// Says whether no timer falls due. If `passes`, the time then passes too.
pub fn outlasts<'c>(b: &mut Builder<'c>, passes: bool) -> Lowered<'c> {
    let layout = b.layout;
    let is_busy = |id| passes && layout.has_clocks(id) || can_be_due(layout, id);
    let mut body = for_active(b, &is_busy, &mut |b, state| {
        let outlast = |slots| Expr::Clock(Clock::Outlasts, slots, vec![Local::Nanos.into()]);
        let own = runs(b, state, is_timer).into_iter().map(outlast);
        // The child comes last, so that its time passes only if all else can.
        let child =
            parent::query(b, state, if passes { Query::PassQuietly } else { Query::Outlasts });
        let all = Expr::all(own.chain(child).collect());
        let mut block = vec![when(all.not(), vec![Op::Return(Expr::Bool(false))])];
        if passes {
            block.append(&mut pass_own(b, state, true));
        }
        block
    });
    body.push(Op::Return(Expr::Bool(true)));
    Lowered::new(vec![Local::Nanos], Returns::Like(Local::Flag), body)
}

pub fn advance<'c>(b: &mut Builder<'c>) -> Block<'c> {
    pass_in_states(b, false)
}

/// All of the passing of time that needs no context.
pub fn lapse<'c>(b: &mut Builder<'c>, is_outlasted: bool) -> Block<'c> {
    let mut block = pass_in_states(b, is_outlasted);
    block.extend(age_kept_events(b));
    block
}

fn pass_in_states<'c>(b: &mut Builder<'c>, is_outlasted: bool) -> Block<'c> {
    let layout = b.layout;
    for_active(b, &|id| layout.has_clocks(id), &mut |b, state| pass_in(b, state, is_outlasted))
}

/// `is_outlasted` says that every running timer is known to have more time left.
fn pass_in<'c>(b: &Builder<'c>, state: StateId, is_outlasted: bool) -> Block<'c> {
    let mut block = pass_own(b, state, is_outlasted);
    let pass = if is_outlasted { Query::CountDown } else { Query::Pass };
    block.extend(parent::query(b, state, pass).map(Op::Do));
    block
}

pub fn pass_own<'c>(b: &Builder<'c>, state: StateId, is_outlasted: bool) -> Block<'c> {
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

/// A count as the nanoseconds in which kept events age.
pub fn in_nanos<'c>(b: &Builder<'c>, count: Expr<'c>) -> Expr<'c> {
    if b.chart.options.tick.is_some() { Runtime::FromTicks.of(vec![count]) } else { count }
}

/// Under `hooks:` they age later, when there is a context to tell of those that expire.
pub fn age_kept_events<'c>(b: &Builder<'c>) -> Option<Op<'c>> {
    (b.layout.needs.expiry && b.chart.hooks.is_none())
        .then(|| Op::Do(Runtime::AgeKept.of(vec![in_nanos(b, Local::Nanos.into())])))
}

fn pass_outside_states<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (mut block, passed) =
        (Vec::from_iter(age_kept_events(b)), Runtime::ToDuration.of(vec![Local::Nanos.into()]));
    if b.layout.needs.children() {
        block.push(Op::Do(b.call(Job::TellTime, vec![passed])));
    } else {
        block.append(&mut observer::tell(b, Notice::Time, passed));
        block.extend(reasons::age_kept_events(b, Local::Nanos.into()));
    }
    block
}

/// Tells the observer of [`Local::Dt`], and then those of the children.
pub fn tell<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = observer::tell(b, Notice::Time, Local::Dt.into());
    block.extend(reasons::age_kept_events(b, Runtime::ToNanos.of(vec![Local::Dt.into()])));
    block.append(&mut parent::for_children(b, |b, id| parent::tell(b, id, Request::Time)));
    block
}

/// Passes each of a state's timers of one kind, with its transition, to a service.
fn show_timers<'c>(
    b: &Builder<'c>,
    state: StateId,
    is_kind: fn(&Trigger) -> bool,
    (service, to): (Runtime, Local),
) -> Block<'c> {
    let show =
        |id| service.of(vec![to.into(), Expr::Transition(Some(id)), Expr::Slot(timer(b, id))]);
    b.layout.own(state, is_kind).into_iter().map(|id| Op::Do(show(id))).collect()
}

pub fn next_due<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    let mut block = vec![Op::Var(Local::Due, Runtime::NeverDue.of(vec![Expr::Transition(None)]))];
    block.append(&mut for_active(b, &|id| can_be_due(layout, id), &mut |b, state| {
        let mut block = show_timers(b, state, is_timer, (Runtime::Consider, Local::Due));
        if let Some(due) = parent::query(b, state, Query::Due) {
            let turn = Expr::Transition(Some(turn_of_child(b.chart, state)));
            block.push(Op::Do(Runtime::Consider.of(vec![Local::Due.into(), turn, due])));
        }
        block
    }));
    block.push(Op::Return(Local::Due.into()));
    block
}

pub fn each_timer<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, is_counted) = (b.layout, |it: &Trigger| is_timer(it) || is_hold(it));
    for_active(b, &|id| !layout.own(id, is_counted).is_empty(), &mut |b, state| {
        show_timers(b, state, is_counted, (Runtime::Visit, Local::Visit))
    })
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
    if b.chart.options.child.is_some() {
        round.push(add_outcome(b.call(Job::FireDue, vec![due])));
    } else {
        round.append(&mut fire_due(b));
    }
    round.extend(settle::return_on_fault(b));
    vec![Op::Var(Local::Outcome, Expr::UNHANDLED), Op::Loop(round)]
}

/// Fires [`Local::Due`] and settles, adding to the frame's outcome.
pub fn fire_due<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut round = Vec::from_iter(settle::spend(b, Local::Outcome.into()));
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
    for state in chart.runners() {
        let mut fire =
            Vec::from_iter(parent::ask(b, state, Request::Fire).map(|it| set(Local::Fired, it)));
        fire.extend(parent::after_errors(b, Local::Fired));
        fire.append(&mut sequel::follow(b, state, Vec::new(), Some(Local::Fired)));
        arms.push((vec![turn_of_child(chart, state)], fire));
    }
    round.push(Op::Choice(Runtime::DueTransition.of(vec![Local::Due.into()]), arms));
    if may_fail {
        round.extend(failure::after_step(b, Local::Fired));
    }
    round.append(&mut settle::add_step(b, Local::Fired.into()));
    round
}

pub fn fire_and_return<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let mut block = vec![Op::Var(Local::Fired, Expr::UNHANDLED)];
    block.append(&mut fire(b, id));
    block.push(Op::Return(Local::Fired.into()));
    block
}

/// For an `after` that is spent before its step: what makes it due again, and what spends it once the states
/// change. So one whose step is cancelled fires again, as any other does.
pub fn due_until_moved<'c>(b: &Builder<'c>, id: TransitionId) -> Option<(Op<'c>, Op<'c>)> {
    let (transition, head) = (&b.chart[id], b.chart[id].head);
    let leaves = b.layout.plan[id].exits(b.chart, transition.source)
        && b.chart.keeper(transition.source).is_none();
    let may_be_undone =
        b.chart.can_be_cancelled && !transition.targets.is_empty() && b.layout.can_be_spent(head);
    // Spending it would undo a `reset!`.
    (may_be_undone && (leaves || !transition.is_reset)).then(|| {
        let clock = |clock, arguments| Op::Do(Expr::Clock(clock, timer(b, head), arguments));
        (clock(Clock::Start, vec![Expr::Nanos(0)]), clock(Clock::Release, Vec::new()))
    })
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
