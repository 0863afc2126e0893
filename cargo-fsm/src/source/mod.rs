//! Reads machines straight from Rust source.

mod builds;
mod features;
mod file;
mod flags;
mod folders;
pub mod invocations;
mod modules;
mod packages;
mod paths;
mod tokens;

pub use builds::syntax_errors;
pub use file::{Position, SourceFile};
pub use paths::Sources;

use crate::error::{Error, Result, Status};
use crate::problem::Problem;
use crate::{output, suggest};
use builds::{Compile, Reading};
use flags::Flags;
use fsm_chart::diagnostic::Severity;
use fsm_chart::{Diagnostic, Machine};
use invocations::Invocation;
use paths::{Entry, Listing};
use proc_macro2::{Delimiter, TokenTree};
use std::path::Path;
use std::rc::Rc;

/// Which machines a command works on.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    sources: Sources,
    /// Only this machine; write `module::NAME` where several share a name
    #[arg(short, long, value_name = "NAME")]
    machine: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

/// A machine with no error of syntax or naming.
pub struct Found {
    pub machine: Machine,
    pub file: Rc<SourceFile>,
    /// Its name, after those of the modules and functions round it in its file.
    pub path: String,
    /// Where its `fsm!` starts in that file, in bytes.
    pub invocation: usize,
    /// Whether it was asked for. If not, it was read only because another machine may run it.
    pub is_selected: bool,
}

/// All that a selection holds.
#[derive(Default)]
pub struct Survey {
    pub machines: Vec<Found>,
    /// The machines with `#[fsm(child)]` that `--machine` leaves out.
    spare_children: Vec<Found>,
    pub problems: Vec<Problem>,
    /// What to tell of each `include!` whose file only a build would name.
    pub unfollowed: Vec<String>,
    /// How many machines were selected, with or without errors.
    pub selected: usize,
    /// The names of those that are left out, because their own `#[cfg]` is false.
    switched_off: Vec<String>,
    /// What to tell of the machines that lack some part whose `#[cfg]` is undecided.
    remarks: Vec<String>,
    /// Whether any machine, if only a skipped one, might be the one asked for.
    is_name_matched: bool,
    /// The names of all machines seen, selected or not.
    names: Vec<String>,
}

impl Found {
    fn new(
        machine: Machine,
        file: &Rc<SourceFile>,
        origin: &Invocation,
        is_selected: bool,
    ) -> Self {
        let path = origin.path_of(&fsm_chart::chart::unraw(&machine.chart.name));
        let invocation = origin.span.byte_range().start;
        Self { machine, file: Rc::clone(file), path, invocation, is_selected }
    }
}

impl Selection {
    /// Runs `compile` on each selected `fsm!`. A problem with one does not stop the others.
    pub fn survey(&self, compile: Compile) -> Survey {
        let Listing { files, problems, unfollowed } = self.sources.list(&self.flags);
        let mut survey = Survey { problems, unfollowed, ..Survey::default() };
        for entry in files {
            match entry.and_then(|entry| Ok((SourceFile::read(entry.path.clone())?, entry))) {
                Ok((file, entry)) => survey.add_file(&Rc::new(file), &entry, self, compile),
                Err(error) => survey.problems.push(error.into()),
            }
        }
        if let Some(wanted) = self.machine.as_ref().filter(|_| !survey.is_name_matched) {
            survey.problems.push(suggest::unknown("machine", wanted, &survey.names).into());
        }
        survey
    }

    /// The machines that can be drawn or run, lints aside, once the problems have been reported.
    /// They are followed by the machines that were not selected but which those may run.
    pub fn load_with_children(&self) -> Result<(Vec<Found>, Status)> {
        let survey = self.survey(fsm_chart::read);
        survey.problems.iter().for_each(Problem::report);
        let unfollowed = survey.unfollowed.iter().filter(|_| survey.machines.is_empty());
        for remark in survey.remarks.iter().chain(unfollowed) {
            output::remark(&format!("note: {remark}"));
        }
        if survey.machines.is_empty() && survey.status() == Status::Success {
            let help = match survey.switched_off.first() {
                Some(name) => format!("`{name}` is switched off by its `#[cfg]`"),
                None => {
                    "name a file or folder that has an `fsm! { machine .. }` written out".into()
                }
            };
            return Err(Error::new(self.nothing_found()).help(help));
        }
        let status = survey.status();
        Ok((survey.machines.into_iter().chain(survey.spare_children).collect(), status))
    }

