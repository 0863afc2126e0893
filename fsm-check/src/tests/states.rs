//! `unreachable_state` and `dead_end`.

use super::{expect, regions, rings};

#[track_caller]
fn reach(body: &str) {
    expect("allow(dead_end, unused_event)", &format!("events {{ A, B }} {body}"));
}

#[track_caller]
fn ends(body: &str) {
    expect("allow(unused_event)", &format!("events {{ A, B }} {body}"));
}

#[test]
fn the_outermost_state_that_no_path_leads_to_is_unreachable() {
    reach("state S; state /*unreachable_state*/T { state X { on A => Y; } state Y; }");
    reach(
        "state S; state /*unreachable_state*/T { on A => U; } state /*unreachable_state*/U { on A => T; }",
    );
    reach("state S { on A => Y; } state T { state /*unreachable_state*/X; state Y; }");
    reach("initial T; state /*unreachable_state*/S; state T;");
    reach("parallel state P { state Q; state R { state X; state /*unreachable_state*/Y; } }");
    reach("state S { history H => Y; state X; state /*unreachable_state*/Y; }");
    reach(
        "state S { on A => Y; on B => H; }
        state T { deep history H => Y; state U { state /*unreachable_state*/X; state Y; } }",
    );
    reach(
        "/*unreachable_transition*/on A => F; final state F; final state /*unreachable_state*/G;",
    );
}

#[test]
fn every_kind_of_path_reaches_a_state() {
    for item in ["on A if false => T;", "after 1s => T;", "when c => T;", "goto T;"] {
        reach(&format!("state S {{ {item} }} state T;"));
        reach(&format!("{item} state S; state T;"));
    }
    reach("state S { on A => H; on B => T; } state T { history H => Y; state X; state Y; }");
    reach(
        "state S { on A => [Y, W]; on B => P; }
        parallel state P { state Q { state X; state Y; } state R { state V; state W; } }",
    );
    reach("state S { on A => Y; } parallel state P { state Q { state Y; } state R { state V; } }");
    // A shallow history enters `U` afresh.
    reach(
        "state S { on A => Y; on B => H; }
        state T { history H => Y; on A => S; state U { state X; state Y; } }",
    );
}

#[test]
fn one_mistake_gives_one_diagnostic() {
    ends("state S { on A => S; /*duplicate_transition*/on A => T; } state T;");
    ends("state S { on A => T; } state T { /*unreachable_transition*/done => U; } state U;");
    ends("state S { on A => T; } state T { ignore A; /*unreachable_transition*/on A if c => S; }");
    ends("state S { on A => S; } state /*unreachable_state*/T { done => S; state X; state Y; }");
    ends(
        "state S { on A => S; done => T; state X; final state /*unreachable_state*/F; } state T { on A => S; }",
    );
}

#[test]
fn a_leaf_without_a_way_out_is_a_dead_end() {
    let start = "state S { on A if c => T; }";
    ends(&format!("{start} state /*dead_end*/T;"));
    ends(&format!("{start} state /*dead_end*/T {{ on A do {{}} every 1s do {{}} defer B; }}"));
    ends(&format!("on B => S; {start} state /*dead_end*/T {{ ignore B; }}"));
    ends(&format!("when c => T; {start} state /*dead_end*/T;"));
    ends(&format!("{start} state T {{ final state /*dead_end*/F; }}"));
    ends(&format!(
        "{start} state T {{ done => S; state X {{ on A => F; on B => Y; }} state /*dead_end*/Y; final state F; }}"
    ));
}

#[test]
fn a_finished_machine_or_an_inherited_way_out_is_no_dead_end() {
    ends("state S { state Only; }");
    ends("state S { on A => F; } final state F;");
    ends("state S { on A => T; } state T { on A => T; }");
    for item in ["on B => S;", "on _ if c => S;", "goto S;", "when c => S;", "every 1s => S;"] {
        ends(&format!("{item} state S {{ on A => T; }} state T {{ ignore B if c; }}"));
    }
    ends("state S { on A => T; } #[fsm(allow(dead_end))] state T { state X; }");
}

#[test]
fn regions_are_a_dead_end_only_if_all_can_stop_together() {
    let stops = "state Q { state X { on A => Y; } state /*dead_end*/Y; }";
    ends(&format!(
        "parallel state P {{ {stops} state R {{ state V {{ on B => W; }} state W; }} }}"
    ));
    let stops = stops.replace("/*dead_end*/", "");
    ends(&format!("parallel state P {{ {stops} state R {{ on B => R; }} }}"));
    ends(&format!(
        "parallel state P {{ {stops} state R {{ state V {{ on A => W; }} state W {{ on B => [X, V]; }} }} }}"
    ));
    // `V` and `Y` each lack a way out, but are never active together.
    ends(
        "parallel state P {
        state Q { state X { on A => [Y, W]; } state Y; }
        state R { state V; state W { on B => [X, V]; } }
    }",
    );
    let finishes = "state Q { state X { on A => F; } final state F; }";
    ends(&format!("parallel state P {{ done => P; {finishes} state R {{ final state G; }} }}"));
    ends(&format!(
        "parallel state P {{ done => P; {finishes}
            state R {{ state V {{ on A => G; on B => W; }} state /*dead_end*/W; final state G; }} }}"
    ));
}

#[test]
fn many_regions_are_checked_without_combining_them_all() {
    expect("deny(all)", &rings(16, 8));
    let stray = "state /*unreachable_state*/Stray; state S9x3";
    expect("deny(all)", &rings(16, 8).replace("state S9x3", stray));
    let events: String = (0..16).map(|n| format!("E{n},")).collect();
    let once = regions(16, |n| format!("state X{n} {{ on E{n} => Y{n}; }} state Y{n};"));
    expect(
        "",
        &format!("events {{ {events} }} {}", once.replace("state Y0", "state /*dead_end*/Y0")),
    );
    // Too many combinations to find the one that is stuck, so nothing is said.
    let chain = |n| {
        format!(
            "state X{n} {{ on A if c => Y{n}; }} state Y{n} {{ on B if c => Z{n}; }} state Z{n};"
        )
    };
    ends(&regions(200, chain));
}
