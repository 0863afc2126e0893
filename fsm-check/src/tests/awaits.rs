//! What the lints and claims make of `await`.

use super::expect;

#[test]
fn a_future_is_a_way_out_that_may_come_at_any_time() {
    expect(
        "",
        "assert can_reach Z; state A { await f() => B; after 1s => A; } state B { await x = g() => Z; } final state Z;",
    );
    expect(
        "",
        "assert /*claim*/never B; state A { await f() => B; after 1ms => A; } state B { await f() => A; }",
    );
    expect(
        "",
        "state A { always => B; /*unreachable_transition*/await f() => B; } state B { await f() => A; }",
    );
}

#[test]
fn a_transition_that_stays_restarts_a_future() {
    expect("", "state A { await f() => A; /*restarted_await*/every 1s do {} }");
    expect(
        "",
        "events { E } /*restarted_await*/on E do {} state A { await f() => A; await g() => A; }",
    );
    expect("", "await f() => A; state A { /*restarted_await*/after 1s => B; } state B;");
}

#[test]
fn leaving_ignoring_and_racing_restart_nothing() {
    expect(
        "",
        "events { E } state A { await f() do {} await g() => B; ignore E; after 1s => A; } state B { every 1s => A; }",
    );
    expect("", "await f() do {} state A { after 1s => Z; } final state Z;");
    expect("", "state A { #[fsm(allow(restarted_await))] await f() => A; every 1s do {} }");
}

#[test]
fn a_future_can_finish_only_short_of_a_deadline() {
    let machine = |options: &str, mark: &str, limit: &str| {
        let inner =
            "state A { after 1ms => B; } state B { await f() => C; } state C { await f() => Z; }";
        let body =
            format!("assert {mark}can_reach Z; state S {{ after {limit} => S; {inner} }} state Z;");
        expect(&format!("allow(all){options}"), &body)
    };
    machine("", "", "2ms");
    machine(", tick = 1ms", "", "2ms");
    machine("", "/*claim*/", "1ms");
    let other = "state R { state V { await f() if is_in!(X) => W; } state W; }";
    let first = "state Q { state X { await g() if is_in!(W) => Y; } state Y; }";
    expect("allow(all)", &format!("assert can_reach Y; parallel state P {{ {first} {other} }}"));
}
