//! One compiled chart of the batch, and how its failures are shown.

use crate::batch::BATCH;
use crate::context::Cx;
use crate::crowds::{self, Agents};
use crate::generated::{Crowd, Generated};
use crate::model::Model;
use crate::opening::Opening;
use crate::saves::Reloading;
use crate::script::{Row, Script, Started};
use fsm_random::{Dressing, Sample};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The calls in a script.
const LENGTH: usize = 60;

type Start = fn(&Opening, &mut Cx) -> Started<'static>;
type StartCrowd = fn(&[&Opening], &mut [Cx]) -> Box<dyn Agents>;

/// A generated machine, and what it was made from.
pub struct Case {
    seed: u64,
    dressing: Dressing,
    pub start: Start,
    /// With `#[fsm(serde)]`, starts one that is saved and loaded between calls.
    pub start_reloading: Option<Start>,
    /// With `#[fsm(crowd)]`, starts one for each context.
    pub start_crowd: Option<StartCrowd>,
}

impl Case {
    pub const fn of<M: Generated>(seed: u64, dressing: Dressing) -> Self {
        let start: Start = |opening, cx| Ok(Box::new(M::begin(opening, cx)?));
        Self { seed, dressing, start, start_reloading: None, start_crowd: None }
    }

    pub const fn saved<M: Generated + Serialize + DeserializeOwned>(self) -> Self {
        Self { start_reloading: Some(Reloading::<M>::start), ..self }
    }

    pub const fn crowded<M: Crowd>(self) -> Self {
        Self { start_crowd: Some(crowds::start::<M>), ..self }
    }
}

/// A case, with its chart made again for the interpreter.
pub struct Trial {
    pub case: &'static Case,
    pub sample: Sample,
    pub model: Model,
}

impl Trial {
    pub fn scripts(&self, count: u64) -> impl Iterator<Item = Script> {
        (0..count).map(|seed| self.model.script(seed, LENGTH, &self.sample))
    }

    pub fn generated(&self, script: &Script) -> Vec<Row> {
        script.run(self.case.start)
    }

    pub fn interpreted(&self, script: &Script) -> Vec<Row> {
        script.run(|opening, cx| self.model.start(opening, cx))
    }
}

/// Tries a property on each chart that it applies to, and names all that fail.
pub fn for_each_chart(applies: impl Fn(&Trial) -> bool, property: impl Fn(&Trial)) {
    let (mut tried, mut failed) = (0, Vec::new());
    for case in BATCH {
        let sample = Sample::with_extras(case.seed, case.dressing);
        let trial = Trial { case, model: Model::new(&sample), sample };
        if applies(&trial) {
            tried += 1;
            if catch_unwind(AssertUnwindSafe(|| property(&trial))).is_err() {
                eprintln!(
                    "in FSM_SEED={}, {:?}:\n{}",
                    case.seed, case.dressing, trial.sample.source
                );
                failed.push((case.seed, case.dressing));
            }
        }
    }
    assert!(failed.is_empty(), "{} of {tried} charts failed: {failed:?}", failed.len());
    assert!(tried > 0, "the property applies to no chart of the batch; raise FSM_CHARTS");
}

/// Panics if two ways of running a script differ, showing the fewest calls that make them.
pub fn assert_same(
    script: Script,
    expected: impl Fn(&Script) -> Vec<Row>,
    found: impl Fn(&Script) -> Vec<Row>,
) {
    let differs = |script: &Script| expected(script) != found(script);
    if !differs(&script) {
        return;
    }
    let script = script.shrink(differs);
    let (expected, found) = (expected(&script), found(&script));
    let at = expected.iter().zip(&found).take_while(|(a, b)| a == b).count();
    let calls = script.calls.iter().map(|call| format!("{call:?}"));
    let calls =
        [format!("{:?}", script.opening)].into_iter().chain(calls).chain(["Stop".to_owned()]);
    let story: String = calls
        .zip(&expected[..=at])
        .map(|(call, row)| format!("  {call} leads to {:?}\n", row.view.leaves))
        .collect();
    let (mut expected, mut found) = (expected[at].clone(), found[at].clone());
    let common = expected.log.iter().zip(&found.log).take_while(|(a, b)| a == b).count();
    found.log.drain(..common);
    let common: Vec<_> = expected.log.drain(..common).collect();
    panic!(
        "script {}:\n{story}both log {common:?}\nthen expected {expected:?}\n    but found {found:?}",
        script.seed
    );
}
