//! The checks on states that run a machine.

use super::claims::claims;
use super::{compiled, expect};
use fsm_chart::Diagnostic;

const NEVER: &str = "/*unreachable_transition*/";
const RUN: &str = "run kid: Kid();";

#[track_caller]
fn lints(body: &str) -> Vec<Diagnostic> {
    expect("allow(unused_event)", &format!("events {{ A, Button }} {body}"))
}

/// Lints a state that runs a machine and has these items, and is left by `done`.
#[track_caller]
fn in_runner(items: &str) -> Vec<Diagnostic> {
    lints(&format!("state S {{ {RUN} {items} done => T; }} state T {{ on A => S; }}"))
}

#[test]
fn the_machines_of_the_manual_have_no_findings() {
    let found = compiled(
        "#[fsm(child)]
        machine Attack(wind_up: Duration) {
            events: Input;
            state WindUp { on Parry => Parried; after wind_up => Strike; }
            state Strike { after 100ms => Over; }
            final state Over;
            final state Parried;
        }
        machine Foe {
            events: Input;
            on Hit | Parry => Stunned;
            state Light { run swing: Attack(short); done => Heavy; }
            state Heavy {
                run swing: Attack(long);
                forward Parry;
                ignore Hit if swing.is_in(AttackState::Strike);
                done if swing.is_in(AttackState::Parried) => Stunned;
                done => Light;
            }
            state Stunned { after 1s => Light; }
        }",
    );
    assert!(found.diagnostics.is_empty(), "{:#?}", found.diagnostics);
}

#[test]
fn a_child_is_linted_as_any_machine() {
    expect(
        "child",
        "state S { after 1s => T; } state /*dead_end*/T; state /*unreachable_state*/U;",
    );
}

#[test]
fn a_child_finishes_its_state_and_its_region_only() {
    in_runner("done if c => S;");
    lints(&format!("state S {{ {RUN} done => S; {NEVER}done if c => S; }}"));
    lints(&format!("state P {{ {NEVER}done => P; state S {{ {RUN} }} }}"));
    let regions = |done: &str, second: &str| {
        let first = format!("parallel state Q {{ state R {{ {RUN} }} }}");
        lints(&format!("parallel state P {{ {done}done => P; {first} state V {{ {second} }} }}"));
    };
    regions("", RUN);
    regions("", "state W { on A => F; } final state F;");
    regions(NEVER, "on A => V;");
}

#[test]
fn a_running_child_is_no_dead_end() {
    lints(&format!("state S {{ on A => T; }} state T {{ {RUN} forward _; }}"));
    lints(&format!(
        "parallel state P {{ state Q {{ state X {{ on A => Y; }} state Y; }} state R {{ {RUN} }} }}"
    ));
    lints(&format!("state S {{ {RUN} done => T; }} state /*dead_end*/T;"));
}

#[test]
fn a_loop_is_endless_only_if_it_waits_for_no_child() {
    lints(&format!("state S {{ {RUN} done => T; }} state T {{ always => S; }}"));
    lints(&format!("state S {{ {RUN} after 0s => S; done => F; }} final state F;"));
    let spinning =
        |mark| format!("state S {{ {RUN} {mark}always => T; }} state T {{ always => S; }}");
    lints(&spinning("/*endless_loop*/"));
    lints(&format!("error: E; {}", spinning("")));
}

#[test]
fn forward_is_an_ignore_with_a_guard() {
    in_runner("forward A; on A => T;");
    in_runner("forward _; ignore A; defer Button;");
    in_runner("forward A if c; ignore A if c; forward A;");
    lints(&format!("on A => S; state S {{ {RUN} forward _; }}"));
    let found = in_runner(&format!("ignore Button; {NEVER}forward Button;"));
    assert_eq!(found[0].message, "`forward Button` in `S` is never taken");
    let found = in_runner("forward A; /*duplicate_transition*/forward A;");
    assert_eq!(found[0].message, "duplicate transition: `S` already has `forward A`");
}

#[test]
fn a_forwarded_event_is_used_and_handled() {
    let forwarding = |mark, pattern| {
        let body = format!("events {{ A, B }} state {mark}S {{ {RUN} forward {pattern}; }}");
        expect("deny(unhandled_event), allow(unused_event)", &body);
    };
    forwarding("", "_");
    forwarding("/*unhandled_event*/", "A");
    expect("", &format!("events {{ A, /*unused_event*/B }} state S {{ {RUN} forward A; }}"));
}

#[test]
fn a_child_may_fail_while_it_runs_and_as_it_stops() {
    lints(&format!("error: E; state S {{ {RUN} catch _ => T; }} state T {{ on A => S; }}"));
    lints(&format!(
        "error: E; state S {{ {RUN} done => T; }} state T {{ catch _ => U; }}
        state U {{ {NEVER}catch _ => T; on A => S; }}"
    ));
    // The child's error can end the call before the `always` is tried.
    lints(&format!(
        "error: E; state S {{ {RUN} always => T; on A => S; }} state T {{ on A => S; }}"
    ));
}

#[test]
fn a_proof_allows_for_a_child_that_finishes_or_does_not() {
    let found = claims(&format!(
        "assert /*claim*/never S; assert /*claim*/never T; assert can_reach T;
        state S {{ {RUN} done => T; }} state T {{ on A => S; }}"
    ));
    assert!(found[1].ends_with("can be there following `done`"), "{found:?}");
}

#[test]
fn a_parallel_state_needs_its_other_regions_to_finish_too() {
    let machine = |mark: &str, guard: &str, last: &str| {
        claims(&format!(
            "assert {mark}never T;
            parallel state P {{
                done if {guard} => T;
                state R {{ {RUN} forward B; }}
                state Q {{ {last} state X {{ on A => F; }} final state F; state Y; }}
            }}
            state T;"
        ));
    };
    machine("/*claim*/", "is_in!(F)", "");
    machine("", "is_in!(X)", "");
    // The child can finish in the first stage of the very step that leaves `F`.
    machine("/*claim*/", "is_in!(Y)", "on B if is_in!(F) => Y;");
}

#[test]
fn a_child_can_finish_before_a_done_that_is_waiting() {
    claims(&format!(
        "assert /*claim*/never T;
        parallel state P {{
            state R {{ {RUN} done if is_in!(F) => T; }}
            state Q {{ done => U; final state F; }}
        }}
        state T; state U;"
    ));
}

#[test]
fn a_proof_lets_a_forwarded_event_go_either_way() {
    let machine = |mark: &str, item: &str, claim: &str| {
        claims(&format!(
            "assert {mark}never {claim};
            parallel state P {{
                state Q {{ on A => Y; state X {{ {RUN} {item} }} state Y; }}
                state R {{ state V {{ on A => W; }} state W; }}
            }}"
        ));
    };
    machine("/*claim*/", "forward A;", "X && W");
    machine("/*claim*/", "forward A;", "Y");
    machine("", "forward A if false;", "X && W");
    machine("", "ignore A;", "Y");
}

#[test]
fn a_proof_follows_the_errors_of_a_child() {
    let claimed = |body: String| expect("allow(all)", &format!("events {{ A }} error: E; {body}"));
    let found = claimed(format!(
        "assert /*claim*/never T; state S {{ {RUN} catch _ => T; always => U; }} state T; state U;"
    ));
    assert_eq!(found[0].notes[1], "`run kid: Kid()` fails in S");
    claimed(format!(
        "assert /*claim*/never U; assert never V;
        state S {{ {RUN} on A => T; }} state T {{ catch _ => U; }} state U {{ catch _ => V; }} state V;"
    ));
}
