//! A table of next states. It is filled at compile time from a `match`, which is still there to be read.

use super::expr::{expr, outcome};
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, joined, number, ok, primitive};
use super::{cells, events};
use crate::layout::RegionId;
use crate::program::{Outcome, Patterns, Row};
use fsm_chart::chart::Events;
use proc_macro2::TokenStream;
use quote::quote;

/// The events as the table's rows.
struct Keys {
    ty: TokenStream,
    values: Vec<TokenStream>,
    /// Whether the event type is no plain enum of ours, so that the keys are an enum of their own.
    are_separate: bool,
}

fn keys(p: &Printer<'_>) -> Keys {
    let is_numbered =
        |it: &syn::Variant| matches!(it.fields, syn::Fields::Unit) && it.discriminant.is_none();
    let names = p.chart.event_names.iter();
    if matches!(&p.chart.events, Events::Declared { variants, .. } if variants.iter().all(is_numbered))
    {
        let values = names.map(|name| p.event.variant(name)).collect();
        return Keys { ty: p.event.ty.clone(), values, are_separate: false };
    }
    let mut values: Vec<_> = names.map(adopt).map(|name| quote!(__Kind::#name)).collect();
    values.extend(matches!(p.chart.events, Events::Existing(_)).then(|| quote!(__Kind::__Other)));
    Keys { ty: quote!(__Kind), values, are_separate: true }
}

/// Declares the keys, and replaces the event by its own.
fn to_key(p: &Printer<'_>, keys: &Keys) -> TokenStream {
    let (mut variants, mut arms) = (Vec::new(), Vec::new());
    for (event, key) in p.chart.event_ids().zip(&keys.values) {
        let (name, pattern) =
            (adopt(&p.chart[event]), events::any_payload(p, event, &p.chart[event]));
        variants.push(quote!(#name));
        arms.push(quote!(#pattern => #key));
    }
    if let Some(other) = keys.values.get(arms.len()) {
        variants.push(quote!(__Other));
        arms.push(quote!(_ => #other));
    }
    let (variants, arms) = (commas(variants), commas(arms));
    quote!(enum __Kind { #variants } let __event = match __event { #arms };)
}

fn row(f: &Frame<'_>, row: &Row<'_>, keys: &Keys) -> TokenStream {
    let (p, mut arms, mut is_open) = (f.p, Vec::new(), vec![true; keys.values.len()]);
    for (patterns, next, result) in &row.cells {
        let Patterns::Written(written) = patterns else { continue };
        let mut alternatives = Vec::new();
        for pattern in written {
            match &pattern.variant {
                Some((event, _)) => is_open[event.0] = false,
                None => is_open.fill(false),
            }
            alternatives.push(
                pattern
                    .variant
                    .as_ref()
                    .map_or_else(|| quote!(_), |it| keys.values[it.0.0].clone()),
            );
        }
        let patterns = if keys.are_separate {
            joined(alternatives, "|")
        } else {
            events::patterns(p, patterns)
        };
        let (next, result) =
            (next.as_ref().map_or_else(|| quote!(__state), |it| expr(f, it)), outcome(p, *result));
        arms.push(quote!(#patterns => (#next, #result),));
    }
    let unhandled = outcome(p, Outcome::Unhandled);
    arms.extend(is_open.contains(&true).then(|| quote!(_ => (__state, #unhandled))));
    let leaves =
        joined(row.leaves.iter().map(|&leaf| cells::tip_value(p, leaf, None)).collect(), "|");
    let arms = concat(arms);
    quote!(#leaves => match __event { #arms },)
}

pub fn look_up(f: &Frame<'_>, rows: &[Row<'_>]) -> TokenStream {
    let (p, keys) = (f.p, keys(f.p));
    let (tips, unhandled) =
        (&p.layout.regions[RegionId::BODY].tips, outcome(p, Outcome::Unhandled));
    let (mut arms, mut is_idle) = (Vec::new(), vec![true; p.chart.states.len()]);
    for it in rows {
        it.leaves.iter().for_each(|leaf| is_idle[leaf.0] = false);
        arms.push(row(f, it, &keys));
    }
    let values = |only_idle: bool| {
        tips.iter()
            .filter(|it| is_idle[it.0] || !only_idle)
            .map(|&it| cells::tip_value(p, it, None))
            .collect()
    };
    let idle = joined(values(true), "|");
    arms.extend((!idle.is_empty()).then(|| quote!(#idle => (__state, #unhandled))));
    let (leaf, outcome, usize, key) =
        (p.names.tips(RegionId::BODY), p.outcome_type(), primitive("usize"), &keys.ty);
    let fill = |key| quote!(__table[#key as #usize][__at] = __next(__STATES[__at], #key););
    let (arms, leaves, fills) =
        (concat(arms), commas(values(false)), concat(keys.values.iter().map(fill).collect()));
    let (height, width) = (number(keys.values.len()), number(tips.len()));
    let result =
        if f.function.access.can_fail { ok(&quote!(__outcome)) } else { quote!(__outcome) };
    let to_key = keys.are_separate.then(|| to_key(p, &keys));
    quote! {
        const fn __next(__state: #leaf, __event: #key) -> (#leaf, #outcome) { match __state { #arms } }
        const __TABLE: &[[(#leaf, #outcome); #width]; #height] = &{
            const __STATES: [#leaf; #width] = [#leaves];
            let mut __table = [[(__STATES[0], #unhandled); #width]; #height];
            let mut __at = 0;
            while __at < #width {
                #fills
                __at += 1;
            }
            __table
        };
        #to_key
        let (__state, __outcome) = __TABLE[__event as #usize][self.state as #usize];
        self.state = __state;
        #result
    }
}
