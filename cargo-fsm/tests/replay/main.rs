//! `cargo fsm replay` and `cargo fsm coverage`, on what the real recorder writes.

mod browser;
mod coverage;
mod files;
mod folding;
mod follow;
mod reasons;
mod runs;
mod steering;

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What version 1 of the format looks like. It is never edited: every later release must open it.
const GOLDEN: &str = include_str!("version-1.jsonl");

struct Replayed {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn cargo_fsm(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-fsm"));
    command.current_dir(folder).env_remove("CARGO_TERM_COLOR").args(["fsm", subcommand]);
    command
}

fn command(folder: &Path, arguments: &[&str]) -> Replayed {
    finish(cargo_fsm(folder, "replay").args(arguments))
}

fn finish(command: &mut Command) -> Replayed {
    let output = command.output().unwrap();
    Replayed {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Replays these bytes to standard output.
fn replay(folder: &Path, recording: impl AsRef<[u8]>) -> Replayed {
    fs::write(folder.join("run.jsonl"), recording).unwrap();
    command(folder, &["run.jsonl", "--output", "-"])
}

impl Replayed {
    fn page(self) -> String {
        assert!(self.succeeded, "{}", self.stderr);
        self.stdout
    }
}

/// The JSON in the script element that has this id.
fn json_in(page: &str, id: &str) -> Value {
    let start = format!(r#"<script id="{id}" type="application/json">"#);
    let (_, rest) = page.split_once(&start).unwrap_or_else(|| panic!("the page has no #{id}"));
    rest.split_once("</script>").unwrap().0.parse().unwrap()
}
