//! `#[fsm(drive)]`: the traits that step a machine from generic code.

use super::generics::Params;
use super::printer::Printer;
use super::start_in;
use super::tokens::{
    adopt_all, commas, concat, duration, ident, number, option_type, primitive, tuple,
};
use super::types::name_impl_traits;
use super::unit;
use fsm_chart::chart::{Events, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The context as one type, and the parameters that stand in it for each `impl Trait`.
fn nameable_context(p: &Printer<'_>) -> (TokenStream, Params) {
    let (mut added, mut types) = (Vec::new(), Vec::new());
    for it in &p.context {
        let name_for = |at| p.generics.unused_name(&format!("Impl{at}"));
        types.push(name_impl_traits(adopt_all(&it.param.ty), &name_for, &mut added));
    }
    let (added, mut params) = (commas(added), Params::default());
    params.add(&syn::parse2(quote!(<#added>)).unwrap_or_default());
    (tuple(types), params)
}

/// The name by which the impls of a machine with `error:` know that type, and its declaration.
fn aliased_error(p: &Printer<'_>) -> Option<(Ident, Params)> {
    p.chart.error.as_ref()?;
    let (core, error, alias) = (&p.core, p.error_type(), ident(&p.generics.unused_name("__Error")));
    let mut generics: syn::Generics = syn::parse2(quote!(<#alias>)).unwrap_or_default();
    generics.where_clause =
        syn::parse2(quote!(where #error: #core::__private::Alias<Same = #alias>)).ok();
    let mut params = Params::default();
    params.add(&generics);
    Some((alias, params))
}

/// `Drive` or `Handle` in the form that suits the machine. `fsm-core` gives a machine without `error:`
/// the `Try` form too.
fn trait_path(p: &Printer<'_>, name: &str) -> TokenStream {
    let (core, prefix) = (&p.core, if p.chart.is_async { "Async" } else { "" });
    if p.chart.error.is_some() {
        let name = ident(&format!("{prefix}Try{name}"));
        quote!(#core::fallible::#name)
    } else {
        let name = ident(&format!("{prefix}{name}"));
        quote!(#core::#name)
    }
}

pub fn impls(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.drive.is_none() {
        return TokenStream::new();
    }
    let (core, rt, state_enum, duration) = (&p.core, &p.rt, &p.state_enum, duration());
    let ((context, added), mut arguments) = (nameable_context(p), Vec::new());
    for (at, it) in p.context.iter().enumerate() {
        let (at, reborrow) = (number(at), it.is_mut.then(|| quote!(&mut *)));
        arguments.push(if p.context.len() == 1 {
            quote!(#reborrow *cx)
        } else {
            quote!(#reborrow cx.#at)
        });
    }
    let (arguments, types, wait) = (commas(arguments), p.generics.of_method.turbofish(), p.wait());
    let (error, of_error) = aliased_error(p).unzip();
    let added = added.joined(&of_error.unwrap_or_default());
    let is_async = p.chart.is_async.then(|| quote!(async));
    let call_of = |name: Ident, before: TokenStream| {
        let call = quote!(Self::#name #types(#before #arguments) #wait);
        if error.is_some() { quote!(#core::__private::Alias::aliased(#call)) } else { call }
    };
    let call = |name: &str, before| call_of(ident(&format!("try_{name}")), before);
    let result_of = |output: &TokenStream| match &error {
        Some(error) => quote!(::core::result::Result<#output, #core::Failure<#error>>),
        None => p.result_type(output),
    };
    let method = |name: &str, params: TokenStream, output: TokenStream, body: TokenStream| {
        let (name, output) = (ident(&format!("try_{name}")), result_of(&output));
        quote!(#[inline] #is_async fn #name(#params cx: &mut #context) -> #output { #body })
    };
    let header = |name: &str, arguments: TokenStream, own: &Params| {
        let of_trait = trait_path(p, name);
        let (params, ty) = (p.generics.of_struct.joined(own).joined(&added), p.machine_type());
        let (declared, bounds) = (params.declared(), params.where_clause());
        quote!(impl #declared #of_trait<#arguments> for #ty #bounds)
    };

    let (nothing, outcome, str) =
        (quote!(::core::result::Result::Ok(#rt::UNHANDLED)), p.outcome_type(), primitive("str"));
    let (names, mut phases) = (p.chart.phases.iter().map(unraw).collect::<Vec<_>>(), Vec::new());
    let dt = unit::scaled(p, "count", quote!(dt));
    for name in &names {
        let call = call(name, quote!(self, #dt,));
        phases.push(quote!(#name => #call,));
    }
    let phases = concat(phases);
    let goto =
        if p.layout.needs.goto { call("goto", quote!(self, state,)) } else { nothing.clone() };
    let round = (!p.chart.is_async).then(|| {
        let (phase, output) = (option_type(&primitive("usize")), result_of(&outcome));
        let call = call_of(ident("__try_round"), quote!(self, phase, dt,));
        quote!(#[inline(always)] fn __round(&mut self, phase: #phase, dt: #duration, cx: &mut #context) -> #output { #call })
    });
    let (start_in, targeted) = p.chart.options.start_in.filter(|_| !p.chart.is_async).map(|_| {
        let (result, target) = (quote!(::core::result::Result), start_in::target_type(p));
        let (failure, aliased) = match &error {
            Some(error) => (quote!(#core::Failure<#error>), quote!(.map(#core::__private::Alias::aliased))),
            None => (quote!(#core::Fault), TokenStream::new()),
        };
        let header = p.impl_header(Some(quote!(#rt::Targeted)));
        let method = quote! {
            fn __start_in(targets: impl ::core::iter::Iterator<Item = <Self as #rt::Targeted>::Target>, cx: &mut #context) -> #result<#result<Self, #failure>, #core::BadTargets> {
                Self::try_start_in #types(targets, #arguments) #aliased
            }
        };
        (method, quote!(#header { type Target = #target; }))
    }).unzip();
    let methods = concat(vec![
        method("start", TokenStream::new(), quote!(Self), call("start", TokenStream::new())),
        method(
            "update",
            quote!(&mut self, dt: #duration,),
            outcome.clone(),
            call("update", quote!(self, #dt,)),
        ),
        method(
            "phase",
            quote!(&mut self, name: &#str, dt: #duration,),
            outcome.clone(),
            quote!(match name { #phases _ => #nothing }),
        ),
        method("goto", quote!(&mut self, state: #state_enum,), outcome.clone(), goto),
        method("restart", quote!(&mut self,), quote!(()), call("restart", quote!(self,))),
        method("stop", quote!(self,), quote!(()), call("stop", quote!(self,))),
        quote!(#round #start_in),
    ]);
    let race = super::race::of_trait(p, || call_of(ident("__try_race"), quote!(self, baton,)));
    let race = race.map(|body| {
        method("race", quote!(&mut self, baton: &#rt::race::Baton,), outcome.clone(), body)
    });
    // A driver asks for `Handle`, which a machine without events has for events that cannot exist.
    let (event, offer) = match p.chart.events {
        Events::None => (quote!(::core::convert::Infallible), quote!(match event {})),
        _ => (p.event.ty.clone(), call("handle", quote!(self, event,))),
    };
    let handle = header("Handle", quote!(#event, #context), &p.generics.of_handler);
    let offer = method("handle", quote!(&mut self, event: #event,), outcome, offer);
    let drive = header("Drive", context.clone(), &p.generics.of_method);
    let error = error.map(|error| quote!(type Error = #error;));
    quote!(#drive { #error const PHASES: &'static [&'static #str] = &[#(#names),*]; #methods #race } #handle { #offer } #targeted)
}
