//! A figure with what every layout of it needs: its words measured, and each arrow's way.

use super::geometry::{LOWER, Size, UPPER};
use super::text::{Caption, Entry, LABEL_COLUMNS, LISTED_COLUMNS, title_size};
use crate::picture::figure::{Figure, NodeId, Phrase, ROOT};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Tree<'a> {
    pub figure: &'a Figure,
    pub branches: Vec<Branch>,
    /// The figure's arrows, of which those with the same ends are made one.
    pub ways: Vec<Way>,
}

#[derive(Default)]
pub struct Branch {
    pub children: Vec<NodeId>,
    /// Its index among its parent's children.
    pub place: usize,
    pub listed: Caption,
    /// The ways whose scope it is.
    pub ways: Vec<usize>,
}

/// An arrow's way through the tree: up from its tail to the scope, and down to its head.
pub struct Way {
    pub from: NodeId,
    pub to: NodeId,
    pub caption: Caption,
    pub scope: NodeId,
    /// The nodes that are or hold the tail, from the scope's child inwards.
    pub tail: Vec<NodeId>,
    pub head: Vec<NodeId>,
    /// The first of several ways that say the same and lead to the same node.
    pub kin: Option<usize>,
}

/// Arrows that join, and go on as one line with one label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Net {
    Lone(usize),
    Joined { kin: usize, side: usize },
}

/// The layers in which a line starts and ends. The frame's own sides lie just beyond its layers.
#[derive(Clone, Copy)]
pub struct Course {
    pub tail: isize,
    pub head: isize,
}

/// The layer of each child of one node, by its place: odd, but even for a dot.
#[derive(Default, PartialEq)]
pub struct Ranking(pub Vec<usize>);

impl<'a> Tree<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        let branches = figure.nodes.iter().map(|_| Branch::default()).collect();
        let mut tree = Self { figure, branches, ways: Vec::new() };
        for (id, node) in figure.nodes.iter().enumerate() {
            tree.branches[id].listed.entries = tree.entries(&node.listed, LISTED_COLUMNS);
            if let Some(parent) = node.parent {
                tree.branches[id].place = tree.branches[parent].children.len();
                tree.branches[parent].children.push(id);
            }
        }
        let mut by_ends = BTreeMap::new();
        for arrow in &figure.arrows {
            let at = *by_ends.entry((arrow.from, arrow.to)).or_insert(tree.ways.len());
            if at == tree.ways.len() {
                let way = Way::new(figure, arrow.from, arrow.to);
                tree.branches[way.scope].ways.push(at);
                tree.ways.push(way);
            }
            let entries = tree.entries(&arrow.phrases, LABEL_COLUMNS);
            tree.ways[at].caption.entries.extend(entries);
        }
        tree.find_kin();
        tree
    }

    fn entries(&self, phrases: &[Phrase], columns: usize) -> Vec<Entry> {
        phrases
            .iter()
            .map(|it| Entry::new(it.clone(), columns, self.figure.is_interactive))
            .collect()
    }

    fn find_kin(&mut self) {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for (at, way) in self.ways.iter().enumerate() {
            let phrases = way.caption.entries.iter().map(|entry| &entry.phrase);
            let words: Vec<_> = phrases.map(|it| (it.clauses.clone(), it.count)).collect();
            if !(words.is_empty() || way.tail.is_empty() || way.head.is_empty()) {
                families.entry((way.to, way.scope, words)).or_default().push(at);
            }
        }
        for family in families.values().filter(|family| family.len() > 1) {
            family.iter().for_each(|&way| self.ways[way].kin = Some(family[0]));
        }
    }

    /// Shows a way as lines in its source, instead of as an arrow.
    pub fn list(&mut self, way: usize) {
        let Way { from, to, ref caption, .. } = self.ways[way];
        let mut phrases: Vec<_> = caption.entries.iter().map(|it| it.phrase.clone()).collect();
        for phrase in &mut phrases {
            phrase.clauses.push(format!("=> {}", self.figure.nodes[to].name));
        }
        let entries = self.entries(&phrases, LISTED_COLUMNS);
        self.branches[from].listed.entries.extend(entries);
    }

    pub fn folds(&self, node: NodeId) -> bool {
        self.figure.is_interactive && node != ROOT && !self.branches[node].children.is_empty()
    }

    pub fn title(&self, node: NodeId) -> Size {
        title_size(&self.figure.nodes[node], &self.branches[node].listed, self.folds(node))
    }

    /// How a way runs within its scope. An end at the scope itself is on the nearer side.
    pub fn course(&self, way: &Way, ranking: &Ranking, layers: usize) -> Option<Course> {
        let layer =
            |chain: &[NodeId]| chain.first().map(|&it| ranking.0[self.branches[it].place] as isize);
        let nearer = |layer| edge(if 2 * layer < layers as isize { UPPER } else { LOWER }, layers);
        let (tail, head) = (layer(&way.tail), layer(&way.head));
        Some(Course { tail: tail.or(head.map(nearer))?, head: head.or(tail.map(nearer))? })
    }

    pub fn net(&self, way: usize, course: Course) -> Net {
        match self.ways[way].kin {
            Some(kin) if !course.turns_back() => Net::Joined { kin, side: course.head_side() },
            _ => Net::Lone(way),
        }
    }

    /// A label is next to the tail, unless that is shared out or is the side of a frame.
    pub fn label_layer(&self, way: usize, course: Course) -> Option<usize> {
        let way = &self.ways[way];
        let is_at_head = way.kin.is_some() || way.tail.is_empty();
        let mut passed = course.passed().filter(|_| !way.caption.entries.is_empty());
        if is_at_head == (course.tail < course.head) { passed.next_back() } else { passed.next() }
    }
}

/// The layer that stands for one side of a frame.
pub fn edge(side: usize, layers: usize) -> isize {
    if side == UPPER { -1 } else { layers as isize }
}

impl Way {
    fn new(figure: &Figure, from: NodeId, to: NodeId) -> Self {
        let [mut tail, mut head] = [from, to].map(|end| Vec::from_iter(figure.lineage(end)));
        tail.reverse();
        head.reverse();
        let shared = tail.iter().zip(&head).take_while(|(a, b)| a == b).count();
        // A loop lies outside its state.
        let shared = if from == to && from != ROOT { shared - 1 } else { shared };
        let (scope, tail, head) =
            (tail[shared - 1], tail.split_off(shared), head.split_off(shared));
        Self { from, to, caption: Caption::default(), scope, tail, head, kin: None }
    }
}

impl Course {
    /// Whether both ends are in one layer, so that it dips into the next and comes back.
    pub fn turns_back(self) -> bool {
        self.tail == self.head
    }

    /// The layers between its ends, from the top.
    pub fn passed(self) -> Range<usize> {
        let first = (self.tail.min(self.head) + 1) as usize;
        first..if self.turns_back() { first + 1 } else { self.tail.max(self.head) as usize }
    }

    pub fn tail_side(self) -> usize {
        if self.head < self.tail { UPPER } else { LOWER }
    }

    pub fn head_side(self) -> usize {
        if self.tail < self.head { UPPER } else { LOWER }
    }
}

impl Ranking {
    /// How many layers it has, counting one for labels at each end.
    pub fn layers(&self) -> usize {
        self.0.iter().max().map_or(0, |last| (last | 1) + 2)
    }
}
