//! The code generator behind `fsm_core::fsm!`. Programs depend on `fsm-core`, not on this crate.
//!
//! `fsm-chart` reads a machine and `fsm-check` checks it. `layout` then decides how it is stored and
//! stepped, and `emit` writes the Rust.

mod emit;
mod expand;
#[cfg(test)]
mod expansion_test;
mod layout;
#[cfg(test)]
mod mutation_test;
mod report;
mod tokens;

use proc_macro::TokenStream;

/// Expands the path of `fsm-core`, followed by machines.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    let mut trees = input.into_iter();
    let core: TokenStream = trees.next().into_iter().collect();
    expand::expand(&core.into(), trees.collect::<TokenStream>().into()).into()
}
