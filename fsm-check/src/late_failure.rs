//! `late_failure`.

use super::report::{Report, list};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, unraw};
use fsm_chart::lint::Lint;

/// Reports the first sure way to fail in each block that runs between two states.
pub(super) fn report(chart: &Chart, report: &mut Report) {
    for it in chart.transition_ids().filter(|&it| !chart[it].targets.is_empty()) {
        let Some(block) = &chart[it].block else { continue };
        let ways = [
            (block.exits.question, "`?`"),
            (block.exits.error_return, "`return Err(..)`"),
            (block.exits.failing_macro, "macro's error"),
        ];
        let first = ways.into_iter().find_map(|(span, what)| Some((span?, what)));
        let Some((span, what)) = first else { continue };
        let targets = list(chart[it].targets.iter().map(|it| format!("`{}`", unraw(&it.name))));
        let message = format!("this {what} does not keep the machine from moving to {targets}");
        let finding = Diagnostic::error(span, message)
            .note("a `do` block runs after the exits, so an error ends only the block")
            .help("to stay on an error, move what can fail to `try { .. }` before the `=>`");
        report.add(Lint::LateFailure, report.level_on(Lint::LateFailure, it), finding);
    }
}
