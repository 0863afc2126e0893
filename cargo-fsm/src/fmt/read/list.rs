//! Brackets, and the rows of items or elements in them.

use super::{Cursor, Gap, Reader, Rule};
use crate::fmt::layout::{Brackets, Doc, Role};
use crate::fmt::lexed::Token;
use proc_macro2::{Delimiter, TokenTree};

/// What follows each member of a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Whatever `;` is written.
    Semicolon,
    /// A comma, which the last has only if the row is broken into lines.
    Comma,
    /// Whatever comma is written. Another macro may read it, and may not take one more.
    WrittenComma,
}

impl<'a> Reader<'a> {
    /// Brackets whose members each have a line.
    pub(super) fn body(&mut self, input: &mut Cursor, rule: impl Rule<'a>) -> Option<Doc> {
        self.brackets(input, Role::Body, Separator::Semicolon, rule)
    }

    /// Brackets round a list, which has one line or else one for each element.
    pub(super) fn list(&mut self, input: &mut Cursor, mut rule: impl Rule<'a>) -> Option<Doc> {
        let role = if input.is_group(0, Delimiter::Brace) { Role::SpacedList } else { Role::List };
        let element = |reader: &mut Self, input: &mut Cursor| {
            reader.attributed(input, || Doc::Line, &mut rule)
        };
        Some(self.brackets(input, role, Separator::Comma, element)?.group())
    }

    pub(super) fn brackets(
        &mut self,
        input: &mut Cursor,
        role: Role,
        separator: Separator,
        rule: impl Rule<'a>,
    ) -> Option<Doc> {
        self.enclosed(input, role, |reader, inside| {
            reader.row(inside, inside.tokens.len(), separator, rule)
        })
    }

    /// Brackets, all of whose tokens `read` must pass.
    pub(super) fn enclosed(
        &mut self,
        input: &mut Cursor,
        role: Role,
        read: impl FnOnce(&mut Self, &mut Cursor) -> Option<Doc>,
    ) -> Option<Doc> {
        let group: &Token = input.take().filter(|it| matches!(it.tree, TokenTree::Group(_)))?;
        let (text, interior) = (self.lexed.text, group.interior());
        let comments = self.gap(group.range.start, Gap::Within);
        let open = [comments, Doc::Text(text[group.range.start..interior.start].to_owned())].into();
        self.passed = interior.start;
        let mut cursor = Cursor::new(&group.inside);
        let inside = read(self, &mut cursor).filter(|_| cursor.is_done())?;
        let end =
            self.gap(interior.end, if group.inside.is_empty() { Gap::Only } else { Gap::Last });
        self.passed = group.range.end;
        let close = text[interior.end..group.range.end].to_owned();
        Some(Doc::Brackets(Box::new(Brackets { role, open, inside, end, close })))
    }

    /// The members up to the token at `end`.
    pub(super) fn row(
        &mut self,
        input: &mut Cursor,
        end: usize,
        separator: Separator,
        mut rule: impl Rule<'a>,
    ) -> Option<Doc> {
        let mut docs = Vec::new();
        while input.at < end {
            let gap = if docs.is_empty() { Gap::First } else { Gap::Between };
            if gap == Gap::Between {
                docs.push(if separator == Separator::Semicolon { Doc::Break } else { Doc::Line });
            }
            docs.push(self.gap(input.peek(0)?.range.start, gap));
            docs.push(rule(self, input)?);
            let has_comma = input.is_symbol(0, ',');
            docs.push(match separator {
                Separator::Semicolon => self.separators(input, ';')?,
                Separator::Comma if input.at + usize::from(has_comma) >= end => {
                    if has_comma {
                        self.skip(input)?;
                    }
                    Doc::Comma
                }
                // Only an arm that ends in braces can lack its comma.
                Separator::Comma if !has_comma => Doc::Text(",".to_owned()),
                Separator::Comma | Separator::WrittenComma => self.separators(input, ',')?,
            });
        }
        Some(Doc::Sequence(docs))
    }
}
