//! The view of a state's fields that `#[fsm(fields)]` adds.

use super::docs::doc;
use super::generics::Params;
use super::inspect::by_state;
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, none, option_type, some, suffixed};
use super::{derives, names, place};
use crate::layout::FieldId;
use crate::program::Local;
use fsm_chart::chart::{StateId, unraw};
use proc_macro2::TokenStream;
use quote::quote;

fn params(p: &Printer<'_>) -> Params {
    let mut borrow = Params::default();
    borrow.add(&syn::parse2(quote!(<'fields>)).unwrap_or_default());
    borrow.joined(&p.generics.mentioned_in(&concat(p.field_types())))
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.fields.is_none() {
        return TokenStream::new();
    }
    let mut variants = Vec::new();
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let mut members = Vec::new();
        for field in FieldId::all_of(p.chart, state) {
            let (name, ty) = (adopt(&field.get(p.chart).name), p.field_type(field));
            let doc = doc(&format!("Its `{}`.", unraw(&name)));
            members.push(quote!(#doc #name: &'fields #ty));
        }
        let (variant, members) = (&p.variants[state.0], commas(members));
        let doc = doc(&format!("The fields of `{}`.", unraw(variant)));
        variants.push(quote!(#doc #variant { #members }));
    }
    if variants.is_empty() {
        variants.push(quote!(#[doc(hidden)] __None(::core::convert::Infallible, &'fields ())));
    }
    let (cfg, vis, name, params) = (&p.cfg, &p.vis, suffixed(&p.chart.name, "Fields"), params(p));
    let (declared, bounds, variants) = (params.declared(), params.where_clause(), commas(variants));
    let doc = doc(&format!("The fields of an active state of [`{}`].", unraw(&p.name)));
    let debug = p.derives.forward(derives::standard(&[("Debug", "fmt")]), true);
    quote! {
        #cfg #doc #[derive(::core::clone::Clone, ::core::marker::Copy)] #debug
        #vis enum #name #declared #bounds { #variants }
    }
}

pub fn method(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.fields.is_none() {
        return TokenStream::new();
    }
    let (name, none) = (suffixed(&p.chart.name, "Fields"), none());
    let view_of = |state: StateId| {
        let mut members = Vec::new();
        for field in FieldId::all_of(p.chart, state) {
            let (name, local) =
                (adopt(&field.get(p.chart).name), names::local(p, Local::FieldRef(field)));
            members.push(quote!(#name: #local));
        }
        let (variant, members) =
            (&p.variants[state.0], Some(commas(members)).filter(|it| !it.is_empty())?);
        let (view, fields) = (place::view(p, state), some(&quote!(#name::#variant { #members })));
        Some(quote!(if #view { #fields } else { #none }))
    };
    let (vis, state_enum, applied) = (&p.vis, &p.state_enum, params(p).applied());
    let (view, output) =
        (by_state(p, &quote!(state), &view_of, &none), option_type(&quote!(#name #applied)));
    quote! {
        /// The fields of a state, if it has any and is active.
        #vis fn fields<'fields>(&'fields self, state: #state_enum) -> #output { #view }
    }
}
