//! Which events need a step in stages.
//!
//! When one event can set off several regions, the rules select every transition, then run all exits,
//! all blocks and all entries. Each event gets the cheapest [`Mode`] that nobody could tell from that.

use super::{Needs, Regions, StateSet};
use fsm_chart::chart::{Delay, Kind, StateId, Transition, TransitionId, Trigger};
use fsm_chart::{Chart, Plan};

/// How a transition is selected and taken, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// As soon as it is found, as in a hand-written `match`.
    InTurn,
    /// In stages, among rivals that all keep to their own regions.
    Apart,
    /// In stages, among rivals that it may conflict with.
    Together,
}

/// Each list is indexed by transition.
pub struct Staging {
    pub modes: Vec<Mode>,
    /// Another may be selected in the same step.
    pub has_rival: Vec<bool>,
    /// Its pattern may bind part of the event.
    pub binds: Vec<bool>,
    /// One that binds may be taken along with it, so it cannot have the event to itself.
    pub shares_event: Vec<bool>,
    /// User code runs in selecting for an event that can be kept.
    pub guards_kept_events: bool,
}

/// Which stages of a transition could be observed.
struct Effects {
    exit: bool,
    action: bool,
    entry: bool,
}

impl Staging {
    pub fn new(chart: &Chart, plan: &Plan, regions: &Regions, needs: &Needs) -> Self {
        let payloads_bind =
            |it: &Transition| it.trigger.patterns().iter().any(|it| it.scan.may_bind);
        let binds: Vec<_> = chart.transitions.iter().map(payloads_bind).collect();
        let modes = chart.transitions.iter().zip(&binds).map(|(it, &binds)| match it.trigger {
            // It must keep the whole event, which only selecting in stages leaves unmoved.
            Trigger::Defer(..) if binds => Mode::Together,
            Trigger::Always if regions.are_several() && chart.hooks.is_some() => Mode::Together,
            Trigger::Always if regions.are_several() => Mode::Apart,
            _ => Mode::InTurn,
        });
        let nothing = vec![false; binds.len()];
        let mut staging = Self {
            modes: modes.collect(),
            has_rival: nothing.clone(),
            shares_event: nothing,
            guards_kept_events: false,
            binds,
        };
        if regions.are_several() || needs.defer {
            let groups = by_trigger(chart);
            staging.protect_kept_events(chart, &groups);
            if regions.are_several() {
                staging.compare_rivals(chart, plan, regions, &groups, &effects(chart, plan, needs));
            }
            staging.spread(&groups);
        }
        staging
    }

    /// A kept event must outlive a guard that panics or is cancelled, so its guards may only borrow it.
    fn protect_kept_events(&mut self, chart: &Chart, groups: &[Vec<TransitionId>]) {
        let defers = |id: &&TransitionId| matches!(chart[**id].trigger, Trigger::Defer(..));
        let runs_code = |&id: &TransitionId| {
            chart[id].guard.is_some() || chart[id].trigger.delay().and_then(Delay::code).is_some()
        };
        for group in groups.iter().filter(|group| group.iter().any(runs_code)) {
            if let Some(defer) = group.iter().find(defers) {
                self.modes[defer.0] = Mode::Together;
                self.guards_kept_events = true;
            }
        }
    }

    fn compare_rivals(
        &mut self,
        chart: &Chart,
        plan: &Plan,
        regions: &Regions,
        groups: &[Vec<TransitionId>],
        effects: &[Effects],
    ) {
        for group in groups {
            for (at, &first) in group.iter().enumerate() {
                let source = chart[first].source;
                for &second in &group[at + 1..] {
                    let other = chart[second].source;
                    if regions.of(source) == regions.of(other) || !chart.can_coexist(source, other)
                    {
                        continue;
                    }
                    (self.has_rival[first.0], self.has_rival[second.0]) = (true, true);
                    if self.binds[first.0]
                        && self.binds[second.0]
                        && !plan.conflict(chart, first, second)
                    {
                        (self.shares_event[first.0], self.shares_event[second.0]) = (true, true);
                    }
                    if self.modes[first.0] != Mode::Together {
                        self.modes[first.0] = self.modes[first.0].max(self.mode_for(
                            chart,
                            plan,
                            effects,
                            [first, second],
                        ));
                    }
                }
            }
        }
    }

