//! Finding machines in files and folders.

mod cfg;
mod modules;
mod packages;

use crate::support::{AWKWARD, Scratch, toggle};

fn manifest(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n")
}

/// A package that no folder above it can take for a member.
fn package() -> Scratch {
    Scratch::new().with("Cargo.toml", manifest("game") + "[workspace]\n")
}

fn file(name: &str) -> String {
    format!("fsm! {{ {} }}", toggle(name))
}

#[test]
fn finds_every_invocation_and_nothing_else() {
    let [a, b, c, d, e, f, g, h, no] = ["A", "B", "C", "D", "E", "F", "G", "H", "No"].map(toggle);
    let source = format!(
        r##"
        use fsm_core::{{fsm, fsm as chart}};
        fsm! {{ {a} {b} }}
        ::fsm_core::fsm!({c});
        mod outer {{ mod inner {{ fsm![{d}]; }} }}
        impl Thing {{ fn make<T>() -> [u8; 2] {{ let _ = || {{ fsm_core::fsm! {{ {e} }} }}; }} }}
        cfg_if! {{ if #[cfg(unix)] {{ fsm /* spaced */ ! {{ {f} }} }} }}
        chart! {{ {g} }}
        macro_rules! whole {{ () => {{ fsm! {{ {h} }} }} }}
        // fsm! {{ {no} }}
        /* fsm! {{ {no} }} */
        /// fsm! {{ {no} }}
        const TEXT: [&str; 3] = ["fsm! {{ {no} }}", r#"fsm! {{ {no} }}"#, stringify!(fsm! {{ {no} }})];
        not_fsm! {{ {no} }}
        fn compare(fsm: u8) -> bool {{ fsm != (3) }}
        "##
    );
    let run = Scratch::of(source).run("graph a.rs").exits(0);
    assert_eq!(run.lines_after("### "), ["A", "B", "C", "D", "E", "F", "G", "H"]);
    assert_eq!(run.err, "");
}

#[test]
fn a_named_folder_gives_all_but_hidden_files_and_build_output() {
    let folder = Scratch::new()
        .with("Cargo.toml", "not a manifest")
        .with("src/lib.rs", file("Lib"))
        .with("src/target/mod.rs", file("Aim"))
        .with("src/notes.txt", file("Notes"))
        .with("examples/demo.rs", file("Demo"))
        .with("target/debug/out.rs", file("Built"))
        .with("elsewhere/CACHEDIR.TAG", "")
        .with("elsewhere/out.rs", file("Built"))
        .with(".git/old.rs", file("Hidden"))
        .with("tool/Cargo.toml", "[package]")
        .with("tool/main.rs", file("Tool"));
    assert_eq!(folder.run("graph .").exits(0).lines_after("### "), ["Demo", "Lib", "Aim", "Tool"]);
    assert_eq!(folder.run("graph .git target").lines_after("### "), ["Hidden", "Built"]);
}

#[test]
fn says_so_outside_a_package() {
    Scratch::new().run("check").exits(1).reports(&["no `Cargo.toml`", "name a file or folder"]);
}

#[test]
fn reads_a_file_once_however_often_it_is_named() {
    Scratch::of(file("A")).run("check a.rs . ./a.rs").exits(0).reports(&["checked 1 machine:"]);
}

#[test]
fn picks_a_machine_by_name_or_path() {
    let broken = "machine Broken { state A { on Nope => Nowhere; } }";
    let (door, lamp) = (file("Door"), toggle("Lamp"));
    let scratch = Scratch::of(format!(
        "mod hall {{ {door} }} fn yard() {{ {door} }} fsm! {{ {broken} {lamp} }}"
    ));
    assert_eq!(scratch.run("graph a.rs --machine Lamp").exits(0).err, "");
    scratch.run("check a.rs -m Broken").exits(1).reports(&["Nowhere", "checked 1 machine:"]);
    scratch.run("sim a.rs -m Door").exits(1).reports(&["hall::Door at a.rs:1", "yard::Door"]);
    scratch.run("sim a.rs -m yard::Door").exits(0).prints(&["yard::Door at a.rs:1"]);
    scratch.run("graph a.rs -m lamp").exits(1).reports(&["no machine `lamp`", "mean `Lamp`?"]);
    scratch.run("check a.rs -m Window").exits(1).reports(&["choose from `Door`, `Broken`, `Lamp`"]);
}

#[test]
fn names_each_cause_and_goes_on() {
    let scratch = Scratch::new()
        .with("a.rs", b"// caf\xe9\nfsm! {}")
        .with("b.rs", "fsm! {\n    machine Open {\n}")
        .with("c.rs", "fsm! { machine Typo { state A { after 1s => B; } } }")
        .with("d.rs", "macro_rules! m { ($n:ident) => { fsm! { machine $n { state A; } } } }")
        .with("e.rs", file("Fine"))
        .with("f.rs", format!("fsm!{}{};", "(".repeat(20_000), ")".repeat(20_000)))
        .with("g.rs", "/// Old line endings.\rfsm! {}\r")
        .with("unrelated.rs", "fn unfinished( {");
    for command in ["graph", "check", "sim"] {
        let run = scratch.run(&format!("{command} gone.rs .")).exits(1).reports(&[
            "cannot read `gone.rs`",
            "cannot read `a.rs`",
            "UTF-8",
            "this `{` is never closed",
            "b.rs:1:6",
            "unknown state `B`",
            "`macro_rules!` fragments",
            "d.rs:1:34",
            "nest more than 512 deep",
            "carriage return",
        ]);
        assert!(!run.err.contains("unrelated"));
        assert!(command == "check" || run.out.contains("Flip"), "{run:?}");
    }
}

#[test]
fn fragments_alone_do_not_fail_a_check() {
    let scratch =
        Scratch::of("macro_rules! m { ($s:ident) => { fsm! { machine M { state $s; } } } }");
    scratch.run("check a.rs").exits(0).reports(&["warning", "fragments", "checked 0 machines"]);
    scratch.run("graph a.rs -m M").exits(1).reports(&["fragments", "no machine was found"]);
}

#[test]
fn having_no_machine_fails_all_but_a_check() {
    let scratch = Scratch::of("fn main() {}");
    scratch.run("check a.rs").exits(0).reports(&["warning: no machine was found in `a.rs`"]);
    scratch.run("graph a.rs").exits(1).reports(&["error: no machine was found in `a.rs`"]);
    scratch.run("sim a.rs").exits(1).reports(&["error: no machine was found in `a.rs`"]);
}

#[test]
fn windows_files_give_the_same_results() {
    let source = format!("{AWKWARD}\nfsm! {{ machine 门 {{ state 开 {{ after 1s => 关; }} }} }}");
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (clean, saved) = (Scratch::of(&source), Scratch::of(windows(&source)));
    let script = "# 注释\nset x.距离 <= 40 = true\n\n看见\nwait 1s\n";
    for words in ["graph a.rs", "graph a.rs -f dot", "check a.rs", "sim a.rs"] {
        let expected = clean.feed(words, script).exits(1).reports(&["unknown state `关`"]);
        assert_eq!(saved.feed(words, windows(script)), expected);
    }
}

#[test]
fn a_comment_that_a_carriage_return_does_not_end_is_reported() {
    let machine = file("A");
    for source in [format!("// Hello.\r{machine}\r"), format!("mod a {{\r// Hello.\r{machine}\r}}")]
    {
        Scratch::of(source).run("check a.rs").exits(1).reports(&["carriage return", "LF or CRLF"]);
    }
    let hides_module =
        package().with("src/lib.rs", "// Hello.\rmod a;\r").with("src/a.rs", &machine);
    hides_module.run("check").exits(1).reports(&["carriage return"]);
    for source in [format!("/* Hello. */\r{machine}\r"), format!("// One\rcomment.\n{machine}\n")] {
        assert_eq!(Scratch::of(source).run("check a.rs").exits(0).err, "checked 1 machine: ok\n");
    }
}

#[cfg(unix)]
#[test]
fn follows_links_without_going_round() {
    let scratch = Scratch::new().with("src/a.rs", file("A")).with("common/b.rs", file("B"));
    for (target, link) in [("../common", "b"), (".", "loop"), ("gone", "c.rs"), ("gone", ".#a.rs")]
    {
        std::os::unix::fs::symlink(target, scratch.0.join("src").join(link)).unwrap();
    }
    let run = scratch.run("check src").exits(1);
    run.reports(&["cannot read `src/c.rs`", "checked 2 machines: 1 error"]);
}
