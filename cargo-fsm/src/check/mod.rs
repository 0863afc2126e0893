//! `cargo fsm check`: the macro's errors, lints and claims, without a build.

mod json;

use crate::error::{Error, Result, Status};
use crate::output;
use crate::problem::Problem;
use crate::source::{Selection, Survey};
use fsm_chart::diagnostic::Severity;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// How to write what is found
    #[arg(short, long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Like rustc's messages, on standard error
    Human,
    /// One of rustc's JSON diagnostics a line, on standard output
    Json,
}

pub fn run(Arguments { selection, format, deny_warnings }: Arguments) -> Result<Status> {
    let mut survey = selection.survey(fsm_check::compile);
    if survey.selected == 0 && survey.problems.is_empty() {
        let nothing = Problem::from(Error::new(selection.nothing_found()));
        survey.problems.push(Problem { severity: Severity::Warning, ..nothing });
    }
    match format {
        Format::Human => {
            survey.problems.iter().for_each(Problem::report);
            survey.unfollowed.iter().for_each(|note| output::remark(&format!("note: {note}")));
            output::remark(&summary(&survey));
        }
        Format::Json => {
            let lines: String = survey.problems.iter().map(json::line).collect();
            output::until_closed(output::print(&lines))?;
        }
    }
    let is_denied = deny_warnings && !survey.problems.is_empty();
    Ok(if is_denied { Status::Failure } else { survey.status() })
}

/// Such as `checked 2 machines: 1 error, 3 warnings`.
fn summary(survey: &Survey) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let found: Vec<_> = [(Severity::Error, "error"), (Severity::Warning, "warning")]
        .into_iter()
        .filter(|&(severity, _)| survey.count(severity) > 0)
        .map(|(severity, noun)| counted(survey.count(severity), noun))
        .collect();
    let verdict = if found.is_empty() { "ok".to_owned() } else { found.join(", ") };
    format!("checked {}: {verdict}", counted(survey.selected, "machine"))
}
