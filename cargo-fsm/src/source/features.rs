//! The Cargo features that some others turn on.

use super::packages::manifest_above;
use super::paths::Entry;
use crate::error::{Error, Result};
use std::collections::{HashMap, HashSet};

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
    pub fn of_package_with<'a>(file: &Entry, named: impl Iterator<Item = &'a str>) -> Result<Self> {
        let Manifest { package, features } = Manifest::of(file)?;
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
    /// It is read without Cargo, since a file that the user names may lie where Cargo would not build.
    fn of(Entry { path, manifest }: &Entry) -> Result<Self> {
        let nearest = || manifest_above(path.canonicalize().ok()?.parent()?);
        let Some(path) = manifest.clone().or_else(nearest) else { return Ok(Self::default()) };
        let text =
            std::fs::read_to_string(&path).map_err(|cause| Error::file("read", &path, &cause))?;
        toml::from_str(&text).map_err(|cause| {
            Error::new(format!("cannot read `{}`: {}", path.display(), cause.message()))
                .help("`cargo check` shows where the mistake is")
        })
    }
}
