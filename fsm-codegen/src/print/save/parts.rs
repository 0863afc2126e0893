//! The accessors that saving and loading both need.

use super::{draft, tables};
use crate::layout::{RegionId, is_tip};
use crate::print::inspect::by_state;
use crate::print::printer::Printer;
use crate::print::tokens::{concat, none, primitive, some};
use crate::print::{aside, cells, names, place, storage, unit};
use fsm_chart::chart::{HistoryId, Kind, unraw};
use proc_macro2::TokenStream;
use quote::quote;

/// Stores a region's tip in some machine, without fields.
fn store_tip(
    p: &Printer<'_>,
    machine: &TokenStream,
    region: RegionId,
    tip: TokenStream,
) -> Option<TokenStream> {
    let (cell, field) = (p.layout.cells.root(region), names::region_field(p, region));
    let value = p.layout.cells[cell].is_stored().then(|| cells::at(p, cell, tip))?;
    Some(quote!(#machine.#field = #value))
}

/// The arms of `recall` and `remember`.
fn history_arms(p: &Printer<'_>, id: HistoryId) -> (TokenStream, TokenStream) {
    let (rt, name, parent) = (&p.rt, unraw(&p.chart[id].name), p.chart[id].parent);
    let (then, from, own) = (quote!(__then), quote!(__from), p.layout.regions.of(parent));
    let (field, tip) = (names::history_field(p, id, None), some(&place::tip(p, &from, own)));
    let (mut recall, mut remember) = (Vec::new(), vec![quote!(self.#field = #tip;)]);
    // A region with one tip is active if the parallel state around it is.
    for outer in p.chart.lineage(parent).skip(1).filter(|&it| p.chart[it].kind == Kind::Parallel) {
        recall.extend(store_tip(
            p,
            &then,
            p.layout.regions.of(outer),
            cells::tip_value(p, outer, None),
        ));
    }
    recall.extend(store_tip(p, &then, own, quote!(__tip)));
    for region in p.layout.remembered_regions(id) {
        let (field, tip) =
            (names::history_field(p, id, Some(region)), place::tip(p, &from, region));
        recall.extend(store_tip(p, &then, region, quote!(self.#field)));
        remember.push(quote!(self.#field = #tip;));
    }
    let (recall, remember, recalled) =
        (concat(recall.iter().map(|it| quote!(#it;)).collect()), concat(remember), some(&then));
    let recall = quote!(#name => {
        let (__tip, mut __then) = (self.#field?, <Self as #rt::save::Parts>::blank());
        #recall
        #recalled
    });
    (recall, quote!(#name => { #remember }))
}

/// The method that clears a history which keeps data, if there is one.
fn forget(p: &Printer<'_>) -> Option<TokenStream> {
    let arm = |id: HistoryId| {
        let (name, forget) = (unraw(&p.chart[id].name), aside::forget(p, id));
        quote!(#name => { #forget })
    };
    let arms = concat(p.chart.history_ids().filter(|&id| p.chart[id].keeps).map(arm).collect());
    let str = primitive("str");
    (!arms.is_empty()).then(
        || quote!(fn forget(&mut self, __history: &#str) { match __history { #arms _ => {} } }),
    )
}

pub fn parts_impl(p: &Printer<'_>) -> TokenStream {
    let (chart, rt, state_enum) = (p.chart, &p.rt, &p.state_enum);
    let (timer, stopwatch) = (unit::timer(p), unit::stopwatch(p));
    let store = |id| {
        let tip = is_tip(chart, id).then(|| cells::tip_value(p, id, None))?;
        store_tip(p, &quote!(self), p.layout.regions.of(id), tip)
    };
    let place = by_state(p, &quote!(__state), &store, &quote!({}));
    let (recall, remember): (Vec<_>, Vec<_>) =
        chart.history_ids().map(|id| history_arms(p, id)).unzip();
    let [clocks, clocks_mut] = [(quote!(&), quote!(from_ref)), (quote!(&mut), quote!(from_mut))].map(|(borrow, from)| {
        let timers = match p.layout.timers.len {
            0 => quote!(#borrow []),
            1 => quote!(::core::slice::#from(#borrow self.timer)),
            _ => quote!(#borrow self.timers),
        };
        let stopwatches = if p.layout.stopwatches.len > 0 { quote!(self.stopwatches) } else { quote!([]) };
        quote!((#borrow self) -> (#borrow [#timer], #borrow [#stopwatch]) { (#timers, #borrow #stopwatches) })
    });
    let debts = (p.layout.debts.len > 0).then(|| {
        quote! {
            fn debts(&self) -> &[#rt::Debts] { &self.debts }
            fn debts_mut(&mut self) -> &mut [#rt::Debts] { &mut self.debts }
        }
    });
    let is_poisoned = place::is_poisoned(p).unwrap_or_else(|| quote!(false));
    let (header, blank, none) =
        (p.impl_header(Some(quote!(#rt::save::Parts))), storage::blank(p, &[]), none());
    let (str, recall, remember) = (primitive("str"), concat(recall), concat(remember));
    let (tables, (draft, of_draft), forget) = (tables::all(p), draft::items(p), forget(p));
    quote! {
        #draft
        #header {
            type Timer = #timer;
            type Stopwatch = #stopwatch;
            #tables
            #of_draft
            fn blank() -> Self { #blank }
            fn place(&mut self, __state: #state_enum) { #place }
            fn recall(&self, __history: &#str) -> ::core::option::Option<Self> { match __history { #recall _ => #none } }
            fn remember(&mut self, __history: &#str, __from: &Self) { match __history { #remember _ => {} } }
            fn clocks #clocks
            fn clocks_mut #clocks_mut
            #debts
            fn is_poisoned(&self) -> ::core::primitive::bool { #is_poisoned }
            #forget
        }
    }
}
