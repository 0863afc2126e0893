//! The user's code, with the names that it can see.

use super::context::Context;
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{
    adopt_braces, commas, concat, enclosed, ident, located_at, ours, primitive, some,
};
use super::{aside, containment, context, intrinsics, names, parent, place, types, unit};
use crate::layout::FieldId;
use crate::program::{Holding, Job, Local, RaiseTo, Role, Site};
use fsm_chart::chart::unraw;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

/// A block, as a statement.
pub fn block(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    let block = containment::block(p, site, adopt_braces(intrinsics::rewritten(p, site)));
    let (mut before, mut lookups) = (intrinsics::read_beforehand(p, site), stored(p, site));
    let names = names(p, site);
    let sets_local = site
        .raises
        .iter()
        .any(|it| matches!(it.1, RaiseTo::Local(Local::Raised { is_sure: true, .. })));
    if lookups.len() == 1 && !sets_local {
        let lookup = lookups.pop();
        before.push(quote!(if #lookup { #names #block }));
        return concat(before);
    }
    match prelude(p, before, lookups, names) {
        Some(prelude) => quote!({ #prelude #block }),
        None => block,
    }
}

/// An expression. It needs parentheses to be an operand.
pub fn value(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    match site.role {
        Role::Value(field) if field.get(p.chart).is_child => return parent::unstarted(p, field.0),
        _ if site.is_constant => return site.code.tokens.clone(),
        Role::Open => {
            let (before, future) = open(p, site);
            return if before.is_empty() {
                future
            } else {
                let future = enclosed(future);
                quote!({ #before #future })
            };
        }
        Role::Child | Role::LoadedChild | Role::WaitingChild => {
            let (before, arguments) = open(p, site);
            let call = parent::call(p, site, &arguments);
            return quote!({ #before #call });
        }
        _ => {}
    }
    let ty = || match site.role {
        Role::Value(field) => field.get(p.chart).ty.clone(),
        Role::Duration => unit::time_type(p),
        _ => primitive("bool"),
    };
    let value = containment::expression(p, site, intrinsics::rewritten(p, site), &ty);
    match prelude(p, intrinsics::read_beforehand(p, site), stored(p, site), names(p, site)) {
        Some(prelude) => {
            let value = enclosed(value);
            quote!({ #prelude #value })
        }
        None => value,
    }
}

/// The statements that must come before some code, and that code with nothing around it.
pub fn open(p: &Printer<'_>, site: &Site<'_>) -> (TokenStream, TokenStream) {
    let before = prelude(p, intrinsics::read_beforehand(p, site), stored(p, site), names(p, site));
    (before.unwrap_or_default(), intrinsics::rewritten(p, site))
}

/// The call is made of tokens at the user's, where rustc then reports a value that is no hook.
pub fn notify(f: &Frame<'_>, site: &Site<'_>) -> TokenStream {
    let (p, tokens, span) = (f.p, &site.code.tokens, ours(site.code.span));
    let Job::Tell(notice) = f.function.job else { return TokenStream::new() };
    // A parameter that is not `&mut` cannot be borrowed mutably, but a copy of it can.
    let is_copied = p.context.iter().any(|it| site.code.lone_name() == Some(&it.key) && !it.is_mut);
    let value = match is_copied {
        true => quote_spanned!(span=> &mut { #tokens }),
        false => quote_spanned!(span=> (#tokens).__lend()),
    };
    let (core, rt, state_enum) = (&p.core, &p.rt, &p.state_enum);
    let argument = |&local: &Local| {
        let name = names::local(p, local);
        match local {
            Local::Described | Local::Unhandled | Local::Report => quote!(&#name),
            Local::Dt => unit::scaled(p, "time", quote!(#name)),
            _ => quote!(#name),
        }
    };
    let method = ident(names::hook_name(notice));
    let arguments = commas(f.function.params.iter().map(argument).collect());
    let path = located_at(quote!(__Hooks::<#state_enum>::#method), site.code.span);
    let (names, call) = (names(p, site), quote_spanned!(span=> #path(#value, #arguments)));
    quote!(use #core::Hooks as __Hooks; use #rt::Lend as _; #names #call;)
}

fn prelude(
    p: &Printer<'_>,
    mut before: Vec<TokenStream>,
    lookups: Vec<TokenStream>,
    names: TokenStream,
) -> Option<TokenStream> {
    let rt = &p.rt;
    before.extend(lookups.into_iter().map(|lookup| quote!(#lookup else { #rt::inactive() };)));
    before.push(names);
    Some(concat(before)).filter(|prelude| !prelude.is_empty())
}

/// The [`lookups`] of the stored fields that the code names.
fn stored(p: &Printer<'_>, site: &Site<'_>) -> Vec<TokenStream> {
    let stored = site.fields.iter().filter(|it| it.holding == Holding::Cell).map(|it| it.field);
    let (stored, bind) = (Vec::from_iter(stored), |field: FieldId| {
        let name = &field.get(p.chart).name;
        quote!(#name)
    });
    let mut all = match site.is_gained {
        true => shared_lookups(p, &stored, &bind),
        false => lookups(p, &stored, site.is_mut, site.code.span, &bind),
    };
    let aside = site.fields.iter().filter(|it| it.holding == Holding::Aside).map(|it| it.field);
    let aside = Vec::from_iter(aside);
    all.extend(aside.chunk_by(|a, b| a.0 == b.0).filter_map(|fields| aside::lookup(p, fields)));
    all
}

/// For each region, a `let` without its end that borrows some fields, which are outermost first.
pub fn lookups(
    p: &Printer<'_>,
    stored: &[FieldId],
    is_mut: bool,
    user: Span,
    bind: &dyn Fn(FieldId) -> TokenStream,
) -> Vec<TokenStream> {
    let mut lookups = Vec::new();
    for fields in stored.chunk_by(|a, b| p.layout.regions.of(a.0) == p.layout.regions.of(b.0)) {
        let (cell, pattern) = place::reaching(p, fields, bind);
        let place = place::of_cell(p, cell, false);
        let borrow = if is_mut { place::borrow_of_cell(p, cell, false) } else { quote!(&#place) };
        let borrow = place::blamed_on(p, borrow, user);
        lookups.push(quote!(let #pattern = #borrow));
    }
    lookups
}

/// [`lookups`] that need just `&self`.
fn shared_lookups(
    p: &Printer<'_>,
    stored: &[FieldId],
    bind: &dyn Fn(FieldId) -> TokenStream,
) -> Vec<TokenStream> {
    let lookup = |fields| {
        let (cell, pattern) = place::reaching(p, fields, bind);
        let pattern = if p.layout.cells[cell].owner.is_some() { some(&pattern) } else { pattern };
        let found = place::find_cell(p, &quote!(self), cell);
        quote!(let #pattern = #found)
    };
    stored
        .chunk_by(|a, b| p.layout.regions.of(a.0) == p.layout.regions.of(b.0))
        .map(lookup)
        .collect()
}

/// The `let`s that give each name the type that the code is promised, and keep it from warning.
fn names(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    let (code, mut lets, mut unsure) = (site.code, Vec::new(), Vec::new());
    for it in &p.context {
        let is_needed = if it.is_renamed {
            code.mentions(&it.key)
        } else {
            let is_shared =
                site.among_bindings.is_some_and(|head| it.is_shared_with_bindings(p.chart, head));
            (it.is_mut || !it.is_plain) && code.may_move(&it.key) && !is_shared
        };
        if is_needed && !site.hidden.contains(&it.key) {
            lets.push(reborrow(it));
            let is_used = if it.is_mut {
                code.surely_uses_reference(&it.key)
            } else {
                code.surely_uses(&it.key)
            };
            unsure.extend((!is_used).then_some(&it.param.name));
        }
    }
    for it in &site.fields {
        let name = &it.field.get(p.chart).name;
        match it.holding {
            Holding::Owned | Holding::Named => continue,
            Holding::Lent => {
                let local = names::local(p, Local::FieldRef(it.field));
                lets.push(quote!(let #name = &*#local;));
            }
            // Only the parent's own code may step its child.
            Holding::Cell | Holding::Arm if it.field.get(p.chart).is_child => lets.extend(
                (!matches!(site.role, Role::Child | Role::LoadedChild))
                    .then(|| quote!(let #name = &*#name;)),
            ),
            Holding::Cell | Holding::Aside => {}
            Holding::Arm if !site.is_mut => lets.push(quote!(let #name = &*#name;)),
            Holding::Arm if code.may_move(&unraw(name)) => {
                lets.push(quote!(let #name = &mut *#name;))
            }
            Holding::Arm => {}
            Holding::Local(local) => {
                let (borrow, local) =
                    (matches!(local, Local::Field(_)).then(|| quote!(&)), names::local(p, local));
                lets.push(quote!(let #name = #borrow #local;));
            }
        }
        unsure.extend((!code.surely_uses_reference(&unraw(name))).then_some(name));
    }
    if let Some(dt) = site.dt {
        lets.push(quote!(let #dt = __dt;));
        unsure.extend((!code.surely_uses(&unraw(dt))).then_some(dt));
    }
    lets.push(context::mention(unsure));
    concat(lets)
}

/// Gives a context parameter its own name anew, so that code can move it and leave it for later code.
pub fn reborrow(it: &Context<'_>) -> TokenStream {
    let (name, passed_as) = (&it.param.name, &it.passed_as);
    // Where a type's name may stand for a `&mut`, writing that type makes the `let` borrow anew.
    let ty = (!it.is_plain).then(|| types::with_any_lifetimes(it.param.ty.clone())).flatten();
    let (ty, borrow) =
        (ty.map(|ty| super::tokens::adopt_all(&quote!(: #ty))), it.is_mut.then(|| quote!(&mut *)));
    quote!(let #name #ty = #borrow #passed_as;)
}
