//! Reads and rewrites the user's types and bounds.

use crate::tokens::{flatten, is_punct};
use fsm_chart::chart::unraw;
use fsm_chart::code::type_length;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, Lifetime, PathArguments, TypeParamBound, WherePredicate};

/// The names and lifetimes in some tokens, less the names that end a path.
pub fn keys(tokens: &TokenStream) -> Vec<String> {
    let trees = flatten(tokens.clone());
    let follows = |at: usize, back, symbol| {
        at.checked_sub(back).is_some_and(|at| is_punct(&trees[at], symbol))
    };
    let of_tree = |(at, tree): (usize, &TokenTree)| match tree {
        TokenTree::Group(group) => keys(&group.stream()),
        TokenTree::Ident(name) if follows(at, 1, '\'') => vec![format!("'{}", unraw(name))],
        TokenTree::Ident(name) if !(follows(at, 1, ':') && follows(at, 2, ':')) => {
            vec![unraw(name)]
        }
        _ => Vec::new(),
    };
    trees.iter().enumerate().flat_map(of_tree).collect()
}

/// Gives each elided lifetime a name of its own, and adds it to `added`.
pub fn name_elided_lifetimes(ty: TokenStream, added: &mut Vec<Lifetime>) -> TokenStream {
    let trees = flatten(ty);
    let mut named = TokenStream::new();
    let mut at = 0;
    while let Some(tree) = trees.get(at) {
        let rest = &trees[at + 1..];
        let length = signature_length(&trees[at..]);
        at += length.max(1);
        match (tree, rest) {
            _ if length > 0 => named.extend(trees[at - length..at].to_vec()),
            (TokenTree::Group(group), _) => {
                let inside = name_elided_lifetimes(group.stream(), added);
                Group::new(group.delimiter(), inside).to_tokens(&mut named);
            }
            (_, [TokenTree::Ident(word), ..]) if is_punct(tree, '\'') && word == "_" => {
                at += 1;
                fresh_lifetime(added).to_tokens(&mut named);
            }
            (_, [next, ..]) if is_punct(tree, '&') && !is_punct(next, '\'') => {
                tree.to_tokens(&mut named);
                fresh_lifetime(added).to_tokens(&mut named);
            }
            _ => tree.to_tokens(&mut named),
        }
    }
    named
}

fn fresh_lifetime(added: &mut Vec<Lifetime>) -> &Lifetime {
    added.push(Lifetime::new(&format!("'__event{}", added.len()), Span::call_site()));
    &added[added.len() - 1]
}

/// The length of a leading `fn(..) -> T` or `Fn(..) -> T`, whose elided lifetimes are its own.
fn signature_length(trees: &[TokenTree]) -> usize {
    let [TokenTree::Ident(word), TokenTree::Group(params), rest @ ..] = trees else { return 0 };
    if word == "mut" || word == "const" || params.delimiter() != Delimiter::Parenthesis {
        return 0;
    }
    match rest {
        [minus, _, output @ ..] if is_punct(minus, '-') => 4 + type_length(output),
        _ => 2,
    }
}

/// `I: Iterator`, from `I: Iterator<Item = T>`. An item that has `I` but not `T` needs that much to
/// name `I::Item`.
pub fn without_associated_types(predicate: &TokenStream) -> Option<TokenStream> {
    let WherePredicate::Type(mut predicate) = syn::parse2(predicate.clone()).ok()? else {
        return None;
    };
    let TypeParamBound::Trait(bound) = predicate.bounds.first_mut()? else { return None };
    let PathArguments::AngleBracketed(list) = &mut bound.path.segments.last_mut()?.arguments else {
        return None;
    };
    for argument in std::mem::take(&mut list.args) {
        if !matches!(argument, GenericArgument::AssocType(_)) {
            list.args.push(argument);
        }
    }
    Some(predicate.into_token_stream())
}
