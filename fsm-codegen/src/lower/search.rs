//! Looking for the transition that a leaf takes: among its own, then its ancestors'.

use super::builder::{Builder, when};
use super::choice::{self, Around};
use super::site::{self, Scope};
use super::tree::Tree;
use super::{bindings, offer, reasons, settle, step, time};
use crate::layout::{ClassId, Mode, binds, is_always, is_catch, is_defer, is_done};
use crate::program::{
    Arm, Block, Cue, EventArm, EventPlace, Expr, Job, Label, Local, Match, Op, Patterns, Runs,
    Runtime, Subject, Switch,
};
use fsm_chart::chart::{Events, StateId, TransitionId, Trigger};

/// Past this many states that run a child, their own transitions get a `match` of their own, and they
/// then share one call of what they inherit. That may stop any child, so copies would grow with the square.
const MOST_RUNNERS_APART: usize = 6;

/// What to do with a transition that is found. The statements end in a jump.
pub type Hit<'h, 'c> = &'h mut dyn FnMut(&mut Builder<'c>, TransitionId) -> Block<'c>;

pub fn params(cue: Cue) -> Vec<Local> {
    if cue == Cue::Always { Vec::new() } else { vec![Local::Event] }
}

/// A call of a function that takes a cue's [`params`].
pub fn call<'c>(b: &mut Builder<'c>, job: Job, cue: Cue) -> Expr<'c> {
    b.call(job, params(cue).into_iter().map(Expr::Local).collect())
}

/// A state's own transitions for a cue, with only the head of each choice.
pub fn candidates(b: &Builder<'_>, state: StateId, cue: Cue) -> Vec<TransitionId> {
    match cue {
        Cue::Event(class) => {
            let members = b.layout.classes[class].of_state(b.chart, state).iter();
            members.copied().filter(|&id| b.chart.is_head(id)).collect()
        }
        Cue::Catch => b.layout.own(state, is_catch),
        Cue::Always => b.layout.own(state, is_always),
    }
}

/// The classes that a state passes on to functions of their own, from the `match` for the rest.
fn passed_on(b: &Builder<'_>, state: StateId, cue: Cue) -> Vec<ClassId> {
    let (classes, mut passed) = (&b.layout.classes, Vec::new());
    if cue == Cue::Event(ClassId::REST) && classes.is_state_first {
        passed.extend(classes.ids().skip(1));
        passed.retain(|&it| {
            classes[it].rivalry.mode == Mode::InTurn
                && !classes[it].of_state(b.chart, state).is_empty()
        });
    }
    passed
}

fn reacts(b: &Builder<'_>, state: StateId, cue: Cue) -> bool {
    !candidates(b, state, cue).is_empty() || !passed_on(b, state, cue).is_empty()
}

/// The first of some transitions whose guard holds, or else `otherwise`.
pub fn first_enabled<'c>(
    b: &mut Builder<'c>,
    transitions: &[TransitionId],
    hit: Hit<'_, 'c>,
    otherwise: &mut dyn FnMut(&mut Builder<'c>) -> Block<'c>,
) -> Block<'c> {
    if transitions.iter().any(|&id| !b.chart[id].work.is_empty()) {
        let mut block = vec![one_by_one(b, transitions, hit)];
        block.append(&mut otherwise(b));
        return block;
    }
    let mut branches = Vec::new();
    for &id in transitions {
        let mut taken = hit(b, id);
        if let Some(is_there) = is_already_there(b, id) {
            taken = vec![Op::If(is_there, otherwise(b), taken)];
        }
        branches.push((site::guard(b, id), taken));
    }
    let mut chain = match branches.last() {
        Some((None, _)) => branches.pop().map(|(_, taken)| taken).unwrap_or_default(),
        _ => otherwise(b),
    };
    while let Some((guard, taken)) = branches.pop() {
        // Those after an unguarded one are never taken, but rustc should still check their code.
        chain = vec![Op::If(
            guard.unwrap_or_else(|| Runtime::Opaque.of(vec![Expr::Bool(true)])),
            taken,
            chain,
        )];
    }
    chain
}

