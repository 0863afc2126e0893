//! Calls of the machines that states run. `fsm-core` describes the protocol.

use super::printer::Printer;
use super::tokens::{commas, concat, ident, joined, located_at, number, ours};
use super::{debts, names, place, unit};
use crate::layout::FieldId;
use crate::program::{Account, Dealing, Debt, Holding, Local, Query, Request, Role, Site};
use fsm_chart::chart::{RESUME, StateId, Transition};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

/// A function of the trait `Child`, for the child of a state.
pub fn of_child(p: &Printer<'_>, state: StateId, function: &str) -> TokenStream {
    let (rt, ty, function) =
        (&p.rt, p.field_type(FieldId::of_child(p.chart, state)), ident(function));
    quote!(<#ty as #rt::child::Child>::#function)
}

fn type_span(p: &Printer<'_>, state: StateId) -> Span {
    let field = FieldId::of_child(p.chart, state).get(p.chart);
    field.ty.clone().into_iter().last().map_or(field.name.span(), |last| last.span())
}

fn first_forward<'p>(p: &Printer<'p>, state: Option<StateId>) -> Option<&'p Transition> {
    p.chart
        .transitions
        .iter()
        .find(|it| it.is_forward && state.is_none_or(|state| it.source == state))
}

pub fn unstarted(p: &Printer<'_>, state: StateId) -> TokenStream {
    let unstarted = of_child(p, state, "unstarted");
    quote!(#unstarted())
}

/// The name of a request's type, which is also that of its variant of `Call`.
pub fn kind(request: Request) -> Ident {
    ident(match request {
        Request::Start => "Start",
        Request::Place => "Place",
        Request::Stop => "Stop",
        Request::Offer => "Offer",
        Request::Fire => "Fire",
        Request::Poll => "Poll",
        Request::Hooks(None) => "Update",
        Request::Hooks(Some(_)) => "Phase",
        Request::Settle => "Settle",
        Request::Time => "Time",
        Request::Wait => "Wait",
        Request::Mend => "Mend",
    })
}

/// The number by which machines know each other's phases.
pub fn phase_name(p: &Printer<'_>, request: Request) -> Option<TokenStream> {
    let Request::Hooks(Some(phase)) = request else { return None };
    // A phase may be named `resume` too.
    let name = if phase == RESUME { "resume()".to_owned() } else { p.chart.hook_name(Some(phase)) };
    let rt = &p.rt;
    Some(quote!({ #rt::child::name(#name) }))
}

pub fn request(p: &Printer<'_>, request: Request, input: &TokenStream) -> TokenStream {
    let (rt, kind, name) = (&p.rt, kind(request), phase_name(p, request).map(|it| quote!(<#it>)));
    match request {
        Request::Offer => quote!(#rt::child::offer(#input)),
        _ if input.is_empty() => quote!(#rt::child::ask::<#rt::child::#kind, _>()),
        _ if unit::tick(p).is_some() => {
            quote!(#rt::child::ticked::<#rt::child::#kind #name, _>(#input))
        }
        _ => quote!(#rt::child::timed::<#rt::child::#kind #name, _>(#input)),
    }
}

pub fn request_type(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (rt, event) =
        (&p.rt, first_forward(p, Some(state)).map_or(quote!(()), |_| p.event.ty.clone()));
    quote!(#rt::child::Request<impl #rt::child::Kind, #event>)
}

/// The call that has the user's arguments. Its parts lie at the tokens that could be to blame.
pub fn call(p: &Printer<'_>, site: &Site<'_>, arguments: &TokenStream) -> TokenStream {
    let state = site.holder;
    let (field, span) = (FieldId::of_child(p.chart, state), type_span(p, state));
    let (rt, name, ty) = (&p.rt, &field.get(p.chart).name, p.field_type(field));
    let request = match first_forward(p, Some(state)) {
        _ if site.role == Role::LoadedChild => quote!(__request),
        _ if site.role == Role::WaitingChild => quote!(#rt::child::wait(__baton)),
        Some(forward) => located_at(quote!(__request.converted()), forward.span),
        None => quote!(__request.without_event()),
    };
    // This call covers just the type, so that rustc takes its lack of `Child` for one it has reported.
    let first = field.get(p.chart).ty.clone().into_iter().next().map_or(span, |it| it.span());
    let copies = number(p.layout.needs.runners.len());
    let call = quote_spanned!(ours(span)=> ::call::<_, #copies>(#name, #request));
    let call = quote_spanned!(ours(first)=> <#ty as __Child> #call);
    let (run, answer) = (Ident::new("__run", ours(span)), located_at(quote!(__answer), span));
    let reply = match p.chart[state].run.as_ref().and_then(|run| run.wait) {
        Some(word) => {
            let wait = (site.role != Role::WaitingChild).then(|| quote!(.await));
            located_at(quote!(<_ as #rt::child::Awaitable>::future(__answer) #wait), word)
        }
        None => located_at(quote!(<_ as #rt::child::Awaited>::reply(__answer)), span),
    };
    let length = unit::length(p);
    let child = quote_spanned!(ours(first)=> <#ty as __Child>::Unit);
    let (agree, rest) =
        (located_at(quote!(__agree::<), span), located_at(quote!(, #length>()), span));
    quote!(use #rt::{child::Child as __Child, tick::agree as __agree}; #agree #child #rest; let #answer = #call.#run #arguments; #reply)
}

pub fn hear(p: &Printer<'_>, state: StateId) -> TokenStream {
    let call = match p.chart.error {
        None => quote!(__run.children.hear(__reply, &mut __run.budget)),
        Some(_) => {
            quote!(__run.children.hear_or_hold(__reply, &mut __run.budget, &mut __run.error))
        }
    };
    located_at(call, type_span(p, state))
}

/// It lies at the first `forward`, so that rustc reports events that cannot be cloned once.
pub fn copy_event(p: &Printer<'_>, event: &TokenStream) -> TokenStream {
    let span = first_forward(p, None).map_or_else(Span::call_site, |forward| forward.span);
    let (rt, ty) = (&p.rt, located_at(p.event.ty.clone(), span));
    quote!(<#ty as #rt::child::Forwardable>::copy(#event))
}

pub fn wants(p: &Printer<'_>, state: StateId, call: &TokenStream) -> TokenStream {
    let wants = of_child(p, state, "wants");
    quote!(#wants(#call))
}

pub fn query(
    p: &Printer<'_>,
    (state, holding): (StateId, Holding),
    query: Query,
    nanos: TokenStream,
) -> TokenStream {
    let answer = ask(
        p,
        (state, holding),
        query,
        if query.takes_time() { unit::resized(p, quote!(widen), nanos) } else { nanos },
    );
    if query == Query::Due { unit::resized(p, quote!(Timer::narrowed), answer) } else { answer }
}

fn ask(
    p: &Printer<'_>,
    (state, holding): (StateId, Holding),
    query: Query,
    nanos: TokenStream,
) -> TokenStream {
    let core = &p.core;
    let (function, otherwise) = match query {
        Query::Outlasts => ("outlasts", Some(quote!(true))),
        Query::IsDoneWaiting => ("is_done_waiting", Some(quote!(false))),
        Query::IsInterrupted => ("is_interrupted", Some(quote!(false))),
        Query::Renew => ("renew", None),
        Query::Due => ("due", Some(quote!(#core::Timer::new()))),
        Query::CountDown => ("count_down", None),
        Query::PassQuietly => ("pass_quietly", Some(quote!(true))),
        Query::Pass => ("pass", None),
    };
    if holding != Holding::Arm {
        return look(p, (state, query.is_mut()), function, nanos, otherwise);
    }
    let name = &FieldId::of_child(p.chart, state).get(p.chart).name;
    let (function, arguments) = (of_child(p, state, function), commas(vec![quote!(#name), nanos]));
    quote!(#function(#arguments))
}

/// Calls a state's child if that is there.
fn look(
    p: &Printer<'_>,
    (state, is_mut): (StateId, bool),
    function: &str,
    argument: TokenStream,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let child = names::local(p, Local::FieldRef(FieldId::of_child(p.chart, state)));
    let (function, arguments) =
        (of_child(p, state, function), commas(vec![quote!(#child), argument]));
    let view = if is_mut { place::view_mut(p, state) } else { place::view(p, state) };
    match otherwise {
        Some(otherwise) => quote!((if #view { #function(#arguments) } else { #otherwise })),
        None => quote!(if #view { #function(#arguments) }),
    }
}

pub fn is_finished(p: &Printer<'_>, state: StateId) -> TokenStream {
    look(p, (state, false), "is_finished", TokenStream::new(), Some(quote!(false)))
}

/// Whether a test of the trait `Child` holds for any active child.
pub fn any_child(p: &Printer<'_>, function: &str) -> TokenStream {
    let test = |&state| look(p, (state, false), function, TokenStream::new(), Some(quote!(false)));
    joined(p.layout.needs.runners.iter().map(test).collect(), "||")
}

/// Whether any active child is poisoned. One that is yet to be started only looks so.
pub fn has_poisoned_child(p: &Printer<'_>) -> TokenStream {
    let test = |&state: &StateId| {
        let is_poisoned =
            look(p, (state, false), "is_poisoned", TokenStream::new(), Some(quote!(false)));
        if !p.layout.is_debtor(state) {
            return is_poisoned;
        }
        let is_owed = debts::deal(p, Account { state, is_lent: false }, Dealing::Has, Debt::Child);
        quote!((#is_poisoned && !#is_owed))
    };
    joined(p.layout.needs.runners.iter().map(test).collect(), "||")
}

/// Statements that bring `__first` forward to the deadline of each child.
pub fn deadlines(p: &Printer<'_>) -> TokenStream {
    let mut statements = Vec::new();
    for &state in &p.layout.needs.runners {
        let (view, deadline) = (place::view(p, state), of_child(p, state, "deadline"));
        let child = names::local(p, Local::FieldRef(FieldId::of_child(p.chart, state)));
        let deadline = unit::resized(p, quote!(Timer::narrowed), quote!(#deadline(#child)));
        statements.push(quote!(if #view { __first = ::core::cmp::min(__first, #deadline); }));
    }
    concat(statements)
}

/// What a save has for a state's child. A child without `serde` is reported at its name.
pub fn loaded(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (rt, span, ty) =
        (&p.rt, type_span(p, state), p.field_type(FieldId::of_child(p.chart, state)));
    let [open, close] =
        [quote!(<), quote!(as #rt::save::Nested>::Loaded)].map(|it| located_at(it, span));
    quote!(#open #ty #close)
}
