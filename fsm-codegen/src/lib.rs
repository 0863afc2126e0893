//! The back of the `fsm!` compiler. Programs depend on `fsm-core`, not on this crate.
//!
//! `layout` decides what it can from the chart. `lower` then builds a `program` of typed operations,
//! `simplify` improves that, and `print` writes it as Rust.

mod layout;
mod lower;
mod print;
mod program;
mod simplify;

use fsm_chart::Compiled;
use proc_macro2::TokenStream;

/// The items and diagnostics of one `fsm!`. `core` is the path of `fsm-core`.
pub fn generate(core: &TokenStream, compiled: &Compiled) -> TokenStream {
    let mut output = TokenStream::new();
    for diagnostic in &compiled.diagnostics {
        output.extend(print::report(diagnostic));
    }
    for machine in &compiled.machines {
        let layout = layout::Layout::new(&machine.chart, &machine.plan);
        let mut program = lower::lower(&layout);
        simplify::simplify(&layout, &mut program);
        output.extend(print::machine(core, &layout, &program, &machine.coverage));
    }
    output
}
