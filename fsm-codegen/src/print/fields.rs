//! The views of a state's fields that the options `fields` and `fields_mut` add.

use super::docs::doc;
use super::generics::Params;
use super::inspect::by_state;
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, ident, none, option_type, some, suffixed};
use super::{derives, names, place};
use crate::layout::FieldId;
use crate::program::Local;
use fsm_chart::chart::{StateId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

fn params(p: &Printer<'_>) -> Params {
    let mut borrow = Params::default();
    borrow.add(&syn::parse2(quote!(<'fields>)).unwrap_or_default());
    borrow.joined(&p.generics.mentioned_in(&concat(p.field_types())))
}

/// For each view that the machine has, whether it is the mutable one.
fn views(p: &Printer<'_>) -> impl Iterator<Item = bool> {
    let options = &p.chart.options;
    [options.fields.map(|_| false), options.fields_mut.map(|_| true)].into_iter().flatten()
}

fn enum_name(p: &Printer<'_>, is_mut: bool) -> Ident {
    suffixed(&p.chart.name, if is_mut { "FieldsMut" } else { "Fields" })
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    concat(views(p).map(|is_mut| declare_view(p, is_mut)).collect())
}

pub fn methods(p: &Printer<'_>) -> TokenStream {
    concat(views(p).map(|is_mut| method(p, is_mut)).collect())
}

fn declare_view(p: &Printer<'_>, is_mut: bool) -> TokenStream {
    let mut variants = Vec::new();
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let mut members = Vec::new();
        for field in FieldId::all_of(p.chart, state) {
            let (name, ty) = (adopt(&field.get(p.chart).name), p.field_type(field));
            let doc = doc(&format!("Its `{}`.", unraw(&name)));
            let mutability = (is_mut && !field.get(p.chart).is_child).then(|| quote!(mut));
            members.push(quote!(#doc #name: &'fields #mutability #ty));
        }
        let (variant, members) = (&p.variants[state.0], commas(members));
        let doc = doc(&format!("The fields of `{}`.", unraw(variant)));
        variants.push(quote!(#doc #variant { #members }));
    }
    if variants.is_empty() {
        variants.push(quote!(#[doc(hidden)] __None(::core::convert::Infallible, &'fields ())));
    }
    let (cfg, vis, name, params) = (&p.cfg, &p.vis, enum_name(p, is_mut), params(p));
    let (declared, bounds, variants) = (params.declared(), params.where_clause(), commas(variants));
    let doc = doc(&format!("The fields of an active state of [`{}`].", unraw(&p.name)));
    let debug = p.derives.forward(derives::standard(&[("Debug", "fmt")]), true);
    let copy = (!is_mut).then(|| quote!(#[derive(::core::clone::Clone, ::core::marker::Copy)]));
    quote! {
        #cfg #doc #copy #debug
        #vis enum #name #declared #bounds { #variants }
    }
}

fn method(p: &Printer<'_>, is_mut: bool) -> TokenStream {
    let mutability = is_mut.then(|| quote!(mut));
    let (name, none) = (enum_name(p, is_mut), none());
    let view_of = |state: StateId| {
        let mut members = Vec::new();
        for field in FieldId::all_of(p.chart, state) {
            let (name, local) =
                (adopt(&field.get(p.chart).name), names::local(p, Local::FieldRef(field)));
            members.push(quote!(#name: #local));
        }
        let (variant, members) =
            (&p.variants[state.0], Some(commas(members)).filter(|it| !it.is_empty())?);
        let view = if is_mut { place::view_mut(p, state) } else { place::view(p, state) };
        let fields = some(&quote!(#name::#variant { #members }));
        Some(quote!(if #view { #fields } else { #none }))
    };
    let (vis, state_enum, applied) = (&p.vis, &p.state_enum, params(p).applied());
    let (view, output) =
        (by_state(p, &quote!(state), &view_of, &none), option_type(&quote!(#name #applied)));
    let method = ident(if is_mut { "fields_mut" } else { "fields" });
    quote! {
        /// The fields of a state, if it has any and is active.
        #vis fn #method<'fields>(&'fields #mutability self, state: #state_enum) -> #output { #view }
    }
}
