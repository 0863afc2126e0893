//! The literals in the patterns of payloads, which show that two of them exclude each other.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The literals that a pattern asks for, by the position or name of their field.
pub(super) struct Literals(Vec<(String, Value)>);

#[derive(PartialEq)]
enum Value {
    Number(u128),
    Text(String),
}

impl Literals {
    pub fn of(payload: &Group) -> Self {
        let mut literals = Vec::new();
        for (at, (label, pattern)) in parts(payload).into_iter().enumerate() {
            if label.is_none() && is_rest(&pattern) {
                // Positions after `..` depend on how many fields there are.
                break;
            }
            let value = match syn::parse2(pattern.into_iter().collect()) {
                Ok(syn::Lit::Bool(it)) => Some(Value::Number(it.value.into())),
                Ok(syn::Lit::Byte(it)) => Some(Value::Number(it.value().into())),
                Ok(syn::Lit::Char(it)) => Some(Value::Number(it.value().into())),
                Ok(syn::Lit::Int(it)) => it.base10_parse().ok().map(Value::Number),
                Ok(syn::Lit::Str(it)) => Some(Value::Text(it.value())),
                _ => None,
            };
            literals.extend(value.map(|value| (label.unwrap_or_else(|| at.to_string()), value)));
        }
        Self(literals)
    }

    /// Whether no payload can match both patterns.
    pub fn exclude(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.iter().any(|other| own.0 == other.0 && own.1 != other.1))
    }
}

/// The patterns between a group's commas, each with the field's label if it has one.
fn parts(group: &Group) -> Vec<(Option<String>, Vec<TokenTree>)> {
    let trees = flattened(group.stream());
    let has_labels = group.delimiter() == Delimiter::Brace;
    let part = |trees: &[TokenTree]| match trees {
        [label, colon, pattern @ ..] if has_labels && is(colon, ':') => {
            (Some(label.to_string()), pattern.to_vec())
        }
        _ => (None, trees.to_vec()),
    };
    trees.split(|tree| is(tree, ',')).filter(|trees| !trees.is_empty()).map(part).collect()
}

/// The tokens, with the fragments of a user's macro opened.
pub(super) fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in tokens {
        match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                trees.extend(flattened(group.stream()));
            }
            tree => trees.push(tree),
        }
    }
    trees
}

/// `..` or `name @ ..`.
fn is_rest(pattern: &[TokenTree]) -> bool {
    matches!(pattern, [before @ .., a, b]
        if is(a, '.') && is(b, '.') && before.last().is_none_or(|at| is(at, '@')))
}

pub(super) fn is(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}
