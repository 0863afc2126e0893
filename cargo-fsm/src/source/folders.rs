//! The Rust files in a folder that the user names.

use crate::error::{Error, Result};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The path itself if it is a file, and otherwise the Rust files under it, in a fixed order.
pub fn rust_files(root: &Path) -> Vec<Result<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !is_hidden(entry.path())
                && if entry.file_type().is_dir() {
                    !is_build_output(entry.path())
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

/// Cargo tags its folder whatever that is called, and a game may well have a module `target`.
fn is_build_output(folder: &Path) -> bool {
    let is_module = || folder.join("mod.rs").is_file() || folder.with_extension("rs").is_file();
    folder.join("CACHEDIR.TAG").is_file() || folder.ends_with("target") && !is_module()
}
