//! `#[fsm(child)]`: what a parent calls. `fsm-core` describes the protocol.

use super::context::{self, Side};
use super::function::{self, inline};
use super::generics::Params;
use super::printer::Printer;
use super::tokens::{commas, concat, ident, joined, number, ok, primitive};
use super::{api, debts, expr, inspect, names, parent, place, race, storage, unit};
use crate::layout::{is_when, may_finish_at_once};
use crate::lower::{passes_at_once, requests};
use crate::program::{Call, Inlining, Job, Outcome, Request, Returns};
use fsm_chart::chart::{Events, RESUME};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn impls(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.child.is_none() {
        return TokenStream::new();
    }
    let (core, rt, vis, call) = (&p.core, &p.rt, &p.vis, names::private_type(p, "Call"));
    let (header, inline) =
        (p.impl_header(Some(quote!(#rt::child::Child))), inline(Inlining::Always));
    let (bool, u64, usize) = (primitive("bool"), primitive("u64"), primitive("usize"));
    let on_self = |job, arguments: Vec<TokenStream>| {
        Some(function::call(p, p.program.live(job)?, &ident("self"), arguments, Side::Public))
    };
    let [count_down, pass] = [true, false].map(|is_outlasted| {
        on_self(
            Job::Lapse { is_outlasted },
            vec![unit::resized(p, quote!(narrow), quote!(__nanos))],
        )
    });
    let is_waiting = inspect::is_done_waiting(p);
    let is_idle = if is_waiting.is_empty() { TokenStream::new() } else { quote!(!(#is_waiting)) };
    let outlasts = on_self(Job::Outlasts, vec![unit::resized(p, quote!(narrow), quote!(__nanos))])
        .unwrap_or_else(|| quote!(true));
    let quietly =
        on_self(Job::PassQuietly, vec![unit::resized(p, quote!(narrow), quote!(__nanos))])
            .filter(|_| passes_at_once(p.layout));
    let quietly = quietly.unwrap_or_else(|| quote!(#outlasts && { #count_down; true }));
    let [outlasts, quietly] = [outlasts, quietly].map(|it| joined(vec![is_idle.clone(), it], "&&"));
    let mut due = on_self(Job::NextDue, Vec::new()).map_or_else(
        || quote!(#core::Timer::new()),
        |due| unit::resized(p, quote!(Timer::widened), quote!(#due.timer())),
    );
    if !is_waiting.is_empty() {
        due = quote!(if #is_waiting { #rt::child::NOW } else { #due });
    }
    let is_waiting = joined(vec![is_waiting, parent::any_child(p, "is_done_waiting")], "||");
    let is_waiting = if is_waiting.is_empty() { quote!(false) } else { is_waiting };
    let (length, deadline) = (
        unit::length(p),
        match unit::tick(p) {
            Some(_) => quote!(#rt::tick::Timer::with(Self::next_deadline(self)).widened()),
            None => quote!(#rt::child::timer(Self::next_deadline(self))),
        },
    );
    let is_poisoned = place::is_poisoned(p).unwrap_or_else(|| quote!(false));
    let unstarted =
        if is_begun_late(p) { storage::blank(p, &[]) } else { quote!(Self::__unstarted()) };
    let is_interrupted = Some(debts::is_interrupted(p))
        .filter(|it| !it.is_empty())
        .map(|it| quote!(#inline fn is_interrupted(&self) -> #bool { #it }));
    let (wants, run, awaits) = (wants(p), run(p), race::awaits_constant(p));
    let weight = weight(p);
    quote! {
        #[doc(hidden)]
        #vis struct #call<__Machine, __Request, const __COPIES: #usize>(__Machine, __Request);
        #run
        #header {
            type Call<__Machine, __Request, const __COPIES: #usize> = #call<__Machine, __Request, __COPIES>;
            type Unit = #rt::tick::Unit<#length>;
            const WEIGHT: #usize = #weight;
            #awaits

            #inline fn call<__Request, const __COPIES: #usize>(&mut self, __request: __Request) -> #call<&mut Self, __Request, __COPIES> { #call(self, __request) }
            #inline fn wants(__call: #rt::child::Call) -> #bool { #wants }
            #inline fn unstarted() -> Self { #unstarted }
            #inline fn is_finished(&self) -> #bool { Self::is_finished(self) }
            #inline fn is_poisoned(&self) -> #bool { #is_poisoned }
            #is_interrupted
            #inline fn is_done_waiting(&self) -> #bool { #is_waiting }
            #inline fn outlasts(&self, __nanos: #u64) -> #bool { #outlasts }
            #inline fn count_down(&mut self, __nanos: #u64) { #count_down }
            #inline fn pass_quietly(&mut self, __nanos: #u64) -> #bool { #quietly }
            #inline fn pass(&mut self, __nanos: #u64) { #pass }
            #inline fn due(&self) -> #core::Timer { #due }
            #inline fn deadline(&self) -> #core::Timer { #deadline }
        }
    }
}

fn weight(p: &Printer<'_>) -> TokenStream {
    let of_children = p.layout.needs.runners.iter().map(|&it| parent::of_child(p, it, "WEIGHT"));
    // It must fit the narrowest `usize`.
    let own = number(p.program.weight.min(u16::MAX.into())).into_token_stream();
    let (rt, of_children) = (&p.rt, commas(of_children.collect()));
    if of_children.is_empty() { own } else { quote!(#rt::child::weight(#own, &[#of_children])) }
}

/// Whether its first values may name a type of the context, which is known only when it is called.
pub fn is_begun_late(p: &Printer<'_>) -> bool {
    p.generics.of_method.turbofish().is_some()
}

fn pattern(p: &Printer<'_>, request: Request) -> TokenStream {
    let (rt, kind) = (&p.rt, parent::kind(request));
    let name = parent::phase_name(p, request).map(|name| quote!((__name) if __name == const #name));
    quote!(#rt::child::Call::#kind #name)
}

/// Whether the machine has a use for a request, whatever its own children have.
fn has_use_for(p: &Printer<'_>, request: Request) -> bool {
    let (chart, needs) = (p.chart, &p.layout.needs);
    match request {
        Request::Start
        | Request::Place
        | Request::Stop
        | Request::Offer
        | Request::Fire
        | Request::Mend => true,
        Request::Poll => chart.transitions.iter().any(|it| is_when(&it.trigger)),
        Request::Hooks(Some(RESUME)) if chart.hooks.is_some() => true,
        Request::Hooks(phase) => {
            chart.states.iter().flat_map(|it| &it.frame_hooks).any(|it| it.phase == phase)
        }
        Request::Settle => needs.always || needs.marks_done,
        Request::Time => chart.hooks.is_some(),
        Request::Wait => chart.has_awaits(),
    }
}

fn wants(p: &Printer<'_>) -> TokenStream {
    let of_children =
        p.layout.needs.runners.iter().map(|&it| parent::wants(p, it, &quote!(__call)));
    let (of_children, mut arms) = (joined(of_children.collect(), "||"), Vec::new());
    for request in requests(p.layout) {
        let value = if has_use_for(p, request) { quote!(true) } else { of_children.clone() };
        let pattern = pattern(p, request);
        arms.extend((!value.is_empty()).then(|| quote!(#pattern => #value,)));
    }
    let arms = concat(arms);
    quote!(match __call { #arms _ => false })
}

/// What serving a request gives, as a `try_` twin would.
fn serve(p: &Printer<'_>, request: Request) -> Option<TokenStream> {
    let (rt, call) = (&p.rt, Call::serving(request));
    let function = p.program.live(Job::Entry(call))?;
    if let Some(outcome) = api::constant(function) {
        return (outcome != Outcome::Unhandled).then(|| ok(&expr::outcome(p, outcome)));
    }
    let input = match request {
        Request::Offer => Some(quote!(__request.event())),
        Request::Wait => Some(quote!(__request.baton())),
        Request::Hooks(_) | Request::Time if unit::tick(p).is_some() => {
            Some(quote!(__request.ticks()))
        }
        Request::Hooks(_) | Request::Time => Some(quote!(__request.dt())),
        _ => None,
    };
    let result =
        api::plain_and_twin(p, function.access.can_fault, &api::run(p, call, "self", input)?).1;
    Some(match function.returns {
        Returns::Nothing => quote!(::core::result::Result::map(#result, |()| #rt::UNHANDLED)),
        _ => result,
    })
}

/// The generic parameters of an `impl` that has a `__run`, given those of its request.
pub fn params_of_call(p: &Printer<'_>, of_request: TokenStream) -> Params {
    let (mut own, usize) = (Params::default(), primitive("usize"));
    own.add(&syn::parse2(quote!(<#of_request const __COPIES: #usize>)).unwrap_or_default());
    p.generics.of_struct.joined(&own)
}

/// The method that takes nothing but the context, so that rustc counts a parent's arguments as they are
/// written, and the machine's own behind it.
fn run(p: &Printer<'_>) -> TokenStream {
    let (core, rt, vis, machine) = (&p.core, &p.rt, &p.vis, p.machine_type());
    let event = if matches!(p.chart.events, Events::None) {
        quote!(#rt::child::NoEvents)
    } else {
        p.event.ty.clone()
    };
    let error = p.error_type();
    let trouble =
        if error.is_empty() { quote!(#core::Fault) } else { quote!(#core::Failure<#error>) };
    let own = params_of_call(p, quote!(__Kind: #rt::child::Kind, __Event,));
    let (own_declared, own_bounds) = (own.declared(), own.where_clause());
    let generics = &p.generics.of_handler;
    let (declared, types) = (generics.declared(), p.generics.of_method.turbofish());
    let bounds = generics.predicates().map(|it| quote!(#it,));
    let bounds = concat(bounds.collect());
    let (is_async, wait, inline) =
        (p.chart.is_async.then(|| quote!(async)), p.wait(), inline(Inlining::Always));
    let (params, arguments) =
        (context::params(&p.context, Side::Public), context::arguments(&p.context, Side::Public));
    let (call, body, header) = (names::private_type(p, "Call"), body(p), p.impl_header(None));
    let (attrs, request) = (super::lint_attrs(p), quote!(#rt::child::Request));
    let forwarded = commas(vec![quote!(self.1.same()), arguments.clone()]);
    let signature = quote! {
        #declared(&mut self, __request: #request<impl #rt::child::Kind, #event>, #params) -> #rt::child::Reply<#trouble>
        where #bounds
    };
    let (mut serve, mut apart) = (quote!(self.0.__serve #types(#forwarded) #wait), None);
    // Forcing an `async fn` inline does nothing to its future.
    if !p.chart.is_async {
        let is_light = quote!(#rt::child::is_light::<#machine>(__COPIES));
        serve = quote!(if const { #is_light } { #serve } else { self.0.__serve_apart #types(#forwarded) });
        apart = Some(
            quote!(#[inline] fn __serve_apart #signature { self.__serve #types(__request, #arguments) }),
        );
    }
    quote! {
        #attrs
        impl #own_declared #call<&mut #machine, #request<__Kind, __Event>, __COPIES> #own_bounds {
            #[doc(hidden)]
            #inline
            #vis #is_async fn __run #declared(self, #params) -> #rt::child::Reply<#trouble>
            where #bounds #event: #rt::child::Is<__Event>
            { #serve }
        }
        #attrs
        #header {
            #inline #is_async fn __serve #signature { #body }
            #apart
        }
    }
}

fn body(p: &Printer<'_>) -> TokenStream {
    let (rt, mut arms) = (&p.rt, Vec::new());
    for request in requests(p.layout) {
        let pattern = pattern(p, request);
        arms.extend(serve(p, request).map(|result| quote!(#pattern => #result,)));
    }
    let (arms, idle) = (concat(arms), ok(&expr::outcome(p, Outcome::Unhandled)));
    let types = p.generics.of_method.turbofish();
    let begin = is_begun_late(p).then(|| {
        quote!(if ::core::matches!(__call, #rt::child::Call::Start | #rt::child::Call::Place) { *self = Self::__unstarted #types(); })
    });
    let mention = context::mention(p.context.iter().map(|it| &it.param.name).collect());
    let check = race::check_children(p);
    // LLVM would find this out too late to drop the parent's loop before it has moved code out of it.
    let is_finished = match p.layout.needs.finish && !may_finish_at_once(p.layout) {
        true => quote!(!::core::matches!(__call, #rt::child::Call::Start) && self.is_finished()),
        false => quote!(self.is_finished()),
    };
    quote! {
        #check
        #mention
        let __call = __request.call();
        #begin
        let __leaves = self.leaves();
        let __result = match __call { #arms _ => #idle };
        #rt::child::Reply::new(__call, __result, #is_finished, || ::core::iter::Iterator::ne(__leaves, self.leaves()))
    }
}
