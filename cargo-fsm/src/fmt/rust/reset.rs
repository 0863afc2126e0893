//! `reset!('label)`, which rustfmt leaves as it is, since a label alone is no Rust.

use crate::fmt::lexed::{Lexed, Token, extent};
use proc_macro2::Delimiter;
use std::ops::Range;

/// Takes the whitespace out of each, unless it holds a comment.
pub fn tidy(mut rust: String) -> String {
    let mut calls = Vec::new();
    if let Some(lexed) = rust.contains("reset").then(|| Lexed::new(&rust)).flatten() {
        find(&lexed.tokens, &mut calls);
        calls.retain(|call| lexed.comments_in(call).is_empty());
    }
    for call in calls.into_iter().rev() {
        let tight: String = rust[call.clone()].split_whitespace().collect();
        rust.replace_range(call, &tight);
    }
    rust
}

fn find(tokens: &[Token], calls: &mut Vec<Range<usize>>) {
    for (at, token) in tokens.iter().enumerate() {
        match (&tokens[at.saturating_sub(2)..=at], &token.inside[..]) {
            (call @ [name, bang, list], [quote, _])
                if name.is_word("reset")
                    && bang.is_symbol('!')
                    && list.is_group(Delimiter::Parenthesis)
                    && quote.is_symbol('\'') =>
            {
                calls.extend(extent(call));
            }
            _ => find(&token.inside, calls),
        }
    }
}
