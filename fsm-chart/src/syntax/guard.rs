//! The condition after `if` or `when`, and the patterns that are Rust's own.

use super::expr::{code, expr_length};
use super::transition::holds_code;
use super::{Cursor, Guard, Parser};
use crate::Diagnostic;
use crate::chart::{Binder, Clause, PatternFacts};
use crate::code::Code;
use crate::code::chain::{Flaw, Link, links};
use crate::code::extent::pattern_end;
use crate::code::token::{Kind, Token, kind};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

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
            pattern: pattern.map(|pattern| self.binder_of(&tokens[pattern])),
            value: clause_value(&tokens[value]),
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
        let length = pattern_length(input);
        if length == 0 {
            return self.fail(input.expected("a pattern").help(help));
        }
        let pattern = self.binder_of(&input.rest()[..length]);
        input.skip(length);
        Some(pattern)
    }

    fn binder_of(&mut self, tokens: &[Token]) -> Binder {
        let span = tokens.first().map_or_else(Span::call_site, |first| first.tree.span());
        let mut trees: Vec<_> = tokens.iter().map(|token| token.tree.clone()).collect();
        self.switch_within(&mut trees);
        let tokens = TokenStream::from_iter(trees);
        Binder { scan: PatternFacts::of_pattern(tokens.clone()), tokens, span }
    }
}

/// How many tokens the pattern at the cursor has. It stops where no pattern could go on, so that a
/// missing `;`, `=>` or `do` does not make the next part one of it.
pub(super) fn pattern_length(input: &Cursor) -> usize {
    let tokens = input.rest();
    let is_past_end = |at: usize| {
        let before = kind(tokens, at.wrapping_sub(1));
        let follows_operand = before.is_segment()
            || before.is_delimited()
            || matches!(before, Kind::Literal | Kind::Bool | Kind::Underscore);
        match tokens[at].kind {
            Kind::Symbol('-') => input.is_pair(at, '-', '>'),
            Kind::Symbol('#' | '\'') | Kind::LifetimeFragment => follows_operand,
            Kind::Symbol(_) | Kind::Parentheses | Kind::Brackets | Kind::As => false,
            Kind::Braces if before.is_segment() => {
                input.group(at, Delimiter::Brace).is_some_and(holds_code)
            }
            Kind::Braces => follows_operand || at == 0,
            _ => follows_operand,
        }
    };
    let end = pattern_end(tokens, 0);
    (0..end).find(|&at| is_past_end(at)).unwrap_or(end)
}

/// Parentheses round a whole clause become the macro's. It is pasted alone, where rustc would call them
/// needless.
fn clause_value(tokens: &[Token]) -> Code {
    let mut trees: Vec<_> = tokens.iter().map(|token| token.tree.clone()).collect();
    match trees.as_mut_slice() {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            group.set_span(Span::call_site().located_at(group.span()));
        }
        _ => {}
    }
    code(trees)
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
