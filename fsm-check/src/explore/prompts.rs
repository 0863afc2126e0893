//! What can set a machine going from one place.

use super::place::{Stage, Timing};
use super::{Doubt, Model, Place};
use crate::timers;
use fsm_chart::chart::{EventId, RESUME, StateId, TransitionId, Trigger};
use fsm_chart::sorted;

#[derive(Clone, Copy)]
pub(super) enum Prompt {
    Start,
    /// The next thing that settling does.
    Settle,
    Send(EventId),
    Goto(TransitionId),
    /// The future of an `await` finishes.
    Await(TransitionId),
    Phase(usize),
    /// A call, or a step of no account in the middle of one, after which the machine settles.
    Nudge,
    Update,
    /// A timer is due.
    Fire(TransitionId),
    /// The `dt` of an `update` is used up.
    Stop,
    Poll,
    /// A transition behind a veil is taken.
    Haunt(TransitionId),
}

/// How far the player can rely on an edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Plain,
    /// It may be possible, and never has to happen.
    Hope,
    /// While time passes, fate may take it at any moment.
    Interrupt,
    /// The same, and one of them has to happen if time goes on passing.
    Deadline,
    /// If no time passes first, nothing can interrupt it.
    Prompt,
}

/// What an edge asks of the clocks.
#[derive(Clone, Copy)]
pub(super) enum Gate {
    Open,
    /// The clock with this number is due, and none before it is.
    Due(usize),
    NoneDue,
}

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub prompt: Prompt,
    pub role: Role,
    pub gate: Gate,
    pub doubt: Option<Doubt>,
}

/// A place, with what all the ways on from it ask about.
pub(super) struct Scene<'a> {
    pub model: &'a Model<'a>,
    pub place: &'a Place,
    pub active: Vec<StateId>,
    pub clocks: Vec<TransitionId>,
    /// Who listens for which event, ordered by event, then by state and then as written.
    listeners: Vec<(EventId, TransitionId)>,
}

impl Opening {
    fn plain(prompt: Prompt) -> Self {
        Self { prompt, role: Role::Plain, gate: Gate::Open, doubt: None }
    }

