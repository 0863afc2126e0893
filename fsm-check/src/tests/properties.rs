//! The checks against runs of the interpreter, on seeded random charts.

use super::compiled;
use crate::claims::holds;
use fastrand::Rng;
use fsm_chart::chart::{Chart, EventId, Pattern, StateId, TransitionId};
use fsm_chart::code::{Intrinsic, text};
use fsm_chart::interpret::{Block, Cause, Configuration, Effects, Happening, Host, Interpreter};
use fsm_chart::lint::Lint;
use fsm_chart::{Diagnostic, Machine};
use fsm_random::{Dressing, Sample, Snippet, Test};
use proc_macro2::Span;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::convert::Infallible;
use std::time::Duration;

const SEEDS: u64 = 240;

/// Does at random all that the checks must allow for, and notes what the machine does.
struct Gambler<'a> {
    chart: &'a Chart,
    tests: HashMap<TransitionId, &'a Test>,
    rng: Rng,
    entered: BTreeSet<StateId>,
    taken: BTreeSet<TransitionId>,
    settled: HashSet<Configuration>,
    /// The settled configurations that were later left.
    left: HashSet<Configuration>,
    /// The transitions of leaves that were taken in the run under way.
    recent: BTreeSet<TransitionId>,
    /// Those after which a frame still came to its end.
    outlived: BTreeSet<TransitionId>,
}

/// A variant, and a payload.
type Event = (EventId, u32);

impl Gambler<'_> {
    fn passes(&mut self, test: &Test, machine: &Interpreter<'_, Event>) -> bool {
        match test {
            Test::IsIn(state) => machine.is_in(StateId(*state)),
            Test::IsOut(state) => !machine.is_in(StateId(*state)),
            Test::Both(tests) => tests.iter().all(|test| self.passes(test, machine)),
            Test::Either(tests) => tests.iter().any(|test| self.passes(test, machine)),
            Test::Chance(..) | Test::Older(_) | Test::Pause => self.rng.u8(..5) < 2,
        }
    }

    fn time(&mut self) -> Duration {
        Duration::from_millis([0, 1, 10, 40, 100, 300, 2000][self.rng.usize(..7)])
    }

    fn play(&mut self, machine: &Machine) {
        let (chart, plan) = (&machine.chart, &machine.plan);
        self.recent.clear();
        let Ok(mut running) = Interpreter::start(chart, plan, self) else { return };
        for _ in 0..25 {
            let before = running.configuration().clone();
            self.settled.insert(before.clone());
            let (dt, events) = (self.time(), chart.event_names.len());
            let outcome = match self.rng.u8(..8) {
                0..4 if events > 0 => {
                    running.handle((EventId(self.rng.usize(..events)), self.rng.u32(..3)), self)
                }
                4 => running.goto(StateId(self.rng.usize(1..chart.states.len())), self),
                5 if !chart.phases.is_empty() => running.phase(self.rng.usize(..2), dt, self),
                _ => {
                    let earlier = self.recent.clone();
                    running.update(dt, self).inspect(|_| self.outlived.extend(earlier))
                }
            };
            // The checks say nothing of a machine after a fault.
            if outcome.is_err() {
                return;
            } else if *running.configuration() != before {
                self.left.insert(before);
            }
        }
    }
}

impl Host for Gambler<'_> {
    type Event = Event;
    type Error = Infallible;

    fn variant(&self, event: &Event) -> Option<EventId> {
        Some(event.0)
    }

    fn matches(&mut self, _: TransitionId, pattern: &Pattern, event: &Event) -> bool {
        let number = pattern.text().chars().find_map(|it| it.to_digit(10));
        assert_eq!(number.is_none(), pattern.scan.is_irrefutable);
        number.is_none_or(|number| number == event.1)
    }

    fn catches(&mut self, _: TransitionId, error: &Infallible) -> bool {
        match *error {}
    }

    fn guard(
        &mut self,
        it: TransitionId,
        _: Cause<'_, Event, Infallible>,
        machine: &Interpreter<'_, Event>,
    ) -> Result<bool, Infallible> {
        Ok(self.passes(self.tests[&it], machine))
    }

    fn choose(
        &mut self,
        head: TransitionId,
        _: Cause<'_, Event, Infallible>,
        _: &Interpreter<'_, Event>,
    ) -> Result<TransitionId, Infallible> {
        Ok(TransitionId(head.0 + self.rng.usize(..self.chart.outcomes(head).count())))
    }

    fn duration(&mut self, _: TransitionId, _: &Interpreter<'_, Event>) -> Duration {
        self.time()
    }

    fn hear(&mut self, happening: Happening<'_, Event, Infallible>, _: &Interpreter<'_, Event>) {
        let chart = self.chart;
        match happening {
            Happening::Enter(entry) => _ = self.entered.insert(entry.state),
            Happening::Transition(transition) => {
                self.taken.insert(transition);
                self.recent.extend(chart[chart[transition].source].is_leaf().then_some(transition));
            }
            _ => {}
        }
    }

    fn run(
        &mut self,
        block: Block<'_>,
        _: Cause<'_, Event, Infallible>,
        _: &Interpreter<'_, Event>,
    ) -> Effects<Event, Infallible> {
        let chart = self.chart;
        let mut raised = Vec::new();
        for call in block.code.calls_of(Intrinsic::Raise) {
            let name = call.subject().unwrap().0;
            let event = chart.event_ids().find(|&event| chart[event] == name).unwrap();
            for _ in 0..[0, 0, 1, 2][self.rng.usize(..4)] {
                raised.push((event, self.rng.u32(..3)));
            }
        }
        Effects { raised, ..Effects::default() }
    }
}

