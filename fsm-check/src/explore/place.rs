//! All that the search knows of a machine at one moment, and how a step changes it.

use super::children::Endings;
use crate::failures::may_fail;
use crate::{Facts, timers};
use fsm_chart::chart::{Chart, EventId, Kind, State, StateId, TransitionId, Trigger};
use fsm_chart::code::Code;
use fsm_chart::configuration::{Configuration, Entry, Route, Step};
use fsm_chart::sorted;

/// A configuration, with what else decides the steps that can follow.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub configuration: Configuration,
    /// The one-shot timers that have fired, in order of their ids. Some may be in states that a
    /// history has put aside.
    pub spent: Vec<TransitionId>,
    /// The states with a `done` waiting, oldest first.
    pub dones: Vec<StateId>,
    /// What else may be waiting, anywhere in the queue and any number of times. It is sorted.
    pub queued: Vec<Queued>,
    /// Whether an error is waiting for a `catch`, which goes before all else.
    pub has_error: bool,
}

/// Something in the machine's queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Queued {
    Event(EventId),
    /// A further `done` for a state that already has one waiting, or one that a child may cause.
    Done(StateId),
}

/// What some pieces of code may do.
pub(super) struct Effect {
    pub raised: Vec<Queued>,
    resets: Vec<TransitionId>,
    pub may_fail: bool,
}

/// What the steps of a machine do, beyond exits and entries.
///
/// A raised event differs from one sent from outside only in that it can be offered ahead of a
/// `done`. So in a machine without `done`, nothing counts as raised.
///
/// A timer that is reset holds up no other. So a `reset!` that may run is taken to have run, which
/// only lets a spent timer come again.
pub(super) struct Effects<'a> {
    facts: &'a Facts<'a>,
    /// By state.
    on_entry: Vec<Effect>,
    on_exit: Vec<Effect>,
    pub in_frames: Vec<Effect>,
    /// By state: the timers that its code may reset at any moment while it is active.
    standing_resets: Vec<Vec<TransitionId>>,
    /// By transition.
    of_action: Vec<Effect>,
    /// By head: whether it can change a place.
    matters: Vec<bool>,
    /// By state: the head of each `after` that can move or be caught, and leave the state active or
    /// put aside.
    one_shots: Vec<Vec<TransitionId>>,
    pub endings: Endings,
}

impl<'a> Effects<'a> {
    /// `has_catch` tells of each state whether a `catch` can be active with it.
    pub fn new(facts: &'a Facts<'a>, has_catch: &[bool]) -> Self {
        let Facts { chart, plan, .. } = *facts;
        let has_done = chart.transitions.iter().any(|it| matches!(it.trigger, Trigger::Done));
        let effect = |state: StateId, code: Vec<&Code>| Effect {
            resets: code.iter().flat_map(|code| chart.resets(state, code)).collect(),
            may_fail: may_fail(code.iter().copied()),
            raised: match has_done {
                true => facts.handlers.raised_by(chart, code).iter().map(Queued::Event).collect(),
                false => Vec::new(),
            },
        };
        let by_state = |code: fn(&State) -> Vec<&Code>| -> Vec<_> {
            chart.state_ids().map(|state| effect(state, code(&chart[state]))).collect()
        };
        let of_action: Vec<_> =
            chart.transitions.iter().map(|it| effect(it.source, it.actions().collect())).collect();

        let is_abandoned =
            |it: TransitionId| chart[it].may_fail_early() && has_catch[chart[it].source.0];
        let may_move = |head: TransitionId| {
            is_abandoned(head)
                || chart.outcomes(head).any(|it| {
                    !chart[it].targets.is_empty()
                        || of_action[it.0].may_fail && has_catch[chart[it].source.0]
                })
        };
        let matters = |head: TransitionId| {
            chart.is_head(head)
                && (may_move(head)
                    || chart.outcomes(head).any(|it| !of_action[it.0].raised.is_empty()))
        };
        let is_one_shot = |&head: &TransitionId| {
            let stays = |it: TransitionId| !plan[it].exits(chart, chart[it].source);
            matches!(chart[head].trigger, Trigger::After(_))
                && may_move(head)
                && (is_abandoned(head)
                    || chart.outcomes(head).any(stays)
                    || timers::may_put_aside(chart, plan, head, chart[head].source))
        };
        let mut on_exit = by_state(|it| it.exit.iter().collect());
        chart.runners().for_each(|it| on_exit[it.0].may_fail |= chart.error.is_some());
        Self {
            facts,
            on_entry: by_state(|it| it.enter.iter().collect()),
            on_exit,
            in_frames: by_state(|it| it.frame_hooks.iter().map(|hook| &hook.block).collect()),
            standing_resets: chart.state_ids().map(|it| standing_resets(chart, it)).collect(),
            matters: chart.transition_ids().map(matters).collect(),
            one_shots: (chart.state_ids())
                .map(|state| chart.heads(state).filter(is_one_shot).collect())
                .collect(),
            of_action,
            endings: Endings::new(chart),
        }
    }

