//! Learns from rustc which flags are set.
//!
//! The macro calls itself once for each way that some flags could be, each call under the `#[cfg]`
//! for that way. rustc drops all but one unexpanded, and that one carries the answers.

use fsm_chart::cfg::{Answers, Undecided};
use proc_macro2::TokenStream;
use quote::quote;

/// Each round uses up one of rustc's 128 levels of expansion, and each flag doubles its calls. Three
/// leave half of the levels to the user's macros, even in a machine with the most flags allowed.
const FLAGS_PER_ROUND: usize = 3;

/// The calls that expand a machine again, knowing more.
pub fn ask(core: &TokenStream, undecided: &Undecided, answers: &Answers) -> TokenStream {
    let mut questions = undecided.questions(answers);
    questions.truncate(FLAGS_PER_ROUND);
    let call = |way: usize| {
        let (mut answers, mut conditions) = (answers.clone(), Vec::new());
        for (at, &(flag, tokens)) in questions.iter().enumerate() {
            let is_set = way >> at & 1 == 1;
            answers.known.push((flag.clone(), is_set));
            // With the user's own tokens, rustc's warnings about a flag merge into one, at the flag.
            conditions.push(if is_set { tokens.clone() } else { quote!(not(#tokens)) });
        }
        let (answers, machine) = (answers.token(), &undecided.machine);
        quote!(#[cfg(all(#(#conditions),*))] #core::__private::expand!(#answers #core #machine);)
    };
    (0..1 << questions.len()).map(call).collect()
}
