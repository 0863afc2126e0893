//! The checks on code that can fail, and on `catch`.

use fsm_chart::Diagnostic;
use fsm_chart::diagnostic::Severity;

const NEVER: &str = "/*unreachable_transition*/";

#[track_caller]
fn expect(body: &str) -> Vec<Diagnostic> {
    super::expect("allow(dead_end, unused_event)", &format!("events {{ A, B }} error: E; {body}"))
}

#[track_caller]
fn in_state(items: &str) {
    super::transitions::in_state_of("error: E;", items);
}

#[track_caller]
fn claims(body: &str) -> Vec<Diagnostic> {
    super::expect("allow(all)", &format!("events {{ A, B }} error: E; {body}"))
}

#[test]
fn a_failure_in_the_block_of_a_move_is_late() {
    let found = expect("state S { on A => T do { f()/*late_failure*/?; g()? } } state T;");
    assert_eq!(found[0].severity, Severity::Warning);
    assert!(found[0].help.as_ref().unwrap().contains("`try"));
    in_state("on A => T do { if c { /*late_failure*/return Err(e) } }");
    in_state("on A => if c { do { f()? } } else { T do { f()/*late_failure*/? } }");
    in_state("on A do { f()? } on B try { f()?; } => T do { let g = || h()?; return }");
    in_state("#[fsm(allow(late_failure))] on A => T do { f()? }");
    in_state(
        "on A => match m { #[fsm(allow(late_failure))] 0 => T do { f()? } _ => U do { f()/*late_failure*/? } }",
    );
    expect("#[fsm(allow(late_failure))] state S { on A => S do { f()? } }");
    let denied = "error: E; state S { after 1s => S do { f()/*late_failure*/? } }";
    assert_eq!(super::expect("deny(late_failure)", denied)[0].severity, Severity::Error);
}

#[test]
fn a_catch_behind_one_that_takes_the_same_is_a_mistake() {
    let catches = |items: &str| in_state(&format!("on A do {{ f()? }} {items}"));
    catches("catch E::X if c => T; /*duplicate_transition*/catch E::X if c => U;");
    catches(&format!("catch e => T; {NEVER}catch E::X => if c {{ T }} else {{ U }}"));
    catches(&format!("catch E::X | E::Y(_) => T; {NEVER}catch E::Y(0) => U;"));
    catches(&format!("catch E::X => T; {NEVER}catch E::X if c => U;"));
    catches(
        "catch E::X => T; catch E::Y(0) => T; catch E::Y(n) => T; catch _ if c => T; catch _ => U;",
    );
    catches("catch A => T; catch B => U;");
    let found = expect(&format!(
        "state S {{ enter {{ f()? }} catch E::X do {{}} catch _ do {{}} {NEVER}catch E::Y do {{}} }}"
    ));
    assert_eq!(found[0].severity, Severity::Error);
    assert!(found[0].notes[0].starts_with("`catch _` is written earlier"));
}

#[test]
fn a_catch_that_nothing_sets_off_is_a_warning_and_no_more() {
    let found = expect(&format!("{NEVER}catch _ => T; state S; state T;"));
    assert_eq!(found[0].severity, Severity::Warning);
    let denied = format!("error: E; state S {{ {NEVER}catch _ do {{}} }}");
    assert_eq!(super::expect("deny(all)", &denied)[0].severity, Severity::Error);

    // The error comes when the state has been left, or the machine has finished.
    expect(&format!("state S {{ {NEVER}catch _ => S; exit {{ f()? }} on A => T; }} state T;"));
    expect(&format!(
        "{NEVER}catch _ => S; exit {{ f()? }} state S {{ on A => F; }} final state F {{ enter {{ f()? }} }}"
    ));
    expect(&format!("state S {{ {NEVER}catch _ try {{ f()?; }} do {{}} }}"));
}

