//! Which traits a machine derives, so that the types generated for it can follow.

use super::{Chart, StateId};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// When a machine derives a trait.
pub enum Derived {
    /// No attribute names it.
    Never,
    /// An attribute outside any `cfg_attr` names it.
    Always,
    /// Only `cfg_attr` does, and this is the predicate under which any of them holds.
    When(TokenStream),
}

impl Chart {
    /// Whether the machine's attributes name a trait, in `derive` or in another crate's attribute.
    pub fn derived(&self, name: &str) -> Derived {
        let mut predicates = Vec::new();
        for attr in &self[StateId::ROOT].attrs {
            let syn::Meta::List(list) = &attr.meta else { continue };
            if list.path.is_ident("cfg_attr") {
                predicates.extend(predicate_for(name, list.tokens.clone()));
            } else if has_word(list.tokens.clone(), name) {
                return Derived::Always;
            }
        }
        if predicates.is_empty() { Derived::Never } else { Derived::When(any(predicates)) }
    }
}

/// The predicate under which the arguments of a `cfg_attr` name the trait.
fn predicate_for(name: &str, arguments: TokenStream) -> Option<TokenStream> {
    let mut trees = arguments.into_iter();
    let mut own = TokenStream::new();
    for tree in trees.by_ref() {
        match tree {
            TokenTree::Punct(punct) if punct.as_char() == ',' => break,
            tree => own.extend(TokenStream::from(tree)),
        }
    }
    let mut nested = Vec::new();
    let mut follows_cfg_attr = false;
    for tree in trees {
        match &tree {
            TokenTree::Group(list) if follows_cfg_attr => {
                nested.extend(predicate_for(name, list.stream()));
            }
            TokenTree::Group(list) if has_word(list.stream(), name) => return Some(own),
            _ => {}
        }
        follows_cfg_attr = matches!(&tree, TokenTree::Ident(word) if word == "cfg_attr");
    }
    if nested.is_empty() {
        return None;
    }
    let nested = any(nested);
    Some(quote!(all(#own, #nested)))
}

fn any(mut predicates: Vec<TokenStream>) -> TokenStream {
    if predicates.len() == 1 { predicates.remove(0) } else { quote!(any(#(#predicates),*)) }
}

fn has_word(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|tree| match tree {
        TokenTree::Ident(found) => found == word,
        TokenTree::Group(group) => has_word(group.stream(), word),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
