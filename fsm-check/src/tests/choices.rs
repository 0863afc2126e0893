//! The checks on `match`, `if`, bindings and `reset!`.

use super::claims::{are_apart, claims};
use super::transitions::in_state;
use super::{compiled, expect};

const EITHER: &str = "=> if c { T } else { U }";
const OR_STAY: &str = "=> match m { 0 => T, _ => do {} }";

#[test]
fn the_outcomes_of_a_choice_do_not_stand_in_each_others_way() {
    for trigger in
        ["on A", "on _ if g", "after 1s", "every 1s", "when g", "when g for 1s", "always"]
    {
        in_state(&format!("{trigger} => match m {{ 0 => T, 1 => T, 2 => do {{}}, _ {EITHER} }}"));
    }
    in_state(&format!("final state F; done {EITHER}"));
}

#[test]
fn a_mistake_of_a_whole_choice_is_reported_once() {
    in_state(&format!("on A {EITHER} /*duplicate_transition*/on A {OR_STAY}"));
    in_state(&format!("on _ {OR_STAY} /*unreachable_transition*/on A {EITHER}"));
    in_state(&format!("always {OR_STAY} /*unreachable_transition*/always if g {EITHER}"));
    in_state(&format!(
        "final state F; done {OR_STAY} /*unreachable_transition*/done if g {EITHER}"
    ));
    in_state(&format!("/*unreachable_transition*/on A {EITHER} state X {{ on A {OR_STAY} }}"));
}

#[test]
fn a_level_on_one_arm_does_not_excuse_the_others() {
    let allowed = "#[fsm(allow(all))]";
    in_state(&format!(
        "ignore _; /*unreachable_transition*/on A => match m {{ {allowed} 0 => T, _ => U }}"
    ));
    in_state(&format!("ignore _; {allowed} on A {EITHER}"));
}

#[test]
fn a_timer_beats_another_only_if_every_outcome_ends_the_state() {
    in_state(&format!("after 1s {EITHER} /*unreachable_transition*/after 2s {EITHER}"));
    in_state(&format!("after 1s {EITHER} /*duplicate_transition*/after 1s do {{}}"));
    in_state(&format!("when g {EITHER} /*duplicate_transition*/when g => T;"));
    in_state(&format!("after 1s {OR_STAY} after 1s => U;"));
    in_state(&format!("every 1s {OR_STAY} after 2s => U;"));
    in_state(&format!("when g {OR_STAY} when g => U;"));
    let child = |mark: &str| format!("state X {{ {mark}after 2s => U; }}");
    in_state(&format!(
        "every 1s => if c {{ T }} else {{ X }} {}",
        child("/*unreachable_transition*/")
    ));
    in_state(&format!("every 1s => if c {{ X }} else {{ do {{}} }} {}", child("")));
}

#[test]
fn each_outcome_is_a_way_in_and_a_way_out() {
    expect(
        "deny(unhandled_event)",
        "events { A } state S { on A => match m { 0 => do {}, 1 => T, _ => F } }
        state T { on A => if c { do {} } else { S } } final state F;",
    );
    expect(
        "",
        "events { A } state S { on A => T; }
        state /*dead_end*/T { on A => if c { do { a() } } else { do { b() } } }",
    );
}

#[test]
fn already_there_holds_for_each_outcome() {
    in_state("always => if c { T } else { X } on A => U; state X { on B => U; }");
    in_state("always => if c { X } else { Y } state X { on B => U; } state Y { on B => U; }");
    in_state(
        "always => if c { T } else { Y } state X { /*unreachable_transition*/on B => U; } state Y;",
    );
    in_state(&format!("always {EITHER} /*unreachable_transition*/on A => U;"));
    claims(
        "assert /*claim*/never X; state S { always => if c { T } else { X } state X; } state T;",
    );
    claims(
        "assert never X; state S { always => if c { T } else { Y } state X; state Y; } state T;",
    );
}

#[test]
fn a_choice_loops_only_if_every_outcome_does() {
    let loops = |body: &str| expect("allow(dead_end)", body);
    let back = "state T { always => S; }";
    let found =
        loops(&format!("state S {{ /*endless_loop*/always => if c {{ T }} else {{ S }} }} {back}"));
    assert!(found[0].notes[0].contains("by `always` (`if c`: `then`) to `T`"), "{found:?}");
    loops(&format!("state S {{ /*endless_loop*/always {OR_STAY} }} {back}"));
    loops(&format!("state S {{ always {EITHER} }} {back} state U;"));
    loops(&format!("state S {{ always => if c {{ U }} else {{ T }} }} {back} state U;"));
    loops(&format!("state S {{ always {OR_STAY} }} state T;"));
    loops(&format!("state S {{ after 0s {OR_STAY} }} {back}"));
    loops("state S { done => if c { S } else { do {} } final state F; }");
    loops("state S { /*endless_loop*/done => if c { S } else { F } final state F; }");
}

#[test]
fn a_guard_with_a_binding_is_unknown_but_for_its_other_clauses() {
    in_state("on A if let n = f() => T; on A => U;");
    let apart = |guard: &str| {
        are_apart(&format!("on A if {guard} => Y;"), "", "on B if is_in!(X) => W;", "")
    };
    assert!(apart("let Some(n) = f() && is_in!(V)"));
    assert!(apart("!is_in!(W) && let Some(n) = match m { _ => f() } && n > 0"));
    assert!(!apart("let Some(n) = f()"));
    assert!(!apart("let false = is_in!(V)"));
}

