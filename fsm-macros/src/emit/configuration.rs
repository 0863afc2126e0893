//! The enums that store which states are active, and the `match` on them.
//!
//! They change together, between the `do` blocks and the entries, so they always hold a legal
//! configuration, even if user code panics.

use super::Emitter;
use crate::layout::{RegionId, Regions};
use crate::tokens::{Concat, ident, suffixed};
use fsm_chart::Chart;
use fsm_chart::chart::{Derived, StateId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::HashMap;

/// The code for one state.
type Arm<'a> = &'a dyn Fn(StateId) -> TokenStream;

/// A flat machine stores its public state enum. Any other stores leaves alone, to stay in one byte.
fn is_flat(chart: &Chart) -> bool {
    chart.states.iter().all(|state| state.depth <= 1)
}

pub fn enum_names(chart: &Chart, regions: &Regions) -> Vec<Ident> {
    let machine = unraw(&chart.name);
    let name = |region: RegionId| match region {
        RegionId::BODY if is_flat(chart) => suffixed(&chart.name, "State"),
        RegionId::BODY => ident(&format!("__{machine}Leaf")),
        _ => ident(&format!("__{machine}_{}", unraw(&chart[regions[region].top].name))),
    };
    regions.ids().map(name).collect()
}

/// The smallest representation that leaves `Option` a value to spare.
pub fn repr(variants: usize) -> TokenStream {
    if variants < 256 { quote!(#[repr(u8)]) } else { quote!(#[repr(u16)]) }
}

impl Emitter<'_> {
    pub(super) fn is_flat(&self) -> bool {
        self.region_enums[0] == self.state_enum
    }

    pub(super) fn region_enums(&self) -> TokenStream {
        let declare = |region: RegionId| {
            let cfg = &self.cfg;
            let name = &self.region_enums[region.0];
            let tips = &self.regions[region].tips;
            let inactive = (!self.regions[region].is_permanent).then(|| quote!(__Inactive));
            let derives = self.private_derives();
            let repr = repr(tips.len() + usize::from(inactive.is_some()));
            let tips = tips.iter().map(|tip| &self.variants[tip.0]);
            quote!(#cfg #[derive(#derives)] #repr enum #name { #(#tips,)* #inactive })
        };
        self.regions.ids().skip(usize::from(self.is_flat())).map(declare).concat()
    }

    /// What the generated code needs of a region's enum, and what the machine's own derives will.
    fn private_derives(&self) -> TokenStream {
        let wanted = [("cmp", "Eq"), ("cmp", "Ord"), ("hash", "Hash"), ("fmt", "Debug")]
            .into_iter()
            .filter(|(_, name)| !matches!(self.chart.derived(name), Derived::Never));
        let (modules, names): (Vec<_>, Vec<_>) =
            wanted.map(|(module, name)| (ident(module), ident(name))).unzip();
        quote!(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::PartialOrd #(, ::core::#modules::#names)*)
    }

    /// The struct's field for a region.
    pub(super) fn region_field(&self, region: RegionId) -> Ident {
        match region {
            RegionId::BODY => ident("state"),
            _ => ident(&format!("region_{}", unraw(&self.chart[self.regions[region].top].name))),
        }
    }

    /// A leaf or parallel state, as a value of its region's enum.
    pub(super) fn tip(&self, tip: StateId) -> TokenStream {
        let name = &self.region_enums[self.regions.of(tip).0];
        let variant = &self.variants[tip.0];
        quote!(#name::#variant)
    }

    /// The value of a region that is not active, if it can be so.
    pub(super) fn inactive(&self, region: RegionId) -> Option<TokenStream> {
        let name = &self.region_enums[region.0];
        (!self.regions[region].is_permanent).then(|| quote!(#name::__Inactive))
    }

    pub(super) fn store_tip(&self, tip: StateId) -> TokenStream {
        self.store_variant(self.regions.of(tip), &self.variants[tip.0])
    }

    pub(super) fn store_variant(&self, region: RegionId, variant: &Ident) -> TokenStream {
        let field = self.region_field(region);
        let name = &self.region_enums[region.0];
        quote!(self.#field = #name::#variant;)
    }

    /// Whether a state is active in the stored configuration.
    pub(super) fn is_active(&self, state: StateId) -> TokenStream {
        let field = self.region_field(self.regions.of(state));
        self.lies_under(&quote!(self.#field), state)
    }

    /// Whether a value of a state's region enum is one at which the state is active.
    pub(super) fn lies_under(&self, value: &TokenStream, state: StateId) -> TokenStream {
        match *self.regions.tips_under(self.chart, state) {
            [] => quote!(false),
            [only] => {
                let only = self.tip(only);
                quote!((#value == #only))
            }
            [first, .., last] => {
                let first = self.tip(first);
                let last = self.tip(last);
                quote!((#first..=#last).contains(&#value))
            }
        }
    }

    /// A `match` on a region that names every tip. Those with an empty arm get `otherwise`, and if
    /// all have one, there is no `match`.
    pub(super) fn match_region(
        &self,
        region: RegionId,
        otherwise: &TokenStream,
        arm: Arm<'_>,
    ) -> TokenStream {
        let field = self.region_field(region);
        self.match_tips(&quote!(self.#field), region, otherwise, arm)
    }

    pub(super) fn match_tips(
        &self,
        value: &TokenStream,
        region: RegionId,
        otherwise: &TokenStream,
        arm: Arm<'_>,
    ) -> TokenStream {
        let cases = self.regions[region].tips.iter().map(|&tip| (tip, arm(tip))).collect();
        exhaustive_match(value, cases, &|tip| self.tip(tip), self.inactive(region), otherwise)
    }

    /// The same, on a value of the public state enum.
    pub(super) fn match_states(
        &self,
        value: &TokenStream,
        otherwise: &TokenStream,
        arm: Arm<'_>,
    ) -> TokenStream {
        let cases = self.chart.state_ids().skip(1).map(|id| (id, arm(id))).collect();
        exhaustive_match(value, cases, &|id| self.state(id), None, otherwise)
    }

    /// [`Self::match_region`], where tips that do the same share an arm. If all do, there is no `match`.
    pub(super) fn match_merged(
        &self,
        region: RegionId,
        otherwise: &TokenStream,
        arm: Arm<'_>,
    ) -> TokenStream {
        let cases = self.regions[region].tips.iter().map(|&tip| (self.tip(tip), arm(tip)));
        let inactive = self.inactive(region).map(|inactive| (inactive, TokenStream::new()));
        let (mut arms, mut places) = (Vec::new(), HashMap::new());
        for (pattern, body) in cases.chain(inactive) {
            let place = *places.entry(body.to_string()).or_insert(arms.len());
            if place == arms.len() {
                arms.push((Vec::new(), if body.is_empty() { otherwise.clone() } else { body }));
            }
            arms[place].0.push(pattern);
        }
        if let [(_, only)] = arms.as_slice() {
            return only.clone();
        }
        let field = self.region_field(region);
        let arms = arms.iter().map(|(patterns, body)| quote!(#(#patterns)|* => { #body }));
        quote!(match self.#field { #(#arms)* })
    }

    /// Statements for each active state, in written order.
    pub(super) fn for_active(&self, of_tip: Arm<'_>) -> TokenStream {
        let nothing = TokenStream::new();
        self.regions.ids().map(|region| self.match_merged(region, &nothing, of_tip)).concat()
    }
}

fn exhaustive_match(
    value: &TokenStream,
    cases: Vec<(StateId, TokenStream)>,
    pattern: Arm<'_>,
    spare: Option<TokenStream>,
    otherwise: &TokenStream,
) -> TokenStream {
    let (rest, cases): (Vec<_>, Vec<_>) = cases.into_iter().partition(|(_, body)| body.is_empty());
    if cases.is_empty() {
        return otherwise.clone();
    }
    let arms = cases.into_iter().map(|(state, body)| {
        let pattern = pattern(state);
        quote!(#pattern => { #body })
    });
    let rest: Vec<_> = rest.into_iter().map(|(state, _)| pattern(state)).chain(spare).collect();
    let rest = (!rest.is_empty()).then(|| quote!(#(#rest)|* => { #otherwise }));
    quote!(match #value { #(#arms)* #rest })
}
