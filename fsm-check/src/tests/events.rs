//! `unused_event` and `unhandled_event`.

use super::{compiled, expect};

/// What each diagnostic says.
#[track_caller]
fn unhandled(body: &str) -> Vec<String> {
    let found =
        expect("allow(all), deny(unhandled_event)", &format!("events {{ A, B, C(u8) }} {body}"));
    found.into_iter().map(|it| it.message).collect()
}

/// The rows left for rustc, such as `S: A B`.
fn coverage(level: &str, body: &str) -> Vec<String> {
    let source = format!("#[fsm({level}(unhandled_event))] machine M {{ events: Input; {body} }}");
    let machine = compiled(&source).machines.remove(0);
    let rows = machine.coverage.iter().map(|row| {
        let events: String =
            row.events.iter().map(|&it| format!(" {}", machine.chart[it])).collect();
        format!("{}:{events}", machine.chart[row.state].name)
    });
    rows.collect()
}

#[test]
fn an_event_that_no_pattern_matches_is_unused() {
    expect("", "events { A, /*unused_event*/B } state S { on A do { raise!(B) } }");
    expect("", "events { A, B, C(u8) } state S { ignore A; defer B; on C(1) if c => S; }");
    expect("", "events { A, B } state S { on _ if c do {} }");
    expect("", "events: Input; state S { on A do { raise!(B) } }");
}

#[test]
fn a_settled_leaf_must_take_defer_or_ignore_each_event() {
    let found = unhandled("on A => T; state S { ignore B; defer C; } state /*unhandled_event*/T;");
    assert_eq!(found, ["`T` does not handle `B` and `C`"]);
    unhandled("state S { on A if c => F; on B | C(1) do {} } final state F;");
    unhandled("state S { on _ => T; } state T { always => S; } state Unreachable;");
    unhandled("state S { done => S; state X { on _ => F; } final state F; }");
    unhandled(
        "state S { done if c => S; state X { on _ => F; } final state /*unhandled_event*/F; }",
    );
    unhandled("state S { on _ => T; } #[fsm(allow(unhandled_event))] state T { state X; }");
    expect(
        "allow(all)",
        "events { A } state S { goto T; } #[fsm(deny(all))] state /*unhandled_event*/T { goto S; }",
    );
}

#[test]
fn one_region_handles_an_event_for_all() {
    unhandled("parallel state P { state Q { on A | B => Q; } state R { ignore C; } }");
    let found = unhandled(
        "parallel state /*unhandled_event*/P {
            state Q { state V { on B => W; } state W { on B => V; } }
            state R { state X { on A => Y; } state /*unhandled_event*/Y; }
        }",
    );
    assert_eq!(found, ["`P` does not handle `C`", "`Y` does not handle `A`"]);
}

#[test]
fn regions_that_share_an_event_are_combined() {
    let machine = |mark: &str, to_y: &str| {
        format!(
            "ignore C; parallel state P {{
                state Q {{ state X {{ on A => {to_y}; ignore B; }} state {mark}Y {{ ignore A; }} }}
                state R {{ state V; state W {{ on B => [X, V]; }} }}
            }}"
        )
    };
    unhandled(&machine("", "[Y, W]"));
    unhandled(&machine("/*unhandled_event*/", "Y"));
}

#[test]
fn rustc_is_given_what_each_state_covers_of_an_existing_enum() {
    let body = "on A => T; state S { on B if c => U; } state T; state U { ignore _; }";
    assert_eq!(coverage("deny", body), ["S: A B", "T: A"]);
    let regions = "parallel state P { state Q { on A => Q; } state R { ignore B; } }";
    assert_eq!(coverage("deny", regions), ["P: A B"]);
    assert_eq!(coverage("allow", body), [""; 0]);
}

#[test]
fn a_warning_about_an_existing_enum_keeps_to_the_variants_named() {
    let body = "state S { on A | B => T; } state /*unhandled_event*/T { on A => S; }";
    assert_eq!(coverage("warn", body), [""; 0]);
    let found = expect("warn(unhandled_event)", &format!("events: Input; {body}"));
    assert_eq!(found[0].message, "`T` does not handle `B`");
}
