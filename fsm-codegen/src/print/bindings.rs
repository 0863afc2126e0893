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
    let Some(TokenTree::Group(block)) = flatten(block).pop() else { return before };
    let mut trees = Vec::from_iter(block.stream());
    let is_end = |tree: &TokenTree| is_punct(tree, ';');
    let later = site.among_bindings.map(|head| p.chart.later_code(head)).unwrap_or_default();
    // The step that follows a `return` or a `bail!` would be called unreachable.
    if site.code.may_end_in_jump(later.get(1..).unwrap_or_default()) {
        let last = trees.iter().rposition(|tree| !is_end(tree)).unwrap_or(0);
        let start = trees[..last].iter().rposition(is_end).map_or(0, |at| at + 1);
        let end = (last + 1 == trees.len()).then(|| quote!(;));
        let (last, rest) =
            (TokenStream::from_iter(trees.split_off(start)), TokenStream::from_iter(trees));
        return quote!(#before #rest if true { #last #end });
    }
    let end = trees.last().filter(|last| !is_end(last)).map(|_| quote!(;));
    let statements = block.stream();
    quote!(#before #statements #end)
}

pub fn pick(f: &Frame<'_>, pick: &Pick<'_>) -> TokenStream {
    let (p, mut arms) = (f.p, Vec::new());
    let (mut before, subject) = site::open(p, &pick.subject);
    // rustc forgets that a fragment from `macro_rules!` is one operand, which matters after `let`.
    let is_fragment =
        subject.clone().into_iter().count() == 1 && flatten(subject.clone()).len() > 1;
    let subject = if is_fragment { quote!((#subject)) } else { enclosed(subject) };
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
        // rustc offers to add a missing arm after these braces.
        let body = braces(body, ours(arm.end));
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

/// Keeps `mut` from warning where the code that needs it has a variable of its own.
pub fn changes(bindings: &[Binding]) -> TokenStream {
    concat(
        bindings
            .iter()
            .filter(|it| it.is_mut)
            .map(|Binding { name, .. }| quote!(let _ = &mut #name;))
            .collect(),
    )
}

/// A tuple of variables.
pub fn variables(bindings: &[Binding]) -> TokenStream {
    let names = concat(bindings.iter().map(|Binding { name, .. }| quote!(#name,)).collect());
    let changes = changes(bindings);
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
    code.append(&mut p.chart.later_code(head));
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
        let is_mut = (!field.get(p.chart).is_child).then(|| quote!(mut));
        lets.push(quote!(let #name = &#is_mut *#local;));
    }
    lets.push(context::mention(names));
    concat(lets)
}
