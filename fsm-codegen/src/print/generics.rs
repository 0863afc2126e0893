//! Which generic parameters belong to the struct, to each method, and to one event.

use super::tokens::adopt_all;
use super::types::{keys, name_elided_lifetimes, projected, without_associated_types};
use fsm_chart::chart::{Events, unraw};
use fsm_chart::{Chart, sorted};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, WherePredicate};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Struct,
    Method,
    Event,
}

/// A generic parameter, without its bounds.
#[derive(Clone)]
struct Param {
    /// Such as `T` or `'a`.
    key: String,
    name: TokenStream,
    declaration: TokenStream,
    default: Option<TokenStream>,
    is_const: bool,
    owner: Owner,
}

/// One bound, and the parameters that it mentions.
#[derive(Clone)]
struct Bound {
    predicate: TokenStream,
    keys: Vec<String>,
}

/// The parameters and bounds of one item.
#[derive(Clone, Default)]
pub struct Params {
    params: Vec<Param>,
    bounds: Vec<Bound>,
}

pub struct Generics {
    all: Params,
    pub of_struct: Params,
    /// Those of the context.
    pub of_method: Params,
    /// Those of the context, and the lifetimes of the event.
    pub of_handler: Params,
    /// Those of `events { }`.
    pub of_event_enum: Params,
    /// The type after `events:`, with its elided lifetimes named.
    pub existing_event: TokenStream,
}

