//! Small jobs on tokens.

use fsm_chart::chart::unraw;
use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

/// A span that errors and editors place at the user's token, but that lints take for the macro's.
pub fn ours(user: Span) -> Span {
    Span::call_site().located_at(user)
}

/// The user's name for an item or variant, out of reach of the user's lints.
pub fn adopt(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(ours(name.span()));
    name
}

/// [`adopt`], for tokens that name no local variable.
pub fn adopt_all(tokens: &dyn ToTokens) -> TokenStream {
    respan(tokens.to_token_stream(), &ours)
}

/// A block whose braces are the macro's, as the grammar needs them even where `unused_braces` would not.
pub fn adopt_braces(block: TokenStream) -> TokenStream {
    let adopt_tree = |mut tree: TokenTree| {
        tree.set_span(ours(tree.span()));
        tree
    };
    flatten(block).into_iter().map(adopt_tree).collect()
}

/// The macro's own tokens, placed at one of the user's.
pub fn located_at(tokens: TokenStream, user: Span) -> TokenStream {
    respan(tokens, &|_| ours(user))
}

fn respan(tokens: TokenStream, span_for: &dyn Fn(Span) -> Span) -> TokenStream {
    let respan_tree = |mut tree: TokenTree| {
        let span = span_for(tree.span());
        match &tree {
            // Its span is what says which crate it means.
            TokenTree::Ident(name) if name == "$crate" => return tree,
            TokenTree::Group(group) => {
                tree = Group::new(group.delimiter(), respan(group.stream(), span_for)).into()
            }
            _ => {}
        }
        tree.set_span(span);
        tree
    };
    tokens.into_iter().map(respan_tree).collect()
}

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A name such as `SentryState`, placed at the machine's.
pub fn suffixed(name: &Ident, suffix: &str) -> Ident {
    Ident::new(&format!("{}{suffix}", unraw(name)), ours(name.span()))
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// A length of time, with its digits in threes.
pub fn nanoseconds(value: u64) -> Literal {
    let digits = value.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join("_").parse().unwrap_or_else(|_| Literal::u64_unsuffixed(value))
}

/// The top-level trees, with fragments from `macro_rules!` opened.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |tree| match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        tree => vec![tree],
    };
    tokens.into_iter().flat_map(open).collect()
}

pub fn is_punct(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// An expression that is fit to follow `if` or to begin a statement, where braces mean something else.
pub fn enclosed(value: TokenStream) -> TokenStream {
    let is_braced = |tree: &TokenTree| matches!(tree, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
    let trees = flatten(value.clone());
    if trees.len() > 1 && trees.iter().any(is_braced) { quote!((#value)) } else { value }
}

pub fn some(value: &dyn ToTokens) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

pub fn ok(value: &dyn ToTokens) -> TokenStream {
    quote!(::core::result::Result::Ok(#value))
}

pub fn err(error: &dyn ToTokens) -> TokenStream {
    quote!(::core::result::Result::Err(#error))
}

pub fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(none, |value| some(&value))
}

pub fn option_type(ty: &TokenStream) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}

pub fn primitive(name: &str) -> TokenStream {
    let name = ident(name);
    quote!(::core::primitive::#name)
}

pub fn duration() -> TokenStream {
    quote!(::core::time::Duration)
}

/// Pieces of code one after another.
///
/// The repetitions of `quote!` compile much code at each use, which every user's first build would
/// wait for. These have one copy.
pub fn concat(mut pieces: Vec<TokenStream>) -> TokenStream {
    // Most pieces are empty, and each call into the compiler is slow.
    pieces.retain(|piece| !piece.is_empty());
    if pieces.len() > 1 { pieces.into_iter().collect() } else { pieces.pop().unwrap_or_default() }
}

/// Pieces of code with a symbol of one or two characters between them.
pub fn joined(pieces: Vec<TokenStream>, symbol: &str) -> TokenStream {
    let mut all = Vec::new();
    for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
        if !all.is_empty() {
            let mut separator = TokenStream::new();
            for (at, letter) in symbol.char_indices() {
                let spacing = if at + 1 < symbol.len() { Spacing::Joint } else { Spacing::Alone };
                separator.append(Punct::new(letter, spacing));
            }
            all.push(separator);
        }
        all.push(piece);
    }
    concat(all)
}

pub fn commas(pieces: Vec<TokenStream>) -> TokenStream {
    joined(pieces, ",")
}

/// A tuple, or the only one of its parts.
pub fn tuple(mut parts: Vec<TokenStream>) -> TokenStream {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    let parts = commas(parts);
    quote!((#parts))
}

pub fn braces(inside: TokenStream, span: Span) -> Group {
    let mut group = Group::new(Delimiter::Brace, inside);
    group.set_span(span);
    group
}

/// Tokens that are written often. Adding them to a stream takes no call into the compiler.
pub struct Cached(Vec<TokenTree>);

impl From<TokenStream> for Cached {
    fn from(tokens: TokenStream) -> Self {
        Self(tokens.into_iter().collect())
    }
}

impl ToTokens for Cached {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.iter().for_each(|tree| tokens.append(tree.clone()));
    }
}
