//! `raise!` and its kin, which the compiler finds and replaces by their tokens.

use super::constant::{holds_constants, is_constant};
use super::token::{Kind, Token};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// A macro that exists only in a machine's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `raise!(Event)`.
    Raise,
    /// `is_in!(State)`.
    IsIn,
    /// `elapsed!()`.
    Elapsed,
    /// `state!()`.
    State,
    /// `reset!('label)`.
    Reset,
}

/// How often a call runs, each time that its piece of code does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runs {
    /// It is a statement of the block itself with no attribute, and the block's flow is straight.
    Once,
    /// It is in no loop, closure, `async` block, item, `match` guard or other macro.
    AtMostOnce,
    /// Nothing is known.
    Many,
}

/// One use of an intrinsic.
#[derive(Clone)]
pub struct Call {
    /// Which it is.
    pub intrinsic: Intrinsic,
    /// Its name's token.
    pub span: Span,
    /// What stands between its brackets.
    pub arguments: TokenStream,
    /// How often it runs.
    pub runs: Runs,
    /// How many tokens of the code come before its name.
    pub(super) position: usize,
    has_constant_payload: bool,
}

impl Intrinsic {
    /// What it is called, without the `!`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise",
            Self::IsIn => "is_in",
            Self::Elapsed => "elapsed",
            Self::State => "state",
            Self::Reset => "reset",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let all = [Self::Raise, Self::IsIn, Self::Elapsed, Self::State, Self::Reset];
        all.into_iter().find(|it| it.name() == name)
    }
}

impl Call {
    pub(super) fn new(intrinsic: Intrinsic, name: &Token, arguments: TokenStream) -> Self {
        Self {
            intrinsic,
            span: name.tree.span(),
            arguments,
            runs: Runs::Many,
            position: name.position,
            has_constant_payload: true,
        }
    }

    pub(super) fn note_arguments(&mut self, arguments: &[Token]) {
        self.has_constant_payload =
            payload_in(arguments).is_none_or(|payload| match payload.kind {
                Kind::Fragment => is_constant(&payload.inside),
                _ => holds_constants(payload),
            });
    }

    /// The event or state that it names, and the tokens after that name.
    pub fn subject(&self) -> Option<(Ident, TokenStream)> {
        let mut trees: Vec<_> = self.arguments.clone().into_iter().collect();
        loop {
            match trees.first()? {
                TokenTree::Ident(name) => return Some((name.clone(), trees.drain(1..).collect())),
                TokenTree::Group(fragment) if fragment.delimiter() == Delimiter::None => {
                    trees.splice(..1, fragment.stream());
                }
                _ => return None,
            }
        }
    }

    /// The label that a `reset!` names, without its `'`.
    pub fn label(&self) -> Option<Ident> {
        if self.intrinsic == Intrinsic::Reset { label_in(&self.arguments) } else { None }
    }

    /// The parentheses or braces after the event's name.
    pub fn payload(&self) -> Option<Group> {
        match self.subject()?.1.into_iter().next()? {
            TokenTree::Group(group) if group.delimiter() != Delimiter::Bracket => Some(group),
            _ => None,
        }
    }

    /// Whether it has no payload, or one whose every part is constant, however long the whole is.
    ///
    /// [`Code::is_constant`](super::Code::is_constant) says what is constant.
    pub fn has_constant_payload(&self) -> bool {
        self.has_constant_payload
    }
}

/// The group that follows the name in a call's arguments.
pub(super) fn payload_in(arguments: &[Token]) -> Option<&Token> {
    let (name, rest) = arguments.split_first()?;
    let is_payload =
        |token: &&Token| matches!(token.kind, Kind::Parentheses | Kind::Braces | Kind::Fragment);
    payload_in(&name.inside).or(rest.first().filter(is_payload))
}

/// The name, if the tokens are one label.
pub(crate) fn label_in(tokens: &TokenStream) -> Option<Ident> {
    let mut trees = Vec::from_iter(tokens.clone());
    trees.truncate(trees.len() - usize::from(super::is_punct(trees.last(), ',')));
    match trees.as_slice() {
        [TokenTree::Group(it)] if it.delimiter() == Delimiter::None => label_in(&it.stream()),
        [quote, TokenTree::Ident(name)] if super::is_punct(Some(quote), '\'') => Some(name.clone()),
        _ => None,
    }
}
