//! Runs the program in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

pub const SENTRY: &str = include_str!("machines/sentry.rs");
pub const GUNNER: &str = include_str!("machines/gunner.rs");
pub const DUELIST: &str = include_str!("machines/duelist.rs");
pub const KNIGHT: &str = include_str!("machines/knight.rs");
pub const FENCER: &str = include_str!("machines/fencer.rs");
pub const AWKWARD: &str = include_str!("machines/awkward.rs");

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A correct machine with this name.
pub fn toggle(name: &str) -> String {
    format!(
        "machine {name} {{ events {{ Flip }} state Off {{ on Flip => On; }} state On {{ on Flip => Off; }} }}"
    )
}

/// A folder that is removed when the test ends.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let folder =
            std::env::temp_dir().join(format!("cargo-fsm-{}-{number}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// With `source` as `a.rs`.
    pub fn of(source: impl AsRef<[u8]>) -> Self {
        Self::new().with("a.rs", source)
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn command(&self, words: &str) -> Command {
        command(&self.0, words)
    }

    pub fn run(&self, words: &str) -> Run {
        self.feed(words, "")
    }

    pub fn feed(&self, words: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(words).stdin(Stdio::piped()).spawn().unwrap();
        // The program may rightly stop before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

pub fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-fsm"));
    command.current_dir(folder).args(words.split_whitespace()).env("NO_COLOR", "1");
    command.env_remove("CARGO_TERM_COLOR").stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    /// Standard output has these pieces, in this order.
    #[track_caller]
    pub fn prints(self, pieces: &[&str]) -> Self {
        assert_in_order(&self.out, pieces);
        self
    }

    /// Standard error has these pieces, in this order.
    #[track_caller]
    pub fn reports(self, pieces: &[&str]) -> Self {
        assert_in_order(&self.err, pieces);
        self
    }

    /// What follows `start`, in each line of standard output that has it.
    pub fn lines_after(&self, start: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(start)).collect()
    }
}

#[track_caller]
fn assert_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("{piece:?} is missing or out of order in:\n{text}");
        };
        rest = after;
    }
}
