//! The machine's struct, and the data that lasts for one call.

use super::context::Side;
use super::docs::{doc_unless_given, transition_table};
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{concat, ident, none, number, option_type, primitive};
use super::{cells, expr, function, names, place};
use crate::layout::{CellId, RegionId, Settling};
use crate::program::Job;
use fsm_chart::chart::StateId;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// A field of a generated struct, with its type and its first value.
struct Stored(Ident, TokenStream, TokenStream);

fn declared(fields: &[Stored]) -> TokenStream {
    concat(fields.iter().map(|Stored(name, ty, _)| quote!(#name: #ty,)).collect())
}

fn initialized(fields: &[Stored]) -> TokenStream {
    concat(fields.iter().map(|Stored(name, _, value)| quote!(#name: #value,)).collect())
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let (cfg, vis, name, params) = (&p.cfg, &p.vis, &p.name, &p.generics.of_struct);
    let doc = doc_unless_given(&p.chart[StateId::ROOT].attrs, || "A state machine.".to_owned());
    let (attrs, table) = (concat(p.derives.attrs.clone()), transition_table(p.chart));
    let (generics, bounds, fields) =
        (params.declared_with_defaults(), params.where_clause(), declared(&stored(p, None)));
    quote!(#cfg #doc #attrs #table #vis struct #name #generics #bounds { #fields })
}

/// A machine whose states are yet to be stored.
pub fn blank(p: &Printer<'_>, first_value: Option<TokenStream>) -> TokenStream {
    let fields = initialized(&stored(p, first_value));
    quote!(Self { #fields })
}

/// Makes a machine whose initial states are stored, and yet to be entered.
pub fn constructor(p: &Printer<'_>) -> TokenStream {
    let begin = &p.program.functions[p.program.of_job[&Job::Begin].0];
    let first_value =
        p.program.first_value.as_ref().map(|it| expr::expr(&Frame { p, function: begin }, it));
    let mut body = blank(p, first_value);
    if begin.is_live {
        let place = function::call(p, begin, &ident("__machine"), Vec::new(), Side::Private);
        body = quote!(let mut __machine = #body; #place; __machine);
    }
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    quote!(#[inline] fn __new #declared() -> Self #bounds { #body })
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

fn stored(p: &Printer<'_>, mut first_value: Option<TokenStream>) -> Vec<Stored> {
    let (layout, core, rt) = (p.layout, &p.core, &p.rt);
    let (mut fields, mut with_data) = (Vec::new(), Vec::new());
    for region in layout.regions.ids() {
        let (cell, given) = (layout.cells.root(region), first_value.take());
        if layout.cells[cell].is_stored() {
            let value = given.unwrap_or_else(|| blank_cell(p, cell));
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
    for history in p.chart.history_ids() {
        let own = cells::tip_type(p, layout.regions.of(p.chart[history].parent));
        fields.push(Stored(names::history_field(p, history, None), option_type(&own), none()));
        for region in layout.remembered_regions(history) {
            let first = || cells::tip_value(p, layout.regions[region].tips[0], None);
            let value = cells::inactive_tip(p, region).unwrap_or_else(first);
            fields.push(Stored(
                names::history_field(p, history, Some(region)),
                cells::tip_type(p, region),
                value,
            ));
        }
    }
    if layout.timers.len == 1 {
        fields.push(Stored(ident("timer"), quote!(#core::Timer), quote!(#core::Timer::new())));
    }
    for (name, ty, len, least) in [
        ("timers", "Timer", layout.timers.len, 2),
        ("stopwatches", "Stopwatch", layout.stopwatches.len, 1),
    ] {
        let (ty, count) = (ident(ty), number(len));
        fields.extend((len >= least).then(|| {
            Stored(ident(name), quote!([#core::#ty; #count]), quote!([#core::#ty::new(); #count]))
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

fn age_type(p: &Printer<'_>) -> TokenStream {
    let rt = &p.rt;
    if p.layout.needs.expiry { quote!(#rt::Expiry) } else { quote!(()) }
}

fn queues_events(p: &Printer<'_>) -> bool {
    p.layout.settling == Settling::Loop && p.layout.needs.raise()
}

pub fn run_type(p: &Printer<'_>) -> TokenStream {
    let (name, event) = (names::private_type(p, "Run"), &p.event.ty);
    if queues_events(p) { quote!(#name::<#event>) } else { quote!(#name) }
}

pub fn run_struct(p: &Printer<'_>) -> TokenStream {
    let (cfg, name, fields) =
        (&p.cfg, names::private_type(p, "Run"), declared(&run_fields(p, false)));
    let event = queues_events(p).then(|| quote!(<__Event>));
    if fields.is_empty() { fields } else { quote!(#cfg struct #name #event { #fields }) }
}

pub fn begin_run(p: &Printer<'_>, is_running: bool) -> TokenStream {
    let (ty, fields) = (run_type(p), initialized(&run_fields(p, is_running)));
    quote!(let __run = &mut #ty { #fields };)
}

fn run_fields(p: &Printer<'_>, is_running: bool) -> Vec<Stored> {
    let (layout, needs, rt, mut fields) = (p.layout, &p.layout.needs, &p.rt, Vec::new());
    let (steps, room) =
        (Literal::u32_unsuffixed(p.chart.options.max_steps), number(p.chart.options.queue));
    let mut add = |name, ty: TokenStream, arguments: TokenStream| {
        fields.push(Stored(ident(name), quote!(#rt::#ty<#arguments>), quote!(#rt::#ty::new())));
    };
    if layout.has_budget {
        add("budget", quote!(Budget), quote!(#steps, #room));
    }
    if queues_events(p) {
        add("raised", quote!(Raised), quote!(__Event, #room));
    }
    if layout.settling == Settling::Loop && needs.done() {
        let (state, listeners) = (&p.state_enum, number(needs.listeners.len()));
        let room = number(2 * needs.listeners.len() + p.chart.options.queue.min(64));
        add("finished", quote!(Finished), quote!(#state, #room, #listeners));
    }
    if needs.defer {
        add("round", quote!(Round), age_type(p));
    }
    let (bool, marks) = (primitive("bool"), number(layout.marks.len));
    fields.extend(
        (layout.marks.len > 0)
            .then(|| Stored(ident("marks"), quote!([#bool; #marks]), quote!([false; #marks]))),
    );
    for state in layout.states(&|id| needs.watched[id.0]) {
        let value = if is_running { place::is_active(p, state) } else { quote!(false) };
        fields.push(Stored(names::about(p, "in", state), bool.clone(), value));
    }
    for id in p.chart.transition_ids().filter(|&id| layout.counts_attempts(id)) {
        fields.push(Stored(names::transition_variant(p, id), primitive("usize"), quote!(0)));
    }
    fields
}
