//! The front of the `fsm!` compiler, shared by the macro and `cargo fsm`.
//!
//! Data flows one way: tokens, syntax tree, [`Chart`], then [`Plan`] and [`Diagnostic`]s. This crate
//! serves those two tools, which pin its exact version. Programs depend on `fsm-core` instead.

pub mod cfg;
pub mod chart;
pub mod code;
pub mod configuration;
pub mod diagnostic;
#[cfg(any(test, feature = "interpreter"))]
pub mod interpret;
pub mod lint;
#[cfg(feature = "outline")]
pub mod outline;
pub mod plan;
mod resolve;
mod sort;
mod suggest;
mod syntax;

pub use chart::Chart;
pub use diagnostic::Diagnostic;
pub use plan::Plan;
pub use sort::sorted;

use chart::{EventId, StateId};
use proc_macro2::TokenStream;

/// One machine, ready for a generator or a tool.
pub struct Machine {
    /// What was declared, less any item that has an error.
    pub chart: Chart,
    /// The exits and entries of each transition.
    pub plan: Plan,
    /// Whether the chart is all that was written: it had no error of syntax or naming.
    pub is_whole: bool,
    /// What `unhandled_event` leaves for rustc to prove. It is empty until the lints have run.
    pub coverage: Vec<Coverage>,
}

/// The variants of an existing enum that a settled state takes, defers or ignores.
///
/// The macro cannot see that enum, so it has rustc check them in a `match` with no wildcard.
pub struct Coverage {
    /// Where a missing variant is reported.
    pub state: StateId,
    /// The variants covered, whatever their payload.
    pub events: Vec<EventId>,
}

/// All that one `fsm!` declares.
#[derive(Default)]
pub struct Compiled {
    /// The machines that could be made out, in written order.
    pub machines: Vec<Machine>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What `#[cfg]` has switched off, or left open.
    pub switches: cfg::Switches,
}

/// Parses, resolves and plans the input of one `fsm!`. `fsm_check::compile` adds the lints and claims.
///
/// The input may start with the token of some [`cfg::Answers`].
pub fn read(input: TokenStream) -> Compiled {
    let mut diagnostics = Vec::new();
    let (declared, switches) = syntax::parse(input, &mut diagnostics);
    let machines = declared
        .into_iter()
        .filter_map(|machine| resolve::resolve(machine, &mut diagnostics))
        .collect();
    Compiled { machines, diagnostics, switches }
}
