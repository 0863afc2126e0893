//! Where fields are stored, and the view of them that `#[fsm(fields)]` adds.

use super::Emitter;
use super::docs::doc;
use crate::layout::Params;
use crate::tokens::{Concat, adopt, adopt_all, ident, none, some, suffixed};
use fsm_chart::chart::{Derived, Field, StateId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// The struct's `Option` for a field. Each has its own, so that a transition can move some out.
    pub(super) fn field_place(&self, state: StateId, field: &Field) -> Ident {
        ident(&format!("{}_{}", unraw(&field.name), state.0))
    }

    pub(super) fn drop_fields(&self, state: StateId) -> TokenStream {
        let drop = |field| {
            let (place, none) = (self.field_place(state, field), none());
            quote!(self.#place = #none;)
        };
        self.chart[state].fields.iter().map(drop).concat()
    }

    fn fields_params(&self) -> Params {
        let types =
            self.chart.states.iter().flat_map(|state| &state.fields).map(|field| field.ty.clone());
        let mut borrow = Params::default();
        borrow.add(&syn::parse_quote!(<'fields>));
        borrow.joined(&self.generics.mentioned_in(&types.concat()))
    }

    pub(super) fn fields_enum(&self) -> TokenStream {
        if self.chart.options.fields.is_none() {
            return TokenStream::new();
        }
        let variants = self.chart.state_ids().filter(|&id| self.with_fields.has(id)).map(|id| {
            let fields = self.chart[id].fields.iter().map(|Field { name, ty, .. }| {
                let doc = doc(&format!("Its `{}`.", unraw(name)));
                let name = adopt(name);
                let ty = adopt_all(ty);
                quote!(#doc #name: &'fields #ty)
            });
            let variant = &self.variants[id.0];
            let doc = doc(&format!("The fields of `{}`.", unraw(&self.chart[id].name)));
            quote!(#doc #variant { #(#fields),* },)
        });
        let no_fields = (!self.needs.fields)
            .then(|| quote!(#[doc(hidden)] __None(::core::convert::Infallible, &'fields ())));
        let cfg = &self.cfg;
        let vis = &self.vis;
        let name = suffixed(&self.chart.name, "Fields");
        let params = self.fields_params();
        let (declared, bounds) = (params.declared(), params.where_clause());
        let doc = doc(&format!("The fields of an active state of [`{}`].", unraw(&self.name)));
        let debug = match self.chart.derived("Debug") {
            Derived::Never => None,
            Derived::Always => Some(quote!(#[derive(::core::fmt::Debug)])),
            Derived::When(predicate) => {
                Some(quote!(#[cfg_attr(#predicate, derive(::core::fmt::Debug))]))
            }
        };
        quote! {
            #cfg #doc #[derive(::core::clone::Clone, ::core::marker::Copy)] #debug
            #vis enum #name #declared #bounds { #(#variants)* #no_fields }
        }
    }

    pub(super) fn fields_method(&self) -> Option<TokenStream> {
        self.chart.options.fields?;
        let vis = &self.vis;
        let state_enum = &self.state_enum;
        let name = suffixed(&self.chart.name, "Fields");
        let view = self.match_states(&quote!(__state), &none(), &|id| {
            let (variant, fields) = (&self.variants[id.0], &self.chart[id].fields);
            let names = fields.iter().map(|it| adopt(&it.name));
            let places = fields.iter().map(|it| self.field_place(id, it));
            if fields.is_empty() {
                TokenStream::new()
            } else {
                some(&quote!(#name::#variant { #(#names: self.#places.as_ref()?),* }))
            }
        });
        let applied = self.fields_params().applied();
        Some(quote! {
            /// The fields of a state, if it has any and is active.
            #vis fn fields<'fields>(&'fields self, __state: #state_enum) -> ::core::option::Option<#name #applied> {
                #view
            }
        })
    }
}
