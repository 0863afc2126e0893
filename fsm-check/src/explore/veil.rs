//! The regions that a view does not follow, and what fate may do in their name.
//!
//! Such a region is a *veil*. It is active as a leaf is, and any state behind it may be. Its
//! transitions are *ghosts*, of which only the effects on the rest of the machine are kept.

use super::effects::{Deed, Effect};
use super::{Doubt, Rules, View};
use crate::Facts;
use crate::failures::entered;
use fsm_chart::chart::{EventId, Kind, StateId, TransitionId, Trigger};

/// An event that may be anywhere in the queue, any number of times.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stray {
    pub event: EventId,
    pub doubt: Doubt,
}

/// What a transition behind a veil, with all its outcomes, can do to the rest.
#[derive(Default)]
pub(super) struct Ghost {
    /// The outcomes that lead out of the region.
    pub escapes: Vec<TransitionId>,
    /// One that moves within the region, and so can win a conflict.
    pub mover: Option<TransitionId>,
    /// What those that stay in the region may raise.
    pub strays: Vec<Stray>,
    /// Whether the player can keep it from being taken.
    pub is_optional: bool,
    /// Whether it may move a pinned state, whatever the player does.
    pub spoils: bool,
}

impl Ghost {
    pub fn new(rules: &Rules, view: &View, veil: StateId, head: TransitionId) -> Self {
        let Facts { chart, plan, .. } = *rules.facts;
        let source = chart[head].source;
        let is_optional = rules.transitions[head.0].guard.can_refuse()
            || matches!(chart[head].trigger, Trigger::Goto | Trigger::Await(_));
        let mut ghost = Self { is_optional, ..Self::default() };
        for it in chart.outcomes(head) {
            ghost.spoils |= !is_optional && moves_pin(rules, view, it);
            if !plan[it].cuts.iter().all(|cut| chart.holds(veil, cut.state)) {
                ghost.escapes.push(it);
                continue;
            }
            ghost.mover = ghost.mover.or((!plan[it].cuts.is_empty()).then_some(it));
            if rules.sites.is_empty() {
                continue;
            }
            add_strays(rules, &rules.transitions[it.0].action, &mut ghost.strays);
            for cut in &plan[it].cuts {
                let range = cut.range(chart);
                for state in range.start().0..range.end().0 + 1 {
                    let exit = &rules.states[state].on_exit;
                    if !exit.acts.is_empty() && chart.can_coexist(source, StateId(state)) {
                        add_strays(rules, exit, &mut ghost.strays);
                    }
                }
            }
            for state in entered(rules.facts, it) {
                add_strays(rules, &rules.states[state.0].on_entry, &mut ghost.strays);
            }
        }
        ghost
    }

    pub fn is_felt(&self) -> bool {
        self.spoils || !self.escapes.is_empty() || !self.strays.is_empty()
    }
}

/// What the states behind a veil can do to the rest.
#[derive(Default)]
pub(super) struct Veil {
    /// What entering it may raise, if a history leaves open which states that enters.
    pub on_recall: Vec<Stray>,
    pub on_exit: Vec<Stray>,
    /// With the phase of each.
    pub in_frames: Vec<(Option<usize>, Stray)>,
    pub may_fail: bool,
    /// Whether it can step in the middle of a frame, after which the whole machine settles.
    pub steps_in_frames: bool,
    /// Whether a timer can be due before any time has passed.
    pub is_hasty: bool,
}

impl Veil {
    pub fn new(rules: &Rules, region: StateId) -> Self {
        let chart = rules.facts.chart;
        let is_remembered = chart.histories.iter().any(|history| {
            chart.holds(region, history.parent)
                || history.deep && chart.holds(history.parent, region)
        });
        let mut veil = Self::default();
        for state in chart.subtree(region) {
            let rule = &rules.states[state.0];
            if is_remembered {
                add_strays(rules, &rule.on_entry, &mut veil.on_recall);
            }
            add_strays(rules, &rule.on_exit, &mut veil.on_exit);
            for (phase, hook) in &rule.in_frames {
                let mut strays = Vec::new();
                add_strays(rules, hook, &mut strays);
                veil.in_frames.extend(strays.into_iter().map(|stray| (*phase, stray)));
                veil.may_fail |= hook.may_fail;
            }
            veil.may_fail |= rule.on_entry.may_fail || rule.on_exit.may_fail;
            veil.steps_in_frames |= chart[state].run.is_some();
            veil.is_hasty |= rule.keeper.is_some();
            for &it in &chart[state].transitions {
                veil.may_fail |= rules.transitions[it.0].action.may_fail
                    || chart.error.is_some() && chart[it].may_fail_early();
                veil.steps_in_frames |= matches!(
                    chart[it].trigger,
                    Trigger::After(_) | Trigger::Every(_) | Trigger::When(_)
                );
                veil.is_hasty |= super::view::clock_length(chart, it) == Some(0);
            }
        }
        veil
    }
}

/// For each state, the veil that it is or lies behind.
pub(super) fn veils(rules: &Rules, view: &View) -> Vec<Option<StateId>> {
    let chart = rules.facts.chart;
    let mut is_wanted = view.states.clone();
    if view.follows_deferral {
        want_takers_of_deferred(rules, &mut is_wanted);
    }
    let mut veils: Vec<Option<StateId>> = Vec::new();
    for state in chart.state_ids() {
        let veil = chart[state].parent.and_then(|parent| {
            let is_spare = chart[parent].kind == Kind::Parallel
                && !chart[state].is_leaf()
                && !is_wanted[state.0]
                && !rules.states[state.0].is_entangled;
            veils[parent.0].or(is_spare.then_some(state))
        });
        veils.push(veil);
    }
    veils
}

/// Any exit has the deferred events offered again. That changes nothing unless they meet a guard.
fn want_takers_of_deferred(rules: &Rules, is_wanted: &mut [bool]) {
    let Facts { chart, handlers, .. } = rules.facts;
    let deferred = handlers.deferred(chart);
    for it in chart.transitions.iter().filter(|it| crate::handlers::matches_any(it, &deferred)) {
        chart.lineage(it.source).for_each(|state| is_wanted[state.0] = true);
        if it.is_guarded() || it.trigger.patterns().iter().any(|it| !it.scan.is_irrefutable) {
            return is_wanted.fill(true);
        }
    }
}

/// Whether a transition may exit or enter a pinned state.
pub(super) fn moves_pin(rules: &Rules, view: &View, outcome: TransitionId) -> bool {
    let Facts { chart, plan, .. } = *rules.facts;
    view.pins.iter().any(|pin| {
        plan[outcome].exits(chart, pin.state)
            && (!pin.is_active || chart.can_coexist(chart[outcome].source, pin.state))
    })
}

/// Adds what some code behind a veil raises.
pub(super) fn add_strays(rules: &Rules, effect: &Effect, strays: &mut Vec<Stray>) {
    for act in &effect.acts {
        if let Deed::Raise(event, _) = act.deed {
            add_stray(Stray { event, doubt: Doubt::Region(rules.sites[act.site].1) }, strays);
        }
    }
}

/// Keeps the strays in order, with one for each event.
pub(super) fn add_stray(stray: Stray, strays: &mut Vec<Stray>) {
    let at = strays.iter().take_while(|it| it.event < stray.event).count();
    if strays.get(at).is_none_or(|it| it.event != stray.event) {
        strays.insert(at, stray);
    }
}
