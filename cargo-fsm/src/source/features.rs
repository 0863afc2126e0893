//! The Cargo features that some others turn on.

use crate::error::{Error, Result};
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// The features of one package that are on.
pub struct Features(HashSet<String>);

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Manifest {
    package: Package,
    features: HashMap<String, Vec<String>>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Package {
    name: String,
}

impl Features {
    /// Those named and all that they imply, in the package that has the file, if there is one.
    pub fn of_package_with<'a>(file: &Path, named: impl Iterator<Item = &'a str>) -> Result<Self> {
        let Manifest { package, features } = Manifest::above(file)?;
        let own = format!("{}/", package.name);
        let mut pending: Vec<_> = named.map(|it| it.strip_prefix(&own).unwrap_or(it)).collect();
        let mut on = HashSet::new();
        while let Some(entry) = pending.pop() {
            // `serde/std` turns on `serde`. What is left of `dep:serde` or `serde?/std` names nothing.
            let name = entry.split_once('/').map_or(entry, |(dependency, _)| dependency);
            let is_missing_default = name == "default" && !features.contains_key(name);
            if !is_missing_default && on.insert(name.to_owned()) {
                pending.extend(features.get(name).into_iter().flatten().map(String::as_str));
            }
        }
        Ok(Self(on))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

impl Manifest {
    fn above(file: &Path) -> Result<Self> {
        let file = file.canonicalize().map_err(|cause| Error::file("read", file, &cause))?;
        let mut paths = file.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
        let Some(path) = paths.find(|path| path.is_file()) else { return Ok(Self::default()) };
        let text =
            std::fs::read_to_string(&path).map_err(|cause| Error::file("read", &path, &cause))?;
        toml::from_str(&text).map_err(|cause| {
            Error::new(format!("cannot read `{}`: {}", path.display(), cause.message()))
                .help("`cargo check` shows where the mistake is")
        })
    }
}
