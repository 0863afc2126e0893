//! `#[fsm(drive)]`: the traits that step a machine from generic code.

use super::Emitter;
use crate::layout::Params;
use crate::tokens::{adopt_all, duration, flatten, ident, number};
use fsm_chart::chart::unraw;
use fsm_chart::code::type_length;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

impl Emitter<'_> {
    /// The context's types, and the parameters that stand in them for each `impl Trait`.
    pub(super) fn nameable_context(&self) -> (Vec<TokenStream>, Params) {
        let mut added = Vec::new();
        let types = self
            .context
            .iter()
            .map(|it| name_impl_traits(adopt_all(&it.param.ty), &mut added))
            .collect();
        let mut params = Params::default();
        params.add(&syn::parse2(quote!(<#(#added),*>)).unwrap_or_default());
        (types, params)
    }

    pub(super) fn drive_impls(&self) -> TokenStream {
        if self.chart.options.drive.is_none() {
            return TokenStream::new();
        }
        let cfg = &self.cfg;
        let core = self.core;
        let rt = &self.rt;
        let state_enum = &self.state_enum;
        let duration = duration();
        let (types, added) = self.nameable_context();
        let context =
            if let [only] = types.as_slice() { only.clone() } else { quote!((#(#types),*)) };
        let arguments = self.context.iter().enumerate().map(|(at, it)| {
            let at = number(at);
            let reborrow = it.is_mut.then(|| quote!(&mut *));
            if types.len() == 1 {
                quote!(#reborrow *__context)
            } else {
                quote!(#reborrow __context.#at)
            }
        });
        let arguments = quote!(#(#arguments),*);
        let method_types = self.generics.of_method.turbofish();
        let param = quote!(__context: &mut #context);
        let header = |of_trait: TokenStream, own: &Params| {
            let (name, applied) = (&self.name, self.generics.of_struct.applied());
            let params = self.generics.of_struct.joined(own).joined(&added);
            let (declared, bounds) = (params.declared(), params.where_clause());
            quote!(#cfg impl #declared #core::#of_trait for #name #applied #bounds)
        };
        let (drive, handle, function) = match self.chart.is_async {
            true => (quote!(AsyncDrive), quote!(AsyncHandle), quote!(#[inline] async fn)),
            false => (quote!(Drive), quote!(Handle), quote!(#[inline] fn)),
        };
        let wait = self.wait();
        let result = |value| quote!(::core::result::Result<#value, #core::Fault>);
        let started = result(quote!(Self));
        let stepped = result(self.outcome_type());
        let done = result(quote!(()));
        let nothing = quote!(::core::result::Result::Ok(#rt::UNHANDLED));
        let names: Vec<_> = self.chart.phases.iter().map(unraw).collect();
        let phases = names.iter().map(|name| ident(&format!("try_{name}")));
        let goto = if self.needs.goto {
            quote!(Self::try_goto #method_types(self, __target, #arguments) #wait)
        } else {
            nothing.clone()
        };
        let drive = header(quote!(#drive<#context>), &self.generics.of_method);
        let str = quote!(::core::primitive::str);
        let handle = self.has_events().then(|| {
            let event = &self.event.ty;
            let header = header(quote!(#handle<#event, #context>), &self.generics.of_handler);
            quote!(#header {
                #function try_handle(&mut self, __event: #event, #param) -> #stepped { Self::try_handle #method_types(self, __event, #arguments) #wait }
            })
        });
        quote! {
            #drive {
                const PHASES: &'static [&'static #str] = &[#(#names),*];

                #function try_start(#param) -> #started { Self::try_start #method_types(#arguments) #wait }
                #function try_update(&mut self, __dt: #duration, #param) -> #stepped { Self::try_update #method_types(self, __dt, #arguments) #wait }
                #function try_phase(&mut self, __phase: &#str, __dt: #duration, #param) -> #stepped {
                    match __phase { #(#names => Self::#phases #method_types(self, __dt, #arguments) #wait,)* _ => #nothing }
                }
                #function try_goto(&mut self, __target: #state_enum, #param) -> #stepped { #goto }
                #function try_restart(&mut self, #param) -> #done { Self::try_restart #method_types(self, #arguments) #wait }
                #function try_stop(self, #param) -> #done { Self::try_stop #method_types(self, #arguments) #wait }
            }
            #handle
        }
    }
}

/// Replaces each `impl Bounds` by a new parameter, whose declaration goes into `added`.
fn name_impl_traits(ty: TokenStream, added: &mut Vec<TokenStream>) -> TokenStream {
    let trees = flatten(ty);
    let (mut named, mut at) = (TokenStream::new(), 0);
    while let Some(tree) = trees.get(at) {
        at += 1;
        match tree {
            TokenTree::Ident(word) if word == "impl" => {
                let bounds = &trees[at..at + type_length(&trees[at..])];
                at += bounds.len();
                let bounds = name_impl_traits(bounds.iter().cloned().collect(), added);
                let name = ident(&format!("__Impl{}", added.len()));
                added.push(quote!(#name: #bounds));
                named.extend(quote!(#name));
            }
            TokenTree::Group(group) => named.extend([TokenTree::from(Group::new(
                group.delimiter(),
                name_impl_traits(group.stream(), added),
            ))]),
            tree => named.extend([tree.clone()]),
        }
    }
    named
}