    fn doubtful(prompt: Prompt, role: Role, doubt: Doubt) -> Self {
        Self { role, doubt: Some(doubt), ..Self::plain(prompt) }
    }
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a Model<'a>, place: &'a Place) -> Self {
        let active: Vec<_> = place.configuration.active().collect();
        let mut listeners = Vec::new();
        if !place.is_settled() || place.is_at_rest() {
            for state in &active {
                listeners.extend_from_slice(&model.offers[state.0].events);
            }
            if !listeners.is_sorted_by_key(|it| it.0.0) {
                listeners = sorted(listeners, |it| it.0.0);
            }
        }
        Self { model, place, active, clocks: place.clocks(), listeners }
    }

    /// The work of making it.
    pub fn size(&self) -> usize {
        self.active.len() + 2 * self.listeners.len()
    }

    pub fn listeners(&self, event: EventId) -> Vec<TransitionId> {
        let mut heads = Vec::new();
        for listener in &self.listeners[self.listeners.partition_point(|it| it.0.0 < event.0)..] {
            if listener.0.0 != event.0 {
                break;
            }
            heads.push(listener.1);
        }
        heads
    }

    pub fn openings(&self) -> Vec<Opening> {
        let only = |prompt| vec![Opening::plain(prompt)];
        match self.place.stage {
            Stage::Unstarted => only(Prompt::Start),
            _ if self.place.settling.is_some() => only(Prompt::Settle),
            _ if self.place.configuration.is_finished(self.model.chart) => Vec::new(),
            Stage::Return => self.calls(),
            Stage::Timers { has_fired } => self.waits(has_fired),
            Stage::Polls(_) => only(Prompt::Poll),
        }
    }

    fn calls(&self) -> Vec<Opening> {
        let (model, chart) = (self.model, self.model.chart);
        let mut calls = Vec::new();
        for (at, &(event, _)) in self.listeners.iter().enumerate() {
            if at == 0 || self.listeners[at - 1].0 != event {
                calls.push(Opening::plain(Prompt::Send(event)));
            }
        }
        let heard = calls.len();
        for &state in &self.active {
            for &goto in &model.offers[state.0].gotos {
                calls.extend(match model.ghosts[goto.0] {
                    Some(_) => Some(self.haunt(goto)),
                    None => self.is_obeyed(goto).then_some(Opening::plain(Prompt::Goto(goto))),
                });
            }
        }
        // With a timer running, a driver first brings the clock up to date.
        if self.place.timers.is_empty() {
            calls.extend(self.awaits(Role::Plain));
        }
        let phases = (0..chart.phases.len()).chain(model.is_resumable.then_some(RESUME));
        calls.extend(phases.map(|phase| Opening::plain(Prompt::Phase(phase))));
        // An event that nothing listens for has the machine settle, and so has a `goto` to where it
        // is.
        if (model.has_goto || heard < model.event_count) && is_restless(model, &self.active) {
            calls.push(Opening::plain(Prompt::Nudge));
        }
        calls.push(Opening::plain(Prompt::Update));
        calls
    }

    /// Of the active states that allow a `goto`, it is that of the deepest, or the first such.
    fn is_obeyed(&self, goto: TransitionId) -> bool {
        let chart = self.model.chart;
        let target = |it: TransitionId| chart[it].targets.first().map(|target| target.node);
        let depth = |it: TransitionId| chart[chart[it].source].depth;
        let others = self.active.iter().filter(|&&state| state != chart[goto].source);
        !others.flat_map(|state| &self.model.offers[state.0].gotos).any(|&rival| {
            target(rival) == target(goto)
                && (depth(rival) > depth(goto) || depth(rival) == depth(goto) && rival < goto)
        })
    }

    fn waits(&self, has_fired: bool) -> Vec<Opening> {
        let model = self.model;
        let (mut waits, mut is_calm) = (Vec::new(), true);
        for (at, &clock) in self.clocks.iter().enumerate() {
            waits.push(Opening { gate: Gate::Due(at + 1), ..Opening::plain(Prompt::Fire(clock)) });
        }
        for &(timer, timing) in &self.place.timers {
            if matches!(timing, Timing::Calm | Timing::Near) && !self.waits_for_elder(timer) {
                is_calm &= timing == Timing::Calm;
                let doubt = model.doubt_of(timer);
                waits.push(Opening::doubtful(Prompt::Fire(timer), Role::Deadline, doubt));
            }
        }
        let is_restless = is_restless(model, &self.active);
        for &state in &self.active {
            let offers = &model.offers[state.0];
            let mut nudge = offers.idle_timers.first().map(|&timer| Doubt::Timer(timer));
            if let Some(veil) = &model.veils[state.0] {
                for &ghost in &offers.timers {
                    let haunt = self.haunt(ghost);
                    is_calm &= haunt.role == Role::Hope || !(has_fired || veil.is_hasty);
                    waits.push(haunt);
                }
                nudge = veil.steps_in_frames.then_some(Doubt::Region(state));
            } else if model.chart[state].run.is_some() {
                waits.push(Opening::plain(Prompt::Nudge));
            }
            let nudge = nudge.filter(|_| is_restless);
            waits.extend(nudge.map(|doubt| Opening::doubtful(Prompt::Nudge, Role::Hope, doubt)));
        }
        let role = if is_calm { Role::Prompt } else { Role::Plain };
        waits.push(Opening { role, gate: Gate::NoneDue, ..Opening::plain(Prompt::Stop) });
        if !has_fired {
            waits.extend(self.awaits(role));
        }
        waits
    }

    /// A future may finish at any time short of a deadline, or never.
    fn awaits(&self, role: Role) -> impl Iterator<Item = Opening> {
        let heads = self.active.iter().flat_map(|state| &self.model.offers[state.0].awaits);
        heads.map(move |&head| {
            let opening = Opening { gate: Gate::NoneDue, ..Opening::plain(Prompt::Await(head)) };
            match self.model.ghosts[head.0] {
                Some(_) => Opening { role: Role::Hope, doubt: self.haunt(head).doubt, ..opening },
                None => Opening { role, ..opening },
            }
        })
    }

    /// Whether an `after` of the same or an enclosing state is due before this timer, and still to
    /// fire.
    fn waits_for_elder(&self, timer: TransitionId) -> bool {
        let chart = self.model.chart;
        let rank = timers::rank(chart, timer);
        self.place.timers.iter().any(|&(elder, timing)| {
            timing != Timing::Aside
                && matches!(chart[elder].trigger, Trigger::After(_))
                && !chart[elder].is_reset
                && timers::rank(chart, elder).is_some_and(|it| Some(it) < rank)
                && timers::elders(chart, chart[timer].source).any(|it| it == chart[elder].source)
        })
    }

    fn haunt(&self, head: TransitionId) -> Opening {
        let is_optional = self.model.ghosts[head.0].as_ref().is_some_and(|it| it.is_optional);
        let role = if is_optional { Role::Hope } else { Role::Interrupt };
        Opening::doubtful(Prompt::Haunt(head), role, Doubt::Region(self.model.chart[head].source))
    }
}

/// Whether settling can do something while these states are active, even with nothing queued.
pub(super) fn is_restless(model: &Model, active: &[StateId]) -> bool {
    model.is_restless
        && active.iter().any(|state| {
            let offers = &model.offers[state.0];
            !offers.always.is_empty()
                || match &model.veils[state.0] {
                    Some(veil) => {
                        !offers.dones.is_empty()
                            || veil.may_fail && model.rules.states[state.0].has_catch
                    }
                    None => model.chart[*state].run.is_some(),
                }
        })
}