    /// Whether this is one of the files that it takes machines from.
    pub fn reads(&self, file: &Path) -> bool {
        let Listing { files, .. } = self.sources.list(&self.flags);
        files.iter().flatten().any(|it| output::overwrites(file, &it.path))
    }

    pub fn nothing_found(&self) -> String {
        format!("no machine was found in {}", self.sources.describe())
    }
}

impl Survey {
    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    pub fn status(&self) -> Status {
        if self.count(Severity::Error) == 0 { Status::Success } else { Status::Failure }
    }

    fn add_file(
        &mut self,
        file: &Rc<SourceFile>,
        entry: &Entry,
        selection: &Selection,
        compile: Compile,
    ) {
        // Most files are passed over here, which keeps a large package quick.
        if !file.text.contains("fsm") {
            return;
        }
        let tokens = match file.tokens() {
            Ok(tokens) => tokens,
            Err(problem) => return self.problems.push(*problem),
        };
        for invocation in invocations::find(tokens) {
            self.add_invocation(file, entry, &invocation, selection, compile);
        }
    }

    fn add_invocation(
        &mut self,
        file: &Rc<SourceFile>,
        entry: &Entry,
        invocation: &Invocation,
        selection: &Selection,
        compile: Compile,
    ) {
        let problem = |diagnostic| Problem::new(file, diagnostic, invocation.span);
        let mut declared = invocation.machines();
        self.names.extend(declared.iter().filter_map(|(name, _)| name.clone()));
        if let Some(wanted) = &selection.machine {
            // A machine without a name of its own may be the one that is wanted.
            let others = declared.extract_if(.., |(name, _)| match name {
                Some(name) => !is_named(&invocation.path_of(name), wanted),
                None => invocation.fragment.is_none(),
            });
            for (_, tokens) in others {
                self.add_spare_child(file, entry, invocation, tokens, &selection.flags);
            }
            if declared.is_empty() {
                return;
            }
        }
        self.is_name_matched = true;
        if let Some(fragment) = invocation.fragment {
            let skipped = Diagnostic::error(
                invocation.span,
                "this `fsm!` is skipped, because it is built from `macro_rules!` fragments",
            )
            .label(fragment, "only the compiler knows what this stands for")
            .help("write the machine out to use it here; `cargo check` checks it either way");
            self.problems.push(problem(Diagnostic { severity: Severity::Warning, ..skipped }));
            return;
        }
        let named = declared.iter().filter(|(name, _)| name.is_some()).count();
        let input = declared.into_iter().flat_map(|(_, tokens)| tokens).collect();
        let Reading { compiled, mut remarks } =
            match Reading::new(&input, &selection.flags, entry, compile) {
                Ok(reading) => reading,
                Err(error) => return self.problems.push(error.into()),
            };
        let switched_off = compiled.switches.machines_off;
        self.selected += named.saturating_sub(switched_off.len());
        self.switched_off.extend(switched_off.iter().map(ToString::to_string));
        self.remarks.append(&mut remarks);
        let mut problems: Vec<_> = compiled.diagnostics.into_iter().map(problem).collect();
        problems.sort_by_key(Problem::offset);
        self.problems.append(&mut problems);
        let found = compiled.machines.into_iter().map(|it| Found::new(it, file, invocation, true));
        self.machines.extend(found);
    }

    /// Nobody asked about this machine, so its problems go unreported.
    fn add_spare_child(
        &mut self,
        file: &Rc<SourceFile>,
        entry: &Entry,
        invocation: &Invocation,
        tokens: Vec<TokenTree>,
        flags: &Flags,
    ) {
        // Reading can open a manifest for its features, which is too slow to do for every machine.
        let may_be_child = tokens.iter().any(|tree| {
            matches!(tree, TokenTree::Group(it) if it.delimiter() == Delimiter::Bracket)
                && tree.to_string().contains("child")
        });
        if may_be_child
            && invocation.fragment.is_none()
            && let Ok(Reading { compiled, .. }) =
                Reading::new(&tokens.into_iter().collect(), flags, entry, fsm_chart::read)
        {
            let found = compiled.machines.into_iter();
            self.spare_children.extend(found.map(|it| Found::new(it, file, invocation, false)));
        }
    }
}

fn is_named(path: &str, wanted: &str) -> bool {
    format!("::{path}").ends_with(&format!("::{}", wanted.replace("r#", "")))
}
