//! The states and histories of a random chart, and the choice of targets among them.

use crate::dice::Dice;
use crate::family::Run;
use crate::features::{Features, Shape};
use crate::fields::Field;
use crate::rules::Rule;
use std::iter::successors;

/// The machine's body.
pub const ROOT: usize = 0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Plain,
    Parallel,
    Final,
}

#[derive(Default)]
pub struct State {
    pub kind: Kind,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub initial: Vec<Node>,
    pub rules: Vec<Rule>,
    pub gotos: Vec<usize>,
    pub fields: Vec<Field>,
    pub run: Option<Run>,
}

pub struct History {
    pub parent: usize,
    pub deep: bool,
    pub keeps: bool,
    pub default: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    State(usize),
    History(usize),
}

/// States are in written order.
pub struct Tree {
    pub states: Vec<State>,
    pub histories: Vec<History>,
    /// What the numbers in its names begin from.
    pub base: usize,
}

impl Tree {
    pub fn grow(features: &Features, base: usize, dice: &mut Dice) -> Self {
        let mut tree = Self { states: vec![State::default()], histories: Vec::new(), base };
        tree.fill(ROOT, features.states, features, dice);
        if features.finishes {
            let end = tree.states.len();
            tree.states.push(State { kind: Kind::Final, parent: Some(ROOT), ..State::default() });
            tree.states[ROOT].children.push(end);
        }
        let parents: Vec<_> =
            tree.all().filter(|&it| !tree.states[it].children.is_empty()).collect();
        for &parent in parents.iter().filter(|_| features.history) {
            let count = match parent {
                ROOT if features.has_bare_body() => 0,
                ROOT => dice.below(12) / 11,
                _ => dice.pick(&[0, 1, 1, 2]),
            };
            for _ in 0..count {
                tree.histories.push(History {
                    parent,
                    deep: dice.percent(50),
                    keeps: false,
                    default: Vec::new(),
                });
            }
        }
        for parent in parents {
            if dice.percent(25) {
                let mut inside = tree.nodes_inside(parent);
                inside.retain(|&node| parent != ROOT || !tree.finishes(node));
                tree.states[parent].initial = tree.targets_among(&inside, dice);
            }
        }
        for history in 0..tree.histories.len() {
            if dice.percent(40) {
                let parent = tree.histories[history].parent;
                let mut inside = tree.nodes_inside(parent);
                inside.retain(|&node| tree.anchor(node) != parent);
                tree.histories[history].default = tree.targets_among(&inside, dice);
            }
        }
        tree
    }

    /// Puts this many descendants into a state.
    fn fill(&mut self, parent: usize, descendants: usize, features: &Features, dice: &mut Dice) {
        let is_parallel = self.states[parent].kind == Kind::Parallel;
        let is_region = self.is_region(parent);
        let count = match features.shape {
            Shape::Flat => descendants,
            _ if is_parallel && descendants > 5 => dice.pick(&[2, 2, 2, descendants / 3]).min(4),
            _ if parent == ROOT => dice.pick(&[1, 2, 2, 2, 3]),
            _ => dice.pick(&[1, 2, 2, 2, 2, 2, 3, 3, 3]),
        };
        let mut shares = vec![0; count.min(descendants)];
        let mut left = descendants - shares.len();
        for turn in 0.. {
            if left == 0 {
                break;
            }
            // Regions are of use when each has children, and other states when a few have many.
            let lucky = dice.below(shares.len()).min(dice.below(shares.len()));
            let at = if is_parallel { turn % shares.len() } else { lucky };
            let amount = left.min(if is_parallel { 2 } else { 7 });
            shares[at] += amount;
            left -= amount;
        }
        for (at, share) in shares.into_iter().enumerate() {
            let is_first = self.states.iter().all(|state| state.kind != Kind::Parallel);
            let final_chance = match at {
                0 => 5,
                _ if parent == ROOT => 25,
                1 if is_region => 95,
                _ => 45,
            };
            let kind = if features.shape == Shape::Regions
                && share > 1
                && dice.percent(if is_first { 85 } else { [12, 35][usize::from(share > 3)] })
            {
                Kind::Parallel
            } else if features.finals
                && share == 0
                && !is_parallel
                && (parent, at) != (ROOT, 0)
                && dice.percent(final_chance)
            {
                Kind::Final
            } else {
                Kind::Plain
            };
            let child = self.states.len();
            self.states.push(State { kind, parent: Some(parent), ..State::default() });
            self.states[parent].children.push(child);
            self.fill(child, share, features, dice);
        }
    }

    /// The body and every state.
    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.states.len()
    }

    pub fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        successors(Some(state), |&state| self.states[state].parent)
    }

    /// Whether starting might enter a state. It errs towards yes.
    pub fn may_start_in(&self, state: usize) -> bool {
        let mut steps = self.lineage(state).zip(self.lineage(state).skip(1));
        steps.all(|(child, parent)| {
            self.is_region(child)
                || self.states[parent].children[0] == child
                || self.lineage(parent).any(|it| !self.states[it].initial.is_empty())
        })
    }

    pub fn is_region(&self, state: usize) -> bool {
        self.states[state].parent.is_some_and(|parent| self.states[parent].kind == Kind::Parallel)
    }

    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    pub fn holds_runner(&self, outer: usize) -> bool {
        self.all().any(|it| self.states[it].run.is_some() && self.holds(outer, it))
    }

    /// The state itself, or a history's parent.
    pub fn anchor(&self, node: Node) -> usize {
        match node {
            Node::State(state) => state,
            Node::History(history) => self.histories[history].parent,
        }
    }

    pub fn finishes(&self, node: Node) -> bool {
        let state = &self.states[self.anchor(node)];
        state.kind == Kind::Final && state.parent == Some(ROOT)
    }

    /// A state's descendants, their histories and its own.
    pub fn nodes_inside(&self, outer: usize) -> Vec<Node> {
        let states = self.all().filter(|&state| state != outer).map(Node::State);
        let histories = (0..self.histories.len()).map(Node::History);
        states.chain(histories).filter(|&node| self.holds(outer, self.anchor(node))).collect()
    }

    fn targets_among(&self, nodes: &[Node], dice: &mut Dice) -> Vec<Node> {
        let mut targets = Vec::from_iter(dice.any(nodes));
        self.add_targets(&mut targets, nodes, dice);
        targets
    }

    /// Now and then adds targets that can be active together with those so far.
    pub fn add_targets(&self, targets: &mut Vec<Node>, nodes: &[Node], dice: &mut Dice) {
        while dice.percent(25) {
            let fits = |node: &Node| targets.iter().all(|&target| self.go_together(target, *node));
            let fitting: Vec<_> = nodes.iter().copied().filter(fits).collect();
            targets.extend(dice.any(&fitting));
        }
    }

    pub fn go_together(&self, a: Node, b: Node) -> bool {
        // A history decides all that is inside its parent.
        let covers = |history, other| {
            let parent = self.anchor(history);
            matches!(history, Node::History(_))
                && other != Node::State(parent)
                && self.holds(parent, self.anchor(other))
        };
        let ends = [self.anchor(a), self.anchor(b)];
        let common = self.lineage(ends[0]).find(|&it| self.holds(it, ends[1])).unwrap_or(ROOT);
        a != b
            && !covers(a, b)
            && !covers(b, a)
            && (ends.contains(&common) || self.states[common].kind == Kind::Parallel)
    }
}
