//! The statements that bind the user's own variables, and those that make ready for them.

use super::expr::expr;
use super::op::{Frame, block};
use super::printer::Printer;
use super::tokens::{braces, concat, enclosed, flatten, is_punct, ours};
use super::{context, events, intrinsics, names, place, site};
use crate::layout::FieldId;
use crate::program::{Local, Pick, Rebind, Role, Site};
use fsm_chart::chart::{Binding, TransitionId};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

/// The statements of a `try`, without their braces.
pub fn statements(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    let (before, block) = site::open(p, site);
    let statements = match flatten(block).pop() {
        Some(TokenTree::Group(braces)) => braces.stream(),
        _ => TokenStream::new(),
    };
    let is_ended = statements.clone().into_iter().last().is_none_or(|last| is_punct(&last, ';'));
    let end = (!is_ended).then(|| quote!(;));
    quote!(#before #statements #end)
}

pub fn pick(f: &Frame<'_>, pick: &Pick<'_>) -> TokenStream {
    let (p, mut arms) = (f.p, Vec::new());
    let (mut before, subject) = site::open(p, &pick.subject);
    let subject = enclosed(subject);
    for arm in &pick.arms {
        let (pattern, body) = (&arm.pattern.tokens, block(f, &arm.body, false));
        if pick.is_partial {
            return quote!(#before if let #pattern = #subject { #body });
        }
        let guard = arm.guard.as_ref().map(|guard| {
            if guard.role != Role::Open {
                return site::value(p, guard);
            }
            let (names, guard) = site::open(p, guard);
            before.extend(names);
            guard
        });
        let guard = guard.map(|guard| quote!(if #guard));
        // rustc offers to add a missing arm after these braces, unless they are the macro's own.
        let body = braces(body, ours(arm.pattern.span));
        arms.push(quote!(#pattern #guard => #body));
    }
    let arms = braces(concat(arms), ours(pick.subject.code.span));
    quote!(#before match #subject #arms)
}

/// `unused_mut` passes over the `mut`, as the token is the macro's.
fn pattern(bindings: &[Binding]) -> TokenStream {
    let each = |Binding { name, is_mut }: &Binding| {
        if *is_mut { quote!(mut #name,) } else { quote!(#name,) }
    };
    let names = concat(bindings.iter().map(each).collect());
    quote!((#names))
}

/// A tuple of variables. One that is `mut` for the sake of its later code counts as changed here.
pub fn variables(bindings: &[Binding]) -> TokenStream {
    let (mut changes, mut names) = (Vec::new(), Vec::new());
    for Binding { name, is_mut } in bindings {
        changes.extend(is_mut.then(|| quote!(let _ = &mut #name;)));
        names.push(quote!(#name,));
    }
    let (changes, names) = (concat(changes), concat(names));
    if changes.is_empty() { quote!((#names)) } else { quote!({ #changes (#names) }) }
}

pub fn restore(bindings: &[Binding], value: &TokenStream) -> TokenStream {
    let (pattern, mention) =
        (pattern(bindings), context::mention(bindings.iter().map(|it| &it.name).collect()));
    quote!(let #pattern = #value; #mention)
}

pub fn rebind(f: &Frame<'_>, it: &Rebind<'_>) -> TokenStream {
    let (rt, patterns) = (&f.p.rt, events::patterns(f.p, &it.patterns));
    let (subject, guard) =
        (events::subject_in(it.place, None), it.guard.as_ref().map(|guard| expr(f, guard)));
    let guard = guard.map(|guard| quote!(if #guard));
    let (others, wanted) = (context::mention(it.others.iter().collect()), variables(&it.wanted));
    restore(
        &it.wanted,
        &quote!(match #subject { #patterns #guard => { #others #wanted } _ => #rt::inactive() }),
    )
}

pub fn prepare(p: &Printer<'_>, head: TransitionId) -> TokenStream {
    let mut code = p.chart[head].first_stage();
    let mut lets = intrinsics::read_states(p, &code);
    code.extend(p.chart.outcomes(head).flat_map(|id| p.chart[id].actions()));
    for it in p.context.iter().filter(|it| it.is_shared_with_bindings(p.chart, head)) {
        if (it.is_mut || !it.is_plain) && code.iter().any(|code| code.may_move(&it.key)) {
            lets.extend([site::reborrow(it), context::mention(vec![&it.param.name])]);
        }
    }
    concat(lets)
}

pub fn lend(p: &Printer<'_>, fields: &[FieldId], is_mut: bool) -> TokenStream {
    let Some(user) = fields.first().map(|it| it.get(p.chart).name.span()) else {
        return TokenStream::new();
    };
    let (rt, bind) = (&p.rt, |field| place::bind_to_local(p, field));
    concat(
        site::lookups(p, fields, is_mut, user, &bind)
            .into_iter()
            .map(|it| quote!(#it else { #rt::inactive() };))
            .collect(),
    )
}

pub fn name(p: &Printer<'_>, fields: &[FieldId]) -> TokenStream {
    let names: Vec<&Ident> = fields.iter().map(|field| &field.get(p.chart).name).collect();
    let mut lets = Vec::new();
    for (&field, name) in fields.iter().zip(&names) {
        let local = names::local(p, Local::FieldRef(field));
        lets.push(quote!(let #name = &mut *#local;));
    }
    lets.push(context::mention(names));
    concat(lets)
}
