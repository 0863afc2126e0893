//! The procedural macro behind `fsm_core::fsm!`. Programs depend on `fsm-core`, not on this crate.
//!
//! It only joins the other crates, as cargo can build those side by side but not a macro.

use proc_macro::TokenStream;

/// Expands the path of `fsm-core`, followed by machines.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    let mut trees = input.into_iter();
    let core: TokenStream = trees.next().into_iter().collect();
    let compiled = fsm_check::compile(trees.collect::<TokenStream>().into());
    fsm_codegen::generate(&core.into(), &compiled).into()
}
