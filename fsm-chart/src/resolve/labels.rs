//! The labels of timers, and the uses of `reset!`.

use super::Resolver;
use super::items::{Pending, Work};
use crate::Diagnostic;
use crate::chart::{StateId, unraw};
use crate::code::{Call, Code};
use crate::diagnostic::Severity;
use crate::suggest::{closest, did_you_mean};
use crate::syntax::Name;

/// The labels of one machine.
#[derive(Default)]
pub(super) struct Labels {
    /// All that were written, even before an item that could not be read.
    pub written: Vec<String>,
    declared: Vec<(StateId, Name)>,
    /// Each `reset!`, with the state whose code has it.
    used: Vec<(StateId, String)>,
}

impl Labels {
    pub fn new(written: Vec<String>) -> Self {
        Self { written, ..Self::default() }
    }
}

impl Resolver {
    pub(super) fn declare_labels(&mut self, pending: &[Pending]) {
        for Pending { state, work } in pending {
            let Work::Transition(transition) = work else { continue };
            let Some(label) = &transition.label else { continue };
            let rival = self.labels.declared.iter().find(|(other, name)| {
                name.text == label.text
                    && (self.chart.holds(*other, *state) || self.chart.holds(*state, *other))
            });
            if let Some((_, first)) = rival {
                let message =
                    format!("duplicate label `'{}`: `reset!` could mean either timer", label.text);
                let error = Diagnostic::error(label.span(), message)
                    .label(first.span(), format!("`'{}` is first declared here", first.text))
                    .note("a label is unique among a state, its ancestors and its descendants");
                self.errors.push(error.help("rename one of them"));
            }
            self.labels.declared.push((*state, label.clone()));
        }
    }

    pub(super) fn reset(&mut self, call: &Call, state: StateId) -> Option<()> {
        let label = call.label()?;
        let text = unraw(&label);
        let mut owners = self.labels.declared.iter().filter(|it| it.1.text == text).map(|it| it.0);
        let is_lost =
            owners.clone().count() < self.labels.written.iter().filter(|it| **it == text).count();
        let first = owners.clone().next();
        let Some(owner) =
            first.filter(|_| !is_lost && !owners.any(|it| self.chart.holds(it, state)))
        else {
            self.labels.used.push((state, text));
            return Some(());
        };
        let (owner, here) = (self.describe(owner), self.describe(state));
        let error = Diagnostic::error(
            label.span(),
            format!("the timer `'{text}` belongs to {owner}, and this code to {here}"),
        )
        .note("`reset!` reaches the timers of its own state and of those around it");
        self.fail(error.help(format!(
            "move the code into {owner}, or the timer out to a state that holds both"
        )))
    }

    /// Such a `reset!` may be the user's own macro, so a likely slip is only a warning.
    pub(super) fn check_other_labels(&mut self, code: &Code) {
        for label in &code.other_labels {
            let text = unraw(label);
            let Some(meant) = closest(&text, self.labels.written.iter().map(String::as_str)) else {
                continue;
            };
            let warning =
                Diagnostic::error(label.span(), format!("no timer is labelled `'{text}`"))
                    .note("so this `reset!` is left to a macro of your own")
                    .help(did_you_mean(&format!("'{meant}")));
            self.errors.push(Diagnostic { severity: Severity::Warning, ..warning });
        }
    }

    pub(super) fn mark_reset_timers(&mut self) {
        for (state, label) in std::mem::take(&mut self.labels.used) {
            let Some(timer) = self.chart.timer_labelled(state, &label) else { continue };
            for outcome in Vec::from_iter(self.chart.outcomes(timer)) {
                self.chart.transitions[outcome.0].is_reset = true;
            }
        }
    }
}
