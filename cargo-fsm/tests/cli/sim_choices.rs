//! Choices and `let` guards in the simulator.

use crate::sim::{assert_ends_in, machine, sim};
use crate::support::DUELIST;

/// A machine that leaves `A` by this transition, for `B`, `C` or `D`.
fn leaving(transition: &str) -> String {
    machine(&format!("events {{ Go(X) }} state A {{ {transition} }} state B; state C; state D;"))
}

#[test]
fn next_lists_each_outcome_and_they_share_their_timer() {
    sim(DUELIST, "start_in Fighting\nwait 100ms").exits(0).prints(&[
        "> wait 100ms",
        "wait 300ms  Guard: every 400ms => match brain.pick(): Move::Jab => Swing\n",
        "wait 300ms  Guard: every 400ms => match brain.pick(): _\n",
        "Order       Fighting: on Order(command) => match command: Command::Hold => Guard\n",
        "Order       Fighting: on Order(command) => match command: Command::Leave => Waiting\n",
    ]);
}

#[test]
fn a_script_gets_the_last_arm_until_it_sets_a_value() {
    let after = |values: &str| sim(DUELIST, &format!("start_in Fighting\n{values}\nwait"));
    let unset =
        after("values").prints(&["not set: Move::Jab or Move::Run or _", "brain.pick(): _\n"]);
    assert_eq!(unset.lines_after("  note: `brain.pick()` is taken to fit the last arm").len(), 1);
    assert_ends_in(after("set brain.pick() = Jab"), "Fighting > Swing");
    assert_ends_in(after("set brain.pick() = Move::Run"), "Waiting");
    assert_ends_in(after("set brain.pick() Run\nset cornered = true"), "Fighting > Guard");
}

#[test]
fn an_arms_own_pattern_picks_it() {
    let source = leaving("on Go => match x.n { LOW => B, 1..=3 | 7 => C, HIGH => D }");
    for (value, state) in [("LOW", "B"), ("1..=3 | 7", "C"), ("HIGH", "D")] {
        let run = sim(&source, &format!("set x.n = {value}\nGo"));
        assert!(!run.out.contains("note:"), "{}", run.out);
        assert_ends_in(run, state);
    }
    assert_ends_in(sim(&source, "set x.n = 7\nGo").prints(&["`set x.n = LOW`"]), "C");
}

#[test]
fn a_payload_decides_what_it_can() {
    let cases = [
        ("on Go(n) => match n { 0 => B, m if m < 10 => C, _ => D }", "Go(9)", "C"),
        ("on Go(n) => match n { 0 => B, m if m < 10 => C, _ => D }", "set n = 0\nGo(10)", "D"),
        ("on Go(ref n) => if *n == -1 { B } else { C }", "Go(-1)", "B"),
        ("on Go(key) => if key != Key::W { B } else { C }", "Go(W)", "C"),
        ("on Go(P { on, .. }) => if !on { B } else { C }", "Go(P { on: false })", "B"),
        ("on Go(n) => match (is_in!(A), n) { (false, _) => B, (_, 1) => C, _ => D }", "Go(1)", "C"),
        ("on Go(n) => match n { Some(1) => B, Some(_) => C, None => D }", "Go(Some(2))", "C"),
        (
            "on Go(n) => if let Some(m) = n { match m { 1 => B, _ => C } } else { D }",
            "Go(Some(1))",
            "B",
        ),
        ("on Go(n) if let Ok(m) = n && m > 2 => match m { 3 => B, _ => C }", "Go(Ok(3))", "B"),
        ("on Go(n) if let Ok(m) = n && m > 2 => B;", "Go(Ok(2))", "A"),
        ("on Go(n) if let Ok(m) = n => B;", "Go(Err(_))", "A"),
        ("on Go if let m = x.next() => B;", "Go", "B"),
        ("on Go => match is_in!(A) { false => B, true => C }", "Go", "C"),
    ];
    for (transition, script, state) in cases {
        let run = sim(&leaving(transition), script);
        assert!(!run.out.contains("note:"), "{}", run.out);
        assert_ends_in(run, state);
    }
}

#[test]
fn a_variable_that_is_hidden_or_may_change_is_not_known() {
    for lead in [
        "on Go(n) try { let n = n + 1; }",
        "on Go(mut n) try { n += 1; }",
        "on Go(n) if let n = x.next(n)",
        "on Go(Some(n) | Ok(n))",
    ] {
        let source = leaving(&format!("{lead} => match n {{ 1 => B, _ => C }}"));
        let payload = if lead.contains("Some") { "Some(_)" } else { "1" };
        assert_ends_in(sim(&source, &format!("Go({payload})")).prints(&["`set n = 1`"]), "C");
    }
}

#[test]
fn a_value_that_no_arm_takes_is_refused() {
    let source = leaving("on Go(side) => match side { Side::Left => B, Side::Right => C }");
    let run =
        sim(&source, "set side = Side::Lfet\nset side = 1 +\nGo(Up)\nshow").exits(1).reports(&[
            "did you mean `Side::Left`?",
            "cannot make out the value `1 +`",
            "no arm of `match side` takes that",
        ]);
    assert_eq!(run.lines_after("active: "), ["A", "A"]);
}

#[test]
fn each_part_of_a_let_chain_is_set_by_itself() {
    let seen = "set let Some(foe) = brain.nearest()";
    assert_ends_in(sim(DUELIST, &format!("{seen} = true\nupdate")), "Waiting");
    let run = sim(DUELIST, &format!("{seen} true\nset foe.is_armed() = true\nupdate"));
    assert_ends_in(run, "Fighting > Guard");
}
