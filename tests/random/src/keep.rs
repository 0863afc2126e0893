//! Which histories of a random chart keep their data, and the transitions that put them to use.

use crate::dice::Dice;
use crate::features::{Events, Features};
use crate::rules::{self, Outcome, Trigger};
use crate::tree::{History, Kind, Node, ROOT, Tree};

pub fn add(tree: &mut Tree, dice: &mut Dice) {
    for at in 0..tree.histories.len() {
        let history = &tree.histories[at];
        let is_taken = |state| tree.remembers(history, state) && tree.keeper(state).is_some();
        let is_free = history.parent != ROOT && !tree.all().any(is_taken);
        tree.histories[at].keeps = is_free && dice.percent(85);
    }
}

/// Adds a way out of the parent of each such history, and a way back through it. Chance seldom gives both.
pub fn add_round_trips(tree: &mut Tree, features: &Features, dice: &mut Dice) {
    let trigger = if features.events == Events::None { Trigger::After } else { Trigger::On };
    for at in 0..tree.histories.len() {
        if !tree.histories[at].keeps {
            continue;
        }
        let (parent, back) = (tree.histories[at].parent, Node::History(at));
        let is_away = |&it: &usize| {
            tree.states[it].kind != Kind::Final
                && !tree.holds(parent, it)
                && !tree.holds(it, parent)
        };
        let legs = match dice.any(&Vec::from_iter(tree.all().filter(is_away))) {
            Some(away) if dice.percent(80) => vec![(parent, Node::State(away)), (away, back)],
            _ => vec![(parent, back)],
        };
        for (source, target) in legs {
            let mut rule = rules::rule(tree, source, trigger, features, dice);
            let external = source == parent && target == back;
            rule.outcomes = vec![Outcome { targets: vec![target], external }];
            tree.states[source].rules.push(rule);
        }
    }
}

impl Tree {
    /// The history that puts a state's data aside.
    pub fn keeper(&self, state: usize) -> Option<&History> {
        self.histories.iter().find(|it| it.keeps && self.remembers(it, state))
    }

    pub fn remembers(&self, history: &History, state: usize) -> bool {
        let is_within = |it| it == history.parent || history.deep && self.holds(history.parent, it);
        self.states[state].parent.is_some_and(is_within)
    }
}
