//! What is decided from the chart alone: where things are stored, and which way each step is taken.

mod banks;
mod bound;
mod cells;
mod classes;
mod direct;
mod effects;
mod failures;
mod fields;
pub mod gains;
mod holders;
pub mod keep;
pub mod loans;
mod needs;
pub mod race;
mod regions;
mod rivals;
mod state_set;

pub use banks::{Bank, Owner, Slot, Slots, is_hold, is_polled, is_timer, is_when, widths};
pub use cells::{CellId, Cells};
pub use classes::{ClassId, Classes};
pub use effects::{
    Exits, Raise, finished_with, finishes, frames, is_driven_at_once, known_tip,
    may_finish_at_once, raises, rounds,
};
pub use failures::Failures;
pub use fields::{FieldId, is_copy_type, is_plain_copy};
pub use holders::holders;
pub use loans::may_borrow_fields;
pub use needs::Needs;
pub use regions::{RegionId, Regions, is_tip, under};
pub use rivals::{Mode, Reach, Rivalry, binds, reach};
pub use state_set::StateSet;

use fsm_chart::chart::{HistoryId, Pattern, StateId, TransitionId, Trigger};
use fsm_chart::{Chart, Plan};

const MOST_SPECIALIZED_LEAVES: usize = 24;

/// How the steps that follow a step are reached.
#[derive(Clone, Copy, PartialEq)]
pub enum Settling {
    /// Nothing can follow one.
    Never,
    /// Each step calls those that can follow it. Only the `done` of a child is queued, and comes last.
    Direct,
    /// A loop takes them from queues.
    Loop,
}

/// One machine, with all that is known about it before it is lowered.
pub struct Layout<'c> {
    pub chart: &'c Chart,
    pub plan: &'c Plan,
    pub needs: Needs,
    pub failures: Failures<'c>,
    pub regions: Regions,
    pub cells: Cells,
    pub timers: Bank,
    pub stopwatches: Bank,
    /// For `when`: which states were exited since polling began.
    pub marks: Bank,
    /// What a cancelled call would leave undone.
    pub debts: Bank,
    /// What the observer was last told of the guards that are polled.
    pub told: Bank,
    pub classes: Classes,
    /// How the `always` of several regions are taken together.
    pub always: Rivalry,
    pub settling: Settling,
    /// Whether a call could exceed `max_steps` or `queue`, and so has to count.
    pub has_budget: bool,
    /// The states whose entry or exit leaves something for settling to deliver.
    pub announcers: StateSet<'c>,
    /// The states that have a field which may need dropping.
    pub droppers: StateSet<'c>,
}

impl<'c> Layout<'c> {
    pub fn new(chart: &'c Chart, plan: &'c Plan) -> Self {
        let needs = Needs::new(chart);
        let regions = Regions::new(chart);
        let announcers = StateSet::new(chart, plan, &|id| effects::announces(chart, &needs, id));
        let failures = Failures::new(chart, plan);
        let debts = banks::debts(chart, &needs);
        // After each of these, what is waiting to be delivered is known only at run time.
        let needs_queue = debts.len > 0
            || needs.defer
            || needs.marks_done
            || needs.children() && (chart.error.is_some() || chart.can_be_cancelled)
            || failures.recovers
            || chart.options.start_in.is_some() && announcers.has_any_from(StateId::ROOT);
        let may_be_direct = needs.settling() && !needs_queue && !regions.are_several();
        let rivals = rivals::Rivals::new(chart, plan, &regions, &needs);
        let mut layout = Self {
            chart,
            plan,
            cells: Cells::new(chart, &regions),
            timers: banks::timers(chart, &needs),
            stopwatches: banks::stopwatches(chart, &needs),
            marks: banks::marks(chart, plan, &regions, needs.settling(), failures.recovers),
            debts,
            told: banks::told(chart),
            classes: Classes::new(chart, &rivals, if may_be_direct { &needs.raised } else { &[] }),
            always: rivals.among(&of_kind(chart, is_always)),
            settling: if needs.settling() { Settling::Loop } else { Settling::Never },
            has_budget: false,
            announcers,
            droppers: StateSet::new(chart, plan, &|id| {
                chart[id].fields.iter().any(|field| !is_plain_copy(field))
            }),
            regions: regions.clone(),
            needs: needs.clone(),
            failures,
        };
        if may_be_direct && direct::is_possible(&layout) {
            layout.settling = Settling::Direct;
        } else if may_be_direct {
            layout.classes = Classes::new(chart, &rivals, &[]);
        }
        // A child may fault, or finish as soon as it starts, and a cancelled call may be mended in any states.
        layout.has_budget = needs.children()
            || layout.debts.len > 0 && needs.settling()
            || !bound::calls_stay_within_limits(&layout);
        layout
    }

