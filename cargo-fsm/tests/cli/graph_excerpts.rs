//! `--state` and `--depth`.

use crate::support::{GUNNER, KNIGHT, SENTRY, Scratch, toggle};

#[test]
fn a_state_is_drawn_with_the_arrows_that_enter_and_leave_it() {
    let expected = r#"stateDiagram-v2
    Chase
    Patrol
    Stunned
    Patrol --> Chase: when body.sees(world.player)
    Chase --> Patrol: when !body.sees(world.player) for 2s
    Stunned --> Chase: after 500ms
    classDef pseudo fill:none,stroke-dasharray:4 3
    class Patrol,Stunned pseudo
"#;
    assert_eq!(Scratch::of(SENTRY).run("graph a.rs --state Chase").exits(0).out, expected);
}

#[test]
fn the_last_level_is_closed_and_takes_over_the_arrows_of_what_it_holds() {
    let source = "fsm! { machine M { events { A, B } initial Deep;
        state Outer { ignore B; state Mid { state Deep { on A => Far; } } state Next { on A => Far; on B => Mid; } }
        state Far { on A => Deep; on B => Far; }
    } }";
    let expected = r#"stateDiagram-v2
    [*] --> Outer
    state "Outer" as Outer
    Outer: ignore B<br>(3 states inside)
    Far
    Outer --> Far: A
    Far --> Outer: A
    Far --> Far: B
"#;
    let scratch = Scratch::of(source);
    assert_eq!(scratch.run("graph a.rs --depth 1").exits(0).out, expected);
    scratch.run("graph a.rs --depth 2").exits(0).prints(&["(1 state inside)", "Mid --> Far: A"]);
    assert_eq!(scratch.run("graph a.rs --depth 3").out, scratch.run("graph a.rs").out);
}

#[test]
fn a_choice_that_crosses_the_border_is_kept_whole() {
    let source = "fsm! { machine M { events { A, B }
        state Outer { state One { on A => if a { Two } else { Far }; on B => if b { One } else { Two }; } state Two; }
        state Far;
    } }";
    let scratch = Scratch::of(source);
    let closed = ["Outer --> One_choice: A => if a", "One_choice --> Outer: then", "Far: else"];
    assert!(!scratch.run("graph a.rs --depth 1").exits(0).prints(&closed).out.contains("if b"));
    let entering = ["One --> One_choice: A => if a", "One_choice --> Far: else"];
    assert!(!scratch.run("graph a.rs --state Far").exits(0).prints(&entering).out.contains("if b"));
}

#[test]
fn every_format_has_both_and_depth_counts_from_the_state() {
    let scratch = Scratch::of(GUNNER);
    for format in ["mermaid", "markdown", "dot", "svg"] {
        let shows = |options: &str| {
            let run = scratch.run(&format!("graph a.rs -f {format} {options}")).exits(0);
            ["Legs", "Air", "Arms"].map(|name| run.out.contains(name))
        };
        assert_eq!(shows("--depth 1"), [false, false, false], "{format}");
        assert_eq!(shows("--state Playing --depth 1"), [true, false, true], "{format}");
        assert_eq!(shows("--state Legs"), [true, true, false], "{format}");
    }
}

#[test]
fn a_state_may_be_a_childs_and_machines_that_lack_it_are_left_out() {
    let scratch = Scratch::of(KNIGHT).with("b.rs", format!("fsm! {{ {} }}", toggle("Switch")));
    scratch.run("graph a.rs --machine Knight --state WindUp").exits(0).prints(&["machine Blink"]);
    assert!(scratch.run("graph a.rs b.rs --state Off").exits(0).out.starts_with("stateDiagram"));
}

#[test]
fn says_what_is_wrong_with_a_name_or_a_depth() {
    let scratch = Scratch::of(SENTRY);
    let fails =
        |options: &str, code| scratch.run(&format!("graph a.rs -o x.svg {options}")).exits(code);
    fails("--state Chse", 1).reports(&["there is no state `Chse`", "did you mean `Chase`?"]);
    fails("--state Zzz", 1).reports(&["choose from `Alive`, `Patrol`"]);
    fails("--depth 0", 2).reports(&["from 1 up"]);
    assert!(!scratch.0.join("x.svg").exists());
}
