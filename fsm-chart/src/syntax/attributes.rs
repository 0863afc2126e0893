//! Attributes, and where each kind may stand.

use super::state::misplaced_keep;
use super::{Attributes, Cursor, Parser};
use crate::Diagnostic;
use crate::chart::Options;
use crate::lint::Lint;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// An attribute that is not yet known to belong where it stands.
pub(super) struct RawAttribute {
    pound: TokenTree,
    brackets: Group,
    /// What stands between the brackets.
    meta: Cursor,
}

impl RawAttribute {
    fn new(pound: TokenTree, brackets: Group) -> Self {
        Self { pound, meta: contents(&brackets), brackets }
    }

    /// Another attribute in the same place.
    pub fn with_contents(&self, meta: TokenStream) -> Self {
        let mut brackets = Group::new(Delimiter::Bracket, meta);
        brackets.set_span(self.brackets.span());
        Self::new(self.pound.clone(), brackets)
    }

    pub fn span(&self) -> Span {
        self.meta.span()
    }

    /// Without `r#`. It is empty if the attribute has a path.
    pub fn name(&self) -> &str {
        let name = self.meta.rest().first().filter(|_| !self.meta.is_punct(1, ':'));
        name.map_or("", |name| name.name())
    }

    pub fn arguments(&self) -> Option<&Group> {
        self.meta.group(1, Delimiter::Parenthesis)
    }

    /// The tokens of those that are left for rustc.
    pub fn without_cfg(attrs: Vec<Self>) -> Vec<TokenTree> {
        let left = attrs.into_iter().filter(|attr| attr.name() != "cfg");
        left.flat_map(|attr| [attr.pound, attr.brackets.into()]).collect()
    }
}

/// What attributes stand on, which decides those that are allowed.
pub(super) enum Owner<'a> {
    Machine(&'a mut Options),
    State,
    Transition,
    /// With where it has `keep`.
    History(&'a mut Option<Span>),
    /// A field, or the `run` that declares one.
    Field,
    /// The event enum, or a variant.
    Events,
    /// Something that takes doc comments and `#[cfg]` alone.
    Other,
}

impl Parser {
    pub(super) fn raw_attributes(&mut self, input: &mut Cursor) -> Vec<RawAttribute> {
        let mut attrs = Vec::new();
        while input.is_punct(0, '#') {
            if input.is_punct(1, '!') && input.is_group(2, Delimiter::Bracket) {
                let message = "inner attributes and `//!` comments are not allowed in a machine";
                let help = "write `#[..]` or `///` before the machine or state";
                self.report(Diagnostic::error(input.span(), message).help(help));
                input.skip(3);
                continue;
            }
            let (Some(pound), Some(brackets)) = (input.tree(0), input.group(1, Delimiter::Bracket))
            else {
                break;
            };
            attrs.push(RawAttribute::new(pound.clone(), brackets.clone()));
            input.skip(2);
        }
        attrs
    }

    pub(super) fn attributes(&mut self, raw: Vec<RawAttribute>, mut owner: Owner) -> Attributes {
        let mut attrs = Attributes::default();
        for mut attr in raw {
            let (span, name) = (attr.span(), attr.name());
            let sets_level = matches!(name, "allow" | "warn" | "deny" | "expect");
            let lint = attr.arguments().filter(|_| sets_level).and_then(own_lint);
            let error = match (name, &mut owner, lint) {
                (
                    "fsm",
                    Owner::Machine(_)
                    | Owner::State
                    | Owner::Transition
                    | Owner::History(_)
                    | Owner::Field,
                    _,
                ) => {
                    attr.meta.skip(1);
                    self.options(&mut attr.meta, &mut owner, &mut attrs);
                    continue;
                }
                ("keep", Owner::History(keep), _) => {
                    **keep = Some(span);
                    misplaced_keep(span)
                }
                ("fsm", ..) => Diagnostic::error(span, "`#[fsm]` has no effect here")
                    .help("put it on the machine, a state, a history, a field or a transition"),
                // It has had its effect. That of a machine stays, for rustdoc to show.
                ("cfg", owner, _) if !matches!(owner, Owner::Machine(_)) => continue,
                (.., Some(lint)) => {
                    let level = if name == "expect" { "allow" } else { name };
                    Diagnostic::error(span, format!("`{lint}` is a lint of `fsm!`, not of rustc"))
                        .help(format!("write `#[fsm({level}({lint}))]`"))
                }
                (_, Owner::Transition, _) if name != "doc" => Diagnostic::error(
                    span,
                    "a transition takes only doc comments, `#[cfg]` and `#[fsm]`",
                )
                .help("put this attribute on a statement inside the block"),
                (_, Owner::Other | Owner::History(_) | Owner::Field, _) if name != "doc" => {
                    Diagnostic::error(span, "only doc comments and `#[cfg]` are allowed here")
                        .help("attributes go on the machine, `events`, an event or a state")
                }
                _ => {
                    attrs.rust.extend(self.rust_attribute(attr.pound, attr.brackets));
                    continue;
                }
            };
            self.report(error);
        }
        attrs
    }

    fn rust_attribute(&mut self, pound: TokenTree, brackets: Group) -> Option<syn::Attribute> {
        let span = brackets.span();
        let tokens = TokenStream::from_iter([pound, brackets.into()]);
        self.rust(tokens, span, "this attribute", syn::Attribute::parse_outer)?.pop()
    }
}

/// What stands between an attribute's brackets, out of any `$meta` fragment.
fn contents(brackets: &Group) -> Cursor {
    let meta = Cursor::inside(brackets);
    match meta.group(0, Delimiter::None) {
        Some(fragment) if meta.tree(1).is_none() => contents(fragment),
        _ => meta,
    }
}

/// Whether the arguments of a `cfg_attr` apply the attribute `word`.
pub(super) fn hides(arguments: &Group, word: &str) -> bool {
    let mut input = Cursor::inside(arguments);
    input.skip_past_comma();
    while !input.is_done() {
        let fragment = input.group(0, Delimiter::None).map(contents);
        let meta = fragment.as_ref().unwrap_or(&input);
        let names_word =
            |inner| meta.is_word(0, word) || meta.is_word(0, "cfg_attr") && hides(inner, word);
        if meta.group(1, Delimiter::Parenthesis).is_some_and(names_word) {
            return true;
        }
        input.skip_past_comma();
    }
    false
}

fn own_lint(arguments: &Group) -> Option<&'static str> {
    let input = Cursor::inside(arguments);
    let mut words = (0..).map_while(|at| input.tree(at).map(|_| input.word(at))).flatten();
    words.find_map(|word| Lint::ALL.into_iter().map(Lint::name).find(|&name| name == word))
}
