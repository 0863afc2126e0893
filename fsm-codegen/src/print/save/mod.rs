//! `#[fsm(serde)]`: describes a machine's parts to the code in `fsm-core` that saves and loads them.

mod keys;
mod parts;
mod values;

use super::printer::Printer;
use super::report::missing_feature;
use proc_macro2::TokenStream;
use quote::quote;

pub fn impls(p: &Printer<'_>) -> TokenStream {
    let Some(option) = p.chart.options.serde else { return TokenStream::new() };
    let (rt, missing, (parts, longest)) =
        (&p.rt, missing_feature(option, "serde"), parts::parts_impl(p));
    let (serialize, deserialize) =
        (values::serialize_impls(p), values::deserialize_impls(p, longest));
    quote!(#rt::with_serde! { { #missing } #parts #serialize #deserialize })
}
