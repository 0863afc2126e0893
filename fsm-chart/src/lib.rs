//! The front of the `fsm!` compiler, shared by the macro and `cargo fsm`.
//!
//! Data flows one way: tokens, syntax tree, [`Chart`], then [`Plan`] and [`Diagnostic`]s. This crate
//! serves those two tools, which pin its exact version. Programs depend on `fsm-core` instead.

pub mod chart;
pub mod check;
pub mod code;
pub mod configuration;
pub mod diagnostic;
#[cfg(any(test, feature = "interpreter"))]
pub mod interpret;
pub mod lint;
pub mod plan;
mod resolve;
mod sort;
mod suggest;
mod syntax;

pub use chart::Chart;
pub use check::Coverage;
pub use diagnostic::Diagnostic;
pub use plan::Plan;
pub use sort::sorted;

use proc_macro2::TokenStream;

/// One machine, ready for a generator or a tool.
pub struct Machine {
    /// What was declared, less any item that has an error.
    pub chart: Chart,
    /// The exits and entries of each transition.
    pub plan: Plan,
    /// Whether the chart is all that was written: it had no error of syntax or naming.
    pub is_whole: bool,
    /// What `unhandled_event` leaves for rustc to prove.
    pub coverage: Vec<check::Coverage>,
}

/// All that one `fsm!` declares.
#[derive(Default)]
pub struct Compiled {
    /// The machines that could be made out, in written order.
    pub machines: Vec<Machine>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses, resolves, plans and checks the input of one `fsm!`.
pub fn compile(input: TokenStream) -> Compiled {
    let mut compiled = read(input);
    for machine in compiled.machines.iter_mut().filter(|machine| machine.is_whole) {
        machine.coverage = check::check(&machine.chart, &machine.plan, &mut compiled.diagnostics);
    }
    compiled
}

/// Like [`compile`], without the lints and claims.
pub fn read(input: TokenStream) -> Compiled {
    let mut diagnostics = Vec::new();
    let declared = syntax::parse(input, &mut diagnostics);
    let machines = declared
        .into_iter()
        .filter_map(|machine| resolve::resolve(machine, &mut diagnostics))
        .collect();
    Compiled { machines, diagnostics }
}
