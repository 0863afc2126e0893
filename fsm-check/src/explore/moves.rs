//! The steps that can follow one place.

use super::place::{Effects, Place, Queued};
use super::select::{Guesses, Selector};
use crate::failures::coexisting;
use crate::{Facts, timers};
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
    /// A `done` that comes only if a child machine finishes.
    ChildDone,
    /// The child machine of a state. It is a step only if it fails.
    Child(StateId),
    /// An error, and the `catch` that takes it.
    Caught(TransitionId),
    /// The hooks of a phase, or else of `update`. They are a step only if they fail.
    Frame(Option<usize>),
}

/// A way from one place to the next.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub cause: Cause,
    /// The first of the transitions taken that is the outcome of a choice.
    pub arm: Option<TransitionId>,
    /// Whether an error came before anything was exited.
    pub is_abandoned: bool,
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
    pub steps: Vec<(Edge, Place)>,
}

/// The heads of the active states' transitions by trigger, ordered by state and then as written.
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
    /// For each timer or `when .. for`, the timer that always exits its state first.
    beaten_by: Vec<Option<TransitionId>>,
    work_left: usize,
    /// The active states of the place at hand.
    active: Vec<StateId>,
    moves: Moves,
}

/// The work of copying, storing and finding a place, however small.
const STEP_WORK: usize = 16;

impl<'a> Mover<'a> {
    pub fn new(facts: &'a Facts<'a>, work: usize) -> Self {
        let chart = facts.chart;
        let catches = chart.transitions.iter().filter(|it| matches!(it.trigger, Trigger::Catch(_)));
        let has_catch = coexisting(chart, catches.map(|it| it.source));
        Self {
            facts,
            beaten_by: timers::beaten(chart, facts.plan, |state| has_catch[state.0]),
            selector: Selector::new(facts),
            effects: Effects::new(facts, &has_catch),
            work_left: work,
            active: Vec::new(),
            moves: Moves::default(),
        }
    }

    /// The first place, and the same with an error if there can be one.
    pub fn starts(&self) -> impl Iterator<Item = Place> + use<> {
        let (place, may_fail) = self.effects.start();
        let failed = may_fail.then(|| self.failed(&place)).flatten();
        [place].into_iter().chain(failed)
    }

    /// The same place with an error waiting, unless that is sure to end the call.
    fn failed(&self, place: &Place) -> Option<Place> {
        let can_catch = self.selector.can_catch(&place.configuration);
        can_catch.then(|| Place { has_error: true, ..place.clone() })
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
        if place.has_error {
            self.offer_error(place);
            return std::mem::take(&mut self.moves);
        }
        let offers = self.offers();
        self.fail_in_child(place);
        // `always` goes before all else of the machine's own.
        if self.offer(place, &offers.always, None) {
            self.drain_queue(place, &offers);
            if place.dones.is_empty() {
                self.moves.is_settled = true;
                self.act_from_outside(place, &offers);
            }
        }
        std::mem::take(&mut self.moves)
    }

    fn fail_in_child(&mut self, place: &Place) {
        let chart = self.facts.chart;
        if chart.error.is_some() {
            if let Some(&runner) = self.active.iter().find(|&&it| chart[it].run.is_some()) {
                self.abandon(place, Cause::Child(runner));
            }
        }
    }

