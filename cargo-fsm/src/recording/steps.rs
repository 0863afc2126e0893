//! The lines after the chart, gathered into steps.

use super::{Chart, NodeId};
use serde::{Deserialize, Serialize, Serializer};

/// One stop on the timeline.
pub struct Step {
    nanos: u64,
    pub cause: Cause,
    exited: Vec<NodeId>,
    pub taken: Vec<usize>,
    pub entered: Vec<NodeId>,
    /// The name of an unhandled event, or the trigger of a step that has no transition.
    subject: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Start,
    Stop,
    Resume,
    Trigger,
    Unhandled,
    Refused,
}

/// As an array, since keys would triple the size of a long recording's page.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.nanos, self.cause, &self.exited, &self.taken, &self.entered, &self.subject)
            .serialize(serializer)
    }
}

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
    /// A type that a later release added.
    #[serde(other)]
    Unknown,
}

pub(super) struct Steps<'a> {
    chart: &'a Chart,
    steps: Vec<Step>,
    now: u64,
}

impl<'a> Steps<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        Self { chart, steps: Vec::new(), now: 0 }
    }

    pub fn add(&mut self, Line { t, record }: Line) -> Result<(), String> {
        if t < std::mem::replace(&mut self.now, t) {
            return Err("its time is earlier than that of the line before".to_owned());
        }
        let chart = self.chart;
        match record {
            Record::Start => self.begin(Cause::Start, None),
            Record::Stop => self.begin(Cause::Stop, None),
            Record::Trigger { trigger } => self.begin(Cause::Trigger, Some(trigger)),
            Record::Unhandled { event, refused: false } => self.begin(Cause::Unhandled, event),
            Record::Unhandled { event, refused: true } => self.begin(Cause::Refused, event),
            Record::Resume { active } => {
                self.begin(Cause::Resume, None);
                let active = active.iter().map(|name| chart.state(name));
                self.current()?.entered = active.collect::<Result<_, _>>()?;
            }
            Record::Exit { state } => self.current()?.exited.push(chart.state(&state)?),
            Record::Enter { state } => self.current()?.entered.push(chart.state(&state)?),
            Record::Transition { index } if index >= chart.transitions.len() => {
                return Err(format!("the chart has no transition {index}"));
            }
            Record::Transition { index } => {
                let step = self.current()?;
                step.taken.push(index);
                step.subject = None;
            }
            Record::Unknown => {}
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Step> {
        self.steps
    }

    fn begin(&mut self, cause: Cause, subject: Option<String>) {
        let (exited, taken, entered) = Default::default();
        self.steps.push(Step { nanos: self.now, cause, exited, taken, entered, subject });
    }

    fn current(&mut self) -> Result<&mut Step, String> {
        self.steps.last_mut().ok_or_else(|| "no start or trigger comes before it".to_owned())
    }
}
