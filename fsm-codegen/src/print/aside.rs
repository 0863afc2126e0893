//! The enums in which histories keep the fields of states, and the statements that fill and empty them.

use super::printer::Printer;
use super::storage::{self, Stored};
use super::tokens::{adopt, commas, concat, ident};
use super::{cells, derives, names, place};
use crate::layout::FieldId;
use crate::layout::keep::{self, Aside};
use crate::program::Local;
use fsm_chart::chart::{HistoryId, StateId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// Such as `Before_Chase`, after its first variant.
fn stem(p: &Printer<'_>, aside: Aside) -> String {
    let first = aside.states(p.layout).first().map(|&state| names::state_name(p.chart, state));
    format!("{}_{}", unraw(&p.chart[aside.history].name), first.unwrap_or_default())
}

fn enum_name(p: &Printer<'_>, aside: Aside) -> Ident {
    names::private_type(p, &format!("Aside_{}", stem(p, aside)))
}

fn field(p: &Printer<'_>, aside: Aside) -> Ident {
    ident(&format!("aside_{}", stem(p, aside)))
}

fn params(p: &Printer<'_>, aside: Aside) -> super::generics::Params {
    let fields = aside.states(p.layout).into_iter().flat_map(|state| keep::fields(p.chart, state));
    p.generics.mentioned_in(&concat(fields.map(|field| p.field_type(field)).collect()))
}

/// A state's variant, with something for each field that is kept.
fn variant(p: &Printer<'_>, state: StateId, value: &dyn Fn(FieldId) -> TokenStream) -> TokenStream {
    let member = |field: FieldId| {
        let (name, value) = (adopt(&field.get(p.chart).name), value(field));
        quote!(#name: #value)
    };
    let members = commas(keep::fields(p.chart, state).into_iter().map(member).collect());
    let name = &p.variants[state.0];
    quote!(#name { #members })
}

/// The same as a value or pattern, of one local for each field, and the place that holds it.
pub fn of_locals(
    p: &Printer<'_>,
    state: StateId,
    local: fn(FieldId) -> Local,
) -> Option<(TokenStream, Ident)> {
    let aside = Aside::of(p.layout, state)?;
    let name = enum_name(p, aside);
    let variant = variant(p, state, &|field| {
        quote::ToTokens::into_token_stream(names::local(p, local(field)))
    });
    Some((quote!(#name::#variant), field(p, aside)))
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let mut items = Vec::new();
    for aside in Aside::all(p.layout) {
        let variants =
            aside.states(p.layout).into_iter().map(|it| variant(p, it, &|it| p.field_type(it)));
        let (cfg, name, params, variants) =
            (&p.cfg, enum_name(p, aside), params(p, aside), commas(variants.collect()));
        let (derives, declared, bounds) =
            (derives::of_data_enum(p).0, params.declared(), params.where_clause());
        items.push(quote!(#cfg #derives enum #name #declared #bounds { __None, #variants }));
    }
    concat(items)
}

pub fn stored(p: &Printer<'_>, history: HistoryId) -> Vec<Stored> {
    let stored = |aside| {
        let (name, applied) = (enum_name(p, aside), params(p, aside).applied());
        Stored(field(p, aside), quote!(#name #applied), quote!(#name::__None))
    };
    Aside::all(p.layout).into_iter().filter(|it| it.history == history).map(stored).collect()
}

/// A `let` without its end that borrows a field by its own name.
pub fn lookup(p: &Printer<'_>, fields: &[FieldId]) -> Option<TokenStream> {
    let state = fields.first()?.0;
    let (aside, variant) = (Aside::of(p.layout, state)?, &p.variants[state.0]);
    let (name, field) = (enum_name(p, aside), field(p, aside));
    let names = fields.iter().map(|it| &it.get(p.chart).name).map(|name| quote!(#name,));
    let names = concat(names.collect());
    Some(quote!(let #name::#variant { #names .. } = &mut self.#field))
}

pub fn put_aside(p: &Printer<'_>, state: StateId) -> TokenStream {
    let Some((value, field)) = of_locals(p, state, Local::Field) else { return TokenStream::new() };
    let member = |field: FieldId| {
        let (name, local) = (adopt(&field.get(p.chart).name), names::local(p, Local::Field(field)));
        quote!(#name: #local)
    };
    let members = keep::fields(p.chart, state).into_iter().map(member).collect();
    let (rt, cell, pattern) =
        (&p.rt, p.layout.cells.of(state), place::pattern(p, state, members, None));
    let tip = match p.layout.regions.tips_under(p.chart, state) {
        [only] => cells::tip_value(p, *only, None),
        _ => place::tip(p, &quote!(self), p.layout.regions.of(state)),
    };
    let (poisoned, cell) = (cells::poisoned(p, cell, &tip), place::borrow_of_cell(p, cell, false));
    quote! {
        let __poisoned = #poisoned;
        if let #pattern = ::core::mem::replace(#cell, __poisoned) { #rt::put(#value, &mut self.#field); }
    }
}

pub fn take_back(p: &Printer<'_>, state: StateId) -> TokenStream {
    let Some(((pattern, field), aside)) =
        of_locals(p, state, Local::Field).zip(Aside::of(p.layout, state))
    else {
        return TokenStream::new();
    };
    let (rt, name) = (&p.rt, enum_name(p, aside));
    quote!(let #pattern = ::core::mem::replace(&mut self.#field, #name::__None) else { #rt::inactive() };)
}

/// It counts as never recorded before anything is dropped, which may panic.
pub fn forget(p: &Printer<'_>, history: HistoryId) -> TokenStream {
    let blank = storage::of_history(p, history);
    concat(blank.iter().map(|Stored(field, _, value)| quote!(self.#field = #value;)).collect())
}
