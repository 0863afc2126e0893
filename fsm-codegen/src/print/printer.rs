//! What every part of the output needs to know.

use super::context::Context;
use super::derives::Derives;
use super::events::EventType;
use super::generics::Generics;
use super::names::Names;
use super::tokens::{Cached, adopt, adopt_all, commas, concat, suffixed};
use super::types::without_self;
use crate::layout::{FieldId, Layout};
use crate::program::Program;
use fsm_chart::Chart;
use fsm_chart::chart::StateId;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

pub struct Printer<'a> {
    pub chart: &'a Chart,
    pub layout: &'a Layout<'a>,
    pub program: &'a Program<'a>,
    /// The path of `fsm-core`, and that of its hidden runtime.
    pub core: Cached,
    pub rt: Cached,
    /// The machine's `#[cfg]`s, which go on every item.
    pub cfg: TokenStream,
    pub vis: TokenStream,
    pub name: Ident,
    pub state_enum: Ident,
    /// Each state's name as a variant.
    pub variants: Vec<Ident>,
    pub event: EventType,
    pub context: Vec<Context<'a>>,
    pub generics: Generics,
    pub derives: Derives,
    pub names: Names,
}

impl<'a> Printer<'a> {
    pub fn new(core: &TokenStream, layout: &'a Layout<'a>, program: &'a Program<'a>) -> Self {
        let (chart, generics) = (layout.chart, Generics::new(layout.chart));
        let attrs = &chart[StateId::ROOT].attrs;
        let cfg = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        Self {
            chart,
            layout,
            program,
            core: core.clone().into(),
            rt: quote!(#core::__private).into(),
            cfg: concat(cfg.map(ToTokens::to_token_stream).collect()),
            vis: adopt_all(&chart.vis),
            name: adopt(&chart.name),
            state_enum: suffixed(&chart.name, "State"),
            variants: chart.states.iter().map(|state| adopt(&state.name)).collect(),
            event: EventType::new(chart, &generics, &quote!(#core::__private)),
            context: Context::all(chart),
            derives: Derives::new(attrs),
            names: Names::new(layout),
            generics,
        }
    }

    /// Such as `Sentry<T>`.
    pub fn machine_type(&self) -> TokenStream {
        let (name, applied) = (&self.name, self.generics.of_struct.applied());
        quote!(#name #applied)
    }

    /// `impl Sentry`, or `impl Trait for Sentry`.
    pub fn impl_header(&self, of_trait: Option<TokenStream>) -> TokenStream {
        let (params, ty) = (&self.generics.of_struct, self.machine_type());
        let (declared, bounds) = (params.declared(), params.where_clause());
        let of_trait = of_trait.map(|name| quote!(#name for));
        quote!(impl #declared #of_trait #ty #bounds)
    }

    /// A state as a value of the public enum.
    pub fn state(&self, id: StateId) -> TokenStream {
        let (state_enum, variant) = (&self.state_enum, &self.variants[id.0]);
        quote!(#state_enum::#variant)
    }

    /// A field's type, fit for any item.
    pub fn field_type(&self, field: FieldId) -> TokenStream {
        adopt_all(&without_self(field.get(self.chart).ty.clone(), &self.machine_type()))
    }

    pub fn all_fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.chart.state_ids().for_each(|id| fields.append(&mut FieldId::all_of(self.chart, id)));
        fields
    }

    pub fn field_types(&self) -> Vec<TokenStream> {
        self.all_fields().into_iter().map(|field| self.field_type(field)).collect()
    }

    /// The type of a marker that uses the struct's generic parameters, if it has any.
    pub fn marker(&self) -> Option<TokenStream> {
        let params = Some(&self.generics.of_struct).filter(|params| !params.is_empty())?;
        params.phantom(&self.generics.projecting(self.field_types()))
    }

    /// `impl Trait for Sentry`, where each stored type that is generic has a bound.
    pub fn bounded_header(&self, of_trait: &TokenStream, bound: &TokenStream) -> TokenStream {
        self.bounded_header_for(&TokenStream::new(), of_trait, &self.machine_type(), [bound, bound])
    }

    /// The same with further generic parameters, for any type, and with another bound for children.
    pub fn bounded_header_for(
        &self,
        added: &TokenStream,
        of_trait: &TokenStream,
        ty: &TokenStream,
        [bound, for_child]: [&TokenStream; 2],
    ) -> TokenStream {
        let mut params = self.generics.of_struct.clone();
        params.add(&syn::parse2(added.clone()).unwrap_or_default());
        let mut predicates: Vec<_> = params.predicates().cloned().collect();
        let fields = self.chart.states.iter().flat_map(|state| &state.fields);
        let mut stored: Vec<_> =
            fields.map(|it| (it.ty.clone(), if it.is_child { for_child } else { bound })).collect();
        stored.extend(self.layout.needs.defer.then(|| (self.event.ty.clone(), bound)));
        for (stored, bound) in
            stored.into_iter().filter(|it| !self.generics.mentioned_in(&it.0).is_empty())
        {
            let stored = adopt_all(&without_self(stored, &self.machine_type()));
            predicates.push(quote!(#stored: #bound));
        }
        let (declared, predicates) = (params.declared(), commas(predicates));
        quote!(impl #declared #of_trait for #ty where #predicates)
    }

    pub fn outcome_type(&self) -> TokenStream {
        let core = &self.core;
        quote!(#core::Outcome)
    }

    pub fn result_type(&self, value: &TokenStream) -> TokenStream {
        let core = &self.core;
        quote!(::core::result::Result<#value, #core::Fault>)
    }

    /// The type after `error:`.
    pub fn error_type(&self) -> TokenStream {
        self.chart.error.as_ref().map(|ty| adopt_all(ty)).unwrap_or_default()
    }

    /// A value's type, in a `Result` if the machine has an error type.
    pub fn fallible_type(&self, value: &TokenStream) -> TokenStream {
        let error = self.error_type();
        if error.is_empty() {
            value.clone()
        } else {
            quote!(::core::result::Result<#value, #error>)
        }
    }

    /// What a `try_` twin returns.
    pub fn twin_type(&self, value: &TokenStream) -> TokenStream {
        let (core, error) = (&self.core, self.error_type());
        if error.is_empty() {
            self.result_type(value)
        } else {
            quote!(::core::result::Result<#value, #core::Failure<#error>>)
        }
    }

    /// What follows a call of a public method that runs user code.
    pub fn wait(&self) -> Option<TokenStream> {
        self.chart.is_async.then(|| quote!(.await))
    }
}
