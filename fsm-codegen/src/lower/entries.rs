//! Entering states: their fields, their `enter` hooks, and what those set off.

use super::builder::{Builder, Lowered, when};
use super::line::{Arguments, End, Entry, Line, Pass};
use super::mend::Ledger;
use super::reset::Occasion;
use super::sequel::{Pending, Waiting};
use super::tree::remembered_tip;
use super::{failure, fill, keep, observer, parent, site, time};
use crate::layout::{Settling, finishes};
use crate::program::{Block, Debt, Expr, Job, Local, Notice, Op, Request, Runtime};
use fsm_chart::chart::{HistoryId, Kind, StateId};

/// Where settling is direct, nothing that is entered by way of a function is left pending.
pub const ENTERING: Pass = Pass {
    line: |b, line| enter_line(b, line, &mut Pending::new()),
    remembered: enter_remembered,
    is_last: true,
};

pub fn has_entry(b: &Builder<'_>, id: StateId) -> bool {
    b.layout.is_debtor(id)
        || !b.chart[id].enter.is_empty()
        || observer::is_observed(b, id)
        || !time::computed_timers(b, id).is_empty()
        || !finish(b, id).is_empty()
        || b.chart[id].run.is_some()
}

/// Whether a state's entry is told if it is resumed, as its durations are then not evaluated. Debts
/// say that too.
pub fn asks_if_resumed(b: &Builder<'_>, id: StateId) -> bool {
    !b.layout.is_debtor(id)
        && b.chart.keeper(id).is_some()
        && !time::computed_timers(b, id).is_empty()
}

pub fn enter<'c>(b: &mut Builder<'c>, id: StateId) -> Lowered<'c> {
    let mut body = Vec::from_iter(observer::set_watch(b, id, true));
    let ledger = Ledger::of(b, id);
    body.append(&mut ledger.once(Debt::Notice, observer::tell_of_state(b, Notice::Enter, id)));
    let (hooks, raised) = site::hooks(b, id, &b.chart[id].enter, Occasion::Other);
    body.append(&mut ledger.once(Debt::Hooks, hooks));
    let is_resumed = asks_if_resumed(b, id).then_some(Local::IsResumed);
    let is_new = is_resumed.map_or(Expr::Bool(true), |it| Expr::Local(it).not());
    let timers = if time::computed_timers(b, id).is_empty() {
        Vec::new()
    } else {
        time::start_computed(b, id)
    };
    body.push(when(is_new, ledger.until_done(Debt::Timers, timers)));
    if let Some(start) = parent::tell(b, id, Request::Start) {
        // An async child keeps account of its own start, once that has begun.
        let is_async = b.chart[id].run.as_ref().is_some_and(|run| run.wait.is_some());
        let part = if is_async { Ledger::once } else { Ledger::until_done };
        body.append(&mut part(ledger, Debt::Child, vec![start]));
    }
    body.append(&mut finish(b, id));
    body.extend(ledger.pay(Debt::Entry));
    Lowered::giving(Vec::from_iter(is_resumed), raised, body)
}

pub fn enter_line<'c>(b: &mut Builder<'c>, line: &Line<'c>, pending: &mut Pending) -> Block<'c> {
    let mut block = Vec::new();
    for (at, &entry) in line.entries.iter().enumerate() {
        if line.resumes != Some(entry.state) {
            block.extend(keep::call_forget(b, entry.state));
        }
        if !entry.is_ready {
            let inner =
                b.layout.cells.inner(entry.state).map(|it| fill::value(b, it, line, at + 1));
            block.push(fill::call_fill(b, entry, inner));
        }
        block.extend(call_enter(b, entry.state, entry.is_resumed(), pending));
    }
    match &line.end {
        End::Nothing => {}
        End::Regions(lines) => {
            lines.iter().for_each(|it| block.append(&mut enter_line(b, it, pending)))
        }
        End::Tail(tail) => block.push(b.run(Job::Descend(*tail))),
    }
    block
}

pub fn call_enter<'c>(
    b: &mut Builder<'c>,
    state: StateId,
    is_resumed: bool,
    pending: &mut Pending,
) -> Option<Op<'c>> {
    let hooks = &b.chart[state].enter;
    let arguments = Vec::from_iter(asks_if_resumed(b, state).then_some(Expr::Bool(is_resumed)));
    let call = has_entry(b, state).then(|| b.call(Job::Enter(state), arguments));
    let call = call.map(|call| site::call_hooks(b, call, hooks, pending));
    if b.layout.settling == Settling::Direct {
        pending.extend(finishes(b.chart, &b.layout.needs, state).into_iter().map(Waiting::Done));
    }
    call
}

fn enter_remembered<'c>(b: &mut Builder<'c>, history: HistoryId, state: StateId) -> Block<'c> {
    let (layout, is_resumed) = (b.layout, b.chart[history].keeps);
    let mut block = Vec::from_iter(keep::call_forget(b, state));
    if !b.chart[state].fields.is_empty() {
        let tip = match layout.regions.tips_under(b.chart, state) {
            [only] => Expr::TipValue(*only, None),
            _ => remembered_tip(b, history, layout.regions.of(state)),
        };
        let inner = layout.cells.inner(state).map(|cell| fill::without_fields(layout, cell, tip));
        let arguments = if is_resumed { Arguments::Kept } else { Arguments::Missing };
        let entry = Entry { state, arguments, is_ready: false };
        block.push(fill::call_fill(b, entry, inner));
    }
    block.extend(call_enter(b, state, is_resumed, &mut Pending::new()));
    block
}

/// What entering a final state puts in the queues, or takes out.
fn finish<'c>(b: &Builder<'c>, id: StateId) -> Block<'c> {
    let (chart, needs, mut block) = (b.chart, &b.layout.needs, Vec::new());
    if chart.is_top_level_final(id) && needs.defer {
        block.push(Op::Do(Runtime::ClearKept.bare()));
    }
    if let Some(parent) = chart[id].parent.filter(|_| b.layout.settling == Settling::Loop) {
        block.append(&mut queue_done(b, parent, finishes(chart, needs, id)));
    }
    block
}

/// Queues `done` for those of some states that are over, now that one has finished.
pub fn queue_done<'c>(b: &Builder<'c>, finished: StateId, listeners: Vec<StateId>) -> Block<'c> {
    let mut block = Vec::new();
    for state in listeners {
        let is_over = if state == finished { Expr::Bool(true) } else { is_finished_now(b, state) };
        let mut queue = vec![Op::Do(Runtime::PushFinished.of(vec![Expr::State(state)]))];
        queue.extend(failure::mark_done(b, state, true));
        block.push(when(is_over, queue));
    }
    block
}

fn is_finished_now<'c>(b: &Builder<'c>, id: StateId) -> Expr<'c> {
    let mut parts = Vec::from_iter(b.chart[id].run.as_ref().map(|_| Expr::ChildWatch(id)));
    for &child in &b.chart[id].children {
        match (b.chart[id].kind, b.chart[child].kind) {
            (Kind::Parallel, _) => parts.push(is_finished_now(b, child)),
            (_, Kind::Final) => parts.push(Expr::Watch(child)),
            _ => {}
        }
    }
    if b.chart[id].kind == Kind::Parallel { Expr::all(parts) } else { Expr::any(parts) }
}
