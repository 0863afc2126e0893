//! The files of some packages, found as rustc finds them: from the root of each target, through its
//! modules and what they include.

mod attributes;
mod folder;
mod links;

use super::SourceFile;
use super::flags::Flags;
use super::paths::{Entry, Listing};
use crate::problem::Problem;
use cargo_metadata::Package;
use folder::Folder;
use fsm_chart::Diagnostic;
use fsm_chart::cfg::Predicate;
use fsm_chart::diagnostic::Severity;
use links::{Link, Target};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// In which builds rustc reads a file. Each is read here, but a missing one matters only so much.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Need {
    Never,
    Sometimes,
    Always,
}

/// A file, as one declaration brings it in. Another may give it another folder.
struct Module<'a> {
    path: PathBuf,
    folder: Folder,
    need: Need,
    package: &'a Package,
}

struct Walk<'a> {
    flags: &'a Flags,
    /// The current folder, without links.
    here: PathBuf,
    pending: Vec<Module<'a>>,
    visited: HashSet<(PathBuf, Folder, Need)>,
    /// By their real paths, as are the rest.
    files: BTreeMap<PathBuf, Entry>,
    /// A file's problems also go by their place and message, since it may be visited again.
    problems: BTreeMap<(PathBuf, Option<usize>, String), Problem>,
    unfollowed: BTreeMap<(PathBuf, usize), String>,
}

pub fn list(packages: &[Package], flags: &Flags) -> Listing {
    let roots = packages.iter().flat_map(|package| {
        package.targets.iter().map(move |target| {
            let path = PathBuf::from(&target.src_path);
            Module { folder: Folder::beside(&path), path, need: Need::Always, package }
        })
    });
    let mut walk = Walk {
        flags,
        here: Path::new(".").canonicalize().unwrap_or_default(),
        pending: roots.rev().collect(),
        visited: HashSet::new(),
        files: BTreeMap::new(),
        problems: BTreeMap::new(),
        unfollowed: BTreeMap::new(),
    };
    while let Some(module) = walk.pending.pop() {
        let real = module.path.canonicalize().unwrap_or_else(|_| module.path.clone());
        if walk.visited.insert((real.clone(), module.folder.clone(), module.need))
            && let Err(problem) = walk.visit(&module, &real)
        {
            walk.report(&real, *problem);
        }
    }
    Listing {
        files: walk.files.into_values().map(Ok).collect(),
        problems: walk.problems.into_values().collect(),
        unfollowed: walk.unfollowed.into_values().collect(),
    }
}

impl<'a> Walk<'a> {
    /// Lists a file, and queues those that it brings in.
    fn visit(&mut self, module: &Module<'a>, real: &Path) -> Result<(), Box<Problem>> {
        let manifest = module.package.manifest_path.as_std_path();
        let entry = Entry { path: self.shown(real), manifest: Some(manifest.to_owned()) };
        let file = Rc::new(SourceFile::read(entry.path.clone()).map_err(Problem::from)?);
        // Files without either word need not be cut into tokens.
        if file.text.contains("mod") || file.text.contains("include") {
            let package = manifest.parent().unwrap_or(manifest);
            for link in links::find(file.tokens()?, &module.path, module.folder.clone(), package) {
                let (span, need) = (link.span, self.need(&link, &entry).min(module.need));
                match self.resolve(&link, need) {
                    Ok(Some((path, folder))) => {
                        self.pending.push(Module { path, folder, need, package: module.package });
                    }
                    _ if need == Need::Never => {}
                    Ok(None) if matches!(link.target, Target::UnknownFile) => {
                        let place = file.place(span);
                        let note = format!(
                            "the `include!` at {place} is not read, because only a build knows its path"
                        );
                        self.unfollowed.insert((real.to_owned(), span.start().line), note);
                    }
                    Ok(None) => {}
                    Err(missing) => {
                        self.report(real, Problem::new(&file, weigh(*missing, need), span))
                    }
                }
            }
        }
        self.files.entry(real.to_owned()).or_insert(entry);
        Ok(())
    }

    fn need(&self, Link { context, .. }: &Link, file: &Entry) -> Need {
        match self.flags.value(&Predicate::All(context.conditions.clone()), file) {
            Some(false) => Need::Never,
            Some(true) if !context.is_in_macro => Need::Always,
            _ => Need::Sometimes,
        }
    }

    /// The file that a link leads to, if it should lead to one, and the folder for its modules.
    fn resolve(
        &self,
        link: &Link,
        need: Need,
    ) -> Result<Option<(PathBuf, Folder)>, Box<Diagnostic>> {
        let error = |message: String| Diagnostic::error(link.span, message);
        let quoted = |path: &Path| format!("`{}`", self.shown(path).display());
        let failure = match &link.target {
            Target::File(path) if path.is_file() => {
                return Ok(Some((path.clone(), Folder::beside(path))));
            }
            Target::File(path) => error(format!("there is no file {}", quoted(path))),
            Target::Module { name, is_fallback } => {
                let [flat, nested] = link.context.folder.files_of(name);
                let (one, other) = (quoted(&flat.0), quoted(&nested.0));
                match (flat.0.is_file(), nested.0.is_file()) {
                    (true, false) => return Ok(Some(flat)),
                    (false, true) => return Ok(Some(nested)),
                    (false, false) if *is_fallback && need != Need::Always => return Ok(None),
                    (false, false) => error(format!("there is no file for the module `{name}`"))
                        .help(format!("create {one} or {other}")),
                    (true, true) => error(format!("the module `{name}` has two files"))
                        .help(format!("remove {one} or {other}")),
                }
            }
            Target::UnknownModule => error("only the compiler can find this module's file".into())
                .help("name the file or its folder to have it read"),
            Target::UnknownFile => return Ok(None),
        };
        Err(failure.into())
    }

    fn report(&mut self, file: &Path, problem: Problem) {
        let key = (file.to_owned(), problem.offset(), problem.message.clone());
        if problem.severity == Severity::Error || !self.problems.contains_key(&key) {
            self.problems.insert(key, problem);
        }
    }

    /// From the current folder, which is how an editor or a terminal can follow it.
    fn shown(&self, path: &Path) -> PathBuf {
        pathdiff::diff_paths(path, &self.here).unwrap_or_else(|| path.to_owned())
    }
}

/// A missing file is an error only if no build could do without it.
fn weigh(missing: Diagnostic, need: Need) -> Diagnostic {
    let missing = missing.note("any machines in it were not read");
    match need {
        Need::Always => missing,
        _ => Diagnostic { severity: Severity::Warning, ..missing },
    }
}
