//! Expressions that read no variable, have no effect and cannot panic.

use super::extent::path_end;
use super::token::{Kind, Token, is_colon, is_symbol, kind};

/// Whether the tokens are one literal, one path to a constant, or a tuple or array of those.
pub(super) fn is_constant(tokens: &[Token]) -> bool {
    constant_end(tokens, 0) == Some(tokens.len())
}

/// Whether all that a tuple, an array or the braces of a struct hold is constant.
pub(super) fn holds_constants(group: &Token) -> bool {
    let tokens = &group.inside;
    let mut at = 0;
    while at < tokens.len() {
        if matches!(group.kind, Kind::Braces) {
            if !is_colon(tokens, at + 1) {
                return false;
            }
            at += 2;
        }
        match constant_end(tokens, at) {
            Some(end) if matches!(kind(tokens, end), Kind::Symbol(',' | ';') | Kind::End) => {
                at = end + 1;
            }
            _ => return false,
        }
    }
    true
}

fn constant_end(tokens: &[Token], at: usize) -> Option<usize> {
    let first = tokens.get(at)?;
    let (end, is_constant) = match first.kind {
        Kind::Literal | Kind::Bool => (at + 1, true),
        Kind::Symbol('-') => {
            (at + 2, matches!(tokens.get(at + 1)?.unwrapped().kind, Kind::Literal))
        }
        Kind::Parentheses | Kind::Brackets => (at + 1, holds_constants(first)),
        Kind::Fragment if !is_symbol(tokens, at + 1, ':') => (at + 1, is_constant(&first.inside)),
        _ => {
            let end = path_end(tokens, at);
            (end, end > at + 1 || end > at && first.is_capitalized())
        }
    };
    is_constant.then_some(end)
}
