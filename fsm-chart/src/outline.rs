//! The parser's and the scanner's answers, for a tool that works on the text of a machine.

use crate::Compiled;
use crate::code::token::Token;
use crate::code::{chain, expr_end, extent};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// Like [`read`](crate::read), but it stops after parsing. So it gives no machines, and no error of naming.
pub fn parse(input: TokenStream) -> Compiled {
    let mut diagnostics = Vec::new();
    let (_, switches) = crate::syntax::parse(input, &mut diagnostics);
    Compiled { machines: Vec::new(), diagnostics, switches }
}

/// Where the pieces of Rust end among the tokens of one group. All places are indices of those tokens.
pub struct Extents(Vec<Token>);

impl Extents {
    /// Takes the tokens of one group.
    pub fn new(trees: impl IntoIterator<Item = TokenTree>) -> Self {
        Self(trees.into_iter().map(Token::new).collect())
    }

    /// Just past the expression that starts there.
    pub fn expr_end(&self, start: usize) -> usize {
        start + expr_end(&self.0[start..])
    }

    /// Just past the pattern that starts there.
    pub fn pattern_end(&self, start: usize) -> usize {
        extent::pattern_end(&self.0, start)
    }

    /// Just past the `>` of a `<` that is there, or else the same place.
    pub fn angles_end(&self, start: usize) -> usize {
        extent::angles_end(&self.0, start)
    }

    /// The braces of the `if` or `match` that starts there.
    pub fn body_of_head(&self, start: usize) -> Option<usize> {
        chain::body_of_head(&self.0[start..]).map(|at| start + at)
    }

    /// Just past each clause of a condition that has a `let`. Any other condition has no clauses.
    pub fn clause_ends(&self, condition: Range<usize>) -> Vec<usize> {
        let links = chain::links(&self.0[condition.clone()]).unwrap_or_default();
        links.iter().map(|link| condition.start + link.value.end).collect()
    }
}
