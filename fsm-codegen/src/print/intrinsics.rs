//! What `raise!`, `is_in!`, `elapsed!` and `state!` become.

use super::containment::label_for;
use super::printer::Printer;
use super::tokens::{ident, ours, some};
use super::{expr, names, place, runtime};
use crate::layout::Slots;
use crate::program::{Holding, Local, RaiseTo, Site};
use fsm_chart::chart::{StateId, unraw};
use fsm_chart::code::{Call, Intrinsic};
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
        None => value(p, site, call),
    };
    let label = label_for(site.code);
    let leave = |_, span| {
        let word = Ident::new("break", span);
        Some(quote!(#word #label))
    };
    site.code.rewrite(label.as_ref().map(|_| &leave as _), &replace, reborrow.as_ref())
}

/// The `let`s for the intrinsics that are worked out before the code runs.
pub fn read_beforehand(p: &Printer<'_>, site: &Site<'_>) -> Vec<TokenStream> {
    let (mut lets, mut declared) = (Vec::new(), Vec::new());
    for call in &site.code.calls {
        if let Some(local) = local_for(p, site, call).filter(|it| !declared.contains(it)) {
            let value = value(p, site, call);
            lets.push(quote!(let #local = #value;));
            declared.push(local);
        }
    }
    lets
}

/// The active states cannot be read while their fields are borrowed, and a `move` closure would carry
/// the machine off. No value can change while the code runs, so these are read beforehand.
fn local_for(p: &Printer<'_>, site: &Site<'_>, call: &Call) -> Option<Ident> {
    let borrows_fields =
        || !site.is_mid_step && site.fields.iter().any(|it| it.holding == Holding::Cell);
    match call.intrinsic {
        Intrinsic::State => Some(ident("__leaf")),
        Intrinsic::Elapsed if site.code.captures_by_move => Some(ident("__elapsed")),
        Intrinsic::IsIn if site.code.captures_by_move || borrows_fields() => {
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
            quote_spanned!(span=> __run.raised.push(__raised, &mut __run.budget))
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
