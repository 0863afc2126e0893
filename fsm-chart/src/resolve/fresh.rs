//! Makes sure that a machine with the option `new` can start without its context.

use super::Resolver;
use crate::chart::{StateId, Trigger, unraw};
use crate::code::Code;
use crate::configuration::{Configuration, Route};
use crate::{Diagnostic, Plan};
use proc_macro2::Span;

impl Resolver {
    pub(super) fn check_new(&mut self, plan: &Plan) {
        if self.chart.options.new.is_none() || self.chart.states.len() == 1 {
            return;
        }
        let (chart, (started, step)) = (&self.chart, Configuration::start(&self.chart, plan));
        if step.entries.iter().any(|entry| self.is_start_in_doubt(entry.state)) {
            self.chart.is_new_refused = true;
            return;
        }
        let mut obstacles: Vec<(Span, String)> = Vec::new();
        obstacles
            .extend(chart.hooks.iter().map(|code| (code.span, "tell the observer".to_owned())));
        for entry in &step.entries {
            let (state, here) = (&chart[entry.state], self.describe(entry.state));
            obstacles.extend(
                state.enter.iter().map(|it| (it.span, format!("run the `enter` hook of {here}"))),
            );
            obstacles
                .extend(state.run.iter().map(|it| (it.span, format!("start the child of {here}"))));
            let targets = match entry.route {
                Route::Initial(outer) => chart[outer].initial.as_slice(),
                Route::Default(history) => &chart[history].default,
                _ => &[],
            };
            let own = targets.iter().filter(|it| chart.anchor(it.node) == entry.state);
            let mut values: Vec<_> = own.flat_map(|target| &target.arguments).collect();
            values.extend(state.fields.iter().filter_map(|field| field.default.as_ref()));
            let is_live = entry.state != StateId::ROOT || !started.is_finished(chart);
            for transition in chart.heads(entry.state).map(|id| &chart[id]).filter(|_| is_live) {
                match &transition.trigger {
                    Trigger::After(delay) | Trigger::Every(delay) => values.extend(delay.code()),
                    Trigger::Always => {
                        obstacles.push((transition.span, format!("try this `always` of {here}")))
                    }
                    Trigger::Done if step.dones.contains(&entry.state) => {
                        obstacles.push((transition.span, format!("offer `done` to {here}")));
                    }
                    _ => {}
                }
            }
            obstacles.extend(values.into_iter().filter_map(|code| self.need_of(code)));
        }
        let option = if chart.options.const_new.is_some() { "const_new" } else { "new" };
        self.chart.is_new_refused = !obstacles.is_empty();
        for (span, what) in obstacles {
            let error = Diagnostic::error(
                span,
                format!("`{option}` cannot start this machine, as that would {what}"),
            )
            .note("`new()` has no context, runs no hook and takes no step");
            self.report(error.help(format!(
                "remove `{option}` and call `start`, or begin in a state that needs none of that"
            )));
        }
    }

    /// Whether an earlier error has left it unknown what starting would enter inside a state.
    fn is_start_in_doubt(&self, state: StateId) -> bool {
        self.doubts.initial.contains(&state)
            || self.chart[state].histories.iter().any(|it| self.doubts.defaults.contains(it))
    }

    /// What a value needs that `new` does not have, and where.
    fn need_of(&self, code: &Code) -> Option<(Span, String)> {
        let mut names = self.chart.context.iter().map(|param| unraw(&param.name));
        let named = names.find_map(|name| {
            Some((code.use_of(&name)?, format!("need the context parameter `{name}`")))
        });
        named.or_else(|| {
            Some((code.exits.wait.filter(|_| self.chart.is_async)?, "need to await".to_owned()))
        })
    }
}
