//! `resume`.

use super::formats::reload;
use crate::support::Log;
use fsm_core::{Hooks, State, fsm};

struct Watcher<'a>(&'a Log);

impl<S: State> Hooks<S> for Watcher<'_> {
    fn on_resume(&mut self, state: S) {
        self.0.add(format_args!("told of {state}"));
    }
}

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(serde, child)]
    machine Swing(log: &Log) {
        state Strike { resume { log.add("hitbox") } }
    }

    #[derive(Debug, PartialEq)]
    #[fsm(serde, child)]
    machine Combo(log: &Log) {
        hooks: Watcher(log);
        state First { run swing: Swing(log); }
    }

    #[derive(Debug, PartialEq)]
    #[fsm(serde, allow(all))]
    machine Knight(log: &Log) {
        hooks: (Watcher(log), ());
        resume { log.add("body") }
        parallel state Alive(health: u8 = 3) {
            enter { log.add("enter") }
            resume { *health += 1; log.add(health) }
            state Arms { run combo: Combo(log); }
            state Legs { resume { log.add("legs") } }
        }
        state Dead { resume { log.add("dead") } }
    }
}

#[test]
fn it_runs_the_hooks_of_the_active_states_outer_first_and_loading_runs_none() {
    let log = Log::default();
    let mut knight: Knight = reload(&Knight::start(&log)).unwrap();
    assert_eq!(log.take(), "enter");
    assert!(!knight.resume(&log).moved());
    assert_eq!(
        log.take(),
        "body, told of Alive, 4, told of Arms, told of First, hitbox, told of Legs, legs"
    );
}

#[test]
fn its_hooks_can_raise_and_fail() {
    fsm! {
        machine Link(is_up: bool) {
            events { Lost }
            error: &'static str;
            state Online {
                resume {
                    if !is_up {
                        raise!(Lost)
                    }
                }
                on Lost => Offline;
            }
            state Offline {
                resume { return Err("offline") }
                after 1s => Online;
            }
        }
    }
    let mut link = Link::start(true).unwrap();
    assert_eq!([true, false].map(|is_up| link.resume(is_up).unwrap().moved()), [false, true]);
    assert_eq!(link.resume(true), Err("offline"));
}

#[test]
fn a_phase_may_still_have_its_name() {
    fsm! {
        #[fsm(child)]
        machine Inner(log: &Log) {
            phases { resume }
            state On { resume(dt) { log.add(dt.as_secs()) } }
        }
        machine Outer(log: &Log) {
            state On {
                resume { log.add("outer") }
                run inner: Inner(log);
            }
        }
    }
    let log = Log::default();
    Inner::start(&log).resume(std::time::Duration::from_secs(2), &log);
    Outer::start(&log).resume(&log);
    assert_eq!(log.take(), "2, outer");
}

#[test]
fn generic_code_resumes_a_machine_that_has_no_such_hook() {
    fsm! {
        #[fsm(drive)]
        machine Squire(log: &Log, is_watched: bool) {
            hooks: is_watched.then_some(Watcher(log));
            state Follow { run swing: Swing(log); }
        }
    }
    let log = Log::default();
    for (is_watched, expected) in [(true, "told of Follow, hitbox"), (false, "hitbox")] {
        let mut squire = Squire::start(&log, is_watched);
        fsm_core::Drive::try_resume(&mut squire, &mut (&log, is_watched)).unwrap();
        assert_eq!(log.take(), expected);
    }
}
