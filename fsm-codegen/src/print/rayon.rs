//! `#[fsm(crowd, rayon)]`: a crowd's frame, shared among threads.

use super::api::frame_name;
use super::crowd;
use super::printer::Printer;
use super::report::missing_feature;
use super::tokens::{concat, ident};
use crate::layout::frames;
use fsm_chart::chart::unraw;
use proc_macro2::TokenStream;
use quote::quote;

pub fn methods(p: &Printer<'_>) -> TokenStream {
    let Some(option) = p.chart.options.rayon else { return TokenStream::new() };
    let methods = concat(
        frames(p.chart).into_iter().map(|it| method(p, &unraw(&frame_name(p, it)))).collect(),
    );
    let (rt, missing) = (&p.rt, missing_feature(option, "rayon"));
    quote!(#rt::with_rayon! { { #missing } #methods })
}

fn method(p: &Printer<'_>, frame: &str) -> TokenStream {
    let (rt, serial, types) =
        (&p.rt, ident(&format!("{frame}_all")), p.generics.of_method.turbofish());
    let (machines, dt, shared) = crowd::parameters(p);
    let shares = quote!(#machines.par_chunks_mut(#rt::crowd::SHARE));
    let (shares, each) = match p.context.first() {
        None => (shares, quote!(|__share| Self::#serial #types(__share, #dt))),
        Some(first) => {
            let (name, split) = (
                &first.param.name,
                ident(if first.is_mut { "par_chunks_mut" } else { "par_chunks" }),
            );
            let each =
                quote!(|(__share, __own)| Self::#serial #types(__share, #dt, __own, #shared));
            (quote!(#shares.zip(#name.#split(#rt::crowd::SHARE))), each)
        }
    };
    let work = match p.chart.error {
        None => quote!(#shares.for_each(#each);),
        Some(_) => quote!(#rt::crowd::first_of_shares(#shares.map(#each))),
    };
    let summary = format!("[`Self::{frame}_all`], shared among rayon's threads.");
    crowd::method(
        p,
        &format!("par_{frame}_all"),
        &summary,
        &quote!(use #rt::crowd::parallel::*; #work),
    )
}
