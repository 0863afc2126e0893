//! `assert never` and `assert can_reach`.
//!
//! A claim is first tried on the least of the machine that it names. Where the answer hangs on a
//! part that was left to fate, that part is added and the search starts again.

mod can_reach;
pub(crate) mod condition;
mod never;
mod wording;

use crate::Facts;
use crate::explore::{
    Doubt, Graph, Meter, Model, NodeId, Outlook, Path, Rules, View, Zones, solve,
};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{ClaimKind, HistoryId, Kind, StateId, TransitionId};
use fsm_chart::diagnostic::Severity;

/// The work that one claim may take.
pub(super) const WORK: usize = 24_000_000;

/// What a search comes to.
enum Verdict {
    True,
    /// With the way to where it is broken.
    False {
        path: Path,
        breach: Breach,
    },
    /// It depends on what no search can know. Without a doubt, that is what counts as being there.
    Open {
        path: Path,
        doubt: Option<Doubt>,
    },
    TooLarge(Bulk),
}

/// What is special about the way that a claim is broken.
#[derive(Clone, Copy, PartialEq)]
enum Breach {
    Plain,
    /// The condition is met only before the machine has settled.
    OnlyPasses,
    /// From the same states there is a way, but only if the timers have other times left.
    Untimely,
}

/// What a search that was too large had to follow.
#[derive(Default)]
struct Bulk {
    regions: Vec<StateId>,
    histories: Vec<HistoryId>,
    timers: Vec<TransitionId>,
    has_deferred: bool,
    has_raised: bool,
}

/// What a search under one view comes to.
enum Finding {
    Final(Verdict),
    /// The verdict stands unless a wider view can remove one of these doubts.
    Doubtful(Verdict, Vec<Doubt>),
}

/// A diagnostic for each claim that is not proved.
pub(super) fn prove(facts: &Facts, mut work: usize) -> Vec<Diagnostic> {
    if facts.chart.claims.is_empty() {
        return Vec::new();
    }
    let (rules, least_work, mut found) = (Rules::new(facts), work / 64, Vec::new());
    // Whether the limit was lowered for the sake of a claim that only got a warning.
    let mut is_lenient = false;
    for claim in &facts.chart.claims {
        let meter = Meter::new(work);
        let verdict = match claim.kind {
            ClaimKind::Never => never::decide(&rules, &claim.condition, &meter),
            ClaimKind::CanReach => can_reach::decide(&rules, &claim.condition, &meter),
        };
        // Otherwise a machine with many claims would take as many times longer to be refused.
        let finding = wording::explain(&rules, claim, verdict, is_lenient);
        if meter.is_empty() {
            work = (work / 8).max(least_work);
            is_lenient |= finding.as_ref().is_none_or(|it| it.severity == Severity::Warning);
        }
        found.extend(finding);
    }
    found
}

/// Widens a view until an attempt is final, or cannot be made so.
fn refine(
    rules: &Rules,
    mut view: View,
    meter: &Meter,
    attempt: &dyn Fn(&mut Graph) -> Finding,
) -> Verdict {
    let (mut verdict, mut can_widen) = follow_blame(rules, &mut view, meter, attempt);
    // Another way may be sure, though nothing that it needs was blamed. That is worth a part of the
    // work.
    meter.lend(|part| {
        while can_widen {
            match follow_blame(rules, &mut view, part, attempt) {
                (Verdict::TooLarge(_), _) => break,
                better => (verdict, can_widen) = better,
            }
        }
    });
    verdict
}

/// Widens a view by the doubts that an attempt blames, for as long as there are any. If the verdict
/// is still open, tells whether the view could then be widened by some other doubt.
fn follow_blame(
    rules: &Rules,
    view: &mut View,
    meter: &Meter,
    attempt: &dyn Fn(&mut Graph) -> Finding,
) -> (Verdict, bool) {
    let chart = rules.facts.chart;
    loop {
        meter.spend(4 * (chart.states.len() + 2 * chart.transitions.len()));
        let current = view.clone();
        let model = Model::new(rules, &current);
        let mut graph = Graph::new(&model, meter);
        match attempt(&mut graph) {
            _ if meter.is_empty() => return (Verdict::TooLarge(Bulk::of(&graph, view)), false),
            Finding::Final(verdict) => return (verdict, false),
            Finding::Doubtful(_, doubts) if view.widen(chart, &doubts) => {}
            Finding::Doubtful(verdict, _) => return (verdict, view.widen(chart, &graph.doubts())),
        }
    }
}

/// Whether the player can force the machine from its start to one of these values at a node.
fn is_forced(graph: &Graph, reached: &[Zones], goal: Vec<Zones>) -> bool {
    !solve(graph, reached, goal, Outlook::Surely)[NodeId::START.0].is_empty()
}

impl Finding {
    /// That of a path which may or may not be real.
    fn open(path: Path, doubts: Vec<Doubt>) -> Self {
        Self::Doubtful(Verdict::Open { path, doubt: doubts.last().copied() }, doubts)
    }
}

impl Bulk {
    fn of(graph: &Graph, view: &View) -> Self {
        let (model, chart) = (graph.model, graph.model.chart);
        let is_region = |&it: &StateId| {
            chart[it].parent.is_some_and(|parent| chart[parent].kind == Kind::Parallel)
                && model.veiled_by[it.0].is_none()
        };
        let mut places = graph.node_ids().filter_map(|node| graph.place(node));
        Self {
            regions: chart.state_ids().filter(is_region).collect(),
            histories: chart.history_ids().filter(|&it| model.follows(it)).collect(),
            timers: chart.transition_ids().filter(|it| view.clocks[it.0]).collect(),
            has_deferred: view.follows_deferral,
            has_raised: places.any(|place| place.backlog() > 4),
        }
    }
}
