//! Direct settling: a step calls the steps that can follow it.

use super::builder::{Builder, set, when};
use super::{observer, offer, step};
use crate::layout::{ClassId, Settling, known_tip};
use crate::program::{Block, Cue, Expr, Job, Local, Op, Outcome, Runtime};
use fsm_chart::chart::{EventId, StateId, TransitionId, Trigger};

/// What the step so far has left to be delivered, oldest first. With a queue it stays empty.
pub type Pending = Vec<Waiting>;

pub enum Waiting {
    Raised(Local),
    Done(StateId),
}

impl Waiting {
    pub fn local(&self) -> Option<Local> {
        if let Self::Raised(local) = self { Some(*local) } else { None }
    }
}

/// What follows a transition's step, and the outcome of both.
pub fn after<'c>(b: &mut Builder<'c>, id: TransitionId, pending: Pending) -> (Block<'c>, Expr<'c>) {
    let (layout, own) = (b.layout, step::outcome_of(b, id));
    let mut block = Vec::new();
    if layout.settling != Settling::Direct {
        return (block, Expr::Outcome(own));
    }
    // The other triggers ask for room before their step, as they may be refused.
    if layout.has_budget
        && matches!(
            b.chart[id].trigger,
            Trigger::On(_) | Trigger::Done | Trigger::Goto | Trigger::Await(_)
        )
    {
        block.push(Op::Do(Runtime::Count.of(vec![Expr::HANDLED])));
    }
    let ends_in = match layout.plan[id].cuts.first() {
        Some(cut) => known_tip(b.chart, layout.plan, cut.state, &cut.fill).unwrap_or(StateId::ROOT),
        None => b.chart[id].source,
    };
    let sum = (own == Outcome::Handled).then_some(Local::Sequel);
    let mut sequel = follow(b, ends_in, pending, sum);
    let sum = sum.filter(|_| !sequel.is_empty());
    block.extend(sum.map(|sum| Op::Var(sum, Expr::HANDLED)));
    block.append(&mut sequel);
    (block, sum.map_or(Expr::Outcome(own), Expr::Local))
}

/// Settles while a state is active, and adds what comes of that to `sum`.
pub fn follow<'c>(
    b: &mut Builder<'c>,
    active: StateId,
    pending: Pending,
    sum: Option<Local>,
) -> Block<'c> {
    let layout = b.layout;
    if layout.settling != Settling::Direct || b.chart.is_top_level_final(active) {
        return Vec::new();
    }
    let add = |step: Expr<'c>| match sum {
        Some(sum) => set(sum, Runtime::Both.of(vec![sum.into(), step])),
        None => Op::Do(step),
    };
    let always = always_in(b, active);
    let mut leaf = Some(active).filter(|&it| b.chart[it].is_leaf() && always.is_none());
    let mut block = Vec::from_iter(always.map(add));
    for waiting in pending {
        let mut may_go_on = Vec::new();
        if leaf.is_none() && layout.needs.finish {
            may_go_on.push(Runtime::IsFinished.bare().not());
        }
        may_go_on.extend(layout.has_budget.then(|| Runtime::Admits.bare()));
        let may_go_on = Expr::all(may_go_on);
        block.push(match (waiting, leaf.take()) {
            (Waiting::Done(state), _) => {
                when(may_go_on, vec![add(b.call(Job::Done(state), Vec::new()))])
            }
            (Waiting::Raised(local), leaf) => {
                let Local::Raised { event, is_sure, .. } = local else { continue };
                let value = if is_sure { local } else { Local::Next };
                let offer = when(may_go_on, offer_raised(b, event, value, leaf, &add));
                if is_sure {
                    offer
                } else {
                    Op::IfSome(value, local.into(), vec![offer], Vec::new())
                }
            }
        });
    }
    block
}

/// A call that takes an `always`, if any can apply while a state is active.
pub fn always_in<'c>(b: &mut Builder<'c>, active: StateId) -> Option<Expr<'c>> {
    let layout = b.layout;
    let mut leaves = b.chart.subtree(active).filter(|&it| b.chart[it].is_leaf());
    let job = match b.chart[active].is_leaf() {
        _ if !layout.needs.always => return None,
        true => Job::From(layout.nearest_always(active)?, Cue::Always),
        false => leaves
            .find_map(|leaf| layout.nearest_always(leaf))
            .map(|_| Job::AlwaysWithin(active))?,
    };
    Some(b.call(job, Vec::new()))
}

fn offer_raised<'c>(
    b: &mut Builder<'c>,
    event: EventId,
    value: Local,
    leaf: Option<StateId>,
    add: &dyn Fn(Expr<'c>) -> Op<'c>,
) -> Block<'c> {
    let class = b.layout.classes.of(event);
    let Some(leaf) = leaf else { return vec![add(b.call(Job::Raised(class), vec![value.into()]))] };
    let name = Expr::EventName(Some(event));
    let Some(taker) = b.layout.nearest_taker(leaf, class) else {
        return observer::tell_if_unhandled(b, Expr::UNHANDLED, name);
    };
    let offer = b.call(Job::From(taker, Cue::Event(class)), vec![value.into()]);
    let mut tell = observer::tell_if_unhandled(b, Local::Step.into(), name);
    if tell.is_empty() {
        return vec![add(offer)];
    }
    tell.insert(0, Op::Let(Local::Step, offer));
    tell.push(add(Local::Step.into()));
    tell
}

pub fn raised_anywhere<'c>(b: &mut Builder<'c>, class: ClassId) -> Block<'c> {
    let mut block = vec![
        Op::Let(Local::EventName, Expr::EventName(None)),
        Op::Let(Local::Step, offer::call_step(b, Cue::Event(class))),
    ];
    block.append(&mut observer::tell_if_unhandled(b, Local::Step.into(), Local::EventName.into()));
    block.extend(if_unhandled(b, &|always| Op::Return(always)));
    block.push(Op::Return(Local::Step.into()));
    block
}

/// A step settles by itself, but the `always` are also tried where there was none.
pub fn if_unhandled<'c>(b: &mut Builder<'c>, then: &dyn Fn(Expr<'c>) -> Op<'c>) -> Option<Op<'c>> {
    let always = always_in(b, StateId::ROOT)?;
    Some(when(Runtime::Handled.of(vec![Local::Step.into()]).not(), vec![then(always)]))
}
