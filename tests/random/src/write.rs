//! A random chart as source text.

use crate::binding::Wrapping;
use crate::extras::Piece;
use crate::family::Run;
use crate::features::{Events, PHASES, VARIANTS};
use crate::fields::Field;
use crate::outline::{self, Contents, EventList, Item, Named, Outline, parenthesized};
use crate::rules::Trigger;
use crate::snippet::{Read, Snippet};
use crate::tailor::{Dressing, Scope, Tailor};
use crate::tree::{Kind, Node, ROOT, State};

/// What the state of an inlinable child begins with.
pub const FORWARD_ALL: &str = "forward _;";

pub fn machine(tailor: &mut Tailor<'_>) -> Outline {
    let features = tailor.features;
    let mut options = format!("queue = {}, max_steps = {}", features.queue, features.max_steps);
    let switches = [
        (", serde", features.serde),
        (", crowd", features.crowd),
        (", start_in", features.extras.start_in),
        (", elapsed", features.extras.elapsed),
        (", new", features.extras.new),
        (", child", features.is_child),
        (", tick = 500us", features.extras.tick),
        (", drive", features.has_awaits()),
        (", fields", features.generations > 0),
    ];
    for (option, is_on) in switches {
        options += if is_on { option } else { "" };
    }
    let mut lines = match features.events {
        Events::Existing => vec!["events: Input;".to_owned()],
        Events::Cloned => vec!["events: Message;".to_owned()],
        _ => Vec::new(),
    };
    if features.phases {
        lines.push(format!("phases {{ {} }}", PHASES.join(", ")));
    }
    if features.extras.error {
        lines.push("error: Mishap;".to_owned());
    }
    if features.hooks && tailor.dressing != Dressing::Bare {
        lines.push("hooks: cx;".to_owned());
    }
    let body = tailor.contents(ROOT);
    let keyword = if features.is_async { "async machine" } else { "machine" };
    // rustc is right to warn where one `catch` of a state hides the next.
    let catches =
        |state: &State| state.rules.iter().filter(|it| it.trigger == Trigger::Catch).count();
    let may_hide = tailor.tree.states.iter().any(|state| catches(state) > 1)
        || features.is_inlinable() && features.extras.error;
    let allow = if may_hide { "#[allow(unreachable_patterns)]\n" } else { "" };
    let derives =
        if features.family.is_some() { "#[derive(Clone, Debug, PartialEq)]\n" } else { "" };
    let lent = tailor.tree.states[ROOT].fields.iter();
    let lent = String::from_iter(lent.map(|it| format!(", {}: &mut {}", it.name, it.ty())));
    Outline {
        attributes: format!("{allow}{derives}#[fsm(allow(all), {options})]\n"),
        head: format!("pub {keyword} {}(cx: &mut Cx{lent})", name(tailor.tree.base)),
        events: tailor.events(),
        declarations: lines,
        body,
    }
}

/// The name of the machine whose places begin from here.
pub fn name(base: usize) -> String {
    if base == 0 { "M".to_owned() } else { format!("M{base}") }
}

pub fn run(run: &Run) -> String {
    let lent = String::from_iter(run.lent.iter().map(|it| format!(", {}", it.name)));
    let wait = if run.features.is_async { ".await" } else { "" };
    format!("run {}: {}(cx{lent}){wait};", run.name(), name(run.base))
}

