//! Follows the structure of a piece of code, to learn which variables it uses and how often its
//! intrinsics run.
//!
//! The code may be half-typed, or use syntax newer than this file. Whatever cannot be read is taken
//! for the worst: it might use any name in it, surely uses none, and runs any number of times. The
//! scan recurses only into groups, whose depth the parser has limited.

mod expression;
mod invocation;
mod statement;

use super::declarations::Declarations;
use super::extent::statement_end;
use super::format::{string_with_braces, words_in_braces};
use super::pattern::stands_alone;
use super::token::{Kind, Token, is_dot, is_symbol};
use super::variables::{Certainty, Mention, Reach, Variables};
use super::{Call, Exits};
use std::ops::Range;

/// What the structure of a piece of code tells.
pub(super) struct Scan {
    pub mentions: Vec<Mention>,
    /// In the order in which they start.
    pub moves: Vec<Move>,
    pub exits: Exits,
}

/// A `move` closure or an `async move` block.
pub(super) struct Move {
    pub positions: Range<usize>,
    /// Whether it may be made more than once.
    pub may_repeat: bool,
}

/// Scans an expression or a block, and sets how often each of its calls runs.
pub(super) fn scan(
    tokens: &[Token],
    calls: &mut [Call],
    is_straight: bool,
    declarations: Option<&mut Declarations>,
) -> Scan {
    let mut scanner = Scanner {
        variables: Variables::default(),
        calls,
        moves: Vec::new(),
        is_reached: true,
        may_repeat: false,
        may_declare_items: false,
        is_inner: false,
        exits: Exits::default(),
        depth: 0,
        declarations,
    };
    match tokens {
        [block] if matches!(block.kind, Kind::Braces) => scanner.block(block, is_straight),
        _ => scanner.list(tokens),
    }
    let Scanner { variables, moves, exits, .. } = scanner;
    Scan { mentions: variables.mentions, moves, exits }
}

struct Scanner<'a> {
    variables: Variables<'a>,
    calls: &'a mut [Call],
    moves: Vec<Move>,
    /// Whether rustc surely compiles this point and finds it reachable. It counts no other uses.
    is_reached: bool,
    /// Whether this point may run more than once.
    may_repeat: bool,
    /// Whether the innermost block may declare an item, which shadows a variable in all of it.
    may_declare_items: bool,
    /// Whether this point lies in a closure, or in an `async` or `const` block.
    is_inner: bool,
    exits: Exits,
    /// How many blocks lie around this point.
    depth: usize,
    /// Where to note what the block itself declares, if anyone asks.
    declarations: Option<&'a mut Declarations>,
}

impl<'a> Scanner<'a> {
    fn certainty(&self) -> Certainty {
        if self.is_reached { Certainty::Surely } else { Certainty::Maybe }
    }

    fn mention(&mut self, tokens: &[Token], at: usize, certainty: Certainty) {
        let follows_operator = at > 0 && (is_symbol(tokens, at - 1, '*') || is_member(tokens, at));
        let is_place = follows_operator || is_symbol(tokens, at + 1, '.');
        self.variables.mention(tokens[at].name(), tokens[at].tree.span(), certainty, is_place);
    }

    /// Tokens that may mean anything.
    fn opaque(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            if !token.word.is_empty() {
                self.mention(tokens, at, Certainty::Maybe);
            } else if let Some(text) = string_with_braces(token) {
                for word in words_in_braces(&text) {
                    self.variables.mention(word, token.tree.span(), Certainty::Maybe, true);
                }
            } else {
                self.opaque(&token.inside);
            }
        }
    }

    /// Gives up on the rest of a statement, and says where that ends.
    fn unreadable(&mut self, tokens: &[Token], start: usize) -> usize {
        let end = statement_end(tokens, start);
        self.opaque(&tokens[start..end]);
        self.is_reached = false;
        self.may_declare_items = true;
        end
    }

    /// A pattern, any of whose names may be a binding.
    fn pattern(&mut self, tokens: &'a [Token], reach: Reach) {
        let start = self.variables.mark();
        self.opaque(tokens);
        self.variables.lie_in_pattern(start);
        self.bind_all(tokens, reach);
    }

    fn bind_all(&mut self, tokens: &'a [Token], reach: Reach) {
        for (at, token) in tokens.iter().enumerate() {
            match (token.kind, reach) {
                (Kind::Name, _) if stands_alone(tokens, at) => self.variables.bind(token, reach),
                (Kind::Name, Reach::Pending { .. }) => {
                    self.variables.bind(token, Reach::Pending { is_likely: false })
                }
                (Kind::Name, _) => self.variables.bind(token, Reach::Maybe),
                _ => self.bind_all(&token.inside, reach),
            }
        }
    }

    /// The intrinsic that this token names, if it starts a call of one.
    fn call_at(&mut self, name: &Token) -> Option<&mut Call> {
        let index = self.calls.partition_point(|call| call.position < name.position);
        self.calls.get_mut(index).filter(|call| call.position == name.position)
    }
}

/// Whether a name that is not the first token follows a `.` that ends no `..`.
fn is_member(tokens: &[Token], at: usize) -> bool {
    is_dot(tokens, at - 1) && !(at > 1 && is_symbol(tokens, at - 2, '.'))
}
