//! A child does what the same states do in place of its `run`.
//!
//! `docs/children.md` names some differences. Those that would show in most runs are kept out of the
//! charts, where `fsm-random` asks `is_inlinable`. The rest show only in some calls, so a
//! [`Referee`] watches the inlined chart and those calls are left out of the script.

mod queues;
mod referee;

pub use referee::{Deed, Referee};

use crate::batch::FAMILY_SEEDS;
use crate::case::{assert_same_while, for_each_chart};
use crate::context::{Cx, Record};
use crate::model::{Feat, Model, assert_achieved};
use crate::opening::Opening;
use crate::script::{Call, Failure, Row, Script, Subject, View, any_call};
use fsm_random::{Family, Sample};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The calls that are tried for a script.
const ATTEMPTS: usize = 70;

/// A family, and the one machine that has all of its states.
struct Twins<'a> {
    family: &'a Sample,
    model: &'a Model,
    inlined: Model,
}

impl<'a> Twins<'a> {
    fn new(family: &'a Sample, model: &'a Model) -> Self {
        let mut inlined = Model::new(&family.inlined().expect("the family is inlinable"));
        let children = family.members().into_iter().flat_map(|it| &it.children);
        let runners = children.map(|child| inlined.state(child.state)).collect();
        inlined.referee = Some(RefCell::new(Referee::new(runners)));
        Self { family, model, inlined }
    }

    fn referee(&self) -> &RefCell<Referee> {
        self.inlined.referee.as_ref().expect("`new` appointed one")
    }

    /// Makes a call of the inlined chart, and says whether the family has to do the same.
    fn is_fair(&self, machine: &mut dyn Subject, call: Call, cx: &mut Cx) -> bool {
        self.referee().borrow_mut().begin_call(call);
        // Each machine of a family has a queue and a budget of its own.
        !matches!(machine.call(call, cx), Err(Failure::Fault(_)))
            && !self.referee().borrow().objects()
    }

    /// The inlined chart after a script, if the family has to do the same throughout.
    fn replay(&self, script: &Script) -> Option<(Box<dyn Subject + '_>, Cx)> {
        let mut cx = Cx::new(script.seed);
        self.referee().borrow_mut().begin_run();
        let mut machine = self.inlined.start(&script.opening, &mut cx).ok()?;
        let is_fair = !self.referee().borrow().objects()
            && script.calls.iter().all(|&call| self.is_fair(&mut *machine, call, &mut cx));
        is_fair.then_some((machine, cx))
    }

    fn script(&self, seed: u64) -> Option<Script> {
        let mut dice = fastrand::Rng::with_seed(!seed);
        let opening = Opening::any(self.family, &mut dice);
        self.model.placement(opening.goals()).ok()?;
        let mut script = Script { seed, opening, calls: Vec::new() };
        let (mut machine, mut cx) = self.replay(&script)?;
        for _ in 0..ATTEMPTS {
            let Some(call) = any_call(self.family, &machine.view(), &mut dice) else { continue };
            if self.is_fair(&mut *machine, call, &mut cx) {
                script.calls.push(call);
            } else {
                (machine, cx) = self.replay(&script).expect("it was fair before");
            }
        }
        Some(script)
    }

    /// What the two forms have in common.
    fn flatten(&self, mut rows: Vec<Row>) -> Vec<Row> {
        // Inline, what a child's history keeps would outlive the state that runs it.
        let keeps = self.family.members()[1..].iter().any(|it| it.source.contains("keep"));
        for row in &mut rows {
            // A child's fields may go when it is stopped, and inlined ones go after the blocks.
            row.log.iter_mut().for_each(Record::forget_tokens);
            row.tokens = if keeps && !row.view.active.is_empty() { 0 } else { row.tokens };
            if let Ok(outcome) = &mut row.verdict {
                // A child whose call ends in an error has no outcome to hand on.
                outcome.moved &= !outcome.caught;
            }
            let mut active = all_active(&row.view);
            active.sort_unstable();
            let View { is_finished, next_deadline, .. } = row.view;
            row.view = View {
                leaves: active.clone(),
                active,
                is_finished,
                next_deadline,
                ..View::default()
            };
        }
        rows
    }

    /// Gives what the children did in those runs.
    fn assert_alike(
        &self,
        scripts: u64,
        inlined: impl Fn(&Script) -> Vec<Row>,
        family: impl Fn(&Script) -> Vec<Row>,
    ) -> Vec<Feat> {
        // Some seeds give a start that the family need not match.
        for script in (0..8 * scripts).filter_map(|seed| self.script(seed)).take(scripts as usize) {
            assert_same_while(
                |it| self.replay(it).is_some(),
                script,
                |it| self.flatten(inlined(it)),
                |it| self.flatten(family(it)),
            );
        }
        self.model.take_feats()
    }
}

fn all_active(view: &View) -> Vec<usize> {
    view.active.iter().copied().chain(view.children.iter().flat_map(all_active)).collect()
}

const BASIC_FEATS: [Feat; 6] = [
    Feat::Forwarded,
    Feat::ForwardedTwice,
    Feat::Fired,
    Feat::Polled,
    Feat::Finished,
    Feat::Stopped,
];

#[test]
fn a_generated_child_does_what_its_states_do_inline() {
    let feats = RefCell::new(Vec::new());
    for_each_chart(
        |trial| trial.case.start_inlined.is_some(),
        |trial| {
            let (twins, case) = (Twins::new(&trial.sample, &trial.model), trial.case);
            let inlined = case.start_inlined.expect("the family is inlinable");
            let starts = [Some(case.start), case.start_reloading, case.start_cloning];
            let starts = Vec::from_iter(starts.into_iter().flatten());
            let family = |script: &Script| {
                // Only the interpreter can tell what the children do.
                trial.interpreted(script);
                script.run(starts[script.seed as usize % starts.len()])
            };
            feats.borrow_mut().extend(twins.assert_alike(18, |it| it.run(inlined), family));
        },
    );
    assert_achieved(&feats.borrow(), &BASIC_FEATS, 3);
}

/// It needs no compiler, so it can be tried on more families than the batch has.
#[test]
fn an_interpreted_child_does_what_its_states_do_inline() {
    let mut feats = Vec::new();
    for seed in FAMILY_SEEDS.start..FAMILY_SEEDS.end + 20 {
        let family = Sample::with_children(seed, Family::Inlinable);
        let model = Model::new(&family);
        let twins = Twins::new(&family, &model);
        let run = |model: &Model, it: &Script| it.run(|opening, cx| model.start(opening, cx));
        let compare = || twins.assert_alike(3, |it| run(&twins.inlined, it), |it| run(&model, it));
        let outcome = catch_unwind(AssertUnwindSafe(compare));
        feats.extend(
            outcome.unwrap_or_else(|_| panic!("in family {seed}:\n{}", family.whole_source())),
        );
    }
    assert_achieved(&feats, &BASIC_FEATS, 10);
    assert_achieved(&feats, &[Feat::Deferred, Feat::Failed], 1);
}
