//! The procedural macro behind `fsm_core::fsm!`. Programs depend on `fsm-core`, not on this crate.
//!
//! It only joins the other crates, as cargo can build those side by side but not a macro.

mod ask;

use fsm_chart::cfg::Answers;
use proc_macro2::{TokenStream, TokenTree};

/// Expands the path of `fsm-core`, followed by machines. A call that this macro makes of itself
/// starts with what it has learnt of `#[cfg]`.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut trees = TokenStream::from(input).into_iter().peekable();
    let mut machines = match trees.next_if(|first| matches!(first, TokenTree::Group(_))) {
        Some(answers) => answers.into(),
        None => Answers { can_ask: true, ..Answers::default() }.token(),
    };
    let core = TokenStream::from_iter(trees.next());
    machines.extend(trees);
    let compiled = fsm_check::compile(machines);
    let mut output = fsm_codegen::generate(&core, &compiled);
    for machine in &compiled.switches.undecided {
        output.extend(ask::ask(&core, machine, &compiled.switches.answers));
    }
    output.into()
}
