//! Jumping to a state that the caller names.

use super::builder::{Builder, set};
use super::{sequel, settle, step};
use crate::layout::{Settling, of_kind};
use crate::program::{Arm, Block, Expr, Local, Op, Runtime, Subject, Switch};
use fsm_chart::chart::{MAX_DEPTH, StateId, TransitionId, Trigger};
use fsm_chart::sorted;

/// The source is the innermost active state that lists the target.
pub fn goto<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let chart = b.chart;
    let mut ways_to = vec![Vec::new(); chart.states.len()];
    let all = of_kind(chart, |trigger| matches!(trigger, Trigger::Goto));
    for id in sorted(all, |&id| MAX_DEPTH - chart[chart[id].source].depth) {
        chart[id].targets.iter().for_each(|target| ways_to[chart.anchor(target.node).0].push(id));
    }
    let mut arms = Vec::new();
    for target in chart.state_ids().filter(|target| !ways_to[target.0].is_empty()) {
        let mut chain = Vec::new();
        for &id in ways_to[target.0].iter().rev() {
            let is_allowed = match chart[id].source {
                StateId::ROOT if b.layout.needs.finish => Runtime::IsFinished.bare().not(),
                source => b.is_active(source),
            };
            chain = vec![Op::If(is_allowed, jump(b, id, target), chain)];
        }
        arms.push(Arm::new(vec![target], chain));
    }
    let mut block = vec![Op::Var(Local::Step, Expr::UNHANDLED)];
    block.push(Switch::op(Subject::State(Local::State.into()), arms, Vec::new()));
    block.append(&mut settle::end_call(b));
    block
}

/// Asking for a state that is active counts as a step that does nothing.
fn jump<'c>(b: &mut Builder<'c>, id: TransitionId, target: StateId) -> Block<'c> {
    let mut stay = vec![set(Local::Step, Expr::HANDLED)];
    if b.layout.settling == Settling::Direct {
        stay.extend(b.layout.has_budget.then(|| Op::Do(Runtime::Count.of(vec![Expr::HANDLED]))));
        stay.append(&mut sequel::follow(b, StateId::ROOT, Vec::new(), Some(Local::Step)));
    }
    let (mut go, outcome) = step::take(b, id);
    go.push(set(Local::Step, outcome));
    vec![Op::If(b.is_active(target), stay, go)]
}
