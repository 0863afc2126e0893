//! Transitions, with their targets and choices.

use super::list::Separator;
use super::{Cursor, Reader};
use crate::fmt::layout::{Clause, Doc, Role};
use crate::fmt::rust::Form;
use proc_macro2::Delimiter::{Brace, Bracket, Parenthesis};
use proc_macro2::{Spacing, TokenTree};

impl Reader<'_> {
    /// A long one breaks before `if`, `for`, `try` and `=>`.
    pub(super) fn transition(&mut self, input: &mut Cursor) -> Option<Doc> {
        let trigger = match input.word(0)?.as_str() {
            "on" | "ignore" | "defer" | "forward" => self.prefixed(input, Self::event_patterns)?,
            "after" | "every" => self.prefixed(input, Self::expr)?,
            "catch" => self.prefixed(input, Self::pattern)?,
            "await" => self.prefixed(input, Self::awaited)?,
            "when" => self.guard(input)?,
            "always" | "done" if input.peek(1)?.is_word("if") => {
                self.prefixed(input, Self::guard)?
            }
            "always" | "done" => self.token(input)?,
            _ => return None,
        };
        let mut clauses = self.any_guard(input)?;
        if input.is_word("for") {
            let length = |reader: &mut Self, input: &mut Cursor| reader.prefixed(input, Self::expr);
            clauses.push(self.clause(input, length)?);
        }
        if input.is_word("try") {
            clauses.push(self.clause(input, Self::action)?);
        }
        if input.is_arrow() {
            clauses.push(self.clause(input, Self::arrow)?);
        } else if input.is_word("do") {
            clauses.push(self.clause(input, Self::action)?);
        }
        Some(trigger.with_clauses(clauses))
    }

    fn any_guard(&mut self, input: &mut Cursor) -> Option<Vec<Clause>> {
        if !input.is_word("if") {
            return Some(Vec::new());
        }
        Some(vec![Clause { moves_whole: true, ..self.clause(input, Self::guard)? }])
    }

    fn event_patterns(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.alternatives(input, Self::event_pattern)
    }

    fn event_pattern(&mut self, input: &mut Cursor) -> Option<Doc> {
        if input.is_group(0, Parenthesis) {
            let inner =
                self.brackets(input, Role::List, Separator::WrittenComma, Self::event_patterns);
            Some(inner?.group())
        } else if input.is_group(1, Parenthesis) {
            Some([self.token(input)?, self.list(input, Self::pattern)?].into())
        } else {
            let length = 1 + usize::from(input.is_group(1, Brace));
            self.rust(input, input.at + length, Form::Pattern)
        }
    }

    fn awaited(&mut self, input: &mut Cursor) -> Option<Doc> {
        let end = input.extents.pattern_end(input.at);
        let is_named = match &input.tokens[end.min(input.tokens.len())..] {
            [sign, next, ..] if sign.is_symbol('=') => {
                let is_joint =
                    matches!(&sign.tree, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
                !(is_joint && (next.is_symbol('>') || next.is_symbol('=')))
            }
            _ => false,
        };
        if !is_named {
            return self.expr(input);
        }
        let pattern = self.pattern(input)?;
        self.assigned(pattern, input, Self::expr)
    }

    /// `try` or `do`, and its block.
    fn action(&mut self, input: &mut Cursor) -> Option<Doc> {
        self.prefixed(input, Self::block)
    }

    fn arrow(&mut self, input: &mut Cursor) -> Option<Doc> {
        Some([self.joined(input, 2)?, Doc::Space, self.outcome(input)?].into())
    }

    fn outcome(&mut self, input: &mut Cursor) -> Option<Doc> {
        if input.is_group(0, Brace) {
            return Some(self.body(input, Self::outcome)?.group());
        }
        match input.word(0).as_deref() {
            Some("match") => self.arms(input),
            Some("if") => self.branches(input),
            Some("do") => self.action(input),
            _ => self.effect(input),
        }
    }

    fn effect(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = Vec::new();
        // A state may be named `external`.
        let leads = input.word(1).is_some_and(|it| it != "do") || input.is_group(1, Bracket);
        if input.is_word("external") && leads {
            docs.extend([self.token(input)?, Doc::Space]);
        }
        docs.push(self.targets(input)?);
        if input.is_word("do") {
            docs.extend([Doc::Space, self.action(input)?]);
        }
        Some(Doc::Sequence(docs))
    }

    pub(super) fn targets(&mut self, input: &mut Cursor) -> Option<Doc> {
        if input.is_group(0, Bracket) {
            return self.list(input, Self::targets);
        }
        let name = self.token(input)?;
        match input.is_group(0, Parenthesis) {
            true => Some([name, self.list(input, Self::expr)?].into()),
            false => Some(name),
        }
    }

    /// Each arm has a line.
    fn arms(&mut self, input: &mut Cursor) -> Option<Doc> {
        let braces = input.extents.body_of_head(input.at)?;
        let (word, value) = (self.token(input)?, self.rust(input, braces, Form::Expr)?);
        let arms = self.enclosed(input, Role::Body, |reader, input| {
            let arm = |reader: &mut Self, input: &mut Cursor| {
                reader.attributed(input, || Doc::Break, Self::arm)
            };
            Some([Doc::Break, reader.row(input, input.tokens.len(), Separator::Comma, arm)?].into())
        })?;
        Some([word, Doc::Space, value, Doc::Settle, arms].into())
    }

    fn arm(&mut self, input: &mut Cursor) -> Option<Doc> {
        let (pattern, mut clauses) = (self.pattern(input)?, self.any_guard(input)?);
        clauses.push(self.clause(input, Self::arrow)?);
        Some(pattern.with_clauses(clauses))
    }

    /// An `if` with all its `else`s, which have one line or are all broken.
    fn branches(&mut self, input: &mut Cursor) -> Option<Doc> {
        let mut docs = Vec::new();
        while input.is_word("if") {
            let braces = input.extents.body_of_head(input.at)?;
            docs.extend([self.token(input)?, Doc::Space, self.condition(input, braces)?]);
            docs.extend([Doc::Settle, self.body(input, Self::outcome)?]);
            docs.extend([Doc::Space, self.token(input)?, Doc::Space]);
        }
        docs.push(match input.is_group(0, Brace) {
            true => self.body(input, Self::outcome)?,
            false => self.outcome(input)?,
        });
        Some(Doc::Sequence(docs).group())
    }
}
