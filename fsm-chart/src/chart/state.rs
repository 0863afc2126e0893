//! States and what they hold.

use super::{HistoryId, StateId, Target, TransitionId};
use crate::code::Code;
use crate::lint::Levels;
use proc_macro2::{Ident, Span, TokenStream};

/// A state, or the machine's body.
pub struct State {
    /// The user's token. For the body it is the machine's name.
    pub name: Ident,
    /// Attributes other than `#[fsm]`.
    pub attrs: Vec<syn::Attribute>,
    /// The names that older saves have for it.
    pub was: Vec<String>,
    /// The lint levels set here.
    pub levels: Levels,
    /// How its children are active.
    pub kind: Kind,
    /// `None` for the body alone.
    pub parent: Option<StateId>,
    /// The number of its ancestors, the body included.
    pub depth: usize,
    /// Its last descendant, or itself if it is a leaf.
    pub last: StateId,
    /// Its children, in written order.
    pub children: Vec<StateId>,
    /// Its histories. A leaf has none.
    pub histories: Vec<HistoryId>,
    /// The targets of `initial`, all strictly inside it, or none.
    pub initial: Vec<Target>,
    /// Its fields. If it runs a machine, that is the last.
    pub fields: Vec<Field>,
    /// The machine that it has in place of children.
    pub run: Option<Run>,
    /// Its hooks of each kind run in written order.
    pub enter: Vec<Code>,
    /// Its `exit` hooks.
    pub exit: Vec<Code>,
    /// Its hooks for `update`, the phases and `resume`.
    pub frame_hooks: Vec<Hook>,
    /// Its own transitions, in written order.
    pub transitions: Vec<TransitionId>,
}

/// How a state's children are active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One at a time, if it has any.
    Plain,
    /// All at once. It has at least one.
    Parallel,
    /// It has none, and entering it finishes its parent.
    Final,
}

/// Data that exists while a state is active.
pub struct Field {
    /// The user's token.
    pub name: Ident,
    /// The names that older saves have for it. One with a dot names its state too.
    pub was: Vec<String>,
    /// Its type.
    pub ty: TokenStream,
    /// Its value on entry. Without one it is filled by a target's argument.
    pub default: Option<Code>,
    /// Whether it holds the machine that its state runs. Its default is then `()`, which stands for a
    /// machine that is yet to start.
    pub is_child: bool,
}

/// A `run` item. The child's name and type are those of its state's [field](State::child).
pub struct Run {
    /// The word `run`.
    pub span: Span,
    /// The child's context, parentheses included.
    pub arguments: Code,
    /// The word `await`, if the child is async.
    pub wait: Option<Span>,
    /// How many of the machine's transitions are written before it. Timers that are due together fire in
    /// written order, and the child's take their turn here.
    pub transitions_before: usize,
}

/// A block that runs on `update`, a phase or `resume`.
pub struct Hook {
    /// An index into the chart's phases, or [`RESUME`](super::RESUME), or `None` for `update`.
    pub phase: Option<usize>,
    /// The user's name for `dt`.
    pub dt: Option<Ident>,
    /// The block, braces included.
    pub block: Code,
}

/// A memory of which states were active in its parent.
pub struct History {
    /// The user's token.
    pub name: Ident,
    /// The names that older saves have for it.
    pub was: Vec<String>,
    /// The state whose exit records it.
    pub parent: StateId,
    /// Whether it records leaves rather than children.
    pub deep: bool,
    /// Whether it has `#[fsm(keep)]`. See [`Chart::keeper`](super::Chart::keeper).
    pub keeps: bool,
    /// Where it leads until recorded: strictly inside the parent, and never a history of the parent.
    pub default: Vec<Target>,
}

impl State {
    /// Whether it has no children.
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// Whether all its children are active whenever it is: they are regions, or there is one.
    pub fn has_no_choice_of_child(&self) -> bool {
        self.kind == Kind::Parallel || self.children.len() == 1
    }

    /// The field that holds the machine which it runs.
    pub fn child(&self) -> Option<&Field> {
        self.fields.last().filter(|field| field.is_child)
    }

    /// The fields that a target's arguments fill.
    pub fn parameters(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.default.is_none())
    }
}
