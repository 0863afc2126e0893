//! Giving a transition's actions the fields that they own.

use super::expr::expr;
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{adopt, commas, concat};
use super::{context, names, place};
use crate::layout::FieldId;
use crate::program::{Local, Take};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// A field's variable: under the user's name if the actions name it, and otherwise out of their sight.
fn variable(p: &Printer<'_>, take: &Take<'_>, field: FieldId) -> Ident {
    match take.named.contains(&field) {
        true => field.get(p.chart).name.clone(),
        false => names::local(p, Local::FieldRef(field)),
    }
}

/// The variables of a move. They are dropped from the last to the first, which puts inner before outer.
fn variables(p: &Printer<'_>, take: &Take<'_>) -> Vec<Ident> {
    let mut variables = Vec::new();
    for &state in &take.states {
        let fields = FieldId::all_of(p.chart, state).into_iter().rev();
        variables.extend(fields.map(|field| variable(p, take, field)));
    }
    let inside = take.states.last().filter(|&&last| p.layout.cells.inner(last).is_some());
    variables.extend(inside.map(|&last| names::about(p, "__rest_of", last)));
    variables
}

/// `unused_mut` passes over this, as the token is the macro's.
fn mutability(take: &Take<'_>, field: FieldId) -> Option<TokenStream> {
    take.changed.contains(&field).then(|| quote!(mut))
}

pub fn declare(p: &Printer<'_>, take: &Take<'_>) -> TokenStream {
    let is_changed = |name: &Ident| take.changed.iter().any(|it| it.get(p.chart).name == *name);
    let declare =
        |name: Ident| if is_changed(&name) { quote!(let mut #name;) } else { quote!(let #name;) };
    concat(variables(p, take).into_iter().map(declare).collect())
}

pub fn take(f: &Frame<'_>, take: &Take<'_>) -> TokenStream {
    let (p, rt) = (f.p, &f.p.rt);
    let mention = context::mention(take.idle.iter().map(|it| &it.get(p.chart).name).collect());
    let Some(leaves) = &take.leaves else { return concat(vec![copy(p, take), mention]) };
    let mut inner = variables(p, take)
        .pop()
        .filter(|_| take.states.last().is_some_and(|&it| p.layout.cells.inner(it).is_some()))
        .map(|it| quote!(#it));
    for &state in take.states.iter().rev() {
        let mut members = Vec::new();
        for field in FieldId::all_of(p.chart, state).into_iter().rev() {
            let (label, name) = (adopt(&field.get(p.chart).name), variable(p, take, field));
            let is_mut = mutability(take, field).filter(|_| !take.is_declared);
            members.push(if take.named.contains(&field) {
                quote!(#is_mut #name)
            } else {
                quote!(#label: #name)
            });
        }
        inner = Some(place::pattern(p, state, members, inner));
    }
    let cell = place::borrow_of_cell(p, p.layout.cells.of(take.states[0]), take.is_borrowed);
    let (cell, leaves) = (place::blamed_on(p, cell, take.span), expr(f, leaves));
    let split = quote!(let #inner = ::core::mem::replace(#cell, #leaves) else { #rt::inactive() };);
    if !take.is_declared {
        return quote!(#split #mention);
    }
    let variables = commas(variables(p, take).into_iter().map(|name| quote!(#name)).collect());
    quote!((#variables,) = { #split (#variables,) }; #mention)
}

fn copy(p: &Printer<'_>, take: &Take<'_>) -> TokenStream {
    let bind = |field: FieldId| {
        let (is_mut, name) = (mutability(take, field), &field.get(p.chart).name);
        quote!(#is_mut #name)
    };
    if take.is_borrowed {
        let copy = |&field: &FieldId| {
            let (binding, name) = (bind(field), &field.get(p.chart).name);
            quote!(let #binding = *#name;)
        };
        return concat(take.named.iter().map(copy).collect());
    }
    let (cell, pattern) =
        place::reaching(p, &fsm_chart::sorted(take.named.clone(), |it| it.0.0), &bind);
    let (rt, cell) = (&p.rt, place::blamed_on(p, place::of_cell(p, cell, false), take.span));
    quote!(let #pattern = #cell else { #rt::inactive() };)
}
