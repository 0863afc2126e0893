//! The race of the futures of `await`. `fsm-core` describes the protocol.

use super::context::{self, Side};
use super::op::{Frame, block};
use super::printer::Printer;
use super::tokens::{concat, joined, none, number, ok};
use super::{api, intrinsics, names, parent, place, site};
use crate::layout::race::{async_runners, can_be_asked};
use crate::layout::{FieldId, runner_of};
use crate::program::{Call, Job, Local, Op};
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::code::Code;
use proc_macro2::TokenStream;
use quote::quote;

/// The futures live in one block, so that all are dropped before the step.
pub fn race(f: &Frame<'_>, make: &[Op<'_>]) -> TokenStream {
    let (p, rt, none) = (f.p, &f.p.rt, none());
    let (mut nones, mut declare, mut pin, mut poll) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut are_gone, mut drop_losers, mut finish) = (Vec::new(), Vec::new(), Vec::new());
    for (at, &id) in p.layout.needs.entrants.iter().enumerate() {
        let (future, it, at) =
            (names::local(p, Local::Future(id)), names::transition(p, Some(id)), number(at));
        let wins = match runner_of(p.chart, id) {
            None => quote!(finishes(#future.as_mut(), __task, &mut __results.#at)),
            Some(_) => {
                finish.push(quote!(#rt::race::finish(#future, &mut __results.#at).await;));
                quote!(child_wins(#future.as_mut(), __task, &mut __results.#at, __baton))
            }
        };
        nones.push(quote!(#none,));
        declare.push(quote!(let mut #future = #none; let _ = &#future;));
        pin.push(quote!(let mut #future = ::core::pin::pin!(#future);));
        poll.push(quote!(if #rt::race::#wins { return ::core::task::Poll::Ready(#it); }));
        are_gone.push(quote!(#future.is_none()));
        drop_losers.push(quote!(if __winner != #it { #future.set(#none); }));
    }
    let (names, make, nobody) =
        (shared_names(p), block(f, make, false), names::transition(p, None));
    let [nones, declare, pin, poll, drop_losers, finish] =
        [nones, declare, pin, poll, drop_losers, finish].map(concat);
    let are_gone = joined(are_gone, "&&");
    let mut winner = quote! {
        ::core::future::poll_fn(|__task| {
            #poll
            if #are_gone { ::core::task::Poll::Ready(#nobody) } else { ::core::task::Poll::Pending }
        }).await
    };
    if !finish.is_empty() {
        winner = quote!(let __winner = #winner; #drop_losers #finish __winner);
    }
    quote!(let mut __results = (#nones); let __winner = { #names #declare #make #pin #winner };)
}

/// The futures share one borrow of each context parameter, as those of a `select!` would.
fn shared_names(p: &Printer<'_>) -> TokenStream {
    let code_of = |&id: &TransitionId| match runner_of(p.chart, id) {
        Some(state) => p.chart[state].run.as_ref().map(|run| &run.arguments),
        None => p.chart[id].trigger.awaited().map(|it| &it.future),
    };
    let code: Vec<&Code> = p.layout.needs.entrants.iter().filter_map(code_of).collect();
    let mut lets = intrinsics::read_states(p, &code);
    for it in p.context.iter().filter(|it| it.is_mut || !it.is_plain || it.is_renamed) {
        if code.iter().any(|code| code.mentions(&it.key)) {
            lets.extend([site::reborrow(it), context::mention(vec![&it.param.name])]);
        }
    }
    concat(lets)
}

pub fn open(p: &Printer<'_>, state: StateId, fields: &[FieldId], lends_inner: bool) -> TokenStream {
    let names: Vec<_> = fields.iter().map(|it| &it.get(p.chart).name).collect();
    let inner = lends_inner.then(|| place::lent_cell(p, state));
    let pattern = place::pattern(p, state, names.iter().map(|name| quote!(#name)).collect(), inner);
    let (rt, cell) = (&p.rt, place::borrow_of_cell(p, p.layout.cells.of(state), true));
    let mention = context::mention(names);
    quote!(let #pattern = #cell else { #rt::inactive() }; #mention)
}

/// The braces move all the results, so that rustc knows that none of the others borrows anything.
pub fn prize(p: &Printer<'_>, id: TransitionId) -> TokenStream {
    let at = p.layout.needs.entrants.iter().position(|&it| it == id);
    let (rt, at) = (&p.rt, number(at.unwrap_or_default()));
    quote!(#rt::race::prize({ __results }.#at))
}

/// What the traits of `drive` call, with the context as the `try_` twins take it.
pub fn method(p: &Printer<'_>) -> TokenStream {
    let wait = p.program.live(Job::Entry(Call::Wait)).filter(|_| p.chart.options.drive.is_some());
    let (Some(wait), Some(call)) = (wait, api::run(p, Call::Wait, "self", Some(quote!(__baton))))
    else {
        return TokenStream::new();
    };
    let (rt, params, output) =
        (&p.rt, context::params(&p.context, Side::Public), p.twin_type(&p.outcome_type()));
    let (declared, bounds) = (p.generics.of_method.declared(), p.generics.of_method.where_clause());
    let body = api::plain_and_twin(p, wait.access.can_fault, &call).1;
    quote!(#[inline] async fn __try_race #declared(&mut self, __baton: &#rt::race::Baton, #params) -> #output #bounds { #body })
}

/// The body of `try_race`, unless the trait's own will do.
pub fn of_trait(p: &Printer<'_>, call: impl FnOnce() -> TokenStream) -> Option<TokenStream> {
    if !p.layout.needs.entrants.is_empty() {
        return Some(call());
    }
    let (rt, check) = (&p.rt, check_children(p)?);
    let nothing = ok(&quote!(#rt::UNHANDLED));
    Some(quote!(#check #nothing))
}

fn children_await(p: &Printer<'_>) -> TokenStream {
    joined(
        async_runners(p.chart).into_iter().map(|it| parent::of_child(p, it, "AWAITS")).collect(),
        "||",
    )
}

/// The constant of the trait `Child`.
pub fn awaits_constant(p: &Printer<'_>) -> Option<TokenStream> {
    let awaits = if p.chart.has_awaits() { quote!(true) } else { children_await(p) };
    (!awaits.is_empty()).then(|| quote!(const AWAITS: ::core::primitive::bool = #awaits;))
}

/// Refuses children that have an `await` in a machine that cannot let them wait.
pub fn check_children(p: &Printer<'_>) -> Option<TokenStream> {
    let first = async_runners(p.chart).into_iter().next()?;
    let run = p.chart[first]
        .run
        .as_ref()
        .filter(|_| can_be_asked(p.chart) && p.layout.needs.entrants.is_empty())?;
    let (rt, awaits) = (&p.rt, children_await(p));
    let check = super::tokens::located_at(quote!(#rt::child::refuse_shared_waits), run.span);
    Some(quote!(const { #check(#awaits) };))
}
