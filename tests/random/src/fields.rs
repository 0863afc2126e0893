//! The fields of a random chart.

use crate::dice::Dice;
use crate::tree::{Node, ROOT, Tree};

#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// It is a `Token`, whose drops are counted, rather than a `u32`.
    pub is_counted: bool,
    pub has_default: bool,
}

impl Field {
    pub fn ty(&self) -> &'static str {
        if self.is_counted { "Token" } else { "u32" }
    }
}

pub fn add(tree: &mut Tree, dice: &mut Dice) {
    for state in tree.all().skip(1) {
        let takes_arguments = is_always_named(tree, state) && dice.percent(70);
        let count =
            if takes_arguments { dice.pick(&[1, 1, 2, 3]) } else { dice.pick(&[0, 0, 1, 2]) };
        let fields = ["a", "b", "c"][..count].iter().map(|letter| Field {
            name: format!("f{}{letter}", tree.base + state),
            is_counted: dice.percent(70),
            has_default: !takes_arguments || dice.percent(25),
        });
        tree.states[state].fields = fields.collect();
        let parent = tree.states[state].parent.unwrap_or(ROOT);
        let parent = &mut tree.states[parent];
        if takes_arguments && parent.initial.is_empty() && parent.children[0] == state {
            parent.initial = vec![Node::State(state)];
        }
    }
}

/// Whether every way into a state names it, other than being the first child. It errs towards no.
fn is_always_named(tree: &Tree, state: usize) -> bool {
    let parent = tree.states[state].parent.unwrap_or(ROOT);
    let is_inside = |node: &Node| tree.holds(state, tree.anchor(*node));
    let passes =
        |targets: &[Node]| targets.iter().any(is_inside) && !targets.contains(&Node::State(state));
    let by_history = tree.histories.iter().any(|history| {
        // Until it is recorded, a history that is the `initial` leads to the first child.
        let is_initial = |it: &Node| matches!(*it, Node::History(_)) && tree.anchor(*it) == parent;
        let has_data = history.keeps && !tree.states[parent].initial.iter().any(is_initial);
        tree.remembers(history, state) && !has_data
            || !tree.holds(state, history.parent) && passes(&history.default)
    });
    let by_item = tree.states.iter().enumerate().any(|(source, it)| {
        let is_within = tree.holds(state, source);
        it.gotos.iter().any(|&target| tree.holds(state, target))
            || !is_within && passes(&it.initial)
            || it.rules.iter().flat_map(|rule| &rule.outcomes).any(|outcome| {
                let stays = is_within && !outcome.external && outcome.targets.iter().all(is_inside);
                !stays && passes(&outcome.targets)
            })
    });
    !tree.is_region(state) && !by_history && !by_item
}
