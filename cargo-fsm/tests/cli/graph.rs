//! The text of diagrams. `renderers` checks what Mermaid and Graphviz make of it.

use crate::support::{AWKWARD, DUELIST, GUNNER, SENTRY, Scratch, toggle};

#[test]
fn mermaid_shows_nesting_guards_timers_and_both_ends() {
    let expected = r#"stateDiagram-v2
    [*] --> Alive
    state Alive {
        [*] --> Patrol
        Patrol
        state "Search" as Search
        Search: spot#58; Point
        Chase
        Stunned
        state "anywhere in Alive" as Alive_any
        Alive_any --> Stunned: Hit(damage)
        Patrol --> Chase: when body.sees(world.player)
        Patrol --> Search: Noise { at }
        Search --> Patrol: after 5s
        Chase --> Patrol: when !body.sees(world.player) for 2s
        Stunned --> Chase: after 500ms
    }
    Dead
    Dead --> [*]
    Alive --> Dead: Hit(damage) if damage >= body.health
    classDef pseudo fill:none,stroke-dasharray:4 3
    class Alive_any pseudo
"#;
    assert_eq!(Scratch::of(SENTRY).run("graph a.rs").exits(0).out, expected);
}

#[test]
fn mermaid_shows_regions_history_and_forks() {
    Scratch::of(GUNNER).run("graph a.rs").exits(0).prints(&[
        "all regions run at once",
        "state Legs {",
        "Air: defer Jump for 100ms",
        "state Arms {",
        "on Fire if !gun.loaded() / raise Empty",
        "Reloading --> Ready: done",
        r#"state "H* Back" as Back"#,
        "<<fork>>",
        "Playing: Playing (parallel)",
        "Gunner_any --> Paused: goto",
        "\n    Playing_any --> Playing_again: Respawn",
        "\n    Playing_any_fork --> Air\n    Playing_any_fork --> Reloading",
        "\n    Paused --> Back: Resume",
    ]);
}

#[test]
fn mermaid_divides_flat_regions() {
    let source = "fsm! { machine M { parallel state P { state A { state A1; } state B; } } }";
    Scratch::of(source).run("graph a.rs").exits(0).prints(&["}\n        --\n        B\n    }"]);
}

#[test]
fn shows_named_initial_states_defaults_and_loops() {
    let source = "fsm! { machine M { events { A, B } initial Deep;
        state First { on A => First; on B => external First; }
        state Outer { history Last => Deep; state Shallow; state Deep { on A => Outer; } }
    } }";
    Scratch::of(source).run("graph a.rs").exits(0).prints(&[
        "[*] --> Deep",
        "[*] --> Shallow",
        "Deep --> Outer_again: A",
        "Last --> Deep: at first",
        "First --> First: A<br>B (external)",
    ]);
}

#[test]
fn a_choice_is_a_point_with_one_arrow_in_and_one_out_for_each_outcome() {
    let scratch = Scratch::of(DUELIST);
    let run = scratch.run("graph a.rs").exits(0).prints(&["state Guard_choice <<choice>>"]);
    let lines = run.out.lines().map(str::trim);
    let arrows = lines.filter(|line| line.contains("-->") && line.contains("Guard_choice"));
    assert_eq!(
        arrows.collect::<Vec<_>>(),
        [
            "Guard --> Guard_choice: every 400ms => match brain.pick() — Picks a move.",
            "Guard_choice --> Swing: Move#58;#58;Jab",
            "Guard_choice --> Guard: Move#58;#58;Run, if cornered",
            "Guard_choice --> Guard_choice_stay: #95;",
            "Guard_choice --> Waiting: Move#58;#58;Run, else",
        ]
    );
    scratch.run("graph a.rs -f dot").exits(0).prints(&[
        r#""Down_choice" [label="", shape=diamond"#,
        r#""Down" -> "Down_choice""#,
        r#""Down_choice" -> "Asleep" [label=" then "]"#,
    ]);
}

