//! The smallest machines that show what random charts have found.

use core::time::Duration;
use fsm_core::{Fault, Hooks, State, Trigger, Unhandled, fsm};

#[derive(Clone, Copy)]
enum Input {
    Go,
}

/// The triggers of steps, and the events that nothing took.
#[derive(Default)]
struct Heard(Vec<String>);

impl<S: State> Hooks<S> for Heard {
    fn on_trigger(&mut self, trigger: Trigger) {
        self.0.push(trigger.to_string());
    }

    fn on_unhandled(&mut self, _: &Unhandled<S>) {
        self.0.push("unhandled".to_owned());
    }
}

#[test]
fn an_exit_by_a_catch_during_start_has_deferred_events_offered_again() {
    fsm! {
        #[fsm(allow(all))]
        machine Boot(offers: &mut u32) {
            events { Go }
            error: ();
            state Probing {
                enter { raise!(Go); Err(())? }
                catch _ => Waiting;
            }
            state Waiting {
                defer Go
                    if {
                        *offers += 1;
                        true
                    };
            }
        }
    }

    let mut offers = 0;
    Boot::start(&mut offers).unwrap();
    assert_eq!(offers, 2);
}

#[test]
fn an_observer_tells_a_forward_from_an_on_with_the_same_pattern() {
    fsm! {
        #[fsm(child, allow(all))]
        machine Picky(is_keen: bool) {
            events: Input;
            state Idle { ignore Go if is_keen; }
        }

        #[fsm(allow(all))]
        machine Pair(heard: &mut Heard, is_keen: bool) {
            events: Input;
            hooks: heard;
            parallel state Both {
                state Left {
                    run picky: Picky(is_keen);
                    forward Go;
                    on Go => Left;
                }
                state Right { on Go => Right; }
            }
        }
    }

    let mut heard = Heard::default();
    let mut pair = Pair::start(&mut heard, true);
    pair.handle(Input::Go, &mut heard, true);
    pair.handle(Input::Go, &mut heard, false);
    assert_eq!(heard.0, ["forward Go", "on Go"]);
}

#[test]
fn an_event_that_makes_a_child_fault_is_not_unhandled() {
    fsm! {
        #[fsm(child, max_steps = 3, allow(all))]
        machine Echo {
            events: Input;
            state Ringing { on Go do { raise!(Go) } }
        }

        #[fsm(allow(all))]
        machine Cave(heard: &mut Heard) {
            events: Input;
            hooks: heard;
            state Inside {
                run echo: Echo();
                forward Go;
            }
        }
    }

    let mut heard = Heard::default();
    let result = Cave::start(&mut heard).try_handle(Input::Go, &mut heard);
    assert!(matches!(result, Err(Fault::Livelock { machine: "Echo", .. })));
    assert_eq!(heard.0, ["forward Go"]);
}

#[test]
fn a_child_settles_after_its_parent_has_deferred_an_event_again() {
    fsm! {
        #[fsm(child, allow(all))]
        machine Watcher(looks: &mut u32) {
            state Watching {
                always if {
                    *looks += 1;
                    false
                } => Seen;
            }
            state Seen;
        }

        #[fsm(allow(all))]
        machine Post(looks: &mut u32) {
            events { Go, Turn }
            state Manned {
                run watcher: Watcher(looks);
                defer Go;
                on Turn => Manned;
            }
        }
    }

    let looks_in_a_turn = |kept| {
        let mut post = Post::start(&mut 0);
        (0..kept).for_each(|_| _ = post.handle(PostEvent::Go, &mut 0));
        let mut looks = 0;
        post.handle(PostEvent::Turn, &mut looks);
        looks
    };
    assert_eq!(looks_in_a_turn(1), looks_in_a_turn(0) + 1);
}

#[test]
fn the_error_of_one_child_is_caught_before_the_next_child_settles() {
    fsm! {
        #[fsm(child, allow(all))]
        machine Fuse(log: &mut Vec<&'static str>, is_hot: bool) {
            error: ();
            state Whole { always if is_hot => Blown do { log.push("blown"); Err(())? } }
            state Blown;
        }

        #[fsm(allow(all))]
        machine Board(log: &mut Vec<&'static str>, is_hot: bool) {
            events { Look }
            error: ();
            catch _ do { log.push("caught") }
            parallel state Live {
                state Left { run left: Fuse(log, is_hot); }
                state Right { run right: Fuse(log, is_hot); }
            }
        }
    }

    let mut log = Vec::new();
    Board::start(&mut log, false).unwrap().handle(BoardEvent::Look, &mut log, true).unwrap();
    assert_eq!(log, ["blown", "caught", "blown", "caught"]);
}

#[test]
fn the_longest_timer_of_a_child_counts_down_in_the_deadline_of_its_parent() {
    fsm! {
        #[fsm(child, allow(all))]
        machine Sleeper {
            state Asleep { after Duration::MAX => Asleep; }
        }

        #[fsm(allow(all))]
        machine Bed {
            state Taken { run sleeper: Sleeper(); }
        }
    }

    let (mut bed, dt) = (Bed::start(), Duration::from_millis(1));
    let before = bed.next_deadline().unwrap();
    bed.update(dt);
    assert_eq!(bed.next_deadline(), Some(before - dt));
}

#[test]
fn the_guard_of_a_forward_with_alternatives_can_name_the_child() {
    #[derive(Clone, Copy)]
    enum Key {
        Left,
        Right,
    }

    fsm! {
        #[fsm(child, allow(all))]
        machine Latch {
            events: Key;
            state Open { on _ => Shut; }
            state Shut { on _ => Open; }
        }

        #[fsm(allow(all))]
        machine Door {
            events: Key;
            state Hung {
                run latch: Latch();
                forward Left | Right if latch.is_in(LatchState::Open);
            }
            state Gone;
        }
    }

    let mut door = Door::start();
    assert!(door.handle(Key::Right).moved() && !door.handle(Key::Left).handled());
}

#[test]
fn a_when_that_fails_stops_the_counts_of_later_ones_though_nothing_catches() {
    fsm! {
        #[fsm(allow(all))]
        machine Probe(reading: Result<bool, ()>) {
            error: ();
            state Reading {
                when reading? => Over;
                when true for 1s => Over;
            }
            state Over;
        }
    }

    let mut probe = Probe::start(Ok(false)).unwrap();
    probe.update(Duration::ZERO, Ok(false)).unwrap();
    assert_eq!(probe.next_deadline(), Some(Duration::from_secs(1)));
    assert_eq!((probe.update(Duration::ZERO, Err(())), probe.next_deadline()), (Err(()), None));
}

#[test]
fn the_step_of_a_waiting_done_does_not_count_once_time_has_passed() {
    fsm! {
        #[fsm(max_steps = 1, allow(all))]
        machine Errand {
            events { Go }
            error: ();
            state Out {
                done => Back;
                state Walking { on Go => There do { Err(())? } }
                final state There;
            }
            state Back { when true => Resting; }
            state Resting;
        }
    }

    let mut errand = Errand::start().unwrap();
    errand.handle(ErrandEvent::Go).unwrap_err();
    errand.update(Duration::from_millis(1)).unwrap();
    assert!(errand.is_in(ErrandState::Resting));
}
