//! What counts of a machine under one view.

use super::effects::{Deed, Effect};
use super::veil::{Ghost, Veil, veils};
use super::view::clock_length;
use super::{Doubt, Place, Rules, View};
use crate::Facts;
use crate::event_set::EventSet;
use fsm_chart::Plan;
use fsm_chart::chart::{Chart, EventId, HistoryId, StateId, TransitionId, Trigger};

pub(crate) struct Model<'a> {
    pub chart: &'a Chart,
    pub(super) plan: &'a Plan,
    pub(super) rules: &'a Rules<'a>,
    pub(super) view: &'a View,
    /// By state: the veil that it is or lies behind.
    pub veiled_by: Vec<Option<StateId>>,
    /// By state, for each veil.
    pub(super) veils: Vec<Option<Veil>>,
    /// By head, for each that lies behind a veil.
    pub(super) ghosts: Vec<Option<Ghost>>,
    /// By state. A veil has those of all the states behind it.
    pub(super) offers: Vec<Offers>,
    /// The events that can change a place.
    pub(super) felt: EventSet,
    /// Whether settling once more can ever change a place.
    pub(super) is_restless: bool,
    pub(super) is_resumable: bool,
    pub(super) has_goto: bool,
    pub(super) event_count: usize,
    /// Whether it matters that a timer has fired in an `update`: one behind a veil may be due too,
    /// and no future can finish.
    pub(super) notes_firing: bool,
}

/// The heads of a state's transitions by trigger, as written.
#[derive(Default)]
pub(super) struct Offers {
    pub events: Vec<(EventId, TransitionId)>,
    pub always: Vec<TransitionId>,
    pub dones: Vec<TransitionId>,
    pub catches: Vec<TransitionId>,
    pub timers: Vec<TransitionId>,
    pub whens: Vec<TransitionId>,
    pub gotos: Vec<TransitionId>,
    pub awaits: Vec<TransitionId>,
    /// The timers that do nothing but have the machine settle.
    pub idle_timers: Vec<TransitionId>,
}

impl<'a> Model<'a> {
    pub fn new(rules: &'a Rules<'a>, view: &'a View) -> Self {
        let Facts { chart, plan, handlers } = rules.facts;
        let veiled_by = veils(rules, view);
        let ghost = |it: TransitionId| {
            let veil = veiled_by[chart[it].source.0].filter(|_| chart.is_head(it));
            veil.map(|veil| Ghost::new(rules, view, veil, it))
        };
        let veil = |it: StateId| (veiled_by[it.0] == Some(it)).then(|| Veil::new(rules, it));
        let mut model = Self {
            chart,
            plan,
            rules,
            view,
            veils: chart.state_ids().map(veil).collect(),
            ghosts: chart.transition_ids().map(ghost).collect(),
            veiled_by,
            offers: chart.state_ids().map(|_| Offers::default()).collect(),
            felt: if view.follows_deferral {
                handlers.deferred(chart)
            } else {
                handlers.none.clone()
            },
            is_restless: chart.error.is_some() || chart.runners().next().is_some(),
            is_resumable: chart.is_resumable(),
            has_goto: chart.transitions.iter().any(|it| matches!(it.trigger, Trigger::Goto)),
            event_count: handlers.all.iter().count(),
            notes_firing: chart.has_awaits(),
        };
        let heads: Vec<_> = chart.transition_ids().filter(|&it| chart.is_head(it)).collect();
        model.find_felt_events(&heads);
        for &head in &heads {
            model.is_restless |= matches!(chart[head].trigger, Trigger::Always)
                || model.ghosts[head.0].is_some() && matches!(chart[head].trigger, Trigger::Done);
        }
        heads.into_iter().for_each(|head| model.add_offer(head));
        model.drop_unfelt_always();
        model
    }

    /// An event is felt if it moves something, or raises one that is felt.
    fn find_felt_events(&mut self, heads: &[TransitionId]) {
        let mut unfelt = heads.to_vec();
        loop {
            let count = unfelt.len();
            for head in std::mem::take(&mut unfelt) {
                if self.matters(head) {
                    self.rules.facts.handlers.add_matched(&self.chart[head], &mut self.felt);
                } else if matches!(self.chart[head].trigger, Trigger::On(_)) {
                    unfelt.push(head);
                }
            }
            if unfelt.len() == count {
                break;
            }
        }
        for ghost in self.ghosts.iter_mut().flatten() {
            ghost.strays.retain(|stray| self.felt.contains(stray.event));
        }
    }

