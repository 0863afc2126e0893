//! Starting in the states that a caller names. `fsm-core` has worked out all that are to be active.

use super::builder::{Builder, when};
use super::line::{Arguments, Entry};
use super::mend::Ledger;
use super::sequel::Pending;
use super::{calls, entries, fill, observer, parent, time};
use crate::layout::{Layout, is_tip};
use crate::program::{Block, Debt, Expr, Job, Local, Op, Request, Route, Store};
use fsm_chart::chart::StateId;
use fsm_chart::plan::Fill;

/// The states that a state's `initial` enters, as far as it names them. With each is the number of
/// the route that gives it its arguments, if one does.
pub fn initial_entries(layout: &Layout<'_>, state: StateId) -> Vec<(StateId, Option<usize>)> {
    let (mut entries, mut open) =
        (Vec::new(), vec![(layout.plan.initial(state), Route::Initial(state))]);
    while let Some((fill, route)) = open.pop() {
        match fill {
            Fill::Initial => {}
            Fill::History(history) => {
                open.push((layout.plan.unrecorded(*history), Route::Default(*history)))
            }
            Fill::Children(children) => {
                for (child, fill) in children {
                    let is_this = |it: &Entry<'_>| matches!(it.arguments, Arguments::Routed(it, _) if it == route);
                    entries.push((
                        *child,
                        fill::routes_to(layout.chart, *child).iter().position(is_this),
                    ));
                    open.push((fill, route));
                }
            }
        }
    }
    entries
}

/// Statements for each state that is wanted, in written order.
fn for_wanted<'c>(
    b: &mut Builder<'c>,
    own: fn(&mut Builder<'c>, StateId) -> Block<'c>,
) -> Block<'c> {
    let mut block = own(b, StateId::ROOT);
    for state in b.chart.state_ids().skip(1) {
        block.push(when(Expr::IsWanted(state, None), own(b, state)));
    }
    block
}

pub fn begin<'c>(b: &mut Builder<'c>) -> Block<'c> {
    for_wanted(b, |b, state| {
        let (layout, mut block) = (b.layout, time::arm(b, state));
        block.extend(Ledger::of(b, state).owe(Debt::Entry));
        let cell = layout.cells.root(layout.regions.of(state));
        if is_tip(b.chart, state) && layout.cells[cell].is_stored() {
            block.push(Store::op(
                cell,
                fill::without_fields(layout, cell, Expr::TipValue(state, None)),
            ));
        }
        block
    })
}

pub fn launch<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = vec![Op::Do(b.call(Job::BeginWanted, vec![Local::Wanted.into()]))];
    block.append(&mut for_wanted(b, |b, state| {
        let mut block = give_fields(b, state);
        block.extend(entries::call_enter(b, state, false, &mut Pending::new()));
        block
    }));
    let may_fail = b.layout.failures.entries.has_any_from(StateId::ROOT);
    block.append(&mut calls::after_start(b, StateId::ROOT, Pending::new(), may_fail));
    block
}

pub fn place<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = vec![Op::Do(b.call(Job::BeginWanted, vec![Local::Wanted.into()]))];
    block.append(&mut for_wanted(b, |b, state| {
        let fields = give_fields(b, state);
        place_state(b, state, fields)
    }));
    block
}

/// All that entering a state does besides its hooks, given the statements for its fields.
pub fn place_state<'c>(b: &mut Builder<'c>, state: StateId, mut fields: Block<'c>) -> Block<'c> {
    let mut block = Vec::from_iter(observer::set_watch(b, state, true));
    block.append(&mut fields);
    block.append(&mut time::start_computed(b, state));
    block.extend(parent::tell(b, state, Request::Place));
    block.extend(Ledger::of(b, state).pay(Debt::Entry));
    block
}

/// Gives its fields to a state whose region has its tip stored, and no fields further in.
pub fn call_fill<'c>(b: &mut Builder<'c>, entry: Entry<'c>) -> Op<'c> {
    let (layout, state) = (b.layout, entry.state);
    let tip = match layout.regions.tips_under(b.chart, state) {
        [only] => Expr::TipValue(*only, None),
        _ => Expr::Tip(layout.regions.of(state)),
    };
    let inner = layout.cells.inner(state).map(|cell| fill::without_fields(layout, cell, tip));
    fill::call_fill(b, entry, inner)
}

/// A state that takes arguments has them from the caller, or else from one of its routes.
fn give_fields<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let chart = b.chart;
    if chart[state].fields.is_empty() {
        return Vec::new();
    }
    let mut call = |entry| vec![call_fill(b, entry)];
    let given =
        call(Entry { state, arguments: Arguments::Passed { is_held: false }, is_ready: false });
    if chart[state].parameters().next().is_none() {
        return given;
    }
    let mut routed = Vec::new();
    for (number, entry) in fill::routes_to(chart, state).into_iter().enumerate() {
        routed.push(when(Expr::IsWanted(state, Some(number)), call(entry)));
    }
    vec![Op::IfGiven(state, given, routed)]
}
