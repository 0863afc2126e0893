//! Telling the value that `hooks:` names.

use super::builder::{Builder, Lowered};
use super::site::Scope;
use crate::program::{Block, Expr, Job, Local, Notice, Op, Returns, Role, Runtime};
use fsm_chart::chart::{StateId, TransitionId};

pub fn notify<'c>(b: &mut Builder<'c>, notice: Notice) -> Lowered<'c> {
    let params = match notice {
        Notice::Enter | Notice::Exit | Notice::Resume => vec![Local::State],
        Notice::Trigger => vec![Local::Trigger],
        Notice::Transition => vec![Local::Described],
        Notice::Unhandled => vec![Local::Unhandled],
        Notice::Guard => vec![Local::Described, Local::Holds],
        Notice::Deferral => vec![Local::Report],
        Notice::Time => vec![Local::Dt],
    };
    let site = |code| Op::Notify(Scope::new(StateId::ROOT).site(b.chart, code, Role::Observer));
    Lowered::new(params, Returns::Nothing, b.chart.hooks.iter().map(site).collect())
}

pub fn tell<'c>(b: &mut Builder<'c>, notice: Notice, argument: Expr<'c>) -> Block<'c> {
    if b.chart.hooks.is_none() {
        return Vec::new();
    }
    vec![Op::Do(b.call(Job::Tell(notice), vec![argument]))]
}

/// The body is no state to an observer.
pub fn tell_of_state<'c>(b: &mut Builder<'c>, notice: Notice, state: StateId) -> Block<'c> {
    if state == StateId::ROOT { Vec::new() } else { tell(b, notice, Expr::State(state)) }
}

pub fn tell_of_trigger<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    tell(b, Notice::Trigger, Expr::Trigger(id))
}

pub fn tell_of_transition<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    tell(b, Notice::Transition, Expr::Described(id))
}

/// Tells of the event of this name, if the outcome says that nothing came of it.
pub fn tell_if_unhandled<'c>(b: &mut Builder<'c>, outcome: Expr<'c>, name: Expr<'c>) -> Block<'c> {
    let tell = tell(b, Notice::Unhandled, Local::Unhandled.into());
    if tell.is_empty() {
        return tell;
    }
    let unhandled = Runtime::Unhandled.of(vec![outcome, Runtime::FirstLeaf.bare(), name]);
    vec![Op::IfSome(Local::Unhandled, unhandled, tell, Vec::new())]
}

/// Whether anything must be done at each entry and exit of a state, whatever its own code.
pub fn is_observed(b: &Builder<'_>, state: StateId) -> bool {
    b.chart.hooks.is_some() && state != StateId::ROOT || b.layout.needs.watched[state.0]
}

/// Notes for `is_in!` and `done` that a state has become active, or is so no longer.
pub fn set_watch<'c>(b: &Builder<'c>, state: StateId, is_active: bool) -> Option<Op<'c>> {
    b.layout.needs.watched[state.0].then_some(Op::Set(Expr::Watch(state), Expr::Bool(is_active)))
}
