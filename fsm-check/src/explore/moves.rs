//! The steps that can follow one place.

use super::place::{Effects, Place, Queued};
use super::select::{Guesses, Selector};
use crate::Facts;
use fsm_chart::chart::{EventId, StateId, TransitionId, Trigger};
use fsm_chart::configuration::{Configuration, resolve_conflicts};
use fsm_chart::sorted;

/// What sets off a step.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    /// An event from outside, and the first transition that it takes.
    Sent(EventId, TransitionId),
    /// An event that the machine's own code raised.
    Raised(EventId),
    /// A timer, `when` or `goto`, or an `always` whose guard has to come true.
    Trigger(TransitionId),
    /// An `always` that follows by itself.
    Automatic(TransitionId),
    /// The `done` of a state.
    Done,
}

impl Cause {
    /// Whether it counts toward the length of a sequence.
    pub fn is_trigger(self) -> bool {
        !matches!(self, Self::Automatic(_) | Self::Done)
    }
}

#[derive(Default)]
pub(super) struct Moves {
    /// Whether the machine can have settled here.
    pub is_settled: bool,
    pub steps: Vec<(Cause, Place)>,
}

/// The transitions of the active states by trigger, ordered by state and then as written.
#[derive(Default)]
struct Offers {
    always: Vec<TransitionId>,
    events: Vec<(EventId, TransitionId)>,
    /// Timers, `when` and `goto`, each a step of its own.
    single: Vec<TransitionId>,
}

pub(super) struct Mover<'a> {
    facts: &'a Facts<'a>,
    selector: Selector<'a>,
    effects: Effects<'a>,
    work_left: usize,
    /// The active states of the place at hand.
    active: Vec<StateId>,
    moves: Moves,
}

/// The work of copying, storing and finding a place, however small.
const STEP_WORK: usize = 16;

impl<'a> Mover<'a> {
    pub fn new(facts: &'a Facts<'a>, work: usize) -> Self {
        Self {
            facts,
            selector: Selector::new(facts),
            effects: Effects::new(facts),
            work_left: work,
            active: Vec::new(),
            moves: Moves::default(),
        }
    }

    pub fn start(&self) -> Place {
        self.effects.start()
    }