#[test]
fn a_frames_choice_lies_inside_it_unless_every_outcome_leaves() {
    let source = "fsm! { machine M { events { A, B }
        parallel state P {
            on A => if a { Out } else { Gone };
            on B => match b { 0 => P, 1 => external [L, R], 2 => do { raise!(A) }, _ => do {} }
            state L; state R;
        }
        state Out; state Gone;
    } }";
    let run = Scratch::of(source).run("graph a.rs").exits(0).prints(&[
        "\n        state P_any_choice <<choice>>",
        "\n    state P_choice <<choice>>",
        "P --> P_choice: A => if a",
        "P_any_choice --> P_again: 0",
        "P_any_choice --> P_any_choice_fork: 1 (external)",
        "P_any_choice --> P_any_choice_stay: 2 / raise A",
        "P_any_choice --> P_any_choice_stay: #95;",
    ]);
    assert_eq!(run.out.matches(r#"state "stay""#).count(), 1);
}

#[test]
fn shows_catch_labels_resets_bindings_and_try() {
    Scratch::of(DUELIST).run("graph a.rs").exits(0).prints(&[
        "Waiting: on Taunt / reset 'bored",
        "Duelist_any --> Down: catch Mishap#58;#58;Tripped",
        "Waiting --> Asleep: 'bored#58; after 30s",
        "Waiting --> Fighting: when let Some(foe) = brain.nearest() && foe.is_armed()",
        "Waiting --> Talking: Dial(host) try { .. }",
    ]);
    let source = "fsm! { machine M { events { A, B }
        state S { 'a: every 1s do {} on A try { reset!('a); }; ignore B if let Some(_) = b; }
    } }";
    let lines = "on A try { .. } / reset 'a<br>ignore B if let Some(#95;) = b";
    Scratch::of(source).run("graph a.rs").exits(0).prints(&[lines]);
}

#[test]
fn renames_only_what_mermaid_would_misread() {
    Scratch::of(AWKWARD).run("graph a.rs").exits(0).prints(&[
        r#"state "end" as s_end"#,
        r#"state "note" as s_note {"#,
        r#"state "default" as s_default"#,
        "巡逻 --> node: 看见 if x.距离 <= 40",
    ]);
}

#[test]
fn dot_has_clusters_and_keeps_machines_apart() {
    let source = format!("{SENTRY} fsm! {{ {} {} }}", toggle("A"), toggle("B"));
    Scratch::of(source).run("graph a.rs --format dot").exits(0).prints(&[
        "digraph \"Sentry, A, B\" {",
        "subgraph \"cluster_Alive\"",
        "\"Dead\" [label=<Dead>, peripheries=2]",
        ">= body.health",
        "\"Off\" -> \"On\"",
        "\"Off_2\" [label=<Off>]",
        "\"Off_2\" -> \"On_2\"",
    ]);
}

#[test]
fn options_choose_format_direction_and_docs() {
    let scratch = Scratch::of(GUNNER);
    for (file, start) in [("x.dot", "digraph"), ("x.md", "### Gunner"), ("x.mmd", "stateDiagram")] {
        assert_eq!(scratch.run(&format!("graph a.rs -o {file}")).exits(0).out, "");
        assert!(std::fs::read_to_string(scratch.0.join(file)).unwrap().starts_with(start));
    }
    scratch.run("graph a.rs -o gone/x.dot").exits(1).reports(&["cannot write `gone/x.dot`"]);
    scratch.run("graph a.rs --direction right").prints(&["direction LR"]);
    scratch.run("graph a.rs --direction right -f dot").prints(&["rankdir=LR"]);
    scratch.run("graph a.rs").prints(&["Nothing moves."]);
    assert!(!scratch.run("graph a.rs --no-docs").exits(0).out.contains("Nothing moves."));
}

#[test]
fn never_overwrites_source() {
    let scratch = Scratch::of(SENTRY).with("b.rs", SENTRY).with("c.txt", SENTRY);
    for (input, file) in [("a.rs", "./a.rs"), (".", "a.rs"), ("a.rs", "b.rs"), ("c.txt", "c.txt")] {
        scratch.run(&format!("graph {input} -o {file}")).exits(1).reports(&["would overwrite"]);
        assert_eq!(std::fs::read_to_string(scratch.0.join(file)).unwrap(), SENTRY);
    }
}

#[test]
fn a_dash_is_standard_output() {
    let scratch = Scratch::of(SENTRY);
    scratch.run("graph a.rs -o -").exits(0).prints(&["stateDiagram"]);
    assert!(!scratch.0.join("-").exists());
}

#[test]
fn refuses_to_name_a_file_as_a_picture_that_it_is_not() {
    let scratch = Scratch::of(SENTRY);
    for (file, options, remedy) in [
        ("x.png", "", "dot -Tpng -o x.png"),
        ("x.JPG", "-f svg", "`.svg`"),
        ("x.svg", "-f dot", "leave out --format"),
    ] {
        scratch.run(format!("graph a.rs -o {file} {options}").trim()).exits(1).reports(&[remedy]);
        assert!(!scratch.0.join(file).exists());
    }
}

#[test]
fn draws_a_machine_that_a_lint_denies() {
    let scratch = Scratch::of("fsm! { machine M { state A; state Lost; } }");
    scratch.run("graph a.rs").exits(0).prints(&["Lost"]);
}
