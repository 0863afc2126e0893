//! Makes sure that no way into a state leaves a field without its value.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{HistoryId, Kind, Node, StateId, Target, TransitionId, unraw};
use crate::plan::{Fill, Plan};
use crate::suggest::list;
use crate::syntax::Name;
use std::collections::HashSet;

impl Resolver {
    pub(super) fn check_argument_count(
        &mut self,
        name: &Name,
        node: Node,
        given: usize,
    ) -> Option<()> {
        let text = &name.text;
        let Node::State(state) = node else {
            if given == 0 {
                return Some(());
            }
            let message = format!("the history `{text}` takes no arguments");
            let error = Diagnostic::error(name.span(), message)
                .note("it leads to whichever states were active");
            return self
                .fail(error.help("remove them: the fields come from `#[fsm(keep)]` on the history, or from their defaults"));
        };
        if self.doubts.fields.contains(&state) {
            return None;
        }
        let wanted = self.chart[state].parameters().count();
        if given == wanted {
            return Some(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        let verb = if given == 1 { "is" } else { "are" };
        let mut message =
            format!("`{text}` takes {wanted} argument{plural}, but {given} {verb} given");
        let names: Vec<_> = self.chart[state].parameters().map(|it| unraw(&it.name)).collect();
        if let Some(missing) = names.get(given..) {
            message += &format!(": missing {}", list(missing.iter().map(String::as_str)));
        }
        let mut error = Diagnostic::error(name.span(), message);
        if self.chart[state].fields.len() > wanted {
            error = error.note("arguments fill only the fields that have no default");
        }
        self.fail(error.help(match wanted {
            0 => format!("write `{text}` alone"),
            _ => format!("write `{text}({})`", names.join(", ")),
        }))
    }

    pub(super) fn goto_needs_no_arguments(&mut self, name: &Name, state: StateId) -> bool {
        if self.doubts.fields.contains(&state) || self.doubts.names.contains(&name.text) {
            return false;
        }
        let Some(lack) = self.lack(state) else { return true };
        let error = Diagnostic::error(name.span(), format!("`goto` would enter {lack}"));
        self.report(error.help(format!("{DEFAULTS}, or enter the state by an event")));
        false
    }

    /// Such as "`Search` without an argument for `spot`", if the state has parameters.
    fn lack(&self, state: StateId) -> Option<String> {
        let names: Vec<_> = self.chart[state].parameters().map(|it| unraw(&it.name)).collect();
        let arguments = if names.len() == 1 { "an argument" } else { "arguments" };
        (!names.is_empty() && !self.doubts.fields.contains(&state)).then(|| {
            let names = list(names.iter().map(String::as_str));
            format!("{} without {arguments} for {names}", self.describe(state))
        })
    }

    /// Follows `start` and every transition to the states that they enter without naming them.
    pub(super) fn check_ways_in(&mut self, plan: &Plan) {
        if self.chart.states.iter().all(|state| state.parameters().next().is_none()) {
            return;
        }
        let mut walk = Walk {
            resolver: self,
            plan,
            errors: Vec::new(),
            seen: HashSet::new(),
            blamed: HashSet::new(),
            origin: None,
        };
        walk.fill(StateId::ROOT, &Fill::Initial, &[]);
        for id in self.chart.transition_ids() {
            walk.origin = Some(id);
            let targets = &self.chart[id].targets;
            for cut in &plan[id].cuts {
                if cut.inclusive {
                    walk.enter(cut.state, targets);
                }
                walk.fill(cut.state, &cut.fill, targets);
            }
        }
        let errors = walk.errors;
        self.errors.extend(errors);
    }
}

const DEFAULTS: &str = "give each field a default, as in `name: Type = value`";

struct Walk<'a> {
    resolver: &'a Resolver,
    plan: &'a Plan,
    errors: Vec<Diagnostic>,
    /// States whose initial states, and histories whose ways in, have been followed.
    seen: HashSet<Node>,
    /// States and histories that already have an error at their own name.
    blamed: HashSet<Node>,
    /// The transition being followed, or `None` for `start`.
    origin: Option<TransitionId>,
}

impl Walk<'_> {
    fn origin(&self) -> String {
        let Some(id) = self.origin else { return "`start`".to_owned() };
        let transition = &self.resolver.chart[id];
        format!("`{}` in {}", transition.trigger_text(), self.resolver.describe(transition.source))
    }

