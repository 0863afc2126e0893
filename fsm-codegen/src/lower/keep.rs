//! Putting the data of states aside in a history, and carrying on with it.
//!
//! Such a history is recorded as its data is put aside, so that it never leads to a state without any.

use super::builder::{Builder, Lowered, when};
use super::site::Scope;
use super::tree::Tree;
use super::{actions, observer};
use crate::layout::keep::{self, Aside};
use crate::layout::{FieldId, Slot};
use crate::program::{Block, Clock, Expr, Job, Local, Op, Returns, Role, Store, Variant};
use fsm_chart::chart::{HistoryId, StateId, TransitionId};
use fsm_chart::plan::Cut;

/// Puts aside what one history keeps, if a transition finds its parent active.
pub fn call_put_aside<'c>(b: &mut Builder<'c>, id: TransitionId, history: HistoryId) -> Op<'c> {
    let (parent, call) = (b.chart[history].parent, b.run(Job::PutAside(history)));
    if b.chart.holds(parent, b.chart[id].source) {
        call
    } else {
        when(b.is_active(parent), vec![call])
    }
}

/// The same for each history of the states that a cut leaves, unless the actions have seen to it.
pub fn put_aside_cut<'c>(b: &mut Builder<'c>, id: TransitionId, cut: &'c Cut) -> Block<'c> {
    let (layout, chart, mut block) = (b.layout, b.chart, Vec::new());
    for history in keep::filled_by(layout, id) {
        let parent = chart[history].parent;
        if cut.range(chart).contains(&parent) && !actions::moves_out(layout, id, parent) {
            block.push(call_put_aside(b, id, history));
        }
    }
    // A panic while its data was resumed leaves a history recorded, though its parent is active.
    if let Some(history) = keep::resumed_by(layout, cut.state, &cut.fill).filter(|_| !cut.inclusive)
    {
        block.push(b.run(Job::Forget(history)));
    }
    block
}

fn clocks(b: &Builder<'_>, state: StateId) -> Vec<(Slot, Slot)> {
    [b.layout.timers.kept(b.chart, state), b.layout.stopwatches.kept(b.chart, state)].concat()
}

fn copy<'c>(from: Slot, to: Slot) -> Op<'c> {
    Op::Set(Expr::Slot(to.into()), Expr::Slot(from.into()))
}

pub fn put_aside<'c>(b: &mut Builder<'c>, history: HistoryId) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let own = |b: &Builder<'c>, state| {
        let clocks = clocks(b, state).into_iter().map(|(slot, aside)| copy(slot, aside));
        Vec::from_iter(clocks.chain(Aside::of(layout, state).map(|_| Op::PutAside(state))))
    };
    let busy = layout.states(&|id| chart.remembers(history, id) && !own(b, id).is_empty());
    let mut block = vec![b.run(Job::Forget(history)), Op::Remember(history)];
    if chart[history].deep {
        block.append(&mut Tree::of(&busy).inside(
            b,
            chart[history].parent,
            &mut |b, id, mut inner| {
                inner.append(&mut own(b, id));
                inner
            },
        ));
    } else {
        // The transition may have taken the fields of a state further in, which leaves only the tip.
        block.extend(busy.into_iter().map(|state| when(b.is_active(state), own(b, state))));
    }
    block
}

pub fn resume_clocks<'c>(b: &Builder<'c>, state: StateId) -> Block<'c> {
    clocks(b, state).into_iter().map(|(slot, aside)| copy(aside, slot)).collect()
}

pub fn resume<'c>(b: &mut Builder<'c>, state: StateId) -> Lowered<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let mut body = Vec::from_iter(observer::set_watch(b, state, true));
    body.extend(Aside::of(layout, state).map(|_| Op::TakeBack(state)));
    let value = |field: FieldId| match &field.get(chart).default {
        Some(code) if field.get(chart).is_child => {
            Scope::new(state).value(chart, code, Role::Value(field))
        }
        _ => Local::Field(field).into(),
    };
    let fields = FieldId::all_of(chart, state).into_iter().map(value).collect();
    let inner = layout.cells.inner(state).map(Local::Inner);
    let variant = Variant { state, mention: None, fields, inner: inner.map(Expr::Local) };
    body.push(Store::op(layout.cells.of(state), Expr::Variant(Box::new(variant))));
    Lowered::new(Vec::from_iter(inner), Returns::Nothing, body)
}

/// Drops what a state's history keeps, as that state is entered in another way.
pub fn call_forget<'c>(b: &mut Builder<'c>, state: StateId) -> Option<Op<'c>> {
    b.chart.keeping_history(state).map(|history| b.run(Job::Forget(history)))
}

pub fn forget<'c>(b: &mut Builder<'c>, history: HistoryId) -> Block<'c> {
    let (layout, mut block) = (b.layout, Vec::new());
    for bank in [&layout.timers, &layout.stopwatches] {
        let asides = bank.asides(b.chart, history);
        block.extend(asides.map(|slots| Op::Do(Expr::Clock(Clock::Release, slots, Vec::new()))));
    }
    block.push(Op::Forget(history));
    let tip = Local::Tip(layout.regions.of(b.chart[history].parent));
    vec![Op::IfSome(tip, Expr::Memory(history, None), block, Vec::new())]
}
