//! Saving and loading the user's own values: fields and kept events.

use super::{draft, keys, tables};
use crate::layout::{FieldId, is_defer, keep};
use crate::print::printer::Printer;
use crate::print::tokens::{concat, ident, located_at, number, primitive, some};
use crate::print::{aside, names, place};
use crate::program::Local;
use proc_macro2::{Span, TokenStream};
use quote::quote;

/// Places a call at a field, so that a type which cannot be saved is reported there.
fn at_field(p: &Printer<'_>, field: FieldId, call: TokenStream) -> TokenStream {
    located_at(call, field.get(p.chart).name.span())
}

/// Places a call at the first `defer`, which is why the event must be saved.
fn at_defer(p: &Printer<'_>, call: TokenStream) -> Option<TokenStream> {
    let defer = p.chart.transitions.iter().find(|it| is_defer(&it.trigger))?;
    Some(located_at(call, defer.span))
}

/// Statements that write fields which are borrowed in their locals.
fn write(p: &Printer<'_>, fields: Vec<FieldId>) -> TokenStream {
    let write = |field| {
        let (key, local) =
            (keys::of_field(p.chart, field), names::local(p, Local::FieldRef(field)));
        let write = at_field(p, field, quote!(__sink.field(#key, #local)));
        quote!(#write?;)
    };
    concat(fields.into_iter().map(write).collect())
}

pub fn serialize_impls(p: &Printer<'_>) -> TokenStream {
    let (rt, result) = (&p.rt, quote!(::core::result::Result));
    let (serde, mut entries) = (quote!(#rt::save::serde), Vec::new());
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let (view, writes) = (place::view(p, state), write(p, FieldId::all_of(p.chart, state)));
        entries.push(quote!(if #view { #writes }));
        if let Some((pattern, aside)) = aside::of_locals(p, state, Local::FieldRef) {
            let (it, writes) = (p.state(state), write(p, keep::fields(p.chart, state)));
            entries.push(quote! {
                if let (#pattern, true) = (&self.#aside, #rt::save::Parts::is_aside(self, #it)) { #writes }
            });
        }
    }
    let header = |of_trait| p.bounded_header(&of_trait, &quote!(#serde::Serialize));
    let (save, serialize, entries) =
        (header(quote!(#rt::save::Save)), header(quote!(#serde::Serialize)), concat(entries));
    let s = ident(&p.generics.unused_name("S"));
    let signature =
        quote!(<#s: #serde::Serializer>(&self, serializer: #s) -> #result<#s::Ok, #s::Error>);
    let [events, variants] = [quote!(save), quote!(save_variants)]
        .map(|it| at_defer(p, quote!(self.kept.#it(serializer))));
    let kept = events.map(|events| quote!(fn save_kept #signature { #events } fn save_variants #signature { #variants }));
    quote! {
        #save {
            fn save_fields<__Sink: #rt::save::Sink>(&self, __sink: &mut __Sink) -> #result<(), __Sink::Error> {
                #entries
                #result::Ok(())
            }
            #kept
        }
        #serialize { fn serialize #signature { #rt::save::save(self, serializer) } }
    }
}

pub fn deserialize_impls(p: &Printer<'_>) -> TokenStream {
    let (rt, result) = (&p.rt, quote!(::core::result::Result));
    let de = syn::Lifetime::new(&p.generics.unused_name("'de"), Span::call_site());
    let (serde, d) = (quote!(#rt::save::serde), ident(&p.generics.unused_name("D")));
    let (deserialize, load) = (quote!(#serde::Deserialize<#de>), quote!(#rt::save::Load<#de>));
    let [load_header, deserialize_header] = [&load, &deserialize].map(|it| {
        p.bounded_header_for(&quote!(<#de>), it, &p.machine_type(), [&deserialize, &load])
    });
    let (params, means) = (quote!(<#d: #serde::Deserializer<#de>>), quote!(#rt::save::Means));
    let kept = at_defer(p, quote!(self.kept.load(variants, deserializer))).map(|load| {
        quote!(fn load_kept #params(&mut self, variants: #rt::save::Variants<'_>, deserializer: #d) -> #result<(), #d::Error> { #load })
    });
    let read = |(at, field): (usize, FieldId)| {
        let (at, member, ty) = (number(at), draft::member(p, field), p.field_type(field));
        let read = match field.get(p.chart).is_child {
            true => quote!(<#ty as #load>::read(__deserializer, __means)),
            false => at_field(p, field, quote!(<_ as #deserialize>::deserialize(__deserializer))),
        };
        let value = some(&quote!(#read?));
        quote!(#at => __draft.#member = #value,)
    };
    let (reads, usize) =
        (concat(p.all_fields().into_iter().enumerate().map(read).collect()), primitive("usize"));
    let fields = (!reads.is_empty()).then(|| quote! {
        fn load_field #params(__draft: &mut Self::Draft, __field: #usize, __means: #means, __deserializer: #d) -> #result<(), #d::Error> {
            match __field { #reads _ => {} }
            #result::Ok(())
        }
    });
    let longest = p.chart.states.len().max(p.all_fields().len());
    let queue = if p.layout.needs.defer { p.chart.options.queue } else { 0 };
    let [longest, timers, queue] = [longest, tables::timers(p).len(), queue].map(number);
    quote! {
        #load_header {
            fn read #params(deserializer: #d, means: #means) -> #result<#rt::save::Loaded<Self>, #d::Error> {
                #rt::save::read::<Self, #d, #longest, #timers, #queue>(deserializer, means)
            }
            #fields
            #kept
        }
        #deserialize_header {
            fn deserialize #params(deserializer: #d) -> #result<Self, #d::Error> {
                <Self as #load>::read(deserializer, #means::Constants).map(<Self as #rt::save::Parts>::fill)
            }
        }
    }
}