/// Tries transitions of one state, for which a chain of `else` will not do: a guard with `let` can fail
/// in several places.
fn one_by_one<'c>(b: &mut Builder<'c>, transitions: &[TransitionId], hit: Hit<'_, 'c>) -> Op<'c> {
    let (chart, mut block) = (b.chart, Vec::new());
    let label = Label::State(chart[transitions[0]].source);
    for &head in transitions {
        block.append(&mut note_if_there(b, head));
        let give_up = |b: &Builder<'c>, id| if_there(b, id, vec![Op::Break(label)]);
        let has_choice = chart[head].work.choice.is_some();
        let passed = Vec::from_iter(give_up(b, head).filter(|_| !has_choice));
        block.append(&mut choice::guarded(
            b,
            head,
            Around { passed, failed: Vec::new() },
            &mut |b, id| {
                let mut taken = Vec::from_iter(give_up(b, id).filter(|_| has_choice));
                taken.append(&mut hit(b, id));
                taken
            },
        ));
    }
    Op::Labeled(label, block)
}

/// Works out [`is_already_there`] for each outcome, before bindings can borrow from the stored states.
pub fn note_if_there<'c>(b: &Builder<'c>, head: TransitionId) -> Block<'c> {
    let note = |id| Some(Op::Let(Local::IsThere(id), is_already_there(b, id)?));
    b.chart.outcomes(head).filter(|_| !b.chart[head].work.is_empty()).filter_map(note).collect()
}

/// Statements that run if the machine is already where a transition leads.
pub fn if_there<'c>(b: &Builder<'c>, id: TransitionId, then: Block<'c>) -> Option<Op<'c>> {
    let is_there = is_already_there(b, id)?;
    Some(when(if b.chart.work(id).is_empty() { is_there } else { Local::IsThere(id).into() }, then))
}

/// For `always` and `when`: whether the machine is already where the transition leads.
fn is_already_there<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Expr<'c>> {
    let targets = b.layout.plan[id].rests_in.as_ref()?;
    Some(Expr::all(targets.iter().map(|&target| b.is_active(target)).collect()))
}

/// Tries a state's own transitions for a cue.
pub fn own<'c>(
    b: &mut Builder<'c>,
    state: StateId,
    (cue, place): (Cue, EventPlace),
    hit: Hit<'_, 'c>,
    otherwise: &mut dyn FnMut(&mut Builder<'c>) -> Block<'c>,
) -> Block<'c> {
    let (chart, classes) = (b.chart, &b.layout.classes);
    let transitions = candidates(b, state, cue);
    let patterns_of = |id: TransitionId| match (cue, &chart[id].trigger) {
        (_, Trigger::Catch(pattern)) => Patterns::Error(pattern),
        (Cue::Event(class), _) => Patterns::Written(classes.patterns(&chart[id], class)),
        _ => Patterns::Written(Vec::new()),
    };
    let is_bare = |&id: &TransitionId| matches!(patterns_of(id), Patterns::Written(all) if all.iter().all(|it| it.payload.is_none()));
    let needs_match = match cue {
        Cue::Event(class) => {
            class == ClassId::REST
                || classes[class].events.len() > 1
                || !transitions.iter().all(is_bare)
        }
        _ => cue == Cue::Catch,
    };
    if !needs_match {
        return first_enabled(b, &transitions, hit, otherwise);
    }
    let (mut block, mut arms) = (Vec::new(), Vec::new());
    for class in passed_on(b, state, cue) {
        let body = vec![Op::Return(call(b, Job::From(state, Cue::Event(class)), cue))];
        arms.push(EventArm::new(Patterns::Class(class), None, body));
    }
    for &id in &transitions {
        if b.layout.counts_attempts(id) && !matches!(place, EventPlace::Lent | EventPlace::Searched)
        {
            block.push(Op::Do(Runtime::ResetAttempts.of(vec![Expr::Attempts(id)])));
        }
        arms.push(arm(b, id, (cue, place), patterns_of(id), hit));
    }
    let otherwise = (!leaves_nothing(b, &arms)).then(|| otherwise(b));
    block.push(Op::Match(Match { place, arms, otherwise }));
    block
}

