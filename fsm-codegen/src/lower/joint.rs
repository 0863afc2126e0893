//! A step whose transitions are all selected first, and then go through each stage together.

use super::actions::{self, Keeping};
use super::builder::{Builder, Lowered, set, when};
use super::conflicts::grouped;
use super::selection::{Selection, Turn};
use super::sequel::Pending;
use super::step::{self, Cast, CutWork, Order};
use super::{bindings, observer, settle, site};
use crate::layout::{RegionId, Rivalry, binds, is_defer};
use crate::program::{
    Block, Cue, EventArm, EventPlace, Expr, Job, Local, Match, Op, Outcome, Patterns, Runtime,
};
use fsm_chart::chart::{TransitionId, unraw};
use fsm_chart::sorted;

/// The transitions that may be taken along with another.
pub struct Joint {
    members: Vec<TransitionId>,
    /// Only those members are in them.
    turns: Vec<Turn>,
    /// Those that bind the event, and whether each must leave it for another.
    binders: Vec<(TransitionId, bool)>,
    /// The selection has left bindings in the step's own locals, so no function can act for it.
    acts_in_place: bool,
    /// Some of those bindings may borrow from the event.
    borrows_event: bool,
}

pub fn staged_step<'c>(
    b: &mut Builder<'c>,
    cue: Cue,
    members: &[TransitionId],
    rivalry: &Rivalry,
) -> Block<'c> {
    let chart = b.chart;
    let (Selection { by_region, mut turns, .. }, mut block) = Selection::new(b, cue, members);
    let mut choosers: Vec<_> = b.layout.regions.ids().collect();
    let is_left_to_take = |id: TransitionId| {
        !is_defer(&chart[id].trigger) && (rivalry.of(id).has_rival || !rivalry.selects_in_place())
    };
    choosers.retain(|region| by_region[region.0].iter().any(|&id| is_left_to_take(id)));
    let mut untaken = vec![Op::Return(Expr::UNHANDLED)];
    if members.iter().any(|&id| is_defer(&chart[id].trigger)) {
        block.push(Op::Let(Local::Deferral, Runtime::TakeDeferral.bare()));
        let keep = Runtime::Keep.of(vec![Local::Event.into(), Local::Limit.into()]);
        untaken =
            vec![Op::IfSome(Local::Limit, Local::Deferral.into(), vec![Op::Return(keep)], untaken)];
    }
    let nothing_chosen = choosers.iter().map(|&region| Expr::Is(Local::Chosen(region), None));
    block.push(when(Expr::all(nothing_chosen.collect()), untaken));
    if cue == Cue::Always {
        block.extend(settle::spend(b, Expr::UNHANDLED));
    }

    // One that conflicts with all its rivals has the step to itself.
    for region in choosers {
        let mut arms = Vec::new();
        for &id in &by_region[region.0] {
            if !rivalry.of(id).has_company && is_left_to_take(id) {
                let step = bindings::with_carried(chart, id, step::take_and_return(b, id));
                arms.push((vec![id], bind_again(b, id, EventPlace::Owned, step)));
            }
        }
        block.push(Op::Choice(Local::Chosen(region).into(), arms));
    }

    let members: Vec<_> =
        members.iter().copied().filter(|&id| rivalry.of(id).has_company).collect();
    if members.is_empty() {
        block.push(Op::Return(Expr::UNHANDLED));
        return block;
    }
    turns.iter_mut().for_each(|turn| turn.members.retain(|&id| rivalry.of(id).has_company));
    turns.retain(|turn| !turn.members.is_empty());
    let binders = members.iter().filter(|&&id| binds(chart, id));
    let binders = binders.map(|&id| (id, rivalry.of(id).shares_event)).collect();
    let borrows_event =
        members.iter().any(|&id| binds(chart, id) && !bindings::carried(chart, id).is_empty());
    let joint =
        Joint { members, turns, binders, acts_in_place: rivalry.selects_in_place(), borrows_event };
    block.append(&mut step::stages(b, &Cast::Joint(&joint), &mut Pending::new()));
    block.append(&mut joint.outcome(b));
    block
}

