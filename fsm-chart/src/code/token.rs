//! Tokens in a form that can be looked at again and again without calling into the compiler.

use proc_macro2::{Delimiter, Group, Spacing, TokenTree};

pub(crate) struct Token {
    pub tree: TokenTree,
    pub kind: Kind,
    /// Whether it is a symbol that touches the next, as the first of `=>` does.
    pub is_joint: bool,
    /// An identifier's text as written. It is empty for any other token.
    pub word: String,
    /// A group's tokens, once they have been fetched.
    pub inside: Vec<Token>,
    /// How many tokens of its piece of code come before it, at any depth.
    pub position: usize,
}

/// What a token is to Rust's grammar.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Name,
    /// `self`, `Self`, `super` or `crate`.
    PathKeyword,
    Symbol(char),
    Literal,
    Bool,
    Underscore,
    Parentheses,
    Brackets,
    Braces,
    /// What a user's `macro_rules!` passed on as one piece.
    Fragment,
    /// A fragment that is a lifetime. Any other lifetime is two tokens.
    LifetimeFragment,
    As,
    Async,
    Await,
    Break,
    Const,
    Continue,
    Do,
    Dyn,
    Else,
    Extern,
    Final,
    Fn,
    For,
    If,
    Impl,
    In,
    Let,
    Loop,
    Match,
    Move,
    Mut,
    Pub,
    Ref,
    Return,
    Try,
    Unsafe,
    Use,
    While,
    /// `enum`, `mod`, `struct` or `trait`, whose item can end with braces.
    BracedItem,
    /// `static` or `type`, whose item ends with `;`.
    TerminatedItem,
    OtherKeyword,
    /// What lies past the last token.
    End,
}

impl Kind {
    /// The keywords are those of every edition that has `async`.
    pub fn of_word(word: &str) -> Self {
        // Unoptimized, a match on bytes is many times as fast as one on strings.
        match word.as_bytes() {
            b"self" | b"Self" | b"super" | b"crate" => Self::PathKeyword,
            b"true" | b"false" => Self::Bool,
            b"_" => Self::Underscore,
            b"as" => Self::As,
            b"async" => Self::Async,
            b"await" => Self::Await,
            b"break" => Self::Break,
            b"const" => Self::Const,
            b"continue" => Self::Continue,
            b"do" => Self::Do,
            b"dyn" => Self::Dyn,
            b"else" => Self::Else,
            b"extern" => Self::Extern,
            b"final" => Self::Final,
            b"fn" => Self::Fn,
            b"for" => Self::For,
            b"if" => Self::If,
            b"impl" => Self::Impl,
            b"in" => Self::In,
            b"let" => Self::Let,
            b"loop" => Self::Loop,
            b"match" => Self::Match,
            b"move" => Self::Move,
            b"mut" => Self::Mut,
            b"pub" => Self::Pub,
            b"ref" => Self::Ref,
            b"return" => Self::Return,
            b"try" => Self::Try,
            b"unsafe" => Self::Unsafe,
            b"use" => Self::Use,
            b"while" => Self::While,
            b"enum" | b"mod" | b"struct" | b"trait" => Self::BracedItem,
            b"static" | b"type" => Self::TerminatedItem,
            b"abstract" | b"become" | b"box" | b"macro" | b"override" | b"priv" | b"typeof"
            | b"unsized" | b"virtual" | b"where" | b"yield" => Self::OtherKeyword,
            _ => Self::Name,
        }
    }

    fn of_group(group: &Group) -> Self {
        match group.delimiter() {
            Delimiter::Parenthesis => Self::Parentheses,
            Delimiter::Bracket => Self::Brackets,
            Delimiter::Brace => Self::Braces,
            Delimiter::None => {
                let mut trees = group.stream().into_iter();
                let starts_with_quote = super::is_punct(trees.next().as_ref(), '\'');
                if starts_with_quote && trees.nth(1).is_none() {
                    Self::LifetimeFragment
                } else {
                    Self::Fragment
                }
            }
        }
    }

    /// Whether it is a group whose brackets are written.
    pub fn is_delimited(self) -> bool {
        matches!(self, Self::Parentheses | Self::Brackets | Self::Braces)
    }

    /// Whether it can be a segment of a path.
    pub fn is_segment(self) -> bool {
        matches!(self, Self::Name | Self::PathKeyword | Self::Fragment)
    }
}

impl Token {
    /// A token whose inside is not fetched.
    pub fn new(tree: TokenTree) -> Self {
        let (mut word, mut is_joint) = (String::new(), false);
        let kind = match &tree {
            TokenTree::Ident(ident) => {
                word = ident.to_string();
                Kind::of_word(&word)
            }
            TokenTree::Punct(punct) => {
                is_joint = matches!(punct.spacing(), Spacing::Joint);
                Kind::Symbol(punct.as_char())
            }
            TokenTree::Literal(_) => Kind::Literal,
            TokenTree::Group(group) => Kind::of_group(group),
        };
        Self { tree, kind, is_joint, word, inside: Vec::new(), position: 0 }
    }

    /// An identifier's text without `r#`.
    pub fn name(&self) -> &str {
        if matches!(self.word.as_bytes(), [b'r', b'#', ..]) { &self.word[2..] } else { &self.word }
    }

    /// Whether it is spelt as a constant, a variant or a type is.
    pub fn is_capitalized(&self) -> bool {
        self.name().starts_with(char::is_uppercase)
    }

    /// The token itself, or the one that a fragment holds alone.
    pub fn unwrapped(&self) -> &Self {
        match (self.kind, self.inside.as_slice()) {
            (Kind::Fragment, [only]) => only.unwrapped(),
            _ => self,
        }
    }

    /// The position just past it and all that it holds.
    pub fn end_position(&self) -> usize {
        self.inside.last().map_or(self.position + 1, Self::end_position)
    }
}

pub(crate) fn kind(tokens: &[Token], at: usize) -> Kind {
    if at < tokens.len() { tokens[at].kind } else { Kind::End }
}

pub(crate) fn is_symbol(tokens: &[Token], at: usize, symbol: char) -> bool {
    at < tokens.len() && matches!(tokens[at].kind, Kind::Symbol(found) if found == symbol)
}

/// Whether an operator of two characters, such as `=>`, starts there.
pub(crate) fn is_pair(tokens: &[Token], at: usize, first: char, second: char) -> bool {
    is_symbol(tokens, at, first) && tokens[at].is_joint && is_symbol(tokens, at + 1, second)
}

/// Whether a `:` is there that starts no `::`.
pub(crate) fn is_colon(tokens: &[Token], at: usize) -> bool {
    is_symbol(tokens, at, ':') && !is_pair(tokens, at, ':', ':')
}

/// Whether a `.` is there that starts no `..`.
pub(super) fn is_dot(tokens: &[Token], at: usize) -> bool {
    is_symbol(tokens, at, '.') && !is_pair(tokens, at, '.', '.')
}

/// Whether the `!` and the brackets of a macro's call start there.
pub(super) fn is_invocation(tokens: &[Token], at: usize) -> bool {
    is_symbol(tokens, at, '!') && kind(tokens, at + 1).is_delimited()
}
