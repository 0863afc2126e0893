//! The machine's struct.

use super::context::Side;
use super::docs::{doc_unless_given, transition_table};
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{concat, ident, none, number, option_type};
use super::{aside, cells, expr, function, names, unit};
use crate::layout::{CellId, RegionId};
use crate::program::{Job, Store};
use fsm_chart::chart::{HistoryId, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// A field of a generated struct, with its type and its first value.
pub struct Stored(pub Ident, pub TokenStream, pub TokenStream);

pub fn declared(fields: &[Stored]) -> TokenStream {
    concat(fields.iter().map(|Stored(name, ty, _)| quote!(#name: #ty,)).collect())
}

pub fn initialized(fields: &[Stored]) -> TokenStream {
    concat(fields.iter().map(|Stored(name, _, value)| quote!(#name: #value,)).collect())
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let (cfg, vis, name, params) = (&p.cfg, &p.vis, &p.name, &p.generics.of_struct);
    let doc = doc_unless_given(&p.chart[StateId::ROOT].attrs, || "A state machine.".to_owned());
    let (attrs, table) = (concat(p.derives.attrs.clone()), transition_table(p.chart));
    let (generics, bounds, fields) =
        (params.declared_with_defaults(), params.where_clause(), declared(&stored(p, &[])));
    quote!(#cfg #doc #attrs #table #vis struct #name #generics #bounds { #fields })
}

/// A machine whose states are yet to be stored.
pub fn blank(p: &Printer<'_>, first_values: &[Store<'_>]) -> TokenStream {
    let fields = initialized(&stored(p, first_values));
    quote!(Self { #fields })
}

/// Makes a machine whose initial states are stored, and yet to be entered.
pub fn constructor(p: &Printer<'_>) -> TokenStream {
    let begin = &p.program.functions[p.program.of_job[&Job::Begin].0];
    let mut body = blank(p, &p.program.first_values);
    if begin.is_live {
        let place = function::call(p, begin, &ident("__machine"), Vec::new(), Side::Private);
        body = quote!(let mut __machine = #body; #place; __machine);
    }
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    quote!(#[inline] fn __unstarted #declared() -> Self #bounds { #body })
}

/// Some value of a region's cell that takes no fields.
fn blank_cell(p: &Printer<'_>, cell: CellId) -> TokenStream {
    let (region, name) = (p.layout.cells[cell].region, p.names.cell(cell));
    let (first, tip) = (p.layout.cells[cell].variants[0], p.layout.regions[region].tips[0]);
    match p.layout.regions[region].is_permanent {
        false => quote!(#name::__Inactive),
        true if p.chart[first].fields.is_empty() => {
            cells::variant(p, first, None, Vec::new(), None)
        }
        true => cells::poisoned(p, cell, &cells::tip_value(p, tip, None)),
    }
}

fn stored(p: &Printer<'_>, first_values: &[Store<'_>]) -> Vec<Stored> {
    let (layout, timer, rt) = (p.layout, unit::timer(p), &p.rt);
    let frame = Frame { p, function: &p.program.functions[p.program.of_job[&Job::Begin].0] };
    let (mut fields, mut with_data) = (Vec::new(), Vec::new());
    for region in layout.regions.ids() {
        let cell = layout.cells.root(region);
        if layout.cells[cell].is_stored() {
            let given = first_values.iter().find(|it| it.cell == cell);
            let value =
                given.map_or_else(|| blank_cell(p, cell), |it| expr::expr(&frame, &it.value));
            let list = if layout.cells[cell].has_data() { &mut with_data } else { &mut fields };
            list.push(Stored(names::region_field(p, region), cells::cell_type(p, cell), value));
        }
    }
    // Fields are dropped in the order of their declaration, and inner regions should go first.
    fields.extend(with_data.into_iter().rev());
    // With nothing to tell apart, this still gives `Option` a value to spare.
    if fields.is_empty() {
        let (state, tip) = (&p.state_enum, layout.regions[RegionId::BODY].tips[0]);
        fields.push(Stored(ident("state"), quote!(#state), p.state(tip)));
    }
    fields.extend(p.chart.history_ids().flat_map(|history| of_history(p, history)));
    if layout.timers.len == 1 {
        fields.push(Stored(ident("timer"), timer.clone(), quote!(#timer::new())));
    }
    for (name, ty, len, least) in [
        ("timers", timer, layout.timers.len, 2),
        ("stopwatches", unit::stopwatch(p), layout.stopwatches.len, 1),
    ] {
        let count = number(len);
        fields.extend(
            (len >= least)
                .then(|| Stored(ident(name), quote!([#ty; #count]), quote!([#ty::new(); #count]))),
        );
    }
    for (name, ty, blank, bank) in
        [("debts", "Debts", "NONE", &layout.debts), ("told", "Told", "NOTHING", &layout.told)]
    {
        let (ty, blank, count) = (ident(ty), ident(blank), number(bank.len));
        fields.extend((bank.len > 0).then(|| {
            Stored(ident(name), quote!([#rt::#ty; #count]), quote!([#rt::#ty::#blank; #count]))
        }));
    }
    if layout.needs.defer {
        let (event, age, room) = (&p.event.ty, age_type(p), number(p.chart.options.queue));
        fields.push(Stored(
            ident("kept"),
            quote!(#rt::Kept<#event, #age, #room>),
            quote!(#rt::Kept::empty()),
        ));
    }
    fields.extend(
        p.marker().map(|ty| Stored(ident("marker"), ty, quote!(::core::marker::PhantomData))),
    );
    fields
}

/// What a history records, and then any fields that it keeps.
pub fn of_history(p: &Printer<'_>, history: HistoryId) -> Vec<Stored> {
    let own = cells::tip_type(p, p.layout.regions.of(p.chart[history].parent));
    let mut fields =
        vec![Stored(names::history_field(p, history, None), option_type(&own), none())];
    for region in p.layout.remembered_regions(history) {
        let first = || cells::tip_value(p, p.layout.regions[region].tips[0], None);
        let value = cells::inactive_tip(p, region).unwrap_or_else(first);
        let name = names::history_field(p, history, Some(region));
        fields.push(Stored(name, cells::tip_type(p, region), value));
    }
    fields.append(&mut aside::stored(p, history));
    fields
}

pub fn age_type(p: &Printer<'_>) -> TokenStream {
    let rt = &p.rt;
    if p.layout.needs.expiry { quote!(#rt::Expiry) } else { quote!(()) }
}
