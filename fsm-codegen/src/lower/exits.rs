//! Running the `exit` hooks of the states that a step leaves.

use super::builder::{Builder, Lowered};
use super::reset::Occasion;
use super::sequel::Pending;
use super::tree::Tree;
use super::{observer, site};
use crate::layout::{Exits, Settling};
use crate::program::{Block, Expr, Job, Notice, Op, Runtime};
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::plan::Cut;

/// Past this many exits in a line, one shared function is shorter than spelling them out.
const LONGEST_LINE: usize = 6;

fn has_exit(b: &Builder<'_>, id: StateId) -> bool {
    let state = &b.chart[id];
    !state.exit.is_empty()
        || observer::is_observed(b, id)
        || !state.histories.is_empty() && id != StateId::ROOT
        || has_queued_done(b, id)
}

fn has_queued_done(b: &Builder<'_>, id: StateId) -> bool {
    b.layout.settling == Settling::Loop && b.layout.needs.listens(id)
}

pub fn exit<'c>(b: &mut Builder<'c>, id: StateId) -> Lowered<'c> {
    let state = &b.chart[id];
    let (mut body, raised) = site::hooks(b, id, &state.exit, Occasion::Exit);
    body.append(&mut observer::tell_of_state(b, Notice::Exit, id));
    body.extend(observer::set_watch(b, id, false));
    if id != StateId::ROOT {
        body.extend(state.histories.iter().map(|&history| Op::Remember(history)));
    }
    if has_queued_done(b, id) {
        body.push(Op::Do(Runtime::ForgetFinished.of(vec![Expr::State(id)])));
    }
    Lowered::giving(Vec::new(), raised, body)
}

pub fn exit_cut<'c>(
    b: &mut Builder<'c>,
    id: TransitionId,
    cut: &Cut,
    pending: &mut Pending,
) -> Block<'c> {
    let chart = b.chart;
    let Exits { mut inside, mut line } = Exits::new(chart, cut, chart[id].source);
    line.retain(|&state| has_exit(b, state));
    if line.len() > LONGEST_LINE && !line.iter().any(|&state| b.layout.announcers.has(state)) {
        inside = cut.state;
        line.retain(|&state| state == cut.state);
    }
    let mut block = call_exit_inside(b, inside);
    for state in line {
        let call = b.call(Job::Exit(state), Vec::new());
        block.push(site::call_hooks(b, call, &chart[state].exit, pending));
    }
    block
}

pub fn exit_all<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = exit_with_descendants(b, StateId::ROOT);
    block.extend(b.layout.failures.exits.has_any_from(StateId::ROOT).then_some(Op::Check));
    block
}

fn call_exit_inside<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    if b.chart[state].is_leaf() { Vec::new() } else { vec![b.run(Job::ExitInside(state))] }
}

/// What these exits raise is dropped. Where a step needs it, settling is not direct.
fn exit_with_descendants<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let mut block = call_exit_inside(b, state);
    if has_exit(b, state) {
        block.push(b.run(Job::Exit(state)));
    }
    block
}

/// Each outermost state that has something to do on exit sees to those inside it.
pub fn exit_inside<'c>(b: &mut Builder<'c>, outer: StateId) -> Block<'c> {
    let (mut busy, mut next) = (Vec::new(), StateId(outer.0 + 1));
    while next <= b.chart[outer].last {
        if has_exit(b, next) {
            busy.push(next);
            next = b.chart[next].last;
        }
        next.0 += 1;
    }
    let tree = Tree { is_backwards: true, ..Tree::of(&busy) };
    tree.inside(b, outer, &mut |b, state, _| exit_with_descendants(b, state))
}
