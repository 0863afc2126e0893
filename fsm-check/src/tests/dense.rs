//! Small random charts that are thick with timers, histories that keep data, and children.
//!
//! The mistakes that these can hide need several timers and a way out and back to line up, which the
//! charts of `fsm-random` seldom have.

use fastrand::Rng;
use fsm_random::{Mould, Snippet, Test};

/// The source of a machine whose states are `S1` and on, with the guards and patterns in it.
pub(super) fn chart(seed: u64) -> (String, Vec<Snippet>) {
    let mut rng = Rng::with_seed(seed);
    let (has_children, can_fail) = (seed % 2 == 0, seed % 4 == 0);
    let mut tree = Tree { states: Vec::new(), targets: Vec::new() };
    tree.grow(&mut rng, Shape::Compound, 0);
    let mut writer = Writer { tree: &tree, rng, has_children, can_fail, snippets: Vec::new() };
    let error = if can_fail { "error: E;" } else { "" };
    let body: String = tree.states[0].children.iter().map(|&it| writer.state(it, false)).collect();
    (
        format!(
            "#[fsm(allow(all), max_steps = 12)] machine M {{ events {{ A, B }} {error}\n{body}}}"
        ),
        writer.snippets,
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Leaf,
    Final,
    Compound,
    Parallel,
}

struct Node {
    shape: Shape,
    children: Vec<usize>,
    has_history: bool,
}

struct Tree {
    states: Vec<Node>,
    targets: Vec<String>,
}

impl Tree {
    fn grow(&mut self, rng: &mut Rng, shape: Shape, depth: usize) -> usize {
        let id = self.states.len();
        let count = match shape {
            Shape::Leaf | Shape::Final => 0,
            Shape::Compound if depth > 0 => rng.usize(1..=2),
            Shape::Compound | Shape::Parallel => 2,
        };
        let has_history = depth > 0 && count > 0 && rng.bool();
        self.states.push(Node { shape, children: Vec::new(), has_history });
        self.targets.extend((depth > 0).then(|| format!("S{id}")));
        self.targets.extend(vec![format!("H{id}"); if has_history { 3 } else { 0 }]);
        for _ in 0..count {
            let inner = match rng.usize(..6 + 2 * depth) {
                0..3 if depth < 3 => Shape::Compound,
                3 if depth < 3 => Shape::Parallel,
                4 | 5 if depth > 0 && shape == Shape::Compound => Shape::Final,
                _ => Shape::Leaf,
            };
            let child = self.grow(rng, inner, depth + 1);
            self.states[id].children.push(child);
        }
        id
    }
}

struct Writer<'a> {
    tree: &'a Tree,
    rng: Rng,
    has_children: bool,
    can_fail: bool,
    snippets: Vec<Snippet>,
}

impl Writer<'_> {
    /// `is_kept` says that a deep history further out keeps all that is inside.
    fn state(&mut self, id: usize, mut is_kept: bool) -> String {
        let Node { shape, ref children, has_history } = self.tree.states[id];
        if shape == Shape::Final {
            return format!("final state S{id};\n");
        }
        let mut items = String::new();
        if has_history {
            let (keep, is_deep) = (if is_kept { "" } else { "#[fsm(keep)]" }, self.rng.bool());
            items += &format!("{keep} {} history H{id};\n", if is_deep { "deep" } else { "" });
            is_kept |= is_deep;
        }
        let runs = self.has_children && shape == Shape::Leaf && self.rng.u8(..3) > 0;
        if runs {
            items += "run kid: Kid();\n";
            items += ["", "forward A;\n", "forward _;\n"][self.rng.usize(..3)];
        }
        for _ in 0..self.rng.usize(1..=3) {
            items += &self.transition(runs || shape != Shape::Leaf);
        }
        items.extend(children.iter().map(|&child| self.state(child, is_kept)));
        let word = if shape == Shape::Parallel { "parallel " } else { "" };
        format!("{word}state S{id} {{\n{items}}}\n")
    }

    fn transition(&mut self, may_finish: bool) -> String {
        let millis = [0, 20, 20, 50, 50, 100, 100, 200][self.rng.usize(..8)];
        let trigger = match self.rng.u8(..16) {
            0 | 1 => "on A".to_owned(),
            2 => "on B".to_owned(),
            3 | 4 => format!("every {}ms", millis + 10),
            5 if self.has_children => "always".to_owned(),
            6..10 if self.has_children && may_finish => "done".to_owned(),
            10 | 11 if self.can_fail => {
                format!("catch {}", self.note(Snippet::Pattern(Mould::Any)))
            }
            _ => format!("after {millis}ms"),
        };
        let watched = self.rng.usize(1..self.tree.states.len());
        let guard = match self.rng.u8(..8) {
            0 => format!("if {}", self.note(Snippet::Guard(Test::IsIn(watched)))),
            1 => format!("if {}", self.note(Snippet::Guard(Test::IsOut(watched)))),
            _ => String::new(),
        };
        let target = &self.tree.targets[self.rng.usize(..self.tree.targets.len())];
        let end = if self.rng.u8(..8) == 0 { " do { raise!(B) }" } else { ";" };
        format!("{trigger} {guard} => {target}{end}\n")
    }

    fn note(&mut self, snippet: Snippet) -> String {
        let text = snippet.to_string();
        self.snippets.push(snippet);
        text
    }
}
