//! The verdicts on claims, and the lints about regions, against the real graphs of seeded random
//! charts.

use super::census::{Census, census};
use super::compiled;
use super::miniature::miniature;
use crate::claims::condition::value;
use fsm_chart::chart::{Chart, Claim, ClaimKind, TransitionId, Trigger};
use fsm_chart::configuration::Configuration;
use fsm_chart::diagnostic::Severity;

const CHARTS: u64 = 240;
/// A chart with a larger graph is passed over.
const MOST_CALLS: usize = 4_000;

fn is_true(chart: &Chart, census: &Census, claim: &Claim) -> bool {
    let is_met = |it: &Configuration| {
        value(&claim.condition, &|state| Some(it.is_active(state))) == Some(true)
    };
    let nodes = &census.nodes;
    if claim.kind == ClaimKind::Never {
        return !nodes
            .iter()
            .any(|node| is_met(&node.configuration) || node.passed.iter().any(is_met));
    }
    let leads_there = census.leads_to(&|node| node.is_rest && is_met(&node.configuration));
    nodes.iter().zip(leads_there).all(|(node, leads_there)| {
        leads_there || !node.is_rest || node.configuration.is_finished(chart)
    })
}

/// How the claims of one kind have fared.
#[derive(Debug, Default)]
struct Tally {
    proved: usize,
    refuted: usize,
    /// Those with a warning that are true, or false, for every value of the unknowns that was
    /// tried.
    true_but_open: usize,
    false_but_open: usize,
    rightly_open: usize,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

#[test]
fn every_verdict_agrees_with_the_real_graph() {
    let (first, mut searched) = (setting("FSM_SEED", 0), 0);
    let [mut never, mut can_reach] = [Tally::default(), Tally::default()];
    for seed in first..first + setting("FSM_CHARTS", CHARTS) {
        let chart = miniature(seed);
        let plain = compiled(&format!("{}}}", chart.opening));
        let worlds = 0..if chart.has_unknowns { 4 } else { 1 };
        let graphs: Option<Vec<_>> =
            worlds.map(|world| census(&plain.machines[0], &chart, world, MOST_CALLS)).collect();
        // Proofs assume that no call ends in a fault.
        let Some(graphs) = graphs.filter(|it| it.iter().all(|it| !it.has_fault)) else { continue };
        searched += 1;

        let claims = chart
            .conditions
            .iter()
            .map(|it| format!("assert never {it}; assert can_reach {it};\n"));
        let source = format!("{}{}}}", chart.opening, claims.collect::<String>());
        let claimed = compiled(&source);
        let machine = &claimed.machines[0];
        for claim in &machine.chart.claims {
            let truths: Vec<_> =
                graphs.iter().map(|it| is_true(&machine.chart, it, claim)).collect();
            let (is_always, is_ever) = (!truths.contains(&false), truths.contains(&true));
            let tally = if claim.kind == ClaimKind::Never { &mut never } else { &mut can_reach };
            let found = claimed
                .diagnostics
                .iter()
                .find(|it| it.span.byte_range() == claim.span.byte_range());
            let (count, agrees) = match found.map(|it| it.severity) {
                None => (&mut tally.proved, is_always),
                Some(Severity::Error) => (&mut tally.refuted, !is_ever),
                Some(Severity::Warning) if is_always => (&mut tally.true_but_open, true),
                Some(Severity::Warning) if !is_ever => (&mut tally.false_but_open, true),
                Some(Severity::Warning) => (&mut tally.rightly_open, true),
            };
            *count += 1;
            assert!(
                agrees,
                "seed {seed}: {:?} {:?} is {truths:?}\n{found:?}\n{source}",
                claim.kind, claim.condition
            );
        }
    }
    println!("{searched} charts\nnever: {never:?}\ncan_reach: {can_reach:?}");
    for tally in [never, can_reach] {
        assert!(tally.proved > searched / 2 && tally.refuted > searched / 2, "too few: {tally:?}");
        assert!(tally.true_but_open * 20 < tally.proved, "too many are left open: {tally:?}");
    }
}

#[test]
fn no_real_graph_has_a_transition_that_a_lint_rules_out() {
    let (first, mut conflicts, mut defers) = (setting("FSM_SEED", 0), 0, 0);
    for seed in first..first + setting("FSM_CHARTS", CHARTS) {
        let miniature = miniature(seed);
        let source =
            miniature.opening.replace("allow(all)", "allow(all), warn(unreachable_transition)")
                + "}";
        let compiled = compiled(&source);
        let (machine, chart) = (&compiled.machines[0], &compiled.machines[0].chart);
        let count = |words: &str| {
            compiled.diagnostics.iter().filter(|it| it.message.contains(words)).count()
        };
        let counts = (count("loses a conflict"), count("never keeps"));
        let graph = (counts != (0, 0)).then(|| census(machine, &miniature, 0, MOST_CALLS));
        let Some(graph) = graph.flatten() else { continue };
        (conflicts, defers) = (conflicts + counts.0, defers + counts.1);
        for found in &compiled.diagnostics {
            let is_here =
                |it: &TransitionId| chart[*it].span.byte_range() == found.span.byte_range();
            let head = chart.transition_ids().find(is_here).unwrap();
            let is_idle = match &chart[head].trigger {
                Trigger::Defer(patterns, _) if found.message.contains("never keeps") => {
                    let event = patterns[0].variant.as_ref().unwrap().0;
                    !graph.keepers.contains(&(chart[head].source, event))
                }
                _ => !chart.outcomes(head).any(|it| graph.taken.contains(&it)),
            };
            assert!(is_idle, "seed {seed}: {}\n{source}", found.message);
        }
    }
    assert!(conflicts > 2 && defers > 0, "{conflicts} and {defers} are too few");
}
