//! The checks against runs of the interpreter, on seeded random charts.

use super::gambler::runs;
use super::{compiled, dense};
use crate::Facts;
use crate::claims::condition::value;
use crate::claims::prove;
use crate::handlers::Handlers;
use fastrand::Rng;
use fsm_chart::chart::{StateId, Trigger};
use fsm_chart::configuration::Configuration;
use fsm_chart::lint::Lint;
use fsm_chart::{Diagnostic, Machine};
use fsm_random::{Dressing, Sample, Snippet};
use proc_macro2::Span;
use std::collections::BTreeSet;

const SEEDS: u64 = 240;
const DENSE_SEEDS: u64 = 200;

/// Seeds, sources and snippets. Some of the charts have no choices, resets or errors.
fn samples() -> impl Iterator<Item = (u64, (String, Vec<Snippet>))> {
    let general = (0..SEEDS).map(|seed| {
        let sample = Sample::with_extras(seed, Dressing::ALL[seed as usize % 3]);
        (seed, (sample.source, sample.snippets))
    });
    general.chain((SEEDS..SEEDS + DENSE_SEEDS).map(|seed| (seed, dense::chart(seed))))
}

fn is_at(diagnostic: &Diagnostic, span: Span) -> bool {
    diagnostic.span.byte_range() == span.byte_range()
}

#[test]
fn no_run_contradicts_a_lint() {
    let (mut fired, mut idle_catches, mut idle_choices) = (Vec::new(), 0, 0);
    for (seed, (source, snippets)) in samples() {
        let source = source.replacen("allow(all)", "warn(all)", 1);
        let compiled = compiled(&source);
        let (machine, chart) = (&compiled.machines[0], &compiled.machines[0].chart);
        let runs = runs(machine, &snippets, seed);
        for found in &compiled.diagnostics {
            let state = chart.state_ids().find(|&it| is_at(found, chart[it].name.span()));
            let transition = chart.transition_ids().find(|&it| is_at(found, chart[it].span));
            let is_true = match (found.lint.unwrap(), state, transition) {
                (Lint::UnreachableState, Some(state), _) => !runs.entered.contains(&state),
                (Lint::UnreachableTransition, _, Some(it)) => {
                    idle_catches += usize::from(matches!(chart[it].trigger, Trigger::Catch(_)));
                    idle_choices += usize::from(chart[it].case.is_some());
                    !chart.outcomes(it).any(|outcome| runs.taken.contains(&outcome))
                }
                (Lint::DeadEnd, Some(state), _) if !found.message.contains("can become") => {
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
    assert!(
        idle_catches > 10 && idle_choices > 10,
        "{idle_catches} and {idle_choices} are too few"
    );
}

#[test]
fn no_run_breaks_a_claim_that_was_proved() {
    let (mut proved, mut caught) = (0, 0);
    for (seed, (source, snippets)) in samples() {
        let plain = compiled(&source);
        let chart = &plain.machines[0].chart;
        let runs = runs(&plain.machines[0], &snippets, seed);
        caught +=
            runs.taken.iter().filter(|&&it| matches!(chart[it].trigger, Trigger::Catch(_))).count();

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
        let source = format!("{}{claims}}}", source.trim_end().strip_suffix('}').unwrap());

        // Some of these charts are large, and the test would be slow with the usual limit.
        let claimed = fsm_chart::read(source.parse().unwrap());
        let Machine { chart, plan, .. } = &claimed.machines[0];
        let found = prove(&Facts { chart, plan, handlers: Handlers::new(chart) }, 100_000);
        for claim in &chart.claims {
            if !found.iter().any(|it| is_at(it, claim.span)) {
                let is_broken = runs.settled.iter().any(|it| {
                    value(&claim.condition, &|state| Some(it.is_active(state))) == Some(true)
                });
                assert!(!is_broken, "seed {seed}: {:?}\n{source}", claim.condition);
                proved += 1;
            }
        }
    }
    assert!(proved > 1000, "only {proved} claims were proved");
    assert!(caught > 20, "only {caught} `catch` transitions were taken");
}
