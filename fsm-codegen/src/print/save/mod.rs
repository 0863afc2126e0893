//! `#[fsm(serde)]`: describes a machine's parts to the code in `fsm-core` that saves and loads them.

mod draft;
mod keys;
mod load;
mod parts;
mod tables;
mod values;

use super::printer::Printer;
use super::report::missing_feature;
use proc_macro2::TokenStream;
use quote::quote;

pub fn impls(p: &Printer<'_>) -> TokenStream {
    let Some(option) = p.chart.options.serde else { return TokenStream::new() };
    let (rt, missing, parts) = (&p.rt, missing_feature(option, "serde"), parts::parts_impl(p));
    let (serialize, deserialize) = (values::serialize_impls(p), values::deserialize_impls(p));
    let load = load::impls(p);
    quote!(#rt::with_serde! { { #missing } #parts #serialize #deserialize #load })
}