    fn offers(&mut self) -> Offers {
        let Facts { chart, handlers, .. } = self.facts;
        let mut offers = Offers::default();
        for &state in &self.active {
            for &it in &chart[state].transitions {
                match &chart[it].trigger {
                    _ if !chart.is_head(it) => {}
                    Trigger::Always => offers.always.push(it),
                    Trigger::Done | Trigger::Catch(_) => {}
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
                let edge = Edge { cause: Cause::Done, arm: None, is_abandoned: false };
                self.moves.steps.push((edge, rest));
            }
        }
        self.offer_queued(place, offers);
    }

    fn offer_queued(&mut self, place: &Place, offers: &Offers) {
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
        self.effects.endings.enqueue(self.facts.chart, &mut idle);
        let endings = idle.queued.len();
        for group in offers.events.chunk_by(|a, b| a.0.0 == b.0.0) {
            let candidates: Vec<_> = group.iter().map(|offer| offer.1).collect();
            self.offer(&idle, &candidates, Some(Queued::Event(group[0].0)));
        }
        for &it in &offers.single {
            if !self.is_exhausted() && self.effects.matters(it) && self.has_its_turn(&idle, it) {
                self.offer_single(&idle, it);
            }
        }
        // The hooks of a frame can fill the queue before the machine next settles.
        for &state in &self.active {
            idle.enqueue(&self.effects.in_frames[state.0].raised);
        }
        let chart = self.facts.chart;
        let states = self.active.iter().filter(|state| self.effects.in_frames[state.0].may_fail);
        let mut hooks = states.flat_map(|&state| &chart[state].frame_hooks);
        if let Some(hook) = hooks.find(|hook| hook.block.flow.may_fail) {
            self.abandon(&idle, Cause::Frame(hook.phase));
        }
        if idle.queued.len() > endings {
            self.fail_in_child(&idle);
            self.offer(&idle, &offers.always, None);
            self.offer_queued(&idle, offers);
        }
    }

    /// Adds the steps of a timer, `when` or `goto` that has its turn.
    fn offer_single(&mut self, place: &Place, head: TransitionId) {
        let guard = &self.selector.guards[head.0];
        let mut may_fail = guard.may_fail(&place.configuration);
        // The condition of a `when .. for` is polled even if it never holds for long enough.
        if self.beaten_by[head.0].is_none() && guard.value(&place.configuration) != Some(false) {
            let prospect = self.selector.prospect(&place.configuration, head);
            may_fail |= prospect.may_fail;
            for outcome in prospect.outcomes {
                self.take(place, &[outcome], Cause::Trigger(outcome));
            }
        }
        if may_fail {
            let mut fired = place.clone();
            self.effects.abandon(&mut fired, head);
            self.abandon(&fired, Cause::Trigger(head));
        }
    }

    /// Adds a step for each `catch` that can take the error that is waiting.
    fn offer_error(&mut self, place: &Place) {
        let cleared = Place { has_error: false, ..place.clone() };
        self.spend(2 * self.active.len());
        for taker in self.selector.takers(&place.configuration) {
            self.take(&cleared, &[taker], Cause::Caught(taker));
        }
    }

    fn offer_raised(&mut self, place: &Place, offers: &Offers, event: EventId) {
        let listeners = offers.events.iter().filter(|offer| offer.0 == event);
        let candidates: Vec<_> = listeners.map(|offer| offer.1).collect();
        let known = self.moves.steps.len();
        self.offer(place, &candidates, Some(Queued::Event(event)));
        self.moves.steps[known..].iter_mut().for_each(|step| step.0.cause = Cause::Raised(event));
    }

    fn offer_done(&mut self, place: &Place, state: StateId) -> bool {
        let chart = self.facts.chart;
        let mut candidates: Vec<_> = chart.heads(state).collect();
        candidates.retain(|&it| matches!(chart[it].trigger, Trigger::Done));
        self.offer(place, &candidates, Some(Queued::Done(state)))
    }

    /// Adds a step for each way that an event, a `done` or else `always` can select among the
    /// candidates. Tells whether it can also select none.
    fn offer(&mut self, place: &Place, candidates: &[TransitionId], item: Option<Queued>) -> bool {
        let chart = self.facts.chart;
        let event = match item {
            Some(Queued::Event(_)) if !candidates.iter().any(|&it| self.effects.matters(it)) => {
                return true;
            }
            Some(Queued::Event(event)) => Some(event),
            _ => None,
        };
        let asked = if self.selector.is_one_state(candidates) { 0 } else { self.active.len() };
        let needs_child =
            matches!(item, Some(Queued::Done(it)) if self.effects.endings.concern(it));
        let cause = |it: TransitionId, is_lucky: bool| match item {
            Some(Queued::Event(event)) => Cause::Sent(event, it),
            Some(Queued::Done(_)) if needs_child => Cause::ChildDone,
            Some(Queued::Done(_)) => Cause::Done,
            None if is_lucky => Cause::Trigger(it),
            None => Cause::Automatic(it),
        };
        let (mut guesses, mut can_pass) = (Guesses::default(), false);
        while !self.is_exhausted() {
            let mut taken =
                self.selector.select(&place.configuration, candidates, event, &mut guesses);
            self.spend(2 * asked + candidates.len() + 3 * taken.len() * taken.len());
            let arms = taken.iter().filter(|&&it| chart[it].case.is_some());
            let arms: usize = arms.map(|&it| chart.outcomes(it).count()).sum();
            self.spend(arms);
            if self.is_exhausted() {
                return false;
            } else if taken.len() > 1 {
                taken = resolve_conflicts(chart, self.facts.plan, &taken);
            }
            match taken.first() {
                None => can_pass = true,
                Some(&it) => {
                    self.take(place, &taken, cause(it, guesses.rely_on_luck() || arms > 0))
                }
            }
            if !guesses.advance() {
                break;
            }
        }
        // Whichever transition fails, the whole step is abandoned.
        if let Some(it) = guesses.fallible {
            self.abandon(place, cause(it, true));
        }
        can_pass
    }

    /// Whether the guard of a timer, `when` or `goto` can be asked in a settled place.
    fn has_its_turn(&mut self, place: &Place, head: TransitionId) -> bool {
        let chart = self.facts.chart;
        let source = chart[head].source;
        self.spend(chart[source].transitions.len() + chart[source].depth);
        match chart[head].trigger {
            Trigger::When(_) => !self.loses_its_turn(&place.configuration, head),
            Trigger::Goto => self.is_goto_obeyed(&place.configuration, head),
            _ => self.beaten_by[head.0].is_none() && self.effects.can_fire(place, head),
        }
    }

    /// Whether an earlier `when` of the same state is sure to end that state's turn.
    fn loses_its_turn(&self, configuration: &Configuration, when: TransitionId) -> bool {
        let chart = self.facts.chart;
        let earlier = chart.heads(chart[when].source).rev().filter(|&it| it < when);
        // One without a target is a step between the polls, after which other states may be active.
        earlier
            .filter(|&it| matches!(chart[it].trigger, Trigger::When(_)))
            .take_while(|&it| chart.outcomes(it).all(|it| !chart[it].targets.is_empty()))
            .any(|it| {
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

    /// Adds a step, and the same with an error if one of its hooks or blocks can fail.
    fn take(&mut self, place: &Place, taken: &[TransitionId], cause: Cause) {
        let chart = self.facts.chart;
        let mut next = place.clone();
        let (moved, may_fail) = self.effects.take(&mut next, &self.active, taken);
        let arm = taken.iter().copied().find(|&it| chart[it].case.is_some());
        let edge = Edge { cause, arm, is_abandoned: false };
        // An error in the step of a `catch` ends the call.
        let is_offered = may_fail && !matches!(cause, Cause::Caught(_));
        let failed = is_offered.then(|| self.failed(&next)).flatten();
        self.spend(3 * moved);
        self.add(edge, next);
        if let Some(failed) = failed {
            self.add(edge, failed);
        }
    }

    /// Adds an error that comes with no state left.
    fn abandon(&mut self, place: &Place, cause: Cause) {
        if let Some(failed) = self.failed(place) {
            self.add(Edge { cause, arm: None, is_abandoned: true }, failed);
        }
    }

    fn add(&mut self, edge: Edge, next: Place) {
        let chart = self.facts.chart;
        self.spend(STEP_WORK + (1 + chart.histories.len()) * (2 + chart.states.len() / 256));
        self.moves.steps.push((edge, next));
    }
}
