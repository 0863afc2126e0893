//! What a picture shows, whether it comes from source or from a recording.

/// An index into [`Figure::nodes`].
pub type NodeId = usize;

/// The node that holds all others.
pub const ROOT: NodeId = 0;

#[derive(Default)]
pub struct Figure {
    /// A parent precedes its children.
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
    /// Whether it is for the page, where states fold and a tooltip has the rest of a long text.
    pub is_interactive: bool,
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub parent: Option<NodeId>,
    /// What stands under the name.
    pub listed: Vec<Phrase>,
    /// The transitions that pass through it, if it is a choice.
    pub outcomes: Vec<usize>,
    /// How often it was entered.
    pub count: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    Parallel,
    Final,
    History,
    /// Its name, if it has one, is its question.
    Choice,
    /// A child machine.
    Machine,
    /// A few words that stand for a state.
    Marker,
    /// Where the arrows to initial states start.
    Dot,
    /// Where a transition with several targets divides.
    Fork,
    /// The unseen root of several machines.
    Sheet,
}

pub struct Arrow {
    pub from: NodeId,
    pub to: NodeId,
    pub phrases: Vec<Phrase>,
}

/// The words for one transition, field or doc comment.
#[derive(Clone, Default)]
pub struct Phrase {
    pub voice: Voice,
    /// If they do not fit on one line, each begins a line of its own.
    pub clauses: Vec<String>,
    /// The recording's transitions that it stands for.
    pub transitions: Vec<usize>,
    /// How often they were taken.
    pub count: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Voice {
    #[default]
    Rule,
    Run,
    Doc,
}

impl Figure {
    pub fn add(&mut self, kind: Kind, name: String, parent: Option<NodeId>) -> NodeId {
        let (listed, outcomes) = Default::default();
        self.nodes.push(Node { kind, name, parent, listed, outcomes, count: None });
        self.nodes.len() - 1
    }

    /// A node, then those that hold it from the inside out.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// Whether a node is one of those that its parent shows in written order.
    pub fn is_region(&self, node: NodeId) -> bool {
        let Node { kind, parent, .. } = self.nodes[node];
        matches!(kind, Kind::Plain | Kind::Parallel | Kind::Final)
            && parent.is_some_and(|it| matches!(self.nodes[it].kind, Kind::Parallel | Kind::Sheet))
    }
}

impl Phrase {
    pub fn new(voice: Voice, text: String) -> Self {
        Self { voice, clauses: vec![text], ..Self::default() }
    }
}
