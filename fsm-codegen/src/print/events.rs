//! The event enum, and patterns on it.

use super::docs::doc_unless_given;
use super::generics::Generics;
use super::printer::Printer;
use super::tokens::{
    adopt, adopt_all, commas, concat, flatten, ident, is_punct, joined, none, ours, some, suffixed,
};
use crate::program::{EventPlace, Match, Patterns};
use fsm_chart::chart::{EventId, Events, unraw};
use fsm_chart::{Chart, Coverage};
use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote, quote_spanned};
use syn::Fields;

pub struct EventType {
    /// The type in full.
    pub ty: TokenStream,
    pub is_reference: bool,
    /// The enum, as the start of a path to a variant.
    path: Vec<TokenTree>,
}

impl EventType {
    pub fn new(chart: &Chart, generics: &Generics, rt: &TokenStream) -> Self {
        match &chart.events {
            Events::None => Self { ty: quote!(()), is_reference: false, path: Vec::new() },
            Events::Declared { .. } => {
                let (name, applied) =
                    (suffixed(&chart.name, "Event"), generics.of_event_enum.applied());
                Self { ty: quote!(#name #applied), is_reference: false, path: vec![name.into()] }
            }
            Events::Existing(_) => Self::existing(&generics.existing_event, rt),
        }
    }

    /// The path is `io::Input`, from `&'a io::Input<'a, T>`.
    fn existing(ty: &TokenStream, rt: &TokenStream) -> Self {
        let trees = flatten(adopt_all(ty));
        let (is_reference, referent) = match trees.as_slice() {
            [and, _, _, TokenTree::Ident(word), rest @ ..]
                if is_punct(and, '&') && word == "mut" =>
            {
                (true, rest)
            }
            [and, _, _, rest @ ..] if is_punct(and, '&') => (true, rest),
            whole => (false, whole),
        };
        let mut path: Vec<_> =
            referent.iter().take_while(|tree| !is_punct(tree, '<')).cloned().collect();
        while path.last().is_some_and(|tree| is_punct(tree, ':')) {
            path.pop();
        }
        // A pattern cannot start with `<T as Trait>`, but it can with an alias of that.
        if path.is_empty() {
            path = quote!(#rt::Same::<#(#referent)*>).into_iter().collect();
        }
        Self { ty: ty.clone(), is_reference, path }
    }

    /// The path of a variant, placed at the user's mention of it.
    pub fn variant(&self, mention: &Ident) -> TokenStream {
        let (mention, mut tokens) = (adopt(mention), TokenStream::new());
        let colons =
            [Spacing::Joint, Spacing::Alone].map(|spacing| Punct::new(':', spacing).into());
        for (at, mut tree) in self.path.iter().cloned().chain(colons).enumerate() {
            if self.path.len() == 1 || at >= self.path.len() {
                tree.set_span(mention.span());
            }
            tokens.append(tree);
        }
        tokens.append(mention);
        tokens
    }
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let Events::Declared { attrs, variants, .. } = &p.chart.events else {
        return TokenStream::new();
    };
    let (cfg, vis, name) = (&p.cfg, &p.vis, suffixed(&p.chart.name, "Event"));
    let doc = doc_unless_given(attrs, || format!("The events of [`{}`].", unraw(&p.name)));
    let params = &p.generics.of_event_enum;
    let (declared, bounds) = (params.declared_with_defaults(), params.where_clause());
    let variants = commas(variants.iter().map(variant).collect());
    quote!(#cfg #doc #(#attrs)* #vis enum #name #declared #bounds { #variants })
}

/// A variant as written, with docs where it has none, and out of reach of `dead_code`.
fn variant(variant: &syn::Variant) -> TokenStream {
    let syn::Variant { attrs, ident, fields, discriminant } = variant;
    let doc = doc_unless_given(attrs, || format!("The event `{}`.", unraw(ident)));
    let mut members = Vec::new();
    for field in fields {
        let (attrs, ty) = (&field.attrs, adopt_all(&field.ty));
        let name = field.ident.as_ref().map(|name| {
            let (doc, name) =
                (doc_unless_given(attrs, || format!("Its `{}`.", unraw(name))), adopt(name));
            quote!(#doc #name:)
        });
        members.push(quote!(#(#attrs)* #name #ty));
    }
    let members = commas(members);
    let payload = match fields {
        Fields::Named(_) => quote!({ #members }),
        Fields::Unnamed(_) => quote!((#members)),
        Fields::Unit => members,
    };
    let (name, discriminant) =
        (adopt(ident), discriminant.as_ref().map(|(_, value)| quote!(= #value)));
    quote!(#doc #(#attrs)* #name #payload #discriminant)
}

pub fn patterns(p: &Printer<'_>, patterns: &Patterns<'_>) -> TokenStream {
    let mut alternatives = Vec::new();
    match patterns {
        Patterns::Error(pattern) => return pattern.tokens.clone(),
        Patterns::Class(class) => {
            let events = p.layout.classes[*class].events.iter();
            alternatives.extend(events.map(|&event| any_payload(p, event, &p.chart[event])));
        }
        Patterns::Written(written) => {
            for pattern in written {
                alternatives.push(match (&pattern.variant, &pattern.payload) {
                    (None, _) => quote!(_),
                    (Some((event, mention)), None) => any_payload(p, *event, mention),
                    (Some((_, mention)), Some(payload)) => {
                        let mut pattern = p.event.variant(mention);
                        payload.to_tokens(&mut pattern);
                        pattern
                    }
                });
            }
        }
    }
    joined(alternatives, "|")
}

/// A pattern for a variant, whatever it holds.
pub fn any_payload(p: &Printer<'_>, event: EventId, mention: &Ident) -> TokenStream {
    let mut pattern = p.event.variant(mention);
    if !matches!(&p.chart.events, Events::Declared { variants, .. } if matches!(variants[event.0].fields, Fields::Unit))
    {
        let span = ours(mention.span());
        pattern.append(super::tokens::braces(quote_spanned!(span=> ..), span));
    }
    pattern
}

/// `__event`, placed at the first binding. rustc reports there if a payload was moved too soon.
pub fn subject(it: &Match<'_>) -> Ident {
    let binding = it.arms.iter().find_map(|arm| match &arm.patterns {
        Patterns::Written(written) => {
            written.first()?.scan.bindings.first().map(|it| it.name.span())
        }
        Patterns::Error(pattern) => Some(pattern.span),
        Patterns::Class(_) => None,
    });
    subject_in(it.place, binding)
}

pub fn subject_in(place: EventPlace, user: Option<Span>) -> Ident {
    let subject = if place == EventPlace::Error { "__error" } else { "__event" };
    user.map_or_else(|| ident(subject), |user| Ident::new(subject, ours(user)))
}

/// The name of `__event`, if it is known.
pub fn name_of_event(p: &Printer<'_>) -> TokenStream {
    let mut arms = Vec::new();
    for id in p.chart.event_ids() {
        let (pattern, name) = (any_payload(p, id, &p.chart[id]), some(&unraw(&p.chart[id])));
        arms.push(quote!(#pattern => #name,));
    }
    let is_open = arms.is_empty() || matches!(p.chart.events, Events::Existing(_));
    let (arms, rest) = (concat(arms), is_open.then(none).map(|none| quote!(_ => #none)));
    quote!(match __event { #arms #rest })
}

/// For `unhandled_event` on an existing enum: a `match` in which rustc finds the missing variants.
pub fn coverage(p: &Printer<'_>, coverage: &[Coverage]) -> TokenStream {
    let Some(first) = coverage.first() else { return TokenStream::new() };
    let mut matches = Vec::new();
    for Coverage { state, events } in coverage {
        let patterns = events.iter().map(|&id| any_payload(p, id, &p.chart[id]));
        let mut arms: Vec<_> = patterns.map(|pattern| quote!(#pattern => {})).collect();
        // rustc offers to write an arm into the source, unless the last two differ in hygiene.
        arms.extend(
            [Span::call_site(), Span::mixed_site()]
                .map(|span| quote_spanned!(span=> _ if false => {})),
        );
        let (scrutinee, arms) =
            (quote_spanned!(p.chart[*state].name.span()=> *__event), concat(arms));
        matches.push(quote!(match #scrutinee { #arms }));
    }
    let (cfg, ty, params) =
        (&p.cfg, &p.event.ty, p.generics.of_struct.joined(&p.generics.of_handler));
    let (declared, bounds, matches) = (params.declared(), params.where_clause(), concat(matches));
    let event = Ident::new("__event", p.chart[first.state].name.span());
    quote!(#cfg const _: () = { fn every_event_is_handled #declared(#event: &#ty) #bounds { #matches } };)
}
