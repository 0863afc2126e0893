//! The condition after `if` or `when`, and the patterns that are Rust's own.

use super::expr::{code, expr_length};
use super::{Cursor, Guard, Parser};
use crate::Diagnostic;
use crate::chart::{Binder, Clause, PatternFacts};
use crate::code::chain::{Flaw, Link, links};
use crate::code::extent::pattern_end;
use crate::code::token::Token;
use proc_macro2::{Span, TokenStream};

impl Parser {
    pub(super) fn guard(&mut self, input: &mut Cursor) -> Option<Guard> {
        self.condition(input, expr_length(input))
    }

    /// A condition of so many tokens.
    pub(super) fn condition(&mut self, input: &mut Cursor, length: usize) -> Option<Guard> {
        if length == 0 {
            return self.fail(input.expected("a condition"));
        }
        let tokens = &input.rest()[..length];
        let clause = |Link { pattern, value }| Clause {
            pattern: pattern.map(|pattern| binder(&tokens[pattern])),
            value: code(tokens[value].iter().map(|token| token.tree.clone()).collect()),
        };
        let clauses = match links(tokens) {
            Ok(links) => links.into_iter().map(clause).collect(),
            Err(flaw) => {
                let error = broken_chain(tokens, flaw);
                input.skip(length);
                return self.fail(error);
            }
        };
        Some(Guard { whole: code(input.take(length)), clauses })
    }

    /// The pattern of a `catch` or of an arm.
    pub(super) fn binder(&mut self, input: &mut Cursor, help: &str) -> Option<Binder> {
        let length = pattern_end(input.rest(), 0);
        if length == 0 {
            return self.fail(input.expected("a pattern").help(help));
        }
        let pattern = binder(&input.rest()[..length]);
        input.skip(length);
        Some(pattern)
    }
}

fn binder(tokens: &[Token]) -> Binder {
    let span = tokens.first().map_or_else(Span::call_site, |first| first.tree.span());
    let tokens: TokenStream = tokens.iter().map(|token| token.tree.clone()).collect();
    Binder { scan: PatternFacts::of_pattern(tokens.clone()), tokens, span }
}

fn broken_chain(tokens: &[Token], flaw: Flaw) -> Diagnostic {
    let (at, message, help) = match flaw {
        Flaw::Or(at) => (
            at,
            "`||` cannot join the parts of a condition that has a `let`",
            "put the `||` and its operands in parentheses, or write two transitions",
        ),
        Flaw::Buried(at) => (
            at,
            "a `let` must start the condition, or follow `&&`",
            "to test a value without binding it, write `matches!(value, pattern)`",
        ),
        Flaw::Unfinished(at) => (at, "this `let` is not whole", "write `let pattern = value`"),
    };
    Diagnostic::error(tokens[at].tree.span(), message).help(help)
}
