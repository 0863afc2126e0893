//! Which histories of a random chart keep their data.

use crate::dice::Dice;
use crate::tree::{History, ROOT, Tree};

pub fn add(tree: &mut Tree, dice: &mut Dice) {
    for at in 0..tree.histories.len() {
        let history = &tree.histories[at];
        let is_taken = |state| tree.remembers(history, state) && tree.keeper(state).is_some();
        let is_free = history.parent != ROOT && !tree.all().any(is_taken);
        tree.histories[at].keeps = is_free && dice.percent(85);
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
