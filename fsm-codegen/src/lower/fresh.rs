//! `new`: a started machine as one expression, which a `const fn` can hold.

use super::builder::Builder;
use super::line::{Arguments, Entry};
use super::site::Scope;
use super::{fill, time};
use crate::layout::{CellId, FieldId, is_timer};
use crate::program::{Block, Expr, FieldUse, Holding, Local, Op, Role, Route, Runtime, Variant};
use fsm_chart::chart::{Delay, StateId, Trigger};
use fsm_chart::code::Code;
use fsm_chart::configuration::{self, Configuration};

pub fn new<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    if chart.is_new_refused {
        return vec![Op::Loop(Vec::new())];
    }
    let (started, step) = Configuration::start(chart, layout.plan);
    let (mut values, mut block, mut timers) = (Values::default(), Vec::new(), Vec::new());
    for entered in step.entries {
        let (state, entry) = (entered.state, entry_for(b, entered));
        values.states.push(state);
        for field in FieldId::all_of(chart, state) {
            let value = entry
                .code_for(chart, field)
                .map(|code| values.of(b, state, code, Role::Value(field)));
            block.push(Op::Let(Local::Field(field), value.unwrap_or(Expr::Never)));
            values.fields.push(field);
        }
        for id in layout.own(state, is_timer).into_iter().filter(|_| !started.is_finished(chart)) {
            let length = match chart[id].trigger.delay() {
                Some(Delay::Computed(code)) => {
                    block.push(Op::Let(Local::Length, values.of(b, state, code, Role::Duration)));
                    block.push(Op::Let(
                        Local::FirstLength(id),
                        Runtime::ToNanos.of(vec![Local::Length.into()]),
                    ));
                    Local::FirstLength(id).into()
                }
                Some(&Delay::Literal { nanos, .. }) => Expr::Nanos(nanos),
                None => continue,
            };
            if matches!(chart[id].trigger, Trigger::Every(Delay::Computed(_))) {
                timers.push((time::period(b, id), length.clone()));
            }
            timers.push((time::timer(b, id), length));
        }
    }
    let roots = layout.regions.ids().map(|region| layout.cells.root(region));
    let cells = roots.filter_map(|cell| Some((cell, contents(b, cell, &started)?))).collect();
    block.push(Op::Return(Expr::Machine(cells, timers)));
    block
}

/// What has been entered, and worked out, so far.
#[derive(Default)]
struct Values {
    states: Vec<StateId>,
    fields: Vec<FieldId>,
}

impl Values {
    fn of<'c>(&self, b: &Builder<'c>, state: StateId, code: &'c Code, role: Role) -> Expr<'c> {
        let in_sight = self.fields.iter().filter(|field| b.chart.holds(field.0, state));
        let at_hand = in_sight
            .map(|&field| FieldUse { field, holding: Holding::Local(Local::Field(field)) })
            .collect();
        let mut site =
            Scope { sees: StateId::ROOT, at_hand, ..Scope::new(state) }.site(b.chart, code, role);
        site.known_states = Some(self.states.clone());
        Expr::Code(site)
    }
}

pub fn entry_for<'c>(
    b: &Builder<'c>,
    configuration::Entry { state, route }: configuration::Entry,
) -> Entry<'c> {
    let route = match route {
        configuration::Route::Initial(outer) => Some(Route::Initial(outer)),
        configuration::Route::Default(history) => Some(Route::Default(history)),
        _ => None,
    };
    let is_this =
        |it: &Entry<'_>| matches!(it.arguments, Arguments::Routed(it, _) if Some(it) == route);
    let routed = fill::routes_to(b.chart, state).into_iter().find(is_this);
    routed.unwrap_or(Entry { state, arguments: Arguments::Missing, is_ready: false })
}

/// What a cell holds, unless its region is inactive.
fn contents<'c>(b: &Builder<'c>, cell: CellId, started: &Configuration) -> Option<Expr<'c>> {
    let cells = &b.layout.cells;
    let state = cells[cell].variants.iter().copied().find(|&it| started.is_active(it))?;
    let fields =
        FieldId::all_of(b.chart, state).into_iter().map(|it| Local::Field(it).into()).collect();
    let inner = cells.inner(state).and_then(|inner| contents(b, inner, started));
    Some(Expr::Variant(Box::new(Variant { state, mention: None, fields, inner })))
}
