//! Declares the tree of states, with their fields and histories.

use super::Resolver;
use super::items::{Pending, Work};
use super::old_names::Renamed;
use crate::Diagnostic;
use crate::chart::{Field, History, HistoryId, Kind, Node, State, StateId, unraw};
use crate::syntax::{self, Attributes, Item, Name, Variable, Variables};

impl Resolver {
    /// Declares every state, and gives back the rest in written order.
    pub(super) fn declare_body(&mut self, body: syntax::State) -> Vec<Pending> {
        let has_states = body.items.iter().any(|item| matches!(item, Item::State(_)));
        // The error about a `run` here says to add a state.
        let has_run = body.items.iter().any(|item| matches!(item, Item::Run(_)));
        if !has_states && !has_run && !body.is_partial {
            let message = format!("the machine `{}` has no states", body.name.text);
            self.report(
                Diagnostic::error(body.name.span(), message).help("add one: `state Idle;`"),
            );
        }
        let mut pending = Vec::new();
        self.declare(body, None, &mut pending);
        pending
    }

    fn declare(
        &mut self,
        state: syntax::State,
        parent: Option<StateId>,
        pending: &mut Vec<Pending>,
    ) {
        let id = StateId(self.chart.states.len());
        if let Some(parent) = parent {
            if !self.claim_name(&state.name, Node::State(id)) {
                return self.dissolve(state, parent, pending);
            }
            self.chart.states[parent.0].children.push(id);
        }
        let kind = self.kind(&state, parent);
        if kind != state.kind {
            self.doubts.places.insert(id);
        }
        if state.is_partial {
            self.doubts.runs.insert(id);
            self.doubts.initial.insert(id);
        }
        let depth = parent.map_or(0, |parent| self.chart[parent].depth + 1);
        self.note_old_names(Renamed::Node(Node::State(id)), &state.attrs.was);
        self.chart.states.push(blank(id, &state.name, state.attrs, kind, parent, depth));
        let mut fields = self.declare_fields(id, state.fields, pending);
        let has_children = state.items.iter().any(|item| matches!(item, Item::State(_)));
        let mut histories = Vec::new();
        for item in state.items {
            let work = match item {
                Item::State(child) => {
                    self.declare(child, Some(id), pending);
                    continue;
                }
                Item::History(history) if !has_children => {
                    self.childless_history(&history.name, id, state.is_partial);
                    continue;
                }
                Item::History(history) => {
                    let declared = self.declare_history(&history, id);
                    histories.extend(declared);
                    let Some(declared) = declared else { continue };
                    Work::History(declared, history.keep, history.default)
                }
                Item::Initial(span, targets) => Work::Initial(span, targets),
                Item::Run(run) => {
                    let Some(work) = self.declare_child(id, run, has_children) else { continue };
                    fields.extend(self.chart[id].child().map(|child| unraw(&child.name)));
                    work
                }
                Item::RunSwitchedOff => {
                    self.runs_switched_off.insert(id);
                    continue;
                }
                Item::Hook(hook) => Work::Hook(hook),
                Item::Transition(transition) => Work::Transition(transition),
            };
            pending.push(Pending { state: id, work });
        }
        let last = StateId(self.chart.states.len() - 1);
        let declared = &mut self.chart.states[id.0];
        (declared.last, declared.histories) = (last, histories);
        for name in fields {
            self.variables.remove(&name);
        }
        if last == id && has_children {
            self.make_leaf(id);
        }
    }

    /// Undoes what rested on children that were all left out.
    fn make_leaf(&mut self, id: StateId) {
        let state = &mut self.chart.states[id.0];
        state.kind = Kind::Plain;
        self.doubts.places.insert(id);
        // With no state declared since, its histories are the last ones.
        for _ in std::mem::take(&mut state.histories) {
            let name = self.chart.histories.pop().map(|it| unraw(&it.name));
            self.chart.nodes.remove(name.as_deref().unwrap_or_default());
            self.unread.extend(name);
        }
    }

    /// Leaves out a state whose name is taken. Its descendants move up, so that the enum is whole.
    fn dissolve(&mut self, state: syntax::State, parent: StateId, pending: &mut Vec<Pending>) {
        self.doubts.initial.insert(parent);
        let fields = state.fields.list.into_iter().map(|field| field.name.text);
        let lost: Vec<_> = fields.chain(state.fields.spoiled).collect();
        for item in state.items {
            match item {
                Item::State(mut child) => {
                    child.fields.spoiled.extend(lost.iter().cloned());
                    child.kind = if child.kind == Kind::Final { Kind::Plain } else { child.kind };
                    let first = self.chart.states.len();
                    self.declare(child, Some(parent), pending);
                    self.doubts.places.extend((first..self.chart.states.len()).map(StateId));
                }
                Item::History(history) => drop(self.unread.insert(history.name.text)),
                Item::Transition(transition) => {
                    pending.push(Pending { state: parent, work: Work::Orphan(transition) });
                }
                Item::Initial(..) | Item::Hook(_) | Item::Run(_) | Item::RunSwitchedOff => {}
            }
        }
    }

