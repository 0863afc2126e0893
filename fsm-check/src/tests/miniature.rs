//! Random charts that are small enough for all that they can do to be listed.
//!
//! Their timers are a few nanoseconds long, so every value of every clock can be tried.

use fastrand::Rng;
use std::collections::HashMap;

/// A guard of a miniature.
#[derive(Clone, Copy)]
pub(super) enum Test {
    True,
    Free,
    Fallible,
    Is(usize, bool),
    IsAndFree(usize),
    IsOrFree(usize),
}

/// The events are `A`, `B` and `K(u8)`, and the states `S1` and on.
pub(super) struct Miniature {
    /// All of the machine but its last brace.
    pub opening: String,
    /// The guards by their text.
    pub tests: HashMap<String, Test>,
    /// Conditions for claims.
    pub conditions: Vec<String>,
    /// Whether it has a computed duration or a conditional call.
    pub has_unknowns: bool,
}

/// The patterns for the payload of `K`, with the values below 3 that each matches.
pub(super) const PAYLOADS: [(&str, &[u8]); 4] =
    [("K(0)", &[0]), ("K(1)", &[1]), ("K(0..=1)", &[0, 1]), ("K(_)", &[0, 1, 2])];

struct State {
    word: &'static str,
    parent: usize,
    children: Vec<usize>,
    has_history: bool,
}

/// What a chart may use. Each has only some of it, so that those parts meet often.
struct Mix {
    timers: bool,
    polls: bool,
    raises: bool,
    defers: bool,
    errors: bool,
    children: bool,
    resets: bool,
    keeps: bool,
    unknowns: bool,
}

struct Writer {
    rng: Rng,
    mix: Mix,
    states: Vec<State>,
    tests: HashMap<String, Test>,
}

pub(super) fn miniature(seed: u64) -> Miniature {
    let mut rng = Rng::with_seed(seed);
    let mut one_in = |count: u8| rng.u8(..count) == 0;
    let mix = Mix {
        timers: !one_in(4),
        polls: one_in(2),
        raises: one_in(2),
        defers: one_in(5),
        errors: one_in(6),
        children: one_in(6),
        resets: one_in(4),
        keeps: one_in(4),
        unknowns: one_in(4),
    };
    let mut writer = Writer { rng, mix, states: Vec::new(), tests: HashMap::new() };
    writer.grow(seed % 4);
    let body: String =
        writer.states[0].children.clone().iter().map(|&it| writer.state(it, &[], false)).collect();
    let error = if writer.mix.errors { "error: E;" } else { "" };
    let options = "allow(all), queue = 3, max_steps = 6";
    let opening =
        format!("#[fsm({options})] machine M {{ events {{ A, B, K(u8) }} {error}\n{body}");
    let conditions = (0..6).map(|at| writer.condition(at)).collect();
    Miniature { opening, conditions, has_unknowns: writer.mix.unknowns, tests: writer.tests }
}

impl Writer {
    fn add(&mut self, parent: usize, word: &'static str) -> usize {
        let id = self.states.len();
        self.states.push(State { word, parent, children: Vec::new(), has_history: false });
        if id > 0 {
            self.states[parent].children.push(id);
            self.states[parent].has_history = parent > 0 && self.rng.u8(..3) == 0;
        }
        id
    }

    /// Gives a state some children, of which one may have its own.
    fn fill(&mut self, parent: usize, count: usize, depth: usize) {
        for at in 0..count {
            let is_final = at > 0 && self.rng.u8(..8) == 0;
            let child = self.add(parent, if is_final { "final" } else { "" });
            if !is_final && depth > 0 && self.rng.u8(..3) == 0 {
                self.states[child].word = if self.rng.u8(..4) == 0 { "parallel" } else { "" };
                match self.states[child].word {
                    "" => self.fill(child, 2, depth - 1),
                    _ => self.regions(child, 2, 0),
                }
            }
        }
    }

    fn regions(&mut self, parent: usize, count: usize, depth: usize) {
        for _ in 0..count {
            let region = self.add(parent, "");
            self.fill(region, 2, depth);
        }
    }

    fn grow(&mut self, shape: u64) {
        self.add(0, "");
        if shape == 0 {
            return self.fill(0, 3, 2);
        }
        let whole = self.add(0, "parallel");
        self.regions(whole, shape as usize + 1, usize::from(shape == 1));
        if self.rng.u8(..3) == 0 {
            self.add(0, "");
        }
    }

    fn any_state(&mut self) -> usize {
        self.rng.usize(1..self.states.len())
    }

    fn condition(&mut self, kind: usize) -> String {
        let (a, b) = (self.any_state(), self.any_state());
        match kind {
            0 | 1 => format!("S{a}"),
            2 => format!("S{a} && S{b}"),
            3 => format!("S{a} && !S{b}"),
            4 => format!("S{a} || S{b}"),
            _ if self.states[1].word != "parallel" => format!("!S{a}"),
            _ => {
                let regions = self.states[1].children.iter().map(|&it| &self.states[it].children);
                let parts: Vec<_> =
                    regions.map(|it| format!("S{}", it[self.rng.usize(..it.len())])).collect();
                parts.join(" && ")
            }
        }
    }

