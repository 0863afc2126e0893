//! Polling the `when` of the active states, which adds to the frame's outcome.

use super::builder::{Builder, when};
use super::site::{self, Scope};
use super::tree::Tree;
use super::{search, settle, step, time};
use crate::layout::{Slots, is_hold, is_when};
use crate::program::{Block, Clock, Expr, Label, Local, Op, Runtime};
use fsm_chart::chart::{StateId, TransitionId};

pub fn poll<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    let is_busy = |id| !layout.own(id, is_when).is_empty() || !layout.marks.own(id).is_empty();
    let mut block =
        Vec::from_iter((layout.marks.len > 0).then(|| Op::Do(Runtime::ClearMarks.bare())));
    block.append(&mut Tree::of(&layout.states(&is_busy)).from(
        b,
        StateId::ROOT,
        &mut |b, state, inner| {
            let own = poll_state(b, state);
            let own =
                search::unless_finished(b, state, vec![Op::Labeled(Label::State(state), own)]);
            let is_left = was_exited(b, state);
            vec![when(is_left.clone().not(), vec![own]), when(is_left.not(), inner)]
        },
    ));
    block
}

/// Whether a state has been exited, or entered, since polling began.
fn was_exited<'c>(b: &Builder<'c>, state: StateId) -> Expr<'c> {
    let mark = Slots::of(b.layout.marks.own(state));
    mark.map_or(Expr::Bool(false), |mark| Expr::Clock(Clock::IsMarked, mark, Vec::new()))
}

fn poll_state<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let (chart, own, mut block) = (b.chart, b.layout.own(state, is_when), Vec::new());
    for (at, &id) in own.iter().enumerate() {
        let condition = site::guard(chart, id).unwrap_or(Expr::Bool(true));
        let mut fire = fire(b, id, &own[at + 1..]);
        let Some(delay) = chart[id].trigger.delay() else {
            block.push(when(condition, fire));
            continue;
        };
        let count = time::timer(b, id);
        let clock = |clock, arguments| Expr::Clock(clock, count, arguments);
        let stop = || Op::Do(clock(Clock::Release, Vec::new()));
        let mut start = Vec::new();
        let length = Scope::new(state).nanos(chart, delay, &mut start);
        start.push(Op::Do(clock(Clock::Start, vec![length])));
        fire.insert(0, stop());
        let counting = vec![
            when(clock(Clock::IsRunning, Vec::new()).not(), start),
            when(clock(Clock::IsDue, Vec::new()), fire),
        ];
        block.push(Op::If(condition, counting, vec![stop()]));
    }
    block
}

/// One with a target ends its state's turn, which starts the counts of the `later` ones again.
fn fire<'c>(b: &mut Builder<'c>, id: TransitionId, later: &[TransitionId]) -> Block<'c> {
    let (layout, source) = (b.layout, b.chart[id].source);
    let end_turn = || Op::Break(Label::State(source));
    let (has_target, mut block) = (!b.chart[id].targets.is_empty(), Vec::new());
    // Leaving the state would stop those counts too, but a budget may refuse the step.
    if has_target && (layout.has_budget || !layout.plan[id].exits(b.chart, source)) {
        let is_counting = |it: &&TransitionId| is_hold(&b.chart[**it].trigger);
        let ends = [later.iter().find(is_counting), later.iter().rfind(is_counting)];
        let [first, last] = ends.map(|end| end.map(|&it| time::timer(b, it)));
        block.extend(
            Slots::union(first, last).map(|it| Op::Do(Expr::Clock(Clock::Release, it, Vec::new()))),
        );
    }
    block.extend(search::is_already_there(b, id).map(|is_there| when(is_there, vec![end_turn()])));
    block.extend(settle::spend(b, Local::Outcome.into()));
    let (mut step, outcome) = step::take(b, id);
    block.append(&mut step);
    block.append(&mut settle::add_step(b, outcome));
    if layout.needs.settling() {
        block.extend(settle::return_on_fault(b));
    }
    block.push(match has_target {
        false => when(was_exited(b, source), vec![end_turn()]),
        true if layout.marks.len > 0 => end_turn(),
        true => Op::Break(Label::Region(layout.regions.of(source))),
    });
    block
}