impl Tailor<'_> {
    fn events(&self) -> Option<EventList> {
        let events = self.features.events;
        let mut derives = match events {
            Events::None | Events::Existing | Events::Cloned => return None,
            Events::Owned => vec!["Debug"],
            Events::Plain | Events::Copied => vec!["Clone", "Copy"],
        };
        if self.features.is_child {
            derives.extend(["Debug", "PartialEq"]);
        }
        if self.features.serde && self.features.defer {
            derives.extend(["serde::Serialize", "serde::Deserialize"]);
        }
        let variants: Vec<_> = (0..VARIANTS.len())
            .map(|it| events.around(it, if events.has_parcel(it) { "Parcel" } else { "u32" }))
            .collect();
        Some(EventList { derives: derives.join(", "), variants })
    }

    fn state(&mut self, id: usize) -> Item {
        let state = &self.tree.states[id];
        let keyword = match state.kind {
            Kind::Plain => "state",
            Kind::Parallel => "parallel state",
            Kind::Final => "final state",
        };
        let mut fields = Vec::new();
        for (at, field) in state.fields.iter().enumerate() {
            let ty = field.ty();
            let scope = self.scope_on_entry(id, at);
            let default = field.has_default.then(|| format!(" = {}", self.value(&scope, field)));
            let text = format!("{}: {ty}{}", field.name, default.unwrap_or_default());
            fields.push(Named { name: field.name.clone(), text });
        }
        Item::State(outline::State {
            keywords: keyword.to_owned(),
            name: format!("S{}", self.tree.base + id),
            is_final: state.kind == Kind::Final,
            is_kept: self.tree.keeper(id).is_some(),
            fields,
            contents: self.contents(id),
        })
    }

    /// A state's children in order, with its other items strewn among them.
    fn contents(&mut self, id: usize) -> Contents {
        let (tree, state) = (self.tree, &self.tree.states[id]);
        let is_bare = id == ROOT && self.features.has_bare_body();
        let mut own = if is_bare { Vec::new() } else { self.hooks(id) };
        own.extend(state.run.as_ref().map(run));
        if !state.initial.is_empty() {
            own.push(format!("initial {};", self.targets(&state.initial, None)));
        }
        let mut own = Vec::from_iter(own.into_iter().map(Item::Other));
        for (at, history) in tree.histories.iter().enumerate().filter(|it| it.1.parent == id) {
            let keep = if history.keeps { "#[fsm(keep)] " } else { "" };
            let deep = if history.deep { "deep " } else { "" };
            let arrow = if history.default.is_empty() { "" } else { " => " };
            let (name, default) =
                (format!("H{}", tree.base + at), self.targets(&history.default, None));
            let text = format!("{keep}{deep}history {name}{arrow}{default};");
            own.push(Item::History(Named { name, text }));
        }
        if !state.gotos.is_empty() {
            let names: Vec<_> = state.gotos.iter().map(|target| format!("S{target}")).collect();
            own.push(Item::Other(format!("goto {};", names.join(", "))));
        }
        own.extend(state.rules.iter().map(|rule| self.rule(id, rule)));
        let mut items: Vec<_> = state.children.iter().map(|&child| self.state(child)).collect();
        for item in own {
            items.insert(self.dice.below(items.len() + 1), item);
        }
        if state.run.is_some() && self.features.is_inlinable() {
            items.insert(0, Item::Other(FORWARD_ALL.to_owned()));
        }
        let can_be_first = |&child: &usize| {
            let child = &tree.states[child];
            child.kind != Kind::Final && child.fields.iter().all(|it| it.has_default)
        };
        Contents {
            items,
            is_order_free: !self.features.extras.new && state.children.iter().all(can_be_first),
            is_choice: state.kind == Kind::Plain && !state.children.is_empty(),
        }
    }

    fn hooks(&mut self, id: usize) -> Vec<String> {
        let frame = |is_on| if is_on { self.density.frame } else { 0 };
        let kinds = [
            ("enter", if self.is_made_by_new(id) { 0 } else { self.density.enter }, Piece::Enter),
            ("exit", self.density.exit, Piece::Exit),
            ("update", frame(self.features.update), Piece::Frame),
            (PHASES[0], frame(self.features.phases), Piece::Frame),
            (PHASES[1], frame(self.features.phases) / 3, Piece::Frame),
        ];
        let mut hooks = Vec::new();
        for (word, chance, piece) in kinds {
            let (is_at_rest, outlives_variables) = (piece == Piece::Frame, piece != Piece::Exit);
            let count = if self.dice.percent(4) { 2 } else { 1 };
            for _ in 0..count * usize::from(self.dice.percent(chance)) {
                let bound = (is_at_rest && self.dice.percent(50)).then_some(Read::Dt);
                let scope = Scope {
                    bound,
                    is_at_rest,
                    outlives_variables,
                    piece: Some(piece),
                    ..self.scope(id)
                };
                let block = self.block(&scope, None);
                let dt = if block.contains(&Read::Dt.to_string()) { "(dt)" } else { "" };
                hooks.push(format!("{word}{dt} {block}"));
            }
        }
        if self.features.extras.resume && (id == ROOT || self.dice.percent(self.density.enter / 2))
        {
            let piece = Some(Piece::Frame);
            let scope =
                Scope { is_at_rest: true, outlives_variables: true, piece, ..self.scope(id) };
            hooks.push(format!("resume {}", self.block(&scope, None)));
        }
        hooks
    }

    /// A transition passes its scope and what it owns. Other arguments are evaluated on entry.
    pub fn targets(&mut self, nodes: &[Node], mut passed: Option<(Scope, Vec<Field>)>) -> String {
        let mut targets = Vec::new();
        for &node in nodes {
            targets.push(match node {
                Node::History(history) => format!("H{}", self.tree.base + history),
                Node::State(id) => {
                    let fields = self.tree.states[id].fields.iter().enumerate();
                    let arguments =
                        fields.filter(|it| !it.1.has_default).map(
                            |(at, field)| match &mut passed {
                                Some((scope, owned)) => self.argument(field, scope, owned),
                                None => self.value(&self.scope_on_entry(id, at), field),
                            },
                        );
                    let arguments = parenthesized(&arguments.collect::<Vec<_>>());
                    format!("S{}{arguments}", self.tree.base + id)
                }
            });
        }
        if targets.len() > 1 { format!("[{}]", targets.join(", ")) } else { targets.concat() }
    }

    fn argument(&mut self, field: &Field, scope: &mut Scope, owned: &mut Vec<Field>) -> String {
        let fits = |it| it == Wrapping::Plain || it == Wrapping::Leased && field.is_counted;
        let variable = scope.variables.iter().position(|it| fits(it.wrapping));
        if let Some(at) = variable.filter(|_| self.dice.percent(50)) {
            let name = scope.variables.remove(at).name;
            return self.sew(Snippet::Pass { name, is_counted: field.is_counted });
        }
        match (field.is_counted && self.dice.percent(50)).then(|| owned.pop()).flatten() {
            Some(moved) => {
                scope.fields.retain(|it| it.name != moved.name);
                self.sew(Snippet::Move(moved.name))
            }
            None => self.value(scope, field),
        }
    }

    /// What the value of a state's field at this place sees when it is evaluated on entry.
    fn scope_on_entry(&self, id: usize, at: usize) -> Scope {
        let state = &self.tree.states[id];
        let mut fields = self.scope(state.parent.unwrap_or(ROOT)).fields;
        fields.extend_from_slice(&state.fields[..at]);
        Scope {
            fields,
            lacks_context: self.is_made_by_new(id),
            outlives_variables: true,
            ..Scope::default()
        }
    }
}
