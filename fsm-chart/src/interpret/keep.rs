//! The timers and ages that a history with `#[fsm(keep)]` puts aside.

use super::call::Call;
use super::interpreter::Timer;
use super::{Entry, Happening, Host, Interpreter, Route};
use crate::chart::{Chart, HistoryId, StateId, TransitionId};
use std::time::Duration;

/// What a state had when it was left. Its fields are with the host.
#[derive(Clone)]
pub struct Aside {
    age: Duration,
    timers: Vec<(TransitionId, Timer)>,
}

impl Aside {
    /// How long the state had been active.
    pub fn age(&self) -> Duration {
        self.age
    }

    /// Its timers that were running, in written order, with the time that each has left.
    pub fn timers(&self) -> impl Iterator<Item = (TransitionId, Duration)> {
        self.timers.iter().map(|&(transition, timer)| (transition, timer.left))
    }
}

impl Entry {
    /// Whether the state carries on with the fields, timers and age that were put aside.
    pub fn is_resumed(self, chart: &Chart) -> bool {
        matches!(self.route, Route::Memory(history) if chart[history].keeps)
    }
}

impl<E> Interpreter<'_, E> {
    /// The states whose data is put aside, in written order.
    pub fn put_aside(&self) -> impl Iterator<Item = (StateId, &Aside)> {
        self.aside.iter().map(|(&state, aside)| (state, aside))
    }
}

impl<H: Host> Call<'_, '_, H> {
    /// Exits the states of a step, then puts aside those whose keeper's parent is among them.
    pub fn exit_all(&mut self, exits: &[StateId]) {
        let (chart, mut kept) = (self.chart, Vec::new());
        for &state in exits {
            let timers = self.exit(state);
            if chart.keeper(state).is_some_and(|it| exits.contains(&chart[it].parent)) {
                kept.push((state, Aside { age: self.machine.elapsed(state), timers }));
            }
        }
        for (state, aside) in kept {
            self.machine.aside.insert(state, aside);
            self.tell(Happening::PutAside(state));
        }
    }

    /// Drops what a state's own history keeps, unless these entries resume it.
    pub fn drop_unless_resumed(&mut self, parent: StateId, entries: &[Entry]) {
        let is_resumed = |history| entries.iter().any(|it| it.route == Route::Memory(history));
        if let Some(history) = self.chart.keeping_history(parent).filter(|&it| !is_resumed(it)) {
            self.drop_aside(|keeper| keeper == history);
        }
    }

    /// Drops what some histories keep, inner first.
    pub fn drop_aside(&mut self, is_dropped: impl Fn(HistoryId) -> bool) {
        for state in Vec::from_iter(self.machine.aside.keys().rev().copied()) {
            if self.chart.keeper(state).is_some_and(&is_dropped) {
                self.machine.aside.remove(&state);
                self.tell(Happening::Dropped(state));
            }
        }
    }

    /// Gives a state back its timers and age. That comes before its hooks, which may `reset!` one.
    pub fn take_back(&mut self, state: StateId) {
        if let Some(Aside { age, timers }) = self.machine.aside.remove(&state) {
            self.machine.entered[state.0] = self.machine.now - age;
            self.machine.timers.extend(timers);
        }
    }
}