    /// What two rivals need, given in the written order of their sources.
    fn mode_for(
        &self,
        chart: &Chart,
        plan: &Plan,
        effects: &[Effects],
        pair: [TransitionId; 2],
    ) -> Mode {
        let [first, second] = pair;
        let common = chart.common_ancestor(chart[first].source, chart[second].source);
        let keeps_to_its_region = |it: TransitionId| {
            let region = chart.child_toward(common, chart[it].source);
            region.is_some_and(|region| {
                plan[it].cuts.iter().all(|cut| chart.holds(region, cut.state))
            }) && !matches!(chart[it].trigger, Trigger::Defer(..))
        };
        // Hooks are told once that a step begins, which takes one list of its transitions.
        if chart.hooks.is_some() || !pair.into_iter().all(keeps_to_its_region) {
            return Mode::Together;
        }
        let is_idle = |it: TransitionId| chart[it].targets.is_empty() && chart[it].block.is_none();
        let (early, late) = (&effects[first.0], &effects[second.0]);
        let would_reorder = chart[second].guard.is_some() && !is_idle(first)
            || late.exit && (early.exit || early.action || early.entry)
            || late.action && early.entry;
        // An `ignore` in one region should not stop another from moving a payload out.
        let could_own_event =
            self.binds[first.0] && is_idle(second) || self.binds[second.0] && is_idle(first);
        if would_reorder || could_own_event { Mode::Apart } else { Mode::InTurn }
    }

    /// An event is handled in one way, and so is a transition that matches several.
    fn spread(&mut self, groups: &[Vec<TransitionId>]) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for group in groups {
                let most = group.iter().map(|it| self.modes[it.0]).max().unwrap_or(Mode::InTurn);
                group.iter().for_each(|it| {
                    has_changed |= std::mem::replace(&mut self.modes[it.0], most) != most
                });
            }
        }
    }
}

/// The transitions that match each event, in the written order of their sources. Two more lists hold
/// those for the events that only `_` matches, and the `always`.
fn by_trigger(chart: &Chart) -> Vec<Vec<TransitionId>> {
    let in_order = chart.states.iter().flat_map(|state| &state.transitions).copied();
    let mut groups = vec![Vec::new(); chart.event_names.len() + 1];
    for id in in_order.clone() {
        for pattern in chart[id].trigger.patterns() {
            let matched = match pattern.variant {
                Some((event, _)) => &mut groups[event.0..=event.0],
                None => &mut groups[..],
            };
            matched
                .iter_mut()
                .filter(|group| group.last() != Some(&id))
                .for_each(|group| group.push(id));
        }
    }
    groups.push(in_order.filter(|&id| matches!(chart[id].trigger, Trigger::Always)).collect());
    groups
}

fn effects(chart: &Chart, plan: &Plan, needs: &Needs) -> Vec<Effects> {
    let has_fields = |id: StateId| !chart[id].fields.is_empty();
    let computes_delay = |id: StateId| {
        chart[id]
            .transitions
            .iter()
            .any(|&it| chart[it].trigger.delay().is_some_and(|delay| delay.code().is_some()))
    };
    let fields = StateSet::new(chart, plan, has_fields);
    let exit = StateSet::new(chart, plan, |id| {
        !chart[id].exit.is_empty() || needs.watched[id.0] || has_fields(id)
    });
    let entry = StateSet::new(chart, plan, |id| {
        let state = &chart[id];
        !state.enter.is_empty()
            || needs.watched[id.0]
            || has_fields(id)
            || computes_delay(id)
            || state.kind == Kind::Final
    });
    let of = |id| Effects {
        exit: exit.may_be_exited_by(id),
        action: chart[id].actions().next().is_some(),
        // Fields are dropped after every block, which is as late as an entry.
        entry: entry.may_be_entered_by(id) || fields.may_be_exited_by(id),
    };
    chart.transition_ids().map(of).collect()
}
