//! Finds where one file brings in another, by `mod name;` or `include!`.
//!
//! It searches tokens, not a syntax tree, so that it sees into macros such as `cfg_if!` and is not
//! stopped by half-written code.

use super::attributes::{Attributes, PathAttribute, string};
use super::folder::Folder;
use crate::source::tokens::{self, is_braces, is_symbol, is_word};
use fsm_chart::cfg::Predicate;
use fsm_chart::chart::unraw;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use std::path::{Path, PathBuf};

pub struct Link {
    pub span: Span,
    pub target: Target,
    pub context: Context,
}

pub enum Target {
    /// `mod name;`. It is a `fallback` if some `cfg_attr` gives it a path.
    Module { name: String, is_fallback: bool },
    /// What a `#[path]` or an `include!` names.
    File(PathBuf),
    /// A module whose name or path comes from a macro.
    UnknownModule,
    /// An `include!` whose path is computed by the build.
    UnknownFile,
}

/// What is round a piece of code.
#[derive(Clone)]
pub struct Context {
    pub folder: Folder,
    /// The code is compiled only if all of these hold.
    pub conditions: Vec<Predicate>,
    /// Whether a macro decides what becomes of it.
    pub is_in_macro: bool,
}

/// `package` is the folder of the manifest.
pub fn find(tokens: TokenStream, file: &Path, folder: Folder, package: &Path) -> Vec<Link> {
    let trees = Vec::from_iter(tokens);
    let mut attributes = Attributes::default();
    attributes.add_inner(&trees);
    let context = Context { folder, conditions: attributes.conditions, is_in_macro: false };
    let mut search = Search { beside: Folder::beside(file), package, found: Vec::new() };
    search.visit(&trees, &context);
    search.found
}

impl Context {
    fn under(&self, conditions: &[Predicate]) -> Self {
        Self { conditions: [&self.conditions, conditions].concat(), ..self.clone() }
    }

    /// Each `#[path]` that may count, then `None` if it may be that none does.
    fn choices<'a>(&self, attributes: &'a Attributes) -> Vec<(Option<&'a PathAttribute>, Self)> {
        let mut otherwise = self.under(&attributes.conditions);
        let mut choices = Vec::new();
        for path in &attributes.paths {
            choices.push((Some(path), otherwise.under(&path.conditions)));
            if path.conditions.is_empty() {
                return choices;
            }
            let applies = Predicate::All(path.conditions.clone());
            otherwise.conditions.push(Predicate::Not(Box::new(applies)));
        }
        choices.push((None, otherwise));
        choices
    }
}

struct Search<'a> {
    /// What an `include!` is relative to.
    beside: Folder,
    package: &'a Path,
    found: Vec<Link>,
}

impl Search<'_> {
    fn visit(&mut self, trees: &[TokenTree], context: &Context) {
        // Those of the item that is being passed.
        let mut attributes = Attributes::default();
        for (at, tree) in trees.iter().enumerate() {
            match (&trees[..at], tree) {
                ([.., hash], TokenTree::Group(group)) if is_symbol(hash, '#') => {
                    attributes.add(group.stream());
                }
                ([.., word, TokenTree::Ident(name)], TokenTree::Group(body))
                    if is_word(word, "mod") && is_braces(tree) =>
                {
                    let body = Vec::from_iter(body.stream());
                    attributes.add_inner(&body);
                    self.inline_module(&unraw(name), &body, &attributes, context);
                }
                (before, TokenTree::Group(group)) => {
                    self.group(before, group, context.under(&attributes.conditions));
                }
                ([.., word, TokenTree::Ident(name)], _)
                    if is_word(word, "mod") && is_symbol(tree, ';') =>
                {
                    self.module(unraw(name), name.span(), &attributes, context);
                }
                ([.., word, dollar, name], _)
                    if is_word(word, "mod") && is_symbol(dollar, '$') && is_symbol(tree, ';') =>
                {
                    let context = context.under(&attributes.conditions);
                    self.found.push(Link {
                        span: name.span(),
                        target: Target::UnknownModule,
                        context,
                    });
                }
                _ => {}
            }
            if is_symbol(tree, ';') || is_braces(tree) {
                attributes = Attributes::default();
            }
        }
    }

    fn module(&mut self, name: String, span: Span, attributes: &Attributes, context: &Context) {
        for (attribute, context) in context.choices(attributes) {
            let target = match attribute.map(|it| &it.path) {
                Some(Some(path)) => Target::File(context.folder.join(path)),
                Some(None) => Target::UnknownModule,
                None => {
                    Target::Module { name: name.clone(), is_fallback: !attributes.paths.is_empty() }
                }
            };
            self.found.push(Link { span, target, context });
        }
    }

    fn inline_module(
        &mut self,
        name: &str,
        body: &[TokenTree],
        attributes: &Attributes,
        outer: &Context,
    ) {
        for (attribute, context) in outer.choices(attributes) {
            let folder = match attribute.and_then(|it| it.path.as_ref()) {
                Some(path) => outer.folder.at(path),
                None => outer.folder.inside(name),
            };
            // Where `cfg_attr`s give a path for every real build, the usual folder is not there.
            if attribute.is_some() || attributes.paths.is_empty() || folder.exists() {
                self.visit(body, &Context { folder, ..context });
            }
        }
    }

    fn group(&mut self, before: &[TokenTree], group: &Group, mut context: Context) {
        let inside = Vec::from_iter(group.stream());
        match tokens::macro_called(before) {
            Some(name) if tokens::is_quoting(name) => return,
            Some(name) if name == "include" => {
                let path =
                    self.text(inside.split(|it| is_symbol(it, ',')).next().unwrap_or_default());
                let target =
                    path.map_or(Target::UnknownFile, |it| Target::File(self.beside.join(&it)));
                return self.found.push(Link { span: group.span(), target, context });
            }
            Some(_) => context.is_in_macro = true,
            None if tokens::opens_rules(before) => context.is_in_macro = true,
            None if context.is_in_macro => {}
            None => context.folder = context.folder.in_block(),
        }
        self.visit(&inside, &context);
    }

    /// A literal, or what `concat!` makes of literals and `env!("CARGO_MANIFEST_DIR")`.
    fn text(&self, expression: &[TokenTree]) -> Option<String> {
        let [before @ .., TokenTree::Group(input)] = expression else { return string(expression) };
        let input = Vec::from_iter(input.stream());
        let mut arguments = input.split(|it| is_symbol(it, ',')).filter(|it| !it.is_empty());
        match tokens::macro_called(before)? {
            name if name == "concat" => arguments.map(|it| self.text(it)).collect(),
            name if name == "env" && string(arguments.next()?)? == "CARGO_MANIFEST_DIR" => {
                self.package.to_str().map(str::to_owned)
            }
            _ => None,
        }
    }
}
