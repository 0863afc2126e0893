//! What the histories with `#[fsm(keep)]` put aside, and at which transitions.

use super::{CellId, FieldId, Layout};
use fsm_chart::Chart;
use fsm_chart::chart::{HistoryId, StateId, TransitionId};
use fsm_chart::plan::Fill;

/// An enum in the machine's struct for the fields that a history keeps out of one cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Aside {
    pub history: HistoryId,
    pub cell: CellId,
}

impl Aside {
    /// Where a state's fields are put, if any are.
    pub fn of(layout: &Layout<'_>, state: StateId) -> Option<Self> {
        let history =
            layout.chart.keeper(state).filter(|_| !fields(layout.chart, state).is_empty())?;
        Some(Self { history, cell: layout.cells.of(state) })
    }

    /// All of a machine's, with inner before outer as they are dropped.
    pub fn all(layout: &Layout<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        for aside in layout.chart.state_ids().filter_map(|state| Self::of(layout, state)) {
            all.extend((!all.contains(&aside)).then_some(aside));
        }
        all.reverse();
        all
    }

    /// Its variants.
    pub fn states(self, layout: &Layout<'_>) -> Vec<StateId> {
        layout.states(&|state| Self::of(layout, state) == Some(self))
    }
}

/// The fields of a state that a history would keep. A child starts afresh.
pub fn fields(chart: &Chart, state: StateId) -> Vec<FieldId> {
    let mut fields = FieldId::all_of(chart, state);
    fields.retain(|field| !field.get(chart).is_child);
    fields
}

/// Whether a transition puts a state's data aside, should that be active.
pub fn is_put_aside_by(layout: &Layout<'_>, state: StateId, id: TransitionId) -> bool {
    let chart = layout.chart;
    chart.keeper(state).is_some_and(|history| layout.plan[id].exits(chart, chart[history].parent))
}

/// The histories that a transition may put data into, inner first.
pub fn filled_by(layout: &Layout<'_>, id: TransitionId) -> Vec<HistoryId> {
    let chart = layout.chart;
    let mut histories: Vec<_> = chart.history_ids().filter(|&it| chart[it].keeps).collect();
    histories.retain(|&it| {
        let parent = chart[it].parent;
        layout.plan[id].exits(chart, parent) && chart.can_coexist(parent, chart[id].source)
    });
    fsm_chart::sorted(histories, |&it| chart.states.len() - chart[it].parent.0)
}

/// The state's keeping history, if a fill of that state leads through it.
pub fn resumed_by(layout: &Layout<'_>, state: StateId, fill: &Fill) -> Option<HistoryId> {
    match *fill {
        Fill::Initial => resumed_by(layout, state, layout.plan.initial(state)),
        Fill::History(history) => layout.chart[history].keeps.then_some(history),
        Fill::Children(_) => None,
    }
}
