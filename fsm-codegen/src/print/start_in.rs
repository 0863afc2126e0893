//! `#[fsm(start_in)]`: the enum of targets, and the methods that take them.

use super::api::{self, ERRORS};
use super::context::{self, Side};
use super::docs::doc;
use super::generics::Params;
use super::printer::Printer;
use super::tokens::{commas, concat, ident, number, ok, option, primitive, some, suffixed};
use super::{derives, names, storage};
use crate::layout::{FieldId, widths};
use crate::lower::initial_entries;
use crate::program::{Call, Local};
use fsm_chart::chart::{Kind, StateId, unraw};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The states that take arguments.
fn takers(p: &Printer<'_>) -> Vec<StateId> {
    p.layout.states(&|id| !FieldId::parameters_of(p.chart, id).is_empty())
}

fn params(p: &Printer<'_>) -> Params {
    let fields = takers(p).into_iter().flat_map(|state| FieldId::parameters_of(p.chart, state));
    p.generics.mentioned_in(&concat(fields.map(|field| p.field_type(field)).collect()))
}

pub fn target_type(p: &Printer<'_>) -> TokenStream {
    let (name, applied) = (suffixed(&p.chart.name, "Target"), params(p).applied());
    quote!(#name #applied)
}

pub fn wanted_type(p: &Printer<'_>) -> TokenStream {
    let room = number(
        widths(p.chart, &|id| usize::from(!FieldId::parameters_of(p.chart, id).is_empty()))[0],
    );
    let (rt, target, states) = (&p.rt, target_type(p), number(p.chart.states.len() - 1));
    quote!(#rt::Wanted<#target, #states, #room>)
}

fn index(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (state, usize) = (p.state(state), primitive("usize"));
    quote!(#state as #usize)
}

pub fn is_wanted(p: &Printer<'_>, state: StateId, route: Option<usize>) -> TokenStream {
    let index = index(p, state);
    route.map(number).map_or_else(
        || quote!(__wanted.has(#index)),
        |route| quote!(__wanted.has_by(#index, #route)),
    )
}

/// A `let` condition that moves the arguments which a caller gave for a state to their locals.
pub fn given(p: &Printer<'_>, state: StateId) -> TokenStream {
    let locals = FieldId::parameters_of(p.chart, state)
        .into_iter()
        .map(|it| names::local(p, Local::Field(it)));
    let (name, variant) = (suffixed(&p.chart.name, "Target"), &p.variants[state.0]);
    let (pattern, index) = (some(&quote!(#name::#variant(#(#locals),*))), index(p, state));
    quote!(let #pattern = __wanted.take(#index))
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.start_in.is_none() {
        return TokenStream::new();
    }
    let mut variants = Vec::new();
    for state in takers(p) {
        let (variant, fields) = (&p.variants[state.0], FieldId::parameters_of(p.chart, state));
        let names: Vec<_> =
            fields.iter().map(|it| format!("`{}`", unraw(&it.get(p.chart).name))).collect();
        let doc = doc(&format!("The state `{}`, with its {}.", unraw(variant), names.join(", ")));
        let types = commas(fields.into_iter().map(|field| p.field_type(field)).collect());
        variants.push(quote!(#doc #variant(#types),));
    }
    let (cfg, vis, state_enum, name) =
        (&p.cfg, &p.vis, &p.state_enum, suffixed(&p.chart.name, "Target"));
    let (params, variants) = (params(p), concat(variants));
    let (declared, bounds) = (params.declared(), params.where_clause());
    let doc = doc(&format!(
        "A state for [`{}`] to start in. One that takes no arguments converts from [`{state_enum}`].",
        unraw(&p.name)
    ));
    let traits = derives::standard(&[("Clone", "clone"), ("Debug", "fmt"), ("PartialEq", "cmp")]);
    let derives = p.derives.forward(traits, true);
    quote!(#cfg #doc #derives #vis enum #name #declared #bounds { #variants #[doc(hidden)] __State(#state_enum) })
}

/// The conversion from a state, and the tables by which `fsm-core` completes a list of targets.
pub fn impls(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.start_in.is_none() {
        return TokenStream::new();
    }
    let (rt, state_enum, target, params) = (&p.rt, &p.state_enum, target_type(p), params(p));
    let place = |state: StateId| Literal::usize_unsuffixed(state.0 - 1);
    let initial = |state| {
        let entry = |(state, route): (StateId, Option<usize>)| {
            let (place, route) = (place(state), option(route.map(number)));
            quote!((#place, #route))
        };
        let entries = commas(initial_entries(p.layout, state).into_iter().map(entry).collect());
        quote!(&[#entries])
    };
    let mut shapes = Vec::new();
    for id in p.chart.state_ids().skip(1) {
        let parent = option(p.chart[id].parent.filter(|&it| it != StateId::ROOT).map(place));
        let (is_parallel, takes, initial) = (
            p.chart[id].kind == Kind::Parallel,
            !FieldId::parameters_of(p.chart, id).is_empty(),
            initial(id),
        );
        shapes.push(quote!(#rt::Shape { parent: #parent, is_parallel: #is_parallel, takes_arguments: #takes, initial: #initial }));
    }
    let arm = |state: StateId| {
        let (variant, index) = (&p.variants[state.0], index(p, state));
        quote!(Self::#variant(..) => (#index, true),)
    };
    let (arms, shapes, first) =
        (concat(takers(p).into_iter().map(arm).collect()), commas(shapes), initial(StateId::ROOT));
    let (declared, bounds, usize, bool) =
        (params.declared(), params.where_clause(), primitive("usize"), primitive("bool"));
    quote! {
        impl #declared ::core::convert::From<#state_enum> for #target #bounds {
            #[inline]
            fn from(state: #state_enum) -> Self { Self::__State(state) }
        }
        impl #declared #rt::Start for #target #bounds {
            type __Of = #state_enum;
            const __INITIAL: #rt::Initial = #first;
            const __SHAPES: &'static [#rt::Shape] = &[#shapes];
            fn __place(&self) -> (#usize, #bool) { match self { #arms Self::__State(state) => (*state as #usize, false) } }
        }
    }
}

pub fn methods(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.start_in.is_none() {
        return TokenStream::new();
    }
    let (wanted, blank) = (quote!(&mut __wanted), storage::blank(p, &[]));
    let work = api::launched(
        p,
        blank.clone(),
        api::run(p, Call::LaunchIn, "__machine", Some(wanted.clone())),
    );
    let (plain, twin) = api::plain_and_twin(p, p.layout.has_budget, &quote!({ #work }));
    let place = api::run(p, Call::PlaceIn, "__machine", Some(wanted)).map(|place| quote!(#place;));
    let refusal = "\n\n# Errors\n\nIf the targets exclude each other, or a state would lack its arguments. No code of the\nmachine has run then.";
    let inner = p
        .chart
        .error
        .as_ref()
        .map(|_| format!("\n\nInside that: {}", ERRORS.to_lowercase()))
        .unwrap_or_default();
    let machine = quote!(Self);
    concat(vec![
        method(
            p,
            "start_in",
            &format!(
                "Enters some states, and whatever they leave open, as [`Self::start`] does.{refusal}{inner}"
            ),
            &p.fallible_type(&machine),
            &plain,
        ),
        method(
            p,
            "try_start_in",
            "[`Self::start_in`], returning any fault instead of panicking.",
            &p.twin_type(&machine),
            &twin,
        ),
        method(
            p,
            "place_in",
            &format!(
                "A machine that is in some states already. Defaults and durations are evaluated, but no hook\nruns and nothing settles.{refusal}"
            ),
            &machine,
            &quote!({ let mut __machine = #blank; #place __machine }),
        ),
    ])
}

fn method(
    p: &Printer<'_>,
    name: &str,
    summary: &str,
    output: &TokenStream,
    value: &TokenStream,
) -> TokenStream {
    let (core, vis, name, doc) = (&p.core, &p.vis, ident(name), doc(summary));
    let (targets, target, wanted) =
        (names::parameter(p, "targets"), target_type(p), wanted_type(p));
    let params = commas(vec![
        quote!(#targets: impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<#target>>),
        context::params(&p.context, Side::Public),
    ]);
    let idle = context::mention(p.context.iter().map(|it| &it.param.name).collect());
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    let (is_async, value) = (p.chart.is_async.then(|| quote!(async)), ok(value));
    quote! {
        #doc
        #vis #is_async fn #name #declared(#params) -> ::core::result::Result<#output, #core::BadTargets> #bounds {
            #idle
            let mut __wanted = <#wanted>::new(#targets)?;
            #value
        }
    }
}
