//! Which files to read.

use super::flags::Flags;
use super::packages::Packages;
use super::{folders, modules};
use crate::error::Result;
use crate::problem::Problem;
use fsm_chart::diagnostic::Severity;
use std::collections::HashSet;
use std::path::PathBuf;

/// Which files a command works on.
#[derive(clap::Args)]
pub struct Sources {
    /// Rust files, or folders of them [default: the current package]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    packages: Packages,
}

/// A file to read.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// That of the package which compiles it, unless the user named the file or its folder.
    pub manifest: Option<PathBuf>,
}

#[derive(Default)]
pub struct Listing {
    /// Each once, and in a fixed order.
    pub files: Vec<Result<Entry>>,
    /// Why some module is not among them.
    pub problems: Vec<Problem>,
    /// What to tell of each `include!` whose file only a build would name.
    pub unfollowed: Vec<String>,
}

impl Sources {
    /// The files, and an error for each that cannot be found. Warnings are shown at once.
    pub fn files(&self) -> Vec<Result<PathBuf>> {
        let Listing { files, problems, .. } = self.list(&Flags::default());
        let (errors, warnings): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|it| it.severity == Severity::Error);
        warnings.iter().for_each(Problem::report);
        let errors = errors.into_iter().map(|problem| Err(problem.into()));
        errors.chain(files.into_iter().map(|entry| Ok(entry?.path))).collect()
    }

    /// The flags decide only how much a missing module matters.
    pub(super) fn list(&self, flags: &Flags) -> Listing {
        let files = match &self.paths[..] {
            [] => match self.packages.chosen() {
                Ok(packages) => return modules::list(&packages, flags),
                Err(error) => vec![Err(error)],
            },
            _ => self.named_files(),
        };
        Listing { files, ..Listing::default() }
    }

    /// Such as "`src`" or "this package".
    pub(super) fn describe(&self) -> String {
        let paths: Vec<_> = self.paths.iter().map(|path| format!("`{}`", path.display())).collect();
        if paths.is_empty() { self.packages.describe() } else { paths.join(", ") }
    }

    fn named_files(&self) -> Vec<Result<Entry>> {
        let mut seen = HashSet::new();
        let files = self.paths.iter().flat_map(|path| folders::rust_files(path));
        let files = files.filter(|file| match file.as_ref().map(|path| path.canonicalize()) {
            Ok(Ok(real)) => seen.insert(real),
            _ => true,
        });
        files.map(|path| Ok(Entry { path: path?, manifest: None })).collect()
    }
}
