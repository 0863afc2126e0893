//! What begins ends once, whatever the interpreter says.

use crate::case::for_each_chart;
use crate::context::{Cx, Record, Token};
use crate::opening::Opening;
use crate::script::{Failure, View};
use fsm_chart::chart::{Chart, StateId};
use std::collections::BTreeSet;

/// How many tokens the active states have among their fields.
pub fn tokens_held(chart: &Chart, view: &View) -> isize {
    let fields = view.active.iter().flat_map(|&it| &chart[StateId(it)].fields);
    fields.filter(|field| field.ty.to_string() == "Token").count() as isize
}

#[test]
fn every_enter_is_paired_with_one_exit() {
    for_each_chart(
        |trial| trial.model.compiled.chart.hooks.is_some(),
        |trial| {
            for script in trial.scripts(5) {
                let rows = trial.generated(&script);
                // A start that faults gives no machine, and so nothing to stop.
                if let Err(Failure::Fault(_)) = rows[0].verdict {
                    continue;
                }
                let is_placed = matches!(script.opening, Opening::PlaceIn(_));
                let mut open: BTreeSet<_> =
                    rows[0].view.active.iter().copied().filter(|_| is_placed).collect();
                for row in rows {
                    for record in row.log {
                        match record {
                            Record::Entered(it) => assert!(open.insert(it), "S{it} entered twice"),
                            Record::Exited(it) => assert!(open.remove(&it), "S{it} exited twice"),
                            _ => {}
                        }
                    }
                    assert_eq!(Vec::from_iter(open.clone()), row.view.active);
                }
                assert!(open.is_empty(), "{open:?} outlived the stop");
            }
        },
    );
}

#[test]
fn every_field_is_dropped_once_when_its_state_is_exited_or_its_machine_dropped() {
    for_each_chart(
        |trial| trial.sample.source.contains("Token"),
        |trial| {
            let chart = &trial.model.compiled.chart;
            for script in trial.scripts(5) {
                for row in trial.generated(&script) {
                    let held = tokens_held(chart, &row.view);
                    assert_eq!(row.tokens, held, "tokens in {:?}", row.view.active);
                }
                drop((trial.case.start)(&script.opening, &mut Cx::new(script.seed)));
                assert_eq!(Token::alive(), 0, "tokens after the machine was dropped");
            }
        },
    );
}
