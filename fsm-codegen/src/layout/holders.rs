//! The states in which offering the kept events again could only defer them again.

use super::{Layout, is_defer};
use fsm_chart::chart::{EventId, Events, Pattern, StateId};

/// The outermost of them. With regions, limits or saves, too little is known of what may be kept.
pub fn holders(layout: &Layout<'_>) -> Vec<StateId> {
    let chart = layout.chart;
    if layout.regions.are_several() || layout.needs.expiry || chart.options.serde.is_some() {
        return Vec::new();
    }
    // `None` stands for the events that the machine does not name.
    let mut keepable: Vec<_> = chart.event_ids().map(Some).collect();
    keepable.extend(matches!(chart.events, Events::Existing(_)).then_some(None));
    keepable.retain(|&event| {
        let defers = chart.transitions.iter().filter(|it| is_defer(&it.trigger));
        defers.flat_map(|it| it.trigger.patterns()).any(|pattern| may_match(pattern, event))
    });
    let mut holds = vec![false; chart.states.len()];
    for id in chart.state_ids().rev() {
        holds[id.0] = if chart[id].is_leaf() {
            // The settling that follows each offer tries every `always`, a child's too.
            layout.nearest_always(id).is_none()
                && chart[id].run.is_none()
                && keepable.iter().all(|&event| surely_defers(layout, id, event))
        } else {
            chart[id].children.iter().all(|child| holds[child.0])
        };
    }
    layout.states(&|id| holds[id.0] && chart[id].parent.is_none_or(|parent| !holds[parent.0]))
}

fn may_match(pattern: &Pattern, event: Option<EventId>) -> bool {
    pattern.variant.as_ref().is_none_or(|(named, _)| Some(*named) == event)
}

/// Whether the first pattern that an event meets in a leaf is sure to defer it.
fn surely_defers(layout: &Layout<'_>, leaf: StateId, event: Option<EventId>) -> bool {
    let chart = layout.chart;
    for &id in chart.lineage(leaf).flat_map(|state| &chart[state].transitions) {
        let transition = &chart[id];
        if let Some(pattern) = transition.trigger.patterns().iter().find(|it| may_match(it, event))
        {
            return is_defer(&transition.trigger)
                && transition.guard.is_none()
                && pattern.payload.is_none();
        }
    }
    false
}
