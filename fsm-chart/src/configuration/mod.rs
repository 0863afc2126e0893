//! Which states are active and what the histories remember, with the parts of a step that need no
//! more than that.

mod state_set;

use self::state_set::StateSet;
use crate::chart::{Chart, HistoryId, Kind, StateId, TransitionId};
use crate::plan::{Fill, Plan};
use crate::sorted;

/// The active states, the machine's body among them, and the memory of each history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Configuration {
    active: StateSet,
    /// The children, or for a deep history all the descendants, that were last active.
    memories: Box<[Option<StateSet>]>,
}

/// What one step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The states exited, in order.
    pub exits: Vec<StateId>,
    /// The states entered, in order.
    pub entries: Vec<Entry>,
    /// The states that `done` is queued for, in order.
    pub dones: Vec<StateId>,
}

/// A state to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The state.
    pub state: StateId,
    /// What leads there, and so holds its arguments if it takes any.
    pub route: Route,
}

/// What leads into a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The start of the machine, which leads into its body and to any targets of `start_in`.
    Start,
    /// The targets of a transition.
    Transition(TransitionId),
    /// The `initial` of this state, written or not.
    Initial(StateId),
    /// The default targets of a history.
    Default(HistoryId),
    /// What a history recorded.
    Memory(HistoryId),
}

impl Configuration {
    /// A machine before its start: nothing is active and nothing is remembered.
    pub fn empty(chart: &Chart) -> Self {
        Self { active: StateSet::new(chart), memories: vec![None; chart.histories.len()].into() }
    }

    /// A machine that has entered its initial states and has yet to settle.
    pub fn start(chart: &Chart, plan: &Plan) -> (Self, Step) {
        let mut started = Self::empty(chart);
        let entries = started.first_entries(chart, plan);
        let dones = started.enter_all(chart, &entries);
        (started, Step { exits: Vec::new(), entries, dones })
    }

    /// Exits and enters all that these transitions do. No two of them may conflict.
    pub fn take(&mut self, chart: &Chart, plan: &Plan, taken: &[TransitionId]) -> Step {
        let exits = self.exits(chart, plan, taken);
        self.record(chart, &exits);
        for &state in &exits {
            self.exit(state);
        }
        let entries = self.entries(chart, plan, taken);
        let dones = self.enter_all(chart, &entries);
        Step { exits, entries, dones }
    }

    /// Whether a state is active.
    pub fn is_active(&self, state: StateId) -> bool {
        self.active.contains(state)
    }

    /// The active states in written order, starting with the body.
    pub fn active(&self) -> impl Iterator<Item = StateId> + Clone {
        self.active.iter()
    }

    /// The active leaves in written order.
    pub fn leaves(&self, chart: &Chart) -> impl Iterator<Item = StateId> + Clone {
        self.active().filter(|&state| chart[state].is_leaf())
    }

    /// Whether a top-level final state is active.
    pub fn is_finished(&self, chart: &Chart) -> bool {
        self.active().nth(1).is_some_and(|top| chart[top].kind == Kind::Final)
    }

    /// Whether a state's active child is final, or it is parallel and that holds of each region.
    pub fn is_done(&self, chart: &Chart, state: StateId) -> bool {
        let mut children = chart[state].children.iter();
        if chart[state].kind == Kind::Parallel {
            children.all(|&region| self.is_done(chart, region))
        } else {
            children.any(|&child| chart[child].kind == Kind::Final && self.is_active(child))
        }
    }

    /// Whether an `always` or `when` would lead where the machine is, and so is not taken.
    pub fn is_already_there(&self, plan: &Plan, transition: TransitionId) -> bool {
        let targets = plan[transition].rests_in.as_ref();
        targets.is_some_and(|targets| targets.iter().all(|&state| self.is_active(state)))
    }

    /// Asks each active leaf, then its ancestors, until `pick` gives one of that state's
    /// transitions. No state is asked twice. The result may hold conflicts.
    pub fn select(
        &self,
        chart: &Chart,
        pick: impl FnMut(StateId) -> Option<TransitionId>,
    ) -> Vec<TransitionId> {
        select_from(chart, self.leaves(chart), pick)
    }

    /// The states that these transitions exit, in order.
    pub fn exits(&self, chart: &Chart, plan: &Plan, taken: &[TransitionId]) -> Vec<StateId> {
        let is_exited = |&state: &StateId| taken.iter().any(|&it| plan[it].exits(chart, state));
        let mut exits: Vec<_> = self.active().filter(is_exited).collect();
        exits.reverse();
        exits
    }

    /// Records the histories of states that are about to be exited.
    pub fn record(&mut self, chart: &Chart, exits: &[StateId]) {
        for &history in exits.iter().flat_map(|&state| &chart[state].histories) {
            let mut memory = StateSet::new(chart);
            self.active()
                .filter(|&it| chart.remembers(history, it))
                .for_each(|it| memory.insert(it));
            self.memories[history.0] = Some(memory);
        }
    }

    /// The states that a history has recorded, in written order.
    pub fn memory(&self, history: HistoryId) -> Option<Vec<StateId>> {
        self.memories[history.0].as_ref().map(|memory| memory.iter().collect())
    }

    /// Clears a history, so that configurations which differ only there become equal.
    pub fn forget(&mut self, history: HistoryId) {
        self.memories[history.0] = None;
    }

    /// Makes one state inactive.
    pub fn exit(&mut self, state: StateId) {
        self.active.remove(state);
    }

    /// The body and its initial states, in order.
    pub fn first_entries(&self, chart: &Chart, plan: &Plan) -> Vec<Entry> {
        self.entries_from_body(chart, plan, &Fill::Initial)
    }

