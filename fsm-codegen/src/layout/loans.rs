//! What the exits must leave alone, where a transition's bindings may borrow from a field.
//!
//! An exit that took the whole machine would end such a loan. So in such a machine an exit is handed
//! just the fields that its hooks name, and histories are recorded once the bindings have ended.

use super::{FieldId, Regions};
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::{Code, Intrinsic};
use fsm_chart::{Chart, sorted};

/// The fields in sight of a state that some of its code names, outermost first.
fn named_by(chart: &Chart, state: StateId, code: &[&Code]) -> Vec<FieldId> {
    let mut fields: Vec<_> =
        chart.lineage(state).flat_map(|outer| FieldId::all_of(chart, outer)).collect();
    fields.retain(|field| code.iter().any(|code| code.mentions(&unraw(&field.get(chart).name))));
    sorted(fields, |field| field.0.0)
}

/// Whether what a transition works out in its first stage may still borrow a field during its exits.
pub fn may_borrow_fields(chart: &Chart, head: TransitionId) -> bool {
    let transition = &chart[head];
    !transition.work.is_empty()
        && chart.outcomes(head).any(|id| !chart[id].targets.is_empty())
        && !named_by(chart, transition.source, &transition.first_stage()).is_empty()
}

/// The fields that a state's exit is handed, unless it needs more of the machine than those.
pub fn of_exit(chart: &Chart, state: StateId) -> Option<Vec<FieldId>> {
    let hooks = Vec::from_iter(&chart[state].exit);
    let needs_clocks =
        hooks.iter().any(|code| code.uses(Intrinsic::Elapsed) || code.uses(Intrinsic::Reset));
    (!needs_clocks && chart[state].run.is_none()).then(|| named_by(chart, state, &hooks))
}

/// The same for all the exits inside a state. Those must lie in one region, and name no field of
/// their own.
pub fn of_exits_inside(chart: &Chart, regions: &Regions, outer: StateId) -> Option<Vec<FieldId>> {
    let mut all = Vec::new();
    let runs_code = |&it: &StateId| !chart[it].exit.is_empty() || chart[it].run.is_some();
    for state in chart.subtree(outer).skip(1).filter(runs_code) {
        for field in of_exit(chart, state)? {
            all.extend((!all.contains(&field)).then_some(field));
        }
    }
    let are_outer = all.iter().all(|field| field.0 <= outer);
    (are_outer && regions.inside(chart, outer).is_empty()).then(|| sorted(all, |field| field.0.0))
}
