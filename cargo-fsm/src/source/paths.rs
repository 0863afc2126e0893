//! Which files to read.

use crate::error::{Error, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Which files a command works on.
#[derive(clap::Args)]
pub struct Sources {
    /// Rust files, or folders of them [default: the current package]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
}

impl Sources {
    pub fn files(&self) -> Vec<Result<PathBuf>> {
        rust_files(&self.paths)
    }
}

/// The files named and the Rust files in the folders named, or else those of the current package,
/// each once and in a fixed order.
fn rust_files(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    let mut files: Vec<_> = match paths {
        [] => current_package().unwrap_or_else(|error| vec![Err(error)]),
        _ => paths.iter().flat_map(|path| walk(path, true)).collect(),
    };
    let mut seen = HashSet::new();
    files.retain(|file| match file.as_ref().map(|path| path.canonicalize()) {
        Ok(Ok(real)) => seen.insert(real),
        _ => true,
    });
    files
}

fn current_package() -> Result<Vec<Result<PathBuf>>> {
    let here =
        std::env::current_dir().map_err(|cause| Error::file("read", Path::new("."), &cause))?;
    let levels = here.ancestors().position(is_package).ok_or_else(|| {
        Error::new(format!("there is no `Cargo.toml` in `{}` or above it", here.display()))
            .help("run this inside a package, or name a file or folder")
    })?;
    let root: PathBuf = ["."].into_iter().chain(std::iter::repeat_n("..", levels)).collect();
    let manifest = root.join("Cargo.toml");
    let manifest = std::fs::read_to_string(&manifest)
        .map_err(|cause| Error::file("read", &manifest, &cause))?;
    Ok(walk(&root, manifest.contains("[workspace")))
}

fn walk(root: &Path, enter_packages: bool) -> Vec<Result<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !is_hidden(entry.path())
                && if entry.file_type().is_dir() {
                    !is_build_output(entry.path()) && (enter_packages || !is_package(entry.path()))
                } else {
                    entry.file_type().is_file() && is_rust(entry.path())
                }
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let files = entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(shown(entry.path()).to_owned())),
        Err(error) => {
            // A loop of links has no cause, and hides no file.
            let path = error.path().unwrap_or(root);
            let cause = error.io_error()?;
            let matters =
                error.depth() == 0 || !is_hidden(path) && (is_rust(path) || path.is_dir());
            matters.then(|| Err(Error::file("read", shown(path), cause)))
        }
    });
    files.collect()
}

fn shown(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_package(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// Cargo tags its folder whatever that is called, and a game may well have a module `target`.
fn is_build_output(folder: &Path) -> bool {
    let is_module = || folder.join("mod.rs").is_file() || folder.with_extension("rs").is_file();
    folder.join("CACHEDIR.TAG").is_file() || folder.ends_with("target") && !is_module()
}
