//! Code of the user's that no step can reach.
//!
//! rustc should check it all the same, and should not call what only that code uses dead.

use super::builder::{Builder, when};
use super::line::{Arguments, Entry};
use super::{entries, fill, search, site};
use crate::layout::Mode;
use crate::program::{Block, Cue, Expr, Job, Op, Runtime};
use fsm_chart::chart::TransitionId;

/// Calls of that code, under a condition that is false.
pub fn mention_unused_code<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, chart, mut calls) = (b.layout, b.chart, Vec::new());
    for state in chart.state_ids() {
        let mut jobs = Vec::new();
        if entries::has_entry(b, state) {
            let is_resumed = entries::asks_if_resumed(b, state).then_some(Expr::Bool(false));
            jobs.push((Job::Enter(state), Vec::from_iter(is_resumed)));
        }
        if layout.needs.listens(state) {
            jobs.push((Job::Done(state), Vec::new()));
        }
        if !layout.regions.are_several() && !chart[state].is_leaf() {
            let in_turn =
                layout.classes.ids().filter(|&it| layout.classes[it].rivalry.mode == Mode::InTurn);
            for cue in in_turn.map(Cue::Event).chain([Cue::Always]) {
                let has_code = |&id: &TransitionId| {
                    chart[id].guard.is_some()
                        || !chart[id].work.is_empty()
                        || chart[id].actions().next().is_some()
                };
                if search::candidates(b, state, cue).iter().any(has_code) {
                    jobs.push((
                        Job::From(state, cue),
                        vec![Expr::Never; search::params(cue).len()],
                    ));
                }
            }
        }
        for (job, arguments) in jobs {
            if !b.has(job) {
                calls.push(Op::Do(b.call(job, arguments)));
            }
        }
        let mut ways_in = fill::routes_to(chart, state);
        ways_in.retain(|way| match way.arguments {
            Arguments::Routed(route, codes) => {
                !b.has(Job::Fill(state, Some(route)))
                    && !codes.iter().all(|it| site::is_constant(chart, state, it))
            }
            _ => false,
        });
        if !b.is_built[state.0] && chart[state].fields.iter().any(|field| field.default.is_some()) {
            ways_in.push(Entry { state, arguments: Arguments::Missing, is_ready: false });
        }
        for entry in ways_in {
            calls.push(fill::call_fill(b, entry, layout.cells.inner(state).map(|_| Expr::Never)));
        }
    }
    vec![when(Runtime::Opaque.of(vec![Expr::Bool(false)]), calls)]
}
