//! Saving and loading the user's own values: fields and kept events.

use super::keys;
use crate::layout::{FieldId, is_defer, keep};
use crate::print::printer::Printer;
use crate::print::tokens::{
    commas, concat, ident, located_at, none, number, option_type, primitive, some,
};
use crate::print::{aside, cells, names, place};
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
        let write = at_field(p, field, quote!(__map.serialize_entry(#key, #local)));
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
    let kept = at_defer(p, quote!(self.kept.save(serializer)))
        .map(|save| quote!(fn save_kept #signature { #save }));
    quote! {
        #save {
            fn save_fields<__M: #serde::ser::SerializeMap>(&self, __map: &mut __M) -> #result<(), __M::Error> {
                #entries
                #result::Ok(())
            }
            #kept
        }
        #serialize { fn serialize #signature { #rt::save::save(self, serializer) } }
    }
}

pub fn deserialize_impls(p: &Printer<'_>, longest: usize) -> TokenStream {
    let (rt, result, longest) = (&p.rt, quote!(::core::result::Result), number(longest));
    let (serde, de) = (
        quote!(#rt::save::serde),
        syn::Lifetime::new(&p.generics.unused_name("'de"), Span::call_site()),
    );
    let header = |of_trait, ty| {
        p.bounded_header_for(&quote!(<#de>), &of_trait, &ty, &quote!(#serde::Deserialize<#de>))
    };
    let (machine, d) = (p.machine_type(), ident(&p.generics.unused_name("D")));
    let load = header(quote!(#rt::save::Load<#de>), machine.clone());
    let deserialize = header(quote!(#serde::Deserialize<#de>), machine.clone());
    let params = quote!(<#d: #serde::Deserializer<#de>>);
    let kept = at_defer(p, quote!(self.kept.load(deserializer)))
        .map(|load| quote!(fn load_kept #params(&mut self, deserializer: #d) -> #result<(), #d::Error> { #load }));
    let (mut draft, mut blank) = (None, quote!(()));
    if !p.all_fields().is_empty() {
        let applied = p.generics.of_struct.applied();
        let (items, value) = self::draft(
            p,
            &header(quote!(#rt::save::Draft<#de, #machine>), quote!(__Draft #applied)),
            &de,
        );
        (draft, blank) = (Some(items), value);
    }
    quote! {
        #draft
        #load { #kept }
        #deserialize {
            fn deserialize #params(deserializer: #d) -> #result<Self, #d::Error> {
                #rt::save::load::<Self, _, _, #longest>(deserializer, #blank)
            }
        }
    }
}

/// A struct that gathers fields in the order in which a save has them, and a blank value of it.
fn draft(p: &Printer<'_>, header: &TokenStream, de: &syn::Lifetime) -> (TokenStream, TokenStream) {
    let (rt, result, none, str) = (&p.rt, quote!(::core::result::Result), none(), primitive("str"));
    let local = |field| names::local(p, Local::Field(field));
    let (mut members, mut blanks, mut reads) = (Vec::new(), Vec::new(), Vec::new());
    for field in p.all_fields() {
        let (name, ty, key) =
            (local(field), option_type(&p.field_type(field)), keys::of_field(p.chart, field));
        let read = at_field(p, field, quote!(__map.next_value()));
        let value = some(&quote!(#read?));
        members.push(quote!(#name: #ty));
        blanks.push(quote!(#name: #none));
        reads.push(quote!(#key => self.#name = #value,));
    }
    members.extend(p.marker().map(|ty| quote!(marker: #ty)));
    blanks.extend(p.marker().map(|_| quote!(marker: ::core::marker::PhantomData)));
    let (machine, mut fills) = (quote!(__machine), Vec::new());
    for state in p.layout.states(&|id| !p.chart[id].fields.is_empty()) {
        let locals =
            |fields: Vec<_>| Vec::from_iter(fields.into_iter().map(local).map(|it| quote!(#it)));
        let are_found = |values: &[TokenStream]| {
            let patterns = commas(values.iter().map(|it| some(it)).collect());
            let found = commas(values.iter().map(|it| quote!(self.#it)).collect());
            quote!(let (#patterns,) = (#found,))
        };
        let values = locals(FieldId::all_of(p.chart, state));
        let found = are_found(&values);
        let tip = place::tip(p, &machine, p.layout.regions.of(state));
        let value = cells::variant(
            p,
            state,
            None,
            values,
            p.layout.cells.inner(state).map(|it| cells::at(p, it, tip)),
        );
        let cell = place::borrow_in(p, &machine, p.layout.cells.of(state), false);
        let mut fill = quote!(if #found { #rt::put(#value, #cell); });
        if let Some((value, aside)) = aside::of_locals(p, state, Local::Field) {
            let (it, found) = (p.state(state), are_found(&locals(keep::fields(p.chart, state))));
            fill = quote! {
                if __machine.is_in(#it) { #fill }
                else if #rt::save::Parts::is_aside(__machine, #it) { if #found { __machine.#aside = #value; } }
            };
        }
        fills.push(fill);
    }
    let (params, machine_type) = (&p.generics.of_struct, p.machine_type());
    let (declared, bounds, members, blanks) =
        (params.declared(), params.where_clause(), commas(members), commas(blanks));
    let (reads, fills, types) = (concat(reads), concat(fills), params.turbofish());
    let items = quote! {
        struct __Draft #declared #bounds { #members }
        #header {
            fn load_field<__M: #rt::save::serde::de::MapAccess<#de>>(&mut self, __key: &#str, __map: &mut __M) -> #result<(), __M::Error> {
                match __key { #reads _ => {} }
                #result::Ok(())
            }

            fn fill(self, __machine: &mut #machine_type) { #fills }
        }
    };
    (items, quote!(__Draft #types { #blanks }))
}
