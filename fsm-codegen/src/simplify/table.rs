//! Where an event only maps one leaf to another, looks that up, which leaves no branch to mispredict.

use crate::layout::{Layout, RegionId};
use crate::program::{Block, Call, Expr, Job, Op, Outcome, Patterns, Program, Row, Runs};
use fsm_chart::chart::{EventId, Events, Pattern};

/// Past this many cells a table crowds the cache and slows the build.
const MOST_CELLS: usize = 8192;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let Some(&handle) = program.of_job.get(&Job::Entry(Call::Handle)) else { return };
    if let Some(rows) = rows(layout, program, &program.functions[handle.0].body) {
        program.functions[handle.0].body = vec![Op::LookUp(rows)];
    }
}

fn rows<'c>(layout: &Layout<'c>, program: &Program<'c>, body: &Block<'c>) -> Option<Vec<Row<'c>>> {
    let (chart, cell) = (layout.chart, &layout.cells[layout.cells.root(RegionId::BODY)]);
    let mut columns: Vec<_> = chart.event_ids().map(Some).collect();
    columns.extend(matches!(chart.events, Events::Existing(_)).then_some(None));
    let fits = columns.len() > 1 && columns.len() * cell.variants.len() <= MOST_CELLS;
    let [Op::BeginRun { .. }, Op::Switch(switch)] = body.as_slice() else { return None };
    if !fits || cell.has_data() || layout.regions.are_several() || layout.has_budget {
        return None;
    }
    let mut rows = Vec::new();
    for arm in &switch.arms {
        let mut cells: Vec<Found<'c>> = Vec::new();
        for &event in &columns {
            let found = follow(program, &arm.body, event, Found::default())?;
            if !found.patterns.is_empty() && cells.iter().all(|it| it.rank != found.rank) {
                cells.push(found);
            }
        }
        // An arm for `_` hides those after it, so the arms keep the order in which they are tried.
        let cells = fsm_chart::sorted(cells, |found| found.rank);
        let cells =
            cells.into_iter().map(|it| (Patterns::Written(it.patterns), it.next, it.outcome));
        rows.push(Row { leaves: arm.states.clone(), cells: cells.collect() });
    }
    Some(rows)
}

/// What one event comes to.
struct Found<'c> {
    /// Those of the transition that takes it, if any does.
    patterns: Vec<&'c Pattern>,
    /// How many arms are tried before that one.
    rank: usize,
    next: Option<Expr<'c>>,
    outcome: Outcome,
}

impl Default for Found<'_> {
    fn default() -> Self {
        Self { patterns: Vec::new(), rank: 0, next: None, outcome: Outcome::Unhandled }
    }
}

/// Runs statements for one event, or for any that has no name. It gives up on all but matching and storing.
fn follow<'c>(
    program: &Program<'c>,
    block: &[Op<'c>],
    event: Option<EventId>,
    mut found: Found<'c>,
) -> Option<Found<'c>> {
    match block {
        [Op::Return(Expr::Outcome(outcome))] => Some(Found { outcome: *outcome, ..found }),
        [Op::Return(Expr::Call(callee, _))] => {
            follow(program, &program.functions[callee.0].body, event, found)
        }
        [Op::Store(store), rest @ ..] if matches!(store.value, Expr::Variant(_)) => {
            follow(program, rest, event, Found { next: Some(store.value.clone()), ..found })
        }
        [Op::Match(it)] => {
            let mut taken = None;
            for arm in &it.arms {
                let Patterns::Written(patterns) = &arm.patterns else { return None };
                if arm.guard.is_some()
                    || arm.runs != Runs::Afterwards
                    || patterns.iter().any(|pattern| pattern.payload.is_some())
                {
                    return None;
                }
                let fits =
                    |it: &&Pattern| it.variant.as_ref().is_none_or(|(id, _)| Some(*id) == event);
                if taken.is_none() && patterns.iter().any(fits) {
                    found.patterns = patterns.clone();
                    taken = Some(&arm.body);
                }
                found.rank += usize::from(taken.is_none());
                // An arm that no event reaches may still hold user code.
                if arm.body.iter().any(|op| !matches!(op, Op::Store(_) | Op::Return(_))) {
                    return None;
                }
            }
            follow(program, taken.or(it.otherwise.as_ref())?, event, found)
        }
        _ => None,
    }
}
