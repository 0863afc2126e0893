//! The checks on states whose timers a history puts aside.

use super::claims::claims;
use super::expect;

const KEEP: &str = "#[fsm(keep)]";
const NEVER: &str = "/*unreachable_transition*/";

/// A state `P` with a history `H`, which `Out` returns to.
fn resumable(history: &str, items: &str) -> String {
    format!("state P {{ {history} history H; on A => Out; {items} }} state Out {{ on A => H; }}")
}

#[track_caller]
fn lints(history: &str, items: &str) {
    expect("allow(dead_end)", &format!("events {{ A }} {}", resumable(history, items)));
}

/// The `@` marks a transition that is in order only if the history keeps data.
#[track_caller]
fn needs_keep(depth: &str, mark: &str, items: &str) {
    lints(depth, &items.replace('@', mark));
    lints(&format!("{KEEP} {depth}"), &items.replace('@', ""));
}

#[test]
fn a_timer_that_leaves_the_parent_beats_none_that_is_kept() {
    for depth in ["", "deep"] {
        needs_keep(depth, NEVER, "state S { after 1s => Out; @after 2s => S; }");
        needs_keep(depth, NEVER, "state S { every 1s => Out; @when c for 2s => S; }");
        needs_keep(depth, NEVER, "state S { after 1s => Out; state T { @after 2s => T; } }");
        needs_keep(depth, NEVER, "after 1s => Out; state S { @after 2s => S; }");
        needs_keep(depth, NEVER, "@after 2s => P; state S { after 1s => Out; }");
    }
}

#[test]
fn a_timer_that_starts_afresh_beats_none_that_is_kept() {
    needs_keep("deep", NEVER, "every 1s => S; state S { @after 2s => S; }");
    needs_keep("", NEVER, "state S { @after 2s => Out; state T { after 1s => U; } } state U;");
}

#[test]
fn timers_that_are_kept_together_still_beat_each_other() {
    let deep = format!("{KEEP} deep");
    lints(&deep, &format!("state S {{ after 1s => S; {NEVER}after 2s => Out; }}"));
    lints(&deep, &format!("state S {{ after 1s => S; state T {{ {NEVER}after 2s => T; }} }}"));
    lints(&deep, &format!("state S {{ every 1s => T; state T {{ {NEVER}after 2s => T; }} }}"));
    lints(&deep, &format!("after 1s => Out; {NEVER}after 2s => P; state S;"));
    lints(KEEP, &format!("state S {{ state T {{ after 1s => Out; {NEVER}after 2s => T; }} }}"));
}

#[test]
fn a_second_timer_of_the_same_length_fires_on_the_return() {
    needs_keep("", "/*duplicate_transition*/", "state S { after 1s => Out; @after 1s => S; }");
}

#[test]
fn a_proof_knows_that_a_kept_timer_stays_spent() {
    let machine = |history, claim: &str, items| {
        claims(&format!("{claim}; {}", resumable(history, items)));
    };
    let later = "state S { after 1s => Out; after 2s => T; } state T;";
    machine("", "assert never T", later);
    machine(KEEP, "assert /*claim*/never T", later);

    let once = |history: &str, mark: &str, way_back: &str| {
        claims(&format!(
            "assert {mark}can_reach Out;
            state P {{ {history} history H; state S {{ after 1s => Out; }} }}
            state Out {{ on A => {way_back}; }}"
        ));
    };
    once("", "", "H");
    once(KEEP, "/*claim*/", "H");
    once(KEEP, "", "P");
    once(KEEP, "", "S");
}

#[test]
fn a_kept_timer_can_fire_before_a_shorter_one_of_the_parent() {
    let machine = |history: &str, mark: &str| {
        let items = "after 1s => T; state S { after 2s => U; } state T; state U;";
        claims(&format!("assert {mark}never U; {}", resumable(history, items)));
    };
    machine("", "");
    machine(KEEP, "/*claim*/");
}

#[test]
fn a_proof_knows_that_entering_the_parent_clears_the_history() {
    // Only a memory of `Far` leads to its initial state, since `Start` goes straight to `Inner`.
    let machine = |history: &str, mark: &str| {
        claims(&format!(
            "assert {mark}never First;
            state P {{
                {history} history H;
                state Start {{ on A => Inner; }}
                state Far {{ on A => Out; state First; state Inner; }}
                state Side {{ on A => H; }}
            }}
            state Out {{ on A => Side; }}"
        ));
    };
    machine("", "/*claim*/");
    machine(KEEP, "");
}
