//! Histories that keep data.

use super::{Diary, millis, read, run};
use crate::interpret::Interpreter;
use std::time::Duration;

/// `Go` leaves `P` and returns by its history. `Hit` returns to `P` itself.
fn with(history: &str, states: &str) -> String {
    format!(
        "events {{ Go, Hit }} state P {{ #[fsm(keep)] {history} H; on Go => Z; {states} }}
         state Z {{ on Go => H; on Hit => P; }}"
    )
}

#[test]
fn timers_and_counts_stand_still_and_no_duration_is_evaluated_again() {
    let body = with("history", "state A { every 5ms do {} 'long: after x do {} }");
    assert_eq!(run(&body, "3 Go 100").1, None);
    let (diary, deadline) = run(&body, "3 Go 100 Go 2");
    assert_eq!((&*diary, deadline), ("-A -P aside:A +Z -Z +P resume:A A.every", millis(5)));
    let body = with("history", "state A { when x for 5ms do {} }");
    assert_eq!(run(&body, "0 3 Go 100 Go").1, millis(2));
}

#[test]
fn the_after_that_left_stays_spent() {
    let body = with("history", "state A { after 1ms => Z; }");
    assert_eq!(run(&body, "1 Go 9"), ("-A -P aside:A +Z -Z +P resume:A".to_owned(), None));
}

#[test]
fn a_shallow_history_keeps_neither_the_parents_data_nor_a_grandchilds() {
    let states = "every 4ms do {} state A { every 4ms do {} state B { every 4ms do {} } }";
    let shallow = run(&with("history", states), "3 Go Go 1").0;
    assert_eq!(shallow, "-B -A -P aside:A +Z -Z +P resume:A +B A.every");
    let deep = run(&with("deep history", states), "3 Go Go 1").0;
    assert_eq!(deep, "-B -A -P aside:B aside:A +Z -Z +P resume:A resume:B A.every B.every");
}

#[test]
fn another_way_in_or_a_restart_drops_the_data_inner_first() {
    let body = with("deep history", "state A { state B { after 4ms do {} } }");
    let left = "-B -A -P aside:B aside:A +Z";
    assert_eq!(run(&body, "3 Go Hit"), (format!("{left} -Z drop:B drop:A +P +A +B"), millis(4)));
    assert_eq!(run(&body, "Go restart").0, format!("{left} -Z -M drop:B drop:A +M +P +A +B"));
}

#[test]
fn nothing_is_put_aside_while_the_parent_stays_and_a_resumed_history_is_empty() {
    let body = with("history", "state A { on Hit => B; } state B { on Hit => H; }");
    assert_eq!(run(&body, "Hit Go Go Hit").0, "-A +B -B -P aside:B +Z -Z +P resume:B -B +A");
}

#[test]
fn a_reset_in_the_enter_hook_of_a_resumed_state_takes_effect() {
    let body = with("history", "state A { enter { reset!('t) } 't: after 5ms do {} }");
    assert_eq!(run(&body, "3 Go Go").1, millis(5));
}

#[test]
fn an_age_carries_on() {
    let crate::Machine { chart, plan, .. } = &read(
        "machine M { state P { #[fsm(keep)] history H; after 3ms => Z; state A; }
                     state Z { after 10ms => H; } }",
    );
    let host = &mut Diary::new(chart);
    let mut machine = Interpreter::start(chart, plan, host).unwrap();
    machine.update(Duration::from_millis(14), host).unwrap();
    let ages = ["P", "A"].map(|name| machine.elapsed(chart.state_named(name).unwrap()));
    assert_eq!(ages, [1, 4].map(Duration::from_millis));
}