/// Matches the event a second time, for statements that need a transition's bindings.
fn bind_again<'c>(
    b: &Builder<'c>,
    id: TransitionId,
    place: EventPlace,
    mut body: Block<'c>,
) -> Block<'c> {
    let transition = &b.chart[id];
    if !binds(b.chart, id) {
        return body;
    }
    let mut in_guard = site::bound_by(b.chart, id);
    in_guard.retain(|name| {
        let name = unraw(name);
        transition.guard.as_ref().is_some_and(|it| it.mentions(&name))
            && !transition.actions().any(|it| it.surely_uses(&name))
    });
    let is_plain = b.chart.work(id).is_empty();
    body.insert(
        0,
        Op::Mention(if is_plain { in_guard } else { bindings::named_anywhere(b.chart, id) }),
    );
    let patterns = Patterns::Written(transition.trigger.patterns().iter().collect());
    let arms = vec![EventArm::new(patterns, bindings::retry(b, id), body)];
    vec![Op::Match(Match { place, arms, otherwise: Some(vec![Op::Unreachable]) })]
}

/// The actions of a transition whose turn is known only at run time. Its source has regions inside,
/// so it owns no field.
pub fn act<'c>(b: &mut Builder<'c>, id: TransitionId) -> Lowered<'c> {
    let arguments = actions::arguments(b.chart, id).iter().map(|it| Local::Field(it.1)).collect();
    let body = actions::actions(b, id, Keeping::AmongOthers, &mut Pending::new());
    let params = Vec::from_iter(binds(b.chart, id).then_some(Local::LentSharedEvent));
    let mut lowered = Lowered::giving(params, arguments, body);
    let is_shared =
        b.layout.classes.ids().any(|it| b.layout.classes[it].rivalry.of(id).shares_event);
    let place = EventPlace::Shared { is_taken: !is_shared, is_lent: true };
    lowered.body = bind_again(b, id, place, lowered.body);
    lowered
}

impl Joint {
    fn region_of(b: &Builder<'_>, id: TransitionId) -> RegionId {
        b.layout.regions.of(b.chart[id].source)
    }

    fn has_many_turns(&self, id: TransitionId) -> bool {
        self.turns.iter().filter(|turn| turn.members.contains(&id)).count() > 1
    }