    fn matters(&self, head: TransitionId) -> bool {
        let (chart, source) = (self.chart, self.chart[head].source);
        if let Some(ghost) = &self.ghosts[head.0] {
            return ghost.spoils
                || !ghost.escapes.is_empty()
                || ghost.strays.iter().any(|stray| self.felt.contains(stray.event));
        }
        let rules = &self.rules.transitions;
        self.rules.states[source.0].has_catch && chart[head].may_fail_early()
            || self.is_felt(source, &rules[head.0].attempt)
            || chart.outcomes(head).any(|it| {
                !chart[it].targets.is_empty() || self.is_felt(source, &rules[it.0].action)
            })
    }

    /// Whether some code of a state can change a place.
    pub(super) fn is_felt(&self, state: StateId, effect: &Effect) -> bool {
        effect.may_fail && self.rules.states[state.0].has_catch
            || effect.acts.iter().any(|act| match act.deed {
                Deed::Raise(event, _) => self.felt.contains(event),
                Deed::Reset(_) => true,
            })
    }

    fn add_offer(&mut self, head: TransitionId) {
        let (transition, matters) = (&self.chart[head], self.matters(head));
        let is_shown = self.ghosts[head.0].is_none();
        let owner = self.owner(head);
        let offers = &mut self.offers[owner.0];
        match &transition.trigger {
            Trigger::On(patterns) | Trigger::Defer(patterns, _) => {
                let first = offers.events.len();
                for pattern in patterns {
                    match pattern.variant {
                        Some((event, _)) if !self.felt.contains(event) => {}
                        Some((event, _)) if offers.events[first..].contains(&(event, head)) => {}
                        Some((event, _)) => offers.events.push((event, head)),
                        None => {
                            offers.events.truncate(first);
                            return offers.events.extend(self.felt.iter().map(|it| (it, head)));
                        }
                    }
                }
            }
            Trigger::Always => offers.always.push(head),
            Trigger::Catch(_) => offers.catches.push(head),
            Trigger::When(_) if matters || is_shown && self.is_restless => offers.whens.push(head),
            Trigger::Await(_) if matters || self.is_restless => offers.awaits.push(head),
            _ if !is_shown && !matters => {}
            Trigger::Done => offers.dones.push(head),
            Trigger::Goto => offers.gotos.push(head),
            Trigger::When(_) | Trigger::Await(_) => {}
            Trigger::After(_) | Trigger::Every(_) => {
                if self.rules.transitions[head.0].is_beaten {
                    return;
                }
                // One that cannot be a clock has no doubt that a wider view could remove.
                let is_asked_for = self.view.clocks[head.0]
                    || self.is_restless && clock_length(self.chart, head).is_none();
                self.notes_firing |= !is_shown;
                match matters || is_asked_for {
                    true => offers.timers.push(head),
                    false => offers.idle_timers.push(head),
                }
            }
        }
    }

    /// An `always` behind a veil counts only if it is felt, or can get in the way of another.
    fn drop_unfelt_always(&mut self) {
        let all: Vec<_> = self.offers.iter().flat_map(|it| it.always.iter().copied()).collect();
        for veil in self.chart.state_ids().filter(|it| self.veils[it.0].is_some()) {
            if !self.offers[veil.0].always.is_empty() && !self.is_contested(veil, &all) {
                let ghosts = &self.ghosts;
                let is_felt = |it: &TransitionId| ghosts[it.0].as_ref().is_some_and(Ghost::is_felt);
                self.offers[veil.0].always.retain(is_felt);
            }
        }
    }

    /// Whether it matters to one of these rivals if a region takes their trigger too.
    pub(super) fn is_contested(&self, veil: StateId, rivals: &[TransitionId]) -> bool {
        let chart = self.chart;
        rivals.iter().any(|&rival| {
            self.owner(rival) != veil
                && (chart.holds(chart[rival].source, veil)
                    || chart.outcomes(rival).any(|it| self.plan[it].exits(chart, veil)))
        })
    }

    /// The state that is asked for a transition: its source, or the veil before that.
    pub(super) fn owner(&self, transition: TransitionId) -> StateId {
        let source = self.chart[transition].source;
        self.veiled_by[source.0].unwrap_or(source)
    }

    /// Whether a state is active, unless it lies behind an active veil.
    pub fn is_in(&self, place: &Place, state: StateId) -> Option<bool> {
        match self.veiled_by[state.0] {
            Some(veil) if veil != state && place.configuration.is_active(veil) => None,
            _ => Some(place.configuration.is_active(state)),
        }
    }

    pub fn follows(&self, history: HistoryId) -> bool {
        let declared = &self.chart[history];
        (declared.keeps || self.view.histories[history.0])
            && self.veiled_by[declared.parent.0].is_none()
    }

    /// Why it is not known when a timer that is no clock falls due.
    pub(super) fn doubt_of(&self, timer: TransitionId) -> Doubt {
        match clock_length(self.chart, timer) {
            None => Doubt::Duration(timer),
            Some(_) if self.view.clocks[timer.0] => Doubt::Resumed(timer),
            Some(_) => Doubt::Timer(timer),
        }
    }
}
