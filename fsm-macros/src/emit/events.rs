//! The event enum, and patterns on it.

use super::Emitter;
use super::docs::doc_unless_given;
use super::user_code::bound_by;
use crate::layout::Generics;
use crate::tokens::{adopt, adopt_all, flatten, is_punct, option, ours, suffixed};
use fsm_chart::Chart;
use fsm_chart::Coverage;
use fsm_chart::chart::{EventId, Events, Pattern, TransitionId, unraw};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Fields;

pub struct EventType {
    /// The type in full.
    pub ty: TokenStream,
    /// The enum, as the start of a path to a variant.
    path: Vec<TokenTree>,
}

impl EventType {
    pub fn new(chart: &Chart, generics: &Generics) -> Self {
        match &chart.events {
            Events::None => Self { ty: quote!(()), path: Vec::new() },
            Events::Declared { .. } => {
                let name = suffixed(&chart.name, "Event");
                let applied = generics.of_event_enum.applied();
                Self { ty: quote!(#name #applied), path: vec![name.into()] }
            }
            Events::Existing(_) => Self {
                ty: generics.existing_event.clone(),
                path: enum_path(&generics.existing_event),
            },
        }
    }

    /// The path of a variant, placed at the user's mention of it.
    pub fn variant(&self, mention: &Ident) -> TokenStream {
        let span = ours(mention.span());
        let path = self.path.iter().cloned().map(|mut tree| {
            if self.path.len() == 1 {
                tree.set_span(span);
            }
            tree
        });
        let variant = adopt(mention);
        quote_spanned!(span=> #(#path)*::#variant)
    }
}

/// `io::Input`, from `&'a io::Input<'a, T>`.
fn enum_path(ty: &TokenStream) -> Vec<TokenTree> {
    let trees = flatten(adopt_all(ty));
    let mut path = trees.as_slice();
    if path.len() >= 3 && is_punct(&path[0], '&') {
        let rest = &path[3..];
        path = if matches!(rest, [TokenTree::Ident(word), ..] if word == "mut") {
            &rest[1..]
        } else {
            rest
        };
    }
    let mut path: Vec<_> = path.iter().take_while(|tree| !is_punct(tree, '<')).cloned().collect();
    while path.last().is_some_and(|tree| is_punct(tree, ':')) {
        path.pop();
    }
    path
}

impl Emitter<'_> {
    pub(super) fn has_events(&self) -> bool {
        !matches!(self.chart.events, Events::None)
    }

    pub(super) fn event_enum(&self) -> TokenStream {
        let Events::Declared { attrs, variants, .. } = &self.chart.events else {
            return TokenStream::new();
        };
        let cfg = &self.cfg;
        let vis = &self.vis;
        let name = suffixed(&self.chart.name, "Event");
        let doc = doc_unless_given(attrs, || format!("The events of [`{}`].", unraw(&self.name)));
        let params = &self.generics.of_event_enum;
        let declared = params.declared_with_defaults();
        let bounds = params.where_clause();
        let variants = variants.iter().map(variant);
        quote!(#cfg #doc #(#attrs)* #vis enum #name #declared #bounds { #(#variants),* })
    }

    /// The alternatives of one transition.
    pub(super) fn patterns(&self, patterns: &[Pattern]) -> TokenStream {
        let mut alternatives =
            patterns.iter().map(|pattern| match (&pattern.variant, &pattern.payload) {
                (None, _) => quote!(_),
                (Some((event, mention)), None) => self.any_payload(*event, mention),
                (Some((_, mention)), Some(payload)) => {
                    let variant = self.event.variant(mention);
                    quote!(#variant #payload)
                }
            });
        if patterns.len() == 1 {
            alternatives.next().unwrap_or_default()
        } else {
            quote!(#(#alternatives)|*)
        }
    }

    /// A pattern for a variant, whatever it holds.
    pub(super) fn any_payload(&self, event: EventId, mention: &Ident) -> TokenStream {
        let variant = self.event.variant(mention);
        match &self.chart.events {
            Events::Declared { variants, .. }
                if matches!(variants[event.0].fields, Fields::Unit) =>
            {
                variant
            }
            _ => quote_spanned!(ours(mention.span())=> #variant { .. }),
        }
    }

    /// `__event`, placed at a transition's binding. rustc reports there if that moves a payload which
    /// another transition needs.
    pub(super) fn event_at(&self, id: TransitionId) -> Ident {
        let binding = bound_by(self.chart[id].trigger.patterns()).first().map(Ident::span);
        Ident::new("__event", binding.map_or_else(Span::call_site, ours))
    }

    /// The name of `__event`, if it is known.
    pub(super) fn event_name(&self) -> TokenStream {
        let arms = self.chart.event_ids().map(|id| {
            let pattern = self.any_payload(id, &self.chart[id]);
            let name = option(Some(unraw(&self.chart[id])));
            quote!(#pattern => #name,)
        });
        quote!(match __event { #(#arms)* _ => ::core::option::Option::None })
    }

    /// For `unhandled_event` on an existing enum: a `match` in which rustc finds the missing variants.
    pub(super) fn coverage(&self, coverage: &[Coverage]) -> TokenStream {
        if coverage.is_empty() {
            return TokenStream::new();
        }
        let matches = coverage.iter().map(|Coverage { state, events }| {
            let patterns = events.iter().map(|&id| self.any_payload(id, &self.chart[id]));
            let scrutinee = quote_spanned!(self.chart[*state].name.span()=> *__event);
            // rustc offers to write an arm into the source, unless the last two differ in hygiene.
            let idle = [Span::call_site(), Span::mixed_site()]
                .map(|span| quote_spanned!(span=> _ if false => {}));
            quote!(match #scrutinee { #(#patterns => {})* #(#idle)* })
        });
        let cfg = &self.cfg;
        let ty = &self.event.ty;
        let params = self.generics.of_struct.joined(&self.generics.of_handler);
        let (declared, bounds) = (params.declared(), params.where_clause());
        let event = Ident::new(
            "__event",
            coverage.first().map_or(self.name.span(), |row| self.chart[row.state].name.span()),
        );
        quote!(#cfg const _: () = { fn every_event_is_handled #declared(#event: &#ty) #bounds { #(#matches)* } };)
    }
}

/// A variant as written, with docs where it has none, and out of reach of `dead_code`.
fn variant(variant: &syn::Variant) -> TokenStream {
    let syn::Variant { attrs, ident, fields, discriminant } = variant;
    let doc = doc_unless_given(attrs, || format!("The event `{}`.", unraw(ident)));
    let members = fields.iter().map(|field| {
        let attrs = &field.attrs;
        let ty = adopt_all(&field.ty);
        let name = field.ident.as_ref().map(|name| {
            let doc = doc_unless_given(attrs, || format!("Its `{}`.", unraw(name)));
            let name = adopt(name);
            quote!(#doc #name:)
        });
        quote!(#(#attrs)* #name #ty)
    });
    let payload = match fields {
        Fields::Named(_) => quote!({ #(#members),* }),
        Fields::Unnamed(_) => quote!((#(#members),*)),
        Fields::Unit => TokenStream::new(),
    };
    let name = adopt(ident);
    let discriminant = discriminant.iter().map(|(_, value)| value.to_token_stream());
    quote!(#doc #(#attrs)* #name #payload #(= #discriminant)*)
}
