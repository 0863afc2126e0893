//! `#[fsm(new)]` and `#[fsm(const_new)]`.

use super::expr::expr;
use super::op::Frame;
use super::printer::Printer;
use super::tokens::{concat, ident};
use super::{names, runtime, storage, unit};
use crate::layout::{CellId, Slots};
use crate::program::{Expr, Job, Store};
use proc_macro2::TokenStream;
use quote::quote;

pub fn machine(
    f: &Frame<'_>,
    cells: &[(CellId, Expr<'_>)],
    timers: &[(Slots, Expr<'_>)],
) -> TokenStream {
    let mut stores = Vec::new();
    for (cell, value) in cells {
        stores.push(Store { cell: *cell, value: value.clone(), drops: false, is_borrowed: false });
    }
    let (machine, mut starts) = (storage::blank(f.p, &stores), Vec::new());
    for (slots, length) in timers {
        let (timer, length) =
            (runtime::slots_of(f.p, &ident("__machine"), *slots), expr(f, length));
        let start = unit::start(f.p);
        starts.push(quote!(#timer.#start(#length);));
    }
    let starts = concat(starts);
    if starts.is_empty() {
        machine
    } else {
        quote!({ let mut __machine = #machine; #starts __machine })
    }
}

pub fn method(p: &Printer<'_>) -> TokenStream {
    if p.chart.options.new.is_none() {
        return TokenStream::new();
    }
    let (vis, is_const, new) =
        (&p.vis, p.chart.options.const_new.map(|_| quote!(const)), names::job(p, Job::New));
    quote! {
        /// A machine in its initial states, which takes no context to start.
        #[inline]
        #[must_use]
        #vis #is_const fn new() -> Self { Self::#new() }
    }
}

pub fn default_impl(p: &Printer<'_>) -> TokenStream {
    let header = p.chart.options.new.map(|_| p.impl_header(Some(quote!(::core::default::Default))));
    header
        .map(|header| quote!(#header { #[inline] fn default() -> Self { Self::new() } }))
        .unwrap_or_default()
}
