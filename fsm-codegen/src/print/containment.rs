//! Keeps user code from cutting short the generated code around it.
//!
//! A closure would always do, but it changes what is moved, borrowed and inferred, and is slow to
//! compile. So it is the last resort, after a label and an `if true`.

use super::printer::Printer;
use super::tokens::{concat, ok};
use crate::program::{Holding, Role, Site};
use fsm_chart::code::{Code, Return, Returned};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

/// The label that the code's `return` breaks to, if it gets one.
fn label_for(code: &Code) -> Option<TokenStream> {
    (code.flow.jumps && (code.flow.may_fail || !code.flow.needs_body)).then(|| quote!('__body))
}

/// What stands in for the word of a `return`. One that gives an error stays, as does one in a closure.
pub fn leave(p: &Printer<'_>, site: &Site<'_>, it: Return, span: Span) -> Option<TokenStream> {
    let (rt, word) = (&p.rt, |word| Ident::new(word, span));
    match site.role {
        Role::Open | Role::Child | Role::LoadedChild | Role::WaitingChild => None,
        // It may as well lie in a closure of the user's, so its value suits both.
        Role::Block if site.code.flow.may_fail => Some(word("return"))
            .filter(|_| it.value == Returned::Nothing)
            .map(|word| quote!(#word #rt::Nothing::nothing())),
        _ if site.code.flow.may_fail && (!it.is_own || it.value == Returned::Error) => None,
        _ => label_for(site.code)
            .map(|label| concat(vec![quote::ToTokens::into_token_stream(word("break")), label])),
    }
}

pub fn block(p: &Printer<'_>, site: &Site<'_>, mut block: TokenStream) -> TokenStream {
    if site.code.flow.may_fail {
        let (done, ty) = (ok(&quote!(())), p.fallible_type(&quote!(())));
        let shield = site.code.flow.may_never_end().then(|| quote!(if true));
        let body = own_body(p, site, &quote!({ #shield #block #done }), &ty);
        return quote!({ let __result = #body; __run.error.note(__result); });
    }
    if site.code.flow.needs_body {
        let body = own_body(p, site, &block, &quote!(()));
        return quote!(#body;);
    }
    if let Some(label) = label_for(site.code) {
        block = quote!(#label: #block);
    }
    if site.code.flow.may_diverge { quote!(if true { #block }) } else { block }
}

pub fn expression(
    p: &Printer<'_>,
    site: &Site<'_>,
    mut value: TokenStream,
    ty: &dyn Fn() -> TokenStream,
) -> TokenStream {
    // `new` may be `const`, which a closure for the sake of a macro alone would rule out.
    let flow = site.code.flow;
    let is_for_macro =
        site.known_states.is_some() && !flow.has_return && site.code.exits.question.is_none();
    // The function around a guard that can fail returns its error.
    if flow.needs_body && !flow.may_fail && !is_for_macro {
        return own_body(p, site, &quote!({ (#value) }), &ty());
    }
    if let Some(label) = label_for(site.code) {
        value = quote!((#label: { (#value) }));
    }
    let rt = &p.rt;
    if flow.may_diverge && site.known_states.is_none() {
        quote!(if true { (#value) } else { #rt::never() })
    } else {
        value
    }
}

fn own_body(
    p: &Printer<'_>,
    site: &Site<'_>,
    block: &TokenStream,
    ty: &TokenStream,
) -> TokenStream {
    let rt = &p.rt;
    if !(p.chart.is_async && site.code.flow.may_await && site.known_states.is_none()) {
        return quote!(#rt::once(|| -> #ty #block));
    }
    let captures = exclusive_captures(p, site);
    // An `async` block cannot declare its type, but takes it from its first `return`.
    quote!(async { #captures if false { return #rt::never::<#ty>(); } #block }.await)
}

/// An `async` block that only reads through a `&mut` holds a `&`, and is then `Send` only if the
/// referent is `Sync`. This makes it hold the `&mut`.
fn exclusive_captures(p: &Printer<'_>, site: &Site<'_>) -> TokenStream {
    let mut captures = Vec::new();
    for it in p.context.iter().filter(|it| it.is_mut && !site.hidden.contains(&it.key)) {
        let name = &it.param.name;
        captures.extend(site.code.mentions(&it.key).then(|| quote!(let _ = &mut *#name;)));
    }
    for it in site.fields.iter().filter(|it| site.is_mut && !it.field.get(p.chart).is_child) {
        let (name, reborrow) =
            (&it.field.get(p.chart).name, (it.holding != Holding::Owned).then(|| quote!(*)));
        captures.push(quote!(let _ = &mut #reborrow #name;));
    }
    concat(captures)
}
