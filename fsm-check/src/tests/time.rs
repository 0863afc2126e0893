//! Claims that rest on timers, frames and the queue, and those that cannot be decided.

use super::compiled;
use fsm_chart::Diagnostic;
use fsm_chart::diagnostic::Severity;

fn verdict(claim: &str, body: &str) -> Option<Diagnostic> {
    let source = format!(
        "#[fsm(allow(all))] machine M {{ events {{ A, B, Key(u8) }} assert {claim}; {body} }}"
    );
    compiled(&source).diagnostics.pop()
}

#[track_caller]
fn proved(claim: &str, body: &str) {
    assert!(verdict(claim, body).is_none(), "{:?}", verdict(claim, body));
}

#[track_caller]
fn says(severity: Severity, claim: &str, body: &str, words: &str) {
    let found = verdict(claim, body).expect("it is proved");
    assert!(found.severity == severity && found.message.ends_with(words), "{found:?}");
}

#[track_caller]
fn refuted(claim: &str, body: &str, words: &str) {
    says(Severity::Error, claim, body, words);
}

#[track_caller]
fn open(claim: &str, body: &str, words: &str) {
    says(Severity::Warning, claim, body, words);
}

const NO_WAY: &str = "right from the start, no way leads there";

#[test]
fn a_guarded_after_can_be_spent() {
    let gate =
        |timer: &str| format!("state Down {{ on A => Up; }} state Up {{ {timer} => Down; }}");
    let trace = "following `A`, `after 5s if free` (guard false), no way leads there";
    refuted("can_reach Down", &gate("after 5s if free"), trace);
    proved("can_reach Down", &gate("every 5s if free"));
    proved("can_reach Down", &gate("when free for 5s"));
    proved("can_reach Down", &gate("after 5s if is_in!(Up)"));
}

#[test]
fn two_guards_on_one_variable_may_cover_each_other() {
    let fork = |second: &str| {
        format!(
            "state S(a: bool = f(), b: bool = f()) {{ after 1s if *a => T; after 1s if {second} => T; }} state T;"
        )
    };
    open("can_reach T", &fork("!*a"), "two equal timers can both be false");
    refuted("can_reach T", &fork("*b"), "(guard false), no way leads there");
}

#[test]
fn lengths_add_up_across_states() {
    let relay = |limit: &str| {
        format!(
            "state Race {{
                after {limit} => Race;
                state First {{ after 20ms => Second; }} state Second {{ after 30ms => Last; }} state Last;
            }}"
        )
    };
    proved("can_reach Last", &relay("51ms"));
    refuted("never Last", &relay("51ms"), "following `after 20ms`, `after 30ms`");
    // At the same instant, the one written first wins.
    refuted("can_reach Last", &relay("50ms"), NO_WAY);
    proved("never Last", &relay("50ms"));
}

#[test]
fn timers_race_across_regions() {
    let race = |fuse: &str, run: &str| {
        format!(
            "parallel state P {{
                state Q {{ state Lit {{ after {fuse} => Blown; }} state Blown; }}
                state R {{ state Near {{ {run} => Far; }} state Far; }}
            }}"
        )
    };
    proved("never Blown && Near", &race("3s", "after 2s"));
    refuted("never Blown && Near", &race("2s", "after 3s"), "following `after 2s`");
    proved("can_reach Far", &race("3s", "after 2s if is_in!(Lit)"));
    refuted("can_reach Far", &race("2s", "after 3s if is_in!(Lit)"), NO_WAY);
}

#[test]
fn a_way_can_be_missed_by_waiting_too_long() {
    let body = "state S { after 3s => Lost; state X { on A => Y; } state Y { after 2s => Won; } }
        state Won; final state Lost;";
    refuted("can_reach Won", body, &format!("{NO_WAY} if too much time has passed"));
    proved("can_reach Won", &body.replace("final state Lost;", "state Lost { on B => S; }"));
}

#[test]
fn a_reset_that_is_sure_holds_a_timer_off() {
    let watchdog =
        |code: &str| format!("state S {{ 't: after 2s => T; every 1s do {{ {code} }} }} state T;");
    proved("never T", &watchdog("reset!('t)"));
    refuted("can_reach T", &watchdog("reset!('t)"), NO_WAY);
    open("never T", &watchdog("if c { reset!('t) }"), "the conditional `reset!('t)` in `S`");
}

#[test]
fn a_plain_raise_always_happens() {
    let bounce = |code: &str| {
        format!("state S {{ on A => T; }} state T {{ enter {{ {code} }} on Key(1) => S; }}")
    };
    proved("never T", &bounce("raise!(Key(1))"));
    refuted("can_reach T", &bounce("raise!(Key(1))"), NO_WAY);
    proved("can_reach T", &bounce("raise!(Key(2))"));
    proved("can_reach S", &bounce("if c { raise!(Key(1)) }"));
    for claim in ["never T", "can_reach T"] {
        open(claim, &bounce("if c { raise!(Key(1)) }"), "the conditional `raise!(Key(1))` in `T`");
        open(claim, &bounce("for _ in all { raise!(Key(1)) }"), "`raise!(Key(1))` in `T`");
        open(claim, &bounce("raise!(Key(n))"), "the payload of a raised or deferred `Key`");
    }
}

#[test]
fn a_when_that_is_sure_goes_before_those_polled_later() {
    let both = |first: &str| {
        format!(
            "parallel state P {{
                state Q {{ state X {{ when {first} => Y; }} state Y; }}
                state R {{ state V {{ when is_in!(X) => W; }} state W {{ on A => P; }} }}
            }}"
        )
    };
    proved("never W", &both("true"));
    refuted("can_reach W", &both("is_in!(V)"), NO_WAY);
    refuted("never W", &both("c"), "following `when is_in!(X)`");
}

#[test]
fn a_state_has_to_last_until_the_call_returns() {
    let flash = "state S { after 1s => T; } state T { when true => S; }";
    open("can_reach T", flash, "in the middle of an `update`, and moves on");
    refuted("never T", flash, "following `after 1s`");
}

#[test]
fn a_deferred_event_comes_whether_it_is_wanted_or_not() {
    let body = "state S { defer A; on B => T; } state T { on A => U; } final state U;";
    refuted("can_reach T", body, "following `A`, no way leads there");
    proved("can_reach S", "state S { on _ => T; } state T { defer _ for 1s; after 2s => S; }");
}

#[test]
fn a_payload_has_one_value() {
    let body = "state S { on Key(0..=9) => S; on Key(5) => T; } state T;";
    refuted("can_reach T", body, NO_WAY);
    proved("can_reach T", &body.replace("Key(5)", "Key(5..=10)"));
}

#[test]
fn a_computed_duration_matters_only_in_a_race() {
    let race =
        "state S { after d => T; after 1s => U; } state T { on A => S; } state U { on A => S; }";
    open("never T", race, "the computed duration of `after d` in `S`");
    open("can_reach U", race, "the computed duration of `after d` in `S`");
    proved("can_reach T || U", race);
    proved("can_reach T", "state S { after d => T; } state T { after e => S; }");
    refuted("never T", "state S { after d => T; } state T;", "following `after d`");

    let blinking =
        "state S { after d => T; state X { after 1s => Y; } state Y { after e => X; } } state T;";
    proved("can_reach T", blinking);
    open("can_reach T", &blinking.replace("e => X", "e => S"), "in `S`");
}
