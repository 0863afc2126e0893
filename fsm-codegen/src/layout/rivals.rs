//! Which transitions can be selected in one step, and what that asks of the step.
//!
//! The rules select in every region, then run all exits, all blocks and all entries. A set of
//! transitions is taken in turn instead wherever nobody could tell the difference.

use super::{Needs, RegionId, Regions, StateSet, is_always, is_defer};
use fsm_chart::chart::{Kind, StateId, TransitionId};
use fsm_chart::{Chart, Plan};
use std::collections::HashMap;

/// How the transitions for one trigger are selected and taken.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// Each as soon as it is found, as in a hand-written `match`.
    #[default]
    InTurn,
    /// All are selected first, and then go through each stage together.
    Staged,
}

/// How one transition stands to the others that have its trigger.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// Another may be selected in the same step.
    pub has_rival: bool,
    /// Another may be taken in the same step.
    pub has_company: bool,
    /// One that binds may be taken along with it, so it cannot have the event to itself.
    pub shares_event: bool,
}

#[derive(Default)]
pub struct Rivalry {
    pub mode: Mode,
    /// Some member has a `let`, a `try` or a choice.
    pub has_work: bool,
    standings: HashMap<TransitionId, Standing>,
}

impl Rivalry {
    pub fn of(&self, id: TransitionId) -> Standing {
        self.standings.get(&id).copied().unwrap_or_default()
    }

    /// Whether a staged step selects in its own body. Bindings have types that only rustc knows, so no
    /// function could return them.
    pub fn selects_in_place(&self) -> bool {
        self.mode == Mode::Staged && self.has_work
    }

    /// Adds what holds among the transitions for other events.
    pub fn include(&mut self, other: &Self) {
        for (&id, theirs) in &other.standings {
            let ours = self.standings.entry(id).or_default();
            ours.has_rival |= theirs.has_rival;
            ours.has_company |= theirs.has_company;
            ours.shares_event |= theirs.shares_event;
        }
    }
}

/// A part of the tree of regions that a transition exits. Two transitions that are selected
/// together conflict if a reach of one is, or lies inside, a reach of the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reach {
    /// A region's tip, and so every region under it.
    Region(RegionId),
    /// Every region of a parallel state.
    Inside(StateId),
}

impl Reach {
    /// The next larger one.
    pub fn outer(self, chart: &Chart, regions: &Regions) -> Option<Self> {
        match self {
            Self::Region(region) => chart[regions[region].top].parent.map(Self::Inside),
            Self::Inside(parallel) => Some(Self::Region(regions.of(parallel))),
        }
    }
}

pub fn reach(chart: &Chart, plan: &Plan, regions: &Regions, id: TransitionId) -> Vec<Reach> {
    let mut reach = Vec::new();
    for cut in &plan[id].cuts {
        reach.push(match chart[cut.state].kind {
            Kind::Parallel if !cut.inclusive => Reach::Inside(cut.state),
            _ => Reach::Region(regions.of(cut.state)),
        });
    }
    reach
}

/// Whether a transition's pattern may bind part of the event, or of the error.
pub fn binds(chart: &Chart, id: TransitionId) -> bool {
    let trigger = &chart[id].trigger;
    trigger.facts().is_some_and(|it| it.may_bind)
        || trigger.patterns().iter().any(|it| it.scan.may_bind)
}

/// All about a transition that bears on its rivals. Many share one, so few pairs are compared.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Profile {
    region: RegionId,
    /// Its source, if there are regions inside that.
    above_regions: Option<StateId>,
    reach: Vec<Reach>,
    is_guarded: bool,
    defers: bool,
    binds: bool,
    /// It has neither target nor block.
    is_idle: bool,
    /// Which of its stages could be observed.
    exit: bool,
    action: bool,
    entry: bool,
}

pub struct Rivals<'a> {
    chart: &'a Chart,
    pub plan: &'a Plan,
    pub regions: &'a Regions,
    fields: StateSet<'a>,
    exits: StateSet<'a>,
    entries: StateSet<'a>,
}