#[test]
fn any_code_that_can_fail_sets_off_a_catch() {
    for code in [
        "enter { f()? }",
        "update { bail!() }",
        "on A if f()? => T;",
        "when let Some(n) = f()? => T;",
        "after 1s try { return Err(e); } => T;",
        "on A => match f()? { _ => T }",
        "on A => match m { _ if f()? => T, _ => U }",
        "on A do { f()? }",
        "state X { exit { f()? } on A => Y; } state Y;",
        "state X { on A => H; } state Y { history H; state Z { enter { f()? } } }",
    ] {
        expect(&format!("goto T, U; state S {{ catch _ => U; {code} }} state T; state U;"));
    }
    expect("state S { exit { f()? } on A => T; } state T { catch _ => S; }");
    expect("on A if f()? do {} state S { catch _ => S; }");
    expect("parallel state P { state Q { catch _ do {} } state R { on A do { f()? } } }");
    // One region fails in the step in which the other leaves them both.
    expect(
        "parallel state P { state Q { on A do { f()? } } state R { on A => T; } } state T { catch _ => P; }",
    );
}

#[test]
fn a_catch_that_others_always_get_ahead_of_is_a_warning() {
    let found = expect(&format!(
        "{NEVER}catch _ => S; state S {{ on A do {{ f()? }} catch _ => T; }} state T;"
    ));
    assert_eq!(found[0].severity, Severity::Warning);
    let regions = |outer: &str, first: &str, mark: &str| {
        expect(&format!(
            "on A do {{ f()? }} {outer} parallel state P {{ state Q {{ {first} }} state R {{ {mark}catch _ do {{}} }} }}"
        ))
    };
    regions("", "catch E::X do {}", "");
    regions("catch _ if c do {}", "", "");
    regions("", "catch _ do {}", NEVER);
    assert_eq!(regions("catch _ do {}", "", NEVER)[0].severity, Severity::Warning);
}

#[test]
fn a_catch_is_a_way_out_only_where_an_error_can_come() {
    super::expect(
        "",
        "error: E; catch _ => F; state S { update { f()? } after 1s => T; }
        state T { every 1s do { f()? } after 5s => U; } state /*dead_end*/U; final state F;",
    );
    super::expect("", "error: E; catch _ => F; state S { update { f()? } } final state F;");
}

#[test]
fn a_step_that_can_fail_is_not_sure_to_move() {
    for catch in ["", "catch _ do {}"] {
        in_state(&format!("{catch} after 1s try {{ f()?; }} => T; after 2s => U;"));
        in_state(&format!("{catch} after 1s => match f()? {{ _ => T }} after 1s => U;"));
        in_state(&format!("{catch} always try {{ f()?; }} => T; on A => U;"));
        in_state(&format!("{catch} enter {{ f()? }} always => T; on A => U;"));
    }
    // The event is used up all the same, and a late error does not stop a step.
    in_state(&format!("on A try {{ f()?; }} => T; {NEVER}on A if c => U;"));
    in_state(&format!("exit {{ f()? }} after 1s => T; {NEVER}after 2s => U;"));
    expect(&format!("on B if f()? do {{}} state S {{ always => T; {NEVER}on A => S; }} state T;"));
}

#[test]
fn an_error_is_a_way_out_of_a_loop() {
    expect("state S { always do { f()? } }");
    expect("state S { always try { f()?; } => T; } state T { always => S; }");
    expect("state S { always => T; } state T { enter { f()? } always => S; }");
    expect("state S { every 0s do { raise!(A) } on A do { f()? } catch _ => T; } state T;");
    expect("state S { done try { f()?; } => S; final state F; }");
    expect("catch _ => T; on A do { f()? } state S { /*endless_loop*/after 0s => S; } state T;");
}

