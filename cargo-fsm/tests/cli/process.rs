//! Arguments, exit codes and pipes.

use crate::support::{GUNNER, Run, Scratch};
use std::process::Stdio;

#[test]
fn runs_alone_or_under_cargo() {
    let scratch = Scratch::new().with("fsm/a.rs", GUNNER);
    assert_eq!(scratch.run("fsm graph fsm").exits(0), scratch.run("graph fsm"));
    scratch.run("fsm --help").exits(0).prints(&["Usage: cargo fsm", "graph", "check", "sim"]);
    scratch.run("fsm --version").exits(0).prints(&[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn wrong_arguments_exit_with_two() {
    let scratch = Scratch::of(GUNNER);
    scratch.run("graph a.rs --format png").exits(2).reports(&["mermaid", "dot", "svg"]);
    scratch.run("fsm").exits(2).reports(&["Usage: cargo fsm"]);
}

#[test]
fn cargo_term_color_decides_for_both_outputs() {
    let scratch = Scratch::of("fsm! { machine M { state A { always => B; } } }");
    let run = |words: &str, settings: &[(&str, &str)]| {
        let mut command = scratch.command(words);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(settings.iter().copied());
        Run::from(command.output().unwrap())
    };
    let (colour, force) = ("CARGO_TERM_COLOR", ("CLICOLOR_FORCE", "1"));
    for (settings, is_coloured) in [
        (&[(colour, "always")][..], true),
        (&[(colour, "always"), ("NO_COLOR", "1")], true),
        (&[(colour, "never"), force], false),
        (&[(colour, "auto"), force], true),
        (&[(colour, "auto")], false),
        (&[], false),
    ] {
        let [help, usage, problem] = ["--help", "--nope", "check a.rs"].map(|it| run(it, settings));
        for text in [help.out, usage.err, problem.err] {
            assert_eq!(text.contains('\x1b'), is_coloured, "{settings:?}: {text}");
        }
    }
    let json = "check a.rs --format json";
    assert_eq!(run(json, &[(colour, "always")]), run(json, &[]));
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let scratch =
        Scratch::of(GUNNER).with("b.rs", "fsm! { machine M { state A { always => B; } } }");
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let cases = [
        ("graph a.rs", 0),
        ("sim a.rs", 0),
        ("graph .", 1),
        ("sim .", 1),
        ("check b.rs", 1),
        ("check b.rs --format json", 1),
    ];
    for (words, code) in cases {
        let run = Run::from(scratch.command(words).stdout(closed()).output().unwrap()).exits(code);
        assert!(code == 1 || run.err.is_empty(), "{run:?}");
        let both = scratch.command(words).stdout(closed()).stderr(closed()).output().unwrap();
        Run::from(both).exits(code);
    }
}
