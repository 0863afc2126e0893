//! Storing the configuration that a transition leads to, and the histories that it may come from.

use super::Emitter;
use super::methods::Method;
use crate::layout::RegionId;
use crate::tokens::{Concat, adopt, ident, some, when};
use fsm_chart::chart::{HistoryId, Kind, Node, StateId, Target, TransitionId, unraw};
use fsm_chart::plan::Fill;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn place_targets(&self, id: TransitionId) -> TokenStream {
        // This is the usual case, and linking afterwards would slow the build of a large machine.
        if let [Target { node: Node::State(leaf), name, .. }] = self.chart[id].targets.as_slice() {
            if self.chart[*leaf].is_leaf() && !self.regions.are_several() {
                return self.store_variant(RegionId::BODY, &adopt(name));
            }
        }
        let stores = self.plan[id].cuts.iter().map(|cut| self.place(cut.state, &cut.fill));
        self.link_targets(id, stores.concat())
    }

    /// Stores what is active inside a state. It runs no user code.
    pub(super) fn place(&self, id: StateId, fill: &Fill) -> TokenStream {
        let state = &self.chart[id];
        match fill {
            _ if state.is_leaf() => self.store_tip(id),
            Fill::Children(children) if state.kind != Kind::Parallel && children.len() == 1 => {
                self.place(children[0].0, &children[0].1)
            }
            Fill::Children(children) => {
                let own = (state.kind == Kind::Parallel).then(|| self.store_tip(id));
                own.into_iter()
                    .chain(children.iter().map(|(child, fill)| self.place(*child, fill)))
                    .concat()
            }
            Fill::Initial => {
                let inline = || {
                    [self.take_routes(&state.initial), self.place(id, self.plan.initial(id))]
                        .into_iter()
                        .concat()
                };
                if self.known_line(id, fill).is_some() {
                    return inline();
                }
                let call = self.call(Method::storing(self.method_name("initial", id)), inline);
                quote!(#call;)
            }
            Fill::History(history) => {
                let method =
                    Method::storing(format!("restore_{}", unraw(&self.chart[*history].name)));
                let call = self.call(method, || self.restore(*history));
                quote!(#call;)
            }
        }
    }

    /// The field for the parent's own region, or for one inside it.
    pub(super) fn history_field(&self, history: HistoryId, inner: Option<RegionId>) -> Ident {
        let name = unraw(&self.chart[history].name);
        match inner {
            None => ident(&format!("history_{name}")),
            Some(region) => ident(&format!("history{}_{name}", region.0)),
        }
    }

    /// The regions inside its parent that a history records.
    pub(super) fn remembered_regions(&self, history: HistoryId) -> impl Iterator<Item = RegionId> {
        self.regions
            .inside(self.chart, self.chart[history].parent)
            .filter(move |_| self.chart[history].deep)
    }

    /// Records the histories of a state that is being exited.
    pub(super) fn record(&self, id: StateId) -> TokenStream {
        let record = |&history| {
            let own = self.history_field(history, None);
            let live = self.region_field(self.regions.of(id));
            let inner = self.remembered_regions(history).map(|region| {
                let saved = self.history_field(history, Some(region));
                let live = self.region_field(region);
                quote!(self.#saved = self.#live;)
            });
            let tip = some(&quote!(self.#live));
            quote!(self.#own = #tip; #(#inner)*)
        };
        self.chart[id].histories.iter().filter(|_| id != StateId::ROOT).map(record).concat()
    }

    fn restore(&self, id: HistoryId) -> TokenStream {
        let history = &self.chart[id];
        let parent = &self.chart[history.parent];
        let recorded = if history.deep {
            let live = self.region_field(self.regions.of(history.parent));
            let inner = self.remembered_regions(id).map(|region| {
                let saved = self.history_field(id, Some(region));
                let live = self.region_field(region);
                quote!(self.#live = self.#saved;)
            });
            quote!(self.#live = __tip; #(#inner)*)
        } else if parent.kind == Kind::Parallel {
            self.place(
                history.parent,
                &Fill::Children(parent.children.iter().map(|&it| (it, Fill::Initial)).collect()),
            )
        } else {
            let resume = |&child| {
                when(&self.lies_under(&quote!(__tip), child), &self.place(child, &Fill::Initial))
            };
            parent.children.iter().map(resume).concat()
        };
        let field = self.history_field(id, None);
        let tip = some(&quote!(__tip));
        let routes = self.take_routes(&history.default);
        let unrecorded = self.place(history.parent, self.plan.unrecorded(id));
        quote!(if let #tip = self.#field { #recorded } else { #routes #unrecorded })
    }
}
