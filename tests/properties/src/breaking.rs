//! A call that panics or is cancelled leaves a machine that works, or one that says it is poisoned.

use crate::case::{Trial, for_each_chart};
use crate::context::{Cx, Lease, Record, Token};
use crate::fuse::{Fuse, Point};
use crate::legality::is_legal;
use crate::model::{Model, Stage};
use crate::opening::Opening;
use crate::pairing::{Past, assert_tokens_are_held, whole_children};
use crate::script::{Call, Failure, Row, Script, Started, Subject, View};
use fsm_chart::chart::{Delay, StateId, Trigger};
use std::time::Duration;

/// How many points of each kind are tried in one script.
const TRIES: usize = 12;

/// A machine whose last call broke off.
struct Wreck<'a> {
    machine: Box<dyn Subject + 'a>,
    cx: Cx,
    /// What that call logged.
    log: Vec<Record>,
    /// The calls to come. The first only shows whether the machine is poisoned.
    rest: Vec<Call>,
}

impl<'a> Wreck<'a> {
    fn new(
        script: &Script,
        mut fuse: Fuse,
        start: impl Fn(&Opening, &mut Cx) -> Started<'a>,
    ) -> Self {
        let mut cx = Cx::new(script.seed);
        let mut machine = start(&script.opening, &mut cx).expect("a script with calls has started");
        let mut calls = script.calls.iter().copied();
        let mut is_whole = |call: Call| {
            cx.log.clear();
            cx.counts_tokens = call != Call::Restart;
            fuse.guard(|| machine.call(call, &mut cx)).is_some()
        };
        assert!(!calls.all(&mut is_whole), "the fuse never blew");
        let rest = [Call::Update(Duration::ZERO)].into_iter().chain(calls.take(12)).collect();
        Self { machine, log: std::mem::take(&mut cx.log), cx, rest }
    }

    fn go_on(self) -> Vec<Row> {
        Script { seed: 0, opening: Opening::Start, calls: self.rest }.go_on(self.machine, self.cx)
    }
}

/// The states are a legal combination, in which each literal `every` runs.
fn assert_sound(model: &Model, view: &View, past: Past) {
    let chart = &model.compiled.chart;
    assert!(is_legal(model, view), "{view:?} is not legal");
    whole_children(model, view, past).for_each(|(child, view)| assert_sound(child, view, past));
    for id in chart.transition_ids().filter(|&id| chart.is_head(id) && !view.is_finished) {
        let source = chart[id].source;
        if matches!(chart[id].trigger, Trigger::Every(Delay::Literal { .. }))
            && (source == StateId::ROOT || view.active.contains(&model.place(source)))
        {
            assert!(view.timers.iter().any(|it| it.0 == id.0), "{id:?} is stopped in {view:?}");
        }
    }
}

/// Nothing works but `restart`, which runs no exit hook and so is a fresh start.
fn assert_restarts(trial: &Trial, script: &Script, mut wreck: Wreck<'_>) {
    for &call in wreck.rest.iter().filter(|&&call| call != Call::Restart) {
        assert_eq!(wreck.machine.call(call, &mut wreck.cx), Err(Failure::Poisoned), "{call:?}");
    }
    assert_eq!(wreck.cx.log, []);
    let mut cx = Cx::new(script.seed);
    cx.counts_tokens = false;
    let short = Script { opening: Opening::Start, calls: script.calls[..12].to_vec(), ..*script };
    let restarted = wreck.machine.call(Call::Restart, &mut cx);
    // This ends the machine, whose tokens would be counted with the interpreter's.
    let found = short.go_on(wreck.machine, cx);
    let expected = trial.interpreted(&short);
    assert_eq!(restarted, expected[0].verdict);
    if restarted.is_ok() {
        assert_same_rows(&expected, &found, "after a restart");
    }
}

fn assert_same_rows(expected: &[Row], found: &[Row], when: &str) {
    assert_eq!(found.len(), expected.len());
    for (at, (expected, found)) in expected.iter().zip(found).enumerate() {
        assert_eq!(found, expected, "row {at} {when}");
    }
}

/// A kept event has to be taken out for code that may move it, and a panic there loses it.
fn may_lose_its_event(model: &Model) -> bool {
    let mut on_events =
        model.compiled.chart.transitions.iter().filter(|it| !it.trigger.patterns().is_empty());
    model.offers_kept.get() && on_events.any(|it| !it.work.is_empty())
}

