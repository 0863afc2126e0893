//! The findings that are only ever warnings, and machines that only look like them.

use fsm_chart::Diagnostic;
use fsm_chart::diagnostic::Severity;

const NEVER: &str = "/*unreachable_transition*/";
const STUCK: &str = "/*dead_end*/";
const FULL: &str = "/*queue_size*/";

/// With one lint denied, whose findings must still be warnings.
#[track_caller]
fn expect(lint: &str, options: &str, body: &str) -> Vec<Diagnostic> {
    let options = format!("allow(all), deny({lint}){options}");
    let found = super::expect(&options, &format!("events {{ A, B, K(T) }} error: E; {body}"));
    assert!(found.iter().all(|it| it.severity == Severity::Warning), "{found:?}");
    found
}

#[track_caller]
fn never_taken(body: &str) -> Vec<Diagnostic> {
    expect("unreachable_transition", "", body)
}

#[test]
fn a_pattern_that_earlier_ones_cover_is_unreachable() {
    let patterns = |mark: &str, earlier: &str, later: &str| {
        let earlier: String = earlier.split(';').map(|it| format!("ignore K({it});")).collect();
        never_taken(&format!("state S {{ {earlier} {mark}on K({later}) => S; }}"))
    };
    for (earlier, later) in [
        ("b'a'..=b'z'", "0x6D"),
        ("..0; 0..10; 10..", "-3..=12"),
        ("'a' | 'b'", "c @ 'b'"),
        ("5..=u8::MAX", "200"),
        ("true; false", "_"),
        ("None; Some(_)", "Some(3)"),
        ("(0, _); (_, true)", "(0 | 0, false)"),
        ("Hit { power: 1..=5, .. }", "Hit { kind: Fire, power: 2 }"),
        ("Way::Up | Way::Down", "Way::Down"),
        ("\"go\" | \"stop\"", "\"go\""),
        ("LIMIT | 0", "LIMIT"),
    ] {
        patterns(NEVER, earlier, later);
    }
    for (earlier, later) in [
        ("0..10", "10"),
        ("0..=4; 6..=9", "0..=9"),
        ("1", "LIMIT"),
        ("LOW..=HIGH", "3"),
        ("(0, _); (_, 0)", "(1, 1)"),
        ("(.., 1)", "(1, ..)"),
        ("Some(1)", "Some(n)"),
        ("Way::Up", "Other::Up"),
        ("[1, ..]", "[2, ..]"),
        ("0.5", "0.25"),
    ] {
        patterns("", earlier, later);
    }
    let found = patterns(NEVER, "0; 7; 1", "0..2");
    assert!(found[0].notes[0].ends_with("by `ignore K(0)` and `ignore K(1)`"), "{found:?}");
    never_taken("state S { on K(0..=9) if c => S; on K(5) => S; }");
    never_taken(&format!("state S {{ defer K(0..=9); on K(10) | {NEVER}K(5) => S; }}"));
}

#[test]
fn an_after_that_can_be_spent_is_no_sure_way_out() {
    let state = |mark: &str, items: &str| {
        expect("dead_end", "", &format!("state {mark}S {{ {items} }} state T {{ on B => S; }}"))
    };
    for (items, reason) in [
        ("after 1s if c => T;", "guard"),
        ("after d try { f()?; } => T;", "`try`"),
        ("after 1s => match m { 0 => T, _ => do {} }", "no target"),
        ("after 1s if c => T; after 2s if d => T; on A do {}", "guard"),
        ("after 1s if c => T; state X { on A => Y; } state Y { on A => X; }", "guard"),
    ] {
        assert!(state(STUCK, items)[0].notes[0].contains(reason), "{items}");
    }
    for items in [
        "every 1s if c => T;",
        "after 1s if c => T; after 2s => T;",
        "after 1s if c => T; after 1000ms if !c => T;",
        "after 1s if c => T; on A if c => T;",
        "after 1s => if c { T } else { S }",
        "'t: after 1s if c => T; on A do { reset!('t) }",
        "after 1s try { f()?; } => T; catch _ => S;",
        "after 1s if c => T; run kid: Kid();",
        "#[fsm(allow(dead_end))] after 1s if c => T;",
    ] {
        state("", items);
    }
    state("", &format!("after 1s if c => T; state X {{ on A => Y; on B => T; }} state {STUCK}Y;"));
    let region = |mark: &str, other: &str| {
        let first = format!(
            "state Q {{ state {mark}X {{ after 1s if c => Y; }} state Y {{ on B => X; }} }}"
        );
        expect(
            "dead_end",
            "",
            &format!("parallel state P {{ {first} state R {{ on A => {other}; }} }}"),
        )
    };
    region(STUCK, "R");
    region("", "Y");
}

#[test]
fn a_defer_keeps_nothing_that_another_region_always_takes() {
    let beside = |mark: &str, outer: &str, other: &str| {
        never_taken(&format!(
            "parallel state P {{
                {outer}
                state Q {{ state X {{ {mark}defer A; on B => Y; }} state Y; }}
                state R {{ {other} }}
            }}"
        ))
    };
    beside(NEVER, "", "ignore A;");
    beside(NEVER, "", "state V { on A => W; } state W { on _ => V; }");
    beside(NEVER, "on A do {}", "");
    beside("", "", "on A if c do {}");
    beside("", "", "state V { on A => W; } state W;");
    beside("", "", "on A do {} state V { on B => W; } state W { defer A; }");
    beside("", "on A do {}", "defer A;");
}

