//! The invocations in a file that may be formatted.

use super::lexed::{Lexed, Token};
use crate::source::{self, invocations};
use fsm_chart::Diagnostic;
use proc_macro2::{Delimiter, Span, TokenStream};
use std::collections::HashMap;
use std::ops::Range;

pub struct Site {
    /// The macro's name.
    pub name: Span,
    /// Its brackets, and all between them.
    pub range: Range<usize>,
    input: TokenStream,
    /// The arguments of each `cfg_attr` in it.
    conditional: Vec<Range<usize>>,
}

impl Site {
    /// Those in a `cfg_attr` do not count. Some builds lack them, and they hide no part's end.
    pub fn syntax_errors(&self) -> Vec<Diagnostic> {
        let mut errors = source::syntax_errors(&self.input);
        let is_in =
            |error: &Diagnostic, list: &Range<usize>| list.contains(&error.span.byte_range().start);
        errors.retain(|error| !self.conditional.iter().any(|list| is_in(error, list)));
        errors
    }
}

/// In written order, less those in a `macro_rules!` and those that rustfmt is told to skip.
pub fn find(file: &Lexed, tokens: TokenStream) -> Vec<Site> {
    let names = invocations::find(tokens).into_iter().map(|it| it.span);
    let names = names.map(|name| (name.byte_range().start, name)).collect();
    let mut search = Search { names, found: Vec::new() };
    search.visit(&file.tokens, Vec::new());
    search.found
}

/// Whether what stands in an attribute's brackets is `rustfmt::skip`, under a `cfg_attr` or not.
pub fn is_skip(meta: &[Token]) -> bool {
    skips(meta).iter().any(|rest| rest.is_empty())
}

/// What follows each `rustfmt::skip` in an attribute.
fn skips(meta: &[Token]) -> Vec<&[Token]> {
    match meta {
        [tool, _, _, word, rest @ ..] if tool.is_word("rustfmt") && word.is_word("skip") => {
            vec![rest]
        }
        [word, list] if word.is_word("cfg_attr") => {
            list.inside.split(|it| it.is_symbol(',')).skip(1).flat_map(skips).collect()
        }
        _ => Vec::new(),
    }
}

/// The names in `rustfmt::skip::macros(..)`.
fn skipped_macros(meta: &[Token]) -> impl Iterator<Item = String> {
    let names = skips(meta).into_iter().flat_map(|rest| match rest {
        [_, _, word, list] if word.is_word("macros") => &list.inside[..],
        _ => &[],
    });
    names.map(|name| name.tree.to_string())
}

struct Search {
    /// The name of each invocation, by its offset.
    names: HashMap<usize, Span>,
    found: Vec<Site>,
}

impl Search {
    fn visit(&mut self, tokens: &[Token], mut skipped: Vec<String>) {
        // How many of the names hold for the whole group, and not just for the item in hand.
        let mut lasting = skipped.len();
        let mut is_item_skipped = false;
        for (at, token) in tokens.iter().enumerate() {
            let is_brackets = token.is_group(Delimiter::Bracket);
            match &tokens[..at] {
                [.., pound, bang] if is_brackets && pound.is_symbol('#') && bang.is_symbol('!') => {
                    if is_skip(&token.inside) {
                        return;
                    }
                    skipped.extend(skipped_macros(&token.inside));
                    lasting = skipped.len();
                }
                [.., pound] if is_brackets && pound.is_symbol('#') => {
                    is_item_skipped |= is_skip(&token.inside);
                    skipped.extend(skipped_macros(&token.inside));
                }
                [.., word, _, _] if word.is_word("macro_rules") => {}
                _ if is_item_skipped => {}
                [.., name, _] if self.names.contains_key(&name.range.start) => {
                    if !skipped.iter().any(|it| name.is_word(it)) {
                        self.found.push(Site {
                            name: self.names[&name.range.start],
                            range: token.range.clone(),
                            input: contents(token),
                            conditional: conditional_attributes(token),
                        });
                        self.visit(&token.inside, skipped.clone());
                    }
                }
                _ => self.visit(&token.inside, skipped.clone()),
            }
            if token.is_symbol(';') || token.is_group(Delimiter::Brace) {
                is_item_skipped = false;
                skipped.truncate(lasting);
            }
        }
    }
}

fn contents(group: &Token) -> TokenStream {
    match &group.tree {
        proc_macro2::TokenTree::Group(group) => group.stream(),
        _ => TokenStream::new(),
    }
}

fn conditional_attributes(token: &Token) -> Vec<Range<usize>> {
    match &token.inside[..] {
        [word, list] if word.is_word("cfg_attr") => vec![list.range.clone()],
        inside => inside.iter().flat_map(conditional_attributes).collect(),
    }
}
