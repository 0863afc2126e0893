//! `duplicate_transition`, `unreachable_transition`, and how levels are set.

use fsm_chart::diagnostic::Severity;

/// The items stand in `S`, beside `T` and `U`, which lead back.
#[track_caller]
pub(super) fn in_state(items: &str) {
    in_state_of("", items);
}

/// The same, with more items in the machine's body.
#[track_caller]
pub(super) fn in_state_of(outer: &str, items: &str) {
    let body = format!(
        "events {{ A, B, Hit(u8), Move {{ x: u8, y: u8 }} }} goto T, U; {outer}
        state S {{ {items} }} state T {{ on _ => S; }} state U {{ on _ => S; }}"
    );
    expect(&body);
}

#[track_caller]
fn expect(body: &str) {
    super::expect("allow(dead_end, unused_event)", body);
}

#[test]
fn the_same_trigger_and_guard_twice_is_a_duplicate_and_nothing_else() {
    in_state("on A => T; /*duplicate_transition*/on A => U; /*duplicate_transition*/ignore A;");
    in_state("on A if x>1 do {} /*duplicate_transition*/on A if x > 1 do {}");
    in_state("on A | B => T; /*duplicate_transition*/on B | A => U;");
    in_state("on Hit(3) => T; /*duplicate_transition*/on Hit(3) => U;");
    in_state("defer A; /*duplicate_transition*/defer A;");
    in_state("after 1s => T; /*duplicate_transition*/after 1000ms => U;");
    in_state("after wait => T; /*duplicate_transition*/after wait do {}");
    in_state("when c for 1s => T; /*duplicate_transition*/when c for 1s => U;");
    in_state("when c do {} when c => T; /*duplicate_transition*/when c => U;");
    in_state("always if c => T; /*duplicate_transition*/always if c => U;");
    in_state("final state F; done => T; /*duplicate_transition*/done => U;");
}

#[test]
fn triggers_that_all_run_or_that_differ_are_no_duplicates() {
    in_state("every 1s do { a() } every 1s do { b() } after 2s do {} after 2s => T;");
    in_state("when c do { a() } when c do { b() } when c => T; when c for 1s => U;");
    in_state("on A if a => T; on A if b => U; on A => S;");
    in_state("on Move { x, .. } if x > 0 => T; on Move { y: x, .. } if x > 0 => U;");
    in_state("on A => T; state Inner { on A if c => U; }");
    in_state("after 1s => Y; after 1s do {} state X; state Y;");
}

#[test]
fn a_transition_behind_an_unguarded_one_is_unreachable() {
    in_state("on A => T; /*unreachable_transition*/on A if c => U;");
    in_state("on _ => T; /*unreachable_transition*/on A => U;");
    in_state("ignore A; defer B; /*unreachable_transition*/on A | B => U;");
    in_state("on A | B => T; /*unreachable_transition*/defer B;");
    in_state("ignore A | B | Hit | Move; /*unreachable_transition*/on _ => U;");
    in_state("always => T; /*unreachable_transition*/always if c => U;");
    in_state("final state F; done do {} /*unreachable_transition*/done if c => U;");
    in_state("on A => T; on A | B => U; on _ => S;");
    in_state("on A if true => T; on A if false => U; on A => S;");
}

#[test]
fn a_refutable_pattern_counts_as_a_guard() {
    let sure = ["", "(n)", "(_)", "(..)", "(ref mut n)", "(n @ _)", "((a, _))", "(&n)", "([..])"];
    for payload in sure {
        in_state(&format!("on Hit{payload} => T; /*unreachable_transition*/on Hit(9) => U;"));
    }
    in_state("on Move { x: _, ref y } => T; /*unreachable_transition*/on Move if c => U;");
    let refutable = [
        "(0)",
        "(MAX)",
        "(true)",
        "(None)",
        "(Some(n))",
        "(1..)",
        "(..3)",
        "(..n)",
        "(n @ 1..=3)",
        "([a])",
        "([a, ..])",
        "(a::b)",
        "((a, 0))",
        "(最大)",
        "(m!())",
    ];
    for payload in refutable {
        in_state(&format!("on Hit{payload} => T; on Hit => U;"));
    }
    in_state("on Move { x: 0, y } => T; on Move { .. } => U;");
}

#[test]
fn a_transition_that_every_child_takes_first_is_unreachable() {
    let dead = "/*unreachable_transition*/on A => T;";
    in_state(&format!("{dead} state X {{ on A => Y; }} state Y {{ defer A; }}"));
    in_state(&format!("{dead} state X {{ state Z {{ on _ => Y; }} }} state Y {{ always => X; }}"));
    expect(&format!(
        "events {{ A }} parallel state P {{ {dead} state X {{ ignore A; }} state Y {{ ignore A; }} }}
        state T;"
    ));
    expect(
        "events { A } /*unreachable_transition*/on A => X; state X { on A => F; } final state F;",
    );
    in_state("/*unreachable_transition*/always if c => U; state X { always => T; }");

    in_state("on A => T; state X { on A => Y; } state Y { on A if c => X; }");
    in_state("on A => T; state X { on A => F; } final state F;");
    in_state("on A => T; parallel state P { state X { on A do {} } state Y; }");
    in_state("when c => U; state X { after 1s do {} when c => X; } after 1s => T;");
}