#[test]
fn the_conditions_of_a_choice_are_evaluated_like_guards() {
    let apart =
        |choice: &str| are_apart(&format!("on A => {choice}"), "", "on B if is_in!(X) => W;", "");
    let sound = [
        "if is_in!(V) && c { Y } else { X }",
        "if is_in!(W) { X } else if c { Y } else { X }",
        "if let Some(n) = f() && is_in!(V) { Y } else { X }",
        "match m { Fire if is_in!(V) => Y, _ => X }",
        "match m { _ if is_in!(W) => X, Fire => Y, _ => X }",
        "match m { Fire | Hold if is_in!(W) => X, Fire => Y, _ => X }",
        "match m { M::Fire(n) if is_in!(W) => X, all @ M::Fire(0) => Y, _ => X }",
    ];
    for choice in sound {
        assert!(apart(choice), "{choice}");
    }
    let leaky = [
        "if c { X } else { Y }",
        "if is_in!(W) && c { X } else { Y }",
        "match m { Fire if is_in!(W) => X, _ => Y }",
        "match m { Fire if is_in!(W) => X, Fire | Hold => Y, _ => X }",
        "match m { M::Fire(0) if is_in!(W) => X, M::Fire(n) => Y, _ => X }",
    ];
    for choice in leaky {
        assert!(!apart(choice), "{choice}");
    }
}

#[test]
fn regions_choose_each_for_itself() {
    assert!(!are_apart(
        "on A => if c { Y } else { X }",
        "on _ => X;",
        "on A => if c { V } else { W }",
        "on _ => V;"
    ));
}

#[test]
fn a_counterexample_names_the_arm() {
    let found = expect(
        "allow(all)",
        "assert /*claim*/never U; state S { every 1s => match pick() { Jab => S, Run => if c { S } else { U } } } state U;",
    );
    let step = "`every 1s` (`match pick()`: `Run, else`)";
    assert!(found[0].message.ends_with(&format!("following {step}")), "{found:?}");
    assert_eq!(found[0].notes[1], format!("{step} leads to U"));
}

#[test]
fn an_outcome_that_stays_uses_up_the_timer() {
    let machine = |mark: &str, timer: &str| {
        claims(&format!("assert {mark}can_reach T; state S {{ {timer} 1s {OR_STAY} }} state T;"))
    };
    machine("/*claim*/", "after");
    machine("", "every");
    claims(&format!(
        "assert /*claim*/never U; state S {{ after 1s {OR_STAY} after 2s => U; }} state T; state U;"
    ));
}

#[test]
fn a_timer_that_is_reset_beats_nothing() {
    let reset = "on A do { reset!('t) }";
    in_state(&format!("'t: after 1s => T; after 2s => U; {reset}"));
    in_state(&format!("'t: after 1s => T; after 1s => U; {reset}"));
    in_state(&format!("'t: when c for 1s => T; when c for 1s => U; {reset}"));
    in_state(&format!("'t: every 1s => X; state X {{ after 2s => U; {reset} }}"));
    in_state(&format!("after 1s => T; 't: /*unreachable_transition*/after 2s => U; {reset}"));
    in_state("'t: after 1s => T; /*unreachable_transition*/after 2s => U;");
    claims(&format!(
        "assert /*claim*/never U; state S {{ 't: after 1s => Y; {reset} state X {{ after 2s => U; }} state Y; }} state U;"
    ));
}

#[test]
fn a_spent_timer_comes_again_after_a_reset() {
    // `Z` follows only if the timer fires twice.
    let fires_twice = |x: &str, y: &str, w: &str| {
        let source = format!(
            "#[fsm(allow(all))] machine M {{
                events {{ A, B }} assert never Z;
                state S {{
                    't: after 1s => if is_in!(W) {{ Z }} else {{ Y }}
                    state X {{ {x} }} state Y {{ {y} on A => W; }} state W {{ {w} }} state Z;
                }}
            }}"
        );
        !compiled(&source).diagnostics.is_empty()
    };
    assert!(!fires_twice("", "", ""));
    assert!(!fires_twice("on B do { reset!('t) }", "", ""));
    assert!(fires_twice("exit { reset!('t) }", "", ""));
    assert!(fires_twice("", "on B => W do { reset!('t) }", ""));
    for code in [
        "enter { reset!('t) }",
        "update { reset!('t) }",
        "on B do { reset!('t) }",
        "on B try { reset!('t); } => W;",
    ] {
        assert!(fires_twice("", "", code), "{code}");
    }
    claims(
        "assert can_reach Y; state S { 't: after 1s => Y; state X; state Y { on A => X do { reset!('t) } } }",
    );
}

#[test]
fn the_checks_know_only_one_start() {
    expect("start_in", "assert never U; state S { after 1s => S; } state /*unreachable_state*/U;");
}

#[test]
fn a_choice_covers_its_event_of_an_existing_enum() {
    let source = "#[fsm(deny(unhandled_event))] machine M {
        events: Input; state S { on A => if c { S } else { do {} } }
    }";
    let compiled = compiled(source);
    assert!(compiled.diagnostics.is_empty());
    assert_eq!(compiled.machines[0].coverage[0].events.len(), 1);
}
