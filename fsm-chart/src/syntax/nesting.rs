//! Refuses input so deep that a recursive stage could overflow the stack. Nothing here recurses.

use crate::Diagnostic;
use crate::chart::MAX_DEPTH;
use crate::code::extent::MAX_RUST_NESTING;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Room for the deepest states, and for any code that a person would write inside them.
pub(super) const MAX_BRACKETS: usize = 192;

pub(super) fn check_brackets(input: &TokenStream) -> Option<Diagnostic> {
    let mut open = vec![input.clone().into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > MAX_BRACKETS => {
                let message = format!("brackets are nested more than {MAX_BRACKETS} deep");
                let help = format!(
                    "states may nest {MAX_DEPTH} deep; move deeply nested code into a function"
                );
                return Some(Diagnostic::error(group.span_open(), message).help(help));
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    None
}

/// Whether an attribute is like `name(..)`, whose arguments syn leaves as tokens.
fn is_list(meta: TokenStream) -> bool {
    meta.into_iter().all(|tree| match tree {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Parenthesis,
        TokenTree::Punct(punct) => punct.as_char() == ':',
        TokenTree::Ident(_) | TokenTree::Literal(_) => true,
    })
}

/// Bounds syn's recursion, which `&&&&T` and `A<A<A<..>>>` drive without any bracket.
pub(super) fn check_rust(tokens: &TokenStream) -> Option<Diagnostic> {
    let mut pending = vec![(tokens.clone(), 0)];
    while let Some((tokens, outer)) = pending.pop() {
        let mut depth = outer;
        // The depth just inside each open `<`, to which a comma returns.
        let mut angles = Vec::new();
        let mut previous = ' ';
        for tree in tokens {
            let symbol = if let TokenTree::Punct(it) = &tree { it.as_char() } else { ' ' };
            match (&tree, symbol) {
                (_, ',') => depth = angles.last().copied().unwrap_or(outer),
                (_, '<') => {
                    depth += 1;
                    angles.push(depth);
                }
                (_, '>') if previous != '-' => {
                    depth = angles.pop().map_or(depth + 1, |inside| inside - 1);
                }
                (_, ':' | '\'' | '#' | '>') => {}
                (TokenTree::Group(group), _) => {
                    // Attributes follow one another without nesting.
                    let is_attribute = previous == '#' && group.delimiter() == Delimiter::Bracket;
                    if !(is_attribute && is_list(group.stream())) {
                        pending.push((group.stream(), depth + 1));
                    }
                    depth += usize::from(!is_attribute);
                }
                (TokenTree::Ident(word), _) => {
                    depth += usize::from(super::words::is_rust_keyword(&word.to_string()));
                }
                (TokenTree::Punct(_), _) => depth += 1,
                (TokenTree::Literal(_), _) => {}
            }
            if depth > MAX_RUST_NESTING {
                let message = format!("this is nested more than {MAX_RUST_NESTING} deep");
                let help = "name a part of it outside the machine, with `type` or `const`";
                return Some(Diagnostic::error(tree.span(), message).help(help));
            }
            previous = symbol;
        }
    }
    None
}