#[test]
fn a_transition_can_always_lose_its_conflict() {
    let regions = |outer: &str, first: &str, second: &str| {
        never_taken(&format!(
            "parallel state P {{ {outer} state Q {{ {first} }} state R {{ {second} }} }} state T; state U;"
        ))
    };
    let toggle = "state X { on A => Y; } state Y { on A => X; }";
    regions("", "on A => T;", &format!("{NEVER}on A if c => U;"));
    regions("", toggle, &format!("{NEVER}on A => U;"));
    regions("", "on A => T;", &format!("state V {{ {NEVER}on A => W; }} state W;"));
    regions(&format!("{NEVER}on A => T;"), "", toggle);
    regions("", "on A if c => T;", "on A => U;");
    regions("", "on A do {}", "on A => U;");
    regions("", "on A => T;", "on A | B => U;");
    regions("", "on A => T;", "on A do {}");
    regions("", "state X { on A => Y; } state Y;", "on A => U;");
    regions("", toggle, "on A => R;");
    // The second loses to the first, and so does not stand in the way of the third.
    never_taken(&format!(
        "parallel state P {{ state Q {{ {toggle} }} state R {{ {NEVER}on A => T; }} state S {{ on A => S; }} }}
        state T;"
    ));
}

#[test]
fn a_loop_can_pass_through_a_history() {
    let loops = |body: &str| expect("endless_loop", "", body);
    let back = |mark: &str, history: &str, inner: &str| {
        loops(&format!(
            "state P {{
                {history} H; state Calm {{ on A => Y; }}
                state Q {{ state X; state Y {{ {mark}{inner} => Out; }} }}
            }}
            state Out {{ always => H; }}"
        ))
    };
    let found = back("/*endless_loop*/", "deep history", "always");
    assert_eq!(
        found[0].notes[0],
        "it goes from `Y`, by `always` to `Out`, by `always` to `Y` again"
    );
    back("/*endless_loop*/", "deep history", "after 0s");
    back("", "history", "always");
    back("", "deep history", "always if c");
    loops("state P { history H; state X { /*endless_loop*/always => H; } state Y; }");
    // Leaving from `Y` would make that the memory.
    loops("state P { history H; on A => Y; state X { always => H; } state Y { on B => P; } }");
}

#[test]
fn raises_can_be_sure_to_overflow_the_queue() {
    let queue = |body: &str| expect("queue_size", ", queue = 2", body);
    let found = queue(&format!(
        "state S {{ exit {{ raise!(B) }} on A => T do {{ raise!(B) }} }}
        state T {{ enter {{ {FULL}raise!(B) }} state X {{ enter {{ raise!(B) }} }} }}"
    ));
    assert!(found[0].help.as_ref().unwrap().contains("`#[fsm(queue = 4)]`"), "{found:?}");
    queue(&format!(
        "parallel state P {{ enter {{ raise!(A) }} state Q {{ enter {{ raise!(A) }} }} state R {{ enter {{ {FULL}raise!(A) }} }} }}"
    ));
    queue(&format!("update {{ raise!(A); raise!(A) }} state S {{ update {{ {FULL}raise!(A) }} }}"));
    let found = queue(&format!(
        "state S {{ after 1s do {{ raise!(A); raise!(A) }} on A do {{ raise!(B); {FULL}raise!(B) }} }}"
    ));
    assert!(found[0].help.as_ref().unwrap().contains("queue = 4"), "{found:?}");
    let found = queue(&format!("state S {{ on A do {{ raise!(A); {FULL}raise!(A) }} }}"));
    assert!(found[0].help.as_ref().unwrap().starts_with("no `queue` would do"), "{found:?}");

    queue(&format!(
        "parallel state P {{
            state Q {{ on A do {{ raise!(B); raise!(B) }} }} state R {{ on A do {{ {FULL}raise!(B) }} }}
        }}"
    ));

    queue("state S { on A do { raise!(B); raise!(B); if c { raise!(B) } } }");
    queue("state S { on A do { raise!(A) } on B do { raise!(A); raise!(A) } }");
    queue(
        "state S { on A => T do { raise!(B); raise!(B) } } state T { on B if c do { raise!(A); raise!(A) } }",
    );
    queue(
        "state S { on A => T do { raise!(B) } state X { exit { raise!(B) } on B => Y; } state Y { exit { raise!(B) } } } state T { enter { raise!(B) } }",
    );
}

#[test]
fn a_queue_can_be_too_large_for_a_stack() {
    let machine = |option: &str, payload: &str| {
        super::expect(option, &format!("events {{ A({payload}) }} state S {{ defer A; }}"))
    };
    machine(&format!("{FULL}queue = 5000"), "u8");
    machine("queue = 4096", "u64");
    let found = machine(&format!("{FULL}queue = 100"), "[u32; 256], (u8, u16)");
    assert!(found[0].notes[0].contains("102700 bytes"), "{found:?}");
    machine("queue = 5000, allow(queue_size)", "u8");
}

#[test]
fn equal_timers_may_lead_into_different_regions() {
    let timers = |items: &str| {
        let regions = "state Q { state X; state Y; } state R { state V; state W; }";
        super::expect(
            "allow(all), deny(duplicate_transition)",
            &format!("parallel state P {{ {items} {regions} }}"),
        )
    };
    timers("after 1s => Y; after 1s => W; every 2s => X; every 2s => V;");
    timers("after 1s => Y; after 1s => W; /*duplicate_transition*/after 1s => V;");
    timers("after 1s => [Y, W]; /*duplicate_transition*/after 1s => X;");
}
