//! Offering an event: a `match` on the state and then on the event, which takes a transition on the
//! spot. What a state does not take goes to a method of its parent, which is written once.

use super::Emitter;
use super::methods::Method;
use super::select::Group;
use crate::layout::{Mode, RegionId};
use crate::tokens::{Concat, none, some};
use fsm_chart::chart::{EventId, Events, Pattern, StateId, TransitionId, Trigger};
use fsm_chart::sorted;
use proc_macro2::TokenStream;
use quote::quote;

/// The most events for which a machine with regions has a copy of the offer each.
const COPIED_UP_TO: usize = 16;

impl Emitter<'_> {
    /// Offers `__event` and tells the hooks if nothing came of it. Its value is the outcome.
    pub(super) fn deliver(&self) -> TokenStream {
        if self.chart.hooks.is_none() {
            return self.look_up().unwrap_or_else(|| self.offer());
        }
        let offer =
            self.call(self.event_method("offer").giving(self.outcome_type()), || self.offer());
        let (name, tell) = (self.event_name(), self.tell_if_unhandled());
        quote!(let __name = #name; let __offered = #offer; #tell __offered)
    }

    pub(super) fn event_method(&self, name: impl Into<String>) -> Method {
        let event = &self.event.ty;
        Method::stepping(name).taking(quote!(__event: #event), quote!(__event))
    }

    /// A machine in which some events take stages must branch on the event first. If it is small, each
    /// event then gets its own copy of the offer, from which all that concerns other events folds away.
    fn offer(&self) -> TokenStream {
        let is_staged =
            |id: TransitionId| self.is_for_event(id) && self.staging.modes[id.0] != Mode::InTurn;
        if !self.regions.are_several()
            || !self.chart.transition_ids().any(is_staged)
            || !self.is_flattened()
            || self.chart.event_names.len() > COPIED_UP_TO
        {
            return self.offer_any();
        }
        let method = self.event_method("offer_known").giving(self.outcome_type());
        let offer = self.call(method.dispatching(), || self.offer_any());
        let patterns = self.chart.event_ids().map(|id| self.any_payload(id, &self.chart[id]));
        let rest = matches!(self.chart.events, Events::Existing(_)).then(|| quote!(_ => #offer));
        quote!(match __event { #(#patterns => #offer,)* #rest })
    }

    fn offer_any(&self) -> TokenStream {
        let in_turn = self.offer_in(RegionId::BODY);
        let in_turn =
            if self.regions.are_several() { quote!((#in_turn).outcome()) } else { in_turn };
        [Mode::Together, Mode::Apart]
            .into_iter()
            .fold(in_turn, |otherwise, mode| self.offer_in_stages(mode, otherwise))
    }

    /// Sends the events that need this mode to its method.
    fn offer_in_stages(&self, mode: Mode, otherwise: TokenStream) -> TokenStream {
        let group = Group { has_event: true, mode };
        let members: Vec<_> =
            self.chart.transition_ids().filter(|&id| self.group_of(id) == group).collect();
        if members.is_empty() {
            return otherwise;
        }
        let step = self.step_in_stages(group, &members);
        let patterns = members.iter().flat_map(|&id| self.chart[id].trigger.patterns());
        let Some(events) = events_named(patterns) else { return step };
        let patterns = events.into_iter().map(|id| self.any_payload(id, &self.chart[id]));
        quote!(if let #(#patterns)|* = __event { #step } else { #otherwise })
    }

    fn is_for_event(&self, id: TransitionId) -> bool {
        !self.chart[id].trigger.patterns().is_empty()
    }

    fn direct(&self, state: StateId) -> impl Iterator<Item = TransitionId> {
        self.chart[state]
            .transitions
            .iter()
            .copied()
            .filter(|&id| self.is_for_event(id) && self.staging.modes[id.0] == Mode::InTurn)
    }

    /// The value of an offer that nothing took. With regions it hands the event on.
    fn untaken(&self) -> TokenStream {
        let rt = &self.rt;
        if self.regions.are_several() {
            quote!(#rt::Offered::Passed(__event, #rt::UNHANDLED))
        } else {
            quote!(#rt::UNHANDLED)
        }
    }

    fn offer_method(&self, job: &str, state: StateId) -> Method {
        let (rt, event) = (&self.rt, &self.event.ty);
        let output = if self.regions.are_several() {
            quote!(#rt::Offered<#event>)
        } else {
            self.outcome_type()
        };
        self.event_method(self.method_name(job, state)).giving(output).dispatching()
    }

    fn offer_in(&self, region: RegionId) -> TokenStream {
        self.match_region(region, &self.untaken(), &|tip| {
            let inner = self.offer_to_regions(tip);
            let own = self.offer_to(tip);
            if inner.is_empty() {
                return own;
            }
            let (rt, own) = (&self.rt, if own.is_empty() { self.untaken() } else { own });
            quote!('__regions: { let __earlier = #rt::UNHANDLED; #inner (#own).after(__earlier) })
        })
    }

    fn offer_to_regions(&self, parallel: StateId) -> TokenStream {
        let rt = &self.rt;
        let listens = |&&region: &&StateId| {
            self.chart.subtree(region).any(|state| self.direct(state).next().is_some())
        };
        let offer = |&region| {
            let call = self.call(self.offer_method("region", region), || {
                self.offer_in(self.regions.of(region))
            });
            quote! {
                let (__event, __earlier) = match #call.after(__earlier) {
                    #rt::Offered::Passed(__event, __outcome) => (__event, __outcome),
                    __taken => break '__regions __taken,
                };
            }
        };
        self.chart[parallel].children.iter().filter(listens).map(offer).concat()
    }

    /// A state's own transitions, then its ancestors' within the region. It is empty if none has any.
    fn offer_to(&self, state: StateId) -> TokenStream {
        let inherited = self
            .ruling(state)
            .into_iter()
            .rev()
            .skip(1)
            .find(|&outer| self.direct(outer).next().is_some());
        let inherited = inherited
            .map(|outer| self.call(self.offer_method("on", outer), || self.offer_to(outer)));
        let arms: Vec<_> = self.direct(state).map(|id| self.arm_for(id)).collect();
        if arms.is_empty() {
            return inherited.unwrap_or_default();
        }
        let otherwise = inherited
            .or_else(|| (!self.takes_every_event(state)).then(|| self.untaken()))
            .into_iter();
        let offer = quote!(match __event { #(#arms)* #(_ => #otherwise)* });
        let borrows_mutably = |id: TransitionId| {
            self.chart[id].trigger.patterns().iter().any(|it| it.scan.borrows_mutably)
        };
        if self.direct(state).any(borrows_mutably) {
            return quote!({ let mut __event = __event; #offer });
        }
        offer
    }

    /// Whether a state's own arms plainly leave no event over.
    fn takes_every_event(&self, state: StateId) -> bool {
        let unguarded =
            self.direct(state).map(|id| &self.chart[id]).filter(|it| it.guard.is_none());
        let bare = unguarded.flat_map(|it| it.trigger.patterns()).filter(|it| it.payload.is_none());
        let is_declared = matches!(self.chart.events, Events::Declared { .. });
        events_named(bare)
            .is_none_or(|taken| is_declared && taken.len() == self.chart.event_names.len())
    }

    fn arm_for(&self, id: TransitionId) -> TokenStream {
        let (rt, trigger) = (&self.rt, &self.chart[id].trigger);
        let mut body = match trigger {
            Trigger::Defer(..) => {
                let limit = self.defer_limit(id);
                quote!(let __limit = #limit; self.kept.keep(&mut __run.round, __event, __limit))
            }
            _ => self.take(id),
        };
        if self.staging.has_rival[id.0] {
            let event = self.event_at(id);
            body = quote!(let __outcome = { #body }; #rt::Offered::Passed(#event, __outcome));
        } else if self.regions.are_several() {
            body = quote!(#rt::Offered::Taken({ #body }));
        }
        let patterns = self.patterns(trigger.patterns());
        let guard = self.guard(id).map(|guard| quote!(if #guard));
        quote!(#patterns #guard => { #body })
    }

    /// How long a `defer` keeps its event, as an `Option` of nanoseconds.
    pub(super) fn defer_limit(&self, id: TransitionId) -> TokenStream {
        self.chart[id]
            .trigger
            .delay()
            .map_or_else(none, |delay| some(&self.nanos(delay, &self.guard_scope(id))))
    }
}

/// The events that some patterns name, each once, unless one of them is `_`.
fn events_named<'p>(patterns: impl Iterator<Item = &'p Pattern>) -> Option<Vec<EventId>> {
    let mut events = Vec::new();
    for pattern in patterns {
        events.push(pattern.variant.as_ref()?.0);
    }
    events = sorted(events, |event| event.0);
    events.dedup();
    Some(events)
}
