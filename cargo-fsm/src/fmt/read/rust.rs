//! The pieces of Rust among a machine's own words.

use super::{Cursor, Reader, Rule};
use crate::fmt::layout::Doc;
use crate::fmt::lexed::extent;
use crate::fmt::lines::Lines;
use crate::fmt::rust::Form;
use proc_macro2::{Delimiter, TokenTree};

impl<'a> Reader<'a> {
    /// The comments before the tokens up to `end`, and their text.
    fn lines(&mut self, input: &mut Cursor, end: usize) -> Option<(Doc, Lines)> {
        let tokens = input.take_to(end)?;
        Some((self.pass(tokens)?, Lines::cut(self.lexed, extent(tokens)?, self.style)))
    }

    pub(super) fn written(&mut self, input: &mut Cursor, end: usize) -> Option<Doc> {
        let (comments, lines) = self.lines(input, end)?;
        Some([comments, Doc::Written(lines)].into())
    }

    pub(super) fn rust(&mut self, input: &mut Cursor, end: usize, form: Form) -> Option<Doc> {
        // rustfmt has nothing to say about one name or literal.
        if end == input.at + 1 && !matches!(input.peek(0)?.tree, TokenTree::Group(_)) {
            return self.written(input, end);
        }
        let (comments, lines) = self.lines(input, end)?;
        Some([comments, Doc::Rust(self.pieces.add(form, lines))].into())
    }

    pub(super) fn block(&mut self, input: &mut Cursor) -> Option<Doc> {
        let braces = input.take().filter(|it| it.is_group(Delimiter::Brace))?;
        let comments = self.pass(std::slice::from_ref(braces))?;
        let lines = Lines::inside(self.lexed, braces, self.style);
        Some([comments, Doc::Rust(self.pieces.add(Form::Block, lines))].into())
    }

    pub(super) fn expr(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.rust(input, input.extents.expr_end(input.at), Form::Expr)
    }

    pub(super) fn ty(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.rust(input, input.find_symbol(&[',', ';', '=']), Form::Type)
    }

    /// A pattern of Rust's own, with all its alternatives.
    pub(super) fn pattern(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.alternatives(input, |reader: &mut Self, input: &mut Cursor| {
            let end = input.extents.pattern_end(input.at);
            let bar = (input.at..end).find(|&at| input.tokens[at].is_symbol('|'));
            reader.rust(input, bar.unwrap_or(end), Form::Pattern)
        })
    }

    /// What the rule reads, once or more, with `|` between.
    pub(super) fn alternatives(
        &mut self,
        input: &mut Cursor,
        mut rule: impl Rule<'a>,
    ) -> Option<Doc> {
        let mut one = |reader: &mut Self, input: &mut Cursor| match input.is_symbol(0, '|') {
            true => reader.prefixed(input, &mut rule),
            false => rule(reader, input),
        };
        let (first, mut rest) = (one(self, input)?, Vec::new());
        while input.is_symbol(0, '|') {
            rest.push(self.clause(input, &mut one)?);
        }
        Some(first.with_clauses(rest))
    }

    /// `start`, then the `=` at the cursor and the value after it.
    pub(super) fn assigned(
        &mut self,
        start: Doc,
        input: &mut Cursor,
        value: impl Rule<'a>,
    ) -> Option<Doc> {
        let start = Doc::from([start, Doc::Space, self.token(input)?]);
        Some(start.with_clauses(vec![self.clause(input, value)?]))
    }

    /// A condition up to `end`. rustfmt would never leave one that has `let` and `&&` on one line, and
    /// before the edition of 2024 would refuse it, so it gets each clause alone.
    pub(super) fn condition(&mut self, input: &mut Cursor, end: usize) -> Option<Doc> {
        let ends = input.extents.clause_ends(input.at..end);
        let Some((&first, rest)) = ends.split_first() else {
            return self.rust(input, end, Form::Expr);
        };
        let (first, mut docs) = (self.link(input, first)?, Vec::new());
        for &end in rest {
            docs.extend([Doc::Line, self.joined(input, 2)?, Doc::Space]);
            docs.push(self.link(input, end)?);
        }
        docs.insert(0, first);
        Some(Doc::Sequence(docs).hang().group())
    }

    fn link(&mut self, input: &mut Cursor, end: usize) -> Option<Doc> {
        let value = |reader: &mut Self, input: &mut Cursor| reader.rust(input, end, Form::Expr);
        if !input.is_word("let") {
            return value(self, input);
        }
        let start = self.prefixed(input, Self::pattern)?;
        self.assigned(start, input, value)
    }

    /// The word `if` or `when`, and its condition.
    pub(super) fn guard(&mut self, input: &mut Cursor) -> Option<Doc> {
        let word = self.token(input)?;
        Some([word, Doc::Space, self.condition(input, input.extents.expr_end(input.at))?].into())
    }
}
