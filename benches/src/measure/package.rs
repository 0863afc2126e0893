//! A small package, set up as a user's would be, for cargo to be timed on.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;
use std::{fmt, fs};

use anyhow::Result;

use super::cpu_time::{self, CpuTime};
use super::quietly;
use crate::case::Side;

/// A way to compile a package whose dependencies are built already.
#[derive(Clone, Copy, PartialEq)]
pub enum Rebuild {
    Check,
    Release,
}

impl Rebuild {
    pub const ALL: [Self; 2] = [Self::Check, Self::Release];

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Check => &["check"],
            Self::Release => &["build", "--release"],
        }
    }
}

impl fmt::Display for Rebuild {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cargo {}", self.arguments().join(" "))
    }
}

pub struct Package {
    directory: PathBuf,
    source: String,
}

impl Package {
    /// A package whose dependencies are downloaded.
    pub fn fetched(side: Side, source: String) -> Result<Self> {
        let package = Self::create("clean", side, source)?;
        quietly(&mut package.cargo(&["fetch"]))?;
        Ok(package)
    }

    /// A package whose dependencies are built. A side has one directory for all of these, so that
    /// they are built once.
    pub fn prebuilt(side: Side, source: String, rebuild: Rebuild) -> Result<Self> {
        let package = Self::create("prebuilt", side, source)?;
        package.write_main("fn main() {}")?;
        quietly(&mut package.cargo(rebuild.arguments()))?;
        Ok(package)
    }

    /// Compiles the package's own code from scratch.
    pub fn rebuild(&self, rebuild: Rebuild) -> Result<CpuTime> {
        self.write_main(&self.source)?;
        let cargo = cpu_time::limited(env!("CARGO"));
        cpu_time::take(self.configure(cargo, rebuild.arguments()).arg("--offline"))
    }

    /// Seconds of wall time, since it matters here which crates can build side by side.
    pub fn clean_build(&self) -> Result<f64> {
        quietly(&mut self.cargo(&["clean"]))?;
        let start = Instant::now();
        quietly(&mut self.cargo(&["build", "--offline"]))?;
        Ok(start.elapsed().as_secs_f64())
    }

    fn create(kind: &str, side: Side, source: String) -> Result<Self> {
        let directory = crate::scratch(&format!("packages/{kind}-{}", side.slug()))?;
        let dependency = match side {
            Side::Fsm => r#"fsm-core = { path = "../../../../fsm-core" }"#,
            Side::Statig => r#"statig = "0.4""#,
            _ => "",
        };
        let manifest = format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [dependencies]\n{dependency}\n"
        );
        fs::create_dir_all(directory.join("src"))?;
        fs::write(directory.join("Cargo.toml"), manifest)?;
        // Cargo keeps the versions that it finds here, and drops the rest.
        fs::copy(crate::root().join("benches/Cargo.lock"), directory.join("Cargo.lock"))?;
        let package = Self { directory, source };
        package.write_main(&package.source)?;
        Ok(package)
    }

    fn write_main(&self, source: &str) -> Result<()> {
        Ok(fs::write(self.directory.join("src/main.rs"), source)?)
    }

    fn cargo(&self, arguments: &[&str]) -> Command {
        self.configure(Command::new(env!("CARGO")), arguments)
    }

    fn configure(&self, mut cargo: Command, arguments: &[&str]) -> Command {
        cargo
            .args(arguments)
            .current_dir(&self.directory)
            .env("CARGO_TARGET_DIR", self.directory.join("target"))
            // No cache may spare a side its work.
            .env("CARGO_INCREMENTAL", "0")
            .env("RUSTC_WRAPPER", "");
        cargo
    }
}
