//! The names of a machine's parts in a save.

use crate::layout::FieldId;
use fsm_chart::Chart;
use fsm_chart::chart::{Delay, StateId, TransitionId, unraw};

pub fn of_state(chart: &Chart, state: StateId) -> String {
    if state == StateId::ROOT { String::new() } else { unraw(&chart[state].name) }
}

pub fn of_field(chart: &Chart, field: FieldId) -> String {
    format!("{}.{}", of_state(chart, field.0), unraw(&field.get(chart).name))
}

/// A timer is known by its label, or else by what is left of it without user code, so that editing that
/// keeps saves valid.
pub fn of_timer(chart: &Chart, id: TransitionId) -> String {
    let transition = &chart[id];
    if let Some(label) = &transition.label {
        return format!("{}.'{}", of_state(chart, transition.source), unraw(label));
    }
    let mut key =
        format!("{}.{}", of_state(chart, transition.source), transition.trigger.keyword());
    if let Some(Delay::Literal { nanos, .. }) = transition.trigger.delay() {
        key += &format!(" {}", exact(*nanos));
    }
    for (at, target) in chart.outcomes(id).flat_map(|it| &chart[it].targets).enumerate() {
        key += &format!("{} {}", if at == 0 { " =>" } else { "," }, unraw(&target.name));
    }
    key
}

/// A length in the largest unit that divides it, so that `0.5s` and `500ms` are the same timer.
fn exact(nanos: u64) -> String {
    let units = [(1_000_000_000, "s"), (1_000_000, "ms"), (1_000, "us")];
    let (size, unit) = units.into_iter().find(|(size, _)| nanos % size == 0).unwrap_or((1, "ns"));
    format!("{}{unit}", nanos / size)
}
