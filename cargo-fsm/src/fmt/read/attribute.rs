//! Attributes.

use super::list::Separator;
use super::{Cursor, Reader, Rule};
use crate::fmt::layout::{Doc, Role};
use crate::fmt::lexed::Token;
use crate::fmt::rust::Form;
use crate::fmt::sites::is_skip;
use proc_macro2::Delimiter;

impl<'a> Reader<'a> {
    /// What the rule reads, after any attributes. Under `#[rustfmt::skip]` it stays as written.
    pub(super) fn attributed(
        &mut self,
        input: &mut Cursor,
        after_each: fn() -> Doc,
        mut rule: impl Rule<'a>,
    ) -> Option<Doc> {
        let (mut docs, mut is_skipped) = (Vec::new(), false);
        while input.is_symbol(0, '#') {
            is_skipped |= is_skip(&input.peek(1)?.inside);
            docs.extend([self.attribute(input)?, after_each(), self.comments(input)?]);
        }
        let (start, passed) = (input.at, self.passed);
        let mut doc = rule(self, input)?;
        if is_skipped {
            let end = std::mem::replace(&mut input.at, start);
            self.passed = passed;
            self.overtaken.clear();
            doc = self.written(input, end)?;
        }
        docs.push(doc);
        Some(Doc::Sequence(docs))
    }

    /// rustfmt gives up on one that holds a duration, so the machine's options are laid out here.
    fn attribute(&mut self, input: &mut Cursor) -> Option<Doc> {
        if !has_options(&input.peek(1)?.inside) {
            return self.rust(input, input.at + 2, Form::Attribute);
        }
        let (pound, brackets) = (self.token(input)?, input.take()?);
        let before = self.gap(brackets.range.start, super::Gap::Within);
        self.passed = brackets.interior().start;
        let options = self.option(&mut Cursor::new(&brackets.inside))?;
        let after = self.gap(brackets.interior().end, super::Gap::Within);
        self.passed = brackets.range.end;
        let text = |text: &str| Doc::Text(text.to_owned());
        Some([pound, before, text("["), options, after, text("]")].into())
    }

    /// `name(options)`, `name = value`, or anything else as it is written.
    fn option(&mut self, input: &mut Cursor) -> Option<Doc> {
        let end = input.find_symbol(&[',']);
        match input.tokens[input.at..end] {
            [_, ref list] if list.is_group(Delimiter::Parenthesis) && input.word(0).is_some() => {
                let name = self.token(input)?;
                let list =
                    self.brackets(input, Role::List, Separator::WrittenComma, Self::option)?;
                Some([name, list.group()].into())
            }
            [_, ref sign, _] if sign.is_symbol('=') && input.word(0).is_some() => {
                let (name, sign) = (self.token(input)?, self.token(input)?);
                Some([name, Doc::Space, sign, Doc::Space, self.written(input, end)?].into())
            }
            _ => self.written(input, end),
        }
    }
}

fn has_options(meta: &[Token]) -> bool {
    match meta {
        [name, list] if name.is_word("cfg_attr") => {
            list.inside.split(|it| it.is_symbol(',')).any(has_options)
        }
        [name, _] => name.is_word("fsm"),
        _ => false,
    }
}
