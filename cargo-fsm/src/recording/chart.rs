//! A recording's first line: the chart, with its names resolved.

use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::{Not, Range};

/// An index into [`Chart::nodes`].
pub type NodeId = usize;

/// The machine's body, which holds every other node.
pub const BODY: NodeId = 0;

const MOST_STATES: usize = 4096;
const DEEPEST: usize = 64;

#[derive(Serialize)]
pub struct Chart {
    /// The body, the states in written order, the histories, then the choice points. A parent precedes
    /// its children.
    pub nodes: Vec<Node>,
    pub transitions: Vec<Transition>,
    /// Whether the recording tells of guards and deferrals. Older ones do not.
    pub guards: bool,
    #[serde(skip)]
    pub choices: Vec<Choice>,
    #[serde(skip)]
    by_name: HashMap<String, NodeId>,
}

#[derive(Serialize)]
pub struct Node {
    pub name: String,
    pub parent: Option<NodeId>,
    pub kind: Kind,
    /// What `initial` names or, in a history, its default targets.
    #[serde(skip)]
    pub initial: Vec<NodeId>,
    /// What follows `run`, in a state that has a child machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    /// Whether it is a history that keeps its data.
    #[serde(skip_serializing_if = "Not::not")]
    pub keeps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Plain,
    Parallel,
    Final,
    #[serde(skip_deserializing)]
    History,
    #[serde(skip_deserializing)]
    DeepHistory,
    /// Its name is its question.
    #[serde(skip_deserializing)]
    Choice,
}

/// A `match` or `if`.
pub struct Choice {
    pub point: NodeId,
    /// Indices into [`Chart::transitions`].
    pub outcomes: Range<usize>,
}

#[derive(Serialize)]
pub struct Transition {
    pub source: NodeId,
    pub targets: Vec<NodeId>,
    /// All that precedes `=>`, such as `on Hit(damage)` and `if damage > 3`.
    pub clauses: Vec<String>,
    pub arm: Option<Arm>,
    /// Whether it was written `ignore`. Its kind is still `on`.
    #[serde(skip_serializing_if = "Not::not")]
    pub ignore: bool,
    #[serde(flatten)]
    pub trigger: Trigger,
}

/// How a choice leads to one of its outcomes.
#[derive(PartialEq, Deserialize, Serialize)]
pub struct Arm {
    first: usize,
    pub question: String,
    pub answer: String,
}

