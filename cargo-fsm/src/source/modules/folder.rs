//! Where rustc looks for the modules that some code declares.

use std::path::{Path, PathBuf};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Folder {
    /// What a `#[path]` is relative to.
    base: PathBuf,
    /// The folder below that for modules without one, as `a` is for those declared in `a.rs`.
    below: Option<String>,
}

impl Folder {
    /// For a crate's root, a `mod.rs`, and a file that `#[path]` or `include!` names.
    pub fn beside(file: &Path) -> Self {
        let base = file.parent().unwrap_or(file);
        // Each folder gets one spelling, so that a search through a circle of modules ends.
        Self { base: base.canonicalize().unwrap_or_else(|_| base.to_owned()), below: None }
    }

    /// The two files that `mod name;` can mean, each with the folder for its own modules.
    pub fn files_of(&self, name: &str) -> [(PathBuf, Self); 2] {
        let flat = self.children().join(format!("{name}.rs"));
        let nested = self.children().join(name).join("mod.rs");
        let for_flat = Self { below: Some(name.to_owned()), ..Self::beside(&flat) };
        let for_nested = Self::beside(&nested);
        [(flat, for_flat), (nested, for_nested)]
    }

    /// What `#[path = ".."]` names.
    pub fn join(&self, path: &str) -> PathBuf {
        self.base.join(path)
    }

    /// Inside `mod name { .. }`.
    pub fn inside(&self, name: &str) -> Self {
        Self { base: self.children().join(name), below: None }
    }

    /// Inside `#[path = ".."] mod name { .. }`.
    pub fn at(&self, path: &str) -> Self {
        Self { base: self.join(path), below: None }
    }

    /// Inside a function or another block.
    pub fn in_block(&self) -> Self {
        Self { base: self.base.clone(), below: None }
    }

    pub fn exists(&self) -> bool {
        self.base.is_dir()
    }

    fn children(&self) -> PathBuf {
        self.below.as_ref().map_or_else(|| self.base.clone(), |name| self.base.join(name))
    }
}
