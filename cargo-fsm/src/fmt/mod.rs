//! `cargo fsm fmt`.
//!
//! `read` turns the tokens of an invocation into a document, `layout` breaks that into lines, and
//! `rust` has rustfmt do the same for the users' code. `same` checks the result.

mod endings;
mod file;
mod layout;
mod lexed;
mod lines;
mod read;
mod replace;
mod rust;
mod same;
mod sites;
mod style;

use crate::error::{Error, Result, Status};
use crate::output;
use crate::problem::Problem;
use crate::source::{SourceFile, Sources};
use file::Survey;
use rust::Rustfmt;
use similar::TextDiff;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// Change no file; print a diff, and fail if there is one
    #[arg(long)]
    check: bool,
    /// Format standard input to standard output, with the settings of FILE [default: those of the
    /// current folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "Packages"])]
    stdin: Option<Option<PathBuf>>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut formatter = Formatter { is_checking: arguments.check, ..Formatter::default() };
    if let Some(path) = arguments.stdin {
        formatter.filter(path.unwrap_or("<stdin>".into()))?;
        return Ok(formatter.status);
    }
    for path in arguments.sources.files() {
        match path.and_then(read) {
            Ok((path, saved)) => formatter.rewrite(&path, &saved)?,
            Err(error) => formatter.fail(&error),
        }
    }
    Ok(formatter.status)
}

fn read(path: PathBuf) -> Result<(PathBuf, String)> {
    let saved = std::fs::read_to_string(&path).map_err(|it| Error::file("read", &path, &it))?;
    Ok((path, saved))
}

/// A problem with one file is reported, and the rest go on. Only a rustfmt that does not work, or
/// output that cannot be written, ends the command.
#[derive(Default)]
struct Formatter {
    is_checking: bool,
    status: Status,
    by_folder: HashMap<PathBuf, Rustfmt>,
}

impl Formatter {
    fn rewrite(&mut self, path: &Path, saved: &str) -> Result<()> {
        let formatted = self.format(path, saved)?;
        if self.is_checking {
            return self.compare(path, saved, &formatted);
        }
        if formatted != saved
            && let Err(error) = replace::replace(path, saved, &formatted)
        {
            self.fail(&error);
        }
        Ok(())
    }

    fn filter(&mut self, path: PathBuf) -> Result<()> {
        let saved = std::io::read_to_string(std::io::stdin())
            .map_err(|cause| Error::file("read", &path, &cause))?;
        // An editor may put the output in place of its text whatever the status, so none is lost.
        let formatted = self.format(&path, &saved).unwrap_or_else(|error| {
            self.fail(&error);
            saved.clone()
        });
        match self.is_checking {
            true => self.compare(&path, &saved, &formatted),
            false => output::until_closed(output::print(&formatted)),
        }
    }

    fn compare(&mut self, path: &Path, saved: &str, formatted: &str) -> Result<()> {
        if saved == formatted {
            return Ok(());
        }
        self.status = Status::Failure;
        let (name, diff) = (path.display().to_string(), TextDiff::from_lines(saved, formatted));
        output::until_closed(output::print(&diff.unified_diff().header(&name, &name).to_string()))
    }

    /// The file as it should be saved.
    fn format(&mut self, path: &Path, saved: &str) -> Result<String> {
        let file = Rc::new(SourceFile::new(path.to_owned(), saved));
        let mark = &saved[..saved.len() - file.text.len()];
        let mut survey = Survey::new(Rc::clone(&file));
        let mut text = None;
        if survey.has_work() {
            let rustfmt = self.rustfmt(path)?;
            if !rustfmt.is_disabled {
                text = survey.format(rustfmt)?;
            }
        }
        survey.problems.iter().for_each(Problem::report);
        if !survey.problems.is_empty() {
            self.status = Status::Failure;
        }
        Ok(mark.to_owned() + text.as_ref().unwrap_or(&file.text))
    }

    fn rustfmt(&mut self, file: &Path) -> Result<&Rustfmt> {
        let real = file.canonicalize().or_else(|_| std::path::absolute(file));
        let real = real.map_err(|cause| Error::file("find", file, &cause))?;
        // An editor may name a file that is not saved yet.
        let folder = real.ancestors().find(|it| it.is_dir()).unwrap_or(&real);
        if !self.by_folder.contains_key(folder) {
            self.by_folder.insert(folder.to_owned(), Rustfmt::of(folder)?);
        }
        Ok(&self.by_folder[folder])
    }

    fn fail(&mut self, error: &Error) {
        self.status = self.status.max(error.report());
    }
}