/// Whether the interpreter's call broke off while fields were changing hands, here or in a child.
pub fn may_lack_fields(model: &Model) -> bool {
    let has_fields = model.compiled.chart.states.iter().any(|it| !it.fields.is_empty());
    let in_child = model.calling.get().is_some_and(|it| may_lack_fields(&model.children[&it]));
    in_child
        || match model.stage.get() {
            Stage::Actions { own_fields } => own_fields,
            Stage::Entries => has_fields,
            Stage::BetweenSteps | Stage::Firing | Stage::Exits => false,
        }
}

fn assert_survives(trial: &Trial, script: &Script, fuse: Fuse) {
    let mut model = Wreck::new(script, fuse, |opening, cx| trial.model.start(opening, cx));
    let (log, stage) = (std::mem::take(&mut model.log), trial.model.stage.get());
    let may_be_poisoned = may_lack_fields(&trial.model);
    // The interpreter's parent does not hear how far a child came whose call broke off.
    let is_predictable = stage == Stage::BetweenSteps
        && trial.model.calling.get().is_none()
        && !may_lose_its_event(&trial.model);
    let expected = is_predictable.then(|| model.go_on());

    let mut wreck = Wreck::new(script, fuse, trial.case.start);
    assert_eq!(wreck.log, log, "before the break");
    if let Some(expected) = expected {
        return assert_same_rows(&expected, &wreck.go_on(), "after a break between steps");
    }
    let view = wreck.machine.view();
    assert!(is_legal(&trial.model, &view), "{view:?} is not legal");
    let tokens = Token::alive();
    if wreck.machine.call(wreck.rest[0], &mut wreck.cx) == Err(Failure::Poisoned) {
        let chart = &trial.model.compiled.chart;
        let has_fields = view.active.iter().any(|&it| !chart.states[it].fields.is_empty());
        assert!(
            may_be_poisoned && (has_fields || stage != Stage::Entries),
            "poisoned in {stage:?}"
        );
        return assert_restarts(trial, script, wreck);
    }
    let is_interrupted =
        trial.model.compiled.chart.can_be_cancelled && view.next_deadline == Some(Duration::ZERO);
    let past = if is_interrupted { Past::Interrupted } else { Past::Broken };
    assert_sound(&trial.model, &view, past);
    assert_tokens_are_held(tokens, &trial.model, &view, past);
    let mut rows = wreck.go_on();
    assert_eq!(rows.pop().map(|stopped| stopped.tokens), Some(0));
    for row in rows {
        assert_ne!(row.verdict, Err(Failure::Poisoned));
        assert_sound(&trial.model, &row.view, Past::Broken);
        assert_tokens_are_held(row.tokens, &trial.model, &row.view, Past::Broken);
    }
}

/// How many points the calls of a script pass.
pub fn count(trial: &Trial, script: &Script, point: Point) -> usize {
    let mut cx = Cx::new(script.seed);
    let Ok(mut machine) = trial.model.start(&script.opening, &mut cx) else { return 0 };
    Fuse::count(point, || script.calls.iter().for_each(|&call| _ = machine.call(call, &mut cx)))
}

fn break_at(point: Point) {
    for_each_chart(
        |trial| trial.scripts(3).any(|script| count(trial, &script, point) > 0),
        |trial| {
            for script in trial.scripts(3) {
                let mut dice = fastrand::Rng::with_seed(script.seed);
                let points = count(trial, &script, point);
                for _ in 0..TRIES.min(points) {
                    let fuse = Fuse { point, passes: dice.u64(..points as u64) as usize };
                    eprintln!("script {}, {fuse:?}", script.seed);
                    assert_survives(trial, &script, fuse);
                    assert_eq!(Token::alive(), 0, "tokens after the machine was dropped");
                    assert_eq!(Lease::alive(), 0, "variables after the machine was dropped");
                }
            }
        },
    );
}

#[test]
fn a_panic_anywhere_leaves_a_sound_machine_or_a_poisoned_one() {
    break_at(Point::Record);
}

#[test]
fn a_cancellation_anywhere_leaves_a_sound_machine_or_a_poisoned_one() {
    break_at(Point::Await);
}
