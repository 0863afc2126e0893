//! A running machine: what lasts between calls, and the calls themselves.

use super::call::{Call, Verdict};
use super::{Aside, Configuration, Failure, Host, Outcome, Placement, Standing};
use crate::chart::{Chart, StateId, TransitionId};
use crate::plan::Plan;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Where a machine's time saturates.
pub(super) const LONGEST: Duration = Duration::from_nanos(u64::MAX);

/// A running machine whose events are `E`. It does what the generated code does, slowly.
#[derive(Clone)]
pub struct Interpreter<'c, E> {
    pub(super) chart: &'c Chart,
    pub(super) plan: &'c Plan,
    pub(super) configuration: Configuration,
    pub(super) now: Duration,
    /// When each state was last entered.
    pub(super) entered: Vec<Duration>,
    /// The running `after`, `every` and `when .. for`.
    pub(super) timers: BTreeMap<TransitionId, Timer>,
    pub(super) kept: Vec<KeptEvent<E>>,
    /// In a machine with `error:`, the states whose `done` is queued, or was when a call ended.
    pub(super) marked: BTreeSet<StateId>,
    /// The child of each active state that runs one, as its latest reply left it.
    pub(super) children: BTreeMap<StateId, Standing>,
    /// What the histories keep.
    pub(super) aside: BTreeMap<StateId, Aside>,
}

#[derive(Clone, Copy)]
pub(super) struct Timer {
    pub length: Duration,
    pub left: Duration,
}

/// A deferred event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptEvent<E> {
    /// The event.
    pub event: E,
    /// The time since it was first kept.
    pub age: Duration,
    /// The age at which it is dropped.
    pub limit: Option<Duration>,
}

impl<E> KeptEvent<E> {
    pub(super) fn has_expired(&self) -> bool {
        self.limit.is_some_and(|limit| self.age >= limit)
    }
}

impl<'c, E> Interpreter<'c, E> {
    /// Enters the initial states and settles. If that ends in an error, they are exited again.
    pub fn start<H: Host<Event = E>>(
        chart: &'c Chart,
        plan: &'c Plan,
        host: &mut H,
    ) -> Verdict<Self, H> {
        Self::start_in(chart, plan, &Placement::initial(chart, plan), host)
    }

    /// The same, in the given states.
    pub fn start_in<H: Host<Event = E>>(
        chart: &'c Chart,
        plan: &'c Plan,
        placement: &Placement,
        host: &mut H,
    ) -> Verdict<Self, H> {
        let mut machine = Self::unstarted(chart, plan);
        match Call::new(&mut machine, host).start(&placement.entries) {
            Ok(()) => Ok(machine),
            Err(failure @ Failure::Fault(_)) => Err(failure),
            Err(first @ Failure::Error(_)) => {
                let _later = machine.stop(host);
                Err(first)
            }
        }
    }

    /// Gives the states their fields and timers, and does nothing else.
    pub fn place_in(
        chart: &'c Chart,
        plan: &'c Plan,
        placement: &Placement,
        host: &mut impl Host<Event = E>,
    ) -> Self {
        let mut machine = Self::unstarted(chart, plan);
        Call::new(&mut machine, host).place_all(&placement.entries);
        machine
    }

    /// Offers one event.
    pub fn handle<H: Host<Event = E>>(&mut self, event: E, host: &mut H) -> Verdict<Outcome, H> {
        Call::new(self, host).handle(event)
    }

    /// Runs one frame: timers, `when`, then the `update` hooks.
    pub fn update<H: Host<Event = E>>(
        &mut self,
        dt: Duration,
        host: &mut H,
    ) -> Verdict<Outcome, H> {
        Call::new(self, host).update(dt)
    }

    /// Runs the hooks of the phase that has this index in the chart.
    pub fn phase<H: Host<Event = E>>(
        &mut self,
        phase: usize,
        dt: Duration,
        host: &mut H,
    ) -> Verdict<Outcome, H> {
        Call::new(self, host).phase(phase, dt)
    }

