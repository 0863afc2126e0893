//! The methods that look at a machine, and the `Machine` trait.

use super::context::Side;
use super::printer::Printer;
use super::tokens::{commas, concat, duration, ident, joined, none, option_type, primitive, some};
use super::{cells, debts, function, names, parent, place, runtime, unit};
use crate::layout::{Owner, RegionId};
use crate::program::Job;
use fsm_chart::chart::StateId;
use proc_macro2::TokenStream;
use quote::quote;

/// A `match` that names every state, or every tip of a region. Those with no value of their own get
/// `otherwise`, and if all do, there is no `match`.
pub fn exhaustive(
    subject: &TokenStream,
    cases: Vec<(TokenStream, Option<TokenStream>)>,
    otherwise: &TokenStream,
) -> TokenStream {
    let (mut arms, mut rest) = (Vec::new(), Vec::new());
    for (pattern, value) in cases {
        match value {
            Some(value) => arms.push(quote!(#pattern => #value,)),
            None => rest.push(pattern),
        }
    }
    if arms.is_empty() {
        return otherwise.clone();
    }
    let rest = joined(rest, "|");
    arms.extend((!rest.is_empty()).then(|| quote!(#rest => #otherwise,)));
    let arms = concat(arms);
    quote!(match #subject { #arms })
}

pub fn by_state(
    p: &Printer<'_>,
    subject: &TokenStream,
    value: &dyn Fn(StateId) -> Option<TokenStream>,
    otherwise: &TokenStream,
) -> TokenStream {
    exhaustive(
        subject,
        p.chart.state_ids().skip(1).map(|id| (p.state(id), value(id))).collect(),
        otherwise,
    )
}

fn by_tip(
    p: &Printer<'_>,
    region: RegionId,
    value: &dyn Fn(StateId) -> Option<TokenStream>,
    otherwise: &TokenStream,
) -> TokenStream {
    let mut cases = Vec::new();
    for &tip in &p.layout.regions[region].tips {
        cases.push((cells::tip_value(p, tip, None), value(tip)));
    }
    cases.extend(cells::inactive_tip(p, region).map(|inactive| (inactive, None)));
    exhaustive(&place::tip(p, &quote!(self), region), cases, otherwise)
}

/// An active parallel state has an active first region, so the arm for an inactive one is never run.
fn first_leaf(p: &Printer<'_>, region: RegionId) -> TokenStream {
    let leaf_at = |tip: StateId| match p.chart[tip].children.first() {
        Some(&first) => first_leaf(p, p.layout.regions.of(first)),
        None => p.state(tip),
    };
    let it = &p.layout.regions[region];
    match it.tips[..] {
        [only] => leaf_at(only),
        _ if *p.names.tips(region) == p.state_enum => place::tip(p, &quote!(self), region),
        _ => by_tip(p, region, &|tip| Some(leaf_at(tip)), &p.state(it.top.max(StateId(1)))),
    }
}

fn leaves(p: &Printer<'_>) -> TokenStream {
    if !p.layout.regions.are_several() {
        return quote!(::core::iter::once(self.state()));
    }
    let if_leaf = |tip: StateId| p.chart[tip].is_leaf().then(|| some(&p.state(tip)));
    let mut leaves = Vec::new();
    for region in p.layout.regions.ids() {
        match p.layout.regions[region].tips[..] {
            [only] if p.layout.deciding(only).is_none() => leaves.extend(if_leaf(only)),
            [only] => {
                let (is_active, leaf) = (place::is_active(p, only), p.state(only));
                leaves.extend(if_leaf(only).map(|_| quote!((#is_active).then_some(#leaf))));
            }
            _ => leaves.push(by_tip(p, region, &if_leaf, &none())),
        }
    }
    let leaves = commas(leaves);
    quote!(::core::iter::Iterator::flatten(::core::iter::IntoIterator::into_iter([#leaves])))
}

/// Shows each running timer to a closure, in a machine that has any.
fn each_timer(p: &Printer<'_>, visit: TokenStream) -> Option<TokenStream> {
    Some(function::call(
        p,
        p.program.live(Job::EachTimer)?,
        &ident("self"),
        vec![visit],
        Side::Public,
    ))
}

/// Whether an error has left a `done` waiting. It is empty if none can be.
pub fn is_done_waiting(p: &Printer<'_>) -> TokenStream {
    let is_waiting = |&state: &StateId| {
        let mark = runtime::slots(p, p.layout.timers.slot(state, Owner::Done(state)).into());
        let is_active = p.layout.deciding(state).map(|_| place::is_active(p, state));
        joined(vec![is_active.unwrap_or_default(), quote!(#mark.is_running())], "&&")
    };
    let listeners = p.layout.needs.listeners.iter().filter(|_| p.layout.needs.marks_done);
    joined(listeners.map(is_waiting).collect(), "||")
}

fn next_deadline(p: &Printer<'_>) -> TokenStream {
    let own = each_timer(p, quote!(|_, __timer| __first = ::core::cmp::min(__first, __timer)));
    let each = concat(vec![own.map(|own| quote!(#own;)).unwrap_or_default(), parent::deadlines(p)]);
    let (timer, is_waiting, now) = (unit::timer(p), is_done_waiting(p), some(&unit::zero(p)));
    let is_waiting = joined(vec![is_waiting, debts::is_interrupted(p)], "||");
    let waiting = (!is_waiting.is_empty()).then(|| quote!(if #is_waiting { return #now; }));
    let first = match each.is_empty() {
        true => none(),
        false => quote!(let mut __first = #timer::new(); #each __first.remaining()),
    };
    quote!(#waiting #first)
}

pub fn methods(p: &Printer<'_>) -> TokenStream {
    let (vis, rt, state_enum, bool) = (&p.vis, &p.rt, &p.state_enum, primitive("bool"));
    let (captures, deadline) = (p.generics.of_struct.captures(), option_type(&unit::time_type(p)));
    let states =
        quote!(impl ::core::iter::Iterator<Item = #state_enum> + ::core::clone::Clone + #captures);
    let is_in = match *p.names.tips(RegionId::BODY) == *state_enum {
        true => quote!(self.state() == state),
        false => by_state(p, &quote!(state), &|id| Some(place::is_active(p, id)), &quote!(false)),
    };
    let finals = p.layout.states(&|id| p.chart.is_top_level_final(id));
    let mut is_finished =
        joined(finals.into_iter().map(|id| place::is_active(p, id)).collect(), "||");
    if is_finished.is_empty() {
        is_finished = quote!(false);
    }
    let next_deadline = next_deadline(p);
    let (state, leaves) = (first_leaf(p, RegionId::BODY), leaves(p));
    quote! {
        /// The first active leaf.
        #[inline]
        #vis fn state(&self) -> #state_enum { #state }

        /// Whether a state is active.
        #[inline]
        #vis fn is_in(&self, state: #state_enum) -> #bool { #is_in }

        /// The active leaves, in written order.
        #[inline]
        #vis fn leaves(&self) -> #states { #leaves }

        /// The active states, in written order.
        #[inline]
        #vis fn active(&self) -> #states { #rt::with_ancestors(self.leaves()) }

        /// Whether a top-level final state is active.
        #[inline]
        #vis fn is_finished(&self) -> #bool { #is_finished }

        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        #vis fn next_deadline(&self) -> #deadline { #next_deadline }
    }
}

/// The method of the option `elapsed`.
pub fn elapsed(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.elapsed.is_none() {
        return TokenStream::new();
    }
    let slot = |id| p.layout.stopwatches.own(id).first().map(|&slot| names::slot(p, slot));
    let (vis, state_enum, output) = (&p.vis, &p.state_enum, option_type(&unit::time_type(p)));
    let slot = by_state(p, &quote!(state), &slot, &quote!(0));
    quote! {
        /// How long a state has been active, if it is.
        #[inline]
        #vis fn elapsed(&self, state: #state_enum) -> #output {
            Self::is_in(self, state).then(|| self.stopwatches[#slot].elapsed())
        }
    }
}

pub fn machine_impl(p: &Printer<'_>) -> TokenStream {
    let (core, rt, state_enum, duration) = (&p.core, &p.rt, &p.state_enum, duration());
    let (header, bool) = (p.impl_header(Some(quote!(#core::Machine))), primitive("bool"));
    let (transition, index) =
        (names::private_type(p, "Transition"), names::transition_index(p, &quote!(__it)));
    let [left, next] = [quote!(__timer.remaining()), quote!(Self::next_deadline(self))]
        .map(|it| unit::optional_duration(p, it));
    let show = quote!(|__it: #transition, __timer| #rt::visit_timer(&mut visit, #index, #left));
    let u64 = primitive("u64");
    let tick = unit::tick(p).map(|tick| {
        quote! {
            const TICK: #duration = #duration::from_nanos(#tick);
            const MOST_TICKS: #u64 = 0xffff_ffff;
        }
    });
    let timers = each_timer(p, show).map(|each| {
        quote! {
            fn for_each_timer(&self, mut visit: impl ::core::ops::FnMut(#core::Transition<#state_enum>, #duration)) {
                #each;
            }
        }
    });
    let deadline = (timers.is_some()
        || p.layout.needs.marks_done
        || p.layout.debts.len > 0
        || p.layout.needs.children())
    .then(|| {
        quote! {
            #[inline]
            fn next_deadline(&self) -> ::core::option::Option<#duration> { #next }
        }
    });
    let for_engine = super::engine::machine_items(p);
    quote! {
        #header {
            type State = #state_enum;
            #tick

            #[inline]
            fn leaves(&self) -> impl ::core::iter::Iterator<Item = #state_enum> { Self::leaves(self) }

            #[inline]
            fn state(&self) -> #state_enum { Self::state(self) }

            #[inline]
            fn is_in(&self, state: #state_enum) -> #bool { Self::is_in(self, state) }

            #[inline]
            fn is_finished(&self) -> #bool { Self::is_finished(self) }

            #deadline #timers #for_engine
        }
    }
}
