//! All that the search knows of a machine at one moment, and how a step changes it.

use crate::{Facts, timers};
use fsm_chart::chart::{EventId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::code::Code;
use fsm_chart::configuration::{Configuration, Step};
use fsm_chart::sorted;

/// A configuration, with what else decides the steps that can follow.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub configuration: Configuration,
    /// The one-shot timers that have fired, in order of their ids.
    pub spent: Vec<TransitionId>,
    /// The states with a `done` waiting, oldest first.
    pub dones: Vec<StateId>,
    /// What else may be waiting, anywhere in the queue and any number of times. It is sorted.
    pub queued: Vec<Queued>,
}

/// Something in the machine's queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Queued {
    Event(EventId),
    /// A further `done` for a state that already has one waiting.
    Done(StateId),
}

/// What the steps of a machine do, beyond exits and entries.
///
/// A raised event differs from one sent from outside only in that it can be offered ahead of a
/// `done`. So in a machine without `done`, nothing counts as raised.
pub(super) struct Effects<'a> {
    facts: &'a Facts<'a>,
    /// By state.
    raised_on_entry: Vec<Vec<Queued>>,
    raised_on_exit: Vec<Vec<Queued>>,
    pub raised_in_frames: Vec<Vec<Queued>>,
    /// By transition.
    raised_by_action: Vec<Vec<Queued>>,
    /// By state: each `after` that has a target and leaves the state active.
    one_shots: Vec<Vec<TransitionId>>,
}

impl<'a> Effects<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let Facts { chart, plan, .. } = *facts;
        let has_done = chart.transitions.iter().any(|it| matches!(it.trigger, Trigger::Done));
        let raised = |code: &mut dyn Iterator<Item = &Code>| match has_done {
            true => facts.handlers.raised_by(chart, code).iter().map(Queued::Event).collect(),
            false => Vec::new(),
        };
        let is_one_shot = |&it: &TransitionId| {
            matches!(chart[it].trigger, Trigger::After(_))
                && !chart[it].targets.is_empty()
                && !plan[it].exits(chart, chart[it].source)
        };
        let states = || chart.states.iter();
        Self {
            facts,
            raised_on_entry: states().map(|it| raised(&mut it.enter.iter())).collect(),
            raised_on_exit: states().map(|it| raised(&mut it.exit.iter())).collect(),
            raised_in_frames: states()
                .map(|it| raised(&mut it.frame_hooks.iter().map(|hook| &hook.block)))
                .collect(),
            raised_by_action: chart
                .transitions
                .iter()
                .map(|it| raised(&mut it.actions()))
                .collect(),
            one_shots: states()
                .map(|it| it.transitions.iter().copied().filter(is_one_shot).collect())
                .collect(),
        }
    }

    pub fn start(&self) -> Place {
        let (configuration, step) = Configuration::start(self.facts.chart, self.facts.plan);
        let mut place =
            Place { configuration, spent: Vec::new(), dones: Vec::new(), queued: Vec::new() };
        self.note(&mut place, &step);
        place
    }

    /// Whether taking a transition can change a place.
    pub fn matters(&self, transition: TransitionId) -> bool {
        !self.facts.chart[transition].targets.is_empty()
            || !self.raised_by_action[transition.0].is_empty()
    }

    /// Whether a timer is still to fire, and no unguarded one has to fire before it.
    pub fn can_fire(&self, place: &Place, timer: TransitionId) -> bool {
        let is_over = |it: TransitionId| place.spent.contains(&it);
        !is_over(timer)
            && self.due_before(timer).all(|it| is_over(it) || self.facts.chart[it].guard.is_some())
    }

    /// The one-shot timers of the same or an enclosing state that are due before this timer.
    fn due_before(&self, timer: TransitionId) -> impl Iterator<Item = TransitionId> {
        let chart = self.facts.chart;
        let rank = timers::rank(chart, timer);
        let one_shots = chart.lineage(chart[timer].source).flat_map(|it| &self.one_shots[it.0]);
        one_shots
            .copied()
            .filter(move |&it| timers::rank(chart, it).is_some_and(|it| Some(it) < rank))
    }

    /// Takes transitions that do not conflict. Returns how many states were exited or entered.
    pub fn take(&self, place: &mut Place, active: &[StateId], taken: &[TransitionId]) -> usize {
        let chart = self.facts.chart;
        for &it in taken {
            place.enqueue(&self.raised_by_action[it.0]);
            if matches!(chart[it].trigger, Trigger::After(_) | Trigger::Every(_)) {
                let is_one_shot = self.one_shots[chart[it].source.0].contains(&it);
                place.spent.extend(self.due_before(it).chain(is_one_shot.then_some(it)));
                place.spent = sorted(std::mem::take(&mut place.spent), |it| it.0);
                place.spent.dedup();
            }
        }
        let step = self.step(&mut place.configuration, active, taken);
        self.note(place, &step);
        step.exits.len() + step.entries.len()
    }

    /// [`Configuration::take`], without a look at the active states that stay. Exits are unordered.
    fn step(
        &self,
        configuration: &mut Configuration,
        active: &[StateId],
        taken: &[TransitionId],
    ) -> Step {
        let Facts { chart, plan, .. } = *self.facts;
        let mut step = Step::default();
        for &it in taken {
            for cut in &plan[it].cuts {
                let range = cut.range(chart);
                let mut at = active.partition_point(|state| state.0 < range.start().0);
                while at < active.len() && active[at].0 <= range.end().0 {
                    step.exits.push(active[at]);
                    at += 1;
                }
            }
        }
        if !chart.histories.is_empty() {
            configuration.record(chart, &step.exits);
        }
        for &state in &step.exits {
            configuration.exit(state);
        }
        step.entries = configuration.entries(chart, plan, taken);
        for entry in &step.entries {
            configuration.enter(entry.state);
            if chart[entry.state].kind == Kind::Final {
                step.dones.extend(configuration.dones(chart, entry.state));
            }
        }
        step
    }

    fn note(&self, place: &mut Place, step: &Step) {
        let chart = self.facts.chart;
        for &state in &step.exits {
            place.enqueue(&self.raised_on_exit[state.0]);
            if !chart[state].transitions.is_empty() && !place.is_bare() {
                place.spent.retain(|&timer| chart[timer].source != state);
                place.dones.retain(|&it| it != state);
                place.queued.retain(|&it| it != Queued::Done(state));
            }
        }
        for entry in &step.entries {
            place.enqueue(&self.raised_on_entry[entry.state.0]);
        }
        for &state in &step.dones {
            if place.dones.contains(&state) {
                place.enqueue(&[Queued::Done(state)]);
            } else {
                place.dones.push(state);
            }
        }
    }
}

impl Place {
    pub fn enqueue(&mut self, items: &[Queued]) {
        for &item in items {
            if let Err(at) = self.queued.binary_search(&item) {
                self.queued.insert(at, item);
            }
        }
    }

    fn is_bare(&self) -> bool {
        self.spent.is_empty() && self.dones.is_empty() && self.queued.is_empty()
    }
}
