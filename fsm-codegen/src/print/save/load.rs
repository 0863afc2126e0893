//! Loading with the context: the method of `#[fsm(load)]`, and the same for a parent to call.

use super::draft;
use crate::layout::gains;
use crate::print::context::{self, Side};
use crate::print::docs::doc;
use crate::print::generics::Params;
use crate::print::printer::Printer;
use crate::print::tokens::{commas, ident, ok};
use crate::print::{child, lint_attrs, names};
use proc_macro2::{Span, TokenStream};
use quote::quote;

pub fn impls(p: &Printer<'_>) -> TokenStream {
    if !gains::is_loaded_in_context(p.chart) {
        return TokenStream::new();
    }
    let (rt, attrs, header) = (&p.rt, lint_attrs(p), p.impl_header(None));
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    let (is_async, params) =
        (p.chart.is_async.then(|| quote!(async)), context::params(&p.context, Side::Public));
    let mention = context::mention(p.context.iter().map(|it| &it.param.name).collect());
    let (fill, method, for_parent) = (draft::fill(p, true), method(p), for_parent(p));
    quote! {
        #attrs
        #header {
            #method
            #is_async fn __fill_loaded #declared(__loaded: #rt::save::Loaded<Self>, #params) -> Self #bounds { #mention #fill }
        }
        #for_parent
    }
}

fn filled(p: &Printer<'_>, loaded: TokenStream) -> TokenStream {
    let (machine, types, wait) = (p.machine_type(), p.generics.of_method.turbofish(), p.wait());
    let arguments = commas(vec![loaded, context::arguments(&p.context, Side::Public)]);
    quote!(<#machine>::__fill_loaded #types(#arguments) #wait)
}

fn method(p: &Printer<'_>) -> Option<TokenStream> {
    p.chart.options.load?;
    let (rt, vis, d) = (&p.rt, &p.vis, ident(&p.generics.unused_name("D")));
    let de = syn::Lifetime::new(&p.generics.unused_name("'de"), Span::call_site());
    let mut own = Params::default();
    own.add(
        &syn::parse2(quote!(<#de, #d: #rt::save::serde::Deserializer<#de>>)).unwrap_or_default(),
    );
    let generics = p.generics.of_method.joined(&own);
    let (declared, predicates) = (generics.declared(), generics.predicates());
    let (input, params) =
        (names::parameter(p, "deserializer"), context::params(&p.context, Side::Public));
    let (is_async, machine) =
        (p.chart.is_async.then(|| quote!(async)), ok(&filled(p, quote!(__loaded))));
    let doc = doc(
        "Loads a save as `Deserialize` does, but with the context. A field that the machine has gained\nsince gets its default, a timer its length, and a child its initial states. No hook runs.\n\n# Errors\n\nIf the save is damaged, or does not fit the machine.",
    );
    Some(quote! {
        #doc
        #vis #is_async fn load #declared(#input: #d, #params) -> ::core::result::Result<Self, #d::Error>
        where #(#predicates,)* Self: #rt::save::Load<#de>
        {
            let __loaded = <Self as #rt::save::Load<#de>>::read(#input, #rt::save::Means::Context)?;
            #machine
        }
    })
}

/// A `__run` like that for requests, so that the parent's arguments fit it too.
fn for_parent(p: &Printer<'_>) -> Option<TokenStream> {
    p.chart.options.child?;
    let (core, rt, vis, attrs) = (&p.core, &p.rt, &p.vis, lint_attrs(p));
    let (call, machine) = (names::private_type(p, "Call"), p.machine_type());
    let own = child::params_of_call(p, TokenStream::new());
    let (own_declared, own_bounds) = (own.declared(), own.where_clause());
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    let (is_async, params) =
        (p.chart.is_async.then(|| quote!(async)), context::params(&p.context, Side::Public));
    let filled = filled(p, quote!(self.1));
    Some(quote! {
        #attrs
        impl #own_declared #call<&mut #machine, #rt::save::Loaded<#machine>, __COPIES> #own_bounds {
            #[doc(hidden)]
            #vis #is_async fn __run #declared(self, #params) -> #rt::child::Reply<#core::Fault> #bounds {
                *self.0 = #filled;
                #rt::child::Reply::idle()
            }
        }
    })
}
