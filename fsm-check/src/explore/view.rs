//! How much of a machine a search follows, and what it has to leave to fate.

use fsm_chart::chart::{Chart, Delay, EventId, HistoryId, StateId, TransitionId};

/// The longest timer that can be a clock, so that sums of a few cannot overflow. It is 36 years.
const LONGEST_CLOCK: u64 = 1 << 60;

/// Why the search does not know what happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Doubt {
    /// This state lies in a region that is not followed.
    Region(StateId),
    /// What this history recorded is not followed.
    History(HistoryId),
    /// This timer is not followed as a clock.
    Timer(TransitionId),
    /// The order and number of the deferred events are not followed.
    Deferral,
    /// This duration is computed.
    Duration(TransitionId),
    /// This timer was put aside with some of its time left.
    Resumed(TransitionId),
    /// The `raise!` or `reset!` at this site may or may not run.
    Call(usize),
    /// The payload of this raised or deferred event is not known.
    Payload(EventId),
    /// An event kept by this `defer .. for` may have expired.
    Expiry(TransitionId),
    /// A step moves a pinned state.
    Pin,
}

impl Doubt {
    /// Whether a wider view does away with it.
    pub fn is_removable(self) -> bool {
        self.rank().is_some()
    }

    /// How soon a view is widened for it. Clocks and queues multiply the places most, so they wait.
    fn rank(self) -> Option<u8> {
        match self {
            Self::Region(_) => Some(0),
            Self::History(_) => Some(1),
            Self::Timer(_) => Some(2),
            Self::Deferral => Some(3),
            _ => None,
        }
    }
}

/// A state that a way must leave as it is.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub state: StateId,
    /// Whether it is known to be active.
    pub is_active: bool,
}

/// The parts of a machine that a search follows exactly.
#[derive(Clone)]
pub(crate) struct View {
    /// By state: whether it is wanted, along with the regions that it lies in.
    pub states: Vec<bool>,
    pub histories: Vec<bool>,
    /// By transition: whether its timer is a clock.
    pub clocks: Vec<bool>,
    pub follows_deferral: bool,
    /// Whether fate can deliver only so many deferred events, where those are not followed.
    pub counts_deferred: bool,
    pub pins: Vec<Pin>,
}

impl View {
    /// One that follows no more than it must.
    pub fn least(chart: &Chart) -> Self {
        Self::uniform(chart, false)
    }

    /// One that follows every region and history, and no clock.
    pub fn untimed(chart: &Chart) -> Self {
        Self::uniform(chart, true)
    }

    fn uniform(chart: &Chart, is_followed: bool) -> Self {
        Self {
            states: vec![is_followed; chart.states.len()],
            histories: vec![is_followed; chart.histories.len()],
            clocks: vec![false; chart.transitions.len()],
            follows_deferral: false,
            counts_deferred: false,
            pins: Vec::new(),
        }
    }

    pub fn show(&mut self, chart: &Chart, state: StateId) {
        chart.lineage(state).for_each(|outer| self.states[outer.0] = true);
    }

    /// Follows more, so as to remove some of these doubts. Tells whether any can be removed.
    ///
    /// Each region multiplies the places, so only the last one named is added.
    pub fn widen(&mut self, chart: &Chart, doubts: &[Doubt]) -> bool {
        let Some(first) = doubts.iter().filter_map(|it| it.rank()).min() else { return false };
        for doubt in doubts.iter().rev().filter(|doubt| doubt.rank() == Some(first)) {
            match *doubt {
                Doubt::Region(state) => {
                    self.show(chart, state);
                    break;
                }
                Doubt::History(history) => self.histories[history.0] = true,
                Doubt::Timer(timer) => self.clocks[timer.0] = true,
                _ => self.follows_deferral = true,
            }
        }
        true
    }
}

/// The length of a timer that can be a clock, in the least time that can pass.
pub(super) fn clock_length(chart: &Chart, timer: TransitionId) -> Option<i64> {
    let unit = chart.options.tick.map_or(1, |tick| tick.nanos);
    match chart[timer].trigger.delay()? {
        &Delay::Literal { nanos, .. } if nanos <= LONGEST_CLOCK => Some((nanos / unit) as i64),
        _ => None,
    }
}
