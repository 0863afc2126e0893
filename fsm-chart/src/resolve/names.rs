//! Looking names up, and what to say when that fails.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{EventId, Events, Node, RESUME, StateId, unraw};
use crate::suggest::{closest, did_you_mean};
use crate::syntax::Name;
use proc_macro2::Span;

/// Keeps a huge machine with a huge number of unknown names from taking quadratic time.
const MAX_SUGGESTIONS: usize = 50;

impl Resolver {
    /// A state or a history.
    pub(super) fn node(&mut self, name: &Name) -> Option<Node> {
        if let Some(&node) = self.chart.nodes.get(&name.text) {
            return Some(node);
        }
        if self.unread.contains(&name.text) {
            return None;
        }
        self.check_switched_on(name, "state")?;
        let text = &name.text;
        let suggestion = self.suggest(text, |it| {
            let states = it.chart.states.iter().skip(1).map(|state| &state.name);
            states.chain(it.chart.histories.iter().map(|it| &it.name)).map(unraw).collect()
        });
        let (message, help) = if self.events.contains_key(text) {
            let help =
                format!("name a state here; a block can send an event with `raise!({text})`");
            (format!("`{text}` is an event, not a state"), help)
        } else if matches!(text.as_str(), "Err" | "ignore") {
            let help = "to fail and stay, write `do { return Err(..) }`; to do nothing, `do {}`";
            (format!("`{text}` is not a state"), help.to_owned())
        } else {
            (format!("unknown state `{text}`"), format!("declare it with `state {text};`"))
        };
        self.fail(Diagnostic::error(name.span(), message).help(suggestion.unwrap_or(help)))
    }

    /// A state, where `place` cannot take a history.
    pub(super) fn state(&mut self, name: &Name, place: &str) -> Option<StateId> {
        match self.node(name)? {
            Node::State(state) => Some(state),
            Node::History(_) if self.doubts.names.contains(&name.text) => None,
            Node::History(_) => {
                let message = format!("`{}` is a history, but {place} needs a state", name.text);
                let error = Diagnostic::error(name.span(), message)
                    .note("a history is never active, and is no variant of the state enum");
                self.fail(error.help("only `=>` and `initial` can name a history"))
            }
        }
    }

    pub(super) fn event(&mut self, name: &Name) -> Option<EventId> {
        let text = &name.text;
        if let Some(&event) = self.events.get(text) {
            return Some(event);
        }
        if let Events::Existing(_) = self.chart.events {
            let event = EventId(self.chart.event_names.len());
            self.chart.event_names.push(name.ident.clone());
            self.events.insert(text.clone(), event);
            return Some(event);
        }
        if self.unread.contains(text) {
            self.doubts.events |= matches!(self.chart.events, Events::None);
            return None;
        }
        if matches!(text.as_str(), "done" | "always" | "enter" | "exit" | "update") {
            let error = Diagnostic::error(name.span(), format!("`{text}` is not an event"));
            return self.fail(
                error.help(format!("it starts an item of its own: write `{text}` without `on`")),
            );
        }
        self.check_switched_on(name, "event")?;
        self.require_events(name.span(), text)?;
        let suggestion = self.suggest(text, |it| it.chart.event_names.iter().map(unraw).collect());
        let (message, help) = if self.chart.nodes.contains_key(text) {
            let help = format!("name an event here; to test for the state, write `is_in!({text})`");
            (format!("`{text}` is a state, not an event"), help)
        } else {
            (format!("unknown event `{text}`"), "add it to `events { .. }`".to_owned())
        };
        self.fail(Diagnostic::error(name.span(), message).help(suggestion.unwrap_or(help)))
    }

    /// Refuses a variable or a call in `raise!`, which is no unknown event.
    pub(super) fn check_not_value(&mut self, name: &Name) -> Option<()> {
        let text = &name.text;
        let may_be_variant = matches!(self.chart.events, Events::Existing(_))
            || text.trim_start_matches('_').starts_with(|first: char| !first.is_lowercase())
            || [&self.unread, &self.switched_off].iter().any(|names| names.contains(text))
            || self.events.contains_key(text);
        if may_be_variant {
            return Some(());
        }
        let near = self.suggest(text, |it| it.chart.event_names.iter().map(unraw).collect());
        let error = match near {
            Some(question) => Diagnostic::error(name.span(), format!("unknown event `{text}`"))
                .note("`raise!` takes the name of an event, not a variable or a call")
                .help(question),
            None => {
                let message = format!(
                    "`raise!` takes the name of an event, not a variable or a call such as `{text}`"
                );
                let help = "write the variant out, as in `raise!(Hit(damage))`; to choose one at \
                            run time, `match` on the value with a `raise!` in each arm";
                Diagnostic::error(name.span(), message)
                    .note("the events that a block may raise must be known at compile time")
                    .help(help)
            }
        };
        self.fail(error)
    }

    /// Fails if the machine has no events, which is one mistake however often it shows.
    pub(super) fn require_events(&mut self, span: Span, example: &str) -> Option<()> {
        if !matches!(self.chart.events, Events::None) {
            return Some(());
        }
        if std::mem::replace(&mut self.doubts.events, true) {
            return None;
        }
        let help = format!(
            "add `events {{ {example} }}` to the machine, or `events: Type;` for an enum that exists"
        );
        self.fail(Diagnostic::error(span, "this machine declares no events").help(help))
    }

    pub(super) fn phase(&mut self, name: &Name) -> Option<usize> {
        let text = &name.text;
        if let Some(&phase) = self.phases.get(text) {
            return Some(phase);
        }
        if self.unread.contains(text) {
            return None;
        }
        self.check_switched_on(name, "phase")?;
        if text == "resume" {
            return Some(RESUME);
        }
        let known = |it: &Self| -> Vec<_> {
            let built_in = ["enter", "exit", "update", "resume"].map(str::to_owned);
            built_in.into_iter().chain(it.chart.phases.iter().map(unraw)).collect()
        };
        let error = Diagnostic::error(name.span(), format!("unknown hook or phase `{text}`"));
        if let Some(suggestion) = self.suggest(text, known) {
            return self.fail(error.help(suggestion));
        }
        self.report(error.help(format!(
            "the built-in hooks are `enter`, `exit`, `update` and `resume`; to add one, name it in `phases {{ {text} }}`"
        )));
        // Only the declaration is missing, so callers will be using the method.
        self.adopt_phase(name)
    }

    fn suggest(&mut self, written: &str, known: impl Fn(&Self) -> Vec<String>) -> Option<String> {
        self.suggestions += 1;
        if self.suggestions > MAX_SUGGESTIONS {
            return None;
        }
        closest(written, known(self).iter().map(String::as_str)).map(did_you_mean)
    }

    /// How messages speak of a state.
    pub(super) fn describe(&self, state: StateId) -> String {
        match state {
            StateId::ROOT => "the machine".to_owned(),
            _ => format!("`{}`", unraw(&self.chart[state].name)),
        }
    }
}