    /// Runs the `resume` hooks, and settles.
    pub fn resume<H: Host<Event = E>>(&mut self, host: &mut H) -> Verdict<Outcome, H> {
        Call::new(self, host).resume()
    }

    /// Takes the step of the first `await` in written order whose future finishes. If none does, nothing
    /// happens.
    pub fn wait<H: Host<Event = E>>(&mut self, host: &mut H) -> Verdict<Outcome, H> {
        Call::new(self, host).wait()
    }

    /// Jumps to a state, if an active state's `goto` allows it.
    pub fn goto<H: Host<Event = E>>(
        &mut self,
        target: StateId,
        host: &mut H,
    ) -> Verdict<Outcome, H> {
        Call::new(self, host).goto(target)
    }

    /// Exits every active state, dropping what that raises and all errors but the first.
    pub fn stop<H: Host<Event = E>>(mut self, host: &mut H) -> Result<(), H::Error> {
        Call::new(&mut self, host).stop()
    }

    /// Stops, then starts afresh even if that failed. The machine is usable whatever the result.
    pub fn restart<H: Host<Event = E>>(&mut self, host: &mut H) -> Verdict<(), H> {
        let (chart, plan) = (self.chart, self.plan);
        let stopped = std::mem::replace(self, Self::unstarted(chart, plan)).stop(host);
        let started = Call::new(self, host).start(&Placement::initial(chart, plan).entries);
        stopped.map_err(Failure::Error).and(started)
    }

    /// The active states and the histories.
    pub fn configuration(&self) -> &Configuration {
        &self.configuration
    }

    /// Whether a state is active.
    pub fn is_in(&self, state: StateId) -> bool {
        self.configuration.is_active(state)
    }

    /// The active leaves, in written order.
    pub fn leaves(&self) -> impl Iterator<Item = StateId> {
        self.configuration.leaves(self.chart)
    }

    /// Whether a top-level final state is active.
    pub fn is_finished(&self) -> bool {
        self.configuration.is_finished(self.chart)
    }

    /// The time since a state was last entered. For the body, that is since the start.
    pub fn elapsed(&self, state: StateId) -> Duration {
        self.countable(self.now - self.entered[state.0]).min(LONGEST)
    }

    /// Each running `after`, `every` and `when .. for` in written order, with the time it has left.
    pub fn timers(&self) -> impl Iterator<Item = (TransitionId, Duration)> {
        self.timers.iter().map(|(&transition, timer)| (transition, timer.left))
    }

    /// The time until the first of [`Self::timers`] is due, or a child's deadline if that is sooner.
    /// It is zero while a `done` is waiting.
    pub fn next_deadline(&self) -> Option<Duration> {
        let waiting = self.marked.first().map(|_| Duration::ZERO);
        let of_children = self.children.values().filter_map(|child| child.next_deadline);
        self.timers().map(|(_, left)| left).chain(waiting).chain(of_children).min()
    }

    /// How the child of a state stands, if that has been started or placed and not stopped.
    pub fn child(&self, state: StateId) -> Option<Standing> {
        self.children.get(&state).copied()
    }

    /// The deferred events, oldest first.
    pub fn kept(&self) -> &[KeptEvent<E>] {
        &self.kept
    }

    /// The states that the next call gives a `done`, in order: inner first, and otherwise as written.
    pub fn waiting_dones(&self) -> Vec<StateId> {
        let mut states = Vec::from_iter(self.marked.iter().copied());
        states.sort_by_key(|&state| (self.chart[state].last, Reverse(state)));
        states
    }

    /// A machine in no state, for a parent to start or place through [`Self::serve`].
    pub fn unstarted(chart: &'c Chart, plan: &'c Plan) -> Self {
        Self {
            chart,
            plan,
            configuration: Configuration::empty(chart),
            now: Duration::ZERO,
            entered: vec![Duration::ZERO; chart.states.len()],
            timers: BTreeMap::new(),
            kept: Vec::new(),
            marked: BTreeSet::new(),
            children: BTreeMap::new(),
            aside: BTreeMap::new(),
        }
    }
}
