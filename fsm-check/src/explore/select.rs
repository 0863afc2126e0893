//! Every set of transitions that one trigger can select, whatever the unknown guards and payloads.

use super::guard::Guard;
use super::work::{Fork, Prospect};
use crate::alternatives::{Alternatives, Taken};
use crate::failures::may_fail;
use crate::payload::Literals;
use crate::{Facts, catches};
use fsm_chart::chart::{Chart, EventId, Pattern, StateId, TransitionId};
use fsm_chart::configuration::Configuration;
use std::collections::HashMap;

/// The guards, patterns and choices of a machine, read once.
pub(super) struct Selector<'a> {
    facts: &'a Facts<'a>,
    pub guards: Vec<Guard>,
    /// For each head, its choice.
    forks: Vec<Option<Fork>>,
    /// For each state, its `catch` transitions.
    catches: Vec<Vec<(TransitionId, Alternatives)>>,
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
    /// The first transition, in any way so far, whose guard, `try` or choice could have failed.
    pub fallible: Option<TransitionId>,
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
        let guards = (chart.transitions.iter())
            .map(|it| Guard::new(chart, it.guard.as_ref(), &it.work.clauses))
            .collect();
        let forks = (chart.transitions.iter())
            .map(|it| it.work.choice.as_ref().map(|choice| Fork::new(chart, choice)))
            .collect();
        let catches = chart.state_ids().map(|state| catches::of(chart, state)).collect();
        Self { facts, guards, forks, catches, shape_ids, shapes }
    }

    /// What can follow a transition's guard, without the outcomes that are already there.
    pub fn prospect(&self, configuration: &Configuration, head: TransitionId) -> Prospect {
        let mut prospect = self.whole_prospect(configuration, head);
        prospect.outcomes.retain(|&it| !configuration.is_already_there(self.facts.plan, it));
        prospect
    }

    fn whole_prospect(&self, configuration: &Configuration, head: TransitionId) -> Prospect {
        let may_fail = may_fail(&self.facts.chart[head].work.statements);
        let Some(fork) = &self.forks[head.0] else {
            // Without a choice, a transition that is already there runs no `try`.
            let may_fail = may_fail && !configuration.is_already_there(self.facts.plan, head);
            return Prospect { outcomes: vec![head], may_fail };
        };
        let mut prospect = Prospect { outcomes: Vec::new(), may_fail };
        fork.follow(configuration, &mut prospect);
        prospect
    }

    /// Whether an active state has a `catch`, in a machine that is not finished.
    pub fn can_catch(&self, configuration: &Configuration) -> bool {
        configuration.active().any(|state| !self.catches[state.0].is_empty())
            && !configuration.is_finished(self.facts.chart)
    }

    /// The outcomes of `catch` transitions, any one of which can be the taker of an error.
    pub fn takers(&self, configuration: &Configuration) -> Vec<TransitionId> {
        let (mut takers, mut taken) = (Vec::new(), Taken::default());
        configuration.select(self.facts.chart, |state| {
            for (catch, pattern) in &self.catches[state.0] {
                let guard = self.guards[catch.0].value(configuration);
                if guard != Some(false) && !taken.covers(pattern) {
                    takers.append(&mut self.prospect(configuration, *catch).outcomes);
                }
                if guard == Some(true) {
                    taken.add(pattern);
                }
            }
            None
        });
        takers
    }

    /// The outcomes selected, if nothing fails. The candidates are heads, ordered by state and then
    /// as written.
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
                    let outcome = self.choose(configuration, it, guesses);
                    return (!configuration.is_already_there(plan, outcome)).then_some(outcome);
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
        let guard = &self.guards[transition.0];
        let (value, may_fail) = (guard.value(configuration), guard.may_fail(configuration));
        let is_asked = (value != Some(false) || may_fail)
            && event.is_none_or(|event| self.matches(transition, event, guesses));
        if is_asked && may_fail {
            guesses.fallible.get_or_insert(transition);
        }
        // Past its guard, a `forward` still depends on the child.
        let value = value.filter(|&passes| !(passes && self.facts.chart[transition].is_forward));
        is_asked && value.unwrap_or_else(|| guesses.next())
    }

    fn choose(
        &self,
        configuration: &Configuration,
        head: TransitionId,
        guesses: &mut Guesses,
    ) -> TransitionId {
        if self.facts.chart[head].work.is_empty() {
            return head;
        }
        let Prospect { mut outcomes, may_fail } = self.whole_prospect(configuration, head);
        if may_fail {
            guesses.fallible.get_or_insert(head);
        }
        // There is none only if the arms are not exhaustive, which rustc reports.
        let last = outcomes.pop().unwrap_or(head);
        outcomes.into_iter().find(|_| guesses.next()).unwrap_or(last)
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
