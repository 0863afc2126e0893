//! The condition after `if` or `when`.

use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::code::{Code, bare_let};

impl Parser {
    pub(super) fn guard(&mut self, input: &mut Cursor) -> Option<Code> {
        let bare_let = bare_let(input.rest()).map(|word| word.tree.span());
        let guard = self.expr(input, "a condition")?;
        let Some(span) = bare_let else { return Some(guard) };
        let error = Diagnostic::error(span, "a condition cannot bind names with `let`");
        self.fail(error.help(
            "test with `matches!(value, Some(_))`, and get the value in the block or argument",
        ))
    }
}
