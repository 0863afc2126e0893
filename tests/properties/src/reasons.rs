//! The observer hears of the guards that the interpreter tries, and of the events that it keeps.

use crate::case::{assert_same, for_each_chart};
use crate::context::{Cx, Record, place};
use crate::script::{Row, Script, Started};
use fsm_core::{Deferral, DeferralKind, State, Trigger};
use std::cell::RefCell;
use std::collections::HashMap;

/// What `on_guard` or `on_deferral` was told.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Guard { transition: usize, held: bool },
    Deferral { kind: DeferralKind, state: usize, event: Option<String> },
}

/// By machine: the names of the kept events, as an observer can follow them.
#[derive(Default)]
pub struct Mirror(HashMap<&'static str, Vec<Option<&'static str>>>);

impl Mirror {
    /// Checks what the interpreter does not tell: the event's place, and the `defer` that keeps it.
    pub fn follow<S: State>(&mut self, it: &Deferral<S>) -> Reason {
        let kept = self.0.entry(S::MACHINE).or_default();
        let trigger = it.transition.and_then(|at| S::transitions().nth(at)).map(|it| it.trigger);
        if matches!(it.kind, DeferralKind::Kept | DeferralKind::KeptAgain) {
            assert!(matches!(trigger, Some(Trigger::Defer(..))), "{it:?}");
            // A machine that has been stopped has dropped its events without a word.
            if it.kind == DeferralKind::Kept && it.place == 0 {
                kept.clear();
            }
            assert!(it.kind == DeferralKind::KeptAgain || it.place == kept.len(), "{it:?}");
            kept.insert(it.place, it.event);
        } else {
            assert_eq!((kept.remove(it.place), trigger), (it.event, None), "{it:?}");
        }
        let event = it.event.map(str::to_owned);
        Reason::Deferral { kind: it.kind, state: place(it.state), event }
    }
}

/// What the observer hears in a run, less the offers that a machine is free to skip.
fn heard<'a>(
    script: &Script,
    start: impl Fn(&crate::opening::Opening, &mut Cx) -> Started<'a>,
) -> Vec<Row> {
    let is = |record: Option<&Record>, wanted| matches!(record, Some(Record::Reason(Reason::Deferral { kind, .. })) if *kind == wanted);
    let mut rows = script.run(|opening, cx| {
        cx.mirror = Some(Mirror::default());
        start(opening, cx)
    });
    for row in &mut rows {
        for record in std::mem::take(&mut row.log) {
            if is(Some(&record), DeferralKind::KeptAgain)
                && is(row.log.last(), DeferralKind::Recalled)
            {
                row.log.pop();
            } else if !matches!(record, Record::Note { .. }) {
                row.log.push(record);
            }
        }
    }
    rows
}

#[test]
fn observers_hear_of_each_guard_and_deferral_that_the_interpreter_has() {
    let (guards, deferrals) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()));
    for_each_chart(
        |trial| trial.model.charts().iter().any(|chart| chart.hooks.is_some()),
        |trial| {
            for script in trial.scripts(10) {
                let expected =
                    |it: &Script| heard(it, |opening, cx| trial.model.start(opening, cx));
                for record in expected(&script).into_iter().flat_map(|row| row.log) {
                    match record {
                        Record::Reason(Reason::Guard { held, .. }) => {
                            guards.borrow_mut().push(held)
                        }
                        Record::Reason(Reason::Deferral { kind, .. }) => {
                            deferrals.borrow_mut().push(kind)
                        }
                        _ => {}
                    }
                }
                assert_same(script, expected, |it| heard(it, trial.case.start));
            }
        },
    );
    assert!([false, true].iter().all(|it| guards.borrow().contains(it)));
    use DeferralKind::*;
    assert!([Kept, Recalled, Expired].iter().all(|it| deferrals.borrow().contains(it)));
}