#[test]
fn a_timer_that_a_shorter_one_beats_is_unreachable() {
    in_state("/*unreachable_transition*/after 2s => U; after 1s => T;");
    in_state("after 1s => S; /*unreachable_transition*/every 2s do {}");
    in_state("every 1s => T; /*unreachable_transition*/after 1s if c => U;");
    in_state("after 1s => T; /*unreachable_transition*/when c for 1s => U;");
    in_state("after 1s => T; state X { state Y { /*unreachable_transition*/after 1s => U; } }");
    in_state("every 1s => X; state X { /*unreachable_transition*/after 2s => U; }");
    expect("after 1s => F; state X { /*unreachable_transition*/after 2s => X; } final state F;");
}

#[test]
fn a_timer_of_an_only_child_or_a_region_beats_those_around_it() {
    let dead = "/*unreachable_transition*/after 2s => U;";
    in_state(&format!("{dead} state X {{ after 1s => T; }}"));
    in_state(&format!("{dead} on A => S; state X {{ state Y {{ every 1s => S; }} }}"));
    in_state(&format!("{dead} state X {{ after 1s => T; on A => Z; state Y; state Z; }}"));
    in_state(&format!("parallel state P {{ {dead} state X {{ after 1s => T; }} state Y; }}"));
    in_state(&format!(
        "parallel state P {{ state X {{ after 1s => T; }} state Y {{ on A => Y; {dead} }} }}"
    ));
}

#[test]
fn a_childs_timer_that_may_be_restarted_or_not_run_beats_nothing_around_it() {
    for child in [
        "state X { after 1s => T; on A => X; }",
        "state X { after 1s => T; state Y { on A => external Y; on B => X; } }",
        "state X { after 1s => T; } on A => X;",
        "state X { after 1s => T; } history H; on A => H;",
        "state X { after 1s => T; on A => Y; } state Y;",
        "state X { after 1s if c => T; }",
        "state X { after 1s => X; }",
        "state X { after 1s => Z; state Y; state Z; }",
        "parallel state P { state X { after 1s => T; } state Y { on A => X; } }",
        "parallel state P { state X { after 1s => T; } state Y { on A => external Y; } }",
    ] {
        in_state(&format!("after 2s => U; {child}"));
    }
}

#[test]
fn a_timer_that_may_get_its_turn_is_reachable() {
    in_state("after 1s if c => T; after 2s => U;");
    in_state("after 1s do {} after 2s => U;");
    in_state("after wait => T; after 2s => U; after other => S;");
    in_state("every 1s do {} after 1s => T; when c => U; when d for 999ms => U;");
    in_state("after 1s => Y; after 2s => T; state X; state Y;");
    in_state("after 1s => Y; state X; state Y { after 2s => X; }");
    in_state("state X { after 1s => U; on A => Y; } state Y; after 1s => T;");
    in_state("after 5s => T; state X { after 1s => Y; } state Y { after 1s => X; }");
    in_state("parallel state P { state X { after 1s => X; } state Y { after 2s => U; } }");
}

#[test]
fn nothing_else_happens_where_an_unguarded_always_applies() {
    for item in ["on A => U;", "after 0s => U;", "when c => U;", "defer A;"] {
        let dead = format!("/*unreachable_transition*/{item}");
        in_state(&format!("{dead} always if c => U; always => T;"));
        in_state(&format!("always => T; state X {{ {dead} }}"));
        in_state(&format!("{dead} state X {{ always => T; }}"));
        in_state(&format!(
            "parallel state P {{ state X {{ always => T; }} state Y {{ {dead} }} }}"
        ));
        in_state(&format!("always => Y; state X {{ {dead} }} state Y {{ {item} }}"));
    }
    in_state("always => T; state X { always if c => U; }");
}

#[test]
fn a_machine_rests_where_an_always_is_already_there() {
    in_state("on A => T; always if c => Y; always => X; state X; state Y { on B => T; }");
    in_state(
        "always => Z;
        parallel state P { state Q { on A => T; } state R { state Y; state Z { on B => T; } } }",
    );
}

#[test]
fn done_needs_something_that_finishes() {
    in_state("/*unreachable_transition*/done => T;");
    in_state("/*unreachable_transition*/done => T; state X { final state F; }");
    in_state(
        "parallel state P { /*unreachable_transition*/done => T; state X { final state F; } state Y; }",
    );
    expect("/*unreachable_transition*/done => X; state X { after 1s => F; } final state F;");
    in_state(
        "parallel state P {
            done => T; state X { final state F; } parallel state Q { state Y { final state G; } }
        }",
    );
}

#[test]
fn the_nearest_level_counts() {
    let machine = |on_state: &str, on_transition: &str| {
        format!(
            "events {{ A }} {on_state} state S {{ state X {{ on A => X; {on_transition}on A => S; }} }}"
        )
    };
    let severity = |options, on_state, on_transition| {
        let found = super::expect(options, &machine(on_state, on_transition));
        found.first().map(|it| it.severity)
    };
    let (allow, warn) = ("#[fsm(allow(duplicate_transition))]", "#[fsm(warn(all))]");
    let (marked, denied) =
        ("/*duplicate_transition*/", "#[fsm(deny(all))] /*duplicate_transition*/");
    assert_eq!(severity("", "", marked), Some(Severity::Error));
    assert_eq!(severity("allow(all)", "", ""), None);
    assert_eq!(severity("", allow, ""), None);
    assert_eq!(severity("", "", allow), None);
    assert_eq!(severity("allow(all)", warn, marked), Some(Severity::Warning));
    assert_eq!(severity("allow(all)", allow, denied), Some(Severity::Error));
    assert_eq!(
        severity("allow(all), warn(duplicate_transition)", "", marked),
        Some(Severity::Warning)
    );
}
