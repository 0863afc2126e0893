//! Checks that a machine can have its `await`s.

use super::Resolver;
use super::code::Place;
use crate::Diagnostic;
use crate::chart::{Awaited, StateId, unraw};
use proc_macro2::Span;

impl Resolver {
    pub(super) fn awaited(
        &mut self,
        Awaited { pattern, future }: Awaited,
        word: Span,
        state: StateId,
    ) -> Option<Box<Awaited>> {
        if !self.chart.is_async {
            let error = Diagnostic::error(word, "only an `async machine` can `await`");
            return self.fail(error.help("write `async` before `machine`"));
        }
        Some(Box::new(Awaited { pattern, future: self.code(future, Place::Future, state)? }))
    }

    /// Callers get the phase, since they may use it.
    pub(super) fn check_wait_method(&mut self) {
        if let Some(phase) = self.chart.phase_named_wait().filter(|_| self.chart.has_wait_method())
        {
            let name = unraw(phase);
            let error =
                Diagnostic::error(phase.span(), format!("a phase cannot be named `{name}`"))
                    .note(format!("each phase becomes a method, and `await` generates `{name}`"));
            self.report(error.help(format!("choose another name, such as `{name}_phase`")));
        }
    }
}
