//! A piece of the user's code, with the names that it is given.

use super::Local;
use crate::layout::FieldId;
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::code::Code;
use proc_macro2::Ident;

#[derive(Clone)]
pub struct Site<'c> {
    pub code: &'c Code,
    pub role: Role,
    /// Whether it is a field's value that needs nothing around it.
    pub is_constant: bool,
    /// The state that it is written in.
    pub holder: StateId,
    /// Whether it runs between the first exit and the last entry of a step.
    pub is_mid_step: bool,
    /// It is a default that a save lacks, so it has just `&self`.
    pub is_gained: bool,
    /// Whether it sees fields as `&mut T`.
    pub is_mut: bool,
    /// The fields that it names, outermost first.
    pub fields: Vec<FieldUse>,
    /// Names that are bound around it, and hide a context parameter.
    pub hidden: Vec<String>,
    /// The user's name for `dt`.
    pub dt: Option<&'c Ident>,
    /// Where each `raise!` of a known event leads, by its place among the code's calls.
    pub raises: Vec<(usize, RaiseTo)>,
    /// The timers whose `reset!` must leave word that it ran.
    pub resets: Vec<(TransitionId, ResetTo)>,
    /// The head of the transition whose bindings are alive around it.
    pub among_bindings: Option<TransitionId>,
    /// For code that runs before there is a machine: the states that are active by then.
    pub known_states: Option<Vec<StateId>>,
}

/// What the code gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Block,
    Guard,
    /// A `try`, or a value that is matched. Nothing may stand around it, as that would end its
    /// variables and temporaries.
    Open,
    Duration,
    Value(FieldId),
    Observer,
    /// The reply of the child whose arguments it is.
    Child,
    /// The same, where that child is being loaded.
    LoadedChild,
    /// The future of that reply, where the child is to wait.
    WaitingChild,
}

#[derive(Clone, Copy)]
pub struct FieldUse {
    pub field: FieldId,
    pub holding: Holding,
}

/// Where a field is while code names it.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Cell,
    /// An arm around the code has borrowed it.
    Arm,
    /// In a local, on its way into its state.
    Local(Local),
    /// Its history has put it aside already.
    Aside,
    /// The transition has taken it.
    Owned,
    /// An [`Op::Lend`](super::Op::Lend) has borrowed it, and the code only reads it.
    Lent,
    /// An [`Op::Name`](super::Op::Name) has given it its name.
    Named,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RaiseTo {
    Queue,
    Local(Local),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ResetTo {
    Local,
    /// What lasts for one call.
    Run,
}
