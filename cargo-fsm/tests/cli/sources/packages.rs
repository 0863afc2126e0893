//! Which packages are read.

use super::{file, manifest, package};
use crate::support::{Run, Scratch};

/// A root package, two more members, and three folders that Cargo does not build.
fn workspace() -> Scratch {
    let members = "[workspace]\nmembers = [\"crates/*\"]\nexclude = [\"crates/old\", \"vendor\"]\n";
    let vendored = "[dependencies]\nabsent = { path = \"../../vendor/absent\" }\n";
    Scratch::new()
        .with("Cargo.toml", manifest("game") + members)
        .with("src/main.rs", file("Game"))
        .with("crates/ai/Cargo.toml", manifest("ai") + vendored)
        .with("crates/ai/src/lib.rs", file("Ai"))
        .with("crates/ui/Cargo.toml", manifest("ui"))
        .with("crates/ui/src/lib.rs", file("Ui"))
        .with("crates/old/Cargo.toml", manifest("old"))
        .with("crates/old/src/lib.rs", file("Old"))
        .with("vendor/absent/Cargo.toml", manifest("absent"))
        .with("vendor/absent/src/lib.rs", file("Vendored"))
        .with("notes/draft.rs", file("Draft"))
}

fn run_in(scratch: &Scratch, folder: &str, words: &str) -> Run {
    scratch.command(words).current_dir(scratch.0.join(folder)).output().unwrap().into()
}

#[test]
fn takes_the_members_that_are_asked_for() {
    let scratch = workspace();
    for (folder, options, expected) in [
        (".", "", &["Ai", "Ui", "Game"][..]),
        ("src", "", &["Ai", "Ui", "Game"]),
        ("crates/ai/src", "", &["Ai"]),
        ("crates/ai", "--workspace", &["Ai", "Ui", "Game"]),
        ("crates/ai", "-p ui", &["Ui"]),
        ("crates/old", "", &["Old"]),
        (".", "-p game", &["Game"]),
        (".", "-p ui --package ai -p ui", &["Ai", "Ui"]),
        (".", "--manifest-path crates/ui/Cargo.toml", &["Ui"]),
        ("crates/old", "--manifest-path ../../Cargo.toml -p ai", &["Ai"]),
    ] {
        let run = run_in(&scratch, folder, &format!("graph -f markdown {options}")).exits(0);
        assert_eq!(run.lines_after("### "), expected, "{options} in {folder}");
    }
    scratch.run("check -p ai").exits(0).reports(&["checked 1 machine: ok"]);
    run_in(&scratch, "crates/ai", "sim -p ui").exits(0).prints(&["Ui at ..", "lib.rs:1"]);
}

#[test]
fn takes_every_kind_of_target() {
    let own_path = "[[bin]]\nname = \"tool\"\npath = \"tools/main.rs\"\n[workspace]\n";
    let scratch = Scratch::new()
        .with("Cargo.toml", manifest("game") + own_path)
        .with("benches/speed.rs", file("Bench"))
        .with("build.rs", file("Build"))
        .with("examples/demo/main.rs", file("Example"))
        .with("src/bin/server.rs", file("Server"))
        .with("src/lib.rs", file("Lib"))
        .with("src/unused.rs", file("Unused"))
        .with("tests/all.rs", file("Test"))
        .with("tools/main.rs", file("Tool"));
    let expected = ["Bench", "Build", "Example", "Server", "Lib", "Test", "Tool"];
    assert_eq!(scratch.run("graph").exits(0).lines_after("### "), expected);
}

#[test]
fn resolves_no_dependency_and_writes_nothing() {
    let dependency = "[dependencies]\nnever-published = \"1\"\n[workspace]\n";
    let scratch = Scratch::new()
        .with("Cargo.toml", manifest("game") + dependency)
        .with("src/lib.rs", file("A"));
    assert_eq!(scratch.run("check").exits(0).err, "checked 1 machine: ok\n");
    assert_eq!(std::fs::read_dir(&scratch.0).unwrap().count(), 2);
}

#[test]
fn says_why_no_package_can_be_read() {
    let scratch = workspace();
    scratch.run("check -p gaem").exits(1).reports(&["no package `gaem`", "mean `game`?"]);
    scratch.run("check -p old").exits(1).reports(&["no package `old`"]);
    scratch.run("check --manifest-path gone/Cargo.toml").exits(1).reports(&["cannot read `gone"]);
    scratch.run("check --manifest-path crates").exits(1).reports(&["Cargo cannot list"]);
    scratch.run("check src -p ai").exits(2).reports(&["cannot be used with"]);
    let broken = scratch.with("Cargo.toml", "[package");
    broken.run("check").exits(1).reports(&["Cargo cannot list", "name a file", "[package"]);
    broken.run("check src").exits(0);
}

#[test]
fn says_which_package_has_no_machine() {
    let scratch = package().with("src/lib.rs", "");
    scratch.run("graph -p game").exits(1).reports(&["no machine was found in `game`"]);
}

#[test]
fn features_are_those_of_the_package_that_compiles_a_file() {
    let features = "[features]\nall = [\"cheats\"]\ncheats = []\n[workspace]\n";
    let machine = "fsm! { machine M { state A; #[cfg(feature = \"cheats\")] state Flying; } }";
    let scratch = Scratch::new()
        .with("game/Cargo.toml", manifest("game") + features)
        .with("game/src/lib.rs", "#[path = \"../../common.rs\"] mod common;")
        .with("common.rs", machine);
    scratch.run("graph --manifest-path game/Cargo.toml -F all").exits(0).prints(&["Flying"]);
}
