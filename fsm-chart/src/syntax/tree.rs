//! A machine as written, with no name looked up yet.

use crate::Diagnostic;
use crate::chart::{Awaited, Binder, Choice, ClaimKind, Clause, Delay, Events, Kind};
use crate::code::Code;
use crate::lint::Levels;
use proc_macro2::{Group, Ident, Span, TokenStream};
use std::collections::HashSet;

pub(crate) struct Machine {
    pub vis: syn::Visibility,
    pub is_async: bool,
    pub generics: syn::Generics,
    pub context: Variables,
    pub options: crate::chart::Options,
    pub headers: Headers,
    /// The outermost state, which has the machine's name and attributes.
    pub body: State,
    /// The braces round the body.
    pub braces: Span,
    /// Names in tokens that were skipped. Any of them may have been a declaration.
    pub unread: HashSet<String>,
    /// Names that are declared in parts which `#[cfg]` has switched off.
    pub switched_off: HashSet<String>,
    /// Whether it was taken though the condition of its own `#[cfg]` is open.
    pub is_in_doubt: bool,
    /// The first `goto`, even if it could not be read.
    pub goto: Option<Span>,
    /// The label of each timer, even one that could not be read.
    pub labels: Vec<String>,
    pub has_errors: bool,
}

pub(crate) struct Headers {
    pub events: Events,
    pub error: Option<TokenStream>,
    pub phases: Vec<Name>,
    pub hooks: Option<Code>,
    pub claims: Vec<Claim>,
}

impl Default for Headers {
    fn default() -> Self {
        let (phases, claims) = (Vec::new(), Vec::new());
        Self { events: Events::None, error: None, phases, hooks: None, claims }
    }
}

#[derive(Clone)]
pub(crate) struct Name {
    pub ident: Ident,
    /// Without `r#`.
    pub text: String,
}

impl Name {
    pub fn span(&self) -> Span {
        self.ident.span()
    }

    /// The error for this second declaration.
    pub fn duplicate(&self, noun: &str, first: Span) -> Diagnostic {
        let text = &self.text;
        Diagnostic::error(
            self.span(),
            format!("duplicate {noun} `{text}`: the name is declared twice"),
        )
        .label(first, format!("`{text}` is first declared here"))
    }
}

#[derive(Default)]
pub(crate) struct Attributes {
    /// All but `#[fsm]`.
    pub rust: Vec<syn::Attribute>,
    pub levels: Levels,
    pub was: Vec<OldName>,
}

/// The string after `was =`.
#[derive(Clone)]
pub(crate) struct OldName {
    pub text: String,
    pub span: Span,
}

/// Context parameters, or a state's fields.
#[derive(Default)]
pub(crate) struct Variables {
    pub list: Vec<Variable>,
    /// Names whose declaration has an error, so that code which uses them would have one too.
    pub spoiled: Vec<String>,
    /// Some of the list could not be read.
    pub is_partial: bool,
}

pub(crate) struct Variable {
    pub name: Name,
    pub ty: TokenStream,
    pub default: Option<Code>,
    pub was: Vec<OldName>,
}

pub(crate) struct State {
    pub attrs: Attributes,
    pub kind: Kind,
    pub name: Name,
    pub fields: Variables,
    pub items: Vec<Item>,
    /// An item could not be read, and may have been a state or `initial`.
    pub is_partial: bool,
}

pub(crate) enum Item {
    State(State),
    History(History),
    Hook(Hook),
    Transition(Box<Transition>),
    Initial(Span, Vec<Target>),
    Run(Run),
    /// Where `#[cfg]` has left a `run` out, which explains why a `forward` has no child.
    RunSwitchedOff,
}

pub(crate) struct Run {
    pub span: Span,
    pub name: Name,
    /// `None` if the rest could not be read.
    pub call: Option<ChildCall>,
    pub was: Vec<OldName>,
}

pub(crate) struct ChildCall {
    pub ty: TokenStream,
    pub arguments: Code,
    pub wait: Option<Span>,
}

pub(crate) struct History {
    pub name: Name,
    pub deep: bool,
    /// The word `keep` in its `#[fsm(..)]`.
    pub keep: Option<Span>,
    pub was: Vec<OldName>,
    /// `None` if it could not be read.
    pub default: Option<Vec<Target>>,
}

pub(crate) struct Hook {
    pub moment: Moment,
    pub dt: Option<Ident>,
    pub block: Code,
}

pub(crate) enum Moment {
    Enter,
    Exit,
    Update,
    Phase(Name),
}

pub(crate) struct Transition {
    pub span: Span,
    pub attrs: Attributes,
    pub label: Option<Name>,
    pub trigger: Trigger,
    pub guard: Option<Guard>,
    /// The `try` block.
    pub statements: Option<Code>,
    pub choice: Choice<Effect>,
}

pub(crate) struct Guard {
    pub whole: Code,
    /// None, unless it has a `let`.
    pub clauses: Vec<Clause>,
}

/// The targets and block of a transition, or of one outcome of its choice.
pub(crate) struct Effect {
    /// Its first token.
    pub span: Span,
    /// The lint levels of the arms that lead to it.
    pub levels: Levels,
    pub external: bool,
    pub targets: Vec<Target>,
    pub block: Option<Code>,
}

pub(crate) enum Trigger {
    On(Vec<Pattern>),
    Ignore(Vec<Pattern>),
    Forward(Vec<Pattern>),
    Defer(Vec<Pattern>, Option<Delay>),
    After(Delay),
    Every(Delay),
    When(Option<Delay>),
    Always,
    Done,
    /// The transition's targets are the names after `goto`.
    Goto,
    Catch(Binder),
    Await(Box<Awaited>),
}

pub(crate) struct Pattern {
    /// `None` for `_`.
    pub variant: Option<Name>,
    pub payload: Option<Group>,
}

pub(crate) struct Target {
    pub name: Name,
    pub arguments: Vec<Code>,
}

pub(crate) struct Claim {
    pub span: Span,
    pub kind: ClaimKind,
    pub condition: Condition,
}

pub(crate) enum Condition {
    In(Name),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Effect {
    pub fn none(span: Span) -> Self {
        Self { span, levels: Levels::new(), external: false, targets: Vec::new(), block: None }
    }
}
