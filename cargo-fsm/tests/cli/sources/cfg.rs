//! `--cfg`, `--features`, and what is taken without them.

use crate::support::Scratch;

const PARTS: [(&str, &str); 11] = [
    ("Alpha", "feature = \"a\""),
    ("Beta", "feature = \"b\""),
    ("Gamma", "feature = \"c\""),
    ("Lacking", "not(feature = \"a\")"),
    ("Testing", "test"),
    ("Shipped", "not(test)"),
    ("Linux", "target_os = \"linux\""),
    ("Mac", "target_os = \"macos\""),
    ("Win", "windows"),
    ("Never", "any(false, all(test, any()))"),
    ("Always", "any(test, all(true))"),
];

fn with_parts() -> Scratch {
    let states = PARTS.map(|(name, condition)| format!("#[cfg({condition})] state {name};"));
    Scratch::of(format!("fsm! {{ machine M {{ state First; {} }} }}", states.concat()))
}

/// The parts that are left out of the diagram.
fn left_out(scratch: &Scratch, flags: &[&str]) -> String {
    let output = scratch.command("graph a.rs").args(flags).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let diagram = String::from_utf8(output.stdout).unwrap();
    let names = PARTS.iter().map(|(name, _)| *name).filter(|name| !diagram.contains(name));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn only_what_is_decided_is_left_out() {
    let scratch = with_parts();
    for (flags, expected) in [
        (&[][..], "Never"),
        (&["--cfg", "test"], "Shipped Never"),
        (&["--cfg", "not(test)"], "Testing Never"),
        (&["--cfg", "target_os=\"linux\""], "Mac Win Never"),
        (&["--cfg", "feature=\"a\"", "--cfg", "feature = \"c\""], "Beta Lacking Never"),
        (&["--features", "b"], "Alpha Gamma Never"),
        (&["--features", "a,c"], "Beta Lacking Never"),
        (&["--features", "a b", "-F", "c"], "Lacking Never"),
        (&["--features", ""], "Alpha Beta Gamma Never"),
        (&["--features", "b", "--cfg", "feature=\"c\""], "Alpha Never"),
    ] {
        assert_eq!(left_out(&scratch, flags), expected, "{flags:?}");
    }
}

#[test]
fn features_imply_others_as_the_manifest_says() {
    let manifest = "[package]\nname = \"game\"\n[features]\ndefault = [\"c\"]
        all = [\"a\", \"b/std\", \"all\"]\nweak = [\"dep:a\", \"b?/std\"]";
    let scratch = with_parts().with("Cargo.toml", manifest);
    for (flags, expected) in [
        (&[][..], "Never"),
        (&["--features", "weak"], "Alpha Beta Never"),
        (&["--features", "game/all"], "Lacking Never"),
        (&["--features", "all", "--no-default-features"], "Gamma Lacking Never"),
        (&["--no-default-features"], "Alpha Beta Gamma Never"),
    ] {
        assert_eq!(left_out(&scratch, flags), expected, "{flags:?}");
    }
    let broken = scratch.with("Cargo.toml", "[features");
    broken.run("check a.rs --features a").exits(1).reports(&["cannot read", "Cargo.toml"]);
}

#[test]
fn a_malformed_flag_is_refused() {
    for flag in ["a=b", "all(a)", "a,b", "\"", "true"] {
        with_parts().run(&format!("check a.rs --cfg {flag}")).exits(2).reports(&["name=\"value\""]);
    }
}

const ALTERNATIVES: &str = "fsm! { machine M {
    events { Go }
    state Idle { on Go => Busy(#[cfg(fast)] 1); }
    #[cfg(fast)] state Busy(speed: u8) { after 1ms => Idle; }
    #[cfg(not(fast))] state Busy { after 9s => Idle; }
} }";

#[test]
fn of_parts_that_cannot_be_together_the_first_is_shown() {
    let scratch = Scratch::of(ALTERNATIVES);
    for command in ["graph", "sim"] {
        scratch.run(&format!("{command} a.rs")).exits(0).reports(&["`fast` as set", "`--cfg`"]);
    }
    scratch.run("graph a.rs").prints(&["after 1ms"]);
    assert_eq!(scratch.run("graph a.rs --cfg not(fast)").exits(0).prints(&["after 9s"]).err, "");
    scratch.feed("sim a.rs --cfg not(fast)", "Go").exits(0).prints(&["Busy"]);
    assert_eq!(scratch.run("check a.rs --deny-warnings").exits(0).err, "checked 1 machine: ok\n");
}

#[test]
fn check_reports_what_some_build_would_and_nothing_else() {
    let source = |one: &str, other: &str, target: &str| {
        Scratch::of(format!(
            "fsm! {{ machine M {{ events {{ Go }} state B {{ on Go => A; }} state A {{
                #[cfg({one})] on Go => B; #[cfg({other})] on Go => {target};
            }} }} }}"
        ))
    };
    for (one, other) in [
        ("x", "not(x)"),
        ("all(x, y)", "not(any(x, z))"),
        ("unix", "windows"),
        ("panic = \"abort\"", "panic = \"unwind\""),
    ] {
        source(one, other, "B").run("check a.rs --deny-warnings").exits(0);
    }
    let typo = source("x", "not(x)", "C").run("check a.rs").exits(1);
    typo.reports(&["unknown state `C`", "`x` as unset", "1 error"]);
    let both = source("x", "y", "B");
    both.run("check a.rs").exits(1).reports(&["duplicate", "`x` as set, `y` as set", "1 error"]);
    both.run("check a.rs --cfg not(y)").exits(0);
}

#[test]
fn a_whole_machine_is_switched_too() {
    let scratch = Scratch::of(
        "fsm! { #[cfg(test)] machine M { final state Fake; } #[cfg(not(test))] machine M { final state Real; }
        #[cfg(false)] machine Old { nonsense } }",
    );
    scratch.run("graph a.rs").exits(0).prints(&["Fake", "Real"]);
    scratch.run("check a.rs --cfg test").exits(0).reports(&["checked 1 machine: ok"]);
    scratch.run("sim a.rs --cfg test").exits(0).prints(&["Fake"]);
    scratch.run("graph a.rs -m Old").exits(1).reports(&["`Old` is switched off"]);
}
