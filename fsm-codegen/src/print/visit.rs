//! Showing a machine's data to an engine's plugin, which changes the entities in it after a load.

use super::printer::Printer;
use super::tokens::concat;
use super::{aside, names, place};
use crate::layout::{FieldId, is_driven_at_once, keep};
use crate::program::Local;
use proc_macro2::TokenStream;
use quote::quote;

/// The method of `Machine`, if a plugin could run the machine and it holds anything.
pub fn method(p: &Printer<'_>) -> Option<TokenStream> {
    let is_child = p.chart.options.child.is_some() && !p.chart.is_async;
    if !is_child && !is_driven_at_once(p.chart) {
        return None;
    }
    let (rt, mut visits) = (&p.rt, Vec::new());
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let (view, each) = (place::view_mut(p, state), each_of(p, FieldId::all_of(p.chart, state)));
        visits.push(quote!(if #view { #each }));
        if let Some((pattern, aside)) = aside::of_locals(p, state, Local::FieldRef) {
            let each = each_of(p, keep::fields(p.chart, state));
            visits.push(quote!(if let #pattern = &mut self.#aside { #each }));
        }
    }
    visits.extend(p.layout.needs.defer.then(|| quote!(self.kept.visit(__visitor);)));
    let visits = Some(concat(visits)).filter(|it| !it.is_empty())?;
    Some(
        quote!(fn __visit(&mut self, __visitor: &mut impl #rt::Visitor) where Self: 'static { #visits }),
    )
}

fn each_of(p: &Printer<'_>, fields: Vec<FieldId>) -> TokenStream {
    let visit = |field: FieldId| {
        let (core, local) = (&p.core, names::local(p, Local::FieldRef(field)));
        match field.get(p.chart).is_child {
            true => quote!(#core::Machine::__visit(#local, __visitor);),
            false => quote!(__visitor.visit(#local);),
        }
    };
    concat(fields.into_iter().map(visit).collect())
}
