//! Giving states their fields.

use super::builder::{Builder, Lowered};
use super::line::{Arguments, Entry, Line, targets_of};
use super::site::{Scope, is_constant};
use super::{history, observer};
use crate::layout::{CellId, FieldId, Layout};
use crate::program::{
    Expr, FieldUse, Holding, Job, Local, Op, Returns, Role, Route, Runtime, Store, Variant,
};
use fsm_chart::Chart;
use fsm_chart::chart::{Node, StateId};

/// What a cell holds at a tip before any fields are there.
pub fn without_fields<'c>(layout: &Layout<'_>, cell: CellId, tip: Expr<'c>) -> Expr<'c> {
    let Expr::TipValue(state, mention) = tip else {
        let is_of_tips = layout.cells[cell].owner.is_none() && !layout.cells[cell].has_data();
        return if is_of_tips { tip } else { Expr::At(cell, Box::new(tip)) };
    };
    if layout.chart[layout.cells.variant_over(cell, state)].fields.is_empty() {
        Expr::Variant(Box::new(Variant { state, mention, fields: Vec::new(), inner: None }))
    } else {
        Expr::Poisoned(cell, Box::new(tip))
    }
}

/// What a cell holds once a line is stored, counting from one of its entries.
pub fn value<'c>(b: &mut Builder<'c>, cell: CellId, line: &Line<'c>, from: usize) -> Expr<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let has_fields = |&at: &usize| !chart[line.entries[at].state].fields.is_empty();
    let Some(at) =
        (from..line.entries.len()).find(has_fields).filter(|&at| line.entries[at].is_ready)
    else {
        let tip = match line.tip {
            Ok(tip) => Expr::TipValue(tip, line.mention),
            recalled => history::tip(b, recalled),
        };
        return without_fields(layout, cell, tip);
    };
    let (entry, mut fields) = (line.entries[at], Vec::new());
    b.is_built[entry.state.0] = true;
    for field in FieldId::all_of(chart, entry.state) {
        fields.push(match entry.code_for(chart, field) {
            Some(code) => Scope::new(StateId::ROOT).value(chart, code, Role::Value(field)),
            None => passed(entry, field),
        });
    }
    let inner = layout.cells.inner(entry.state).map(|inner| value(b, inner, line, at + 1));
    let mention = line.mention.filter(|_| chart[entry.state].is_leaf());
    Expr::Variant(Box::new(Variant { state: entry.state, mention, fields, inner }))
}

fn passed<'c>(entry: Entry<'_>, field: FieldId) -> Expr<'c> {
    match entry.arguments {
        Arguments::Passed { is_held: false } => Local::Field(field).into(),
        Arguments::Passed { is_held: true } => {
            Runtime::Held.of(vec![Expr::Borrow(Local::Held(field), true)])
        }
        Arguments::Missing | Arguments::Routed(..) | Arguments::Kept => Expr::Never,
    }
}

/// A call that gives a state its fields on entry, with what the cell in its variant then holds.
pub fn call_fill<'c>(b: &mut Builder<'c>, entry: Entry<'c>, inner: Option<Expr<'c>>) -> Op<'c> {
    let (route, mut arguments) = match entry.arguments {
        Arguments::Kept => return Op::Do(b.call(Job::Resume(entry.state), Vec::from_iter(inner))),
        Arguments::Routed(route, _) => (Some(route), Vec::new()),
        _ => (
            None,
            FieldId::parameters_of(b.chart, entry.state)
                .into_iter()
                .map(|it| passed(entry, it))
                .collect(),
        ),
    };
    arguments.extend(inner);
    Op::Do(b.call(Job::Fill(entry.state, route), arguments))
}

/// The routes that have arguments for a state, with those arguments.
pub fn routes_to(chart: &Chart, state: StateId) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for outer in chart.lineage(state).skip(1) {
        let defaults = chart[outer].histories.iter().map(|&history| Route::Default(history));
        for route in defaults.chain([Route::Initial(outer)]) {
            for target in targets_of(chart, route) {
                if target.node == Node::State(state) && !target.arguments.is_empty() {
                    let arguments = Arguments::Routed(route, &target.arguments);
                    entries.push(Entry { state, arguments, is_ready: false });
                }
            }
        }
    }
    entries
}

