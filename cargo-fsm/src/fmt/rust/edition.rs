//! The edition of the package that a folder lies in.

use std::path::Path;
use toml::{Table, Value};

/// What Cargo takes for a package that names none.
const UNSTATED: &str = "2015";

/// It is `None` outside any package. Only the manifests are read, so a package that Cargo cannot
/// resolve at the moment is formatted all the same.
pub fn of(folder: &Path) -> Option<String> {
    let (root, package) = folder.ancestors().find_map(|it| Some((it, section(it, "package")?)))?;
    let edition = match package.get("edition") {
        None => return Some(UNSTATED.to_owned()),
        Some(Value::Table(_)) => {
            let named = package.get("workspace").and_then(Value::as_str);
            let start = root.join(named.unwrap_or_default());
            let workspace = start.ancestors().find_map(|it| section(it, "workspace"))?;
            workspace.get("package")?.get("edition")?.clone()
        }
        Some(edition) => edition.clone(),
    };
    edition.as_str().map(str::to_owned)
}

fn section(folder: &Path, name: &str) -> Option<Value> {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?;
    manifest.parse::<Table>().ok()?.remove(name)
}