    /// Whether the work allowed is used up, so that the last moves may be incomplete.
    pub fn is_exhausted(&self) -> bool {
        self.work_left == 0
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    pub fn moves(&mut self, place: &Place) -> Moves {
        if place.configuration.is_finished(self.facts.chart) {
            return Moves { is_settled: true, steps: Vec::new() };
        }
        self.active = place.configuration.active().collect();
        let offers = self.offers();
        // `always` goes before all else.
        if self.offer(place, &offers.always, None) {
            self.drain_queue(place, &offers);
            if place.dones.is_empty() {
                self.moves.is_settled = true;
                self.act_from_outside(place, &offers);
            }
        }
        std::mem::take(&mut self.moves)
    }

    fn offers(&mut self) -> Offers {
        let Facts { chart, handlers, .. } = self.facts;
        let mut offers = Offers::default();
        for &state in &self.active {
            for &it in &chart[state].transitions {
                match &chart[it].trigger {
                    Trigger::Always => offers.always.push(it),
                    Trigger::Done => {}
                    Trigger::On(patterns) | Trigger::Defer(patterns, _) => {
                        for pattern in patterns {
                            match pattern.variant {
                                Some((event, _)) => offers.events.push((event, it)),
                                None => offers.events.extend(handlers.all.iter().map(|e| (e, it))),
                            }
                        }
                    }
                    _ => offers.single.push(it),
                }
            }
        }
        offers.events = sorted(offers.events, |offer| offer.0.0);
        offers.events.dedup();
        self.spend(self.active.len() + 4 * offers.events.len() + offers.single.len());
        offers
    }

    /// Offers what may be next in the queue.
    fn drain_queue(&mut self, place: &Place, offers: &Offers) {
        if let Some(&state) = place.dones.first() {
            let mut rest = place.clone();
            rest.dones.remove(0);
            if self.offer_done(&rest, state) {
                self.moves.steps.push((Cause::Done, rest));
            }
        }
        for &queued in &place.queued {
            match queued {
                Queued::Event(event) => self.offer_raised(place, offers, event),
                Queued::Done(state) => _ = self.offer_done(place, state),
            }
        }
    }

    /// All that a caller can bring about once the queue is empty.
    fn act_from_outside(&mut self, place: &Place, offers: &Offers) {
        let mut idle = Place { queued: Vec::new(), ..place.clone() };
        for group in offers.events.chunk_by(|a, b| a.0.0 == b.0.0) {
            let candidates: Vec<_> = group.iter().map(|offer| offer.1).collect();
            self.offer(&idle, &candidates, Some(Queued::Event(group[0].0)));
        }
        for &it in &offers.single {
            if !self.is_exhausted() && self.effects.matters(it) && self.can_start(&idle, it) {
                self.take(&idle, &[it], Cause::Trigger(it));
            }
        }
        // The hooks of a frame can fill the queue before the machine next settles.
        for &state in &self.active {
            idle.enqueue(&self.effects.raised_in_frames[state.0]);
        }
        if !idle.queued.is_empty() {
            self.offer(&idle, &offers.always, None);
            for &queued in &idle.queued {
                if let Queued::Event(event) = queued {
                    self.offer_raised(&idle, offers, event);
                }
            }
        }
    }

    fn offer_raised(&mut self, place: &Place, offers: &Offers, event: EventId) {
        let listeners = offers.events.iter().filter(|offer| offer.0 == event);
        let candidates: Vec<_> = listeners.map(|offer| offer.1).collect();
        let known = self.moves.steps.len();
        self.offer(place, &candidates, Some(Queued::Event(event)));
        self.moves.steps[known..].iter_mut().for_each(|step| step.0 = Cause::Raised(event));
    }

    fn offer_done(&mut self, place: &Place, state: StateId) -> bool {
        let chart = self.facts.chart;
        let mut candidates = chart[state].transitions.clone();
        candidates.retain(|&it| matches!(chart[it].trigger, Trigger::Done));
        self.offer(place, &candidates, Some(Queued::Done(state)))
    }

    /// Adds a step for each way that an event, a `done` or else `always` can select among the
    /// candidates. Tells whether it can also select none.
    fn offer(&mut self, place: &Place, candidates: &[TransitionId], item: Option<Queued>) -> bool {
        let event = match item {
            Some(Queued::Event(_)) if !candidates.iter().any(|&it| self.effects.matters(it)) => {
                return true;
            }
            Some(Queued::Event(event)) => Some(event),
            _ => None,
        };
        let asked = if self.selector.is_one_state(candidates) { 0 } else { self.active.len() };
        let (mut guesses, mut can_pass) = (Guesses::default(), false);
        while !self.is_exhausted() {
            let mut taken =
                self.selector.select(&place.configuration, candidates, event, &mut guesses);
            self.spend(2 * asked + candidates.len() + 3 * taken.len() * taken.len());
            if self.is_exhausted() {
                return false;
            } else if taken.len() > 1 {
                taken = resolve_conflicts(self.facts.chart, self.facts.plan, &taken);
            }
            match (taken.first(), item) {
                (None, _) => can_pass = true,
                (Some(&it), Some(Queued::Event(event))) => {
                    self.take(place, &taken, Cause::Sent(event, it));
                }
                (Some(_), Some(Queued::Done(_))) => self.take(place, &taken, Cause::Done),
                (Some(&it), None) if guesses.rely_on_luck() => {
                    self.take(place, &taken, Cause::Trigger(it));
                }
                (Some(&it), None) => self.take(place, &taken, Cause::Automatic(it)),
            }
            if !guesses.advance() {
                break;
            }
        }
        can_pass
    }

    /// Whether a timer, `when` or `goto` can be taken from a settled place.
    fn can_start(&mut self, place: &Place, transition: TransitionId) -> bool {
        let Facts { chart, plan, .. } = *self.facts;
        let configuration = &place.configuration;
        let source = chart[transition].source;
        self.spend(chart[source].transitions.len() + chart[source].depth);
        self.facts.beaten_by[transition.0].is_none()
            && self.selector.guards[transition.0].value(configuration) != Some(false)
            && match chart[transition].trigger {
                Trigger::When(_) => {
                    !configuration.is_already_there(plan, transition)
                        && !self.loses_its_turn(configuration, transition)
                }
                Trigger::Goto => self.is_goto_obeyed(configuration, transition),
                _ => self.effects.can_fire(place, transition),
            }
    }

    /// Whether an earlier `when` of the same state is sure to end that state's turn.
    fn loses_its_turn(&self, configuration: &Configuration, when: TransitionId) -> bool {
        let chart = self.facts.chart;
        let earlier = chart[chart[when].source].transitions.iter().rev().filter(|&&it| it < when);
        // One without a target is a step between the polls, after which other states may be active.
        earlier
            .filter(|&&it| matches!(chart[it].trigger, Trigger::When(_)))
            .take_while(|&&it| !chart[it].targets.is_empty())
            .any(|&it| {
                chart[it].trigger.delay().is_none()
                    && self.selector.guards[it.0].value(configuration) == Some(true)
            })
    }

    /// Whether its target is inactive, and no active state further in declares the same.
    fn is_goto_obeyed(&self, configuration: &Configuration, goto: TransitionId) -> bool {
        let chart = self.facts.chart;
        let source = chart[goto].source;
        let target = |it: TransitionId| chart[it].targets.first().map(|target| target.node);
        let inside = self.active.iter().filter(|&&it| it != source && chart.holds(source, it));
        target(goto).is_some_and(|node| !configuration.is_active(chart.anchor(node)))
            && !inside
                .flat_map(|&state| &chart[state].transitions)
                .any(|&it| matches!(chart[it].trigger, Trigger::Goto) && target(it) == target(goto))
    }

    fn take(&mut self, place: &Place, taken: &[TransitionId], cause: Cause) {
        let chart = self.facts.chart;
        let mut next = place.clone();
        let moved = self.effects.take(&mut next, &self.active, taken);
        let size = (1 + chart.histories.len()) * (2 + chart.states.len() / 256);
        self.spend(STEP_WORK + 3 * moved + size);
        self.moves.steps.push((cause, next));
    }
}
