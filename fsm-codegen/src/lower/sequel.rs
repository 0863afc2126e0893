//! Direct settling: a step calls the steps that can follow it.

use super::builder::{Builder, set, when};
use super::{observer, offer, parent, step};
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
    // What a `forward` came to is known only where the offer ends.
    if layout.settling != Settling::Direct || b.chart[id].is_forward {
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
    // If a child has refused this event, an observer must not hear that of a raised one.
    let ends_offer = layout.needs.forward && layout.needs.raise() && b.chart.hooks.is_some();
    let sum = (own == Outcome::Handled || ends_offer).then_some(Local::Sequel);
    let mut sequel = follow(b, ends_in, pending, sum);
    let sum = sum.filter(|_| !sequel.is_empty());
    let own = Expr::Outcome(own);
    let first = if ends_offer { parent::end_offer(b, own.clone()) } else { own.clone() };
    block.extend(sum.map(|sum| Op::Var(sum, first)));
    block.append(&mut sequel);
    (block, sum.map_or(own, Expr::Local))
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
    // A child may defer a raised event, which is nothing to the caller.
    let plus = if layout.needs.forward { Runtime::Progress } else { Runtime::Both };
    let add = |step: Expr<'c>| match sum {
        Some(sum) => set(sum, plus.of(vec![sum.into(), step])),
        None => Op::Do(step),
    };
    let mut leaf = Some(active).filter(|&it| layout.rests_in(it));
    let mut block = Vec::from_iter(retry_in(b, active).map(add));
    for waiting in pending {
        let mut may_go_on = Vec::new();
        if leaf.is_none() && layout.needs.finish {
            may_go_on.push(Runtime::IsFinished.bare().not());
        }
        may_go_on.extend(layout.needs.children().then(|| Runtime::HasFaulted.bare().not()));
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

/// A call that takes an `always`, be it a child's, if any can apply while a state is active.
fn retry_in<'c>(b: &mut Builder<'c>, active: StateId) -> Option<Expr<'c>> {
    if parent::is_within(b, active) {
        Some(b.call(Job::Retry(active), Vec::new()))
    } else {
        always_in(b, active)
    }
}

/// A call that takes one of the machine's own, on the same terms.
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
        let mut block = observer::tell_if_unhandled(b, Expr::UNHANDLED, name);
        block.extend(retry_in(b, leaf).map(add));
        return block;
    };
    let offer = b.call(Job::From(taker, Cue::Event(class)), vec![value.into()]);
    let mut block = after_offer(b, leaf, name, add);
    if block.is_empty() {
        return vec![add(offer)];
    }
    block.insert(0, Op::Let(Local::Step, offer));
    block.push(add(Local::Step.into()));
    block
}

pub fn raised_anywhere<'c>(b: &mut Builder<'c>, class: ClassId) -> Block<'c> {
    let mut block = vec![
        Op::Let(Local::EventName, Expr::EventName(None)),
        Op::Let(Local::Step, offer::call_step(b, Cue::Event(class))),
    ];
    // A child may have moved by its `always`, though it did not take the event.
    let forwards = b.layout.needs.forward;
    let end = |always| match forwards {
        true => Op::Return(Runtime::Both.of(vec![Local::Step.into(), always])),
        false => Op::Return(always),
    };
    block.append(&mut after_offer(b, StateId::ROOT, Local::EventName.into(), &end));
    block.push(Op::Return(Local::Step.into()));
    block
}

/// Ends the offer of an event of this name, whose outcome is in [`Local::Step`]. If no transition of
/// the machine's own took it, settling is still to do.
pub fn after_offer<'c>(
    b: &mut Builder<'c>,
    active: StateId,
    name: Expr<'c>,
    then: &dyn Fn(Expr<'c>) -> Op<'c>,
) -> Block<'c> {
    let step = || vec![Expr::Local(Local::Step)];
    let mut tell = observer::tell_if_unhandled(b, Local::Step.into(), name);
    if !(b.layout.needs.forward && parent::is_within(b, active)) {
        tell.extend(if_unhandled(b, active, then));
        return tell;
    }
    let mut block = vec![
        Op::Let(Local::Flag, Runtime::Handled.of(step())),
        Op::Let(Local::Step, parent::end_offer(b, Local::Step.into())),
    ];
    block.append(&mut tell);
    let retry = then(b.call(Job::Retry(active), Vec::new()));
    let settle = vec![Op::Do(Runtime::Count.of(step())), retry];
    block.push(when(Expr::Local(Local::Flag).not(), settle));
    block
}

/// A step settles by itself, but the `always` are also tried where there was none.
pub fn if_unhandled<'c>(
    b: &mut Builder<'c>,
    active: StateId,
    then: &dyn Fn(Expr<'c>) -> Op<'c>,
) -> Option<Op<'c>> {
    let always = retry_in(b, active)?;
    Some(when(Runtime::Handled.of(vec![Local::Step.into()]).not(), vec![then(always)]))
}
