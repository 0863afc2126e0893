//! Calls of an async machine that are dropped midway.

use crate::support::{Log, at_once, ms};
use fsm_core::fsm;
use std::future::pending;
use std::time::Duration;

/// Logs a name, and never finishes if that is the one to stall at.
async fn pass(log: &Log, name: &str, stall: &str) {
    log.add(name);
    if name == stall {
        pending().await
    }
}

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(serde)]
    async machine Call(log: &Log, stall: &str) {
        events { Dial, Poke }
        ignore Poke;
        state Idle(tries: u8 = 3) {
            enter { pass(log, "+Idle", stall).await }
            exit { pass(log, "-Idle", stall).await }
            on Dial => Calling(tries) do { assert_eq!(tries, 3); pass(log, "do", stall).await }
        }
        state Calling(tries: u8) {
            enter { pass(log, "+Calling", stall).await }
            every ms(100) * u32::from(*tries) => Idle;
            state Ringing { enter { pass(log, "+Ringing", stall).await } }
        }
    }
}

/// Cancels `Dial`, and goes on with a machine that is loaded from a save.
fn cancelled_at(stall: &str, log: &Log) -> Call {
    let mut call = at_once(Call::start(log, "")).unwrap();
    assert_eq!(at_once(call.handle(CallEvent::Dial, log, stall)), None);
    assert_eq!(call.next_deadline(), Some(Duration::ZERO));
    let loaded = serde_json::from_value(serde_json::to_value(&call).unwrap()).unwrap();
    assert_eq!(call, loaded);
    log.take();
    loaded
}

#[test]
fn a_step_that_is_cancelled_before_the_states_change_is_undone() {
    for stall in ["-Idle", "do"] {
        let log = &Log::default();
        let mut call = cancelled_at(stall, log);
        at_once(call.handle(CallEvent::Poke, log, "")).unwrap();
        assert_eq!(
            (call.state(), call.next_deadline(), log.take()),
            (CallState::Idle, None, "+Idle".into())
        );
    }
}

#[test]
fn one_that_is_cancelled_later_is_finished() {
    for (stall, rest) in [("+Calling", "+Ringing"), ("+Ringing", "")] {
        let log = &Log::default();
        let mut call = cancelled_at(stall, log);
        at_once(call.update(ms(100), log, "")).unwrap();
        assert_eq!((call.next_deadline(), log.take()), (Some(ms(200)), rest.into()));
    }
}

#[test]
fn stop_runs_no_exit_a_second_time() {
    let log = &Log::default();
    at_once(cancelled_at("do", log).stop(log, "")).unwrap();
    assert_eq!(log.take(), "");
}

#[test]
fn a_hook_without_a_partner_is_not_repeated() {
    fsm! {
        async machine Lone(log: &Log, stall: &str) {
            events { Go }
            state Outer {
                enter { log.add("+Outer") }
                on Go => Over do { pass(log, "do", stall).await }
                state Inner { exit { log.add("-Inner") } }
            }
            final state Over;
        }
    }
    let log = &Log::default();
    let mut lone = at_once(Lone::start(log, "")).unwrap();
    for stall in ["do", "do", ""] {
        at_once(lone.handle(LoneEvent::Go, log, stall));
    }
    assert_eq!((lone.state(), log.take()), (LoneState::Over, "+Outer, -Inner, do, do, do".into()));
}

#[test]
fn a_timer_or_a_done_whose_step_is_cancelled_comes_again() {
    fsm! {
        #[fsm(allow(dead_end))]
        async machine Job(log: &Log, stall: &str) {
            state Work {
                after 10ms if true => Finished do { pass(log, "timer", stall).await }
                done => Over do { pass(log, "done", stall).await }
                state Busy;
                final state Finished { enter { pass(log, "final", stall).await } }
            }
            final state Over;
        }
    }
    for (stall, all) in [
        ("timer", "timer, timer, final, done"),
        ("final", "timer, final, done"),
        ("done", "timer, final, done, done"),
    ] {
        let log = &Log::default();
        let mut job = at_once(Job::start(log, "")).unwrap();
        assert_eq!(at_once(job.update(ms(10), log, stall)), None);
        at_once(job.update(ms(0), log, "")).unwrap();
        assert_eq!((job.state(), log.take()), (JobState::Over, all.into()));
    }
}

#[test]
fn a_child_is_started_finished_or_started_afresh() {
    fsm! {
        #[fsm(child)]
        async machine Inner(log: &Log, stall: &str) {
            state Only(name: String = "Only".to_owned()) {
                enter { pass(log, &format!("+{name}"), stall).await }
                exit { pass(log, "-Only", stall).await }
                after ms(5) => Only;
            }
        }

        async machine Outer(log: &Log, stall: &str) {
            events { Go }
            state Idle { on Go => Busy; }
            state Busy {
                enter { pass(log, "+Busy", stall).await }
                run inner: Inner(log, stall).await;
                on Go => Idle do { pass(log, "do", stall).await }
            }
        }
    }
    for (stall, all) in [
        ("+Busy", "+Busy, +Only"),
        ("+Only", "+Busy, +Only"),
        ("-Only", "+Busy, +Only, -Only, +Only"),
        ("do", "+Busy, +Only, -Only, do, +Only"),
    ] {
        let log = &Log::default();
        let mut outer = at_once(Outer::start(log, "")).unwrap();
        while at_once(outer.handle(OuterEvent::Go, log, stall)).is_some() {}
        at_once(outer.update(ms(1), log, "")).unwrap();
        assert_eq!((outer.next_deadline(), log.take()), (Some(ms(4)), all.into()));
    }
}

#[test]
fn a_binding_may_still_borrow_a_field_while_states_are_exited() {
    fsm! {
        async machine Lender(log: &Log, stall: &str) {
            events { Go }
            state Outer(name: String = "outer".to_owned()) {
                on Go try { let borrowed = name.as_str(); } => Second do {
                    pass(log, borrowed, stall).await
                }
                state First {
                    enter { log.add("+First") }
                    exit { log.add("-First") }
                }
                state Second;
            }
        }
    }
    let log = &Log::default();
    let mut lender = at_once(Lender::start(log, "")).unwrap();
    for stall in ["outer", ""] {
        at_once(lender.handle(LenderEvent::Go, log, stall));
    }
    assert_eq!(log.take(), "+First, -First, outer, +First, -First, outer");
}
