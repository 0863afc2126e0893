//! One stop on a recording's timeline.

use super::{BODY, Chart, Kind, NodeId};
use serde::{Deserialize, Serialize, Serializer};

pub struct Step {
    pub nanos: u64,
    pub cause: Cause,
    pub exited: Vec<NodeId>,
    /// Indices into [`Chart::transitions`]. A deferral has the `defer` here.
    pub taken: Vec<usize>,
    pub entered: Vec<NodeId>,
    /// The name of an event that no transition took, or the trigger of a step that has no transition.
    pub subject: Option<String>,
    pub reasons: Reasons,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Start,
    Stop,
    Resume,
    Trigger,
    Unhandled,
    Refused,
    Defer,
    Expire,
    /// Guards were tried or a kept event was offered, and nothing came of it.
    Try,
}

/// What led up to a step.
#[derive(Default, Serialize)]
pub struct Reasons {
    /// Each guard that was tried, by the index of its transition, and whether it held.
    pub guards: Vec<(usize, bool)>,
    /// The event that the step is about, if it had been deferred.
    pub waited: Option<Waited>,
}

#[derive(Deserialize, Serialize)]
pub struct Waited {
    pub event: Option<String>,
    /// When it was first kept, if the recorder saw that.
    pub since: Option<u64>,
}

impl Step {
    pub fn new(nanos: u64, cause: Cause, subject: Option<String>) -> Self {
        let (exited, taken, entered, reasons) = Default::default();
        Self { nanos, cause, exited, taken, entered, subject, reasons }
    }

    /// Whether its lines stop short of a combination of states that a machine can be in.
    pub fn is_unfinished(&self, chart: &Chart) -> bool {
        let parent = |state: NodeId| chart.nodes[state].parent.unwrap_or(BODY);
        let is_filled = |holder: NodeId| {
            let is_state = |kind| matches!(kind, Kind::Plain | Kind::Parallel | Kind::Final);
            let mut children = (chart.nodes.iter().enumerate())
                .filter(|(_, it)| it.parent == Some(holder) && is_state(it.kind))
                .map(|(child, _)| self.entered.contains(&child))
                .peekable();
            match chart.nodes[holder].kind {
                Kind::Parallel => children.all(|is_entered| is_entered),
                _ => children.peek().is_none() || children.any(|is_entered| is_entered),
            }
        };
        let is_replaced = |&state: &NodeId| match parent(state) {
            holder if self.exited.contains(&holder) => true,
            holder if chart.nodes[holder].kind == Kind::Parallel => self.entered.contains(&state),
            holder => is_filled(holder),
        };
        let is_finished = match self.cause {
            Cause::Start => is_filled(BODY),
            Cause::Stop => self.exited.last().is_some_and(|&state| parent(state) == BODY),
            Cause::Trigger => !self.taken.is_empty() && self.exited.iter().all(is_replaced),
            _ => return false,
        };
        !(is_finished && self.entered.iter().all(|&state| is_filled(state)))
    }
}

impl Reasons {
    fn is_empty(&self) -> bool {
        self.guards.is_empty() && self.waited.is_none()
    }
}

/// As an array, since keys would triple the size of a long recording's page.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { nanos, cause, exited, taken, entered, subject, reasons } = self;
        if reasons.is_empty() {
            (nanos, cause, exited, taken, entered, subject).serialize(serializer)
        } else {
            (nanos, cause, exited, taken, entered, subject, reasons).serialize(serializer)
        }
    }
}
