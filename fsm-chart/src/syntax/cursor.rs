//! The tokens of one group, each fetched from the compiler once.

use super::Name;
use crate::Diagnostic;
use crate::code::label_in;
use crate::code::token::{self, Kind, Token};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

pub(super) struct Cursor {
    tokens: Vec<Token>,
    at: usize,
    /// What is blamed when there is no token at all.
    whole: Span,
}

impl Cursor {
    pub fn new(stream: TokenStream, whole: Span) -> Self {
        Self {
            tokens: stream.into_iter().filter_map(unwrap).map(Token::new).collect(),
            at: 0,
            whole,
        }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span())
    }

    pub fn is_done(&self) -> bool {
        self.at == self.tokens.len()
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn rewind(&mut self, position: usize) {
        self.at = position;
    }

    pub fn skip(&mut self, count: usize) {
        self.at = self.tokens.len().min(self.at + count);
    }

    pub fn skip_past_comma(&mut self) {
        while !self.is_done() && !self.eat_punct(',') {
            self.at += 1;
        }
    }

    pub fn tree(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.at + ahead).map(|token| &token.tree)
    }

    /// The tokens that are not passed yet.
    pub fn rest(&self) -> &[Token] {
        &self.tokens[self.at..]
    }

    /// An identifier's text as written, so that `r#on` is no word of the grammar.
    pub fn word(&self, ahead: usize) -> Option<&str> {
        let word = &self.tokens.get(self.at + ahead)?.word;
        if word.is_empty() { None } else { Some(word) }
    }

    pub fn is_word(&self, ahead: usize, word: &str) -> bool {
        self.word(ahead) == Some(word)
    }

    pub fn punct(&self, ahead: usize) -> Option<char> {
        match self.tree(ahead)? {
            TokenTree::Punct(punct) => Some(punct.as_char()),
            _ => None,
        }
    }

    pub fn is_punct(&self, ahead: usize, symbol: char) -> bool {
        token::is_symbol(&self.tokens, self.at + ahead, symbol)
    }

    /// Whether an operator of two characters, such as `=>`, starts there.
    pub fn is_pair(&self, ahead: usize, first: char, second: char) -> bool {
        token::is_pair(&self.tokens, self.at + ahead, first, second)
    }

    /// Whether a `:` is there that starts no `::`.
    pub fn is_colon(&self, ahead: usize) -> bool {
        token::is_colon(&self.tokens, self.at + ahead)
    }

    pub fn group(&self, ahead: usize, delimiter: Delimiter) -> Option<&Group> {
        match self.tree(ahead)? {
            TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    pub fn is_group(&self, ahead: usize, delimiter: Delimiter) -> bool {
        self.group(ahead, delimiter).is_some()
    }

    /// The name of the label at the cursor, and how many tokens it has.
    pub fn label(&self) -> Option<(Ident, usize)> {
        let length = match self.rest().first()?.kind {
            Kind::Symbol('\'') => 2,
            Kind::LifetimeFragment => 1,
            _ => return None,
        };
        let tokens = (0..length).filter_map(|at| self.tree(at).cloned()).collect();
        Some((label_in(&tokens)?, length))
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word(0, word);
        self.at += usize::from(found);
        found
    }

    pub fn eat_punct(&mut self, symbol: char) -> bool {
        let found = self.is_punct(0, symbol);
        self.at += usize::from(found);
        found
    }

    pub fn eat_pair(&mut self, first: char, second: char) -> bool {
        let found = self.is_pair(0, first, second);
        self.at += 2 * usize::from(found);
        found
    }

    pub fn take_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let group = self.group(0, delimiter)?.clone();
        self.at += 1;
        Some(group)
    }

    /// Any identifier, even a keyword.
    pub fn take_name(&mut self) -> Option<Name> {
        let token = self.tokens.get(self.at)?;
        let TokenTree::Ident(ident) = &token.tree else { return None };
        let name = Name { ident: ident.clone(), text: token.name().to_owned() };
        self.at += 1;
        Some(name)
    }

    pub fn take(&mut self, count: usize) -> Vec<TokenTree> {
        let start = self.at;
        self.skip(count);
        self.since(start).cloned().collect()
    }

    /// The tokens passed since an earlier position.
    pub fn since(&self, position: usize) -> impl DoubleEndedIterator<Item = &TokenTree> {
        self.tokens[position..self.at].iter().map(|token| &token.tree)
    }

    /// The next token, or the last if there is none.
    pub fn span(&self) -> Span {
        match self.tree(0) {
            Some(TokenTree::Group(group)) => group.span_open(),
            Some(tree) => tree.span(),
            None => self.last_span(),
        }
    }

    /// The end of what was passed, which is where something missing belongs.
    pub fn last_span(&self) -> Span {
        match self.tokens[..self.at].last().map(|token| &token.tree) {
            Some(TokenTree::Group(group)) => group.span_close(),
            Some(tree) => tree.span(),
            None => self.whole,
        }
    }

    /// The next token, for a message.
    pub fn found(&self) -> String {
        let pairs = [('=', '>'), ('-', '>'), (':', ':'), ('&', '&'), ('|', '|')];
        if let Some((first, second)) = pairs.into_iter().find(|&(a, b)| self.is_pair(0, a, b)) {
            return format!("`{first}{second}`");
        }
        match self.tree(0) {
            None => "nothing".to_owned(),
            Some(TokenTree::Group(group)) => match group.delimiter() {
                Delimiter::Parenthesis => "`(`".to_owned(),
                Delimiter::Brace => "`{`".to_owned(),
                Delimiter::Bracket => "`[`".to_owned(),
                Delimiter::None => format!("`{}`", crate::code::text(&group.stream())),
            },
            Some(tree) => format!("`{tree}`"),
        }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(self.span(), format!("expected {what}, found {}", self.found()))
    }
}

/// Opens a `macro_rules!` fragment that holds one name, literal or block, and drops an empty one.
fn unwrap(tree: TokenTree) -> Option<TokenTree> {
    let TokenTree::Group(fragment) = &tree else { return Some(tree) };
    if fragment.delimiter() != Delimiter::None {
        return Some(tree);
    }
    let mut inner = fragment.stream().into_iter().filter_map(unwrap);
    match (inner.next()?, inner.next()) {
        (only, None) => Some(only),
        _ => Some(tree),
    }
}
