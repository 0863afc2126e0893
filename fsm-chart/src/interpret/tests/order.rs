//! Conflicts, `done`, histories, kept events and timers.

use super::{run, run_with};
use std::time::Duration;

#[test]
fn a_later_transition_wins_a_conflict_only_from_inside_its_rival() {
    let body = "events { X, Y }
        parallel state P {
            on X => Out;
            state A { on Y => Out; }
            state B { state B1 { on X | Y => B2; } state B2 { on Y => B1; } }
        }
        state Out;";
    assert_eq!(run(body, "X Y").0, "-B1 +B2 -B2 -B -A -P +Out");
}

#[test]
fn done_goes_from_the_inside_out_once_the_last_region_finishes() {
    let body = "events { X }
        parallel state P {
            done;
            state A { done; state A1 { on X => A2; } final state A2; }
            parallel state Q { done; state B { done; state B1 { on X => B2; } final state B2; } }
        }";
    assert_eq!(run(body, "X").0, "-B1 -A1 +A2 +B2 A.done B.done Q.done P.done");
}

#[test]
fn repeats_of_done_merge_once_many_are_waiting() {
    let body = "events { X }
        state Idle { on X => Busy; }
        state Busy {
            always if again => Spin;
            done;
            state Spin { always => Over; }
            final state Over;
        }";
    let (diary, _) = run(body, "X");
    assert_eq!(diary.matches("+Over").count(), 13);
    assert_eq!(diary.matches("Busy.done").count(), 1 + 8);
}

#[test]
fn a_shallow_history_enters_its_child_afresh() {
    let body = "events { X, Shallow, Deep }
        state On {
            history Near; deep history Far;
            state A { state A1 { on X => A2; } state A2 { on X => Off; } }
        }
        state Off { on Shallow => Near; on Deep => Far; }";
    assert!(run(body, "X X Shallow").0.ends_with("-Off +On +A +A1"));
    assert!(run(body, "X X Deep").0.ends_with("-Off +On +A +A2"));
}

#[test]
fn a_kept_event_ages_from_when_it_was_first_kept_and_expires_before_a_timer() {
    let body = "events { X }
        state A { defer X for 1s; after 100ms => B; }
        state B { defer X for 300ms; after 200ms => C; }
        state C { on X => A; }";
    assert_eq!(run(body, "X 300").0, "-A +B again:X expired:X -B +C");
}

#[test]
fn a_count_that_is_already_there_starts_again() {
    let body = "when true for 1s => A; state A;";
    assert_eq!(run(body, "0 400"), (String::new(), Some(Duration::from_millis(600))));
    assert_eq!(run(body, "0 1000"), (String::new(), None));
}

#[test]
fn the_step_past_the_limit_is_not_taken() {
    let (diary, deadline) = run("state A { every 0ms; }", "5");
    assert_eq!(diary, "A.every ".repeat(1000) + "Livelock");
    assert_eq!(deadline, Some(Duration::ZERO));
}

#[test]
fn a_timer_saturates() {
    let (_, deadline) = run("state A { after forever => A; }", "0");
    assert_eq!(deadline, Some(Duration::from_nanos(u64::MAX - 1)));
}

#[test]
fn events_that_wait_when_the_machine_finishes_take_up_no_room() {
    let body = "events { X } state A { after 1ms => B do { raise!(X) } }
        final state B { update { raise!(X) } }";
    assert_eq!(run_with("queue = 1", body, "1").0, "-A +B B.hook");
}

#[test]
fn a_machine_that_starts_finished_evaluates_no_duration() {
    let body = "'a: after long; enter { reset!('a) } initial B; state A; final state B;";
    assert_eq!(run(body, "restart").0, "-B -M +M +B");
}
