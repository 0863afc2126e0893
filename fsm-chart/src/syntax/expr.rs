//! The expressions and types within items. The scanner says where each ends.

use super::words::{is_item_word, is_rust_keyword};
use super::{Cursor, Parser};
use crate::code::extent::{Plus, angles_end, type_end};
use crate::code::{Code, expr_end, reassemble};
use proc_macro2::{TokenStream, TokenTree};

impl Parser {
    pub(super) fn expr(&mut self, input: &mut Cursor, what: &str) -> Option<Code> {
        match expr_length(input) {
            0 => self.fail(input.expected(what)),
            length => Some(code(input.take(length))),
        }
    }

    pub(super) fn ty(&mut self, input: &mut Cursor) -> Option<TokenStream> {
        let length = type_length(input);
        if length == 0 {
            return self.fail(input.expected("a type"));
        }
        let is_name = length == 1 && input.word(0).is_some_and(|word| !is_rust_keyword(word));
        let tokens: TokenStream = input.take(length).into_iter().collect();
        if !is_name {
            self.rust(tokens.clone(), input.last_span(), "this type", skim_type)?;
        }
        Some(tokens)
    }
}

/// Checks a type, unless it holds an expression, of which syn without `full` knows too few.
fn skim_type(input: syn::parse::ParseStream) -> syn::Result<()> {
    fn holds_expression(tokens: TokenStream) -> bool {
        tokens.into_iter().any(|tree| match tree {
            TokenTree::Group(group) => holds_expression(group.stream()),
            TokenTree::Punct(punct) => punct.as_char() == ';',
            _ => false,
        })
    }
    if holds_expression(input.cursor().token_stream()) {
        input.parse::<TokenStream>().map(drop)
    } else {
        input.parse::<syn::Type>().map(drop)
    }
}

pub(super) fn code(trees: Vec<TokenTree>) -> Code {
    Code::new(reassemble(trees))
}

/// How many tokens the expression at the cursor has.
pub(super) fn expr_length(input: &Cursor) -> usize {
    expr_end(input.rest())
}

/// How many tokens run from a `<` to its `>`, both included.
pub(super) fn angle_length(input: &Cursor, start: usize) -> Option<usize> {
    Some(angles_end(input.rest(), start) - start).filter(|&length| length > 0)
}

/// How many tokens the type at the cursor has, with any after it that belong to nothing else.
///
/// syn then says what is wrong with those. They stop at the next `name:` or item.
fn type_length(input: &Cursor) -> usize {
    let mut at = type_end(input.rest(), 0, Plus::JoinsBounds);
    while input.tree(at).is_some() && !matches!(input.punct(at), Some(',' | ';' | '=' | '#')) {
        if at > 0 && input.word(at).is_some_and(|word| is_item_word(word) || input.is_colon(at + 1))
        {
            break;
        }
        at += angle_length(input, at).unwrap_or(1);
    }
    at
}
