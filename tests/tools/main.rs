//! Other people's tools see the Rust inside a machine.
//!
//! `FSM_TOOLCHAIN` names the folder of a Rust toolchain that has rust-analyzer, the standard library's
//! source and LLVM's tools. `.ci/toolchain` installs one.

mod completion;
mod coverage;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A crate of one file that depends on `fsm-core`.
struct Project {
    folder: PathBuf,
    source: &'static str,
}

impl Project {
    fn new(name: &str, source: &'static str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let manifest = format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [dependencies]\nfsm-core = {{ path = {:?} }}\n",
            root.join("fsm-core")
        );
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/main.rs"), source).unwrap();
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { folder, source }
    }

    /// A program of the toolchain's, to be run in the project.
    fn command(&self, program: impl AsRef<Path>) -> Command {
        let toolchain = env::var_os("FSM_TOOLCHAIN").expect("FSM_TOOLCHAIN names a toolchain");
        let (bin, path) = (Path::new(&toolchain).join("bin"), env::var_os("PATH").unwrap());
        let mut command = Command::new(bin.join(program));
        command
            .current_dir(&self.folder)
            .env("CARGO", bin.join("cargo"))
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path))).unwrap())
            // These lead to the toolchain that runs the tests.
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("RUSTUP_TOOLCHAIN");
        command
    }
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
