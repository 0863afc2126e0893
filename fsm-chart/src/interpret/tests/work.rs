//! `try`, choices and `reset!`.

use super::{millis, run};

#[test]
fn every_try_runs_before_any_exit_even_if_its_transition_loses() {
    let body = "events { X }
        parallel state P { state A { on X try {} => Out; } state B { on X try {} => Far; } }
        state Out; state Far;";
    assert_eq!(run(body, "X").0, "A.try B.try -B -A -P +Out");
}

#[test]
fn the_outcomes_of_a_choice_share_one_timer() {
    let body = "state A { every 10ms => if false { B } else { do {} } } state B;";
    assert_eq!(run(body, "25"), ("A.every A.every".to_owned(), millis(5)));
}

#[test]
fn what_is_already_there_runs_its_try_only_if_it_has_a_choice() {
    assert_eq!(run("when true try {} => A; state A;", "0").0, "");
    let body = "when true try {} => if true { A } else { B } state A; state B;";
    assert_eq!(run(body, "0").0, "M.try");
}

#[test]
fn a_when_ends_the_turn_only_if_the_chosen_outcome_has_a_target() {
    let body = |it| format!("when true => if {it} {{ A }} else {{ do {{}} }} when true; state A;");
    assert_eq!(run(&body(true), "0").0, "");
    assert_eq!(run(&body(false), "0").0, "M.when M.when");
}

#[test]
fn a_reset_restarts_a_spent_timer_and_stops_a_count() {
    let body = "events { X } state A { 'once: after 10ms; on X do { reset!('once) } }";
    assert_eq!(run(body, "30 X 4"), ("A.after A.on".to_owned(), millis(6)));
    let body = "events { X } state A { 'held: when true for 10ms; on X do { reset!('held) } }";
    assert_eq!(run(body, "0 4").1, millis(6));
    assert_eq!(run(body, "0 4 X").1, None);
}

#[test]
fn resets_follow_their_first_mention_and_outlast_an_error() {
    let body = "error: E; events { X }
        state A {
            'a: after long; 'b: after long;
            on X try { reset!('b); reset!('a); reset!('b); bad? };
        }";
    assert_eq!(run(body, "X").0, "A.try length:b length:a Err(bad)");
}

#[test]
fn a_reset_evaluates_nothing_where_its_timer_is_sure_to_end() {
    let body = "events { X }
        state A {
            'a: after long;
            exit { reset!('a) }
            on X => B do { reset!('a) }
            state Inner { exit { reset!('a) } }
        }
        state B;";
    assert_eq!(run(body, "X"), ("-Inner length:a -A +B".to_owned(), None));
    let body = "'a: after long; update { reset!('a) } state A { after 1ms => B; } final state B;";
    assert_eq!(run(body, "1"), ("-A +B M.hook".to_owned(), None));
}
