//! Writes a program as Rust. How the machine behaves is settled by then.
//!
//! Every path is written in full and every private name has a `__` prefix, so that no name of the
//! user's can capture one.

mod api;
mod aside;
mod bindings;
mod branch;
mod cells;
mod child;
mod containment;
mod context;
mod crowd;
mod debts;
mod debug;
mod derives;
mod docs;
mod drive;
mod engine;
mod events;
mod expr;
mod fields;
mod fresh;
mod function;
mod generics;
mod inspect;
mod intrinsics;
mod links;
pub mod names;
mod op;
mod outline;
mod parent;
mod place;
mod printer;
mod race;
#[cfg(feature = "rayon")]
mod rayon;
mod report;
mod run;
mod runtime;
#[cfg(feature = "serde")]
mod save;
mod site;
mod start_in;
mod state_enum;
mod storage;
mod table;
mod take;
mod tokens;
mod types;
mod unit;

pub use report::report;

use crate::layout::Layout;
use crate::program::Program;
use fsm_chart::Coverage;
use fsm_chart::chart::StateId;
use printer::Printer;
use proc_macro2::TokenStream;
use quote::quote;
use tokens::concat;

/// All the items of one machine.
pub fn machine(
    core: &TokenStream,
    layout: &Layout<'_>,
    program: &Program<'_>,
    coverage: &[Coverage],
) -> TokenStream {
    let p = &Printer::new(core, layout, program);
    let (cfg, rt, header) = (&p.cfg, &p.rt, p.impl_header(None));
    let attrs = concat(vec![cfg.clone(), lint_attrs(p)]);
    let public_types =
        [state_enum::declare(p), events::declare(p), fields::declare(p), start_in::declare(p)];
    let functions = function::all(p);
    let new = storage::constructor(p);
    let methods = [
        api::methods(p),
        race::method(p),
        fresh::method(p),
        start_in::methods(p),
        inspect::methods(p),
        inspect::elapsed(p),
        fields::methods(p),
        crowd::methods(p),
        engine::round(p),
        parallel(p),
    ];
    let traits = [
        state_enum::impls(p),
        inspect::machine_impl(p),
        debug::debug_impl(p),
        fresh::default_impl(p),
        start_in::impls(p),
        drive::impls(p),
        child::impls(p),
        saves(p),
    ];
    let run = run::declare(p);
    let private_types = [cells::declare(p), aside::declare(p), names::transition_enum(p), run];
    let slots = names::slot_constants(p);
    // rust-analyzer completes at `body.` only if what is typed there changes nothing earlier in the
    // expansion. The struct's docs quote the guards, so it follows the code.
    let machine = storage::declare(p);
    let (coverage, links) = (events::coverage(p, coverage), links::other_links(p));
    quote! {
        #(#public_types)*
        #attrs #header { #functions #new #slots }
        #machine #(#private_types)*
        #cfg const _: () = {
            use #rt::parameters::*;
            #attrs #header { #(#methods)* }
            #(#traits)*
        };
        #coverage #links
    }
}

/// The lints that are allowed in the machine's methods.
fn lint_attrs(p: &Printer<'_>) -> TokenStream {
    let mut attrs = TokenStream::new();
    for attr in p.chart[StateId::ROOT].attrs.iter().filter(|it| it.path().is_ident("allow")) {
        attrs.extend(quote!(#attr));
    }
    // Four parameters of ours may join the context, or more where fields are passed. Clippy allows seven.
    let own = p.program.functions.iter().filter(|it| it.is_live).map(|it| it.params.len() + 2);
    if p.chart.context.len() + own.fold(4, usize::max) > 7 {
        attrs.extend(quote!(#[allow(clippy::too_many_arguments)]));
    }
    // The closure round a block that can fail has the user's own error type.
    if p.chart.error.is_some() {
        attrs.extend(quote!(#[allow(clippy::result_large_err)]));
    }
    attrs
}

#[cfg(feature = "serde")]
use save::impls as saves;

#[cfg(not(feature = "serde"))]
fn saves(p: &Printer<'_>) -> TokenStream {
    p.chart.options.serde.map(|option| report::missing_feature(option, "serde")).unwrap_or_default()
}

#[cfg(feature = "rayon")]
use rayon::methods as parallel;

#[cfg(not(feature = "rayon"))]
fn parallel(p: &Printer<'_>) -> TokenStream {
    p.chart.options.rayon.map(|option| report::missing_feature(option, "rayon")).unwrap_or_default()
}
