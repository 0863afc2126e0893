//! Which events each state listens for and which code raises them; and `unused_event`.

use super::event_set::EventSet;
use super::report::Report;
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, EventId, Events, Pattern, StateId, Transition, Trigger, unraw};
use fsm_chart::code::{Call, Intrinsic};
use fsm_chart::lint::Lint;
use std::cell::OnceCell;
use std::collections::HashMap;

/// The events of a machine, state by state.
///
/// For an existing enum, one more event after the named ones stands for all its other variants.
pub(super) struct Handlers {
    pub none: EventSet,
    pub all: EventSet,
    /// For each state, the events that a pattern of its own can match.
    pub matched: Vec<EventSet>,
    by_name: OnceCell<HashMap<String, EventId>>,
}

impl Handlers {
    pub fn new(chart: &Chart) -> Self {
        let has_others = matches!(chart.events, Events::Existing(_));
        let count = chart.event_names.len() + usize::from(has_others);
        let none = EventSet::none(count);
        let all = EventSet::all(count);
        let mut handlers = Self { none, all, matched: Vec::new(), by_name: OnceCell::new() };
        let mut matched = vec![handlers.none.clone(); chart.states.len()];
        for transition in &chart.transitions {
            handlers.add_matched(transition, &mut matched[transition.source.0]);
        }
        handlers.matched = matched;
        handlers
    }

    /// Adds the events that a transition can be selected for.
    pub fn add_matched(&self, transition: &Transition, events: &mut EventSet) {
        for pattern in transition.trigger.patterns() {
            self.add_pattern(pattern, events);
        }
    }

    /// Adds the events that never get past a transition.
    pub fn add_caught(&self, transition: &Transition, events: &mut EventSet) {
        if transition.is_guarded() {
            return;
        }
        for pattern in transition.trigger.patterns() {
            if pattern.scan.is_irrefutable {
                self.add_pattern(pattern, events);
            }
        }
    }

    fn add_pattern(&self, pattern: &Pattern, events: &mut EventSet) {
        match pattern.variant {
            Some((event, _)) => events.insert(event),
            None => events.add(&self.all),
        }
    }

    /// The events that some code may raise.
    pub fn raised(&self, chart: &Chart) -> EventSet {
        let hooks = chart.states.iter().flat_map(|state| {
            state
                .enter
                .iter()
                .chain(&state.exit)
                .chain(state.frame_hooks.iter().map(|it| &it.block))
        });
        let code = hooks.chain(chart.transitions.iter().flat_map(Transition::actions));
        let mut raised = self.none.clone();
        for call in code.flat_map(|code| code.calls_of(Intrinsic::Raise)) {
            match self.event_of(chart, call) {
                Some(event) => raised.insert(event),
                None => raised.add(&self.all),
            }
        }
        raised
    }

    /// The events that some `defer` matches.
    pub fn deferred(&self, chart: &Chart) -> EventSet {
        let mut deferred = self.none.clone();
        for defer in chart.transitions.iter().filter(|it| matches!(it.trigger, Trigger::Defer(..)))
        {
            self.add_matched(defer, &mut deferred);
        }
        deferred
    }

    /// The event that a `raise!` names.
    pub fn event_of(&self, chart: &Chart, raise: &Call) -> Option<EventId> {
        let by_name = self
            .by_name
            .get_or_init(|| chart.event_ids().map(|event| (unraw(&chart[event]), event)).collect());
        raise.subject().and_then(|(name, _)| by_name.get(&unraw(&name)).copied())
    }

    pub fn report_unused(&self, chart: &Chart, report: &mut Report) {
        if !matches!(chart.events, Events::Declared { .. }) {
            return;
        }
        let level = report.level_in(Lint::UnusedEvent, StateId::ROOT);
        for event in self.matched.iter().fold(self.all.clone(), EventSet::without).iter() {
            let name = unraw(&chart[event]);
            let finding =
                Diagnostic::error(chart[event].span(), format!("event `{name}` is never used"))
                    .note("no `on`, `ignore` or `defer` matches it, so sending it does nothing")
                    .help(format!("add `on {name} => ..;` to a state, or remove the event"));
            report.add(Lint::UnusedEvent, level, finding);
        }
    }
}

/// Whether a transition can be selected for one of these events.
pub(super) fn matches_any(transition: &Transition, events: &EventSet) -> bool {
    transition.trigger.patterns().iter().any(|pattern| match pattern.variant {
        Some((event, _)) => events.contains(event),
        None => !events.is_empty(),
    })
}