/// What a field's value can read: the outer fields, and those of its own state that come before it.
fn scope_before<'c>(
    chart: &Chart,
    field: FieldId,
    holder: StateId,
    local: fn(FieldId) -> Local,
) -> Scope<'c> {
    let earlier = (0..field.1).map(|at| FieldId(field.0, at));
    Scope {
        sees: chart[field.0].parent.unwrap_or(StateId::ROOT),
        at_hand: earlier
            .map(|field| FieldUse { field, holding: Holding::Local(local(field)) })
            .collect(),
        is_mid_step: true,
        ..Scope::new(holder)
    }
}

/// Evaluates the defaults and a route's arguments in order, and stores the state with them.
pub fn fill<'c>(b: &mut Builder<'c>, state: StateId, route: Option<Route>) -> Lowered<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let routes = routes_to(chart, state);
    let is_this =
        |it: &&Entry<'_>| matches!(it.arguments, Arguments::Routed(it, _) if Some(it) == route);
    let plain = Entry { state, arguments: Arguments::Missing, is_ready: false };
    let entry = routes.iter().find(is_this).unwrap_or(&plain);
    let holder = match route {
        Some(Route::Initial(outer)) => outer,
        Some(Route::Default(history)) => chart[history].parent,
        None => state,
    };
    let (mut params, mut fields) = (Vec::new(), Vec::new());
    let mut body = Vec::from_iter(observer::set_watch(b, state, true));
    for field in FieldId::all_of(chart, state) {
        let (local, has_default) = (Local::Field(field), field.get(chart).default.is_some());
        fields.push(local.into());
        let value = match entry.code_for(chart, field) {
            None => {
                params.push(local);
                continue;
            }
            // With several ways in, a default has a function, as user code is written once.
            Some(code) if has_default && !routes.is_empty() && !is_constant(chart, state, code) => {
                let earlier = earlier_named(chart, field).into_iter();
                let earlier = earlier.map(|it| Expr::Borrow(Local::Field(it), false)).collect();
                b.call(Job::Default(field), earlier)
            }
            Some(code) => {
                let holder = if has_default { state } else { holder };
                scope_before(chart, field, holder, Local::Field).value(
                    chart,
                    code,
                    Role::Value(field),
                )
            }
        };
        body.push(Op::Let(local, value));
    }
    let inner = layout.cells.inner(state).map(Local::Inner);
    params.extend(inner);
    b.is_built[state.0] = true;
    let variant = Variant { state, mention: None, fields, inner: inner.map(Expr::Local) };
    body.push(Store::op(layout.cells.of(state), Expr::Variant(Box::new(variant))));
    Lowered::new(params, Returns::Nothing, body)
}

/// The fields of its own state that a default names.
pub fn earlier_named(chart: &Chart, field: FieldId) -> Vec<FieldId> {
    let scope = scope_before(chart, field, field.0, Local::FieldRef);
    let mut named = Vec::new();
    if let Some(code) = &field.get(chart).default {
        named.extend(scope.fields_named_by(chart, code).iter().map(|it| it.field));
    }
    named.retain(|it| it.0 == field.0);
    named
}

pub fn default<'c>(b: &mut Builder<'c>, field: FieldId, is_mid_step: bool) -> Lowered<'c> {
    let (chart, local) = (b.chart, Local::Field(field));
    let scope = Scope {
        is_mid_step,
        is_gained: !is_mid_step,
        ..scope_before(chart, field, field.0, Local::FieldRef)
    };
    let value =
        field.get(chart).default.as_ref().map(|it| scope.value(chart, it, Role::Value(field)));
    let body = vec![Op::Let(local, value.unwrap_or(Expr::Never)), Op::Return(local.into())];
    let params = earlier_named(chart, field).into_iter().map(Local::FieldRef).collect();
    Lowered::new(params, Returns::Like(local), body)
}
