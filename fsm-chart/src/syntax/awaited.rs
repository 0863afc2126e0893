//! The pattern and the future after `await`.

use super::guard::pattern_length;
use super::{Cursor, Parser};
use crate::Diagnostic;
use crate::chart::Awaited;
use proc_macro2::TokenTree;

const FORM: &str = "write `await future` or `await name = future`";

impl Parser {
    pub(super) fn awaited(&mut self, input: &mut Cursor) -> Option<Box<Awaited>> {
        let (end, mut pattern) = (pattern_length(input), None);
        if input.is_punct(end, '=')
            && !input.is_pair(end, '=', '>')
            && !input.is_pair(end, '=', '=')
        {
            let is_refutable =
                matches!(input.word(0), Some("Some" | "None" | "Ok" | "Err" | "true" | "false"))
                    || matches!(input.tree(0), Some(TokenTree::Literal(_)));
            if is_refutable {
                let error = Diagnostic::error(
                    input.span(),
                    "the pattern of an `await` must fit every result",
                )
                .note("a future that has finished always has its transition taken");
                return self
                    .fail(error.help("write `await result = future => match result { .. }`"));
            }
            pattern = Some(self.binder(input, FORM)?);
            input.skip(1);
        }
        if input.is_word(0, "if") {
            return self.fail(input.expected("a future").help(FORM));
        }
        let start = input.position();
        let future = self.expr(input, "a future")?;
        if let Some(TokenTree::Ident(last)) = input.since(start).next_back() {
            if last == "await" {
                let error = Diagnostic::error(last.span(), "`await` takes the future itself");
                return self.fail(error.help("remove this `.await`"));
            }
        }
        Some(Box::new(Awaited { pattern, future }))
    }
}
