//! Every set of transitions that one trigger can select, whatever the unknown guards and payloads.

use super::guard::Guard;
use crate::Facts;
use crate::payload::Literals;
use fsm_chart::chart::{Chart, EventId, Pattern, StateId, TransitionId};
use fsm_chart::configuration::Configuration;
use std::collections::HashMap;

/// The guards and patterns of a machine, read once.
pub(super) struct Selector<'a> {
    facts: &'a Facts<'a>,
    pub guards: Vec<Guard>,
    /// For each transition and each alternative that is refutable, an index into `shapes`.
    shape_ids: Vec<Vec<Option<usize>>>,
    /// The refutable patterns that differ.
    shapes: Vec<Literals>,
}

/// One way for the unknowns of a step to turn out, and the means to go through all of them.
#[derive(Default)]
pub(super) struct Guesses {
    script: Vec<bool>,
    read: usize,
    /// Whether the payload has each shape that was asked about. It is the same for all regions.
    payload: Vec<(usize, bool)>,
}

impl Guesses {
    fn next(&mut self) -> bool {
        if self.read == self.script.len() {
            self.script.push(true);
        }
        self.read += 1;
        self.script[self.read - 1]
    }

    /// Whether some unknown was taken to be true.
    pub fn rely_on_luck(&self) -> bool {
        self.script.contains(&true)
    }

    /// Moves to the next way, if there is one.
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        self.payload.clear();
        while let Some(guess) = self.script.pop() {
            if guess {
                self.script.push(false);
                return true;
            }
        }
        false
    }
}

impl<'a> Selector<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let chart: &Chart = facts.chart;
        let (mut shapes, mut by_text) = (Vec::new(), HashMap::new());
        let mut shape_id = |pattern: &Pattern| {
            let payload = pattern.payload.as_ref().filter(|_| !pattern.scan.is_irrefutable)?;
            Some(*by_text.entry(pattern.text()).or_insert_with(|| {
                shapes.push(Literals::of(payload));
                shapes.len() - 1
            }))
        };
        let shape_ids = (chart.transitions.iter())
            .map(|it| it.trigger.patterns().iter().map(&mut shape_id).collect())
            .collect();
        let guards = chart.transitions.iter().map(|it| Guard::new(chart, it.guard.as_ref()));
        Self { facts, guards: guards.collect(), shape_ids, shapes }
    }

    /// The transitions selected, out of `candidates`, which are ordered by state and then as written.
    pub fn select(
        &self,
        configuration: &Configuration,
        candidates: &[TransitionId],
        event: Option<EventId>,
        guesses: &mut Guesses,
    ) -> Vec<TransitionId> {
        let Facts { chart, plan, .. } = *self.facts;
        let mut pick = |state: StateId| {
            let first = candidates.partition_point(|&it| chart[it].source < state);
            for &it in &candidates[first..] {
                if chart[it].source != state {
                    break;
                } else if self.is_enabled(configuration, it, event, guesses) {
                    return (!configuration.is_already_there(plan, it)).then_some(it);
                }
            }
            None
        };
        match *candidates {
            [] => Vec::new(),
            _ if self.is_one_state(candidates) => Vec::from_iter(pick(chart[candidates[0]].source)),
            _ => configuration.select(chart, pick),
        }
    }

    /// Whether one state has all the candidates, so that the leaves need not be asked.
    pub fn is_one_state(&self, candidates: &[TransitionId]) -> bool {
        let source = |it: &TransitionId| self.facts.chart[*it].source;
        candidates.first().map(source) == candidates.last().map(source)
    }

    fn is_enabled(
        &self,
        configuration: &Configuration,
        transition: TransitionId,
        event: Option<EventId>,
        guesses: &mut Guesses,
    ) -> bool {
        let guard = self.guards[transition.0].value(configuration);
        guard != Some(false)
            && event.is_none_or(|event| self.matches(transition, event, guesses))
            && guard.unwrap_or_else(|| guesses.next())
    }

    fn matches(&self, transition: TransitionId, event: EventId, guesses: &mut Guesses) -> bool {
        for (at, pattern) in self.facts.chart[transition].trigger.patterns().iter().enumerate() {
            let is_named = pattern.variant.as_ref().is_none_or(|variant| variant.0 == event);
            let shape = self.shape_ids[transition.0][at];
            if is_named && shape.is_none_or(|shape| self.has_shape(shape, guesses)) {
                return true;
            }
        }
        false
    }

    fn has_shape(&self, shape: usize, guesses: &mut Guesses) -> bool {
        for &(known, has) in &guesses.payload {
            if known == shape {
                return has;
            } else if has && self.shapes[known].exclude(&self.shapes[shape]) {
                return false;
            }
        }
        let has = guesses.next();
        guesses.payload.push((shape, has));
        has
    }
}
