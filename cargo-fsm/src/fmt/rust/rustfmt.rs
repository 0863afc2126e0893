//! The program rustfmt, as it is set up for one folder.

use super::edition;
use crate::error::{Error, Result};
use crate::fmt::style::Style;
use serde::Deserialize;
use std::cell::Cell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The edition of a file for which nothing names one.
const LATEST_EDITION: &str = "2024";

/// Whitespace of one kind, and none of the rewrites that would change tokens or comments.
const OVERRIDES: [(&str, &str); 21] = [
    ("newline_style", "Unix"),
    ("hard_tabs", "false"),
    ("reorder_imports", "false"),
    ("reorder_modules", "false"),
    ("reorder_impl_items", "false"),
    ("imports_granularity", "Preserve"),
    ("group_imports", "Preserve"),
    ("remove_nested_parens", "false"),
    ("match_arm_leading_pipes", "Preserve"),
    ("merge_derives", "false"),
    ("use_try_shorthand", "false"),
    ("use_field_init_shorthand", "false"),
    ("condense_wildcard_suffixes", "false"),
    ("hex_literal_case", "Preserve"),
    ("float_literal_trailing_zero", "Preserve"),
    ("format_strings", "false"),
    ("wrap_comments", "false"),
    ("normalize_comments", "false"),
    ("normalize_doc_attributes", "false"),
    ("format_code_in_doc_comments", "false"),
    ("error_on_line_overflow", "false"),
];

pub struct Rustfmt {
    pub style: Style,
    /// Whether the project has turned formatting off.
    pub is_disabled: bool,
    /// Where it runs, from which it finds its `rustfmt.toml` and rustup its toolchain.
    folder: PathBuf,
    arguments: Vec<String>,
    /// Whether it has formatted anything yet.
    is_proven: Cell<bool>,
}

/// What `--print-config` says.
#[derive(Deserialize)]
struct Settings {
    max_width: usize,
    tab_spaces: usize,
    hard_tabs: bool,
    edition: String,
    disable_all_formatting: bool,
    #[serde(flatten)]
    others: toml::Table,
}

impl Rustfmt {
    pub fn of(folder: &Path) -> Result<Self> {
        // It looks for its settings from the folder of the file named, which need not exist.
        // Under `use_small_heuristics = "Off"` it has widths that it cannot print.
        let question =
            ["--print-config", "current", "./lib.rs", "--config=use_small_heuristics=Max"];
        let printed = run(folder, &question.map(String::from), "")?;
        let settings = toml::from_str::<Settings>(&String::from_utf8_lossy(&printed.stdout));
        let settings = settings.map_err(|_| failure(&printed))?;
        // It prints 2015 where `rustfmt.toml` is silent, and no `async` machine could be read in that.
        let stated = Some(settings.edition).filter(|it| it != "2015");
        let edition = edition::of(folder).or(stated).unwrap_or(LATEST_EDITION.to_owned());
        let mut arguments = vec!["--edition".to_owned(), edition];
        // Naming only those that differ spares an older or a stable rustfmt the options that it lacks.
        let overrides =
            OVERRIDES.iter().filter(|&&(name, wanted)| match settings.others.get(name) {
                Some(toml::Value::String(value)) => value != wanted,
                Some(toml::Value::Boolean(value)) => value.to_string() != wanted,
                _ => name == "hard_tabs",
            });
        let overrides: Vec<_> = overrides.map(|(name, value)| format!("{name}={value}")).collect();
        arguments.extend(["--config".to_owned(), overrides.join(",")]);
        Ok(Self {
            style: Style {
                max_width: settings.max_width,
                tab_spaces: settings.tab_spaces.max(1),
                hard_tabs: settings.hard_tabs,
            },
            is_disabled: settings.disable_all_formatting,
            folder: folder.to_owned(),
            arguments,
            is_proven: Cell::new(false),
        })
    }

    /// It is `None` if rustfmt refuses this Rust, and an error if rustfmt would refuse any.
    pub fn format(&self, rust: &str) -> Result<Option<String>> {
        let output = run(&self.folder, &self.arguments, rust)?;
        if !output.status.success() && !self.is_proven.get() {
            let trial = run(&self.folder, &self.arguments, "fn f() {}\n")?;
            if !trial.status.success() {
                return Err(failure(&trial));
            }
        }
        self.is_proven.set(true);
        Ok(String::from_utf8(output.stdout).ok().filter(|_| output.status.success()))
    }
}

fn run(folder: &Path, arguments: &[String], input: &str) -> Result<Output> {
    let program = program();
    let attempt = || {
        let mut command = Command::new(&program);
        command.current_dir(folder).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let stdin = child.stdin.take();
        std::thread::scope(|scope| {
            // If it stops reading, its status says why.
            scope.spawn(|| stdin.map(|mut it| it.write_all(input.as_bytes())));
            child.wait_with_output()
        })
    };
    attempt().map_err(|cause: io::Error| {
        let message = match cause.kind() {
            io::ErrorKind::NotFound => format!("`{}` is not installed", program.display()),
            _ => format!("cannot run `{}`: {cause}", program.display()),
        };
        Error::new(format!("{message}, and formatting needs it"))
            .help("run `rustup component add rustfmt`, or name the program in `RUSTFMT`")
    })
}

/// As for `cargo fmt`, `RUSTFMT` names another program.
fn program() -> PathBuf {
    let named = std::env::var_os("RUSTFMT").filter(|it| !it.is_empty());
    let named = PathBuf::from(named.unwrap_or("rustfmt".into()));
    // It runs in another folder, where a relative path would lead elsewhere.
    let is_path = named.components().count() > 1;
    std::path::absolute(&named).ok().filter(|_| is_path).unwrap_or(named)
}

fn failure(output: &Output) -> Error {
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = match complaint.trim() {
        "" => format!("it gave no answer ({})", output.status),
        complaint => complaint.to_owned(),
    };
    Error::new(format!("rustfmt failed: {cause}"))
        .help("see that `rustfmt` works here, and that its `rustfmt.toml` is valid")
}