#[test]
fn a_caught_error_is_a_path() {
    for code in [
        "enter { f()? }",
        "update { f()? }",
        "on A if f()? do {}",
        "defer A if f()?;",
        "on A if f()? && false => S;",
        "on A try { f()?; } => S;",
        "on A => if f()? { S } else { S }",
        "every 1s do { f()? }",
        "after 1s => S; when f()? for 2s => S;",
        "always => match f()? { _ => X } state X;",
        "when c => match f()? { _ => X } state X;",
        "done if f()? do {} final state F;",
        "goto Y; state X { exit { f()? } } state Y;",
    ] {
        let states = format!("state S {{ {code} }} state T;");
        claims(&format!("assert /*claim*/never T; catch _ => T; {states}"));
        claims(&format!("assert never T; {states}"));
    }
}

#[test]
fn an_error_that_cannot_come_is_no_path() {
    for code in [
        "on A do { f() }",
        "on A if is_in!(T) && f()? => S;",
        "on A if false try { f()?; } => S;",
        "always try { f()?; } => X; state X;",
        "after 1s => S; after 2s do { f()? }",
        "update { f()? } catch _ do { g()? }",
        "update { f()? } catch E::X(_) do {}",
    ] {
        claims(&format!("assert never T; catch E::X(0) => T; state S {{ {code} }} state T;"));
    }
}

#[test]
fn a_catch_comes_before_settling_and_only_the_first_is_taken() {
    let passing =
        "state S { on A => X; } state X { enter { f()? } always => S; catch _ => T; } state T;";
    claims(&format!("assert /*claim*/never T; assert never X; {passing}"));
    claims(
        "assert never Y && W; assert /*claim*/never Y; assert /*claim*/never W; on A do { f()? }
        parallel state P {
            state Q { state X { catch _ if is_in!(V) && c => Y; } state Y; }
            state R { state V { catch _ if is_in!(X) => W; } state W; }
        }",
    );
}

#[test]
fn proofs_leave_out_the_errors_that_end_a_call() {
    let timers = "after 1s try { f()?; } => S; after 2s => T;";
    claims(&format!("assert never T; state S {{ {timers} }} state T;"));
    claims(&format!("assert /*claim*/never T; state S {{ {timers} catch _ do {{}} }} state T;"));
    claims("assert never S; state S { always try { f()?; } => T; catch _ do {} } state T;");
    let done = "done try { f()?; } => T; final state F;";
    claims(&format!("assert never F; state S {{ {done} }} state T;"));
    claims(&format!("assert /*claim*/never F; state S {{ {done} catch _ do {{}} }} state T;"));
}

#[test]
fn can_reach_counts_an_error_only_while_it_can_still_come() {
    let machine = |mark: &str, code: &str| {
        claims(&format!("assert {mark}can_reach T; state S {{ {code} catch _ => T; }} state T;"))
    };
    machine("", "update { f()? }");
    machine("/*claim*/", "enter { f()? }");
    machine("/*claim*/", "after 1s do { f()? }");
    claims(
        "assert /*claim*/can_reach T; state S { after 1s try { f()?; } => T; catch _ do {} } state T;",
    );
    claims(
        "assert can_reach T; state S { 't: after 1s try { f()?; } => T; catch _ do { reset!('t) } } state T;",
    );
}

#[test]
fn a_counterexample_shows_the_error_and_its_catch() {
    let trace = |code: &str, hook: &str| {
        let states = format!("state S {{ {code} }} state T {{ {hook} }} state U;");
        claims(&format!("assert /*claim*/never U; catch E::X => U; {states}")).remove(0)
    };
    let early = trace("on A try { f()?; } => T;", "");
    assert!(early.message.ends_with("following `A`, `catch E::X`"), "{early:?}");
    assert_eq!(early.notes, ["it starts in S", "`A` fails in S", "`catch E::X` leads to U"]);
    assert_eq!(trace("on A => T;", "enter { f()? }").notes[1], "`A` leads to T, with an error");
    assert_eq!(trace("update { f()? }", "").notes[1], "`update` fails in S");
    assert_eq!(trace("enter { f()? }", "").notes[0], "it starts in S, with an error");
}