fn runs<'a>(machine: &'a Machine, sample: &'a Sample, seed: u64) -> Gambler<'a> {
    let chart = &machine.chart;
    let guards = sample.snippets.iter().filter_map(|snippet| match snippet {
        Snippet::Guard(test) => Some((text(&test.to_string().parse().unwrap()), test)),
        _ => None,
    });
    let guards: HashMap<_, _> = guards.collect();
    let tests =
        chart.transition_ids().filter_map(|it| Some((it, guards[&chart[it].guard_text()?])));
    let mut gambler = Gambler {
        chart,
        tests: tests.collect(),
        rng: Rng::with_seed(seed),
        entered: BTreeSet::new(),
        taken: BTreeSet::new(),
        settled: HashSet::new(),
        left: HashSet::new(),
        recent: BTreeSet::new(),
        outlived: BTreeSet::new(),
    };
    (0..8).for_each(|_| gambler.play(machine));
    gambler
}

fn samples() -> impl Iterator<Item = (u64, Sample)> {
    (0..SEEDS).map(|seed| (seed, Sample::new(seed, Dressing::ALL[seed as usize % 3])))
}

fn is_at(diagnostic: &Diagnostic, span: Span) -> bool {
    diagnostic.span.byte_range() == span.byte_range()
}

#[test]
fn no_run_contradicts_a_lint() {
    let mut fired = Vec::new();
    for (seed, sample) in samples() {
        let source = sample.source.replacen("allow(all)", "warn(all)", 1);
        let compiled = compiled(&source);
        let (machine, chart) = (&compiled.machines[0], &compiled.machines[0].chart);
        let runs = runs(machine, &sample, seed);
        for found in &compiled.diagnostics {
            let state = chart.state_ids().find(|&it| is_at(found, chart[it].name.span()));
            let transition = chart.transition_ids().find(|&it| is_at(found, chart[it].span));
            let is_true = match (found.lint.unwrap(), state, transition) {
                (Lint::UnreachableState, Some(state), _) => !runs.entered.contains(&state),
                (Lint::UnreachableTransition, _, Some(it)) => !runs.taken.contains(&it),
                (Lint::DeadEnd, Some(state), _) => {
                    let is_named =
                        |leaf: StateId| found.message.contains(&format!("`{}`", chart[leaf].name));
                    !runs
                        .left
                        .iter()
                        .any(|it| it.is_active(state) && it.leaves(chart).all(is_named))
                }
                (Lint::EndlessLoop, _, Some(it)) => !runs.outlived.contains(&it),
                _ => continue,
            };
            assert!(is_true, "seed {seed}: {}\n{source}", found.message);
            fired.extend(found.lint);
        }
    }
    for lint in
        [Lint::UnreachableState, Lint::UnreachableTransition, Lint::DeadEnd, Lint::EndlessLoop]
    {
        assert!(fired.contains(&lint), "{lint:?} was never put to the test");
    }
}

#[test]
fn no_run_breaks_a_claim_that_was_proved() {
    let mut proved = 0;
    for (seed, sample) in samples() {
        let plain = compiled(&sample.source);
        let chart = &plain.machines[0].chart;
        let runs = runs(&plain.machines[0], &sample, seed);

        // The narrowest claims that the runs break, and some that they may not.
        let exactly = |configuration: &Configuration| {
            let leaves: Vec<_> =
                configuration.leaves(chart).map(|it| format!("S{}", it.0)).collect();
            leaves.join(" && ")
        };
        let mut conditions: BTreeSet<_> = runs.settled.iter().map(exactly).collect();
        let mut rng = Rng::with_seed(seed);
        for sign in ["", "!"].repeat(10) {
            let (a, b) = (rng.usize(1..chart.states.len()), rng.usize(1..chart.states.len()));
            conditions.insert(format!("S{a} && {sign}S{b}"));
        }
        let claims: String = conditions.iter().map(|it| format!("assert never {it};\n")).collect();
        let source = format!("{}{claims}}}", sample.source.trim_end().strip_suffix('}').unwrap());

        let claimed = compiled(&source);
        for claim in &claimed.machines[0].chart.claims {
            if !claimed.diagnostics.iter().any(|it| is_at(it, claim.span)) {
                let is_broken = runs.settled.iter().any(|it| holds(&claim.condition, it));
                assert!(!is_broken, "seed {seed}: {:?}\n{source}", claim.condition);
                proved += 1;
            }
        }
    }
    assert!(proved > 1000, "only {proved} claims were proved");
}