/// A guard with `let` holds the whole step, since only there are its bindings alive.
fn arm<'c>(
    b: &mut Builder<'c>,
    id: TransitionId,
    (cue, place): (Cue, EventPlace),
    patterns: Patterns<'c>,
    hit: Hit<'_, 'c>,
) -> EventArm<'c> {
    let (chart, has_let) = (b.chart, !b.chart[id].work.clauses.is_empty());
    let stays_whole = place == EventPlace::Searched
        && (offer::rivalry(b, cue).of(id).has_rival || is_defer(&chart[id].trigger));
    if !(has_let || stays_whole && binds(chart, id)) {
        let owned = (!chart[id].work.is_empty()).then(|| bindings::own_payload(chart, id));
        let around = Around { passed: Vec::from_iter(owned.flatten()), failed: Vec::new() };
        let body = choice::past_plain_guard(b, id, around, hit);
        let mut arm = EventArm::new(patterns, site::guard(b, id), body);
        if place == EventPlace::Lent {
            super::selection::peek(b, id, &mut arm);
        }
        return arm;
    }
    // A guard could not change it, and matching again by `ref mut` moves nothing.
    let changes_payload = chart[id].trigger.facts().is_some_and(|it| it.borrows_mutably)
        && !chart[id].work.code().is_empty()
        && !b.layout.counts_attempts(id);
    let mut body = vec![Op::Mention(bindings::named_anywhere(chart, id))];
    if b.layout.counts_attempts(id) {
        body.push(Op::Do(Runtime::Attempt.of(vec![Expr::Attempts(id)])));
    }
    let passed = Vec::from_iter(
        bindings::rebind(b, id, place, patterns.clone())
            .filter(|_| !stays_whole || changes_payload),
    );
    body.append(&mut choice::guarded(b, id, Around { passed, failed: Vec::new() }, hit));
    EventArm { runs: Runs::AsGuard, ..EventArm::new(patterns, None, body) }
}

/// Whether some arms plainly leave no event over.
pub fn leaves_nothing(b: &Builder<'_>, arms: &[EventArm<'_>]) -> bool {
    let mut is_taken = vec![false; b.chart.event_names.len()];
    for arm in arms.iter().filter(|arm| arm.guard.is_none() && arm.runs == Runs::Afterwards) {
        let patterns = match &arm.patterns {
            Patterns::Written(patterns) => patterns.as_slice(),
            Patterns::Error(_) => &[],
            Patterns::Class(class) => {
                b.layout.classes[*class].events.iter().for_each(|event| is_taken[event.0] = true);
                &[]
            }
        };
        for pattern in patterns.iter().filter(|it| it.payload.is_none() || it.scan.is_irrefutable) {
            let Some((event, _)) = pattern.variant else { return true };
            is_taken[event.0] |= pattern.payload.is_none();
        }
    }
    let is_of_events = arms.iter().all(|arm| !matches!(arm.patterns, Patterns::Error(_)));
    is_of_events && matches!(b.chart.events, Events::Declared { .. }) && !is_taken.contains(&false)
}

/// Takes a transition as soon as it is found.
pub fn take_found<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
    let (trigger, mut block) = (&b.chart[id].trigger, Vec::new());
    if is_defer(trigger) {
        let limit = defer_limit(b, id, &mut block);
        block.extend(reasons::note_deferrer(b, id));
        block.push(Op::Return(Runtime::Keep.of(vec![Local::Event.into(), limit])));
        return block;
    }
    if is_always(trigger) {
        block.extend(settle::spend(b, Expr::UNHANDLED));
    }
    block.append(&mut step::take_and_return(b, id));
    block
}

/// How long a `defer` keeps its event, as an `Option` of nanoseconds.
pub fn defer_limit<'c>(b: &Builder<'c>, id: TransitionId, before: &mut Block<'c>) -> Expr<'c> {
    let Some(delay) = b.chart[id].trigger.delay() else { return Expr::None };
    time::in_nanos(b, Scope::past_guard(b.chart, id).nanos(b.chart, delay, before)).some()
}

/// Passes a cue to the innermost state around this one that reacts to it.
fn inherit<'c>(b: &mut Builder<'c>, state: StateId, cue: Cue) -> Block<'c> {
    let outer = outer_taker(b, state, cue);
    vec![Op::Return(outer.map_or(Expr::UNHANDLED, |outer| call(b, Job::From(outer, cue), cue)))]
}

fn outer_taker(b: &Builder<'_>, state: StateId, cue: Cue) -> Option<StateId> {
    b.layout.nearest(state, &|outer| outer != state && reacts(b, outer, cue))
}

