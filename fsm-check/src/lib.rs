//! The lints and claims of the `fsm!` compiler.
//!
//! The lints work on the tree of states, in time close to its size, and take every guard for one
//! that may go either way, and any outcome of a choice for the one that is taken. A child machine
//! may finish or fail at any time or never. Claims are decided in `claims`, by the search in
//! `explore`.
//!
//! This is a crate of its own so that it builds beside the generator. It serves the macro and
//! `cargo fsm`, which pin its exact version. Programs depend on `fsm-core` instead.

mod alternatives;
mod catches;
mod claims;
mod covered;
mod dead_ends;
mod duplicates;
mod event_set;
mod explore;
mod failures;
mod handlers;
mod lapses;
mod late_failure;
mod loops;
mod queue;
mod reach;
mod report;
mod restarted_await;
mod restless;
mod resumptions;
mod rivals;
mod shadowing;
#[cfg(test)]
mod tests;
mod timers;
mod unhandled;
mod values;

use failures::Failures;
use fsm_chart::chart::{Chart, TransitionId};
use fsm_chart::configuration::Configuration;
use fsm_chart::lint::Lint;
use fsm_chart::{Compiled, Coverage, Diagnostic, Plan};
use handlers::Handlers;
use proc_macro2::TokenStream;
use reach::Reach;
use report::Report;
use std::cell::OnceCell;

/// Parses, resolves, plans and checks the input of one `fsm!`.
pub fn compile(input: TokenStream) -> Compiled {
    let mut compiled = fsm_chart::read(input);
    for machine in compiled.machines.iter_mut().filter(|machine| machine.is_whole) {
        machine.coverage = check(&machine.chart, &machine.plan, &mut compiled.diagnostics);
    }
    compiled
}

/// What both the lints and the claims know of a machine.
struct Facts<'a> {
    chart: &'a Chart,
    plan: &'a Plan,
    handlers: Handlers,
}

/// Where a machine can come to rest, for the lints that are about such places.
struct Rests<'a> {
    facts: &'a Facts<'a>,
    /// For each state, whether it can be active in a settled, unfinished machine.
    can_rest: Vec<bool>,
    combinations: OnceCell<Vec<Configuration>>,
}

impl Rests<'_> {
    /// As many combinations of regions as can be had cheaply. Few machines need them.
    fn combinations(&self) -> &[Configuration] {
        self.combinations.get_or_init(|| explore::some_rests(self.facts))
    }
}

fn check(chart: &Chart, plan: &Plan, diagnostics: &mut Vec<Diagnostic>) -> Vec<Coverage> {
    let mut report = Report::new(chart, diagnostics);
    let has_lints = Lint::ALL.into_iter().any(|lint| report.is_on(lint));
    if !has_lints && chart.claims.is_empty() {
        return Vec::new();
    }
    let facts = Facts { chart, plan, handlers: Handlers::new(chart) };
    let coverage = if has_lints { lint(&facts, &mut report) } else { Vec::new() };
    diagnostics.extend(claims::prove(&facts, claims::WORK));
    coverage
}

fn lint(facts: &Facts, report: &mut Report) -> Vec<Coverage> {
    let chart = facts.chart;
    // A transition that cannot be taken counts as a path here: it is the mistake, not its target.
    let written = Reach::new(facts, |_| true);
    let mut catchers = restless::catchers(facts);
    let failures = Failures::new(facts);
    let (loops, resumed_loops) = loops::find(facts, &catchers, &written, &failures);
    let mut can_rest = restless::can_rest(facts, &catchers);
    // Likewise a loop is the mistake, and not all that it keeps from happening.
    for leaf in loops.iter().flat_map(|cycle| &cycle.leaves) {
        catchers[leaf.0] = None;
        can_rest[leaf.0] = false;
    }
    let can_catch = failures.offered();
    let mut obstacles = shadowing::obstacles(facts, &catchers, &failures.stalled(), &loops);
    for (catch, obstacle) in catches::obstacles(chart, &can_catch) {
        chart.outcomes(catch).for_each(|outcome| obstacles[outcome.0] = Some(obstacle));
    }

    let twins = duplicates::twins(facts);
    duplicates::report(chart, &twins, report);
    shadowing::report(
        facts,
        &obstacles,
        |it| twins[it.0].is_none() && written.has(chart[it].source),
        report,
    );
    written.report(chart, report);
    loops::report(chart, &loops, Report::add, report);
    loops::report(chart, &resumed_loops, Report::advise, report);
    let is_faultless = |it: TransitionId| {
        obstacles[it.0].is_none() && twins[it.0].is_none() && written.has(chart[it].source)
    };
    let is_covered = covered::report(chart, &is_faultless, report);
    rivals::report(facts, &|it| is_faultless(it) && !is_covered[it.0], report);
    queue::report(facts, &is_faultless, report);
    late_failure::report(chart, report);
    restarted_await::report(chart, facts.plan, report);

    if obstacles.iter().any(Option::is_some) {
        Reach::new(facts, |it| obstacles[it.0].is_none()).restrict(&mut can_rest);
    } else {
        written.restrict(&mut can_rest);
    }
    let rests = Rests { facts, can_rest, combinations: OnceCell::new() };
    dead_ends::report(&rests, |it| obstacles[it.0].is_some(), &can_catch, report);
    lapses::report(&rests, &is_faultless, report);
    facts.handlers.report_unused(chart, report);
    unhandled::report(&rests, report)
}
