//! The statements that bind the user's own variables.

use super::{Block, EventPlace, Expr, Patterns, Site};
use fsm_chart::chart::{Binder, Binding};
use proc_macro2::{Ident, Span};

/// A `match` of the user's, or with `is_partial`, an `if let`.
pub struct Pick<'c> {
    pub subject: Box<Site<'c>>,
    pub arms: Vec<PickArm<'c>>,
    pub is_partial: bool,
}

pub struct PickArm<'c> {
    pub pattern: &'c Binder,
    pub guard: Option<Box<Site<'c>>>,
    pub body: Block<'c>,
    /// The last of the user's tokens for it.
    pub end: Span,
}

/// Matches the event again inside the guard that has seen it, this time to own what it binds.
pub struct Rebind<'c> {
    pub place: EventPlace,
    pub patterns: Patterns<'c>,
    /// It picks the alternative that the guard is running for.
    pub guard: Option<Expr<'c>>,
    pub wanted: Vec<Binding>,
    pub others: Vec<Ident>,
}