/// In a machine without regions: a state's own transitions, then its ancestors'.
pub fn from<'c>(b: &mut Builder<'c>, state: StateId, cue: Cue) -> Block<'c> {
    own(b, state, (cue, EventPlace::Owned), &mut take_found, &mut |b| inherit(b, state, cue))
}

/// The same for whichever leaf is active inside a state, as one `match` on the leaf. A leaf's own
/// transitions stand in its arm, unless `are_called` says that steps call them too.
pub fn from_any_leaf<'c>(
    b: &mut Builder<'c>,
    top: StateId,
    cue: Cue,
    are_called: bool,
) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    // Leaves that only inherit share an arm, which is found by the state that they inherit from.
    let (mut arms, mut heirs): (Vec<Arm<'c>>, Vec<(StateId, usize)>) = (Vec::new(), Vec::new());
    let (cell, mut open, mut first) = (layout.cells.of_children(top), vec![top], Vec::new());
    let has_many_runners = layout.needs.runners.len() > MOST_RUNNERS_APART;
    while let Some(state) = open.pop() {
        if state == top || chart[state].fields.is_empty() || layout.cells.inner(state).is_none() {
            open.extend(chart[state].children.iter().rev());
        } else {
            arms.push(Arm::new(vec![state], from_any_leaf(b, state, cue, are_called)));
            continue;
        }
        let taker = layout.nearest(state, &|outer| reacts(b, outer, cue));
        let Some(mut taker) = taker.filter(|_| chart[state].is_leaf()) else { continue };
        let variant = layout.cells.variant_over(cell, state);
        if taker == state && !are_called {
            let may_share = has_many_runners && chart[state].run.is_some();
            let Some(outer) = may_share.then(|| outer_taker(b, state, cue)).flatten() else {
                arms.push(Arm::new(vec![variant], from(b, state, cue)));
                continue;
            };
            let own = own(b, state, (cue, EventPlace::Owned), &mut take_found, &mut |_| Vec::new());
            first.push(Arm::new(vec![variant], own));
            taker = outer;
        }
        if let Some(&(_, at)) = heirs.iter().rev().find(|heir| heir.0 == taker) {
            arms[at].states.push(variant);
        } else {
            heirs.push((taker, arms.len()));
            arms.push(Arm::new(
                vec![variant],
                vec![Op::Return(call(b, Job::From(taker, cue), cue))],
            ));
        }
    }
    let first = (!first.is_empty()).then(|| Switch::op(Subject::Cell(cell), first, Vec::new()));
    let mut block = Vec::from_iter(first);
    let covered: usize = arms.iter().map(|arm| arm.states.len()).sum();
    let below = crate::layout::under(chart, &layout.cells[cell].variants, top);
    if arms.len() == 1 && covered == below.len() {
        block.append(&mut arms[0].body);
    } else {
        block.push(Switch::op(Subject::Cell(cell), arms, vec![Op::Return(Expr::UNHANDLED)]));
    }
    block
}

pub fn always_within<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    from_any_leaf(b, state, Cue::Always, true)
}

pub fn done<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let own = b.layout.own(state, is_done);
    first_enabled(b, &own, &mut step::take_and_return, &mut |_| vec![Op::Return(Expr::UNHANDLED)])
}

/// Tries the transitions of those of some states that are active inside one, inner first.
pub fn among<'c>(
    b: &mut Builder<'c>,
    top: StateId,
    members: &[TransitionId],
    how: (Cue, EventPlace),
    hit: Hit<'_, 'c>,
) -> Block<'c> {
    let mut sources: Vec<_> = members.iter().map(|&id| b.chart[id].source).collect();
    sources.dedup();
    Tree::of(&sources).from(b, top, &mut |b, state, mut block| {
        let own = own(b, state, how, hit, &mut |_| Vec::new());
        block.push(unless_finished(b, state, own));
        block
    })
}

/// The body's transitions end when the machine finishes.
pub fn unless_finished<'c>(b: &Builder<'c>, state: StateId, block: Block<'c>) -> Op<'c> {
    let may_be_finished = state == StateId::ROOT && b.layout.needs.finish;
    when(if may_be_finished { Runtime::IsFinished.bare().not() } else { Expr::Bool(true) }, block)
}
