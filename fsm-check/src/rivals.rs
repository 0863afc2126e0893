//! The transitions that another region always gets the better of: a `defer` whose event is taken,
//! and a move that loses its conflict.

use super::Facts;
use super::event_set::EventSet;
use super::report::{Report, state_name, trigger_text};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, EventId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::lint::{Level, Lint};

/// What the active states inside some state do with an event, at the least.
#[derive(Clone, Copy)]
enum Answer {
    /// They select a transition that counts. This is one such.
    Takes(TransitionId),
    /// They do that, or pass the event on.
    Passes,
    /// They may keep it from their ancestors with one that does not count.
    Spoils,
}

/// One event, and which transitions count.
struct Poll<'a> {
    facts: &'a Facts<'a>,
    /// By state: the events that a pattern in it or inside it can match.
    known: &'a [EventSet],
    event: EventId,
    counts: &'a dyn Fn(TransitionId) -> bool,
}

pub(super) fn report(
    facts: &Facts,
    is_faultless: &dyn Fn(TransitionId) -> bool,
    report: &mut Report,
) {
    let Facts { chart, handlers, .. } = facts;
    if chart.states.iter().all(|state| state.kind != Kind::Parallel) {
        return;
    }
    let mut known = handlers.matched.clone();
    for state in chart.state_ids().rev() {
        if let Some(parent) = chart[state].parent {
            let inside = known[state.0].clone();
            known[parent.0].add(&inside);
        }
    }
    let disputed = disputed_events(facts);
    for head in chart.transition_ids().filter(|&it| chart.is_head(it) && is_faultless(it)) {
        let mut events = handlers.none.clone();
        handlers.add_matched(&chart[head], &mut events);
        let is_defer = matches!(chart[head].trigger, Trigger::Defer(..));
        let rival = |event| match is_defer {
            true => taker(facts, &known, head, event),
            false if disputed.contains(event) => winner(facts, &known, head, event),
            false => None,
        };
        let rivals: Option<Vec<_>> = events.iter().map(rival).collect();
        if let Some(&rival) = rivals.as_ref().and_then(|it| it.first()) {
            let level = report.level_on_whole(Lint::UnreachableTransition, head, Level::Warn);
            report.advise(Lint::UnreachableTransition, level, explain(chart, head, rival));
        }
    }
}

/// The events of the transitions that can exit more than one region.
fn disputed_events(facts: &Facts) -> EventSet {
    let Facts { chart, plan, handlers } = facts;
    let parallel: Vec<_> =
        chart.state_ids().filter(|&it| chart[it].kind == Kind::Parallel).collect();
    let mut disputed = handlers.none.clone();
    for it in chart.transition_ids() {
        let is_wide = match plan[it].cuts.as_slice() {
            [] => false,
            [cut] => {
                let next = parallel.get(parallel.partition_point(|&it| it < cut.state));
                next.is_some_and(|&next| chart.holds(cut.state, next))
                    || chart[cut.state].parent.is_some_and(|it| chart[it].kind == Kind::Parallel)
            }
            _ => true,
        };
        if is_wide {
            handlers.add_matched(&chart[it], &mut disputed);
        }
    }
    disputed
}

/// The regions beside those that a state lies in.
pub(super) fn other_regions(chart: &Chart, state: StateId) -> impl Iterator<Item = StateId> {
    let wholes = chart.lineage(state).skip(1).filter(|&it| chart[it].kind == Kind::Parallel);
    wholes.flat_map(|it| &chart[it].children).copied().filter(move |&it| !chart.holds(it, state))
}

/// A transition that takes an event whenever a `defer` is asked to keep it, or one of several that
/// do.
fn taker(
    facts: &Facts,
    known: &[EventSet],
    defer: TransitionId,
    event: EventId,
) -> Option<TransitionId> {
    let chart = facts.chart;
    let counts = |it: TransitionId| matches!(chart[it].trigger, Trigger::On(_));
    let poll = Poll { facts, known, event, counts: &counts };
    let source = chart[defer].source;
    poll.inside(source).taker().or_else(|| {
        other_regions(chart, source).find_map(|region| {
            let outer = chart.lineage(region).skip(1);
            outer.fold(poll.whole(region), |answer, state| poll.then(answer, state)).taker()
        })
    })
}

