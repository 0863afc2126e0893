//! `Debug` for a machine that derives it: the active states with their fields, and what else it holds.

use super::printer::Printer;
use super::tokens::{concat, some};
use super::{names, place};
use crate::layout::FieldId;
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
    parts.extend(p.layout.needs.defer.then(|| {
        quote!(if self.kept.has_any() {
            __shown.field("kept", &self.kept);
        })
    }));
    if p.program.can_be_poisoned {
        let is_poisoned = place::is_poisoned(p);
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
