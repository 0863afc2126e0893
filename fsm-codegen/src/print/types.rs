//! Reads and rewrites the user's types and bounds.

use super::tokens::{flatten, ident, is_punct};
use fsm_chart::chart::unraw;
use fsm_chart::code::{signature_length, type_length};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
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

/// The names that begin a path, as `I` does in `I::Item`.
pub fn projected(tokens: &TokenStream) -> Vec<String> {
    let (trees, mut names) = (flatten(tokens.clone()), Vec::new());
    let is_colon = |at: usize| trees.get(at).is_some_and(|tree| is_punct(tree, ':'));
    for (at, tree) in trees.iter().enumerate() {
        match tree {
            TokenTree::Group(group) => names.append(&mut projected(&group.stream())),
            TokenTree::Ident(name)
                if is_colon(at + 1) && is_colon(at + 2) && !is_colon(at.wrapping_sub(1)) =>
            {
                names.push(unraw(name));
            }
            _ => {}
        }
    }
    names
}

/// Gives a number of tokens to replace from the start of some, and what replaces them.
type Rule<'a> = &'a mut dyn FnMut(&[TokenTree]) -> Option<(usize, TokenStream)>;

/// A type with a rule applied wherever it fits, at any depth.
fn rewrite(ty: TokenStream, rule: Rule<'_>) -> TokenStream {
    let (trees, mut rewritten, mut at) = (Vec::from_iter(ty), TokenStream::new(), 0);
    while let Some(tree) = trees.get(at) {
        let (length, replacement) = rule(&trees[at..]).unwrap_or_else(|| match tree {
            TokenTree::Group(group) => {
                let mut copy = Group::new(group.delimiter(), rewrite(group.stream(), rule));
                copy.set_span(group.span());
                (1, copy.into_token_stream())
            }
            tree => (1, tree.to_token_stream()),
        });
        rewritten.extend(replacement);
        at += length;
    }
    rewritten
}

/// A type for use outside the machine's own `impl`.
pub fn without_self(ty: TokenStream, machine: &TokenStream) -> TokenStream {
    rewrite(ty, &mut |trees| match trees {
        [TokenTree::Ident(word), rest @ ..] if word == "Self" => {
            let starts_path = rest.first().is_some_and(|tree| is_punct(tree, ':'));
            Some((1, if starts_path { quote!(<#machine>) } else { machine.clone() }))
        }
        _ => None,
    })
}

/// A type that a borrow of any length fits, unless it has an `impl Trait` or binds lifetimes itself.
pub fn with_any_lifetimes(ty: TokenStream) -> Option<TokenStream> {
    let mut is_nameable = true;
    let erased = rewrite(ty, &mut |trees| match trees {
        [tick, TokenTree::Ident(name), ..] if is_punct(tick, '\'') && name != "static" => {
            Some((2, quote!('_)))
        }
        [TokenTree::Ident(word), ..] => {
            is_nameable &= word != "impl" && word != "for";
            None
        }
        _ => None,
    });
    is_nameable.then_some(erased)
}

/// Replaces each `impl Bounds` by a new parameter, whose declaration goes into `added`.
pub fn name_impl_traits(
    ty: TokenStream,
    name_for: &dyn Fn(usize) -> String,
    added: &mut Vec<TokenStream>,
) -> TokenStream {
    rewrite(ty, &mut |trees| match trees {
        [TokenTree::Ident(word), ..] if word == "impl" => {
            let length = type_length(trees).max(1);
            let bounds =
                name_impl_traits(trees[1..length].iter().cloned().collect(), name_for, added);
            let name = ident(&name_for(added.len()));
            added.push(quote!(#name: #bounds));
            Some((length, quote!(#name)))
        }
        _ => None,
    })
}

/// Gives each elided lifetime a name of its own.
pub fn name_elided_lifetimes(ty: TokenStream, fresh: &mut dyn FnMut() -> Lifetime) -> TokenStream {
    rewrite(
        flatten(ty).into_iter().collect(),
        &mut |trees| match (signature_length(trees), trees) {
            (length @ 1.., _) => Some((length, trees[..length].iter().cloned().collect())),
            (_, [tick, TokenTree::Ident(word), ..]) if is_punct(tick, '\'') && word == "_" => {
                Some((2, fresh().into_token_stream()))
            }
            (_, [and, next, ..]) if is_punct(and, '&') && !is_punct(next, '\'') => {
                let lifetime = fresh();
                Some((1, quote!(#and #lifetime)))
            }
            _ => None,
        },
    )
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