impl Generics {
    pub fn new(chart: &Chart) -> Self {
        let mut all = Params::default();
        all.add(&chart.generics);
        let (mut event_tokens, mut existing_event) = (TokenStream::new(), TokenStream::new());
        let mut per_call = Vec::new();
        match &chart.events {
            Events::None => {}
            Events::Declared { generics, variants, .. } => {
                all.add(generics);
                per_call.extend(
                    generics.lifetimes().map(|it| format!("'{}", unraw(&it.lifetime.ident))),
                );
                let fields =
                    variants.iter().flat_map(|variant| &variant.fields).map(|field| &field.ty);
                let declared = generics.params.iter().map(|param| Param::new(param).name);
                event_tokens = quote!(#(#declared)* #(#fields)*);
            }
            Events::Existing(ty) => {
                let mut added = Vec::new();
                existing_event = name_elided_lifetimes(ty.clone(), &mut || {
                    let name = all.unused_name(&format!("'event{}", added.len()));
                    added.push(syn::Lifetime::new(&name, proc_macro2::Span::call_site()));
                    added[added.len() - 1].clone()
                });
                event_tokens = existing_event.clone();
                all.add(&syn::parse2(quote!(<#(#added),*>)).unwrap_or_default());
                per_call.extend(added.iter().map(ToString::to_string));
            }
        }
        let mut in_event = keys(&event_tokens);
        if matches!(chart.events, Events::Declared { .. }) {
            in_event = all.with_projected_bounds(in_event, &event_tokens);
        }
        let mut in_context = keys(&chart.context.iter().map(|param| param.ty.clone()).collect());
        // An event's lifetime in a bound on the context is needed by every method.
        for bound in &all.bounds {
            if all
                .mentioned_by(bound)
                .any(|it| in_context.contains(&it.key) && !in_event.contains(&it.key))
            {
                in_context.extend(bound.keys.iter().filter(|key| per_call.contains(key)).cloned());
            }
        }
        let in_fields = keys(
            &chart.states.iter().flat_map(|state| &state.fields).map(|it| it.ty.clone()).collect(),
        );
        let is_own = |key: &String| {
            in_fields.contains(key) || chart.options.generic.is_some() && !key.starts_with('\'')
        };
        for Param { key, owner, .. } in &mut all.params {
            if is_own(key) {
                continue;
            }
            if in_context.contains(key) && (per_call.contains(key) || !in_event.contains(key)) {
                *owner = Owner::Method;
            } else if per_call.contains(key) {
                *owner = Owner::Event;
            }
        }
        let own = all.params.iter().filter(|param| param.owner == Owner::Struct);
        let of_struct = all.among(&own.map(|param| param.key.clone()).collect::<Vec<_>>());
        let of_method = all.owned_by(Owner::Method, Owner::Method);
        let of_handler = all.owned_by(Owner::Method, Owner::Event);
        let mut of_event_enum = all.among(&in_event);
        let place = |param: &Param| in_event.iter().take_while(|key| **key != param.key).count();
        of_event_enum.params = lifetimes_first(sorted(of_event_enum.params, place));
        Self { all, of_struct, of_method, of_handler, of_event_enum, existing_event }
    }

    /// The parameters that some types mention.
    pub fn mentioned_in(&self, types: &TokenStream) -> Params {
        self.all.among(&self.all.with_projected_bounds(keys(types), types))
    }

    /// A name for a further parameter, which none of the machine's has.
    pub fn unused_name(&self, wanted: &str) -> String {
        self.all.unused_name(wanted)
    }

    /// The types among these that name a part of a parameter, such as `I::Item`.
    pub fn projecting(&self, mut types: Vec<TokenStream>) -> Vec<TokenStream> {
        types.retain(|ty| projected(ty).iter().any(|key| self.all.has(key)));
        types
    }
}

impl Bound {
    fn new(predicate: TokenStream) -> Self {
        Self { keys: keys(&predicate), predicate }
    }

    fn may_have_items(&self) -> bool {
        let bare =
            ["Clone", "Copy", "Debug", "Default", "Eq", "Ord", "Send", "Sized", "Sync", "Unpin"];
        !matches!(self.keys.as_slice(), [_, only] if only.starts_with('\'') || bare.contains(&only.as_str()))
    }
}

impl Param {
    fn new(param: &GenericParam) -> Self {
        let (key, name, default) = match param {
            GenericParam::Lifetime(it) => {
                (format!("'{}", unraw(&it.lifetime.ident)), it.lifetime.to_token_stream(), None)
            }
            GenericParam::Type(it) => (
                unraw(&it.ident),
                it.ident.to_token_stream(),
                it.default.as_ref().map(|(_, ty)| quote!(= #ty)),
            ),
            GenericParam::Const(it) => (
                unraw(&it.ident),
                it.ident.to_token_stream(),
                it.default.as_ref().map(|(_, value)| quote!(= #value)),
            ),
        };
        let (declaration, is_const) = match param {
            GenericParam::Const(syn::ConstParam { ty, .. }) => (quote!(const #name: #ty), true),
            // Each method declares it again, where `single_use_lifetimes` would blame the user.
            GenericParam::Lifetime(_) => (adopt_all(&name), false),
            GenericParam::Type(_) => (name.clone(), false),
        };
        Self { key, name, declaration, default, is_const, owner: Owner::Struct }
    }

    fn is_lifetime(&self) -> bool {
        self.key.starts_with('\'')
    }
}

impl Params {
    /// Bounds are split up, since one parameter's may belong to different items.
    pub fn add(&mut self, generics: &syn::Generics) {
        let mut predicates = Vec::new();
        for written in &generics.params {
            let param = Param::new(written);
            let name = &param.name;
            match written {
                GenericParam::Lifetime(it) => {
                    predicates.extend(it.bounds.iter().map(|bound| quote!(#name: #bound)))
                }
                GenericParam::Type(it) => {
                    predicates.extend(it.bounds.iter().map(|bound| quote!(#name: #bound)))
                }
                GenericParam::Const(_) => {}
            }
            if self.params.iter().all(|known| known.key != param.key) {
                self.params.push(param);
            }
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            match predicate {
                WherePredicate::Type(syn::PredicateType {
                    lifetimes, bounded_ty, bounds, ..
                }) => {
                    predicates
                        .extend(bounds.iter().map(|bound| quote!(#lifetimes #bounded_ty: #bound)));
                }
                other => predicates.push(other.to_token_stream()),
            }
        }
        self.bounds.extend(predicates.into_iter().map(Bound::new));
        self.params = lifetimes_first(std::mem::take(&mut self.params));
    }

    pub fn joined(&self, other: &Self) -> Self {
        let params = lifetimes_first([self.params.clone(), other.params.clone()].concat());
        Self { params, bounds: [self.bounds.clone(), other.bounds.clone()].concat() }
    }

    fn has(&self, key: &str) -> bool {
        self.params.iter().any(|param| param.key == key)
    }

    fn unused_name(&self, wanted: &str) -> String {
        if self.has(wanted) { self.unused_name(&format!("{wanted}_")) } else { wanted.to_owned() }
    }

    /// An item that names `C::X` needs a bound on `C`. If it could have none that may hold `X`, it
    /// gains the parameters that those bounds mention.
    fn with_projected_bounds(&self, mut keys: Vec<String>, types: &TokenStream) -> Vec<String> {
        for key in projected(types) {
            let is_on_it =
                |bound: &&Bound| bound.keys.first() == Some(&key) && bound.may_have_items();
            if !self.among(&keys).bounds.iter().any(|bound| is_on_it(&bound)) {
                for bound in self.bounds.iter().filter(is_on_it) {
                    keys.extend(self.mentioned_by(bound).map(|param| param.key.clone()));
                }
            }
        }
        keys
    }

    fn mentioned_by<'a>(&'a self, bound: &'a Bound) -> impl Iterator<Item = &'a Param> {
        self.params.iter().filter(|param| bound.keys.contains(&param.key))
    }

    /// A bound goes with the shortest-lived parameter that it mentions.
    fn owned_by(&self, first: Owner, last: Owner) -> Self {
        let owner_of = |bound| {
            self.mentioned_by(bound).map(|param| param.owner).max().unwrap_or(Owner::Struct)
        };
        Self {
            params: self
                .params
                .iter()
                .filter(|param| (first..=last).contains(&param.owner))
                .cloned()
                .collect(),
            bounds: self
                .bounds
                .iter()
                .filter(|bound| (first..=last).contains(&owner_of(bound)))
                .cloned()
                .collect(),
        }
    }

    fn among(&self, keys: &[String]) -> Self {
        let applies =
            |bound: &Bound| self.mentioned_by(bound).all(|param| keys.contains(&param.key));
        let fitted = |bound: &Bound| match applies(bound) {
            true => Some(bound.clone()),
            false => without_associated_types(&bound.predicate).map(Bound::new).filter(applies),
        };
        Self {
            params: self.params.iter().filter(|param| keys.contains(&param.key)).cloned().collect(),
            bounds: self.bounds.iter().filter_map(fitted).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.params.is_empty()
    }

    fn list(&self, part: impl Fn(&Param) -> TokenStream) -> TokenStream {
        let parts = self.params.iter().map(part);
        if self.is_empty() { TokenStream::new() } else { quote!(<#(#parts),*>) }
    }

    /// Such as `<'a, const N: usize>`.
    pub fn declared(&self) -> TokenStream {
        self.list(|param| param.declaration.clone())
    }

    /// Defaults must come last, so they are left out if the parameters are in another order.
    pub fn declared_with_defaults(&self) -> TokenStream {
        if !self.params.is_sorted_by_key(|param| param.default.is_some()) {
            return self.declared();
        }
        self.list(|Param { declaration, default, .. }| quote!(#declaration #default))
    }

    /// Such as `<'a, N>`.
    pub fn applied(&self) -> TokenStream {
        self.list(|param| param.name.clone())
    }

    /// Such as `::<P, N>`. A parameter that occurs only as `P::Output` cannot be inferred.
    pub fn turbofish(&self) -> Option<TokenStream> {
        let names: Vec<_> =
            self.params.iter().filter(|it| !it.is_lifetime()).map(|it| &it.name).collect();
        (!names.is_empty()).then(|| quote!(::<#(#names),*>))
    }

    pub fn predicates(&self) -> impl Iterator<Item = &TokenStream> {
        self.bounds.iter().map(|bound| &bound.predicate)
    }

    pub fn where_clause(&self) -> TokenStream {
        let predicates = self.predicates();
        if self.bounds.is_empty() { TokenStream::new() } else { quote!(where #(#predicates),*) }
    }

    /// `use<..>`, for a returned `impl Trait` that borrows nothing.
    pub fn captures(&self) -> TokenStream {
        let names = self.params.iter().map(|param| &param.name);
        quote!(use<#(#names),*>)
    }

    /// A marker that uses every parameter, yet is `Send` and `Sync` whatever they are. It names some
    /// further types, so that a derive asks the same of those.
    pub fn phantom(&self, types: &[TokenStream]) -> Option<TokenStream> {
        let used = self.params.iter().filter(|param| !param.is_const).map(|param| {
            let name = &param.name;
            if param.is_lifetime() { quote!(&#name ()) } else { quote!(*const #name) }
        });
        let used: Vec<_> = used.chain(types.iter().map(|ty| quote!(*const #ty))).collect();
        (!used.is_empty()).then(|| quote!(::core::marker::PhantomData<fn() -> (#(#used,)*)>))
    }
}

fn lifetimes_first(params: Vec<Param>) -> Vec<Param> {
    sorted(params, |param| usize::from(!param.is_lifetime()))
}
