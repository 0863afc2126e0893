//! The tables and accessors that saving and loading both need.

use super::keys;
use crate::layout::{Owner, RegionId, is_hold, is_timer, is_tip};
use crate::print::inspect::by_state;
use crate::print::printer::Printer;
use crate::print::tokens::{commas, concat, nanoseconds, none, number, option, primitive, some};
use crate::print::{aside, cells, names, place, storage};
use fsm_chart::chart::{Delay, HistoryId, Kind, StateId, Trigger, unraw};
use proc_macro2::TokenStream;
use quote::quote;

fn part(p: &Printer<'_>, state: StateId, key: &str, detail: &TokenStream) -> TokenStream {
    let (rt, state) = (&p.rt, option((state != StateId::ROOT).then(|| p.state(state))));
    quote!(#rt::save::Part { state: #state, key: #key, detail: #detail })
}

fn timer_parts(p: &Printer<'_>, state: StateId, parts: &mut Vec<TokenStream>) {
    let (rt, mut counts) = (&p.rt, std::collections::HashMap::new());
    for id in p.layout.own(state, |it| is_timer(it) || is_hold(it)) {
        let (trigger, mut key) = (&p.chart[id].trigger, keys::of_timer(p.chart, id));
        let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        key.extend((*count > 1).then(|| format!(" #{count}")));
        let timing = match trigger.delay() {
            _ if is_hold(trigger) => quote!(Hold),
            Some(&Delay::Literal { nanos, .. }) => {
                let nanos = nanoseconds(nanos);
                let can_be_spent = p.layout.can_be_spent(id);
                if p.chart[id].label.is_some() {
                    quote!(Labelled { length: #nanos, can_be_spent: #can_be_spent })
                } else if can_be_spent {
                    quote!(Spendable(#nanos))
                } else {
                    quote!(Running(#nanos))
                }
            }
            _ => quote!(Computed),
        };
        let slot = names::slot(p, p.layout.timers.slot(state, Owner::Timer(id)));
        parts.push(part(p, state, &key, &quote!((#slot, #rt::save::Timing::#timing))));
        if matches!(trigger, Trigger::Every(Delay::Computed(_))) {
            let period = names::slot(p, p.layout.timers.slot(state, Owner::Period(id)));
            parts.push(part(
                p,
                state,
                &(key + " period"),
                &quote!((#period, #rt::save::Timing::Period(#slot))),
            ));
        }
    }
    for &slot in p.layout.timers.own(state).iter().filter(|it| matches!(it.owner, Owner::Done(_))) {
        let (key, slot) =
            (format!("{}.done", keys::of_state(p.chart, state)), names::slot(p, slot));
        parts.push(part(p, state, &key, &quote!((#slot, #rt::save::Timing::Done))));
    }
}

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

/// The items about histories that keep data, if there are any.
fn keeping(p: &Printer<'_>) -> Option<TokenStream> {
    let (layout, chart, rt, state_enum) = (p.layout, p.chart, &p.rt, &p.state_enum);
    let (mut keepers, mut arms) = (Vec::new(), Vec::new());
    for id in chart.history_ids().filter(|&id| chart[id].keeps) {
        let (name, parent, deep) =
            (unraw(&chart[id].name), p.state(chart[id].parent), chart[id].deep);
        let [timers, stopwatches] =
            [&layout.timers, &layout.stopwatches].map(|it| number(it.offset(id)));
        keepers.push(quote!(#rt::save::Keeper { history: #name, parent: #parent, deep: #deep, timers: #timers, stopwatches: #stopwatches }));
        let forget = aside::forget(p, id);
        arms.push(quote!(#name => { #forget }));
    }
    let (keepers, arms, str) = (commas(keepers), concat(arms), primitive("str"));
    (!keepers.is_empty()).then(|| {
        quote! {
            const KEEPERS: &'static [#rt::save::Keeper<#state_enum>] = &[#keepers];

            fn forget(&mut self, __history: &#str) { match __history { #arms _ => {} } }
        }
    })
}

/// The implementation, and the length of the longest list that loading must keep track of.
pub fn parts_impl(p: &Printer<'_>) -> (TokenStream, usize) {
    let (chart, core, rt, state_enum) = (p.chart, &p.core, &p.rt, &p.state_enum);
    let fields: Vec<_> = p
        .all_fields()
        .iter()
        .map(|it| {
            let is_child = it.get(chart).is_child;
            part(p, it.0, &keys::of_field(chart, *it), &quote!(#is_child))
        })
        .collect();
    let (mut timers, mut stopwatches) = (Vec::new(), Vec::new());
    for id in chart.state_ids() {
        timer_parts(p, id, &mut timers);
        for &slot in p.layout.stopwatches.own(id) {
            stopwatches.push(part(p, id, &keys::of_state(chart, id), &names::slot(p, slot)));
        }
    }
    let longest = chart.states.len().max(fields.len()).max(timers.len());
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
        quote!((#borrow self) -> (#borrow [#core::Timer], #borrow [#core::Stopwatch]) { (#timers, #borrow #stopwatches) })
    });
    let is_poisoned = place::is_poisoned(p).unwrap_or_else(|| quote!(false));
    let (header, blank, none) =
        (p.impl_header(Some(quote!(#rt::save::Parts))), storage::blank(p, &[]), none());
    let (usize, str, part) = (primitive("usize"), primitive("str"), quote!(#rt::save::Part));
    let [fields, timers, stopwatches] = [fields, timers, stopwatches].map(commas);
    let (recall, remember) = (concat(recall), concat(remember));
    let keeping = keeping(p);
    let parts = quote! {
        #header {
            const FIELDS: &'static [#part<#state_enum, ::core::primitive::bool>] = &[#fields];
            const TIMERS: &'static [#part<#state_enum, (#usize, #rt::save::Timing)>] = &[#timers];
            const STOPWATCHES: &'static [#part<#state_enum, #usize>] = &[#stopwatches];

            fn blank() -> Self { #blank }
            fn place(&mut self, __state: #state_enum) { #place }
            fn recall(&self, __history: &#str) -> ::core::option::Option<Self> { match __history { #recall _ => #none } }
            fn remember(&mut self, __history: &#str, __from: &Self) { match __history { #remember _ => {} } }
            fn clocks #clocks
            fn clocks_mut #clocks_mut
            fn is_poisoned(&self) -> ::core::primitive::bool { #is_poisoned }
            #keeping
        }
    };
    (parts, longest)
}