    /// Whether a state's `done` waits in a queue. A child may finish as it starts, so a call of the
    /// step that follows could be a cycle.
    pub fn queues_done_of(&self, state: StateId) -> bool {
        self.needs.listens(state)
            && (self.settling == Settling::Loop || self.chart[state].run.is_some())
    }

    /// Whether that of any state does.
    pub fn queues_done(&self) -> bool {
        self.settling == Settling::Loop && self.needs.done()
            || self.needs.runners.iter().any(|&it| self.queues_done_of(it))
    }

    /// A state's own transitions of one kind, with only the head of each choice.
    pub fn own(&self, state: StateId, is_kind: fn(&Trigger) -> bool) -> Vec<TransitionId> {
        own(self.chart, state, is_kind)
    }

    /// The innermost state, from this one outwards, that passes a test. No transition applies in a
    /// machine that has finished, so from a top-level final state there is none.
    pub fn nearest(&self, state: StateId, test: &dyn Fn(StateId) -> bool) -> Option<StateId> {
        if self.chart.is_top_level_final(state) {
            return None;
        }
        self.chart.lineage(state).find(|&outer| test(outer))
    }

    /// The innermost state whose `always` apply in this one.
    pub fn nearest_always(&self, state: StateId) -> Option<StateId> {
        self.nearest(state, &|outer| !self.own(outer, is_always).is_empty())
    }

    /// Whether a state is a leaf that no `always` can lead out of.
    pub fn rests_in(&self, state: StateId) -> bool {
        self.chart[state].is_leaf() && self.nearest_always(state).is_none()
    }

    /// The innermost state that reacts to a class of events in this one.
    pub fn nearest_taker(&self, state: StateId, class: ClassId) -> Option<StateId> {
        self.nearest(state, &|outer| !self.classes[class].of_state(self.chart, outer).is_empty())
    }

    /// A state that is active exactly when this one is, and that its region's tip tells apart from
    /// others. There is none for a state that is always active.
    pub fn deciding(&self, state: StateId) -> Option<StateId> {
        let region = &self.regions[self.regions.of(state)];
        if self.regions.tips_under(self.chart, state).len() < region.tips.len() {
            return Some(state);
        }
        self.deciding(self.chart[region.top].parent?)
    }

    /// The regions inside its parent whose tips a history records.
    pub fn remembered_regions(&self, id: HistoryId) -> Vec<RegionId> {
        let mut regions = self.regions.inside(self.chart, self.chart[id].parent);
        regions.retain(|&region| self.chart[id].deep && self.regions[region].tips.len() > 1);
        regions
    }

    /// Whether a cancelled call can leave anything undone for a state.
    pub fn is_debtor(&self, state: StateId) -> bool {
        !self.debts.own(state).is_empty()
    }

    /// Whether a state has timers, a stopwatch or a child.
    pub fn has_clocks(&self, state: StateId) -> bool {
        !self.timers.own(state).is_empty()
            || !self.stopwatches.own(state).is_empty()
            || self.chart[state].run.is_some()
    }

    /// Whether no two states that have them can be active together.
    pub fn has_one_clock_at_a_time(&self) -> bool {
        banks::widths(self.chart, &|id| usize::from(self.has_clocks(id)))[0] <= 1
    }

