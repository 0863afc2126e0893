//! How a piece of user code can end, as far as its tokens show.

use super::extent::path_end;
use super::macros::{Ending, Macro};
use super::token::{Kind, Token, is_symbol};
use proc_macro2::Span;

/// What the code around a piece of user code must be shielded from.
#[derive(Clone, Copy, Default)]
pub struct Flow {
    /// It has a `break` or `continue`, or a `return` that is plainly its own.
    pub jumps: bool,
    /// It has a `return`, whether its own or that of a closure in it.
    pub has_return: bool,
    /// It might never end, which would make what follows unreachable.
    pub may_diverge: bool,
    /// It might leave in a way that no label can catch, such as a `return` inside a macro.
    pub needs_body: bool,
    /// It has an `.await`, or a macro that could hide one.
    pub may_await: bool,
    /// It calls a macro of which nothing is known.
    pub(super) has_unknown_macro: bool,
    /// It might end in an error. That is never so in a machine without `error:`.
    pub may_fail: bool,
    /// It has a `?`, a `return` with a value, or a macro that could hide one of them.
    pub(super) could_fail: bool,
}

/// Whether tokens may lie in a closure, function or `async` block of the user's, and so have a
/// `return` of their own.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    group_may_be_inner: bool,
    /// The same, for the rest of the statement.
    may_be_inner: bool,
}

impl Nesting {
    pub fn may_be_inner(self) -> bool {
        self.may_be_inner
    }

    /// That of a group which starts here.
    pub fn inside(self) -> Self {
        Self { group_may_be_inner: self.may_be_inner, ..self }
    }
}

impl Flow {
    /// Whether it always runs to its end.
    pub fn is_straight(self) -> bool {
        !(self.jumps || self.may_diverge || self.needs_body)
    }

    /// Whether rustc may find what follows it unreachable. A `?` alone cannot do that.
    pub fn may_never_end(self) -> bool {
        self.has_return || self.may_diverge || self.has_unknown_macro
    }

    pub(super) fn note_word(&mut self, word: &Token, nesting: &mut Nesting) {
        self.has_return |= matches!(word.kind, Kind::Return);
        match word.kind {
            Kind::Async | Kind::Const | Kind::Fn => nesting.may_be_inner = true,
            Kind::Return if nesting.may_be_inner => self.needs_body = true,
            Kind::Return | Kind::Break | Kind::Continue => self.jumps = true,
            Kind::Loop => self.may_diverge = true,
            Kind::Await => self.may_await = true,
            _ => match word.word.as_bytes() {
                b"macro_rules" => nesting.may_be_inner = true,
                b"exit" | b"abort" => self.may_diverge = true,
                _ => {}
            },
        }
    }

    /// Takes account of a symbol, which follows `before` in its group.
    pub(super) fn note_symbol(&mut self, symbol: char, before: &[Token], nesting: &mut Nesting) {
        match symbol {
            ';' => nesting.may_be_inner = nesting.group_may_be_inner,
            '|' => nesting.may_be_inner |= !makes_bar_an_operator(before),
            '?' => {
                self.needs_body |= !nesting.may_be_inner;
                self.could_fail = true;
            }
            _ => {}
        }
    }

    /// Takes account of the token before a `!` and a group.
    pub(super) fn note_macro(&mut self, name: &Token, has_path: bool) {
        // It is most likely that of a logger, but it is also a natural name for one that fails.
        let may_be_failure = name.word == "error" && !has_path;
        self.could_fail |= may_be_failure;
        self.has_unknown_macro |= may_be_failure;
        if !name.kind.is_segment() {
            return;
        }
        match Macro::named(&name.word).ending {
            Ending::Returns => {}
            Ending::Panics => self.may_diverge = true,
            Ending::Unknown => {
                self.has_unknown_macro = true;
                (self.needs_body, self.may_await, self.could_fail) = (true, true, true);
            }
        }
    }
}

/// Whether a `|` after these tokens surely starts no closure.
fn makes_bar_an_operator(before: &[Token]) -> bool {
    let Some(last) = before.last() else { return false };
    match last.kind {
        Kind::Symbol(symbol) => symbol == '|' && last.is_joint,
        // A closure can follow the label of a `break`.
        Kind::Name => !is_symbol(before, before.len().wrapping_sub(2), '\''),
        Kind::PathKeyword | Kind::Literal | Kind::Bool | Kind::Underscore => true,
        Kind::Parentheses | Kind::Await => true,
        _ => false,
    }
}

/// One `return`, as far as the token after it shows.
#[derive(Clone, Copy)]
pub struct Return {
    /// What it gives.
    pub value: Returned,
    /// Whether it surely lies in no closure, function or `async` block of the user's.
    pub is_own: bool,
    /// How many tokens of the code come before it.
    pub(super) position: usize,
}

/// What follows a `return`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returned {
    /// Nothing.
    Nothing,
    /// `Err(..)`, perhaps with a path.
    Error,
    /// `Ok(..)`, likewise.
    Success,
    /// Any other value.
    Other,
}

impl Returned {
    /// That of a `return` which these tokens follow.
    pub(super) fn of(after: &[Token]) -> Self {
        let Some(first) = after.first() else { return Self::Nothing };
        let end = path_end(after, 0);
        match first.kind {
            Kind::Symbol(';' | ',') => Self::Nothing,
            Kind::Fragment if end == 1 => Self::of(&first.inside),
            _ if after[..end].iter().any(|token| token.word == "Err") => Self::Error,
            _ if after[..end].iter().any(|token| token.word == "Ok") => Self::Success,
            _ => Self::Other,
        }
    }
}

/// The first of each way out of a piece of code that is surely its own, and is surely compiled.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    /// A `?`.
    pub question: Option<Span>,
    /// A `return` with no value, or with `Ok(..)`.
    pub bare_return: Option<Span>,
    /// A `return Err(..)`.
    pub error_return: Option<Span>,
    /// A `bail!` or an `ensure!`, which by custom return an error.
    pub failing_macro: Option<Span>,
    /// An `.await`.
    pub wait: Option<Span>,
}
