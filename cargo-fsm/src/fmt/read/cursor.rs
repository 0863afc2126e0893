//! A place among the tokens of one group.

use crate::fmt::lexed::Token;
use fsm_chart::outline::Extents;
use proc_macro2::{Delimiter, TokenTree};

pub struct Cursor<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub extents: Extents,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0, extents: Extents::new(tokens.iter().map(|it| it.tree.clone())) }
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens.get(self.at + ahead)
    }

    pub fn is_done(&self) -> bool {
        self.peek(0).is_none()
    }

    /// Passes all up to `end`.
    pub fn take_to(&mut self, end: usize) -> Option<&'a [Token]> {
        let taken = self.tokens.get(self.at..end)?;
        self.at = end;
        Some(taken)
    }

    pub fn take(&mut self) -> Option<&'a Token> {
        self.take_to(self.at + 1)?.first()
    }

    pub fn word(&self, ahead: usize) -> Option<String> {
        match &self.peek(ahead)?.tree {
            TokenTree::Ident(word) => Some(word.to_string()),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.peek(0).is_some_and(|it| it.is_word(word))
    }

    pub fn is_symbol(&self, ahead: usize, symbol: char) -> bool {
        self.peek(ahead).is_some_and(|it| it.is_symbol(symbol))
    }

    pub fn is_group(&self, ahead: usize, delimiter: Delimiter) -> bool {
        self.peek(ahead).is_some_and(|it| it.is_group(delimiter))
    }

    pub fn is_arrow(&self) -> bool {
        self.is_symbol(0, '=') && self.is_symbol(1, '>')
    }

    /// The first such token that lies in no angle brackets, or else the end.
    pub fn find(&self, is_wanted: impl Fn(&Token) -> bool) -> usize {
        let mut at = self.at;
        while self.tokens.get(at).is_some_and(|it| !is_wanted(it)) {
            at = self.extents.angles_end(at).max(at + 1);
        }
        at
    }

    /// The same for any of these symbols.
    pub fn find_symbol(&self, symbols: &[char]) -> usize {
        self.find(|token| symbols.iter().any(|&it| token.is_symbol(it)))
    }
}
