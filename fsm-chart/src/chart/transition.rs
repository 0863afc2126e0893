//! Transitions, their triggers and their targets.

use super::{Binder, Binding, Case, EventId, HistoryId, StateId, TransitionId, Work};
use crate::code::{Code, PatternFacts};
use crate::lint::Levels;
use proc_macro2::{Group, Ident, Span};

/// A transition, or an item that is selected like one.
pub struct Transition {
    /// Its first word, or for `goto` the target's name.
    pub span: Span,
    /// Its doc comments. Those of a choice are on its head.
    pub attrs: Vec<syn::Attribute>,
    /// The lint levels set here.
    pub levels: Levels,
    /// The state that it is written in.
    pub source: StateId,
    /// The first outcome of its choice, or else itself. See [`Work`].
    pub head: TransitionId,
    /// How its choice leads to it, if it is the outcome of one.
    pub case: Option<Case>,
    /// The name of its timer, without the `'`.
    pub label: Option<Ident>,
    /// Whether some `reset!` names its timer.
    pub is_reset: bool,
    /// What sets it off.
    pub trigger: Trigger,
    /// Whether it is a `forward`: an `ignore` that applies only if the child of its source takes the event.
    pub is_forward: bool,
    /// Whether it is written `ignore`, which acts as an `on` with no target and no block.
    pub is_ignore: bool,
    /// The expression after `if`, or the condition of `when`.
    pub guard: Option<Code>,
    /// What it does before it leaves. Only a head has any.
    pub work: Work,
    /// The variables that its guard, `try` and choice leave for its block and arguments. Of two with
    /// one name, the later hides the earlier.
    pub bindings: Vec<Binding>,
    /// Its targets, which can all be active together.
    pub targets: Vec<Target>,
    /// Whether it is `external`. Never so on the body, where the word is ignored.
    pub external: bool,
    /// The `do` block, braces included.
    pub block: Option<Code>,
}

/// What sets a transition off.
#[derive(Clone)]
pub enum Trigger {
    /// `on`, and `ignore` and `forward`, which have neither target nor block.
    On(Vec<Pattern>),
    /// `defer`, with the duration after `for`.
    Defer(Vec<Pattern>, Option<Delay>),
    /// `after`.
    After(Delay),
    /// `every`.
    Every(Delay),
    /// `when`, with the duration after `for`.
    When(Option<Delay>),
    /// `always`.
    Always,
    /// `done`.
    Done,
    /// A call of `goto` that names the one target, which is a state.
    Goto,
    /// `catch`, with its pattern for the error.
    Catch(Binder),
    /// `await`.
    Await(Box<Awaited>),
}

/// What follows `await`.
#[derive(Clone)]
pub struct Awaited {
    /// What stands before `=`. Its variables are the first of the transition's bindings.
    pub pattern: Option<Binder>,
    /// The expression that makes the future.
    pub future: Code,
}

/// One alternative of an event pattern.
#[derive(Clone)]
pub struct Pattern {
    /// The variant and the user's token for it, or `None` for `_`.
    pub variant: Option<(EventId, Ident)>,
    /// What follows the name, in its parentheses or braces.
    pub payload: Option<Group>,
    /// What the payload binds and matches.
    pub scan: PatternFacts,
}

/// A duration.
#[derive(Clone)]
pub enum Delay {
    /// Such as `1.5s`.
    Literal {
        /// Its length, saturated.
        nanos: u64,
        /// How it was written.
        text: String,
        /// Where.
        span: Span,
    },
    /// An expression of type `Duration`.
    Computed(Code),
}

/// Where a transition, an `initial` or a history's default leads.
pub struct Target {
    /// The user's token.
    pub name: Ident,
    /// What it names.
    pub node: Node,
    /// One for each field without a default. There are none where leaving them out was an error.
    pub arguments: Vec<Code>,
}

/// A thing that a target can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A state.
    State(StateId),
    /// A history.
    History(HistoryId),
}

impl Trigger {
    /// The patterns of `on`, `ignore` or `defer`; otherwise none.
    pub fn patterns(&self) -> &[Pattern] {
        match self {
            Self::On(patterns) | Self::Defer(patterns, _) => patterns,
            _ => &[],
        }
    }

    /// What its first pattern binds and matches. Every alternative binds the same.
    pub fn facts(&self) -> Option<&PatternFacts> {
        match self {
            Self::Catch(pattern) => Some(&pattern.scan),
            _ => self.patterns().first().map(|pattern| &pattern.scan),
        }
    }

    /// The duration, if it has one.
    pub fn delay(&self) -> Option<&Delay> {
        match self {
            Self::After(delay) | Self::Every(delay) => Some(delay),
            Self::Defer(_, delay) | Self::When(delay) => delay.as_ref(),
            Self::On(_)
            | Self::Always
            | Self::Done
            | Self::Goto
            | Self::Catch(_)
            | Self::Await(_) => None,
        }
    }

    /// What it waits for, if it is an `await`.
    pub fn awaited(&self) -> Option<&Awaited> {
        if let Self::Await(awaited) = self { Some(awaited) } else { None }
    }

    /// The word that starts it.
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::On(_) => "on",
            Self::Defer(..) => "defer",
            Self::After(_) => "after",
            Self::Every(_) => "every",
            Self::When(_) => "when",
            Self::Always => "always",
            Self::Done => "done",
            Self::Goto => "goto",
            Self::Catch(_) => "catch",
            Self::Await(_) => "await",
        }
    }
}

impl Delay {
    /// The expression, unless it is a literal.
    pub fn code(&self) -> Option<&Code> {
        match self {
            Self::Literal { .. } => None,
            Self::Computed(code) => Some(code),
        }
    }
}

impl Transition {
    /// Whether its trigger can come and yet pass it over.
    pub fn is_guarded(&self) -> bool {
        self.guard.is_some() || self.is_forward
    }

    /// The word that starts it, with `on` for `ignore`.
    pub fn keyword(&self) -> &'static str {
        if self.is_forward { "forward" } else { self.trigger.keyword() }
    }

    /// The code that runs when it is taken: its block, then its arguments.
    pub fn actions(&self) -> impl Iterator<Item = &Code> {
        self.block.iter().chain(self.targets.iter().flat_map(|target| &target.arguments))
    }
}
