//! Where the parts of Rust that hold no run-time code end: types, paths, patterns, attributes and items.
//!
//! Each function takes the place where its part starts, and gives the place just past it. That is
//! the start again if no such part is there. None of them recurses.

use super::token::{Kind, Token, is_colon, is_invocation, is_pair, is_symbol, kind};
use proc_macro2::{Delimiter, TokenTree};

/// The most operators and brackets around any one token of a type, generics or attribute.
pub(crate) const MAX_RUST_NESTING: usize = 32;

/// How many of these trees make up the type, or the bounds joined by `+`, that they start with.
pub fn type_length(trees: &[TokenTree]) -> usize {
    let mut tokens = Vec::new();
    for tree in trees {
        tokens.push(Token::new(tree.clone()));
    }
    type_end(&tokens, 0, Plus::JoinsBounds)
}

/// The length of a leading `fn(..) -> T` or `Fn(..) -> T`, whose elided lifetimes are its own.
pub fn signature_length(trees: &[TokenTree]) -> usize {
    let [TokenTree::Ident(word), TokenTree::Group(params), rest @ ..] = trees else { return 0 };
    if word == "mut" || word == "const" || params.delimiter() != Delimiter::Parenthesis {
        return 0;
    }
    match rest {
        [TokenTree::Punct(minus), _, output @ ..] if minus.as_char() == '-' => {
            4 + type_length(output)
        }
        _ => 2,
    }
}

/// What a `+` after a type means.
#[derive(Clone, Copy)]
pub(crate) enum Plus {
    JoinsBounds,
    /// As it does after `as`.
    Adds,
}

pub(crate) fn type_end(tokens: &[Token], mut at: usize, plus: Plus) -> usize {
    loop {
        let start = type_prefixes_end(tokens, at);
        at = match kind(tokens, start) {
            Kind::Symbol('!') | Kind::Underscore | Kind::Parentheses | Kind::Brackets => start + 1,
            Kind::Symbol('\'') | Kind::LifetimeFragment => lifetime_end(tokens, start),
            Kind::Fn if matches!(kind(tokens, start + 1), Kind::Parentheses) => start + 2,
            Kind::Use => angles_end(tokens, start + 1),
            _ => type_path_end(tokens, start),
        };
        if at == start {
            return at;
        }
        let follows_parameters = at > start + 1 && matches!(tokens[at - 1].kind, Kind::Parentheses);
        if follows_parameters && is_pair(tokens, at, '-', '>') {
            at += 2;
        } else if matches!(plus, Plus::JoinsBounds) && is_symbol(tokens, at, '+') {
            at += 1;
        } else {
            return at;
        }
    }
}

/// Passes what can stand before a type or a bound, such as `&'a mut dyn for<'b>`.
fn type_prefixes_end(tokens: &[Token], mut at: usize) -> usize {
    loop {
        at = match kind(tokens, at) {
            Kind::Symbol('&') => lifetime_end(tokens, at + 1),
            Kind::Symbol('*' | '?') | Kind::Mut | Kind::Const => at + 1,
            Kind::Dyn | Kind::Impl | Kind::Unsafe => at + 1,
            Kind::Extern if matches!(kind(tokens, at + 1), Kind::Literal | Kind::Fragment) => {
                at + 2
            }
            Kind::Extern => at + 1,
            Kind::For if is_symbol(tokens, at + 1, '<') => angles_end(tokens, at + 1),
            _ => return at,
        };
    }
}

fn type_path_end(tokens: &[Token], start: usize) -> usize {
    let mut at = path_end(tokens, start);
    while at > start {
        let takes_arguments = matches!(tokens[at - 1].kind, Kind::Name | Kind::PathKeyword);
        match kind(tokens, at) {
            Kind::Symbol('!') if is_invocation(tokens, at) => return at + 2,
            Kind::Parentheses => return at + 1,
            Kind::Symbol('<') if takes_arguments && !is_comparison_or_assignment(tokens, at) => {
                at = angles_end(tokens, at);
            }
            _ => return at,
        }
        if !is_pair(tokens, at, ':', ':') {
            break;
        }
        at = path_end(tokens, at);
    }
    at
}

/// Whether a `<` starts `<=` or `<<=`. After a type's name, Rust takes any other for generics.
fn is_comparison_or_assignment(tokens: &[Token], at: usize) -> bool {
    is_pair(tokens, at + usize::from(is_pair(tokens, at, '<', '<')), '<', '=')
}

