//! A machine's first line, and the headers that only its body holds.

use super::list::Separator;
use super::{Cursor, Reader};
use crate::fmt::layout::{Doc, Role};
use crate::fmt::rust::Form;
use proc_macro2::Delimiter::{Brace, Parenthesis};

impl Reader<'_> {
    pub(super) fn machine(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.attributed(input, || Doc::Break, Self::declaration)
    }

    fn declaration(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = vec![self.visibility(input)?];
        if input.is_word("async") {
            docs.extend([self.token(input)?, Doc::Space]);
        }
        docs.extend([self.prefixed(input, Self::token)?, self.generics(input)?]);
        if input.is_group(0, Parenthesis) {
            docs.push(self.list(input, Self::variable)?);
        }
        docs.extend([self.where_clause(input)?, self.body(input, Self::item)?]);
        Some(Doc::Sequence(docs))
    }

    /// With the space after it, if there is one.
    fn visibility(&mut self, input: &mut Cursor) -> Option<Doc> {
        if !input.is_word("pub") {
            return Some(Doc::NOTHING);
        }
        let mut docs = vec![self.token(input)?];
        if input.is_group(0, Parenthesis) {
            let scope = self.enclosed(input, Role::List, |reader, input| {
                let mut docs = Vec::new();
                if input.is_word("in") {
                    docs.extend([reader.token(input)?, Doc::Space]);
                }
                docs.push(reader.joined(input, input.tokens.len() - input.at)?);
                Some(Doc::Sequence(docs))
            });
            docs.push(scope?.group());
        }
        docs.push(Doc::Space);
        Some(Doc::Sequence(docs))
    }

    fn generics(&mut self, input: &mut Cursor) -> Option<Doc> {
        match input.extents.angles_end(input.at) {
            end if end == input.at => Some(Doc::NOTHING),
            end => self.rust(input, end, Form::Generics),
        }
    }

    /// All between what goes before and the braces: a space, at least.
    fn where_clause(&mut self, input: &mut Cursor) -> Option<Doc> {
        if !input.is_word("where") {
            return Some(Doc::Space);
        }
        let word = self.token(input)?;
        let end = input.find(|it| it.is_group(Brace));
        let bounds =
            self.row(input, end, Separator::Comma, |reader: &mut Self, input: &mut Cursor| {
                reader.rust(input, input.find_symbol(&[',']).min(end), Form::Predicate)
            })?;
        let bounds = Doc::from([Doc::Line, bounds, self.comments(input)?]).hang();
        Some(Doc::from([Doc::Line, word, bounds, Doc::Line]).group())
    }

    /// A parameter, or a field of a state or an event.
    pub(super) fn variable(&mut self, input: &mut Cursor) -> Option<Doc> {
        let visibility = self.visibility(input)?;
        let start = [visibility, self.joined(input, 2)?, Doc::Space, self.ty(input)?].into();
        self.with_value(start, input)
    }

    fn with_value(&mut self, start: Doc, input: &mut Cursor) -> Option<Doc> {
        if input.is_symbol(0, '=') { self.assigned(start, input, Self::expr) } else { Some(start) }
    }

    pub(super) fn events(&mut self, input: &mut Cursor) -> Option<Doc> {
        if input.is_symbol(1, ':') {
            return Some([self.joined(input, 2)?, Doc::Space, self.ty(input)?].into());
        }
        let (word, generics) = (self.token(input)?, self.generics(input)?);
        Some([word, generics, self.where_clause(input)?, self.list(input, Self::event)?].into())
    }

    fn event(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = vec![self.token(input)?];
        if input.is_group(0, Parenthesis) {
            docs.push(self.list(input, Self::ty)?);
        } else if input.is_group(0, Brace) {
            docs.extend([Doc::Space, self.list(input, Self::variable)?]);
        }
        self.with_value(Doc::Sequence(docs), input)
    }

    /// States, joined by `&&` and `||`.
    pub(super) fn claim(&mut self, input: &mut Cursor) -> Option<Doc> {
        let (first, mut rest) = (self.claimed(input)?, Vec::new());
        while input.is_symbol(0, '&') || input.is_symbol(0, '|') {
            rest.push(self.clause(input, |reader: &mut Self, input: &mut Cursor| {
                Some([reader.joined(input, 2)?, Doc::Space, reader.claimed(input)?].into())
            })?);
        }
        Some(first.with_clauses(rest))
    }

    fn claimed(&mut self, input: &mut Cursor) -> Option<Doc> {
        let count = (0..).take_while(|&ahead| input.is_symbol(ahead, '!')).count();
        let negations = self.joined(input, count)?;
        let operand = match input.is_group(0, Parenthesis) {
            true => self.brackets(input, Role::List, Separator::WrittenComma, Self::claim)?.group(),
            false => self.token(input)?,
        };
        Some([negations, operand].into())
    }
}
