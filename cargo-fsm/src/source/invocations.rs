//! Finds each `fsm!` among a file's tokens, so never one in a comment or a string.

use super::tokens::{self, is_braces, is_symbol, is_word};
use fsm_chart::chart::unraw;
use proc_macro2::{Span, TokenStream, TokenTree};

/// The deepest that a file's brackets may nest.
pub const MAX_NESTING: usize = 512;

pub struct Invocation {
    /// The word `fsm`.
    pub span: Span,
    /// The first `$`, if it stands in a `macro_rules!` and uses that macro's fragments.
    pub fragment: Option<Span>,
    input: TokenStream,
    scope: Vec<String>,
}

/// The first bracket that lies deeper than [`find`] may recurse.
pub fn too_deep(file: &TokenStream) -> Option<Span> {
    let mut open = vec![file.clone().into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > MAX_NESTING => {
                return Some(group.span_open());
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => _ = open.pop(),
        }
    }
    None
}

pub fn find(file: TokenStream) -> Vec<Invocation> {
    let mut search = Search { names: vec!["fsm".to_owned()], ..Search::default() };
    search.learn_renamings(&file, false);
    search.visit(file, false);
    search.found
}

impl Invocation {
    /// Such as `enemies::Boss`.
    pub fn path_of(&self, machine: &str) -> String {
        self.scope.iter().map(|outer| format!("{outer}::")).collect::<String>() + machine
    }

    /// The whole input, cut where each machine starts, with the names that can be made out.
    pub fn machines(&self) -> Vec<(Option<String>, Vec<TokenTree>)> {
        let trees: Vec<_> = self.input.clone().into_iter().collect();
        let mut machines = vec![(None, Vec::new())];
        for run in trees.split_inclusive(is_braces) {
            let name = run.windows(2).find_map(|pair| match pair {
                [word, TokenTree::Ident(name)] if is_word(word, "machine") => Some(unraw(name)),
                _ => None,
            });
            match machines.last_mut() {
                Some((_, tokens)) if name.is_none() => tokens.extend_from_slice(run),
                _ => machines.push((name, run.to_vec())),
            }
        }
        machines.retain(|(_, tokens)| !tokens.is_empty());
        machines
    }
}

#[derive(Default)]
struct Search {
    /// What this file calls the macro.
    names: Vec<String>,
    scope: Vec<String>,
    found: Vec<Invocation>,
}

impl Search {
    /// Notes each `use ..::fsm as name`.
    fn learn_renamings(&mut self, tokens: &TokenStream, mut in_use: bool) {
        let trees: Vec<_> = tokens.clone().into_iter().collect();
        for (at, tree) in trees.iter().enumerate() {
            in_use = is_word(tree, "use") || in_use && !is_symbol(tree, ';');
            match &trees[at..] {
                [TokenTree::Group(group), ..] => self.learn_renamings(&group.stream(), in_use),
                [old, word, TokenTree::Ident(new), ..]
                    if in_use && is_word(old, "fsm") && is_word(word, "as") =>
                {
                    self.names.push(unraw(new));
                }
                _ => {}
            }
        }
    }

    fn visit(&mut self, tokens: TokenStream, in_rules: bool) {
        let trees: Vec<_> = tokens.into_iter().collect();
        // The module or function whose body is the next pair of braces.
        let mut item = None;
        for (at, tree) in trees.iter().enumerate() {
            let before = &trees[..at];
            let group = match (before, tree) {
                ([.., word], TokenTree::Ident(name))
                    if is_word(word, "mod") || is_word(word, "fn") =>
                {
                    item = Some(unraw(name));
                    continue;
                }
                (_, TokenTree::Group(group)) => group,
                _ => {
                    item.take_if(|_| is_symbol(tree, ';'));
                    continue;
                }
            };
            if let Some(name) = tokens::macro_called(before) {
                if tokens::is_quoting(name) {
                    continue;
                }
                if self.names.contains(&unraw(name)) {
                    let (input, scope) = (group.stream(), self.scope.clone());
                    let fragment = in_rules.then(|| first_dollar(input.clone())).flatten();
                    self.found.push(Invocation { span: name.span(), fragment, input, scope });
                }
            }
            let depth = self.scope.len();
            self.scope.extend(item.take_if(|_| is_braces(tree)));
            self.visit(group.stream(), in_rules || tokens::opens_rules(before));
            self.scope.truncate(depth);
        }
    }
}

fn first_dollar(tokens: TokenStream) -> Option<Span> {
    tokens.into_iter().find_map(|tree| match tree {
        TokenTree::Group(group) => first_dollar(group.stream()),
        _ => is_symbol(&tree, '$').then(|| tree.span()),
    })
}
