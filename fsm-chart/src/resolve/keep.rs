//! Checks that a history with `#[fsm(keep)]` has data to keep, and has it to itself.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{HistoryId, StateId, unraw};
use proc_macro2::Span;

impl Resolver {
    pub(super) fn keep(&mut self, history: HistoryId, span: Span) {
        match self.obstacle_to_keeping(history, span) {
            None => self.chart.histories[history.0].keeps = true,
            Some(error) => {
                self.doubts.keeps.insert(history);
                self.report(error);
            }
        }
    }

    fn obstacle_to_keeping(&self, history: HistoryId, span: Span) -> Option<Diagnostic> {
        let (chart, name) = (&self.chart, unraw(&self.chart[history].name));
        if chart[history].parent == StateId::ROOT {
            let error = Diagnostic::error(span, format!("the history `{name}` can keep nothing"))
                .note("it is recorded when its parent is left, and the machine's body never is");
            return Some(error.help("put it and the states to return to inside a state"));
        }
        let mut own =
            chart.subtree(chart[history].parent).filter(|&it| chart.remembers(history, it));
        let (state, other) = own.find_map(|state| Some((state, chart.keeper(state)?)))?;
        let (state, other) = (self.describe(state), unraw(&chart[other].name));
        let message = format!("the histories `{other}` and `{name}` would both keep {state}");
        let error = Diagnostic::error(span, message).note("a state's fields have one owner");
        Some(error.help("remove `keep` from one of them"))
    }
}
