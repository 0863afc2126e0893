//! How a parent settles around its child: the order of `done`, raised events and `always`.

use crate::support::{Log, ms};
use fsm_core::{Fault, Hooks, Unhandled, fsm};
use std::cell::Cell;

#[derive(Clone, Copy)]
enum Cue {
    Go,
    End,
    First,
    Second,
    Hold,
    Spin,
    Stop,
}

fsm! {
    #[fsm(child, queue = 1, max_steps = 5, allow(all))]
    machine Job(is_over: &Cell<bool>) {
        events: Cue;
        state Working {
            always if is_over.get() => Over;
            on End => Over;
            on Spin => Spinning;
            defer Hold;
        }
        state Spinning { always => Whirling; }
        state Whirling { always => Spinning; }
        final state Over;
    }
}

#[test]
fn the_done_of_a_child_comes_after_the_events_raised_before_it() {
    fsm! {
        machine Boss(log: &Log, is_over: &Cell<bool>) {
            events: Cue;
            state Idle { on Go => Busy do { raise!(End); raise!(First) } }
            state Busy {
                run job: Job(is_over);
                forward End;
                on First do { log.add("first") }
                done => Idle do { log.add("done") }
            }
        }
    }
    for is_over_at_once in [false, true] {
        let (log, is_over) = (&Log::default(), &Cell::new(is_over_at_once));
        Boss::start(log, is_over).handle(Cue::Go, log, is_over);
        assert_eq!(log.take(), "first, done");
    }
}

#[test]
fn the_done_of_a_child_comes_before_the_events_raised_after_it() {
    fsm! {
        machine Boss(log: &Log, is_over: &Cell<bool>) {
            events: Cue;
            on Second do { log.add("second") }
            state Idle { on Go => Busy do { raise!(First) } }
            state Busy {
                run job: Job(is_over);
                on First do { log.add("first"); raise!(Second) }
                done => Idle do { log.add("done") }
            }
        }
    }
    let (log, is_over) = (&Log::default(), &Cell::new(true));
    Boss::start(log, is_over).handle(Cue::Go, log, is_over);
    assert_eq!(log.take(), "first, done, second");
}

#[test]
fn an_always_that_leaves_the_state_cancels_the_done_of_its_child() {
    fsm! {
        machine Boss(log: &Log, is_over: &Cell<bool>) {
            events: Cue;
            state Busy {
                run job: Job(is_over);
                always if job.is_finished() => Idle do { log.add("always") }
                done => Idle do { log.add("done") }
            }
            state Idle { on Go => Busy; }
        }
    }
    let (log, is_over) = (&Log::default(), &Cell::new(false));
    let mut boss = Boss::start(log, is_over);
    is_over.set(true);
    let outcome = boss.handle(Cue::Stop, log, is_over);
    assert_eq!((outcome.handled(), outcome.moved(), log.take().as_str()), (false, true, "always"));
}

#[test]
fn a_child_that_finishes_as_a_when_fires_ends_the_polling() {
    fsm! {
        machine Boss(log: &Log, is_over: &Cell<bool>) {
            state Busy {
                run job: Job(is_over);
                when !is_over.get() do { is_over.set(true) }
                when is_over.get() do { log.add("polled") }
                done => Idle do { log.add("done") }
            }
            state Idle { after 1s => Busy; }
        }
    }
    let (log, is_over) = (&Log::default(), &Cell::new(false));
    Boss::start(log, is_over).update(ms(1), log, is_over);
    assert_eq!(log.take(), "done");
}

#[test]
fn what_a_child_makes_of_a_raised_event_is_not_the_callers_outcome() {
    fsm! {
        machine Boss(is_over: &Cell<bool>) {
            events: Cue;
            state Busy {
                run job: Job(is_over);
                forward Hold;
                on Go do { raise!(Hold); raise!(Hold) }
            }
        }
    }
    let is_over = &Cell::new(false);
    let outcome = Boss::start(is_over).handle(Cue::Go, is_over);
    assert_eq!((outcome.handled(), outcome.deferred(), outcome.refused()), (true, false, false));
}

#[test]
fn an_event_that_a_child_refuses_does_not_mark_a_raised_one_as_refused() {
    struct Watcher(Vec<(Option<&'static str>, bool)>);

    impl Hooks<BossState> for Watcher {
        fn on_unhandled(&mut self, event: &Unhandled<BossState>) {
            self.0.push((event.event, event.refused));
        }
    }

    fsm! {
        #[fsm(allow(all))]
        machine Boss(watcher: &mut Watcher, is_over: &Cell<bool>) {
            events: Cue;
            hooks: watcher;
            state Busy {
                run job: Job(is_over);
                forward Hold;
                forward First;
                on Hold do { raise!(First) }
            }
        }
    }
    let (watcher, is_over) = (&mut Watcher(Vec::new()), &Cell::new(false));
    let mut boss = Boss::start(watcher, is_over);
    assert!(boss.handle(Cue::Hold, watcher, is_over).deferred());
    assert!(boss.handle(Cue::Hold, watcher, is_over).handled());
    assert_eq!(watcher.0, [(Some("First"), false)]);
}

#[test]
fn nothing_runs_after_a_childs_fault() {
    fsm! {
        machine Boss(log: &Log, is_over: &Cell<bool>) {
            events: Cue;
            state Idle { on Go => Busy do { raise!(Spin); raise!(First) } }
            state Busy {
                run job: Job(is_over);
                forward Spin;
                on First => Idle do { log.add("first") }
            }
        }
    }
    let (log, is_over) = (&Log::default(), &Cell::new(false));
    let fault = Boss::start(log, is_over).try_handle(Cue::Go, log, is_over).unwrap_err();
    assert!(matches!(fault, Fault::Livelock { machine: "Job", .. }), "{fault}");
    assert_eq!(log.take(), "");
}

#[test]
fn each_of_many_children_hears_an_event_before_the_states_around_it() {
    macro_rules! boss {
        ($($state:ident => $next:ident),*) => {
            fsm! {
                machine Boss(is_over: &Cell<bool>) {
                    events: Cue;
                    state Busy {
                        on End | Stop => Idle;
                        $(state $state { run job: Job(is_over); forward _; done => $next; })*
                    }
                    state Idle { on Go => Busy; }
                }
            }
        };
    }
    boss!(A => B, B => C, C => D, D => E, E => F, F => G, G => H, H => A);
    let is_over = &Cell::new(false);
    for (ends, &state) in BossState::ALL[1..9].iter().enumerate() {
        let mut boss = Boss::start(is_over);
        (0..ends).for_each(|_| _ = boss.handle(Cue::End, is_over));
        assert!(!boss.handle(Cue::Go, is_over).handled());
        assert_eq!(boss.state(), state);
        boss.handle(Cue::Stop, is_over);
        assert_eq!(boss.state(), BossState::Idle);
    }
}
