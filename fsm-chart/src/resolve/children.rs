//! Checks where a machine is run, forwarded to and named.

use super::Resolver;
use super::code::Place;
use super::items::Work;
use super::old_names::Renamed;
use crate::chart::{Field, Kind, Run, StateId, unraw};
use crate::code::Code;
use crate::syntax::{self, ChildCall};
use crate::{Diagnostic, Plan};
use proc_macro2::Span;
use quote::quote;

impl Resolver {
    /// Gives a state the field that holds its child.
    pub(super) fn declare_child(
        &mut self,
        state: StateId,
        syntax::Run { span, name, call, was }: syntax::Run,
        has_states: bool,
    ) -> Option<Work> {
        let error = self
            .obstacle_to_running(state, span, has_states)
            .or_else(|| self.field_clash(&name, "child", state));
        let (Some(ChildCall { ty, arguments, wait }), None) = (call, &error) else {
            self.errors.extend(error);
            self.doubts.runs.insert(state);
            self.spoiled.push((state, name.text));
            return None;
        };
        self.variables.insert(name.text, (name.ident.span(), Some(state)));
        self.note_old_names(Renamed::Field(state, self.chart[state].fields.len()), &was);
        let default = Some(Code::new(quote!(())));
        self.chart.states[state.0].fields.push(Field {
            name: name.ident,
            was: Vec::new(),
            ty,
            default,
            is_child: true,
        });
        Some(Work::Run(Run { span, arguments, wait, transitions_before: 0 }))
    }

    fn obstacle_to_running(
        &self,
        state: StateId,
        span: Span,
        has_states: bool,
    ) -> Option<Diagnostic> {
        let (here, regions) = (self.describe(state), "give it a region of a `parallel state`");
        let (message, help) = if self.chart[state].kind == Kind::Final {
            (format!("the final state {here} cannot run a machine"), "remove `final`".to_owned())
        } else if state == StateId::ROOT {
            let help = "move `run` into a state, as in `state Name { run ..; }`";
            ("the machine's body cannot run a machine".to_owned(), help.to_owned())
        } else if has_states {
            (
                format!("{here} has states inside it, so it cannot run a machine"),
                format!(
                    "move `run` into a state of its own; to have it run beside those, {regions}"
                ),
            )
        } else if self.chart[state].child().is_some() {
            (format!("{here} runs a machine already"), format!("to run another at once, {regions}"))
        } else {
            return None;
        };
        let error = Diagnostic::error(span, message);
        Some(error.note("a child machine takes the place of a state's child states").help(help))
    }

    pub(super) fn run(&mut self, state: StateId, run: Run) {
        let mut arguments = self.code(run.arguments, Place::Value, state);
        if let Some(wait) = run.wait.filter(|_| !self.chart.is_async) {
            let error = Diagnostic::error(wait, "only an `async machine` can run an async one");
            arguments = self.fail(error.help("write `async` before this `machine`"));
        }
        self.chart.can_be_cancelled |= self.chart.is_async && run.wait.is_some();
        let (transitions_before, declared) =
            (self.chart.transitions.len(), &mut self.chart.states[state.0]);
        // Without its `run` the field stays, for the code that names it.
        match arguments {
            Some(arguments) => declared.run = Some(Run { arguments, transitions_before, ..run }),
            None => drop(self.doubts.runs.insert(state)),
        }
    }

    pub(super) fn require_child(&mut self, state: StateId, forward: Span) -> Option<()> {
        if self.chart[state].child().is_some() {
            return Some(());
        }
        // One missing `run` is one mistake, however many `forward`s need it.
        if !self.doubts.runs.insert(state) {
            return None;
        }
        let message = format!("{} runs no machine to forward events to", self.describe(state));
        let help = match self.runs_switched_off.contains(&state) {
            true => "its `run` is switched off, so put the same `#[cfg]` on each `forward`",
            false => {
                "move it beside a `run`; states inside this one are offered every event anyway"
            }
        };
        self.fail(Diagnostic::error(forward, message).help(help))
    }

    /// A child is there to be looked at only while it runs, and is not being called.
    pub(super) fn check_child_names(&mut self, plan: &Plan) {
        let chart = &self.chart;
        for id in chart.state_ids() {
            let Some(name) = chart[id].child().map(|child| unraw(&child.name)) else { continue };
            let state = &chart[id];
            let mut barred: Vec<_> = state.enter.iter().chain(&state.exit).collect();
            barred.extend(state.fields.iter().filter_map(|field| field.default.as_ref()));
            barred.extend(state.run.iter().map(|run| &run.arguments));
            let mut leaving = Vec::new();
            for &own in &state.transitions {
                let transition = &chart[own];
                let awaited = transition.trigger.awaited().filter(|_| chart.is_head(own));
                barred.extend(awaited.map(|it| &it.future));
                let of_pattern = transition.trigger.facts().into_iter().flat_map(|it| &it.bindings);
                if of_pattern.chain(&transition.bindings).any(|it| unraw(&it.name) == name) {
                    continue;
                }
                let delay = transition.trigger.delay().and_then(|delay| delay.code());
                barred.extend(delay.filter(|_| chart.is_head(own)));
                leaving.extend(transition.actions().filter(|_| plan[own].exits(chart, id)));
            }
            let for_barred =
                "read it in one of those, and note what is needed in a field or the context";
            let for_leaving = format!(
                "take what is needed before leaving, as in `try {{ let end = {name}.state(); }}`"
            );
            let barred = barred.into_iter().map(|code| (code, for_barred));
            for (code, help) in barred.chain(leaving.into_iter().map(|code| (code, &*for_leaving)))
            {
                let Some(span) = code.use_of(&name) else { continue };
                let error = Diagnostic::error(span, format!("the child `{name}` cannot be named here"))
                    .note("it is in sight of its state's guards, `try`s, choices, frame hooks and blocks that stay");
                self.errors.push(error.help(help));
            }
        }
    }
}
