//! The public enum of every state.

use super::cells::repr;
use super::docs::{doc, doc_unless_given};
use super::inspect::by_state;
use super::outline::outline;
use super::printer::Printer;
use super::tokens::{concat, ident, none, number, primitive, some};
use fsm_chart::chart::{StateId, unraw};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let mut variants = Vec::new();
    for (state, variant) in p.chart.states.iter().zip(&p.variants).skip(1) {
        let (attrs, doc) = (
            &state.attrs,
            doc_unless_given(&state.attrs, || format!("The state `{}`.", unraw(variant))),
        );
        variants.push(quote!(#doc #(#attrs)* #variant,));
    }
    let (cfg, vis, name, added) = (&p.cfg, &p.vis, &p.state_enum, &p.chart.options.state_derives);
    let has_own_repr = p.chart.options.state_attrs.iter().any(is_repr);
    let (repr, attrs) = ((!has_own_repr).then(|| repr(variants.len())), added_attrs(p, true));
    let variants = concat(variants);
    let derives = quote! {
        ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
        ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash
    };
    let doc = doc(&format!("The states of [`{}`], in written order.", unraw(&p.name)));
    quote!(#cfg #doc #[derive(#derives #(, #added)*)] #repr #attrs #vis enum #name { #variants })
}

fn is_repr(meta: &TokenStream) -> bool {
    matches!(meta.clone().into_iter().next(), Some(TokenTree::Ident(name)) if name == "repr")
}

/// Those of `state_attr(..)`.
pub fn added_attrs(p: &Printer<'_>, with_repr: bool) -> TokenStream {
    let metas = p.chart.options.state_attrs.iter().filter(|meta| with_repr || !is_repr(meta));
    concat(metas.map(|meta| quote!(#[#meta])).collect())
}

pub fn impls(p: &Printer<'_>) -> TokenStream {
    let (vis, core, rt, name) = (&p.vis, &p.core, &p.rt, &p.state_enum);
    let (machine, outline, variants) = (unraw(&p.name), outline(p.chart), &p.variants[1..]);
    let (str, usize, names) = (primitive("str"), primitive("usize"), variants.iter().map(unraw));
    let parent_of = |id: StateId| {
        p.chart[id].parent.filter(|&it| it != StateId::ROOT).map(|it| some(&p.state(it)))
    };
    let parent = match p.chart.states.iter().any(|state| state.depth > 1) {
        true => by_state(p, &quote!(self), &parent_of, &none()),
        false => none(),
    };
    // These call methods with a dot, as `Self::name` could be a state.
    let formats = ["Debug", "Display"].map(ident).map(|format| {
        quote! {
            impl ::core::fmt::#format for #name {
                fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    formatter.pad((*self).name())
                }
            }
        }
    });
    let formats = concat(formats.into());
    let bits = p.chart.states.len() - 1 + p.chart.transitions.len();
    let (u8, tally) = (primitive("u8"), number(bits.div_ceil(8)));
    quote! {
        impl #name {
            /// Every state, in written order.
            #vis const ALL: &'static [Self] = &[#(#name::#variants),*];

            /// The name as written.
            #[inline]
            #vis const fn name(self) -> &'static #str {
                (&[#(#names),*])[self as #usize]
            }

            /// The state that holds this one, unless it is at the top level.
            #[inline]
            #vis const fn parent(self) -> ::core::option::Option<Self> {
                #parent
            }
        }

        impl #core::State for #name {
            const MACHINE: &'static #str = #machine;
            const ALL: &'static [Self] = Self::ALL;
            const OUTLINE: &'static #str = #outline;
            type __Tally = [#u8; #tally];

            #[inline]
            fn name(self) -> &'static #str { self.name() }

            #[inline]
            fn parent(self) -> ::core::option::Option<Self> { self.parent() }
        }

        #formats

        impl ::core::str::FromStr for #name {
            type Err = #core::ParseStateError;

            fn from_str(name: &#str) -> ::core::result::Result<Self, #core::ParseStateError> {
                #rt::parse_state(name)
            }
        }
    }
}
