//! Offering an event, in the way that its class needs.

use super::builder::{Builder, set};
use super::{joint, observer, parent, reasons, search, step};
use crate::layout::{ClassId, Mode, Rivalry, Settling, is_always, of_kind};
use crate::program::{
    Block, Cue, EventArm, EventPlace, Expr, Job, Label, Local, Match, Op, Patterns, Runtime,
};
use fsm_chart::chart::{StateId, TransitionId};

pub fn deliver<'c>(b: &mut Builder<'c>) -> Block<'c> {
    if b.chart.hooks.is_none() && !b.layout.needs.forward {
        return offer(b);
    }
    let offer = b.call(Job::Offer, vec![Local::Event.into()]);
    let mut block = vec![Op::Let(Local::EventName, Expr::EventName(None))];
    block.append(&mut reasons::around_offer(b, Op::Let(Local::Step, offer)));
    if b.layout.needs.forward {
        block.push(Op::Let(Local::Step, parent::end_offer(b, Local::Step.into())));
    }
    block.append(&mut observer::tell_if_unhandled(b, Local::Step.into(), Local::EventName.into()));
    block.push(Op::Return(Local::Step.into()));
    block
}

pub fn offer<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let classes = &b.layout.classes;
    let mut arms = Vec::new();
    for class in classes.ids().skip(1) {
        if !classes.is_state_first || classes[class].rivalry.mode == Mode::Staged {
            let body = vec![Op::Return(call_step(b, Cue::Event(class)))];
            arms.push(EventArm::new(Patterns::Class(class), None, body));
        }
    }
    let rest = Cue::Event(ClassId::REST);
    let otherwise = |b: &mut Builder<'c>| match classes.is_state_first {
        true => search::from_any_leaf(b, StateId::ROOT, rest, false),
        false => vec![Op::Return(call_step(b, rest))],
    };
    if arms.is_empty() {
        return otherwise(b);
    }
    let otherwise = (!search::leaves_nothing(b, &arms)).then(|| otherwise(b));
    vec![Op::Match(Match { place: EventPlace::Owned, arms, otherwise })]
}

/// The transitions for a cue, in the written order of their sources, and how they stand to each other.
pub fn members<'c>(b: &Builder<'c>, cue: Cue) -> (Vec<TransitionId>, &'c Rivalry) {
    let members = match cue {
        Cue::Event(class) => b.layout.classes[class].members.clone(),
        Cue::Always => of_kind(b.chart, is_always),
        Cue::Catch => Vec::new(),
    };
    (members, rivalry(b, cue))
}

pub fn rivalry<'c>(b: &Builder<'c>, cue: Cue) -> &'c Rivalry {
    if let Cue::Event(class) = cue { &b.layout.classes[class].rivalry } else { &b.layout.always }
}

pub fn call_step<'c>(b: &mut Builder<'c>, cue: Cue) -> Expr<'c> {
    if members(b, cue).0.is_empty() {
        Expr::UNHANDLED
    } else {
        search::call(b, Job::Step(cue), cue)
    }
}

pub fn step_for<'c>(b: &mut Builder<'c>, cue: Cue) -> Block<'c> {
    let (members, rivalry) = members(b, cue);
    if rivalry.mode == Mode::Staged {
        joint::staged_step(b, cue, &members, rivalry)
    } else if b.layout.regions.are_several() {
        in_turn(b, cue, &members, rivalry)
    } else {
        search::from_any_leaf(b, StateId::ROOT, cue, b.layout.settling == Settling::Direct)
    }
}

/// Each region takes its transition as it finds it.
fn in_turn<'c>(
    b: &mut Builder<'c>,
    cue: Cue,
    members: &[TransitionId],
    rivalry: &Rivalry,
) -> Block<'c> {
    let has_rivals = members.iter().any(|&id| rivalry.of(id).has_rival);
    let mut block = Vec::from_iter(has_rivals.then_some(Op::Var(Local::Outcome, Expr::UNHANDLED)));
    block.append(&mut search::among(
        b,
        StateId::ROOT,
        members,
        (cue, EventPlace::Owned),
        &mut |b, id| {
            if !rivalry.of(id).has_rival {
                return search::take_found(b, id);
            }
            let (mut step, outcome) = step::take(b, id);
            step.push(set(Local::Outcome, Runtime::Both.of(vec![Local::Outcome.into(), outcome])));
            step.push(Op::Break(Label::Region(b.layout.regions.of(b.chart[id].source))));
            step
        },
    ));
    block.push(Op::Return(if has_rivals { Local::Outcome.into() } else { Expr::UNHANDLED }));
    block
}