#[derive(PartialEq, Deserialize, Serialize)]
pub struct Trigger {
    /// The keyword. It stays text, so that a trigger which a later release adds is still shown.
    pub kind: String,
    subject: Option<String>,
    guard: Option<String>,
    #[serde(rename = "for")]
    length: Option<String>,
    label: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Written {
    machine: String,
    initial: Vec<String>,
    states: Vec<WrittenState>,
    histories: Vec<WrittenHistory>,
    transitions: Vec<WrittenTransition>,
    #[serde(default)]
    guards: bool,
}

#[derive(Deserialize)]
struct WrittenState {
    name: String,
    parent: Option<String>,
    kind: Kind,
    initial: Vec<String>,
    run: Option<String>,
}

#[derive(Deserialize)]
struct WrittenHistory {
    name: String,
    parent: Option<String>,
    deep: bool,
    default: Vec<String>,
    #[serde(default)]
    keep: bool,
}

#[derive(Deserialize)]
struct WrittenTransition {
    source: Option<String>,
    targets: Vec<String>,
    arm: Option<Arm>,
    #[serde(default)]
    ignore: bool,
    #[serde(flatten)]
    trigger: Trigger,
}

impl Node {
    fn new(name: String, parent: Option<NodeId>, kind: Kind) -> Self {
        Self { name, parent, kind, initial: Vec::new(), run: None, keeps: false }
    }
}

impl Kind {
    pub fn is_history(self) -> bool {
        matches!(self, Self::History | Self::DeepHistory)
    }
}

impl Transition {
    pub fn is_defer(&self) -> bool {
        self.trigger.kind == "defer"
    }
}

impl Trigger {
    fn clauses(&self, ignore: bool) -> Vec<String> {
        let keyword = if ignore { "ignore" } else { &self.kind };
        let clause = |word: &str, text: &Option<String>| Some(format!("{word} {}", text.as_ref()?));
        let first = clause(keyword, &self.subject).unwrap_or_else(|| keyword.to_owned());
        let label = self.label.as_ref().map(|label| format!("'{label}: ")).unwrap_or_default();
        [Some(label + &first), clause("if", &self.guard), clause("for", &self.length)]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Chart {
    pub(super) fn resolve(written: Written) -> Result<Self, String> {
        if !(1..=MOST_STATES).contains(&written.states.len()) {
            let count = written.states.len();
            return Err(format!("it has {count} states, and a machine has 1 to {MOST_STATES}"));
        }
        let body = Node::new(written.machine, None, Kind::Plain);
        let (transitions, choices, by_name) = Default::default();
        let guards = written.guards;
        let mut chart = Self { nodes: vec![body], transitions, guards, choices, by_name };

        let mut initials = vec![written.initial];
        for state in written.states {
            chart.add(state.name, state.parent, state.kind)?.run = state.run;
            initials.push(state.initial);
        }
        for history in written.histories {
            let kind = if history.deep { Kind::DeepHistory } else { Kind::History };
            chart.add(history.name, history.parent, kind)?.keeps = history.keep;
            initials.push(history.default);
        }
        for (node, names) in initials.iter().enumerate() {
            chart.nodes[node].initial = chart.targets(names)?;
        }
        for WrittenTransition { source, targets, arm, ignore, trigger } in written.transitions {
            let source = chart.state_or_body(source)?;
            let targets = chart.targets(&targets)?;
            chart.transitions.push(Transition {
                source,
                targets,
                clauses: trigger.clauses(ignore),
                arm,
                ignore,
                trigger,
            });
        }
        chart.add_choices()?;
        Ok(chart)
    }

    /// A choice point lies beside its source, or inside it if an outcome leads there.
    fn add_choices(&mut self) -> Result<(), String> {
        let choice_of = |it: &Transition| it.arm.as_ref().map(|arm| (arm.first, it.source));
        let mut next = 0;
        for outcomes in self.transitions.chunk_by(|a, b| choice_of(a) == choice_of(b)) {
            let indices = next..next + outcomes.len();
            next = indices.end;
            let Transition { source, arm: Some(ref arm), .. } = outcomes[0] else { continue };
            if arm.first != indices.start {
                let index = indices.start;
                return Err(format!("transition {index} is apart from the rest of its choice"));
            }
            let mut targets = outcomes.iter().flat_map(|it| &it.targets);
            let leads_inside = targets.any(|&it| self.lineage(it).skip(1).any(|up| up == source));
            let parent = self.nodes[source].parent.filter(|_| !leads_inside).or(Some(source));
            self.choices.push(Choice { point: self.nodes.len(), outcomes: indices });
            let name = arm.question.clone();
            self.nodes.push(Node::new(name, parent, Kind::Choice));
        }
        Ok(())
    }

    /// A node, then those that hold it from the inside out.
    fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The state of this name.
    pub fn state(&self, name: &str) -> Result<NodeId, String> {
        let node = self.by_name.get(name).filter(|&&node| !self.nodes[node].kind.is_history());
        node.copied().ok_or_else(|| format!("the chart has no state `{name}`"))
    }

    fn add(
        &mut self,
        name: String,
        parent: Option<String>,
        kind: Kind,
    ) -> Result<&mut Node, String> {
        let parent = self.state_or_body(parent).map_err(|it| format!("{it} before `{name}`"))?;
        let depth = self.lineage(parent).count();
        if depth > DEEPEST && !kind.is_history() {
            return Err(format!("`{name}` is nested more than {DEEPEST} deep"));
        }
        let id = self.nodes.len();
        if self.by_name.insert(name.clone(), id).is_some() {
            return Err(format!("the chart has the name `{name}` twice"));
        }
        self.nodes.push(Node::new(name, Some(parent), kind));
        Ok(&mut self.nodes[id])
    }

    fn state_or_body(&self, name: Option<String>) -> Result<NodeId, String> {
        name.map_or(Ok(BODY), |name| self.state(&name))
    }

    fn targets(&self, names: &[String]) -> Result<Vec<NodeId>, String> {
        let find =
            |name: &String| self.by_name.get(name).map_or_else(|| self.state(name), |&it| Ok(it));
        names.iter().map(find).collect()
    }
}
