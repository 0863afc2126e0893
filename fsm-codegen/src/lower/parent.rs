//! Calling the machines that states run.

use super::builder::{Builder, Lowered, set, when, with_outcome};
use super::site::Scope;
use super::tree::for_active;
use super::{entries, failure, sequel, settle};
use crate::layout::{FieldId, finished_with, under};
use crate::program::{
    Block, Expr, FieldUse, Holding, Job, Local, Op, Query, Request, Returns, Role, Runtime, Site,
};
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId};

/// The outcome of a request, if the state has a child. Any error of that child is held.
pub fn ask<'c>(b: &mut Builder<'c>, state: StateId, request: Request) -> Option<Expr<'c>> {
    b.chart[state].run.as_ref()?;
    let input = match request {
        Request::Offer => Some(Local::Event),
        Request::Hooks(_) | Request::Time => Some(Local::Dt),
        _ => None,
    };
    let request = Expr::Request(request, Vec::from_iter(input.map(Expr::Local)));
    Some(b.call(Job::Child(state), vec![request]))
}

/// The same as a statement, where nothing comes of the outcome.
pub fn tell<'c>(b: &mut Builder<'c>, state: StateId, request: Request) -> Option<Op<'c>> {
    ask(b, state, request).map(Op::Do)
}

/// The same, adding the outcome to a local.
pub fn add<'c>(
    b: &mut Builder<'c>,
    state: StateId,
    request: Request,
    sum: Local,
) -> Option<Op<'c>> {
    Some(set(sum, Runtime::Both.of(vec![sum.into(), ask(b, state, request)?])))
}

pub fn query<'c>(b: &Builder<'c>, state: StateId, query: Query) -> Option<Expr<'c>> {
    let nanos = Vec::from_iter(query.takes_time().then_some(Local::Nanos.into()));
    b.chart[state].run.as_ref().map(|_| Expr::Child(state, Holding::Cell, query, nanos))
}

/// Statements for each active state that has a child.
pub fn for_children<'c>(
    b: &mut Builder<'c>,
    own: fn(&mut Builder<'c>, StateId) -> Option<Op<'c>>,
) -> Block<'c> {
    let chart = b.chart;
    for_active(b, &|id| chart[id].run.is_some(), &mut |b, id| Vec::from_iter(own(b, id)))
}

/// Whether any of the children has a use for a request, which is known once they are compiled.
pub fn any_wants<'c>(b: &Builder<'c>, request: Request) -> Expr<'c> {
    Expr::any(b.layout.needs.runners.iter().map(|&it| Expr::Wants(it, Some(request))).collect())
}

/// Whether a state, or one inside it, has a child.
pub fn is_within(b: &Builder<'_>, state: StateId) -> bool {
    !under(b.chart, &b.layout.needs.runners, state).is_empty()
}

/// What an offer came to, from the outcome of the machine's own transitions.
pub fn end_offer<'c>(b: &Builder<'c>, own: Expr<'c>) -> Expr<'c> {
    if b.layout.needs.forward { Runtime::EndForwards.of(vec![own]) } else { own }
}

/// The arguments of a state's child, with that child in sight.
pub fn site<'c>(chart: &'c Chart, scope: &Scope<'c>, role: Role) -> Option<Box<Site<'c>>> {
    let mut site = scope.site(chart, &chart[scope.holder].run.as_ref()?.arguments, role);
    let field = FieldId::of_child(chart, scope.holder);
    site.fields.retain(|it| it.field != field);
    site.fields.push(FieldUse { field, holding: Holding::Cell });
    Some(site)
}

pub fn call<'c>(b: &mut Builder<'c>, state: StateId) -> Lowered<'c> {
    let chart = b.chart;
    let mut body = vec![when(Expr::Wants(state, None).not(), vec![Op::Return(Expr::UNHANDLED)])];
    let site = site(chart, &Scope::of_hook(state), Role::Child);
    body.extend(site.map(|site| Op::Let(Local::Reply, Expr::Code(site))));
    let (finish, outcome) = hear(b, state);
    body.extend([finish, Op::Return(outcome)]);
    Lowered::new(vec![Local::Request(state)], Returns::Like(Local::Outcome), body)
}

/// What [`Local::Reply`] sets off, and its outcome.
pub fn hear<'c>(b: &Builder<'c>, state: StateId) -> (Op<'c>, Expr<'c>) {
    let mut finish = Vec::from_iter(set_watch(b, state, true));
    finish.append(&mut entries::queue_done(
        b,
        state,
        finished_with(b.chart, &b.layout.needs, state),
    ));
    let has_finished = Runtime::HasFinishedChild.of(vec![Local::Reply.into()]);
    (when(has_finished, finish), Runtime::Hear.of(vec![Expr::State(state)]))
}

/// Notes for the `done` of a parallel state whether a region's child has finished.
pub fn set_watch<'c>(b: &Builder<'c>, state: StateId, is_over: bool) -> Option<Op<'c>> {
    let is_watched = b.layout.needs.watched_runners.contains(&state);
    is_watched.then_some(Op::Set(Expr::ChildWatch(state), Expr::Bool(is_over)))
}

/// For a `forward`: whether the child takes the event.
pub fn takes<'c>(b: &mut Builder<'c>, id: TransitionId) -> Option<Expr<'c>> {
    let (transition, event) = (&b.chart[id], vec![Expr::Borrow(Local::Event, false)]);
    b.chart[transition.source].run.as_ref().filter(|_| transition.is_forward)?;
    Some(b.call(Job::Forward(transition.source), vec![Runtime::CopyEvent.of(event)]))
}

pub fn forward<'c>(b: &mut Builder<'c>, state: StateId) -> Lowered<'c> {
    let offer = ask(b, state, Request::Offer).unwrap_or(Expr::UNHANDLED);
    let mut body = vec![
        Op::Let(Local::Step, offer),
        Op::Let(Local::Flag, Runtime::HasTaken.of(vec![Local::Step.into()])),
    ];
    body.extend(b.chart.error.as_ref().map(|_| Op::Check));
    body.push(Op::Return(Local::Flag.into()));
    Lowered::new(vec![Local::Event], Returns::Like(Local::Flag), body)
}

/// Deals with the error that a child may have left, in the step whose outcome is in a local.
pub fn after_errors<'c>(b: &mut Builder<'c>, outcome: Local) -> Option<Op<'c>> {
    b.chart.error.as_ref().map(|_| failure::after_hooks(b, Some(outcome)))
}

/// Polls a state's child, and settles if anything came of that.
pub fn poll<'c>(b: &mut Builder<'c>, state: StateId) -> Option<Op<'c>> {
    let mut block = vec![Op::Var(Local::Fired, ask(b, state, Request::Poll)?)];
    block.extend(after_errors(b, Local::Fired));
    let has_stepped = Runtime::Handled.of(vec![Local::Fired.into()]);
    let mut settle = sequel::follow(b, state, Vec::new(), Some(Local::Fired));
    settle.append(&mut settle::add_last_poll(b, Local::Fired.into()));
    block.push(when(has_stepped, settle));
    block.extend(settle::return_on_fault(b));
    Some(Op::Scope(block))
}

/// An error is offered to `catch` before any more settling, so it ends the round.
pub fn settle_all<'c>(b: &mut Builder<'c>) -> Block<'c> {
    with_outcome(for_children(b, |b, id| {
        let mut turn = vec![add(b, id, Request::Settle, Local::Outcome)?];
        if b.chart.error.is_some() {
            turn.push(when(Runtime::HasError.bare(), vec![Op::Return(Local::Outcome.into())]));
        }
        Some(Op::Scope(turn))
    }))
}
