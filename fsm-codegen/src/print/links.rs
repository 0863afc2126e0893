//! Editors follow a name to its definition only if its own token is in the expansion.
//!
//! A transition to a leaf stores that leaf, which is the place for its target's token. Every other
//! mention of a state is listed in a constant that does nothing.

use super::cells;
use super::printer::Printer;
use super::tokens::{adopt, commas};
use fsm_chart::chart::{Node, Target};
use proc_macro2::TokenStream;
use quote::quote;

pub fn other_links(p: &Printer<'_>) -> Option<TokenStream> {
    let (chart, cfg, state_enum) = (p.chart, &p.cfg, &p.state_enum);
    let is_stored = |target: &&Target| matches!(target.node, Node::State(id) if chart[id].is_leaf() && cells::has_tips(p, p.layout.regions.of(id)));
    let mut targets = Vec::new();
    chart
        .transitions
        .iter()
        .for_each(|it| targets.extend(it.targets.iter().filter(|it| !is_stored(it))));
    chart.states.iter().for_each(|state| targets.extend(&state.initial));
    chart.histories.iter().for_each(|history| targets.extend(&history.default));
    let asked_about = p.layout.needs.asked_about.iter().map(adopt);
    let (mut states, mut histories): (Vec<_>, _) =
        (asked_about.map(|it| quote!(#state_enum::#it)).collect(), Vec::new());
    for Target { name, node, .. } in targets {
        let name = adopt(name);
        match node {
            Node::State(_) => states.push(quote!(#state_enum::#name)),
            Node::History(_) => histories.push(quote!(#name)),
        }
    }
    let states =
        (!states.is_empty()).then(|| commas(states)).map(|states| quote!(let _ = [#states];));
    let histories = (!histories.is_empty()).then(|| {
        let (declared, named) =
            (chart.histories.iter().map(|history| adopt(&history.name)), commas(histories));
        quote!(#(struct #declared;)* let _ = (#named,);)
    });
    (states.is_some() || histories.is_some())
        .then(|| quote!(#cfg const _: () = { #states #histories };))
}
