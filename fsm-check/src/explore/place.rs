//! All that the search knows of a machine at one moment, apart from the values of its clocks.

use super::payloads::Knowledge;
use super::veil::Stray;
use fsm_chart::chart::{Chart, EventId, StateId, TransitionId};
use fsm_chart::configuration::Configuration;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    /// It has no state that lies behind a veil.
    pub configuration: Configuration,
    pub(super) stage: Stage,
    /// What is left to settle before the stage goes on.
    pub(super) settling: Option<Box<Settling>>,
    /// The timers and counts that have not fired, in written order.
    pub(super) timers: Vec<(TransitionId, Timing)>,
    /// The deferred events, oldest first. Where they are not followed, all that may be among them.
    pub(super) kept: Vec<Kept>,
    /// Where they are not followed, how many there are at most.
    pub(super) most_kept: usize,
    /// The states whose child machine has finished.
    pub(super) finished: Vec<StateId>,
}

/// How far a call has come.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Unstarted,
    /// The call ends once the machine has settled.
    Return,
    /// `update` lets time pass. Once a timer has fired, one behind a veil may be due as well.
    Timers {
        has_fired: bool,
    },
    /// `update` has these turns to give, and then runs the hooks.
    Polls(Vec<Turn>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Turn {
    When(TransitionId),
    /// That of all behind a veil, or of a child machine.
    Inside(StateId),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Settling {
    /// Whether an error is waiting for a `catch`, which goes before all else.
    pub has_error: bool,
    pub queue: Vec<Queued>,
    pub strays: Vec<Stray>,
    /// Whether a state was exited since the deferred events were last offered.
    pub kept_are_due: bool,
    /// The places of the deferred events that this round has yet to offer.
    pub round: std::ops::Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Queued {
    Event(EventId, Knowledge),
    Done(StateId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kept {
    pub event: EventId,
    /// The `defer .. for` that limits its age.
    pub limit: Option<TransitionId>,
}

/// What is known of the time that a timer has left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Timing {
    /// The zones have it.
    Clock,
    /// It has some.
    Calm,
    /// It may have none.
    Near,
    /// It is the count of a `when .. for`, and has none.
    Ripe,
    /// A history has put it aside.
    Aside,
}

impl Place {
    pub(super) fn unstarted(chart: &Chart) -> Self {
        Self::bare(Configuration::empty(chart), Stage::Unstarted)
    }

    pub(super) fn bare(configuration: Configuration, stage: Stage) -> Self {
        let (timers, kept, finished) = Default::default();
        Self { configuration, stage, settling: None, timers, kept, most_kept: 0, finished }
    }

    /// Whether the machine has settled, be it in the middle of an `update`.
    pub fn is_settled(&self) -> bool {
        self.settling.is_none() && !matches!(self.stage, Stage::Unstarted)
    }

    /// Whether the machine is between calls.
    pub fn is_at_rest(&self) -> bool {
        self.settling.is_none() && matches!(self.stage, Stage::Return)
    }

    pub fn has_error(&self) -> bool {
        self.settling.as_ref().is_some_and(|it| it.has_error)
    }

    pub fn has_clocks(&self) -> bool {
        !self.clocks().is_empty()
    }

    /// How many raised events are waiting.
    pub fn backlog(&self) -> usize {
        self.settling.as_ref().map_or(0, |it| it.queue.len() + it.strays.len())
    }

    /// Has the machine settle before its stage goes on.
    pub(super) fn unsettle(&mut self) -> &mut Settling {
        self.settling.get_or_insert_default()
    }

    pub(super) fn timing(&self, timer: TransitionId) -> Option<Timing> {
        self.timers.iter().find(|it| it.0 == timer).map(|it| it.1)
    }

    pub(super) fn set_timing(&mut self, timer: TransitionId, timing: Option<Timing>) {
        self.timers.retain(|it| it.0 != timer);
        if let Some(timing) = timing {
            let at = self.timers.iter().take_while(|it| it.0 < timer).count();
            self.timers.insert(at, (timer, timing));
        }
    }

    /// Gives every timer that has one timing another.
    pub(super) fn retime(&mut self, old: Timing, new: Timing) {
        for timer in &mut self.timers {
            if timer.1 == old {
                timer.1 = new;
            }
        }
    }

    /// The timers that are clocks, in written order.
    pub(super) fn clocks(&self) -> Vec<TransitionId> {
        let mut clocks = Vec::new();
        for &(timer, timing) in &self.timers {
            if matches!(timing, Timing::Clock) {
                clocks.push(timer);
            }
        }
        clocks
    }
}
