//! Fragments from a user's `macro_rules!`, which arrive as groups with no delimiter.

use super::is_punct;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Puts code together again. rustc forgets that a fragment is one operand once a macro has handled
/// it, so that `!$a` with `x && y` would become `!x && y`. Parentheses prevent that.
pub fn reassemble(mut trees: Vec<TokenTree>) -> TokenStream {
    for at in 0..trees.len() {
        let TokenTree::Group(fragment) = &trees[at] else { continue };
        if fragment.delimiter() == Delimiter::None
            && (ends_in_operator(&trees[..at]) || starts_with_operator(&trees[at + 1..]))
            && can_come_apart(fragment)
        {
            let mut operand = Group::new(Delimiter::Parenthesis, fragment.stream());
            operand.set_span(Span::call_site().located_at(fragment.span()));
            trees[at] = operand.into();
        }
    }
    trees.into_iter().collect()
}

fn is_any(tree: Option<&TokenTree>, symbols: &str) -> bool {
    symbols.chars().any(|symbol| is_punct(tree, symbol))
}

/// Assignments and ranges are left out, as they bind more loosely than whatever a fragment holds.
fn ends_in_operator(before: &[TokenTree]) -> bool {
    let back = |steps: usize| before.get(before.len().wrapping_sub(steps));
    is_any(back(1), "!%&*+-/<>^|")
        || is_any(back(1), "=") && is_any(back(2), "!<=>")
        || matches!(back(1), Some(TokenTree::Ident(word)) if word == "mut")
}

fn starts_with_operator(after: &[TokenTree]) -> bool {
    match after {
        [TokenTree::Ident(word), ..] => word == "as",
        [TokenTree::Group(group), ..] => {
            matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::Bracket)
        }
        _ if is_any(after.first(), ".") => !is_any(after.get(1), "."),
        _ if is_any(after.first(), "=") => is_any(after.get(1), "="),
        _ => is_any(after.first(), "!%&*+-/<>?^|"),
    }
}

/// Lifetimes and paths cannot, and in some places may not have parentheses.
fn can_come_apart(fragment: &Group) -> bool {
    let trees: Vec<_> = fragment.stream().into_iter().collect();
    match trees.as_slice() {
        [TokenTree::Group(inner)] => inner.delimiter() == Delimiter::None && can_come_apart(inner),
        [] | [_] => false,
        [first, TokenTree::Ident(_)] if is_punct(Some(first), '\'') => false,
        _ => !is_path(&trees),
    }
}

/// Names joined by `::`, perhaps with generic arguments at the end.
fn is_path(trees: &[TokenTree]) -> bool {
    let is_plain = |tree: &TokenTree| match tree {
        TokenTree::Ident(word) => word != "as",
        _ => is_punct(Some(tree), ':'),
    };
    match &trees[trees.iter().take_while(|tree| is_plain(tree)).count()..] {
        [] => true,
        rest => is_any(rest.first(), "<") && is_any(rest.last(), ">"),
    }
}