    /// Whether its state can stay active, or be resumed, once an `after` has fired.
    pub fn can_be_spent(&self, id: TransitionId) -> bool {
        let (transition, source) = (&self.chart[id], self.chart[id].source);
        let outlives = |it| {
            !self.plan[it].exits(self.chart, source) || keep::is_put_aside_by(self, source, it)
        };
        matches!(transition.trigger, Trigger::After(_))
            && (transition.guard.is_some()
                || transition.may_fail_early()
                || self.chart.outcomes(id).any(outlives))
    }

    /// Whether a pattern is matched twice, once to select and once to bind, and may match in several
    /// ways. The runs of its guard are then counted, so that it binds in the way that passed.
    pub fn counts_attempts(&self, id: TransitionId) -> bool {
        let transition = &self.chart[id];
        let (may_overlap, is_staged) = match &transition.trigger {
            Trigger::Catch(pattern) => (pattern.scan.has_alternatives, false),
            Trigger::On(patterns) => {
                let event = |pattern: &Pattern| pattern.variant.as_ref().map(|it| it.0);
                let may_overlap = patterns.iter().enumerate().any(|(at, pattern)| {
                    pattern.scan.has_alternatives
                        || patterns[..at].iter().any(|it| event(it) == event(pattern))
                });
                let class = event(&patterns[0]).map_or(ClassId::REST, |it| self.classes.of(it));
                (may_overlap, self.classes[class].rivalry.mode == Mode::Staged)
            }
            _ => return false,
        };
        let is_matched_twice =
            is_staged && transition.guard.is_some() || !transition.work.clauses.is_empty();
        may_overlap && is_matched_twice && self.chart.is_head(id) && binds(self.chart, id)
    }

    /// Whether a crowd has loops for each leaf, in which the `match` on the state folds away.
    pub fn is_crowd_specialized(&self) -> bool {
        let is_small = self.regions[RegionId::BODY].tips.len() <= MOST_SPECIALIZED_LEAVES;
        self.chart.options.crowd.is_some() && !self.regions.are_several() && is_small
    }

    /// Whether frames are forced into the loop of an engine's plugin, and into no other caller.
    pub fn inlines_frames_for_engine(&self) -> bool {
        is_driven_at_once(self.chart) && !self.is_crowd_specialized()
    }

    /// The states that pass a test, in written order.
    pub fn states(&self, test: &dyn Fn(StateId) -> bool) -> Vec<StateId> {
        self.chart.state_ids().filter(|&id| test(id)).collect()
    }
}

/// What stands for a state's child among the timers that can be due. It lies past the chart's transitions.
pub fn turn_of_child(chart: &Chart, state: StateId) -> TransitionId {
    TransitionId(chart.transitions.len() + state.0)
}

/// The state whose [`turn_of_child`] it is, if it is no transition.
pub fn runner_of(chart: &Chart, id: TransitionId) -> Option<StateId> {
    id.0.checked_sub(chart.transitions.len()).map(StateId)
}

pub fn is_always(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Always)
}

pub fn is_done(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Done)
}

pub fn is_await(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Await(_))
}

pub fn is_catch(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Catch(_))
}

pub fn is_defer(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Defer(..))
}

fn own(chart: &Chart, state: StateId, is_kind: fn(&Trigger) -> bool) -> Vec<TransitionId> {
    let mut own = chart[state].transitions.clone();
    own.retain(|&id| is_kind(&chart[id].trigger) && chart.is_head(id));
    own
}

/// The transitions of one kind with all their outcomes, in the written order of their sources.
pub fn of_kind(chart: &Chart, is_kind: fn(&Trigger) -> bool) -> Vec<TransitionId> {
    let mut found = Vec::new();
    for state in chart.state_ids() {
        found.extend(chart[state].transitions.iter().filter(|&&id| is_kind(&chart[id].trigger)));
    }
    found
}
