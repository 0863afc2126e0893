//! One compiled chart of the batch, and how its failures are shown.

use crate::batch::BATCH;
use crate::clones::Cloning;
use crate::context::Cx;
use crate::crowds::{self, Agents};
use crate::generated::{Crowd, Generated};
use crate::model::Model;
use crate::opening::Opening;
use crate::patches::{Patched, Versions};
use crate::saves::Reloading;
use crate::script::{Row, Script, Started};
use fsm_random::{Dressing, Family, Sample};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The calls in a script.
const LENGTH: usize = 60;

type Start = fn(&Opening, &mut Cx) -> Started<'static>;
type StartCrowd = fn(&[&Opening], &mut [Cx]) -> Box<dyn Agents>;

/// What a random chart is made from. Each begins with the seed.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "a small batch may not use it")]
pub enum Recipe {
    Alone(u64, Dressing),
    Parent(u64, Family),
}

impl Recipe {
    pub fn seed(self) -> u64 {
        let (Self::Alone(seed, _) | Self::Parent(seed, _)) = self;
        seed
    }

    fn sample(self) -> Sample {
        match self {
            Self::Alone(seed, dressing) => Sample::with_extras(seed, dressing),
            Self::Parent(seed, family) => Sample::with_children(seed, family),
        }
    }
}

/// A generated machine, and what it was made from.
pub struct Case {
    pub recipe: Recipe,
    pub start: Start,
    /// With `#[fsm(serde)]`, starts one that is saved and loaded between calls.
    pub start_reloading: Option<Start>,
    /// With `#[fsm(serde)]`, it and the machine that a patch makes of it.
    pub versions: Option<Versions>,
    /// With `#[fsm(crowd)]`, starts one for each context.
    pub start_crowd: Option<StartCrowd>,
    /// For a parent, starts one that is cloned between calls.
    pub start_cloning: Option<Start>,
    /// For a parent whose children can be inlined, starts the machine in which they are.
    pub start_inlined: Option<Start>,
}

#[allow(dead_code, reason = "a small batch may not use it")]
impl Case {
    pub const fn of<M: Generated>(recipe: Recipe) -> Self {
        let start: Start = |opening, cx| Ok(Box::new(M::begin(opening, cx)?));
        Self {
            recipe,
            start,
            start_reloading: None,
            versions: None,
            start_crowd: None,
            start_cloning: None,
            start_inlined: None,
        }
    }

    pub const fn cloned<M: Generated + Clone + Debug + PartialEq>(self) -> Self {
        Self { start_cloning: Some(Cloning::<M>::start), ..self }
    }

    pub const fn inlined<M: Generated>(self) -> Self {
        Self { start_inlined: Some(Self::of::<M>(self.recipe).start), ..self }
    }

    pub const fn saved<M: Generated + Serialize + DeserializeOwned>(self) -> Self {
        Self { start_reloading: Some(Reloading::<M>::start), ..self }
    }

    pub const fn patched<M: Generated + Serialize + DeserializeOwned, N: Patched>(self) -> Self {
        Self { versions: Some(Versions::of::<M, N>()), ..self }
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
        let sample = case.recipe.sample();
        let trial = Trial { case, model: Model::new(&sample), sample };
        if applies(&trial) {
            tried += 1;
            if catch_unwind(AssertUnwindSafe(|| property(&trial))).is_err() {
                eprintln!("in {:?}:\n{}", case.recipe, trial.sample.whole_source());
                failed.push(case.recipe);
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
    assert_same_while(|_| true, script, expected, found);
}

/// The same, where only some scripts have to give the same run.
pub fn assert_same_while(
    counts: impl Fn(&Script) -> bool,
    script: Script,
    expected: impl Fn(&Script) -> Vec<Row>,
    found: impl Fn(&Script) -> Vec<Row>,
) {
    let differs = |script: &Script| expected(script) != found(script) && counts(script);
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