    /// The first place, and whether getting there can fail.
    pub fn start(&self) -> (Place, bool) {
        let (configuration, step) = Configuration::start(self.facts.chart, self.facts.plan);
        let (spent, dones, queued) = Default::default();
        let mut place = Place { configuration, spent, dones, queued, has_error: false };
        let may_fail = self.note(&mut place, &step);
        (place, may_fail)
    }

    /// Whether offering a transition can change a place.
    pub fn matters(&self, head: TransitionId) -> bool {
        self.matters[head.0]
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
        let one_shots =
            timers::elders(chart, chart[timer].source).flat_map(|it| &self.one_shots[it.0]);
        one_shots
            .copied()
            .filter(|&it| !chart[it].is_reset)
            .filter(move |&it| timers::rank(chart, it).is_some_and(|it| Some(it) < rank))
    }

    /// Takes transitions that do not conflict. Returns how many states were exited or entered, and
    /// whether a hook or block can fail.
    pub fn take(
        &self,
        place: &mut Place,
        active: &[StateId],
        taken: &[TransitionId],
    ) -> (usize, bool) {
        let mut may_fail = false;
        for &it in taken {
            self.spend_timer(place, self.facts.chart[it].head);
            may_fail |= place.undergo(&self.of_action[it.0]);
        }
        let step = self.step(&mut place.configuration, active, taken);
        may_fail |= self.note(place, &step);
        self.revive_timers(place);
        (step.exits.len() + step.entries.len(), may_fail)
    }

    /// Notes a step that failed in its first stage, which uses up a timer all the same.
    pub fn abandon(&self, place: &mut Place, head: TransitionId) {
        self.spend_timer(place, head);
        self.revive_timers(place);
    }

    fn spend_timer(&self, place: &mut Place, head: TransitionId) {
        let chart = self.facts.chart;
        if matches!(chart[head].trigger, Trigger::After(_) | Trigger::Every(_)) {
            let is_one_shot = self.one_shots[chart[head].source.0].contains(&head);
            place.spent.extend(self.due_before(head).chain(is_one_shot.then_some(head)));
            place.spent = sorted(std::mem::take(&mut place.spent), |it| it.0);
            place.spent.dedup();
        }
    }

    fn revive_timers(&self, place: &mut Place) {
        let Place { configuration, spent, .. } = place;
        spent.retain(|timer| {
            !self.facts.chart[*timer].is_reset
                || !configuration.active().any(|it| self.standing_resets[it.0].contains(timer))
        });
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
            configuration.enter(chart, entry.state);
            if chart[entry.state].kind == Kind::Final {
                step.dones.extend(configuration.dones(chart, entry.state));
            }
        }
        step
    }

    /// Tells whether a hook can fail.
    fn note(&self, place: &mut Place, step: &Step) -> bool {
        let chart = self.facts.chart;
        let mut may_fail = false;
        for &state in &step.exits {
            may_fail |= place.undergo(&self.on_exit[state.0]);
            if !chart[state].transitions.is_empty() && !place.is_bare() {
                if chart.keeper(state).is_none_or(|it| !step.exits.contains(&chart[it].parent)) {
                    place.spent.retain(|&timer| chart[timer].source != state);
                }
                place.dones.retain(|&it| it != state);
                place.queued.retain(|&it| it != Queued::Done(state));
            }
        }
        for entry in &step.entries {
            if let Some(keeper) = chart.keeping_history(entry.state) {
                let is_dropped = |state: StateId| {
                    chart.remembers(keeper, state)
                        && !step.entries.contains(&Entry { state, route: Route::Memory(keeper) })
                };
                place.spent.retain(|&timer| !is_dropped(chart[timer].source));
            }
            may_fail |= place.undergo(&self.on_entry[entry.state.0]);
        }
        for &state in &step.dones {
            if place.dones.contains(&state) {
                place.enqueue(&[Queued::Done(state)]);
            } else {
                place.dones.push(state);
            }
        }
        self.endings.enqueue(chart, place);
        may_fail
    }
}

/// The timers that a state's code can reset with nothing exited. A `try` counts, since its step may
/// yet fail or lose a conflict.
fn standing_resets(chart: &Chart, state: StateId) -> Vec<TransitionId> {
    let transitions = chart[state].transitions.iter().map(|&it| &chart[it]);
    let staying = transitions.clone().filter(|it| it.targets.is_empty()).flat_map(|it| &it.block);
    let tries = transitions.flat_map(|it| &it.work.statements);
    let hooks = chart[state].frame_hooks.iter().map(|hook| &hook.block);
    staying.chain(tries).chain(hooks).flat_map(|code| chart.resets(state, code)).collect()
}

impl Place {
    /// Notes what some code may do, and tells whether it can fail.
    fn undergo(&mut self, effect: &Effect) -> bool {
        self.enqueue(&effect.raised);
        if !effect.resets.is_empty() {
            self.spent.retain(|timer| !effect.resets.contains(timer));
        }
        effect.may_fail
    }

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
