//! A text, with the place of each token and comment in it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;

pub struct Lexed<'a> {
    pub text: &'a str,
    /// Doc comments are not among them, since they are laid out as comments.
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
    /// The literals and doc comments, in order. Their whitespace is part of their value.
    pub verbatim: Vec<Range<usize>>,
}

pub struct Token {
    pub tree: TokenTree,
    pub range: Range<usize>,
    /// What a group holds.
    pub inside: Vec<Token>,
}

impl<'a> Lexed<'a> {
    /// It is `None` for a text that cannot be cut into tokens.
    pub fn new(text: &'a str) -> Option<Self> {
        Some(Self::of(text, text.parse().ok()?))
    }

    /// From the tokens that this very text gave.
    pub fn of(text: &'a str, stream: TokenStream) -> Self {
        let mut lexed =
            Self { text, tokens: Vec::new(), comments: Vec::new(), verbatim: Vec::new() };
        lexed.tokens = lexed.group(stream, 0..text.len());
        lexed
    }

    pub fn comments_in(&self, range: &Range<usize>) -> &[Range<usize>] {
        let first_from = |at: usize| self.comments.partition_point(|it| it.start < at);
        &self.comments[first_from(range.start)..first_from(range.end)]
    }

    /// Whether the byte at this offset lies in a literal or a doc comment.
    pub fn is_verbatim(&self, offset: usize) -> bool {
        let next = self.verbatim.partition_point(|it| it.end <= offset);
        self.verbatim.get(next).is_some_and(|it| it.contains(&offset))
    }

    fn group(&mut self, stream: TokenStream, within: Range<usize>) -> Vec<Token> {
        let (mut tokens, mut passed) = (Vec::new(), within.start);
        let mut trees = stream.into_iter();
        while let Some(tree) = trees.next() {
            let range = tree.span().byte_range();
            self.find_comments(passed..range.start);
            passed = range.end;
            let mut inside = Vec::new();
            match &tree {
                // A doc comment arrives as `#[doc = ".."]`, each part of which spans all of it.
                TokenTree::Punct(it) if it.as_char() == '#' && range.len() > 1 => {
                    trees.find(|it| matches!(it, TokenTree::Group(_)));
                    self.comments.push(range.clone());
                    self.verbatim.push(range);
                    continue;
                }
                TokenTree::Group(it) => {
                    inside = self.group(it.stream(), range.start + 1..range.end - 1);
                }
                TokenTree::Literal(_) => self.verbatim.push(range.clone()),
                TokenTree::Punct(_) | TokenTree::Ident(_) => {}
            }
            tokens.push(Token { tree, range, inside });
        }
        self.find_comments(passed..within.end);
        tokens
    }

    /// Between two tokens, all that is no whitespace is a comment.
    fn find_comments(&mut self, mut gap: Range<usize>) {
        while let Some(skipped) = self.text.get(gap.clone()).and_then(|it| it.find('/')) {
            let start = gap.start + skipped;
            gap.start = start + comment_length(&self.text[start..gap.end]);
            self.comments.push(start..gap.start);
        }
    }
}

fn comment_length(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.tree, TokenTree::Ident(it) if it == word)
    }

    pub fn is_symbol(&self, symbol: char) -> bool {
        matches!(&self.tree, TokenTree::Punct(it) if it.as_char() == symbol)
    }

    pub fn is_group(&self, delimiter: Delimiter) -> bool {
        matches!(&self.tree, TokenTree::Group(it) if it.delimiter() == delimiter)
    }

    /// What lies between a group's brackets.
    pub fn interior(&self) -> Range<usize> {
        self.range.start + 1..self.range.end - 1
    }
}

/// From the first of some tokens to the last.
pub fn extent(tokens: &[Token]) -> Option<Range<usize>> {
    Some(tokens.first()?.range.start..tokens.last()?.range.end)
}
