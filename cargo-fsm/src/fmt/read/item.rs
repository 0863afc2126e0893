//! The items of a machine or a state, told apart by their first word.

use super::{Cursor, Reader};
use crate::fmt::layout::Doc;
use crate::fmt::lexed::Token;
use crate::fmt::rust::Form;
use proc_macro2::Delimiter::{Brace, Parenthesis};

impl Reader<'_> {
    pub(super) fn item(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.attributed(input, || Doc::Break, Self::bare_item)
    }

    /// Without its attributes and its `;`.
    fn bare_item(&mut self, input: &mut Cursor) -> Option<Doc> {
        if input.is_symbol(0, '\'') {
            return Some([self.joined(input, 3)?, Doc::Space, self.transition(input)?].into());
        }
        // A phase may be named `error`, `run`, `forward` or `catch`.
        let is_hook = input.is_group(1 + usize::from(input.is_group(1, Parenthesis)), Brace);
        match input.word(0)?.as_str() {
            _ if starts_state(input.peek(0)?) => self.state(input),
            "history" | "deep" => self.history(input),
            "initial" => self.prefixed(input, Self::targets),
            "goto" => self.prefixed(input, Self::names),
            "events" => self.events(input),
            "phases" => {
                Some([self.token(input)?, Doc::Space, self.list(input, Self::token)?].into())
            }
            "hooks" => Some([self.joined(input, 2)?, Doc::Space, self.expr(input)?].into()),
            "assert" => {
                let word = self.token(input)?;
                Some([word, Doc::Space, self.prefixed(input, Self::claim)?].into())
            }
            "on" | "ignore" | "defer" | "after" | "every" | "when" | "await" => {
                self.transition(input)
            }
            _ if is_hook => self.hook(input),
            "error" => Some([self.joined(input, 2)?, Doc::Space, self.ty(input)?].into()),
            "run" => self.prefixed(input, Self::child),
            _ => self.transition(input),
        }
    }

    /// A state stands on one line if it has one item, and that is no state.
    fn state(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = Vec::new();
        if !input.is_word("state") {
            docs.extend([self.token(input)?, Doc::Space]);
        }
        docs.push(self.prefixed(input, Self::token)?);
        if input.is_group(0, Parenthesis) {
            docs.push(self.list(input, Self::variable)?);
        }
        let mut is_parent = false;
        if input.is_group(0, Brace) {
            is_parent = input.peek(0)?.inside.first().is_some_and(starts_state);
            docs.extend([Doc::Space, self.body(input, Self::item)?]);
        }
        Some(if is_parent { Doc::Sequence(docs) } else { Doc::Sequence(docs).group() })
    }

    fn history(&mut self, input: &mut Cursor) -> Option<Doc> {
        let start = match input.is_word("deep") {
            true => [self.token(input)?, Doc::Space, self.prefixed(input, Self::token)?].into(),
            false => self.prefixed(input, Self::token)?,
        };
        let mut default = Vec::new();
        if input.is_arrow() {
            default.push(self.clause(input, |reader: &mut Self, input: &mut Cursor| {
                Some([reader.joined(input, 2)?, Doc::Space, reader.targets(input)?].into())
            })?);
        }
        Some(start.with_clauses(default))
    }

    fn hook(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = vec![self.token(input)?];
        if input.is_group(0, Parenthesis) {
            docs.push(self.list(input, Self::token)?);
        }
        docs.extend([Doc::Space, self.block(input)?]);
        Some(Doc::Sequence(docs))
    }

    /// The states after `goto`.
    fn names(&mut self, input: &mut Cursor) -> Option<Doc> {
        let name = |reader: &mut Self, input: &mut Cursor| {
            Some([reader.token(input)?, reader.separators(input, ',')?].into())
        };
        let (first, mut rest): (Doc, _) = (name(self, input)?, Vec::new());
        while input.word(0).is_some() {
            rest.push(self.clause(input, name)?);
        }
        Some(first.with_clauses(rest))
    }

    /// What follows `run`.
    fn child(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = vec![self.joined(input, 2)?, Doc::Space];
        docs.push(self.rust(input, input.find(|it| it.is_group(Parenthesis)), Form::Type)?);
        docs.push(self.list(input, Self::expr)?);
        if input.is_symbol(0, '.') {
            docs.push(self.joined(input, 2)?);
        }
        Some(Doc::Sequence(docs))
    }
}

fn starts_state(token: &Token) -> bool {
    ["state", "parallel", "final"].iter().any(|word| token.is_word(word))
}
