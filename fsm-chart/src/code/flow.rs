//! How a piece of user code can end, as far as its tokens show.

use super::macros::{Ending, Macro};
use super::token::{Kind, Token, is_symbol};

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
            '?' => self.needs_body |= !nesting.may_be_inner,
            _ => {}
        }
    }

    /// Takes account of the token before a `!` and a group.
    pub(super) fn note_macro(&mut self, name: &Token) {
        if !name.kind.is_segment() {
            return;
        }
        match Macro::named(&name.word).ending {
            Ending::Returns => {}
            Ending::Panics => self.may_diverge = true,
            Ending::Unknown => (self.needs_body, self.may_await) = (true, true),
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
