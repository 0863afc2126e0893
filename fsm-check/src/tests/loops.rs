//! `endless_loop`.

#[track_caller]
fn expect(body: &str) {
    super::expect("allow(dead_end, unused_event)", &format!("events {{ A, B }} {body}"));
}

#[test]
fn a_cycle_of_unguarded_steps_is_reported_once() {
    expect(
        "state S { always => T; } state T { /*endless_loop*/always => U; } state U { always => T; }",
    );
    expect("state S { /*endless_loop*/always => S; on A => T; } state T;");
    expect("state S { /*endless_loop*/after 0s => T; after 1s => S; } state T { always => S; }");
    expect("state S { state X { /*endless_loop*/always => T; } } state T { always => S; }");
    expect("state S { /*endless_loop*/always => T; state X; } state T { always => X; }");
    expect("state S { /*endless_loop*/always => external X; state X; }");
    expect("state S { /*endless_loop*/done => S; state X { always => F; } final state F; }");
    expect("parallel state P { state Q { /*endless_loop*/always => P; } state R; }");
    expect("parallel state P { state Q { on A => Q; } state R { /*endless_loop*/always => R; } }");
}

#[test]
fn a_step_without_a_target_loops_by_itself() {
    expect("state S { /*endless_loop*/always do {} }");
    expect("state S { /*endless_loop*/every 0s do {} on A => T; } state T;");
    expect("/*endless_loop*/always do {} state S { on A => T; } state T;");
    expect("state S { after 0s do {} always if c do {} every 0s if c do {} }");
}

#[test]
fn a_guard_that_cannot_leave_the_cycle_does_not_end_it() {
    expect(
        "state S { always if c => U; /*endless_loop*/always => T; } state T { always => S; } state U { always => S; }",
    );
    // The children are asked first, so the body's rule never gets a turn.
    expect(
        "always if c => U; state S { /*endless_loop*/always => T; } state T { always => S; } state U;",
    );
}

#[test]
fn a_cycle_that_may_end_is_no_endless_loop() {
    let back = "state T { always => S; }";
    expect(&format!("state S {{ always if c => T; }} {back}"));
    expect(&format!("state S {{ always if c => U; always => T; }} {back} state U;"));
    expect(&format!("state S {{ after 1us => T; }} {back}"));
    expect(&format!("state S {{ after wait => T; }} {back}"));
    expect(&format!("state S {{ after wait => U; after 0s => T; }} {back} state U;"));
    expect(&format!("always if c => U; state S {{ after 0s => T; }} {back} state U;"));
    expect(&format!(
        "state S {{ enter {{ raise!(A) }} on A => U; after 0s => T; }} {back} state U;"
    ));
    expect("always => T; state S; state T;");
    expect("after 0s => S; state S;");
    expect("state S { after 0s => F; } final state F; every 0s do {}");
    expect("parallel state P { state Q { always if c => U; } state R { always => R; } } state U;");
    expect("state S { on A => Y; } state T { history H; state X { always => U; } state Y { on A => X; } }
        state U { always if c => H; }");
}

#[test]
fn allowing_any_step_allows_the_cycle() {
    expect("state S { always => T; } state T { #[fsm(allow(endless_loop))] always => S; }");
}