    fn fill(&mut self, state: StateId, fill: &Fill, targets: &[Target]) {
        let Resolver { chart, doubts, .. } = self.resolver;
        match fill {
            Fill::Children(children) => {
                for (child, fill) in children {
                    self.enter(*child, targets);
                    self.fill(*child, fill, targets);
                }
            }
            Fill::Initial => {
                if self.seen.insert(Node::State(state)) && !doubts.initial.contains(&state) {
                    self.fill(state, self.plan.initial(state), &chart[state].initial);
                }
            }
            &Fill::History(history) => {
                if self.seen.insert(Node::History(history)) {
                    self.restore(history);
                    let is_sure = !doubts.defaults.contains(&history)
                        && !doubts.initial.contains(&state)
                        && !self.blamed.contains(&Node::History(history));
                    if is_sure {
                        self.fill(state, self.plan.unrecorded(history), &chart[history].default);
                    }
                }
            }
        }
    }

    fn restore(&mut self, id: HistoryId) {
        let Resolver { chart, doubts, .. } = self.resolver;
        let history = &chart[id];
        // The body is never exited, so its history is never recorded.
        if history.parent == StateId::ROOT {
            return;
        }
        let has_data = history.keeps || doubts.keeps.contains(&id);
        for state in chart.subtree(history.parent).filter(|&state| chart.remembers(id, state)) {
            let lack =
                self.resolver.lack(state).filter(|_| !has_data && !doubts.places.contains(&state));
            if let Some(lack) = lack.filter(|_| self.blamed.insert(Node::History(id))) {
                let message = format!("the history `{}` could enter {lack}", unraw(&history.name));
                let error = Diagnostic::error(history.name.span(), message)
                    .note(format!("{} leads to it", self.origin()))
                    .note("a history remembers which states were active, not their fields");
                self.errors
                    .push(error.help(format!("put `#[fsm(keep)]` on the history, or {DEFAULTS}")));
            }
            if !history.deep {
                self.fill(state, &Fill::Initial, &[]);
            }
        }
    }

    fn enter(&mut self, state: StateId, targets: &[Target]) {
        let Resolver { chart, doubts, .. } = self.resolver;
        if chart[state].fields.is_empty()
            || targets.iter().any(|target| target.node == Node::State(state))
            || doubts.places.contains(&state)
        {
            return;
        }
        let Some(lack) = self.resolver.lack(state) else { return };
        let name = unraw(&chart[state].name);
        if let Some(inner) = targets.iter().find(|it| chart.holds(state, chart.anchor(it.node))) {
            let target = unraw(&inner.name);
            let message = format!("going to `{target}` enters {lack}");
            let help = format!("name both, as in `[{name}(..), {target}]`, or {DEFAULTS}");
            self.errors.push(Diagnostic::error(inner.name.span(), message).help(help));
        } else if self.blamed.insert(Node::State(state)) {
            let parent = chart[state].parent.unwrap_or(StateId::ROOT);
            let outer = self.resolver.describe(parent);
            let (note, help) = if chart[parent].kind == Kind::Parallel {
                (
                    format!("it is a region of {outer}, so it is entered when no target names it"),
                    format!("{DEFAULTS}, or name it wherever it is entered: `[{name}(..), ..]`"),
                )
            } else {
                (
                    format!("it is the first child of {outer}, so it is the initial state"),
                    format!("write `initial {name}(..);`, put another state first, or {DEFAULTS}"),
                )
            };
            let error = Diagnostic::error(
                chart[state].name.span(),
                format!("{} enters {lack}", self.origin()),
            );
            self.errors.push(error.note(note).help(help));
        }
    }
}
