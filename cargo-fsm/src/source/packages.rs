//! Which packages a command works on, as Cargo tells.

use crate::error::{Error, Result};
use crate::suggest;
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::path::{Path, PathBuf};

const MANIFEST: &str = "Cargo.toml";

/// The options that Cargo's own commands have for this.
#[derive(clap::Args)]
#[group(conflicts_with = "paths")]
pub struct Packages {
    /// Read this package of the workspace; may be repeated
    #[arg(short, long = "package", value_name = "NAME")]
    packages: Vec<String>,
    /// Read every package of the workspace
    #[arg(long, conflicts_with = "packages")]
    workspace: bool,
    /// The Cargo.toml of the package or workspace [default: the nearest]
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
}

impl Packages {
    /// Those named, or else that of the manifest. A workspace's own manifest stands for all members.
    pub fn chosen(&self) -> Result<Vec<Package>> {
        let manifest = self.manifest_path.clone().map_or_else(current_manifest, Ok)?;
        let real =
            manifest.canonicalize().map_err(|cause| Error::file("read", &manifest, &cause))?;
        let is_manifest = |path: &Path| path.canonicalize().is_ok_and(|it| it == real);
        // Without dependencies, the packages are the members.
        let Metadata { mut packages, workspace_root, .. } = metadata(&manifest)?;
        if !self.packages.is_empty() {
            let names: Vec<_> = packages.iter().map(|it| it.name.to_string()).collect();
            if let Some(unknown) = self.packages.iter().find(|it| !names.contains(it)) {
                return Err(suggest::unknown("package", unknown, &names));
            }
            packages.retain(|it| self.packages.contains(&it.name));
        } else if !self.workspace && !is_manifest(workspace_root.join(MANIFEST).as_ref()) {
            packages.retain(|it| is_manifest(it.manifest_path.as_ref()));
        }
        Ok(packages)
    }

    /// Such as "this package".
    pub fn describe(&self) -> String {
        match &self.manifest_path {
            _ if !self.packages.is_empty() => format!("`{}`", self.packages.join("`, `")),
            _ if self.workspace => "this workspace".to_owned(),
            Some(manifest) => format!("what `{}` builds", manifest.display()),
            None => "this package".to_owned(),
        }
    }
}

/// The nearest manifest in this folder or above it.
pub fn manifest_above(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|it| it.join(MANIFEST)).find(|it| it.is_file())
}

fn current_manifest() -> Result<PathBuf> {
    let here =
        std::env::current_dir().map_err(|cause| Error::file("read", Path::new("."), &cause))?;
    manifest_above(&here).ok_or_else(|| {
        Error::new(format!("there is no `{MANIFEST}` in `{}` or above it", here.display()))
            .help("run this inside a package, or name a file or folder")
    })
}

fn metadata(manifest: &Path) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    let options = ["--offline", "--color=never"].map(String::from);
    command.manifest_path(manifest).no_deps().other_options(options).exec().map_err(|cause| {
        let cause = match &cause {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                stderr.trim().trim_start_matches("error: ").to_owned()
            }
            other => other.to_string(),
        };
        Error::new(format!("Cargo cannot list the packages of `{}`", manifest.display()))
            .help(format!("name a file or folder to do without Cargo, or mend this:\n{cause}"))
    })
}
