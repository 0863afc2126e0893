//! The hidden methods through which an engine's plugin runs a machine, and reaches the entities in it.

use super::printer::Printer;
use super::tokens::{commas, concat, duration, ident, none, number, option_type, primitive, some};
use super::{api, aside, context, function, names, place, unit};
use crate::layout::{FieldId, is_driven_at_once, keep, rounds};
use crate::program::{Job, Local};
use fsm_chart::chart::RESUME;
use proc_macro2::TokenStream;
use quote::quote;

/// Runs `update`, a phase by its place, or `resume`. It is always inlined, so that a loop over entities
/// is as tight as a hand-written one. It resumes observers and children even with no `resume` hook.
pub fn round(p: &Printer<'_>) -> TokenStream {
    if !is_driven_at_once(p.chart) {
        return TokenStream::new();
    }
    let (rt, dt, usize) = (&p.rt, ident("__dt"), primitive("usize"));
    let arm = |phase: Option<usize>| {
        let pattern = match phase {
            None => none(),
            Some(RESUME) => some(&quote!(#rt::RESUME)),
            Some(phase) => some(&quote::ToTokens::into_token_stream(number(phase))),
        };
        let body = api::round_twin(p, phase, &dt);
        quote!(#pattern => #body,)
    };
    let (arms, phase, duration) =
        (concat(rounds(p.chart).into_iter().map(arm).collect()), option_type(&usize), duration());
    let own = quote!(&mut self, __phase: #phase, #dt: #duration);
    let count = unit::tick(p)
        .map(|_| unit::scaled(p, "count", quote!(#dt)))
        .map(|it| quote!(let #dt = #it;));
    let params = commas(vec![own, context::params(&p.context, context::Side::Public)]);
    let idle = context::mention(p.context.iter().map(|it| &it.param.name).collect());
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    let output = p.twin_type(&p.outcome_type());
    quote! {
        #[inline(always)]
        fn __try_round #declared(#params) -> #output #bounds {
            #idle
            #count
            match __phase { #arms _ => ::core::result::Result::Ok(#rt::UNHANDLED) }
        }
    }
}

/// The items of `Machine`.
pub fn machine_items(p: &Printer<'_>) -> TokenStream {
    let (outlasts, visit) = (outlasts(p), visit(p));
    quote!(#outlasts #visit)
}

fn outlasts(p: &Printer<'_>) -> Option<TokenStream> {
    let function = p.program.live(Job::Outlasts).filter(|_| is_driven_at_once(p.chart))?;
    let (bool, duration) = (primitive("bool"), duration());
    let call = function::call(
        p,
        function,
        &ident("self"),
        vec![unit::to_count(p, unit::scaled(p, "count", quote!(dt)))],
        context::Side::Public,
    );
    Some(quote!(#[inline(always)] fn __outlasts(&self, dt: #duration) -> #bool { #call }))
}

/// There is one if a plugin could run the machine and it holds anything.
fn visit(p: &Printer<'_>) -> Option<TokenStream> {
    let is_child = p.chart.options.child.is_some() && !p.chart.is_async;
    if !is_child && !is_driven_at_once(p.chart) {
        return None;
    }
    let (rt, mut visits) = (&p.rt, Vec::new());
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let (view, each) = (place::view_mut(p, state), each_of(p, FieldId::all_of(p.chart, state)));
        visits.push(quote!(if #view { #each }));
        if let Some((pattern, aside)) = aside::of_locals(p, state, Local::FieldRef) {
            let each = each_of(p, keep::fields(p.chart, state));
            visits.push(quote!(if let #pattern = &mut self.#aside { #each }));
        }
    }
    visits.extend(p.layout.needs.defer.then(|| quote!(self.kept.visit(__visitor);)));
    let visits = Some(concat(visits)).filter(|it| !it.is_empty())?;
    Some(
        quote!(fn __visit(&mut self, __visitor: &mut impl #rt::Visitor) where Self: 'static { #visits }),
    )
}

fn each_of(p: &Printer<'_>, fields: Vec<FieldId>) -> TokenStream {
    let visit = |field: FieldId| {
        let (core, local) = (&p.core, names::local(p, Local::FieldRef(field)));
        match field.get(p.chart).is_child {
            true => quote!(#core::Machine::__visit(#local, __visitor);),
            false => quote!(__visitor.visit(#local);),
        }
    };
    concat(fields.into_iter().map(visit).collect())
}
