//! From the tokens of an invocation to a document, which is where the style is stated.
//!
//! The macro's parser has accepted the input by now, so a word is enough to tell what follows. It
//! does not look into a machine that `#[cfg]` switches off, and there a method may give `None`.

mod attribute;
mod cursor;
mod gap;
mod item;
mod list;
mod machine;
mod rust;
mod transition;

use super::layout::{Clause, Doc};
use super::lexed::{Lexed, Token, extent};
use super::rust::Pieces;
use super::style::Style;
use cursor::Cursor;
use gap::Gap;

/// Reads a text that holds only the brackets of an invocation.
pub fn read(lexed: &Lexed, style: Style, pieces: &mut Pieces) -> Option<Doc> {
    let passed = lexed.tokens.first()?.range.start;
    let mut reader = Reader { lexed, style, pieces, passed, overtaken: Vec::new() };
    reader.body(&mut Cursor::new(&lexed.tokens), Reader::machine)
}

struct Reader<'a> {
    lexed: &'a Lexed<'a>,
    style: Style,
    pieces: &'a mut Pieces,
    /// The offset up to which every token and comment is in a document.
    passed: usize,
    /// Comments that a `,` or `;` has been moved ahead of. They join the next gap.
    overtaken: Vec<Doc>,
}

/// Reads one part of the grammar.
trait Rule<'a>: FnMut(&mut Reader<'a>, &mut Cursor) -> Option<Doc> {}

impl<'a, F: FnMut(&mut Reader<'a>, &mut Cursor) -> Option<Doc>> Rule<'a> for F {}

impl<'a> Reader<'a> {
    /// The comments before the token at the cursor.
    fn comments(&mut self, input: &Cursor) -> Option<Doc> {
        Some(self.gap(input.peek(0)?.range.start, Gap::Within))
    }

    /// Passes some tokens, with the comments among them. Gives the comments before them.
    fn pass(&mut self, tokens: &[Token]) -> Option<Doc> {
        let range = extent(tokens)?;
        let comments = self.gap(range.start, Gap::Within);
        self.passed = range.end;
        Some(comments)
    }

    /// A word, a literal or a symbol.
    fn token(&mut self, input: &mut Cursor) -> Option<Doc> {
        let token = input.take().filter(|it| it.inside.is_empty())?;
        let comments = self.pass(std::slice::from_ref(token))?;
        Some([comments, Doc::Text(self.lexed.text[token.range.clone()].to_owned())].into())
    }

    /// So many tokens, with no space between them.
    fn joined(&mut self, input: &mut Cursor, count: usize) -> Option<Doc> {
        (0..count).map(|_| self.token(input)).collect::<Option<_>>().map(Doc::Sequence)
    }

    /// A token, a space, and what the rule reads.
    fn prefixed(&mut self, input: &mut Cursor, mut rule: impl Rule<'a>) -> Option<Doc> {
        Some([self.token(input)?, Doc::Space, rule(self, input)?].into())
    }

    /// Any run of this symbol. It never starts a line, so it goes ahead of a comment that ends one.
    fn separators(&mut self, input: &mut Cursor, symbol: char) -> Option<Doc> {
        let mut docs = Vec::new();
        while input.is_symbol(0, symbol) {
            let before = &self.lexed.text[self.passed..input.peek(0)?.range.start];
            if before.contains('\n') || !self.overtaken.is_empty() {
                self.skip(input)?;
                docs.push(Doc::Text(symbol.to_string()));
            } else {
                docs.push(self.token(input)?);
            }
        }
        Some(Doc::Sequence(docs))
    }

    /// Passes a token, and leaves the comments before it for the next gap.
    fn skip(&mut self, input: &mut Cursor) -> Option<()> {
        let comments = self.pass(input.take_to(input.at + 1)?)?;
        self.overtaken.extend((!comments.is_nothing()).then_some(comments));
        Some(())
    }

    fn clause(&mut self, input: &mut Cursor, mut rule: impl Rule<'a>) -> Option<Clause> {
        Some(Clause { before: self.comments(input)?, doc: rule(self, input)?, moves_whole: false })
    }
}