    /// `labels` are those of the timers further out.
    fn state(&mut self, id: usize, labels: &[usize], mut is_kept: bool) -> String {
        let State { word, parent, has_history, .. } = self.states[id];
        let (children, mut labels) = (self.states[id].children.clone(), labels.to_vec());
        let mut items = String::new();
        if has_history {
            let (keeps, is_deep) = (self.mix.keeps && !is_kept, self.rng.bool());
            items += if keeps { "#[fsm(keep)] " } else { "" };
            items += &format!("{} history H{id};\n", if is_deep { "deep" } else { "" });
            is_kept |= keeps && is_deep;
        }
        let runs =
            self.mix.children && word.is_empty() && children.is_empty() && self.rng.u8(..3) == 0;
        if runs {
            items += "run kid: Kid();\n";
            items += ["", "forward A;\n"][self.rng.usize(..2)];
        }
        if word != "final" {
            if self.mix.timers && self.mix.resets && self.rng.u8(..3) == 0 {
                labels.push(id);
                let trigger = format!("'t{id}: after {}", self.duration());
                items += &self.transition(id, trigger, &labels);
            }
            let is_frame = word == "parallel" || self.states[parent].word == "parallel";
            let count = if is_frame { self.rng.usize(..4) / 3 } else { self.rng.usize(1..=2) };
            for _ in 0..count {
                let trigger = self.trigger(runs || !children.is_empty());
                items += &self.transition(id, trigger, &labels);
            }
            if self.mix.defers && self.rng.u8(..4) == 0 {
                let event = ["A", "B", "K(0)"][self.rng.usize(..3)];
                items += &format!("defer {event} {};\n", ["", "", "for 2ns"][self.rng.usize(..3)]);
            }
            if self.rng.u8(..16) == 0 {
                items += &format!("goto S{};\n", self.any_state());
            }
        }
        for hook in ["enter", "exit", "update"] {
            let block = if self.rng.u8(..3) == 0 { self.block(&labels) } else { None };
            items.extend(block.map(|block| format!("{hook} {block}\n")));
        }
        items.extend(children.iter().map(|&child| self.state(child, &labels, is_kept)));
        format!("{word} state S{id} {{\n{items}}}\n")
    }

    fn duration(&mut self) -> String {
        match self.rng.u8(..24) {
            0..6 if self.mix.unknowns => "length".to_owned(),
            6 => "0ns".to_owned(),
            _ => format!("{}ns", self.rng.u8(1..=4)),
        }
    }

    fn trigger(&mut self, may_finish: bool) -> String {
        match self.rng.u8(..20) {
            0..6 if self.mix.timers => format!("after {}", self.duration()),
            6 if self.mix.timers => format!("every {}ns", self.rng.u8(2..=4)),
            7..10 if self.mix.polls => format!("when {}", self.test()),
            10 if self.mix.polls && self.mix.timers => {
                format!("when {} for {}", self.test(), self.duration())
            }
            11 if self.mix.polls => format!("always if {}", self.test()),
            12..15 if may_finish => "done".to_owned(),
            15 | 16 if self.mix.errors => "catch _".to_owned(),
            17 => format!("on {}", PAYLOADS[self.rng.usize(..4)].0),
            other => format!("on {}", ["A", "B"][usize::from(other % 2)]),
        }
    }

    fn test(&mut self) -> String {
        let state = self.any_state();
        let (text, test) = match self.rng.u8(..10) {
            0 => ("true".to_owned(), Test::True),
            1 | 2 => (format!("is_in!(S{state})"), Test::Is(state, true)),
            3 => (format!("!is_in!(S{state})"), Test::Is(state, false)),
            4 => (format!("is_in!(S{state}) && c"), Test::IsAndFree(state)),
            5 => (format!("is_in!(S{state}) || c"), Test::IsOrFree(state)),
            6 | 7 if self.mix.errors => ("f()?".to_owned(), Test::Fallible),
            _ => ("c".to_owned(), Test::Free),
        };
        self.tests.insert(text.clone(), test);
        text
    }

    /// Mostly a sibling, so that the machine has ways back.
    fn target(&mut self, source: usize) -> String {
        let family = &self.states[self.states[source].parent];
        let siblings: Vec<_> = family.children.iter().copied().filter(|&it| it != source).collect();
        let state = match self.rng.u8(..8) {
            0..7 if family.word != "parallel" && !siblings.is_empty() => {
                siblings[self.rng.usize(..siblings.len())]
            }
            _ => self.any_state(),
        };
        format!(
            "{}{state}",
            if self.states[state].has_history && self.rng.bool() { "H" } else { "S" }
        )
    }

    fn transition(&mut self, source: usize, mut text: String, labels: &[usize]) -> String {
        if !text.starts_with("when") && !text.starts_with("always") && self.rng.u8(..4) == 0 {
            text += &format!(" if {}", self.test());
        }
        let (target, block) = (self.target(source), self.block(labels));
        match (self.rng.u8(..12), block) {
            (0, _) => {
                format!(
                    "{text} => if {} {{ {target} }} else {{ {} }}\n",
                    self.test(),
                    self.target(source)
                )
            }
            (1, _) => format!("{text} => if {} {{ {target} }} else {{ do {{}} }}\n", self.test()),
            (2..6, Some(block)) => format!("{text} do {block}\n"),
            (_, Some(block)) => format!("{text} => {target} do {block}\n"),
            (_, None) => format!("{text} => {target};\n"),
        }
    }

    fn block(&mut self, labels: &[usize]) -> Option<String> {
        let call = match self.rng.u8(..16) {
            0..3 if self.mix.raises => {
                format!("raise!({})", ["A", "B", "K(1)"][self.rng.usize(..3)])
            }
            3..8 if !labels.is_empty() => {
                format!("reset!('t{})", labels[self.rng.usize(..labels.len())])
            }
            8 if self.mix.errors => return Some("{ f()?; }".to_owned()),
            _ => return None,
        };
        Some(match self.rng.u8(..4) {
            0 if self.mix.unknowns => format!("{{ if c {{ {call} }} }}"),
            1 if self.mix.unknowns => format!("{{ for _ in all {{ {call} }} }}"),
            _ => format!("{{ {call} }}"),
        })
    }
}
