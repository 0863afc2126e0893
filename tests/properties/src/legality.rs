//! The interpreter alone needs no compiler, so it can be tried on many more charts than the batch.

use crate::model::Model;
use crate::script::{Failure, Row, View};
use fsm_chart::chart::{Kind, StateId, TransitionId};
use fsm_random::{Dressing, Family, Sample};

#[test]
fn the_interpreter_rests_only_in_legal_configurations() {
    let (mut caught, mut returned) = (0, 0);
    let dressing = |seed: u64| Dressing::ALL[seed as usize % Dressing::ALL.len()];
    let lone = (0..200).map(|seed| (seed, Sample::with_extras(seed, dressing(seed))));
    let parents = (0..30).map(|seed| (seed, Sample::with_children(seed, Family::Free)));
    for (seed, sample) in lone.chain(parents) {
        let model = Model::new(&sample);
        let mut rows = model.script(seed, 30, &sample).run(|opening, cx| model.start(opening, cx));
        let _stopped = rows.pop();
        for Row { view, verdict, .. } in rows {
            caught += usize::from(verdict.is_ok_and(|outcome| outcome.caught));
            returned += usize::from(matches!(verdict, Err(Failure::Error(_))));
            assert!(is_all_legal(&model, &view), "{view:?} in\n{}", sample.whole_source());
        }
    }
    assert!(caught > 20 && returned > 20, "{caught} errors were caught and {returned} returned");
}

fn is_all_legal(model: &Model, view: &View) -> bool {
    is_legal(model, view) && model.running(view).all(|(child, view)| is_all_legal(child, view))
}

/// A poisoned parent may lack its children, so this says nothing of them.
pub fn is_legal(model: &Model, view: &View) -> bool {
    let chart = &model.compiled.chart;
    let is_active =
        |state: StateId| state == StateId::ROOT || view.active.contains(&model.place(state));
    let has_right_children = |state: StateId| {
        let children = &chart[state].children;
        let wanted = match chart[state].kind {
            _ if !is_active(state) => 0,
            Kind::Parallel => children.len(),
            Kind::Plain | Kind::Final => children.len().min(1),
        };
        children.iter().filter(|&&child| is_active(child)).count() == wanted
    };
    chart.state_ids().all(has_right_children)
        && view.timers.iter().all(|timer| is_active(chart[TransitionId(timer.0)].source))
}
