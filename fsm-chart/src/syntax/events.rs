//! `events { .. }` and `events: Type;`.

use super::attributes::{Owner, RawAttribute};
use super::expr::expr_length;
use super::switch::List;
use super::{Cursor, Name, Parser};
use crate::Diagnostic;
use crate::chart::Events;
use crate::code::type_text;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parse;

const SHAPE: &str = "write `events { A, B(u32) }`, or `events: Type;` for an enum that exists";

impl Parser {
    pub(super) fn events(
        &mut self,
        input: &mut Cursor,
        span: Span,
        raw: Vec<RawAttribute>,
    ) -> Option<()> {
        let start = input.position();
        let Some(events) = self.event_type(input, raw) else {
            self.is_lost = true;
            return None;
        };
        let is_existing = matches!(events, Events::Existing(_));
        match (self.once("events", span), &mut self.headers.events, events) {
            (true, first, events) => *first = events,
            (_, Events::Declared { variants, .. }, Events::Declared { variants: more, .. }) => {
                let known: std::collections::HashSet<_> =
                    variants.iter().map(|it| it.ident.to_string()).collect();
                variants
                    .extend(more.into_iter().filter(|it| !known.contains(&it.ident.to_string())));
            }
            _ => {
                self.mark_unread(input, start);
                self.is_lost = true;
            }
        }
        if is_existing { self.semicolon(input) } else { Some(()) }
    }

    fn event_type(&mut self, input: &mut Cursor, raw: Vec<RawAttribute>) -> Option<Events> {
        let has_wrong_sign = input.is_punct(0, '=')
            || input.is_punct(0, ':') && input.is_group(1, Delimiter::Brace)
            || input.word(0).is_some() && input.is_group(1, Delimiter::Brace);
        let names_type = input.is_punct(0, ':') || input.is_punct(0, '=');
        if has_wrong_sign {
            self.report(input.expected("`{ .. }` or `: Type`").help(SHAPE));
        }
        input.skip(usize::from(has_wrong_sign || names_type));
        if names_type && !input.is_group(0, Delimiter::Brace) {
            self.attributes(raw, Owner::Other);
            return self.ty(input).map(Events::Existing);
        }
        let attrs = self.attributes(raw, Owner::Events).rust;
        let span = input.span();
        let mut generics = self.generics(input)?;
        if input.is_colon(0) && !input.is_group(1, Delimiter::Brace) {
            input.skip(1);
            return self.generic_existing_type(input, span, &generics);
        }
        generics.where_clause = self.where_clause(input)?;
        let Some(group) = input.take_group(Delimiter::Brace) else {
            return self.fail(input.expected("`{ .. }` or `: Type`").help(SHAPE));
        };
        Some(Events::Declared { attrs, generics, variants: self.variants(&group) })
    }

    /// Reports `events<'a>: Type<'a>;`, whose generics start at `span`, and reads it as it was meant.
    fn generic_existing_type(
        &mut self,
        input: &mut Cursor,
        span: Span,
        generics: &syn::Generics,
    ) -> Option<Events> {
        let lifetimes: Vec<_> = generics.lifetimes().map(|it| &it.lifetime.ident).collect();
        let ty = with_elided(self.ty(input)?, &lifetimes);
        let has_only_lifetimes = lifetimes.len() == generics.params.len();
        let mut help = format!("write `events: {};`", type_text(&ty));
        if !has_only_lifetimes {
            help += ", and declare its types and constants after the machine's name";
        }
        let error = Diagnostic::error(span, "an event type that exists takes no generics here")
            .note("`events<..>` declares the generics of the enum that `events { .. }` makes");
        self.report(error.help(help));
        has_only_lifetimes.then_some(Events::Existing(ty))
    }

    fn variants(&mut self, group: &Group) -> Vec<syn::Variant> {
        let mut input = Cursor::inside(group);
        let mut variants = Vec::new();
        while !input.is_done() {
            let variant = self.part(&mut input, Self::variant);
            let is_read = variant.is_some() && self.comma(&mut input);
            variants.extend(variant.flatten());
            if !is_read {
                self.is_lost = true;
                input.skip_past_comma();
            }
        }
        variants
    }

    fn variant(&mut self, input: &mut Cursor, raw: Vec<RawAttribute>) -> Option<syn::Variant> {
        let attrs = self.attributes(raw, Owner::Events).rust;
        let start = input.position();
        let ident = self.name(input, "the name of an event")?.ident;
        let has_payload =
            input.is_group(0, Delimiter::Parenthesis) || input.is_group(0, Delimiter::Brace);
        if let Some(name) = input.group(0, Delimiter::Parenthesis).and_then(field_name) {
            let message = "an event's fields have names only in braces";
            let help = format!(
                "write `{ident} {{ {}: Type }}`, or `{ident}(Type)` with no name",
                name.ident
            );
            return self.fail(Diagnostic::error(name.span(), message).help(help));
        }
        input.skip(usize::from(has_payload));
        if input.eat_punct('=') {
            input.skip(expr_length(input));
        } else if !has_payload {
            let fields = syn::Fields::Unit;
            return Some(syn::Variant { attrs, ident, fields, discriminant: None });
        }
        let mut trees: Vec<_> = input.since(start).cloned().collect();
        if let Some(TokenTree::Group(payload)) = trees.get_mut(1) {
            *payload = self.switched(payload.clone(), List::Flat);
        }
        let tokens = trees.into_iter().collect();
        let mut variant =
            self.rust(tokens, input.last_span(), "this event", syn::Variant::parse)?;
        variant.attrs = attrs;
        Some(variant)
    }
}

/// The first `name:` that starts an element of a list.
fn field_name(list: &Group) -> Option<Name> {
    let mut input = Cursor::inside(list);
    while !input.is_done() {
        if input.is_colon(1) {
            return input.take_name();
        }
        input.skip_past_comma();
    }
    None
}

/// The type with `'_` for each of these lifetimes.
fn with_elided(ty: TokenStream, lifetimes: &[&Ident]) -> TokenStream {
    let mut follows_quote = false;
    let elide = |tree: TokenTree| {
        let is_quote = matches!(&tree, TokenTree::Punct(it) if it.as_char() == '\'');
        match (std::mem::replace(&mut follows_quote, is_quote), tree) {
            (true, TokenTree::Ident(name)) if lifetimes.contains(&&name) => {
                Ident::new("_", name.span()).into()
            }
            (_, TokenTree::Group(group)) => {
                Group::new(group.delimiter(), with_elided(group.stream(), lifetimes)).into()
            }
            (_, tree) => tree,
        }
    };
    ty.into_iter().map(elide).collect()
}
