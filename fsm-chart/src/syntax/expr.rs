//! Finds where a Rust expression or type ends, without parsing it.

use super::words::{is_item_word, is_operand, is_rust_keyword};
use super::{Cursor, Parser};
use crate::code::extent::{Plus, angles_end, type_end};
use crate::code::{Code, reassemble};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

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
        let is_name = length == 1 && input.word(0).is_some_and(is_operand);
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
///
/// Besides the grammar's own ends it stops where no Rust could go on: at `,`, `->`, or a name
/// straight after an operand. That keeps a missing `;` from swallowing the next item.
pub(super) fn expr_length(input: &Cursor) -> usize {
    let mut at = 0;
    let mut after_operand = false;
    let mut in_closure_parameters = false;
    // After `as`, or a closure's parameters, where `<` and `->` belong to a type.
    let mut in_type = false;
    let mut has_block_head = false;
    while let Some(tree) = input.tree(at) {
        let mut width = 1;
        after_operand = match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                // Only a path, or the head of `if` and its kind, can go on with braces.
                let follows_value = at > 0
                    && (matches!(input.tree(at - 1), Some(TokenTree::Literal(_)))
                        || input.is_group(at - 1, Delimiter::Parenthesis));
                if follows_value && !has_block_head && !in_type {
                    break;
                }
                true
            }
            TokenTree::Literal(_) | TokenTree::Group(_) => true,
            TokenTree::Ident(_) => {
                let word = input.word(at).unwrap_or_default();
                let is_unfinished = at > 0 && ends_in_dot(input, at - 1);
                let ends = match word {
                    "do" => true,
                    "if" | "for" => after_operand && !in_closure_parameters || is_unfinished,
                    "final" => after_operand,
                    _ => after_operand && !is_rust_keyword(word) && !in_closure_parameters,
                };
                if ends {
                    break;
                }
                in_type |= word == "as";
                has_block_head |= matches!(word, "if" | "match" | "while" | "for");
                is_operand(word)
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => break,
                ',' if !in_closure_parameters => break,
                '#' if after_operand => break,
                '=' if input.is_pair(at, '=', '>') => break,
                '-' if input.is_pair(at, '-', '>') => {
                    let follows_signature = at > 0
                        && (input.is_punct(at - 1, '|')
                            || in_type && input.is_group(at - 1, Delimiter::Parenthesis));
                    if !follows_signature && !in_closure_parameters {
                        break;
                    }
                    (width, in_type) = (2, true);
                    false
                }
                '<' if !after_operand || in_type => {
                    let angles = angle_length(input, at);
                    width = angles.unwrap_or(1);
                    angles.is_some()
                }
                '|' if in_closure_parameters || !after_operand => {
                    in_closure_parameters = !in_closure_parameters;
                    false
                }
                symbol @ ('|' | '<') => {
                    width += usize::from(input.is_pair(at, symbol, symbol));
                    in_type = false;
                    false
                }
                '\'' => {
                    width += usize::from(input.word(at + 1).is_some());
                    false
                }
                '?' => true,
                symbol => {
                    in_type &= symbol == ':' || !after_operand;
                    false
                }
            },
        };
        at += width;
    }
    at
}

/// `body.`, as it stands while an editor completes it.
fn ends_in_dot(input: &Cursor, at: usize) -> bool {
    input.is_punct(at, '.') && !(at > 0 && input.is_punct(at - 1, '.'))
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
