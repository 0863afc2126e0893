//! Errors and `catch`.

use super::{Diary, Interpreter, millis, read, run_with};

fn run(body: &str, script: &str) -> String {
    run_with("max_steps = 3, queue = 2", &format!("error: E; events {{ X, Y }} {body}"), script).0
}

#[test]
fn an_error_in_the_first_stage_leaves_no_state_and_asks_no_further_region() {
    let body = "parallel state P {
        state A { on X => A; } state B { on X if bad?; } state C { on X try {}; }
    }";
    assert_eq!(run(body, "X"), "Err(bad)");
}

#[test]
fn a_step_is_completed_and_keeps_its_first_error() {
    let body = "state A { exit { first? } on X => B do { second? } } state B { enter { third? } }";
    assert_eq!(run(body, "X"), "-A +B Err(first)");
}

#[test]
fn only_the_first_taker_catches_and_an_ancestor_precedes_a_later_region() {
    let body = "parallel state P {
        catch bad;
        state A { on X do { bad? } on Y do { worse? } catch bad if false; }
        state B { catch _; }
        state C { catch _; }
    }";
    assert_eq!(run(body, "X Y"), "A.on P.catch caught A.on B.catch caught");
}

#[test]
fn a_catch_that_fails_ends_the_call_with_its_own_error() {
    let body = "catch _ => B do { worse? } state A { on X if bad?; } state B { catch _; }";
    assert_eq!(run(body, "X"), "-A M.catch +B Err(worse)");
}

#[test]
fn a_catch_comes_before_settling_and_keeps_what_was_raised() {
    let body = "state A { on X do { raise!(Y); bad? } catch _ => B; } state B { on Y; }";
    assert_eq!(run(body, "X"), "A.on -A A.catch +B B.on caught");
}

#[test]
fn an_error_outranks_a_full_queue_unless_it_is_caught() {
    let body = "state A { on X do { raise!(Y); raise!(Y); raise!(Y); bad? } }";
    assert_eq!(run(body, "X"), "A.on Err(bad)");
    assert_eq!(run(&format!("catch _; {body}"), "X"), "A.on M.catch QueueFull");
}

#[test]
fn an_always_that_keeps_failing_and_being_caught_is_a_livelock() {
    let body = "state A { on X => B; } state B { always if bad?; catch _; }";
    assert_eq!(run(body, "X"), "-A +B B.catch B.catch B.catch Livelock");
}

#[test]
fn a_timer_that_fails_has_fired_and_the_rest_of_the_frame_is_lost() {
    let body = "error: E; state A { every 10ms if bad?; }";
    assert_eq!(run_with("queue = 1", body, "25"), ("Err(bad)".to_owned(), millis(10)));
}

#[test]
fn a_when_that_fails_ends_the_turn_of_its_state() {
    let body = "catch _; when bad?; when true; state A { when true; }";
    assert_eq!(run(body, "0"), "M.catch A.when caught");
}

#[test]
fn a_kept_event_that_fails_is_used_up_and_ends_the_round() {
    let body = "state A { defer X; on Y => B; } state B { on X if bad?; on Y => B; }";
    assert_eq!(run(body, "X X Y 0 Y Y"), "-A +B again:X Err(bad) -B +B again:X Err(bad) -B +B");
}

#[test]
fn a_done_that_was_waiting_comes_once_with_the_next_call() {
    let body = "on Y; parallel state P {
        done;
        state A { done; state A1 { on X => A2 do { bad? } } final state A2; }
        state B { done; state B1 { on X => B2; } final state B2; }
    }";
    assert_eq!(run(body, "X 0 0"), "-B1 -A1 +A2 +B2 Err(bad) A.done B.done P.done");
    assert_eq!(run(body, "X Y"), "-B1 -A1 +A2 +B2 Err(bad) M.on A.done B.done Livelock");
}

#[test]
fn a_finished_machine_catches_nothing() {
    let body = "catch _; state A { on X => B; } final state B { enter { bad? } }";
    assert_eq!(run(body, "X"), "-A +B Err(bad)");
}

#[test]
fn a_start_that_fails_exits_what_it_entered() {
    let machine = read("machine M { error: E; enter { bad? } state A { exit { worse? } } }");
    let host = &mut Diary::new(&machine.chart);
    let started = Interpreter::start(&machine.chart, &machine.plan, host);
    host.note(started);
    assert_eq!(host.entries.join(" "), "+M +A -A -M Err(bad)");
}

#[test]
fn a_restart_catches_only_on_the_way_in() {
    let body = "catch _; state A { enter { bad? } exit { worse? } }";
    assert_eq!(run(body, "restart"), "-A -M +M +A M.catch Err(worse)");
}
