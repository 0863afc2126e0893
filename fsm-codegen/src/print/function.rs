//! The program's functions, as private methods, and calls of them.

use super::context::{self, Side};
use super::op::{self, Frame};
use super::printer::Printer;
use super::tokens::{
    braces, commas, concat, located_at, number, ok, option_type, ours, primitive, tuple,
};
use super::{cells, names, parent, run, start_in, unit};
use crate::program::{Function, Inlining, Job, Local, Op, Receiver, Returns};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// Inlining is forced only in optimized builds, as elsewhere nothing would fold away.
pub fn inline(inlining: Inlining) -> TokenStream {
    match inlining {
        Inlining::Always => quote! {
            #[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))]
        },
        Inlining::Likely => quote!(#[inline]),
        Inlining::Never => quote!(#[inline(never)]),
    }
}

pub fn all(p: &Printer<'_>) -> TokenStream {
    let live =
        p.program.functions.iter().filter(|it| it.is_live && super::api::constant(it).is_none());
    concat(live.map(|function| define(p, function)).collect())
}

fn define(p: &Printer<'_>, function: &Function<'_>) -> TokenStream {
    let Function { job, access, .. } = function;
    let mut params = Vec::new();
    params.push(match access.receiver {
        Receiver::None => TokenStream::new(),
        Receiver::Shared => quote!(&self),
        Receiver::Exclusive => quote!(&mut self),
    });
    for &local in &function.params {
        let is_mut = match local {
            Local::Event | Local::Error => access.changes_event,
            Local::Step => *job == Job::Settle,
            _ => matches!(local, Local::Left | Local::Visit),
        };
        let (is_mut, name, ty) =
            (is_mut.then(|| quote!(mut)), names::local(p, local), type_of(p, local));
        params.push(quote!(#is_mut #name: #ty));
    }
    if access.run {
        let run = run::run_type(p);
        params.push(quote!(__run: &mut #run));
    }
    let (mut body, mut span) = (Vec::new(), Span::call_site());
    if access.context {
        let taken = context::of(p, access);
        params.push(context::params(&taken, Side::Private));
        let idle = access
            .idle_context
            .iter()
            .filter(|at| !access.omitted_context.contains(at))
            .map(|&at| &p.context[at]);
        body.push(context::mention(
            idle.filter(|it| it.is_plain && !it.is_renamed).map(|it| &it.passed_as).collect(),
        ));
        body.extend(context::check_passable(p, &taken, Side::Private));
    }
    if access.has_user_code {
        // `-C instrument-coverage` counts only the lines that lie between a function's braces.
        span = p.chart.braces;
    }
    body.push(op::block(&Frame { p, function }, &function.body, true));
    let runs_out = function.returns == Returns::Nothing
        && !matches!(function.body.last(), Some(Op::Return(_)));
    body.extend((access.can_fail && runs_out).then(|| ok(&quote!(()))));
    let mut output = match &function.returns {
        Returns::Nothing => quote!(()),
        Returns::Like(local) => type_of(p, *local),
        Returns::Tuple(locals) => tuple(locals.iter().map(|&local| type_of(p, local)).collect()),
    };
    if access.can_fault {
        output = p.result_type(&output);
    }
    if access.can_fail {
        output = p.fallible_type(&output);
    }
    let output = (access.can_fault || access.can_fail || function.returns != Returns::Nothing)
        .then(|| quote!(-> #output));
    let generics = access.generics.then_some(&p.generics.of_handler);
    let (declared, bounds) =
        (generics.map(|it| it.declared()), generics.map(|it| it.where_clause()));
    let (inline, name) = (inline(function.inlining), names::job(p, *job));
    let is_async = access.awaits.then(|| quote!(async));
    let (params, body) = (commas(params), braces(concat(body), span));
    let is_const = (*job == Job::New && p.chart.options.const_new.is_some()).then(|| quote!(const));
    quote!(#inline #is_const #is_async fn #name #declared(#params) #output #bounds #body)
}

/// A call on some machine, with the arguments that come before what the function always needs.
pub fn call(
    p: &Printer<'_>,
    function: &Function<'_>,
    machine: &dyn ToTokens,
    mut arguments: Vec<TokenStream>,
    side: Side,
) -> TokenStream {
    let access = &function.access;
    arguments.extend(access.run.then(|| quote!(__run)));
    arguments.extend(access.context.then(|| context::arguments(&context::of(p, access), side)));
    let types = p.generics.of_method.turbofish().filter(|_| access.generics);
    let (name, arguments) = (names::job(p, function.job), commas(arguments));
    let wait = access.awaits.then(|| quote!(.await));
    let callee = match access.receiver {
        Receiver::None => quote!(Self::#name),
        _ => quote!(#machine.#name),
    };
    match clash_site(p, function.job) {
        Some(user) => {
            let callee = located_at(callee, user);
            quote_spanned!(ours(user)=> #callee #types(#arguments) #wait)
        }
        None => quote!(#callee #types(#arguments) #wait),
    }
}

/// Where rustc should report that a binding borrows what a function needs.
fn clash_site(p: &Printer<'_>, job: Job) -> Option<Span> {
    let chart = p.chart;
    match job {
        _ if !p.layout.needs.bindings => None,
        Job::Exit(state) | Job::ExitInside(state) => {
            let hook = chart[state].exit.first().filter(|_| job == Job::Exit(state));
            Some(hook.map_or(chart[state].name.span(), |hook| hook.span))
        }
        Job::Tell(_) => chart.hooks.as_ref().map(|code| code.span),
        Job::Child(state) => chart[state].run.as_ref().map(|run| run.span),
        Job::Restart(id) => Some(chart[id].span),
        _ => None,
    }
}

pub fn type_of(p: &Printer<'_>, local: Local) -> TokenStream {
    let (core, rt, event, state) = (&p.core, &p.rt, &p.event.ty, &p.state_enum);
    let transition = || names::private_type(p, "Transition").into_token_stream();
    match local {
        Local::Event | Local::Next | Local::Raised { is_sure: true, .. } => event.clone(),
        Local::SharedEvent | Local::Raised { .. } => option_type(event),
        Local::LentEvent => quote!(&mut #event),
        Local::LentSharedEvent => quote!(&mut ::core::option::Option<#event>),
        Local::Dt | Local::Length => unit::time_type(p),
        Local::Nanos | Local::Left | Local::FirstLength(_) => unit::count_type(p),
        Local::Machine => quote!(Self),
        Local::Wanted => {
            let wanted = start_in::wanted_type(p);
            quote!(&mut #wanted)
        }
        Local::Outcome | Local::Step | Local::Sequel | Local::Fired => p.outcome_type(),
        Local::State => quote!(#state),
        Local::Tip(region) => cells::tip_type(p, region),
        Local::Inner(cell) => cells::cell_type(p, cell),
        Local::Field(field) => field.get(p.chart).ty.clone(),
        Local::Held(field) => option_type(&field.get(p.chart).ty),
        Local::FieldRef(field) => {
            let ty = &field.get(p.chart).ty;
            quote!(&#ty)
        }
        Local::FieldMut(field) => {
            let ty = &field.get(p.chart).ty;
            quote!(&mut #ty)
        }
        Local::Debts => {
            let count = number(p.layout.debts.len);
            quote!(&mut [#rt::Debts; #count])
        }
        Local::Baton => quote!(&#rt::race::Baton),
        Local::Chosen(_) | Local::First | Local::Winner => transition(),
        Local::Due => {
            let (module, transition) = (unit::runtime(p), transition());
            quote!(#module::Due<#transition>)
        }
        Local::Visit => {
            let (transition, timer) = (transition(), unit::timer(p));
            quote!(impl ::core::ops::FnMut(#transition, #timer))
        }
        Local::Request(state) => parent::request_type(p, state),
        Local::LoadedChild(state) => parent::loaded(p, state),
        Local::Count => unit::timer(p),
        Local::Trigger => quote!(#core::Trigger),
        Local::Described => quote!(#core::Transition<#state>),
        Local::Unhandled => quote!(#core::Unhandled<#state>),
        Local::Report => quote!(#core::Deferral<#state>),
        Local::Error => p.error_type(),
        Local::Flag
        | Local::Holds
        | Local::IsResumed
        | Local::Reset(_)
        | Local::IsThere(_)
        | Local::Asked(_)
        | Local::Turn(..)
        | Local::Exited(_)
        | Local::Touched(_) => primitive("bool"),
        Local::EventName
        | Local::Deferral
        | Local::Limit
        | Local::Carried(_)
        | Local::Future(_)
        | Local::Reply => {
            quote!(_)
        }
    }
}
