//! The scanner, on chosen code and on generated code.

mod calls;
mod claims;
mod ends;
mod exits;
mod generate;
mod oracle;
mod patterns;
mod uses;
mod values;

use super::Code;
use crate::syntax::tests::with_fragments;

/// Scans code in which `$(..)` stands for a fragment of a user's macro.
fn code(source: &str) -> Code {
    Code::new(with_fragments(source))
}

/// Scans a block with these statements.
fn block(statements: &str) -> Code {
    code(&format!("{{ {statements} }}"))
}
