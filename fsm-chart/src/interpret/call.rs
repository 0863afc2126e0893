//! One call into a machine, and the steps that it takes.

use super::{Entry, Happening, Host, Interpreter};
use crate::chart::{Chart, Node, StateId, TransitionId, Trigger};
use crate::configuration::resolve_conflicts;
use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

/// What a call did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Some state was exited.
    pub moved: bool,
    /// The event or `goto` was taken or ignored. For `update` and phases, some transition was taken.
    pub handled: bool,
    /// The event was kept for later.
    pub deferred: bool,
    /// The event should have been kept, but there was no room.
    pub refused: bool,
}

/// Why a call stopped early. The machine stays usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// More events were raised than the `queue` option allows.
    QueueFull,
    /// The call needed more than `max_steps` steps without the clock moving.
    Livelock,
}

/// What waits for the machine to come to it.
pub(super) enum Queued<E> {
    Raised(E),
    Done(StateId),
}

/// All that lasts for one call only.
pub(super) struct Call<'a, 'c, H: Host> {
    pub chart: &'c Chart,
    pub machine: &'a mut Interpreter<'c, H::Event>,
    pub host: &'a mut H,
    pub queue: VecDeque<Queued<H::Event>>,
    /// The steps since the clock last moved.
    pub steps: u32,
    /// The states exited since the call, or the poll of `when`, began.
    pub exited: BTreeSet<StateId>,
    /// Whether a state was exited since the kept events were last offered.
    pub kept_are_due: bool,
    pub has_moved: bool,
    pub has_stepped: bool,
    overflowed: bool,
}

impl<'a, 'c, H: Host> Call<'a, 'c, H> {
    pub fn new(machine: &'a mut Interpreter<'c, H::Event>, host: &'a mut H) -> Self {
        Self {
            chart: machine.chart,
            machine,
            host,
            queue: VecDeque::new(),
            steps: 0,
            exited: BTreeSet::new(),
            kept_are_due: false,
            has_moved: false,
            has_stepped: false,
            overflowed: false,
        }
    }

    pub fn start(mut self) -> Result<(), Fault> {
        for entry in self.machine.configuration.first_entries(self.chart, self.machine.plan) {
            self.enter(entry);
        }
        self.settle()
    }

    pub fn stop(mut self) {
        let active: Vec<_> = self.machine.configuration.active().collect();
        active.into_iter().rev().for_each(|state| self.exit(state));
    }

    pub fn goto(mut self, target: StateId) -> Result<Outcome, Fault> {
        let chart = self.chart;
        let mut selected = self.select(|_, state| {
            chart[state].transitions.iter().copied().find(|&it| {
                matches!(chart[it].trigger, Trigger::Goto)
                    && chart[it].targets.iter().any(|it| it.node == Node::State(target))
            })
        });
        // Of the ways that several regions offer, the one written deepest is taken, or the first such.
        let deepest = selected.iter().min_by_key(|&&it| Reverse(chart[chart[it].source].depth));
        selected = Vec::from_iter(deepest.copied());
        if !selected.is_empty() {
            self.count_step()?;
            if !self.machine.is_in(target) {
                self.take(&selected, None);
            }
        }
        self.settle()?;
        Ok(Outcome { moved: self.has_moved, handled: !selected.is_empty(), ..Outcome::default() })
    }

    /// Tells the host, and queues what it raises.
    pub fn tell(&mut self, happening: Happening<'_, H::Event>) {
        for event in self.host.act(happening, self.machine) {
            let waiting = self.queue.iter().filter(|it| matches!(it, Queued::Raised(_))).count();
            if waiting < self.chart.options.queue {
                self.queue.push_back(Queued::Raised(event));
            } else {
                self.overflowed = true;
            }
        }
    }

    pub fn check_queue(&self) -> Result<(), Fault> {
        if self.overflowed { Err(Fault::QueueFull) } else { Ok(()) }
    }

    pub fn check_steps(&self) -> Result<(), Fault> {
        if self.steps < self.chart.options.max_steps { Ok(()) } else { Err(Fault::Livelock) }
    }

    pub fn count_step(&mut self) -> Result<(), Fault> {
        self.check_steps()?;
        self.steps += 1;
        Ok(())
    }

    pub fn guard_holds(&mut self, transition: TransitionId, event: Option<&H::Event>) -> bool {
        self.chart[transition].guard.is_none() || self.host.guard(transition, event, self.machine)
    }

    pub fn select(
        &mut self,
        mut pick: impl FnMut(&mut Self, StateId) -> Option<TransitionId>,
    ) -> Vec<TransitionId> {
        if self.machine.is_finished() {
            return Vec::new();
        }
        self.machine.configuration.clone().select(self.chart, |state| pick(self, state))
    }

    /// The first of a state's transitions that has the right trigger and whose guard holds.
    pub fn first_enabled(
        &mut self,
        state: StateId,
        is_wanted: fn(&Trigger) -> bool,
    ) -> Option<TransitionId> {
        let chart = self.chart;
        let mut transitions = chart[state].transitions.iter().copied();
        transitions.find(|&it| is_wanted(&chart[it].trigger) && self.guard_holds(it, None))
    }

    /// Takes the selected transitions, of which there is at least one, if the limit allows.
    pub fn step(
        &mut self,
        selected: &[TransitionId],
        event: Option<&H::Event>,
    ) -> Result<(), Fault> {
        self.count_step()?;
        self.take(selected, event);
        Ok(())
    }

    /// A step that is already counted.
    pub fn take(&mut self, selected: &[TransitionId], event: Option<&H::Event>) {
        let (chart, plan) = (self.chart, self.machine.plan);
        let taken = resolve_conflicts(chart, plan, selected);
        self.has_stepped = true;
        self.tell(Happening::Trigger(taken[0]));
        let exits = self.machine.configuration.exits(chart, plan, &taken);
        self.machine.configuration.record(chart, &exits);
        for state in exits {
            self.exit(state);
        }
        for &transition in &taken {
            self.tell(Happening::Transition(transition, event));
        }
        for entry in self.machine.configuration.entries(chart, plan, &taken) {
            self.enter(entry);
        }
    }

    fn exit(&mut self, state: StateId) {
        self.tell(Happening::Exit(state));
        self.machine.configuration.exit(state);
        self.machine.timers.retain(|&it, _| self.chart[it].source != state);
        self.queue.retain(|it| !matches!(it, &Queued::Done(done) if done == state));
        self.exited.insert(state);
        self.kept_are_due = true;
        self.has_moved = true;
    }

    fn enter(&mut self, entry: Entry) {
        let state = entry.state;
        self.machine.configuration.enter(state);
        self.machine.entered[state.0] = self.machine.now;
        self.tell(Happening::Enter(entry));
        self.arm_timers(state);
        for finished in self.machine.configuration.dones(self.chart, state) {
            self.queue_done(finished);
        }
        if self.chart.is_top_level_final(state) {
            self.machine.timers.clear();
            self.machine.kept.clear();
        }
    }

    fn queue_done(&mut self, state: StateId) {
        let mut waiting = self.queue.iter().filter_map(|it| match it {
            Queued::Done(state) => Some(*state),
            Queued::Raised(_) => None,
        });
        if waiting.clone().count() < self.chart.done_merges_at() || waiting.all(|it| it != state) {
            self.queue.push_back(Queued::Done(state));
        }
    }
}
