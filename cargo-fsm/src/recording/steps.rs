//! The lines after the chart, gathered into steps.

use super::Chart;
use super::step::{Cause, Step, Waited};
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
pub(super) struct Line {
    t: u64,
    #[serde(flatten)]
    record: Record,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Record {
    Start,
    Stop,
    Resume {
        active: Vec<String>,
    },
    Trigger {
        trigger: String,
    },
    Exit {
        state: String,
    },
    Transition {
        index: usize,
    },
    Enter {
        state: String,
    },
    Unhandled {
        event: Option<String>,
        refused: bool,
    },
    Guard {
        index: usize,
        held: bool,
    },
    Defer {
        index: Option<usize>,
        event: Option<String>,
    },
    Recall(Waited),
    Expire(Waited),
    /// A type that a later release added.
    #[serde(other)]
    Unknown,
}

/// What sets off a search for transitions. Guards explain only a step that has the same cue.
#[derive(PartialEq)]
enum Cue<'a> {
    Event,
    Keyword(&'a str),
}

impl<'a> Cue<'a> {
    fn of(chart: &'a Chart, index: usize) -> Result<Self, String> {
        let transition = chart.transitions.get(index);
        let transition =
            transition.ok_or_else(|| format!("the chart has no transition {index}"))?;
        Ok(match transition.trigger.kind.as_str() {
            "on" | "forward" | "defer" => Self::Event,
            keyword => Self::Keyword(keyword),
        })
    }
}

/// A further line changes at most the last [`UNSETTLED`](Self::UNSETTLED) steps.
#[derive(Default)]
pub struct Steps {
    steps: Vec<Step>,
    now: u64,
    /// By the name of an event: the `defer` that last kept one.
    keepers: HashMap<Option<String>, Option<usize>>,
}

impl Steps {
    pub const UNSETTLED: usize = 2;

    pub fn all(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn add(&mut self, chart: &Chart, Line { t, record }: Line) -> Result<(), String> {
        if t < std::mem::replace(&mut self.now, t) {
            return Err("its time is earlier than that of the line before".to_owned());
        }
        match record {
            Record::Start => _ = self.begin(Cause::Start, None),
            Record::Stop => _ = self.begin(Cause::Stop, None),
            Record::Trigger { trigger } => _ = self.begin(Cause::Trigger, Some(trigger)),
            Record::Unhandled { event, refused } => {
                self.begin(if refused { Cause::Refused } else { Cause::Unhandled }, event);
                self.take_over_reasons(chart, Cue::Event);
            }
            Record::Resume { active } => {
                let active = active.iter().map(|name| chart.state(name));
                self.begin(Cause::Resume, None).entered = active.collect::<Result<_, _>>()?;
            }
            Record::Exit { state } => self.current()?.exited.push(chart.state(&state)?),
            Record::Enter { state } => self.current()?.entered.push(chart.state(&state)?),
            Record::Transition { index } => {
                let (cue, step) = (Cue::of(chart, index)?, self.current()?);
                step.taken.push(index);
                if step.subject.take().is_some() {
                    self.take_over_reasons(chart, cue);
                }
            }
            Record::Guard { index, held } => {
                let cue = Cue::of(chart, index)?;
                if !self.steps.last().is_some_and(|it| self.is_trying(it, chart, &cue)) {
                    self.begin(Cause::Try, None);
                }
                self.current()?.reasons.guards.push((index, held));
            }
            Record::Defer { index, event } => self.defer(chart, index, event)?,
            Record::Recall(it) => self.begin(Cause::Try, None).reasons.waited = Some(it),
            Record::Expire(it) => self.begin(Cause::Expire, None).reasons.waited = Some(it),
            Record::Unknown => {}
        }
        Ok(())
    }

    /// A kept event may be offered after every step. If it only goes back as it was, that is no news.
    fn defer(
        &mut self,
        chart: &Chart,
        index: Option<usize>,
        event: Option<String>,
    ) -> Result<(), String> {
        index.map(|index| Cue::of(chart, index)).transpose()?;
        let has_same_keeper = self.keepers.insert(event.clone(), index) == Some(index);
        self.begin(Cause::Defer, event).taken.extend(index);
        self.take_over_reasons(chart, Cue::Event);
        self.steps.pop_if(|Step { reasons, .. }| {
            has_same_keeper && reasons.waited.is_some() && reasons.guards.is_empty()
        });
        Ok(())
    }

    /// Makes one step of the last and of the search that led to it.
    fn take_over_reasons(&mut self, chart: &Chart, cue: Cue<'_>) {
        if let [.., search, _] = &self.steps[..]
            && self.is_trying(search, chart, &cue)
        {
            let at = self.steps.len() - 2;
            self.steps[at].reasons = self.steps.remove(at).reasons;
        }
    }

    fn is_trying(&self, step: &Step, chart: &Chart, cue: &Cue<'_>) -> bool {
        let tried = step.reasons.guards.first().map_or(Ok(Cue::Event), |it| Cue::of(chart, it.0));
        step.cause == Cause::Try && step.nanos == self.now && tried.as_ref() == Ok(cue)
    }

    fn begin(&mut self, cause: Cause, subject: Option<String>) -> &mut Step {
        self.steps.push_mut(Step::new(self.now, cause, subject))
    }

    fn current(&mut self) -> Result<&mut Step, String> {
        self.steps.last_mut().ok_or_else(|| "no start or trigger comes before it".to_owned())
    }
}