    /// The observer hears the trigger of the transition that was selected first.
    pub fn announce<'c>(&self, b: &mut Builder<'c>) -> Block<'c> {
        if b.chart.hooks.is_none() {
            return Vec::new();
        }
        let mut block = vec![Op::Var(Local::First, Expr::Transition(None))];
        for Turn { region, asker, members } in self.turns.iter().rev() {
            let mut is_now = vec![Expr::Is(Local::Chosen(*region), None).not()];
            if members.iter().any(|&id| self.has_many_turns(id)) {
                is_now.push(Local::Turn(*region, *asker).into());
            }
            block.push(when(
                Expr::all(is_now),
                vec![set(Local::First, Local::Chosen(*region).into())],
            ));
        }
        let mut arms = Vec::new();
        let trigger = |id: TransitionId| (b.chart[id].is_forward, b.chart[id].patterns_text());
        for (_, alike) in grouped(&self.members, &trigger) {
            let tell = observer::tell_of_trigger(b, alike[0]);
            arms.push((alike, tell));
        }
        match arms.as_mut_slice() {
            [(_, only)] => return std::mem::take(only),
            _ => block.push(Op::Choice(Local::First.into(), arms)),
        }
        block
    }

    /// The cuts of one step lie in different regions, so the order of those is theirs.
    pub fn by_cut<'c>(
        &self,
        b: &mut Builder<'c>,
        order: Order,
        work: CutWork<'_, 'c>,
    ) -> Block<'c> {
        let (layout, mut cuts) = (b.layout, Vec::new());
        for &id in &self.members {
            cuts.extend(layout.plan[id].cuts.iter().map(|cut| (id, cut)));
        }
        let mut cuts =
            sorted(cuts, |(_, cut)| layout.regions.of(*cut.range(layout.chart).start()).0);
        if matches!(order, Order::Backwards) {
            cuts.reverse();
        }
        let mut block = Vec::new();
        for (id, cut) in cuts {
            let arms = vec![(vec![id], work(b, id, cut))];
            block.push(Op::Choice(Local::Chosen(Self::region_of(b, id)).into(), arms));
        }
        block
    }

    /// Runs the blocks in the order selected, and holds on to the arguments.
    pub fn act<'c>(&self, b: &mut Builder<'c>) -> Block<'c> {
        let (mut before, mut held) = (Vec::new(), Vec::new());
        for &id in &self.members {
            for (_, field) in actions::arguments(b.chart, id) {
                held.extend((!held.contains(&field)).then_some(field));
            }
        }
        before.extend(held.into_iter().map(|field| Op::Var(Local::Held(field), Expr::None)));
        if self.has_shared_event() {
            before.push(Op::Var(Local::SharedEvent, Expr::Local(Local::Event).some()));
        }
        let (mut block, mut has_declared) = (Vec::new(), false);
        for turn in &self.turns {
            for &id in &turn.members {
                let keeping = self.declare_owned(b, id, &mut block);
                has_declared |= keeping == Keeping::Declared;
                let mut body = observer::tell_of_transition(b, id);
                if self.has_many_turns(id) && !self.acts_in_place {
                    body.append(&mut Self::call_act(b, id));
                } else {
                    let mut actions = actions::actions(b, id, keeping, &mut Pending::new());
                    actions.append(&mut Self::hold_arguments(b, id));
                    let actions = bindings::with_carried(b.chart, id, actions);
                    body.append(&mut bind_again(b, id, self.event_place(id), actions));
                }
                if self.has_many_turns(id) {
                    body = vec![when(Local::Turn(turn.region, turn.asker).into(), body)];
                }
                block.push(Op::Choice(Local::Chosen(turn.region).into(), vec![(vec![id], body)]));
            }
        }
        before.append(&mut if has_declared { vec![Op::Scope(block)] } else { block });
        before
    }

    /// Fields that a block owns but does not move are dropped only after all the blocks. For that they
    /// are declared outside its branch, unless another block means something else by their names.
    fn declare_owned<'c>(
        &self,
        b: &Builder<'c>,
        id: TransitionId,
        block: &mut Block<'c>,
    ) -> Keeping {
        let mut takes = actions::takes(b.layout, id);
        takes.retain(|take| take.leaves.is_some());
        let is_captured =
            |take| self.members.iter().any(|&it| actions::would_capture(b.chart, take, it));
        if takes.is_empty() || takes.iter().any(is_captured) {
            return Keeping::AmongOthers;
        }
        block.extend(takes.into_iter().map(Op::DeclareTaken));
        Keeping::Declared
    }

    fn has_shared_event(&self) -> bool {
        self.binders.len() > 1 && self.binders.iter().any(|&(_, must_leave_it)| !must_leave_it)
            || !self.borrows_event && self.binders.iter().any(|it| self.has_many_turns(it.0))
    }

    fn event_place(&self, id: TransitionId) -> EventPlace {
        if !self.has_shared_event() {
            return EventPlace::Owned;
        }
        EventPlace::Shared { is_taken: !self.binders.contains(&(id, true)), is_lent: false }
    }

    fn call_act<'c>(b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
        let event = binds(b.chart, id).then_some(Expr::Borrow(Local::SharedEvent, true));
        let call = b.call(Job::Act(id), Vec::from_iter(event));
        let locals: Vec<_> =
            actions::arguments(b.chart, id).iter().map(|it| Local::Field(it.1)).collect();
        let mut block =
            vec![if locals.is_empty() { Op::Do(call) } else { Op::Unpack(locals, call) }];
        block.append(&mut Self::hold_arguments(b, id));
        block
    }

    fn hold_arguments<'c>(b: &Builder<'c>, id: TransitionId) -> Block<'c> {
        let hold = |(_, field)| set(Local::Held(field), Expr::Local(Local::Field(field)).some());
        actions::arguments(b.chart, id).into_iter().map(hold).collect()
    }

    fn outcome<'c>(&self, b: &Builder<'c>) -> Block<'c> {
        let mut block = Vec::new();
        for outcome in [Outcome::Moved, Outcome::Handled, Outcome::Unhandled] {
            let (mut giving, give) = (self.members.clone(), || Op::Return(Expr::Outcome(outcome)));
            giving.retain(|&id| step::outcome_of(b, id) == outcome);
            let is_less = |id| step::outcome_of(b, id) < outcome;
            if !self.members.iter().copied().any(is_less) {
                block.push(give());
                break;
            }
            for run in giving.chunk_by(|&x, &y| Self::region_of(b, x) == Self::region_of(b, y)) {
                let chosen = Local::Chosen(Self::region_of(b, run[0]));
                block.push(Op::Choice(chosen.into(), vec![(run.to_vec(), vec![give()])]));
            }
        }
        block
    }
}
