//! Which states of a random chart run machines, and what those may use.

use crate::dice::Dice;
use crate::extras::Extras;
use crate::features::{Events, Features, Shape, VARIANTS};
use crate::fields::Field;
use crate::tailor::Dressing;
use crate::tree::{Kind, Node, Tree};

/// The places of a family's machines are this far apart, so that no two states share a name.
pub const PLACES: usize = 100;

/// How a parent and its children relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Each child's states can also be written in place of its `run`.
    Inlinable,
    /// Children have rules in their bodies, observers, low limits and events of their own. Parents
    /// look at them, and forward only some events.
    Free,
    /// The same, under a parent without regions, `defer`, errors or `async`. Its steps call each other,
    /// unless they form a cycle.
    Direct,
}

impl Family {
    /// Two forms of one chart are told apart only by what they log.
    pub(crate) fn dressings(self) -> &'static [Dressing] {
        match self {
            Self::Inlinable => &[Dressing::Full],
            Self::Free | Self::Direct => &[Dressing::Full, Dressing::Sparse],
        }
    }
}

/// The child that a state runs.
pub struct Run {
    /// What it adds to the places of its states.
    pub base: usize,
    pub features: Features,
    /// The parent's fields that are part of its context.
    pub lent: Vec<Field>,
}

impl Run {
    pub fn name(&self) -> String {
        format!("c{}", self.base)
    }
}

/// What the outermost machine may use. The kinds go round with the seed, and the two sorts of family are
/// half a round apart, so that two seeds have each kind.
pub fn head(seed: u64, family: Family, dice: &mut Dice) -> Features {
    if family == Family::Direct {
        return direct_head(seed, dice);
    }
    let seed = seed.wrapping_add(2 * family as u64);
    let shape = [Shape::Regions, Shape::Nested, Shape::Flat][(seed % 3) as usize];
    let mut features = member(shape, family, dice);
    features.events = Events::Cloned;
    features.variants = Vec::from_iter(0..VARIANTS.len());
    features.generations = 1 + usize::from(seed % 2 == 1);
    features.serde = seed % 4 != 1;
    features.is_async = seed % 4 == 1 || dice.percent(10);
    features.crowd &= !features.is_async;
    features.only_timers = seed % 4 == 2;
    features.extras.allow_errors(matches!(seed % 4, 0 | 3) || dice.percent(30), dice);
    features.restrict();
    features
}

fn direct_head(seed: u64, dice: &mut Dice) -> Features {
    let mut features = member(dice.pick(&[Shape::Nested, Shape::Flat]), Family::Direct, dice);
    features.events = Events::Cloned;
    features.variants = Vec::from_iter(0..VARIANTS.len());
    features.generations = 1 + usize::from(seed % 4 == 3);
    (features.serde, features.is_async, features.defer) = (seed % 3 == 2, false, false);
    (features.always, features.raise, features.update) = (seed % 2 == 1, true, true);
    features.extras.allow_errors(false, dice);
    features
}

fn member(shape: Shape, family: Family, dice: &mut Dice) -> Features {
    let mut extras = Extras::of(dice.pick(&[25, 55]), dice);
    extras.new = false;
    let mut features = Features::of(shape, dice.pick(&[90, 90, 55]), extras, dice);
    features.family = Some(family);
    features.states = features.states.min(if shape == Shape::Regions { 7 } else { 5 }).max(2);
    features.transitions = features.transitions.clamp(2, 3);
    (features.timers, features.when) = (true, true);
    // While one machine holds an event back, most of what the others do differs from inlined states.
    features.defer &= family != Family::Inlinable || dice.percent(40);
    features
}

fn child(parent: &Features, family: Family, dice: &mut Dice) -> Features {
    let shape = dice.pick(&[Shape::Regions, Shape::Nested, Shape::Regions, Shape::Flat]);
    let mut features = member(shape, family, dice);
    features.is_child = true;
    features.generations = parent.generations - 1;
    features.finishes = dice.percent(80);
    features.events = match family {
        Family::Free | Family::Direct if features.generations == 0 => {
            dice.pick(&[Events::Cloned, Events::Cloned, Events::Plain, Events::Copied])
        }
        _ => Events::Cloned,
    };
    features.serde = parent.serde;
    features.is_async = parent.is_async && dice.percent(75);
    features.only_timers = parent.only_timers;
    features.phases &= parent.phases || family != Family::Inlinable;
    (features.goto, features.crowd) = (false, false);
    (features.extras.start_in, features.extras.elapsed) = (false, false);
    features.extras.allow_errors(parent.extras.error && dice.percent(85), dice);
    features.restrict();
    features
}

/// An outermost machine that may have regions starts in some, so that its children run side by side.
pub fn suits(tree: &Tree, features: &Features) -> bool {
    let is_head = features.family.is_some() && !features.is_child;
    let first = &tree.states[1];
    !is_head
        || features.shape != Shape::Regions
        || first.kind == Kind::Parallel && first.children.len() > 1
}

/// Gives a child to a leaf that the machine starts in, and perhaps to another.
pub fn adopt(tree: &mut Tree, features: &Features, dice: &mut Dice) {
    let Some(family) = features.family.filter(|_| features.generations > 0) else { return };
    let is_free =
        |&it: &usize| tree.states[it].kind == Kind::Plain && tree.states[it].children.is_empty();
    let mut leaves: Vec<_> = tree.all().filter(is_free).collect();
    let is_first = |it: usize| {
        tree.is_region(it) || tree.states[it].parent.is_none_or(|parent| parent + 1 == it)
    };
    let early: Vec<_> =
        leaves.iter().copied().filter(|&it| tree.lineage(it).all(is_first)).collect();
    let Some(first) = dice.any(&early).or_else(|| dice.any(&leaves)) else { return };
    for outer in Vec::from_iter(tree.lineage(first)) {
        tree.states[outer].initial.clear();
    }
    leaves.retain(|&it| it != first && !features.is_child);
    let is_beside = |&it: &usize| tree.go_together(Node::State(first), Node::State(it));
    let beside: Vec<_> = leaves.iter().copied().filter(is_beside).collect();
    let second = dice.any(&beside).or_else(|| dice.any(&leaves).filter(|_| dice.percent(30)));
    for (at, runner) in [first].into_iter().chain(second).enumerate() {
        // A child has one child at most, which takes the places that follow its own.
        let base = tree.base + (1 + 2 * at) * PLACES;
        let features = child(features, family, dice);
        tree.states[runner].run = Some(Run { base, features, lent: Vec::new() });
    }
    if family == Family::Inlinable {
        // A deep history would remember the inlined states, where a child starts afresh.
        for at in 0..tree.histories.len() {
            tree.histories[at].deep &= !tree.holds_runner(tree.histories[at].parent);
        }
    }
}

/// Lets each child read and change some of the fields that its state sees.
pub fn lend(tree: &mut Tree, dice: &mut Dice) {
    for state in tree.all() {
        let fields =
            Vec::from_iter(tree.lineage(state).flat_map(|it| tree.states[it].fields.clone()));
        if let Some(run) = &mut tree.states[state].run {
            let lent = fields.into_iter().filter(|_| dice.percent(50));
            // No target of the child has to fill them.
            run.lent = lent.map(|field| Field { has_default: true, ..field }).collect();
        }
    }
}
