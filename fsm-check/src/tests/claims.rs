//! `assert never` and `assert can_reach`.

use super::{expect, rings};

#[track_caller]
pub(super) fn claims(body: &str) -> Vec<String> {
    let found = expect("allow(all)", &format!("events {{ A, B, C, Key(char) }} {body}"));
    found.into_iter().map(|it| it.message).collect()
}

/// Whether `never Y && W` is proved, of two regions that start in `X` and `V`.
#[track_caller]
pub(super) fn are_apart(x: &str, y: &str, v: &str, w: &str) -> bool {
    let source = format!(
        "#[fsm(allow(all))] machine M {{
            events {{ A, B, C, Key(char) }}
            error: E;
            assert never Y && W;
            parallel state P {{
                state Q {{ state X {{ {x} }} state Y {{ {y} }} }}
                state R {{ state V {{ {v} }} state W {{ {w} }} }}
            }}
        }}"
    );
    super::compiled(&source).diagnostics.is_empty()
}

#[test]
fn a_broken_claim_shows_a_shortest_sequence() {
    let found = claims(
        "assert /*claim*/never (Z || F) && !S; assert /*claim*/never S;
        state S { on A => T; on Key('x') => V; }
        state T { on A => U; } state U { on A => Z; }
        state V { always => W; } state W { always => X; } state X { after 2s => Z; }
        state Z; final state F;",
    );
    let false_claim =
        |claim, rest| format!("the claim `{claim}` is false: the machine can be there {rest}");
    assert_eq!(found[0], false_claim("never (Z || F) && !S", "following `Key('x')`, `after 2s`"));
    assert_eq!(found[1], false_claim("never S", "right from the start"));
}

#[test]
fn guards_are_evaluated_as_far_as_the_states_decide() {
    let apart = |guard: &str| {
        are_apart(
            &format!("on A if {guard} => Y;"),
            "on C => X;",
            "on B if is_in!(X) => W;",
            "on C => V;",
        )
    };
    let sound = [
        "!is_in!(W)",
        "is_in!(V) && ready()",
        "ready(|| a || b) && !(is_in!(W) || tired)",
        "is_in!(V) && a || b && !!is_in!(V)",
        "false",
        "a == &&b && is_in!(V)",
        "a == b? && is_in!(V)",
    ];
    for guard in sound {
        assert!(apart(guard), "{guard}");
    }
    let leaky = [
        "true",
        "ready()",
        "is_in!(V) || ready()",
        "a || b && is_in!(V)",
        "is_in!(V) == a",
        "f(is_in!(V))",
        "!(is_in!(W) && a)",
        "if a && is_in!(V) && b { false } else { true }",
        "{ return true; } && is_in!(V)",
    ];
    for guard in leaky {
        assert!(!apart(guard), "{guard}");
    }
}

#[test]
fn regions_take_one_event_together() {
    assert!(!are_apart("on A if is_in!(V) => Y;", "", "on A if is_in!(X) => W;", ""));
    assert!(!are_apart("always if is_in!(V) && a => Y;", "", "always if is_in!(X) && b => W;", ""));
    // Each timer and `when` is a step of its own.
    assert!(are_apart("after 1s if is_in!(V) => Y;", "", "after 1s if is_in!(X) => W;", ""));
    assert!(are_apart("when is_in!(V) && a => Y;", "", "when is_in!(X) && b => W;", ""));
    // Of two that conflict, only the first is taken.
    assert!(are_apart("on A => [Y, V];", "", "on A => [X, W];", ""));
}

#[test]
fn one_payload_is_the_same_for_every_region() {
    let apart = |first: &str, second: &str| {
        let x = format!("on Key({first}) if is_in!(V) => Y;");
        are_apart(&x, "", &format!("on Key({second}) if is_in!(X) => W;"), "")
    };
    assert!(apart("'f'", "'r'"));
    assert!(!apart("'f'", "'\\x66'"));
    assert!(!apart("'f'", "'a'..='z'"));
    assert!(!apart("FIRE", "RELOAD"));
    claims(
        "assert never Y && V; parallel state P {
        state Q { state X { on Key(FIRE) => Y; } state Y; }
        state R { state V { on Key(FIRE) => W; } state W; }
    }",
    );
}

