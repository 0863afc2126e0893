//! The first stage of a step in stages: choosing transitions, without taking any.

use super::Emitter;
use super::methods::Method;
use super::user_code::bound_by;
use crate::layout::{Mode, RegionId};
use crate::tokens::{ident, number};
use fsm_chart::chart::{Kind, StateId, TransitionId, Trigger};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The transitions that one method selects among.
#[derive(Clone, Copy, PartialEq)]
pub struct Group {
    /// They are for events, or else they are `always`.
    pub has_event: bool,
    pub mode: Mode,
}

impl Group {
    /// The name of a method that does some job for the group.
    pub fn name(self, job: &str) -> String {
        let trigger = if self.has_event { "event" } else { "always" };
        let mode = if self.mode == Mode::Apart { "apart" } else { "together" };
        format!("{job}_{trigger}_{mode}")
    }
}

impl Emitter<'_> {
    pub(super) fn group_of(&self, id: TransitionId) -> Group {
        Group {
            has_event: !matches!(self.chart[id].trigger, Trigger::Always),
            mode: self.staging.modes[id.0],
        }
    }

    fn members(&self, group: Group, state: StateId) -> impl Iterator<Item = TransitionId> {
        self.chart[state].transitions.iter().copied().filter(move |&id| self.group_of(id) == group)
    }

    fn select_method(
        &self,
        group: Group,
        job: &str,
        state: StateId,
        event: TokenStream,
        selection: TokenStream,
    ) -> Method {
        let rt = &self.rt;
        let regions = number(self.regions.count());
        let event_type = &self.event.ty;
        let mut method = Method::stepping(self.method_name(&group.name(job), state)).dispatching();
        if group.has_event {
            // A shared borrow held across an `await` would ask the event to be `Sync`.
            method = method.taking(quote!(__event: &mut #event_type), event);
        }
        match group.mode {
            Mode::Apart => {
                method.taking(quote!(__selection: &mut ::core::primitive::usize), selection)
            }
            _ => method.taking(quote!(__selection: &mut #rt::Selection<#regions>), selection),
        }
    }

    /// Selects into a variable for one region, unless nothing can be selected there.
    ///
    /// Transitions that are apart have no rival in an enclosing region, so each region looks at its own
    /// states alone. Otherwise each active leaf asks all its ancestors.
    pub(super) fn select_in(
        &self,
        group: Group,
        region: RegionId,
        selection: &Ident,
    ) -> Option<TokenStream> {
        let body = self.match_region(region, &TokenStream::new(), &|tip| {
            if group.mode == Mode::Apart || self.chart[tip].is_leaf() {
                self.select_from(group, tip)
            } else {
                TokenStream::new()
            }
        });
        let method = self.select_method(
            group,
            "search",
            self.regions[region].top,
            quote!(&mut __event),
            quote!(&mut #selection),
        );
        (!body.is_empty()).then(|| self.call(method, || body))
    }

    /// Asks a state, then its ancestors. A parallel state answers only the first leaf to reach it.
    fn select_from(&self, group: Group, state: StateId) -> TokenStream {
        let chart = self.chart;
        let has_own = |state| self.members(group, state).next().is_some();
        let applies = |&outer: &StateId| {
            !chart.is_top_level_final(state)
                && (group.mode != Mode::Apart || self.regions.of(outer) == self.regions.of(state))
        };
        let ancestors = chart.lineage(state).skip(1).take_while(applies);
        let next =
            ancestors.clone().find(|&outer| has_own(outer) || chart[outer].kind == Kind::Parallel);
        let inherited = next.filter(|_| ancestors.clone().any(has_own)).map(|outer| {
            self.call(
                self.select_method(group, "select", outer, quote!(__event), quote!(__selection)),
                || {
                    let region = number(self.regions.of(outer).0);
                    let select = self.select_from(group, outer);
                    let once = (chart[outer].kind == Kind::Parallel)
                        .then(|| quote!(if !__selection.first_to_ask(#region) { return; }));
                    quote!(#once #select)
                },
            )
        });
        let inherited = inherited.map(|call| quote!(#call;)).unwrap_or_default();
        if !group.has_event || !has_own(state) {
            return self
                .first_enabled(self.members(group, state), &inherited, |id| self.choose(id));
        }
        let arms = self.members(group, state).map(|id| self.selecting_arm(id));
        quote!(match *__event { #(#arms)* _ => { #inherited } })
    }

    /// Bindings by value are moved only once a guard has passed. This guard returns instead, so it
    /// sees them as in any `match`, and the event stays whole.
    fn selecting_arm(&self, id: TransitionId) -> TokenStream {
        let written = self.chart[id].trigger.patterns();
        let choose = self.choose(id);
        let patterns = self.patterns(written);
        if !self.staging.binds[id.0] {
            let guard = self.guard(id).into_iter();
            return quote!(#patterns #(if #guard)* => { #choose });
        }
        let is_bound_again = !matches!(self.chart[id].trigger, Trigger::Defer(..));
        let bound = bound_by(written).into_iter().filter(|_| is_bound_again);
        let attempts = self.attempts_field(id).into_iter();
        let condition = self.condition(id);
        quote!(#patterns if #({ __run.#attempts += 1; true } &&)* #condition && { #(let _ = &#bound;)* #choose return } => {})
    }

    fn choose(&self, id: TransitionId) -> TokenStream {
        let (rt, source) = (&self.rt, self.chart[id].source);
        let [index, first, last] = [id.0, source.0, self.chart[source].last.0].map(number);
        if self.staging.modes[id.0] == Mode::Apart {
            return quote!(*__selection = #index;);
        }
        if let Trigger::Defer(..) = self.chart[id].trigger {
            let limit = self.defer_limit(id);
            return quote!(__selection.defer(#limit););
        }
        let exits = self.plan[id].cuts.iter().flat_map(|cut| {
            let range = cut.range(self.chart);
            self.tops(cut).into_iter().map(move |(region, depth)| {
                let numbers = [range.start().0, range.end().0, region.0, depth].map(number);
                quote!((#(#numbers),*))
            })
        });
        quote!(__selection.add(#index, &#rt::Reach { source: (#first, #last), exits: &[#(#exits),*] });)
    }

    /// Counts runs of a guard whose pattern may match in several ways, to bind the same way again.
    pub(super) fn attempts_field(&self, id: TransitionId) -> Option<Ident> {
        let transition = &self.chart[id];
        let is_bound_twice = self.staging.modes[id.0] != Mode::InTurn && self.staging.binds[id.0];
        let is_guarded = matches!(transition.trigger, Trigger::On(_)) && transition.guard.is_some();
        let patterns = transition.trigger.patterns();
        let has_alternatives =
            patterns.len() > 1 || patterns.iter().any(|it| it.scan.has_alternatives);
        (is_bound_twice && is_guarded && has_alternatives)
            .then(|| ident(&format!("attempts{}", id.0)))
    }
}