    /// Says whether the node got the name. A state takes it from a history, as callers use its variant.
    fn claim_name(&mut self, name: &Name, node: Node) -> bool {
        let text = &name.text;
        let (noun, is_state) = match node {
            Node::State(_) => ("state", true),
            Node::History(_) => ("history", false),
        };
        let holder = self.chart.nodes.get(text).copied();
        let error = match holder {
            None if is_state && text == "ALL" => {
                self.unread.insert(text.clone());
                Diagnostic::error(name.span(), "a state cannot be named `ALL`")
                    .note("the state enum has a constant of that name, which lists the states")
                    .help("name it `All`")
            }
            None => {
                self.chart.nodes.insert(text.clone(), node);
                return true;
            }
            Some(first) => {
                let first = match first {
                    Node::State(state) => self.chart[state].name.span(),
                    Node::History(history) => self.chart[history].name.span(),
                };
                self.doubts.names.insert(text.clone());
                name.duplicate(noun, first)
                    .note("states and histories share one set of names, however they are nested")
                    .help("rename one of them")
            }
        };
        self.report(error);
        let takes_over = is_state && text != "ALL" && matches!(holder, Some(Node::History(_)));
        if takes_over {
            self.chart.nodes.insert(text.clone(), node);
        }
        takes_over
    }

    /// The kind as written, or `Plain` where that is impossible.
    fn kind(&mut self, state: &syntax::State, parent: Option<StateId>) -> Kind {
        let text = &state.name.text;
        let child = state.items.iter().find_map(|item| match item {
            Item::State(child) => Some(&child.name),
            _ => None,
        });
        let is_region = parent.is_some_and(|parent| self.chart[parent].kind == Kind::Parallel);
        let error = match (state.kind, child) {
            (Kind::Parallel, None) if state.is_partial => return Kind::Plain,
            (Kind::Parallel, None) => {
                let message = format!("the parallel state `{text}` has no regions");
                Diagnostic::error(state.name.span(), message)
                    .help("declare its regions as states inside it, or remove `parallel`")
            }
            (Kind::Final, Some(child)) => {
                let message = format!("the final state `{text}` cannot have children");
                Diagnostic::error(child.span(), message)
                    .help(format!("move `{}` out of it, or remove `final`", child.text))
            }
            (Kind::Final, None) if is_region => {
                let message = format!("the final state `{text}` cannot be a region");
                Diagnostic::error(state.name.span(), message)
                    .note("the children of a parallel state are all active from the start")
                    .help("put it inside a region, which it then finishes")
            }
            (kind, _) => return kind,
        };
        self.report(error);
        Kind::Plain
    }

    /// Gives back the names that it brought into scope.
    fn declare_fields(
        &mut self,
        state: StateId,
        fields: Variables,
        pending: &mut Vec<Pending>,
    ) -> Vec<String> {
        if fields.is_partial {
            self.doubts.fields.insert(state);
        }
        self.spoiled.extend(fields.spoiled.into_iter().map(|name| (state, name)));
        let mut names = Vec::new();
        for Variable { name, ty, default, was } in fields.list {
            if let Some(error) = self.field_clash(&name, "field", state) {
                self.report(error);
                self.doubts.fields.insert(state);
                self.spoiled.push((state, name.text));
                continue;
            }
            if let Some(code) = default {
                pending.push(Pending { state, work: Work::FieldDefault(names.len(), code) });
            }
            self.variables.insert(name.text.clone(), (name.span(), Some(state)));
            self.note_old_names(Renamed::Field(state, names.len()), &was);
            let field =
                Field { name: name.ident, was: Vec::new(), ty, default: None, is_child: false };
            self.chart.states[state.0].fields.push(field);
            names.push(name.text);
        }
        names
    }

    pub(super) fn field_clash(
        &self,
        name: &Name,
        noun: &str,
        state: StateId,
    ) -> Option<Diagnostic> {
        let text = &name.text;
        let other = match *self.variables.get(text)? {
            (first, Some(owner)) if owner == state => {
                return Some(name.duplicate(noun, first).help("rename one of them"));
            }
            (_, Some(owner)) => format!("a field of the enclosing state {}", self.describe(owner)),
            (_, None) => "a context parameter".to_owned(),
        };
        let error =
            Diagnostic::error(name.span(), format!("the {noun} `{text}` is named like {other}"))
                .note("the state's code sees both by name, so one would shadow the other");
        Some(error.help("rename one of them"))
    }

    fn declare_history(&mut self, history: &syntax::History, parent: StateId) -> Option<HistoryId> {
        let id = HistoryId(self.chart.histories.len());
        self.claim_name(&history.name, Node::History(id)).then(|| {
            let name = history.name.ident.clone();
            self.note_old_names(Renamed::Node(Node::History(id)), &history.was);
            self.chart.histories.push(History {
                name,
                was: Vec::new(),
                parent,
                deep: history.deep,
                keeps: false,
                default: Vec::new(),
            });
            id
        })
    }

    fn childless_history(&mut self, name: &Name, parent: StateId, is_partial: bool) {
        self.unread.insert(name.text.clone());
        if !is_partial && parent != StateId::ROOT {
            let message = format!("the history `{}` has nothing to remember", name.text);
            let error = Diagnostic::error(name.span(), message)
                .note(format!("{} has no children", self.describe(parent)));
            self.report(error.help("move it beside the states that it should remember"));
        }
    }
}

fn blank(
    id: StateId,
    name: &Name,
    attrs: Attributes,
    kind: Kind,
    parent: Option<StateId>,
    depth: usize,
) -> State {
    State {
        name: name.ident.clone(),
        attrs: attrs.rust,
        was: Vec::new(),
        levels: attrs.levels,
        kind,
        parent,
        depth,
        last: id,
        children: Vec::new(),
        histories: Vec::new(),
        initial: Vec::new(),
        fields: Vec::new(),
        run: None,
        enter: Vec::new(),
        exit: Vec::new(),
        frame_hooks: Vec::new(),
        transitions: Vec::new(),
    }
}
