//! The whole pipeline, on tokens that tests can make too.

use crate::{emit, report};
use proc_macro2::TokenStream;

/// Expands the input of one `fsm!`. `core` is the path of `fsm-core`.
pub fn expand(core: &TokenStream, input: TokenStream) -> TokenStream {
    let compiled = fsm_check::compile(input);
    let machines = compiled.machines.iter().map(|machine| emit::machine(core, machine));
    compiled.diagnostics.iter().map(report::report).chain(machines).collect()
}
