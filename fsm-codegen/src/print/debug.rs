//! `Debug` for a machine that derives it: the active states with their fields, and what else it holds.

use super::printer::Printer;
use super::tokens::{concat, some};
use super::{aside, names, place};
use crate::layout::{FieldId, keep};
use crate::program::Local;
use fsm_chart::chart::unraw;
use proc_macro2::TokenStream;
use quote::quote;

pub fn debug_impl(p: &Printer<'_>) -> TokenStream {
    let Some(condition) = p.derives.debug_condition() else { return TokenStream::new() };
    let mut views = Vec::new();
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let mut shows = Vec::new();
        for field in FieldId::all_of(p.chart, state) {
            let (name, local) =
                (unraw(&field.get(p.chart).name), names::local(p, Local::FieldRef(field)));
            let show = quote!(__shown.field(#name, #local););
            shows.push(super::tokens::located_at(show, field.get(p.chart).name.span()));
        }
        let (it, view, shows) = (p.state(state), place::view(p, state), concat(shows));
        views.push(quote!(if __state == #it { if #view { #shows } }));
    }
    let mut parts = Vec::new();
    for history in p.chart.history_ids() {
        let (name, field, tip) = (
            unraw(&p.chart[history].name),
            names::history_field(p, history, None),
            some(&quote!(__tip)),
        );
        parts.push(quote!(if let #tip = &self.#field { __shown.field(#name, __tip); }));
    }
    for state in p.chart.state_ids() {
        let Some((pattern, aside)) = aside::of_locals(p, state, Local::FieldRef) else { continue };
        let show = |field: FieldId| {
            let name = format!(
                "{}.{}",
                names::state_name(p.chart, state),
                unraw(&field.get(p.chart).name)
            );
            let local = names::local(p, Local::FieldRef(field));
            super::tokens::located_at(
                quote!(__shown.field(#name, #local);),
                field.get(p.chart).name.span(),
            )
        };
        let shows = concat(keep::fields(p.chart, state).into_iter().map(show).collect());
        parts.push(quote!(if let #pattern = &self.#aside { #shows }));
    }
    parts.extend(p.layout.needs.defer.then(|| {
        quote!(if self.kept.has_any() {
            __shown.field("kept", &self.kept);
        })
    }));
    if let Some(is_poisoned) = place::is_poisoned(p) {
        parts.push(quote!(if #is_poisoned { __shown.field("poisoned", &true); }));
    }
    let (rt, debug, views, parts) =
        (&p.rt, quote!(::core::fmt::Debug), concat(views), concat(parts));
    let header = p.bounded_header(&debug, &debug);
    quote! {
        #condition #header {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut __shown = #rt::show(self, formatter, |__state, __shown| { #views });
                #parts
                __shown.finish()
            }
        }
    }
}