/// Passes a path as an expression has it, in which generic arguments follow `::`.
pub(super) fn path_end(tokens: &[Token], start: usize) -> usize {
    let mut at = start;
    if kind(tokens, at).is_segment() {
        at += 1;
    } else {
        at = angles_end(tokens, at);
        if !is_pair(tokens, at, ':', ':') {
            return start;
        }
    }
    while is_pair(tokens, at, ':', ':') {
        at = if kind(tokens, at + 2).is_segment() { at + 3 } else { angles_end(tokens, at + 2) };
    }
    at
}

/// Passes a `<`, and all up to its `>`.
pub(crate) fn angles_end(tokens: &[Token], start: usize) -> usize {
    /// Keeps a long run of unclosed `<` from taking quadratic time.
    const LONGEST: usize = 1024;
    if !is_symbol(tokens, start, '<') {
        return start;
    }
    let (mut at, mut depth) = (start, 0);
    while at - start < LONGEST {
        match kind(tokens, at) {
            Kind::Symbol('-') if is_pair(tokens, at, '-', '>') => at += 1,
            Kind::Symbol('=') if is_pair(tokens, at, '=', '>') => break,
            Kind::Symbol(';') | Kind::End => break,
            Kind::Symbol('<') if depth == MAX_RUST_NESTING => break,
            Kind::Symbol('<') => depth += 1,
            Kind::Symbol('>') if depth == 1 => return at + 1,
            Kind::Symbol('>') => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    start
}

/// Passes a lifetime or a label.
pub(super) fn lifetime_end(tokens: &[Token], start: usize) -> usize {
    match kind(tokens, start) {
        Kind::LifetimeFragment => start + 1,
        Kind::Symbol('\'') if start + 1 < tokens.len() => start + 2,
        _ => start,
    }
}

/// Passes a pattern with all its alternatives, but not a type or guard after it.
pub(crate) fn pattern_end(tokens: &[Token], mut at: usize) -> usize {
    loop {
        at = match kind(tokens, at) {
            Kind::Symbol('.') if is_pair(tokens, at, '.', '=') => at + 2,
            Kind::Symbol(':') if !is_colon(tokens, at) => at + 2,
            Kind::Symbol('<') => angles_end(tokens, at).max(at + 1),
            Kind::Symbol('=' | ':' | ';' | ',') | Kind::End => return at,
            Kind::If | Kind::In | Kind::Do | Kind::Try => return at,
            _ => at + 1,
        };
    }
}

/// Passes any number of attributes, inner or outer.
pub(super) fn attributes_end(tokens: &[Token], mut at: usize) -> usize {
    while is_symbol(tokens, at, '#') {
        let brackets = at + 1 + usize::from(is_symbol(tokens, at + 1, '!'));
        if !matches!(kind(tokens, brackets), Kind::Brackets) {
            break;
        }
        at = brackets + 1;
    }
    at
}

/// Passes an item that stands among statements, such as a `fn`, a `use` or a `macro_rules!`.
pub(super) fn item_end(tokens: &[Token], start: usize) -> usize {
    let mut at = start;
    if matches!(kind(tokens, at), Kind::Pub) {
        at += 1 + usize::from(matches!(kind(tokens, at + 1), Kind::Parentheses));
    }
    let can_end_with_braces = match (kind(tokens, at), kind(tokens, at + 1)) {
        (Kind::Use | Kind::TerminatedItem, _) | (Kind::Const, Kind::Name | Kind::Underscore) => {
            false
        }
        (Kind::Fn | Kind::Impl | Kind::Extern | Kind::BracedItem, _) => true,
        (Kind::Const | Kind::Async | Kind::Unsafe, second) => match second {
            Kind::Fn | Kind::Impl | Kind::Extern | Kind::BracedItem => true,
            Kind::Async | Kind::Unsafe => true,
            _ => return start,
        },
        (Kind::Name, Kind::Name) if tokens[at].word == "union" => true,
        (Kind::Name, Kind::Symbol('!')) if tokens[at].word == "macro_rules" => true,
        _ => return start,
    };
    loop {
        at = match kind(tokens, at) {
            Kind::Symbol(';') | Kind::End => return at,
            Kind::Symbol('<') if can_end_with_braces => angles_end(tokens, at).max(at + 1),
            Kind::Symbol('\'') => lifetime_end(tokens, at).max(at + 1),
            Kind::Name if is_invocation(tokens, at + 1) => at + 3,
            Kind::Braces if can_end_with_braces => return at + 1,
            _ => at + 1,
        };
    }
}

/// Passes all up to the next `;`, which no expression, type or pattern has outside brackets.
pub(super) fn statement_end(tokens: &[Token], mut at: usize) -> usize {
    while !matches!(kind(tokens, at), Kind::Symbol(';') | Kind::End) {
        at += 1;
    }
    at
}
