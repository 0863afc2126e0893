//! One call into a machine: its queue, its budget and its result.

use super::{Cause, Entry, Happening, Host, Interpreter};
use crate::chart::{Chart, Kind, Node, StateId, Trigger};
use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

/// What a call did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Some state was exited, here or in a child.
    pub moved: bool,
    /// The event or `goto` was taken or ignored. For `update` and phases, some transition was taken.
    /// It is also true if an error was caught.
    pub handled: bool,
    /// The event was kept for later.
    pub deferred: bool,
    /// The event should have been kept, but there was no room.
    pub refused: bool,
    /// A `catch` took an error.
    pub caught: bool,
}

/// A limit that a call ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// More events were raised than the `queue` option allows.
    QueueFull,
    /// The call needed more than `max_steps` steps without the clock moving.
    Livelock,
}

/// Why a call stopped early. The machine stays usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure<X> {
    /// An error that nothing caught, or that the step of a `catch` ended in.
    Error(X),
    /// A fault.
    Fault(Fault),
}

impl<X> From<Fault> for Failure<X> {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The result of a call, or of a part that can end it.
pub(super) type Verdict<T, H> = Result<T, Failure<<H as Host>::Error>>;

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
    /// The first error of the hooks and blocks of the step under way.
    pub error: Option<H::Error>,
    /// Whether a state was exited since the kept events were last offered.
    pub kept_are_due: bool,
    pub has_moved: bool,
    pub has_stepped: bool,
    pub has_caught: bool,
    /// Whether the call begins the machine in a top-level final state.
    begins_finished: bool,
    /// The first overflow of the queue, or fault of a child. It ends the call when that next settles.
    pub fault: Option<Fault>,
}

impl<'a, 'c, H: Host> Call<'a, 'c, H> {
    /// Its queue begins with the `done`s that an earlier call did not come to.
    pub fn new(machine: &'a mut Interpreter<'c, H::Event>, host: &'a mut H) -> Self {
        Self {
            chart: machine.chart,
            queue: machine.waiting_dones().into_iter().map(Queued::Done).collect(),
            machine,
            host,
            steps: 0,
            exited: BTreeSet::new(),
            error: None,
            kept_are_due: false,
            has_moved: false,
            has_stepped: false,
            has_caught: false,
            begins_finished: false,
            fault: None,
        }
    }

    pub fn start(&mut self, entries: &[Entry]) -> Verdict<(), H> {
        self.begin(entries, Self::enter);
        self.recover()?;
        self.settle()
    }

    pub fn place_all(&mut self, entries: &[Entry]) {
        self.begin(entries, Self::place);
    }

    /// Brings a machine into its first states, each in the given way.
    fn begin(&mut self, entries: &[Entry], arrive: fn(&mut Self, Entry)) {
        self.begins_finished = entries.iter().any(|it| self.chart.is_top_level_final(it.state));
        entries.iter().for_each(|&entry| arrive(self, entry));
    }

    /// Whether no timer can run any more, so that no duration is evaluated.
    pub fn is_past_timers(&self) -> bool {
        self.begins_finished || self.machine.is_finished()
    }

    pub fn stop(&mut self) -> Result<(), H::Error> {
        let active: Vec<_> = self.machine.configuration.active().collect();
        active.into_iter().rev().for_each(|state| _ = self.exit(state));
        self.drop_aside(|_| true);
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn goto(mut self, target: StateId) -> Verdict<Outcome, H> {
        let chart = self.chart;
        let ways = self.machine.configuration.select(chart, |state| {
            chart[state].transitions.iter().copied().find(|&it| {
                matches!(chart[it].trigger, Trigger::Goto)
                    && chart[it].targets.iter().any(|it| it.node == Node::State(target))
            })
        });
        // Of the ways that several regions offer, the one written deepest is taken, or the first such.
        let deepest = ways.into_iter().min_by_key(|&it| Reverse(chart[chart[it].source].depth));
        let way = deepest.filter(|_| !self.machine.is_finished());
        if let Some(way) = way {
            self.count_step()?;
            if !self.machine.is_in(target) {
                self.take(&[way], Cause::None);
                self.recover()?;
            }
        }
        self.finish(Outcome { handled: way.is_some(), ..Outcome::default() })
    }

    /// Settles, and adds what is true of the whole call.
    pub fn finish(&mut self, outcome: Outcome) -> Verdict<Outcome, H> {
        self.settle()?;
        let (moved, caught) = (self.has_moved, self.has_caught);
        Ok(Outcome { moved, caught, handled: outcome.handled || caught, ..outcome })
    }

    /// The outcome of a call that offers nothing, and so is handled if it has taken a step.
    pub fn summary(&self) -> Outcome {
        let (moved, handled, caught) = (self.has_moved, self.has_stepped, self.has_caught);
        Outcome { moved, handled, caught, ..Outcome::default() }
    }

    pub fn tell(&mut self, happening: Happening<'_, H::Event, H::Error>) {
        self.host.hear(happening, self.machine);
    }

    pub fn raise(&mut self, event: H::Event) {
        let waiting = self.queue.iter().filter(|it| matches!(it, Queued::Raised(_))).count();
        if waiting < self.chart.options.queue {
            self.queue.push_back(Queued::Raised(event));
        } else {
            self.fault.get_or_insert(Fault::QueueFull);
        }
    }

    /// Queues `done` for a state that has just finished, and for the parallel states that this finishes.
    pub fn queue_dones_from(&mut self, finished: StateId) {
        let chart = self.chart;
        for state in chart.lineage(finished) {
            if state != finished && !(chart[state].kind == Kind::Parallel && self.is_done(state)) {
                break;
            }
            if chart.listens_for_done(state) {
                self.queue_done(state);
            }
        }
    }

    fn is_done(&self, state: StateId) -> bool {
        match self.machine.child(state) {
            Some(child) => child.is_finished,
            None if self.chart[state].kind == Kind::Parallel => {
                self.chart[state].children.iter().all(|&region| self.is_done(region))
            }
            None => self.machine.configuration.is_done(self.chart, state),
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
        if self.chart.has_lasting_dones() {
            self.machine.marked.insert(state);
        }
    }

    pub fn check_fault(&self) -> Result<(), Fault> {
        self.fault.map_or(Ok(()), Err)
    }

    pub fn check_steps(&self) -> Result<(), Fault> {
        let has_room = self.steps < self.chart.options.max_steps && !self.host.has_given_up();
        if has_room { Ok(()) } else { Err(self.fault.unwrap_or(Fault::Livelock)) }
    }

    pub fn count_step(&mut self) -> Result<(), Fault> {
        self.check_steps()?;
        self.steps += 1;
        Ok(())
    }
}