#[test]
fn only_settled_configurations_count() {
    assert!(are_apart("on A => Y;", "always if is_in!(W) => X;", "on B => W;", ""));
    assert!(!are_apart("on A => Y;", "always if is_in!(W) && c => X;", "on B => W;", ""));
    assert!(!are_apart("on A => Y;", "when is_in!(W) => X;", "on B => W;", ""));
    claims("assert never F; state S { done => S; state X { on A => F; } final state F; }");
    claims(
        "assert /*claim*/never F; state S { done if c => S; state X { on A => F; } final state F; }",
    );
    claims("assert /*claim*/never F; state S { on A => F; } final state F;");
}

#[test]
fn a_raised_event_can_come_before_done() {
    let machine = |mark: &str, items: &str, hook: &str| {
        claims(&format!(
            "assert {mark}never Bad;
            state S {{
                done => Good; on B if is_in!(F) => Bad;
                state X {{ {items} }} final state F {{ {hook} }}
            }}
            state Good; state Bad;"
        ))
    };
    machine("", "on A => F;", "");
    machine("", "on A => F;", "enter { raise!(C) }");
    let found = machine("/*claim*/", "on A => F;", "enter { raise!(B) }");
    assert!(found[0].ends_with("following `A`, `raise!(B)`"), "{}", found[0]);
    machine("/*claim*/", "on A => F; exit { raise!(B) }", "");
    machine("/*claim*/", "on A => F; on C do { raise!(A); raise!(B) }", "");
    machine("/*claim*/", "on A => F; every 1s do { raise!(A); raise!(B) }", "");
    machine("/*claim*/", "always if c => F; update { raise!(B) }", "");
}

#[test]
fn goto_history_and_kept_events_are_paths() {
    claims("assert /*claim*/never T; goto T; state S; state T;");
    claims(
        "assert /*claim*/never U; state S { defer B; on A => T; } state T { on B => U; } state U;",
    );
    let resumed = |mark: &str, history: &str| {
        claims(&format!(
            "assert {mark}never Y && W; parallel state P {{
                state Q {{
                    state On {{ {history} H; on B => Off; state In {{
                        state X {{ on A if is_in!(V) => Y; }} state Y;
                    }} }}
                    state Off {{ on B => H; }}
                }}
                state R {{ state V {{ on C if is_in!(Off) => W; }} state W; }}
            }}"
        ))
    };
    resumed("", "history");
    resumed("/*claim*/", "deep history");
}

#[test]
fn a_transition_that_cannot_be_taken_is_no_path() {
    let never_taken = [
        "on A => S; on A if c => T;",
        "after 1s => S; after 2s => T;",
        "after 1s => S; when c for 2s => T;",
        "on A => T; state X { defer A; }",
        "done => T;",
        "when is_in!(X) => X; when c => T; state X;",
        "always if is_in!(X) => X; always => T; state X;",
        "after 1s => Y; after 2s if is_in!(X) => T; state X; state Y;",
    ];
    for items in never_taken {
        claims(&format!(
            "assert never T; assert /*claim*/can_reach T; state S {{ {items} }} state T;"
        ));
    }
}

#[test]
fn can_reach_holds_from_every_unfinished_configuration() {
    claims(
        "assert can_reach S; state S { on A => T; on B => F; } state T { when c => S; } final state F;",
    );
    claims("assert can_reach F; state S { on A if c => F; } final state F;");
    let found = claims("assert /*claim*/can_reach S;
        state S { on A => T; } state T { on A => S; on B => U; } state U { on A => F; } final state F;");
    assert!(found[0].ends_with("following `A`, `B`, no way leads there"), "{}", found[0]);
    claims(
        "assert /*claim*/can_reach S; state S { on A => T; } state T { on A if is_in!(S) => S; }",
    );
    // The timer is spent by the time that `X` is entered again.
    claims(
        "assert /*claim*/can_reach Y; state S { after 1s => Y; state X; state Y { on A => X; } }",
    );
    claims("assert can_reach Y; state S { after 1s => Y; state X; state Y { on A => S; } }");
}

#[test]
fn thousands_of_configurations_are_proved() {
    expect(
        "",
        &format!("assert can_reach S0x3 && S5x2; assert never S1x1 && S1x2; {}", rings(6, 4)),
    );
}