    /// The body and what `fill` puts inside it, in order.
    pub(crate) fn entries_from_body(&self, chart: &Chart, plan: &Plan, fill: &Fill) -> Vec<Entry> {
        let memory = &mut |history| self.memory(history);
        let mut descent = Descent { chart, plan, memory, entries: Vec::new() };
        descent.enter(StateId::ROOT, fill, Route::Start);
        descent.entries
    }

    /// The states that these transitions enter, in order, once their exits are [recorded].
    ///
    /// [recorded]: Self::record
    pub fn entries(&self, chart: &Chart, plan: &Plan, taken: &[TransitionId]) -> Vec<Entry> {
        entries_with(chart, plan, taken, &mut |history| self.memory(history))
    }

    /// Makes one state active. A history of its own that keeps data is then resumed or dropped.
    pub fn enter(&mut self, chart: &Chart, state: StateId) {
        self.active.insert(state);
        if let Some(history) = chart.keeping_history(state) {
            self.forget(history);
        }
    }

    /// The states that `done` is queued for, in order, when `entered` has just become active. Those
    /// without a `done` transition are left out.
    pub fn dones(&self, chart: &Chart, entered: StateId) -> Vec<StateId> {
        if chart[entered].kind != Kind::Final || chart.is_top_level_final(entered) {
            return Vec::new();
        }
        let finished = chart.lineage(entered).skip(1).enumerate().take_while(|&(steps, state)| {
            steps == 0 || chart[state].kind == Kind::Parallel && self.is_done(chart, state)
        });
        finished.map(|(_, state)| state).filter(|&state| chart.listens_for_done(state)).collect()
    }

    fn enter_all(&mut self, chart: &Chart, entries: &[Entry]) -> Vec<StateId> {
        let mut dones = Vec::new();
        for entry in entries {
            self.enter(chart, entry.state);
            dones.extend(self.dones(chart, entry.state));
        }
        dones
    }
}

/// [`Configuration::select`], from states that stand in for the active leaves.
pub fn select_from(
    chart: &Chart,
    leaves: impl Iterator<Item = StateId>,
    mut pick: impl FnMut(StateId) -> Option<TransitionId>,
) -> Vec<TransitionId> {
    // Past a state that was asked before lies only what an earlier leaf has already found.
    let mut asked = StateSet::new(chart);
    let mut selected = Vec::new();
    for leaf in leaves {
        for state in chart.lineage(leaf) {
            if asked.contains(state) {
                break;
            }
            asked.insert(state);
            if let Some(transition) = pick(state) {
                selected.push(transition);
                break;
            }
        }
    }
    selected
}

/// [`Configuration::entries`], where `memory` says what each history that is entered has recorded.
pub fn entries_with(
    chart: &Chart,
    plan: &Plan,
    taken: &[TransitionId],
    memory: &mut dyn FnMut(HistoryId) -> Option<Vec<StateId>>,
) -> Vec<Entry> {
    let mut descent = Descent { chart, plan, memory, entries: Vec::new() };
    for &transition in taken {
        let route = Route::Transition(transition);
        for cut in &plan[transition].cuts {
            if cut.inclusive {
                descent.enter(cut.state, &cut.fill, route);
            } else {
                descent.fill(cut.state, &cut.fill, route);
            }
        }
    }
    if descent.entries.len() < 2 {
        return descent.entries;
    }
    sorted(descent.entries, |entry| entry.state.0)
}

/// The selected transitions that are taken. Of two that would exit a common state the earlier wins,
/// unless the source of the later lies inside the source of every rival.
pub fn resolve_conflicts(
    chart: &Chart,
    plan: &Plan,
    selected: &[TransitionId],
) -> Vec<TransitionId> {
    let mut taken: Vec<TransitionId> = Vec::new();
    for &later in selected {
        let is_rival = |earlier: &TransitionId| plan.conflict(chart, *earlier, later);
        let source = chart[later].source;
        let lies_inside = |rival: TransitionId| {
            chart[rival].source != source && chart.holds(chart[rival].source, source)
        };
        if taken.iter().copied().filter(is_rival).all(lies_inside) {
            taken.retain(|earlier| !is_rival(earlier));
            taken.push(later);
        }
    }
    taken
}

/// Follows the plan's fills down to the leaves.
struct Descent<'a> {
    chart: &'a Chart,
    plan: &'a Plan,
    memory: &'a mut dyn FnMut(HistoryId) -> Option<Vec<StateId>>,
    entries: Vec<Entry>,
}

impl Descent<'_> {
    fn enter(&mut self, state: StateId, fill: &Fill, route: Route) {
        self.entries.push(Entry { state, route });
        self.fill(state, fill, route);
    }

    fn fill(&mut self, state: StateId, fill: &Fill, route: Route) {
        match *fill {
            Fill::Initial => self.fill(state, self.plan.initial(state), Route::Initial(state)),
            Fill::History(history) => self.recall(history),
            Fill::Children(ref children) => {
                for (child, fill) in children {
                    self.enter(*child, fill, route);
                }
            }
        }
    }

    fn recall(&mut self, history: HistoryId) {
        let declared = &self.chart[history];
        let Some(memory) = (self.memory)(history) else {
            let route = if declared.default.is_empty() {
                Route::Initial(declared.parent)
            } else {
                Route::Default(history)
            };
            return self.fill(declared.parent, self.plan.unrecorded(history), route);
        };
        for state in memory {
            self.entries.push(Entry { state, route: Route::Memory(history) });
            if !declared.deep {
                self.fill(state, &Fill::Initial, Route::Memory(history));
            }
        }
    }
}
