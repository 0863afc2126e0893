//! Tests on the tokens of a file, for the searches that go through them.

use proc_macro2::{Delimiter, Ident, TokenTree};

/// Macros whose input is text to them, not code that is compiled where it stands.
const QUOTING_MACROS: [&str; 4] = ["stringify", "quote", "quote_spanned", "parse_quote"];

/// The macro whose input is the group that follows these tokens.
pub fn macro_called(before: &[TokenTree]) -> Option<&Ident> {
    match before {
        [.., TokenTree::Ident(name), bang] if is_symbol(bang, '!') => Some(name),
        _ => None,
    }
}

pub fn is_quoting(name: &Ident) -> bool {
    QUOTING_MACROS.iter().any(|quoting| name == quoting)
}

/// Whether the group that follows these tokens is the body of a `macro_rules!`.
pub fn opens_rules(before: &[TokenTree]) -> bool {
    matches!(before, [.., word, _, _] if is_word(word, "macro_rules"))
}

pub fn is_word(tree: &TokenTree, word: &str) -> bool {
    matches!(tree, TokenTree::Ident(ident) if ident == word)
}

pub fn is_symbol(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

pub fn is_braces(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