impl<'a> Rivals<'a> {
    pub fn new(chart: &'a Chart, plan: &'a Plan, regions: &'a Regions, needs: &Needs) -> Self {
        let has_fields = |id: StateId| !chart[id].fields.is_empty();
        let is_seen = |id: StateId| needs.watched[id.0] || has_fields(id);
        let computes_delay = |&id: &TransitionId| {
            chart[id].trigger.delay().is_some_and(|delay| delay.code().is_some())
        };
        let entries = StateSet::new(chart, plan, &|id| {
            let state = &chart[id];
            let runs_code = !state.enter.is_empty() || state.transitions.iter().any(computes_delay);
            runs_code || is_seen(id) || state.kind == Kind::Final
        });
        let exits = StateSet::new(chart, plan, &|id| !chart[id].exit.is_empty() || is_seen(id));
        let fields = StateSet::new(chart, plan, &has_fields);
        Self { chart, plan, regions, fields, exits, entries }
    }

    /// Compares transitions that have one trigger, given in the written order of their sources.
    pub fn among(&self, members: &[TransitionId]) -> Rivalry {
        let has_work = members.iter().any(|&id| !self.chart[id].work.is_empty());
        let mut rivalry = Rivalry { has_work, ..Rivalry::default() };
        if !self.regions.are_several() {
            return rivalry;
        }
        let mut kinds: Vec<(Profile, TransitionId)> = Vec::new();
        let (mut places, mut kind_of) = (HashMap::new(), Vec::new());
        for &id in members {
            let profile = self.profile(id);
            let place = *places.entry(profile.clone()).or_insert(kinds.len());
            if place == kinds.len() {
                kinds.push((profile, id));
            }
            kind_of.push(place);
        }
        let mut standings = vec![Standing::default(); kinds.len()];
        for (early, (first, a)) in kinds.iter().enumerate() {
            for (late, (second, b)) in kinds.iter().enumerate().skip(early + 1) {
                let sources = (self.chart[*a].source, self.chart[*b].source);
                if first.region == second.region || !self.chart.can_coexist(sources.0, sources.1) {
                    continue;
                }
                let go_together =
                    !(first.defers || second.defers || self.plan.conflict(self.chart, *a, *b));
                for at in [early, late] {
                    standings[at].has_rival = true;
                    standings[at].has_company |= go_together;
                    standings[at].shares_event |= go_together && first.binds && second.binds;
                }
                if !self.keep_apart([*a, *b]) || would_show(first, second) {
                    rivalry.mode = Mode::Staged;
                }
            }
        }
        for (&id, kind) in members.iter().zip(kind_of) {
            rivalry.standings.insert(id, standings[kind]);
        }
        rivalry
    }

    fn profile(&self, id: TransitionId) -> Profile {
        let (chart, transition) = (self.chart, &self.chart[id]);
        let source = transition.source;
        Profile {
            region: self.regions.of(source),
            above_regions: (!self.regions.inside(chart, source).is_empty()).then_some(source),
            reach: reach(chart, self.plan, self.regions, id),
            is_guarded: transition.is_guarded() || !chart.work(id).is_empty(),
            defers: is_defer(&transition.trigger),
            binds: binds(chart, id),
            is_idle: transition.targets.is_empty() && transition.block.is_none(),
            exit: self.exits.may_be_exited_by(id),
            action: transition.actions().next().is_some(),
            // Fields are dropped after every block, which is as late as an entry.
            entry: self.entries.may_be_entered_by(id) || self.fields.may_be_exited_by(id),
        }
    }

    /// Whether each of two rivals could be a step of its own, but for the order of their code.
    fn keep_apart(&self, pair: [TransitionId; 2]) -> bool {
        let chart = self.chart;
        let common = chart.common_ancestor(chart[pair[0]].source, chart[pair[1]].source);
        let keeps_to_its_region = |id: TransitionId| {
            let stays_in = |it| self.plan[id].cuts.iter().all(|cut| chart.holds(it, cut.state));
            // The `always` of all regions count as one step.
            !is_defer(&chart[id].trigger)
                && !is_always(&chart[id].trigger)
                && chart.child_toward(common, chart[id].source).is_some_and(stays_in)
        };
        // Observers are told once that a step begins.
        chart.hooks.is_none() && keeps_to_its_region(pair[0]) && keeps_to_its_region(pair[1])
    }
}

/// Whether taking the first of two rivals before looking at the second could be noticed.
fn would_show(first: &Profile, second: &Profile) -> bool {
    let would_reorder = second.is_guarded && !first.is_idle
        || second.exit && (first.exit || first.action || first.entry)
        || second.action && first.entry;
    // An `ignore` in one region should not stop another from moving a payload out.
    would_reorder || first.binds && second.is_idle || second.binds && first.is_idle
}