/// The same for a transition that wins a conflict with every outcome of this one.
fn winner(
    facts: &Facts,
    known: &[EventSet],
    head: TransitionId,
    event: EventId,
) -> Option<TransitionId> {
    let Facts { chart, plan, .. } = *facts;
    let conflicts = |rival: TransitionId| {
        chart.outcomes(rival).all(|a| chart.outcomes(head).all(|b| plan.conflict(chart, a, b)))
    };
    let poll = Poll { facts, known, event, counts: &conflicts };
    let source = chart[head].source;
    let earlier = other_regions(chart, source).filter(|&region| region < source);
    let rival = poll
        .inside(source)
        .taker()
        .or_else(|| earlier.filter_map(|it| poll.whole(it).taker()).next())?;
    // The rival could itself lose to a third, and then this one would be taken after all.
    let is_third = |it: TransitionId| {
        let other = chart[it].source;
        other <= chart[source].last
            && !chart.holds(other, source)
            && !chart[it].targets.is_empty()
            && poll.matches(it).is_some()
            && chart.can_coexist(other, source)
            && !chart.outcomes(head).all(|own| plan.conflict(chart, it, own))
    };
    (!chart.transition_ids().any(is_third)).then_some(rival)
}

impl Answer {
    fn taker(self) -> Option<TransitionId> {
        if let Self::Takes(taker) = self { Some(taker) } else { None }
    }
}

impl Poll<'_> {
    /// If a transition can be selected for the event, whether it is sure to be when it is asked.
    fn matches(&self, it: TransitionId) -> Option<bool> {
        let transition = &self.facts.chart[it];
        let patterns = transition.trigger.patterns().iter();
        let named = patterns.filter(|it| it.variant.as_ref().is_none_or(|it| it.0 == self.event));
        named.map(|it| it.scan.is_irrefutable && !transition.is_guarded()).max()
    }

    /// That of a state and all inside it.
    fn whole(&self, state: StateId) -> Answer {
        if !self.known[state.0].contains(self.event) {
            return Answer::Passes;
        }
        self.then(self.inside(state), state)
    }

    fn inside(&self, state: StateId) -> Answer {
        let state = &self.facts.chart[state];
        let mut answers = state.children.iter().map(|&child| self.whole(child));
        let Some(mut joint) = answers.next() else { return Answer::Passes };
        for answer in answers {
            joint = match (state.kind, joint, answer) {
                (Kind::Parallel, Answer::Takes(_), _) => return joint,
                (Kind::Parallel, Answer::Spoils, _) | (Kind::Parallel, _, Answer::Takes(_)) => {
                    answer
                }
                (Kind::Parallel, ..) => joint,
                (_, Answer::Spoils, _) | (_, _, Answer::Spoils) => return Answer::Spoils,
                (_, Answer::Takes(_), Answer::Takes(_)) => joint,
                _ => Answer::Passes,
            };
        }
        joint
    }

    /// What becomes of an answer once a state has been asked about what is passed on to it.
    fn then(&self, answer: Answer, state: StateId) -> Answer {
        for head in self.facts.chart.heads(state).filter(|_| matches!(answer, Answer::Passes)) {
            match self.matches(head) {
                Some(_) if !(self.counts)(head) => return Answer::Spoils,
                Some(true) => return Answer::Takes(head),
                _ => {}
            }
        }
        answer
    }
}

fn explain(chart: &Chart, loser: TransitionId, rival: TransitionId) -> Diagnostic {
    let placed = |it: TransitionId| {
        format!("`{}` in {}", trigger_text(chart, it), state_name(chart, chart[it].source))
    };
    let (span, loser_text, rival_text) = (chart[loser].span, placed(loser), placed(rival));
    if matches!(chart[loser].trigger, Trigger::Defer(..)) {
        return Diagnostic::error(span, format!("{loser_text} never keeps its event"))
            .note(format!(
                "another region always takes it, as with {rival_text}, and then it is not kept"
            ))
            .help("defer it in that region too, or guard that transition with `is_in!`");
    }
    let reason = match chart.holds(chart[loser].source, chart[rival].source) {
        true => "a region inside",
        false => "an earlier region",
    };
    Diagnostic::error(span, format!("{loser_text} is never taken: it always loses a conflict"))
        .note(format!("{reason} always moves on the same event, as with {rival_text}, and wins"))
        .help("guard or remove that transition, or have it lead where this one does")
}
