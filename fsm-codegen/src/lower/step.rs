//! The order of a step, once its transitions are selected.

use super::actions::{self, Keeping};
use super::builder::Builder;
use super::joint::Joint;
use super::line::Line;
use super::sequel::{self, Pending};
use super::{commit, entries, exits, failure, history, keep, observer, time};
use crate::program::{Block, Expr, Op, Outcome};
use fsm_chart::chart::TransitionId;
use fsm_chart::plan::Cut;

/// The transitions of a step.
pub enum Cast<'a> {
    Alone(TransitionId),
    /// Whichever the regions have chosen.
    Joint(&'a Joint),
}

/// One stage's work for one part of the tree that a transition replaces.
pub type CutWork<'w, 'c> = &'w mut dyn FnMut(&mut Builder<'c>, TransitionId, &'c Cut) -> Block<'c>;

pub enum Order {
    Written,
    Backwards,
}

/// Every stage after the selection. All that is stored changes between the blocks and the entries, so
/// user code that panics always leaves a legal combination of states.
pub fn stages<'c>(b: &mut Builder<'c>, cast: &Cast<'_>, pending: &mut Pending) -> Block<'c> {
    let is_held = matches!(cast, Cast::Joint(_));
    let (revive, spend) = match cast {
        Cast::Alone(id) => time::due_until_moved(b, *id).unzip(),
        Cast::Joint(_) => (None, None),
    };
    let mut step = Vec::from_iter(revive);
    step.append(&mut announce(b, cast));
    step.append(&mut by_cut(b, cast, Order::Backwards, &mut |b, id, cut| {
        exits::exit_cut(b, id, cut, pending)
    }));
    step.append(&mut act(b, cast, pending));
    if matches!(cast, Cast::Alone(id) if !b.chart.work(*id).is_empty()) {
        step.push(Op::EndOfBindings);
    }
    step.extend(spend);
    if b.layout.needs.loans {
        step.append(&mut by_cut(b, cast, Order::Written, &mut history::remember_cut));
    }
    step.append(&mut by_cut(b, cast, Order::Backwards, &mut keep::put_aside_cut));
    step.append(&mut by_cut(b, cast, Order::Backwards, &mut commit::drop_fields));
    step.append(&mut by_cut(b, cast, Order::Written, &mut |b, id, cut| {
        let mut commit = commit::release(b, id, cut);
        commit.append(&mut commit::place(b, &Line::of_cut(b.layout, id, cut, is_held)));
        commit
    }));
    step.append(&mut by_cut(b, cast, Order::Written, &mut |b, id, cut| {
        entries::enter_line(b, &Line::of_cut(b.layout, id, cut, is_held), pending)
    }));
    step
}

/// A step of one transition and whatever it calls to follow it, and the outcome of those.
pub fn take<'c>(b: &mut Builder<'c>, id: TransitionId) -> (Block<'c>, Expr<'c>) {
    let mut pending = Pending::new();
    let mut step = stages(b, &Cast::Alone(id), &mut pending);
    step.extend(failure::check_in_step(b, id));
    let (mut sequel, outcome) = sequel::after(b, id, pending);
    step.append(&mut sequel);
    (step, outcome)
}

pub fn take_and_return<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let (mut step, outcome) = take(b, id);
    step.push(Op::Return(outcome));
    step
}

/// What a `forward` comes to is the child's to say.
pub fn outcome_of(b: &Builder<'_>, id: TransitionId) -> Outcome {
    match b.chart[id].targets[..] {
        [] if b.chart[id].is_forward => Outcome::Unhandled,
        [] => Outcome::Handled,
        _ => Outcome::Moved,
    }
}

fn announce<'c>(b: &mut Builder<'c>, cast: &Cast<'_>) -> Block<'c> {
    match cast {
        Cast::Alone(id) => observer::tell_of_trigger(b, *id),
        Cast::Joint(joint) => joint.announce(b),
    }
}

fn act<'c>(b: &mut Builder<'c>, cast: &Cast<'_>, pending: &mut Pending) -> Block<'c> {
    match cast {
        Cast::Alone(id) => {
            let mut act = observer::tell_of_transition(b, *id);
            act.append(&mut actions::actions(b, *id, Keeping::Alone, pending));
            act
        }
        Cast::Joint(joint) => joint.act(b),
    }
}

fn by_cut<'c>(
    b: &mut Builder<'c>,
    cast: &Cast<'_>,
    order: Order,
    work: CutWork<'_, 'c>,
) -> Block<'c> {
    let id = match cast {
        Cast::Alone(id) => *id,
        Cast::Joint(joint) => return joint.by_cut(b, order, work),
    };
    let (cuts, mut block) = (&b.layout.plan[id].cuts, Vec::new());
    for at in 0..cuts.len() {
        let at = if matches!(order, Order::Written) { at } else { cuts.len() - 1 - at };
        block.append(&mut work(b, id, &cuts[at]));
    }
    block
}
