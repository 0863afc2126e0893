//! What begins ends once, whatever the interpreter says.

use crate::case::for_each_chart;
use crate::context::{Cx, Record, Token};
use crate::model::Model;
use crate::opening::Opening;
use crate::script::{Failure, View};
use fsm_chart::chart::StateId;
use std::collections::BTreeSet;

/// How a machine's calls have ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Past {
    Whole,
    /// One broke off, perhaps before an entry could drop what a history had kept.
    Broken,
    /// The same, and the next call is yet to mend it. A child that it is to start lacks its fields.
    Interrupted,
}

/// The children in a view, less any that is blank where its own child should be.
pub fn whole_children<'a>(
    model: &'a Model,
    view: &'a View,
    past: Past,
) -> impl Iterator<Item = (&'a Model, &'a View)> {
    model.running(view).filter(move |(child, view)| {
        past != Past::Interrupted || child.to_run(view).count() == view.children.len()
    })
}

/// How many tokens the active states have among their fields, and with all that could be put aside.
fn tokens_held(model: &Model, view: &View, past: Past) -> (isize, isize) {
    let chart = &model.compiled.chart;
    let is_active = |state: StateId| view.active.contains(&model.place(state));
    let (mut least, mut most) = (0, 0);
    for state in chart.state_ids() {
        let tokens = chart[state].fields.iter().filter(|it| it.ty.to_string() == "Token").count();
        let may_be_aside = chart
            .keeper(state)
            .is_some_and(|it| past != Past::Whole || !is_active(chart[it].parent));
        least += if is_active(state) { tokens as isize } else { 0 };
        most += if is_active(state) || may_be_aside && !view.active.is_empty() {
            tokens as isize
        } else {
            0
        };
    }
    for (child, view) in whole_children(model, view, past) {
        let held = tokens_held(child, view, past);
        least += if past == Past::Interrupted { 0 } else { held.0 };
        most += held.1;
    }
    (least, most)
}

pub fn assert_tokens_are_held(tokens: isize, model: &Model, view: &View, past: Past) {
    let (least, most) = tokens_held(model, view, past);
    assert!(
        (least..=most).contains(&tokens),
        "{tokens} tokens, not {least} to {most}, in {view:?}"
    );
}

/// The active states of those machines that have an observer.
fn observed(model: &Model, view: &View) -> Vec<usize> {
    let own = view.active.iter().copied().filter(|_| model.compiled.chart.hooks.is_some());
    own.chain(model.running(view).flat_map(|(child, view)| observed(child, view))).collect()
}

#[test]
fn every_enter_is_paired_with_one_exit() {
    for_each_chart(
        |trial| trial.model.charts().iter().any(|chart| chart.hooks.is_some()),
        |trial| {
            for script in trial.scripts(5) {
                let rows = trial.generated(&script);
                // A start that faults gives no machine, and so nothing to stop.
                if let Err(Failure::Fault(_)) = rows[0].verdict {
                    continue;
                }
                let is_placed = matches!(script.opening, Opening::PlaceIn(_));
                let mut open: BTreeSet<_> = observed(&trial.model, &rows[0].view)
                    .into_iter()
                    .filter(|_| is_placed)
                    .collect();
                for row in rows {
                    for record in row.log {
                        match record {
                            Record::Entered(it) => assert!(open.insert(it), "S{it} entered twice"),
                            Record::Exited(it) => assert!(open.remove(&it), "S{it} exited twice"),
                            _ => {}
                        }
                    }
                    assert_eq!(open, BTreeSet::from_iter(observed(&trial.model, &row.view)));
                }
                assert!(open.is_empty(), "{open:?} outlived the stop");
            }
        },
    );
}

#[test]
fn every_field_is_dropped_once_when_its_state_is_exited_or_its_machine_dropped() {
    for_each_chart(
        |trial| trial.sample.whole_source().contains("Token"),
        |trial| {
            for script in trial.scripts(5) {
                for row in trial.generated(&script) {
                    assert_tokens_are_held(row.tokens, &trial.model, &row.view, Past::Whole);
                }
                drop((trial.case.start)(&script.opening, &mut Cx::new(script.seed)));
                assert_eq!(Token::alive(), 0, "tokens after the machine was dropped");
            }
        },
    );
}
