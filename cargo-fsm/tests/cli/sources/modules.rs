//! Which files of a package are read.

use super::{file, package};
use crate::support::{Run, Scratch};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

/// Each rule by which rustc finds a file, with decoys where a wrong rule would look.
const TREE: [(&str, &str); 29] = [
    (
        "src/lib.rs",
        r#"pub mod flat; pub(crate) mod nested; mod r#type;
        #[path = "../outside/named.rs"] #[allow(unused)] pub(crate) mod renamed;
        mod inline { mod deep { mod leaf; } }
        #[cfg_attr(one, path = "sys/one.rs")]
        #[cfg_attr(not(one), cfg_attr(two, allow(unused), path = r"sys/two.rs"))]
        mod sys;
        #[cfg_attr(one, path = "sys")] #[cfg_attr(not(one), path = "flat")] mod either { mod both; }
        macro_rules! items { ($($item:item)*) => { $($item)* } }
        items! { mod wrapped; }
        // mod decoy;
        const TEXT: [&str; 2] = ["mod decoy;", stringify!(mod decoy;)];"#,
    ),
    (
        "src/flat.rs",
        r#"mod child; #[path = "sibling.rs"] mod sibling;
        mod inline { #[path = "pathed.rs"] mod pathed; }
        #[path = "moved"] mod moved { mod within; }
        mod told { #![path = "moved"] mod inner; }
        fn body() { mod local { #[path = "in_block.rs"] mod in_block; } }
        mod with { include!("parts/part.in"); }
        std::include!(concat!(env!("CARGO_MANIFEST_DIR"), "/outside/", "whole.rs"),);"#,
    ),
    ("src/flat/child.rs", ""),
    ("src/flat/both.rs", ""),
    ("src/flat/inline/pathed.rs", ""),
    ("src/sibling.rs", ""),
    ("src/moved/within.rs", ""),
    ("src/moved/inner.rs", ""),
    ("src/local/in_block.rs", ""),
    ("src/parts/part.in", "mod included;"),
    ("src/parts/included.rs", ""),
    ("src/nested/mod.rs", "mod child;"),
    ("src/nested/child.rs", ""),
    ("src/type.rs", ""),
    ("src/inline/deep/leaf.rs", ""),
    ("src/sys.rs", ""),
    ("src/sys/one.rs", ""),
    ("src/sys/two.rs", ""),
    ("src/sys/both.rs", ""),
    ("src/wrapped.rs", ""),
    ("outside/named.rs", "mod beside;"),
    ("outside/beside.rs", ""),
    ("outside/whole.rs", ""),
    ("outside/named/beside.rs", ""),
    ("src/decoy.rs", ""),
    ("src/child.rs", ""),
    ("src/renamed.rs", ""),
    ("src/flat/sibling.rs", ""),
    ("src/flat/with/included.rs", ""),
];

fn real(scratch: &Scratch, path: &str) -> PathBuf {
    scratch.0.join(path).canonicalize().unwrap()
}

fn read_by_rustc(scratch: &Scratch, flag: &str) -> Vec<PathBuf> {
    let mut rustc = Command::new("rustc");
    rustc.args([
        "src/lib.rs",
        "--edition=2024",
        "--crate-type=lib",
        "--emit=dep-info=-",
        "--cfg",
        flag,
    ]);
    rustc.current_dir(&scratch.0).env("CARGO_MANIFEST_DIR", &scratch.0);
    let rules = Run::from(rustc.output().unwrap()).exits(0).out;
    let files = rules.lines().filter_map(|line| line.strip_suffix(':'));
    files.map(|path| real(scratch, &path.replace("\\ ", " "))).collect()
}

#[test]
fn reads_the_files_that_rustc_does() {
    // Each file has a machine with a warning, which tells that it was read.
    let machine = "#[cfg(false)] fsm! { machine M { state A { after 1s => B; } state B; } }";
    let add = |scratch: Scratch, (path, code)| scratch.with(path, format!("{code}\n{machine}"));
    let scratch = TREE.into_iter().fold(package(), add);
    let builds = ["one", "two", "neither"].map(|flag| read_by_rustc(&scratch, flag));
    let expected = BTreeSet::from_iter(builds.concat());
    assert_eq!(expected.len(), TREE.len() - 6);

    let run = scratch.run("check --format json").exits(0);
    let read = run.out.lines().map(|line| {
        let warning: Value = serde_json::from_str(line).unwrap();
        assert_eq!(warning["code"]["code"], "dead_end", "{line}");
        real(&scratch, warning["spans"][0]["file_name"].as_str().unwrap())
    });
    assert_eq!(Vec::from_iter(read), Vec::from_iter(expected));
}

fn library(code: &str) -> Scratch {
    package().with("src/lib.rs", format!("{code}\n{}", file("Lib")))
}

#[test]
fn a_file_that_every_build_needs_must_be_there() {
    for (code, message) in [
        ("mod gone;", "no file for the module `gone`"),
        ("#[cfg(test)] mod tests {} mod gone;", "no file for the module `gone`"),
        ("#[cfg_attr(false, path = \"lib.rs\")] mod gone;", "no file for the module `gone`"),
        ("#[path = \"gone.rs\"] mod lib;", "gone.rs`"),
        ("include!(\"gone.rs\");", "gone.rs`"),
        ("mod twice;", "`twice` has two files"),
    ] {
        let scratch = library(code).with("src/twice.rs", "").with("src/twice/mod.rs", "");
        scratch.run("check").exits(1).reports(&[message, "lib.rs:1:", "1 machine: 1 error"]);
        scratch.run("graph").exits(1).reports(&[message]).prints(&["Flip"]);
    }
}

#[test]
fn a_file_that_only_some_builds_need_is_missed_with_a_warning() {
    for code in [
        "#[cfg(extra)] mod gone;",
        "#[cfg(extra)] mod outer { mod gone; }",
        "#[cfg(extra)] mod present;",
        "#[cfg_attr(extra, path = \"gone.rs\")] mod empty;",
        "cfg_if! { if #[cfg(extra)] { mod gone; } }",
        "#[cfg(extra)] macro_rules! declare { ($name:ident) => { mod $name; } }",
    ] {
        let scratch = library(code).with("src/present.rs", "mod gone;").with("src/empty.rs", "");
        scratch.run("check").exits(0).reports(&["were not read", "1 machine: 1 warning"]);
        assert_eq!(scratch.run("check --cfg not(extra)").err, "checked 1 machine: ok\n", "{code}");
    }
    library("#[cfg(extra)] mod gone;").run("check --cfg extra").exits(1);
}

#[test]
fn a_generated_file_is_only_noted() {
    let scratch = library("include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));");
    scratch.run("check --deny-warnings").exits(0).reports(&["`include!` at", "is not read"]);
    assert_eq!(scratch.run("graph").exits(0).err, "");
}

#[test]
fn a_file_that_cannot_be_searched_is_reported_once() {
    let scratch = library("mod open; mod latin; #[path = \"open.rs\"] mod again;")
        .with("src/open.rs", "mod hidden; fsm! {")
        .with("src/latin.rs", b"// caf\xe9");
    scratch.run("check").exits(1).reports(&["UTF-8", "never closed", "1 machine: 2 errors"]);
}

#[test]
fn a_circle_of_modules_ends() {
    let scratch = library("#[path = \"../src/lib.rs\"] mod again; include!(\"./lib.rs\");");
    assert_eq!(scratch.run("check").exits(0).err, "checked 1 machine: ok\n");
}
