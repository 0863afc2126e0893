//! What `raise!` and the other intrinsics become.

use super::printer::Printer;
use super::tokens::{ident, ours, some};
use super::{containment, expr, names, place, runtime, unit};
use crate::layout::Slots;
use crate::program::{Holding, Local, RaiseTo, ResetTo, Site};
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::{Call, Code, Intrinsic};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

pub fn rewritten(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    // A `move` closure that raises would otherwise carry off what later code needs too.
    let reborrow = site
        .raises
        .iter()
        .any(|it| it.1 == RaiseTo::Queue)
        .then(|| quote!(let __run = &mut *__run;));
    let replace = |at, call: &Call| match local_for(p, site, call) {
        Some(local) => quote!(#local),
        None if call.intrinsic == Intrinsic::Raise => raise(p, site, at, call),
        None if call.intrinsic == Intrinsic::Reset => reset(p, site, call),
        None => value(p, site, call),
    };
    let leave = |it, span| containment::leave(p, site, it, span);
    site.code.rewrite(site.code.flow.has_return.then_some(&leave), &replace, reborrow.as_ref())
}

/// The `let`s for the intrinsics that are worked out before the code runs.
pub fn read_beforehand(p: &Printer<'_>, site: &Site<'_>) -> Vec<TokenStream> {
    let (mut lets, mut declared) = (Vec::new(), Vec::new());
    for call in site.code.calls.iter().filter(|call| !is_prepared(site, call)) {
        if let Some(local) = local_for(p, site, call).filter(|it| !declared.contains(it)) {
            let value = value(p, site, call);
            lets.push(quote!(let #local = #value;));
            declared.push(local);
        }
    }
    // A `move` closure would set a copy of the flag.
    for &(timer, to) in site.resets.iter().filter(|_| site.code.captures_by_move) {
        let (borrow, flag) = (borrowed_flag(p, timer), flag(p, timer, to));
        lets.push(quote!(let #borrow = &mut #flag;));
    }
    lets
}

/// The `let`s for what all the code of a transition's first stage asks about the active states.
pub fn read_states(p: &Printer<'_>, code: &[&Code]) -> Vec<TokenStream> {
    let (mut lets, mut declared) = (Vec::new(), Vec::new());
    for call in code.iter().flat_map(|code| &code.calls) {
        let (local, value) = match (call.intrinsic, asked_about(p, call)) {
            (Intrinsic::State, _) => (ident("__leaf"), quote!(self.state())),
            (Intrinsic::IsIn, Some(state)) => {
                (names::about(p, "__is_in", state), place::is_active(p, state))
            }
            _ => continue,
        };
        if !declared.contains(&local) {
            lets.push(quote!(let #local = #value;));
            declared.push(local);
        }
    }
    lets
}

/// Whether [`read_states`] has worked it out.
fn is_prepared(site: &Site<'_>, call: &Call) -> bool {
    site.among_bindings.is_some()
        && !site.is_mid_step
        && matches!(call.intrinsic, Intrinsic::IsIn | Intrinsic::State)
}

fn flag(p: &Printer<'_>, timer: TransitionId, to: ResetTo) -> TokenStream {
    let name = names::local(p, Local::Reset(timer));
    if to == ResetTo::Run { quote!(__run.#name) } else { quote!(#name) }
}

fn borrowed_flag(p: &Printer<'_>, timer: TransitionId) -> Ident {
    ident(&format!("{}_ref", names::local(p, Local::Reset(timer))))
}

/// It leaves no word where it is sure to run, or to have no effect.
fn reset(p: &Printer<'_>, site: &Site<'_>, call: &Call) -> TokenStream {
    let timer = call.label().and_then(|label| p.chart.timer_labelled(site.holder, &unraw(&label)));
    let Some(&(timer, to)) = site.resets.iter().find(|it| Some(it.0) == timer) else {
        return quote!({});
    };
    let borrow = borrowed_flag(p, timer);
    let flag = if site.code.captures_by_move { quote!(*#borrow) } else { flag(p, timer, to) };
    quote!({ #flag = true; })
}

/// The active states cannot be read while their fields are borrowed, and a `move` closure would carry
/// the machine off. No value can change while the code runs, so these are read beforehand.
fn local_for(p: &Printer<'_>, site: &Site<'_>, call: &Call) -> Option<Ident> {
    let borrows_fields =
        || !site.is_mid_step && site.fields.iter().any(|it| it.holding == Holding::Cell);
    match call.intrinsic {
        Intrinsic::State => Some(ident("__leaf")),
        Intrinsic::Elapsed if site.code.captures_by_move => Some(ident("__elapsed")),
        Intrinsic::IsIn
            if site.code.captures_by_move || borrows_fields() || is_prepared(site, call) =>
        {
            Some(names::about(p, "__is_in", asked_about(p, call)?))
        }
        _ => None,
    }
}

fn asked_about(p: &Printer<'_>, call: &Call) -> Option<StateId> {
    p.chart.state_named(&unraw(&call.subject()?.0))
}

fn value(p: &Printer<'_>, site: &Site<'_>, call: &Call) -> TokenStream {
    let value = match (call.intrinsic, asked_about(p, call)) {
        (Intrinsic::State, _) => return quote!(self.state()),
        (Intrinsic::Elapsed, _) if site.known_states.is_some() => {
            return unit::zero(p);
        }
        (_, Some(state)) if site.known_states.is_some() => {
            let is_in = site.known_states.iter().any(|it| it.contains(&state));
            return quote!(#is_in);
        }
        (Intrinsic::Elapsed, _) => {
            let stopwatch =
                Slots::of(p.layout.stopwatches.own(site.holder)).map(|it| runtime::slots(p, it));
            quote!(#stopwatch.elapsed())
        }
        (_, Some(state)) if site.is_mid_step => return expr::watch(p, state),
        (_, Some(state)) => place::is_active(p, state),
        (_, None) => return quote!(false),
    };
    quote!((#value))
}

/// An unknown event has been reported, and is left out.
fn raise(p: &Printer<'_>, site: &Site<'_>, at: usize, call: &Call) -> TokenStream {
    let (Some((_, to)), Some((name, _))) =
        (site.raises.iter().find(|it| it.0 == at), call.subject())
    else {
        return quote!({});
    };
    let (span, variant, payload) = (ours(name.span()), p.event.variant(&name), call.payload());
    let mut event = quote_spanned!(span=> #variant #payload);
    if p.event.is_reference {
        event = quote_spanned!(span=> &const { #event });
    }
    let deliver = match *to {
        RaiseTo::Queue if p.layout.has_budget => {
            let raiser = proc_macro2::Literal::usize_unsuffixed(site.holder.0);
            quote_spanned!(span=> __run.raised.push(__raised, &mut __run.budget, #raiser))
        }
        RaiseTo::Queue => quote_spanned!(span=> __run.raised.push_within_room(__raised)),
        RaiseTo::Local(local) => {
            let value = if matches!(local, Local::Raised { is_sure: true, .. }) {
                event
            } else {
                some(&event)
            };
            let local = super::tokens::located_at(
                quote::ToTokens::into_token_stream(names::local(p, local)),
                name.span(),
            );
            return quote_spanned!(span=> { #local = #value; });
        }
    };
    quote_spanned!(span=> { let __raised = #event; #deliver; })
}
