//! Diagrams of machines that run others, and which machine a `run` is taken to mean.

use crate::support::{KNIGHT, Scratch};
use std::collections::HashSet;

/// A child with one state.
fn child(name: &str, state: &str) -> String {
    format!("#[fsm(child)] machine {name} {{ state {state}; }}")
}

const PARENT: &str = "machine M { state S { run kid: some::Kid<u8>(); } }";
const CLOSED: &str = r#"state "machine some#58;#58;Kid#60;u8>" as S_kid"#;

#[test]
fn a_child_is_drawn_inside_its_state_to_any_depth() {
    let run = Scratch::of(KNIGHT).run("graph a.rs --machine Knight").exits(0).prints(&[
        "\n        state Light {",
        "\n            state \"run swing#58; Attack(tuning.light)\" as Light_about",
        "\n            state \"machine Attack\" as Attack {",
        "\n                [*] --> WindUp",
        "\n                    state \"machine Blink\" as Blink {",
        "\n                        Lit --> Dark: after 50ms",
        "\n                Attack_any --> Parried: Parry",
        "state \"machine Attack\" as Attack_2 {",
        "Lit_2 --> Dark_2: after 50ms",
        "\n        Light --> Heavy: done",
    ]);
    assert_eq!(run.out.matches("stateDiagram").count(), 1);
}

#[test]
fn shows_run_forward_and_keep_but_no_field_for_the_child() {
    let scratch = Scratch::of(KNIGHT);
    scratch.run("graph a.rs --machine Knight").exits(0).prints(&[
        "\"charge#58; u8<br>run swing#58; moves#58;#58;Attack(tuning.heavy)<br>forward Parry | Button if",
        "Heavy_any --> Heavy_again: Feint",
        "H* Before (keep)",
    ]);
    let run = scratch.run("graph a.rs --machine Knight --format dot").exits(0).prints(&[
        "subgraph \"cluster_Light\"",
        "run swing: Attack(tuning.light)",
        "subgraph \"cluster_Attack\"",
        "forward Parry | Button if *charge &lt; 3",
        "H* Before (keep)",
        "\"Voice_groan\" [label=<machine Sound>",
    ]);
    assert!(!run.out.contains(">swing: "));
}

#[test]
fn no_two_nodes_of_a_graph_share_a_name() {
    let run = Scratch::of(KNIGHT).run("graph a.rs --format dot").exits(0);
    let nodes = run.out.lines().filter(|line| line.contains(" [label=<"));
    let names: Vec<_> = nodes.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(names.iter().filter(|name| name.starts_with("\"Lit")).count(), 4);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
}

#[test]
fn the_nearest_machine_of_the_name_is_the_child() {
    let [near, far, abroad] = ["Near", "Far", "Abroad"].map(|state| child("Kid", state));
    let shows = |own: String, piece: &str| {
        let scratch = Scratch::of(own).with("b.rs", format!("fsm! {{ {abroad} }}"));
        for options in ["", "--machine M"] {
            scratch.run(&format!("graph a.rs b.rs {options}")).exits(0).prints(&[
                "state S {",
                piece,
                "\n    }",
            ]);
        }
    };
    shows(format!("fsm! {{ {far} }} fsm! {{ {PARENT} {near} }}"), "        [*] --> Near");
    shows(format!("fsm! {{ {far} }} fsm! {{ {PARENT} }}"), "        [*] --> Far");
    shows(
        format!("fsm! {{ {PARENT} machine Kid {{ state NoChild; }} }}"),
        "        [*] --> Abroad",
    );
    shows(format!("fsm! {{ {far} }} fsm! {{ {near} }} fsm! {{ {PARENT} }}"), CLOSED);
}

#[test]
fn a_child_that_is_missing_or_faulty_is_a_box() {
    Scratch::of(format!("fsm! {{ {PARENT} }}")).run("graph a.rs").exits(0).prints(&[CLOSED]);
    let faulty = format!("fsm! {{ {PARENT} {} }}", child("Kid", "A { always => Lost; }"));
    let run = Scratch::of(faulty).run("graph a.rs --machine M").exits(0).prints(&[CLOSED]);
    assert_eq!(run.err, "");
}

#[test]
fn a_machine_is_never_drawn_inside_itself() {
    let runs = |name, other| {
        format!("#[fsm(child)] machine {name} {{ state S {{ run kid: {other}(); }} }}")
    };
    let source = format!("fsm! {{ {} {} {} }}", runs("A", "B"), runs("B", "A"), runs("C", "x::C"));
    let run = Scratch::of(source).run("graph a.rs").exits(0);
    assert_eq!(run.out.matches(" as S_kid\n").count(), 3);
}

#[test]
fn children_that_double_at_each_level_are_closed_in_the_end() {
    let level = |n: usize| {
        let run = format!("run kid: L{}();", n + 1);
        format!("#[fsm(child)] machine L{n} {{ state A {{ {run} }} state B {{ {run} }} }}")
    };
    let source = format!("fsm! {{ {} }}", (0..20).map(level).collect::<String>());
    let run = Scratch::of(source).run("graph a.rs --machine L0 --format dot").exits(0);
    assert!(run.out.contains("<b>machine L5</b>") && !run.out.contains("<b>machine L15</b>"));
}
