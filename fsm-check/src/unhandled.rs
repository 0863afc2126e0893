//! `unhandled_event`.
//!
//! A forgotten event is laid at a leaf. Among regions it is laid in the first region that knows the
//! event, or at the parallel state if none does, so that one omission gives one report.

use super::event_set::EventSet;
use super::report::{Report, list, state_name};
use super::{Coverage, Rests};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Events, Kind, StateId, unraw};
use fsm_chart::configuration::Configuration;
use fsm_chart::lint::{Level, Lint};

pub(super) fn report(rests: &Rests, report: &mut Report) -> Vec<Coverage> {
    if !report.is_on(Lint::UnhandledEvent) {
        return Vec::new();
    }
    let (chart, handlers) = (rests.facts.chart, &rests.facts.handlers);
    let mut search = Search::new(rests, report);
    search.descend(StateId::ROOT, handlers.all.clone(), None);
    if search.is_disputed {
        for configuration in rests.combinations().iter().filter(|it| !it.is_finished(chart)) {
            let matched = configuration.active().map(|state| &handlers.matched[state.0]);
            let missing = matched.fold(handlers.all.clone(), EventSet::without);
            search.descend(StateId::ROOT, missing, Some(configuration));
        }
    }

    let mut coverage = Vec::new();
    for (state, missing) in chart.state_ids().zip(search.missing) {
        let level = report.level_in(Lint::UnhandledEvent, state);
        if missing.is_empty() || level == Level::Allow {
            continue;
        }
        if level == Level::Deny && matches!(chart.events, Events::Existing(_)) {
            let events = chart.event_ids().filter(|&event| !missing.contains(event)).collect();
            coverage.push(Coverage { state, events });
        } else if let Some(finding) = explain(chart, state, &missing) {
            report.add(Lint::UnhandledEvent, level, finding);
        }
    }
    coverage
}

/// There is nothing to say if all that is missing are variants that the machine never names.
fn explain(chart: &Chart, state: StateId, missing: &EventSet) -> Option<Diagnostic> {
    let events = missing.iter().filter_map(|event| chart.event_names.get(event.0));
    let names: Vec<_> = events.map(unraw).collect();
    let first = names.first()?;
    let all = list(names.iter().map(|name| format!("`{name}`")));
    let message = format!("{} does not handle {all}", state_name(chart, state));
    let ignored = if names.len() > 4 { "_".to_owned() } else { names.join(" | ") };
    let finding = Diagnostic::error(chart[state].name.span(), message)
        .note("the machine can rest here with no `on`, `defer` or `ignore` that matches")
        .help(format!("add `on {first} => ..;` or `ignore {ignored};`, here or in a parent"));
    Some(finding)
}

struct Search<'a> {
    rests: &'a Rests<'a>,
    /// For each state, the events that a pattern in it or inside it can match.
    known: Vec<EventSet>,
    /// For each state, the events that may get past it and all that is active inside it.
    passed: Vec<EventSet>,
    is_checked: Vec<bool>,
    /// For each state, the events laid at it.
    missing: Vec<EventSet>,
    /// Whether some event is missed only if several regions miss it at once.
    is_disputed: bool,
}

impl<'a> Search<'a> {
    fn new(rests: &'a Rests<'a>, report: &Report) -> Self {
        let (chart, handlers) = (rests.facts.chart, &rests.facts.handlers);
        let missing = vec![handlers.none.clone(); chart.states.len()];
        let (mut known, mut passed) = (handlers.matched.clone(), missing.clone());
        for state in chart.state_ids().rev() {
            let is_plain_parent = chart[state].kind == Kind::Plain && !chart[state].is_leaf();
            let mut offered = if is_plain_parent { &handlers.none } else { &handlers.all }.clone();
            for child in &chart[state].children {
                let inside = known[child.0].clone();
                known[state.0].add(&inside);
                match is_plain_parent {
                    true => offered.add(&passed[child.0]),
                    false => offered = offered.among(&passed[child.0]),
                }
            }
            if rests.can_rest[state.0] {
                passed[state.0] = offered.without(&handlers.matched[state.0]);
            }
        }
        let is_checked = |state| report.level_in(Lint::UnhandledEvent, state) != Level::Allow;
        let is_checked = chart.state_ids().map(is_checked).collect();
        Self { rests, known, passed, is_checked, missing, is_disputed: false }
    }

    /// Lays events that nothing outside `state` matches, in one configuration or in any.
    fn descend(&mut self, state: StateId, events: EventSet, only: Option<&Configuration>) {
        let chart = self.rests.facts.chart;
        let mut events = events.among(&self.passed[state.0]);
        if events.is_empty() {
            return;
        }
        let children = &chart[state].children;
        if chart[state].kind == Kind::Parallel {
            let (mut known, mut shared) = (self.none(), self.none());
            for region in children {
                shared.add(&known.clone().among(&self.known[region.0]));
                known.add(&self.known[region.0]);
            }
            if only.is_none() {
                self.is_disputed |= !shared.clone().among(&events).is_empty();
                events = events.without(&shared);
            }
            for &region in children {
                if chart.subtree(region).any(|state| self.is_checked[state.0]) {
                    self.descend(region, events.clone().among(&self.known[region.0]), only);
                    events = events.without(&self.known[region.0]);
                }
            }
            if self.is_checked[state.0] {
                return self.missing[state.0].add(&events.without(&known));
            }
        } else if children.is_empty() {
            return self.missing[state.0].add(&events);
        }
        for &child in children.iter().filter(|&&it| only.is_none_or(|only| only.is_active(it))) {
            self.descend(child, events.clone(), only);
        }
    }

    fn none(&self) -> EventSet {
        self.rests.facts.handlers.none.clone()
    }
}
