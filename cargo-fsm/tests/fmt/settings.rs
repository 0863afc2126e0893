//! rustfmt, and the project's settings for it.

use crate::support::{Run, Scratch};
use crate::{MESSY, TIDY, project};

const CALL: &str = "fsm! { machine M { state A { enter { launch(first_stage, second_stage) } } } }";

#[test]
fn width_and_indentation_hold_for_the_machine_and_its_rust() {
    let expected = "fsm! {
  machine M {
    state A {
      enter {
        launch(
          first_stage,
          second_stage,
        )
      }
    }
  }
}";
    let settings = "max_width = 40\nuse_small_heuristics = \"Max\"\ntab_spaces = 2\n";
    assert_eq!(project(settings).format(CALL), expected);
    let with_tabs = project(&format!("{settings}hard_tabs = true"));
    assert_eq!(with_tabs.format(CALL), expected.replace("  ", "\t"));
    let wider = project(&settings.replace("40", "41")).format(CALL);
    assert!(wider.contains("\n        launch(first_stage, second_stage)\n"), "{wider}");
}

#[test]
fn the_nearest_settings_apply() {
    let scratch = project("").with("b/.rustfmt.toml", "tab_spaces = 2");
    let scratch = scratch.with("a.rs", MESSY).with("b/c/d.rs", MESSY);
    let narrow = TIDY.replace("    ", "  ");
    scratch.run("fmt a.rs b").exits(0);
    assert_eq!((scratch.read("a.rs"), scratch.read("b/c/d.rs")), (TIDY.to_owned(), narrow.clone()));
    assert_eq!(scratch.feed("fmt --stdin b/not/saved.rs", MESSY).exits(0).out, narrow);
}

#[test]
fn settings_that_would_change_tokens_are_not_applied() {
    let scratch = project("use_field_init_shorthand = true\nnewline_style = \"Windows\"");
    let formatted = scratch.format("fsm! { machine M { enter{f(((P{x:x})))} state A; } }");
    assert!(formatted.contains("\n        enter { f(((P { x: x }))) }\n"), "{formatted}");
}

#[test]
fn rustfmt_s_heuristics_may_be_off() {
    let formatted = project("use_small_heuristics = \"Off\"\ntab_spaces = 2").format(MESSY);
    assert_eq!(formatted, TIDY.replace("    ", "  "));
}

#[test]
fn a_project_can_turn_formatting_off() {
    assert_eq!(project("disable_all_formatting = true").format(MESSY), MESSY);
}

#[test]
fn the_edition_is_the_package_s() {
    // `gen` is a keyword from 2024 on, so rustfmt refuses it then.
    let source = "fsm! { machine M { enter { let gen=1; } state A; } }";
    for (edition, expected) in [("2021", "let gen = 1;"), ("2024", "let gen=1;")] {
        let scratch = project("")
            .with("Cargo.toml", format!("[workspace.package]\nedition = \"{edition}\""))
            .with("heir/Cargo.toml", "[package]\nedition.workspace = true")
            .with("own/Cargo.toml", format!("[package]\nedition = \"{edition}\""));
        for package in ["heir", "own"] {
            let words = format!("fmt --stdin {package}/src/lib.rs");
            scratch.feed(&words, source).exits(0).prints(&[expected]);
        }
    }
}

fn run_with(scratch: &Scratch, rustfmt: &str) -> Run {
    scratch.command("fmt a.rs").env("RUSTFMT", rustfmt).output().unwrap().into()
}

#[test]
fn a_missing_rustfmt_is_named() {
    let scratch = project("").with("a.rs", MESSY);
    let run = run_with(&scratch, "no-such-rustfmt").exits(1);
    run.reports(&["`no-such-rustfmt` is not installed", "rustup component add rustfmt"]);
    assert_eq!(scratch.read("a.rs"), MESSY);
}

#[test]
fn settings_that_rustfmt_refuses_are_reported() {
    let scratch = project("max_width = \"wide\"").with("a.rs", MESSY);
    scratch.run("fmt a.rs").exits(1).reports(&["rustfmt failed", "max_width"]);
    assert_eq!(scratch.read("a.rs"), MESSY);
}

/// Formats `a.rs` with a shell script in the place of rustfmt.
#[cfg(unix)]
fn run_with_script(scratch: &Scratch, script: &str) -> Run {
    // A program that this process wrote could still be open in the child of another test's thread.
    let mut install = std::process::Command::new("sh");
    install.args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$0\" > mock && chmod +x mock", script]);
    assert!(install.current_dir(&scratch.0).status().unwrap().success());
    run_with(scratch, "./mock")
}

#[cfg(unix)]
#[test]
fn a_file_takes_few_processes_however_many_pieces_it_has() {
    let state = |n| format!("state S{n} {{ on Go if a=={n} do {{ b( {n} );c( ); }} }}");
    let states: String = (0..100).map(state).collect();
    let scratch = project("").with("a.rs", format!("fsm! {{ machine M {{ {states} }} }}"));
    run_with_script(&scratch, "echo >> calls; exec rustfmt \"$@\"").exits(0);
    assert!(scratch.read("a.rs").contains("on Go if a == 99 do {\n                b(99);\n"));
    assert!(scratch.read("calls").lines().count() <= 5);
}

#[cfg(unix)]
#[test]
fn other_tokens_from_rustfmt_never_reach_the_file() {
    let scratch = project("").with("a.rs", MESSY);
    run_with_script(&scratch, "rustfmt \"$@\" | sed 's/tick/tock/'").exits(0);
    assert_eq!(scratch.read("a.rs"), TIDY.replace("tick(1)", "tick( 1 )"));
}

#[cfg(unix)]
#[test]
fn a_rustfmt_that_formats_nothing_is_reported() {
    let scratch = project("").with("a.rs", MESSY);
    let script = "[ $1 = --print-config ] && exec rustfmt \"$@\"; echo out of order >&2; exit 1";
    run_with_script(&scratch, script).exits(1).reports(&["rustfmt failed: out of order"]);
    assert_eq!(scratch.read("a.rs"), MESSY);
}

#[cfg(unix)]
#[test]
fn an_edit_made_meanwhile_is_not_lost() {
    let scratch = project("").with("a.rs", MESSY);
    let run = run_with_script(&scratch, "echo edited > a.rs; exec rustfmt \"$@\"");
    run.exits(1).reports(&["it changed while it was being formatted"]);
    assert_eq!(scratch.read("a.rs"), "edited\n");
}
