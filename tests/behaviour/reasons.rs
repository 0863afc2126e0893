//! What an observer hears of guards and deferred events, and what `Coverage` makes of a run.

use crate::support::{Log, ms};
use fsm_core::{Coverage, Deferral, Hooks, State, Transition, Trigger, fsm};
use std::cell::RefCell;

#[derive(Clone, Copy)]
struct Spy<'a>(&'a Log);

impl<S: State> Hooks<S> for Spy<'_> {
    fn on_guard(&mut self, it: &Transition<S>, held: bool) {
        self.0.add(format!("#{} {held}", it.index));
    }

    fn on_deferral(&mut self, it: &Deferral<S>) {
        let by = it.transition.map(|index| format!(" by #{index}")).unwrap_or_default();
        self.0.add(format!("{:?} {} at {}{by}", it.kind, it.event.unwrap(), it.place));
    }

    fn on_trigger(&mut self, trigger: Trigger) {
        self.0.add(trigger);
    }
}

#[test]
fn each_guard_is_told_as_it_is_tried_and_none_whose_pattern_failed() {
    fsm! {
        machine Knight(spy: Spy<'_>) {
            hooks: spy;
            events { Hit(u8) }
            state Alive {
                on Hit(damage) if damage > 50 => Dead;
                on Hit(_) do {}
                state Guarding {
                    on Hit(0) if false => Dead;
                    on Hit(damage) if let Some(0) = damage.checked_rem(7) => Guarding;
                }
            }
            final state Dead;
        }
    }
    let log = Log::default();
    let mut knight = Knight::start(Spy(&log));
    for (damage, heard) in [
        (3, "#3 false, #0 false, on Hit(_)"),
        (0, "#2 false, #3 true, on Hit(damage)"),
        (51, "#3 false, #0 true, on Hit(damage)"),
    ] {
        knight.handle(KnightEvent::Hit(damage), Spy(&log));
        assert_eq!(log.take(), heard);
    }
}

#[test]
fn a_when_is_told_as_it_changes_and_anew_after_each_entry() {
    fsm! {
        #[derive(Clone, Debug, PartialEq)]
        machine Sentry(spy: Spy<'_>, sees: bool) {
            hooks: spy;
            events { Reset }
            state Idle {
                when sees for 1s => Alert;
                on Reset => Idle;
            }
            state Alert {
                after 1s if !sees => Idle;
                on Reset => Idle;
            }
        }
    }
    let log = Log::default();
    let mut sentry = Sentry::start(Spy(&log), false);
    let untold = sentry.clone();
    sentry.update(ms(0), Spy(&log), false);
    assert_eq!((log.take(), &sentry), ("#0 false".into(), &untold));
    sentry.update(ms(16), Spy(&log), false);
    assert_eq!(log.take(), "");
    sentry.handle(SentryEvent::Reset, Spy(&log), false);
    sentry.update(ms(16), Spy(&log), false);
    assert_eq!(log.take(), "on Reset, #0 false");
    for _ in 0..40 {
        sentry.update(ms(100), Spy(&log), true);
    }
    assert_eq!(log.take(), "#0 true, when sees for 1s, #2 false");
}

#[test]
fn a_guard_may_borrow_what_the_hooks_borrow() {
    struct Watched<'a>(Spy<'a>, Vec<u8>);

    fsm! {
        machine Picker(cell: &RefCell<Watched<'_>>, own: &mut Watched<'_>) {
            hooks: (&mut cell.borrow_mut().0, &mut own.0);
            events { Pick }
            state Empty {
                on Pick if cell.borrow_mut().1.pop().is_some() => Empty;
                on Pick if let Some(last) = own.1.last_mut() try { *last += 1 } => Empty;
            }
        }
    }
    let log = Log::default();
    let (cell, mut own) = (RefCell::new(Watched(Spy(&log), vec![])), Watched(Spy(&log), vec![1]));
    Picker::start(&cell, &mut own).handle(PickerEvent::Pick, &cell, &mut own);
    assert_eq!(log.take(), "#0 false, #0 false, #1 true, #1 true, on Pick, on Pick");
    assert_eq!(own.1, [2]);
}

#[test]
fn deferred_events_of_one_name_are_told_apart_by_their_places() {
    fsm! {
        machine Gun(spy: Spy<'_>) {
            hooks: spy;
            events { Fire(u8), Ready }
            state Busy {
                defer Fire for 1s;
                on Ready => Choosy;
            }
            state Choosy {
                on Fire(2) do {}
                defer Fire for 1s;
                on Ready => Busy;
            }
        }
    }
    let log = Log::default();
    let mut gun = Gun::start(Spy(&log));
    gun.handle(GunEvent::Fire(1), Spy(&log));
    gun.handle(GunEvent::Fire(2), Spy(&log));
    assert_eq!(log.take(), "Kept Fire at 0 by #0, Kept Fire at 1 by #0");
    gun.handle(GunEvent::Ready, Spy(&log));
    let heard = log.take();
    let offers =
        "on Ready, Recalled Fire at 0, KeptAgain Fire at 0 by #3, Recalled Fire at 1, on Fire(2)";
    assert!(heard.starts_with(offers), "{heard}");
    gun.update(ms(1001), Spy(&log));
    assert_eq!(log.take(), "Expired Fire at 0");
}

fsm! {
    machine Lock(watcher: &mut impl Hooks<LockState>) {
        hooks: watcher;
        events { Key(u8), Knock }
        state Shut {
            on Key(code) => match code {
                7 => Open,
                _ => Jammed,
            }
            defer Knock;
        }
        state Open {
            after 1s => Shut;
            ignore Knock;
        }
        final state Jammed;
    }
}

#[test]
fn coverage_adds_up_the_runs_of_many_machines() {
    let mut coverage = Coverage::new();
    assert_eq!(coverage.percent(), 0);
    let mut lock = Lock::start(&mut coverage);
    lock.handle(LockEvent::Knock, &mut coverage);
    lock.handle(LockEvent::Key(7), &mut coverage);
    assert_eq!(Vec::from_iter(coverage.missed_states()), [LockState::Jammed]);
    assert_eq!(Vec::from_iter(coverage.missed_transitions().map(|it| it.index)), [1, 3]);
    assert_eq!(
        coverage.to_string(),
        "Lock: 62% covered, with 2 of 3 states and 3 of 5 transitions\n  \
         never entered: Jammed\n  \
         never taken: Shut: on Key(code) => match code: _ => Jammed\n  \
         never taken: Open: after 1s => Shut"
    );

    lock.update(ms(1000), &mut coverage);
    Lock::start(&mut coverage).handle(LockEvent::Key(0), &mut coverage);
    assert_eq!((coverage.percent(), size_of_val(&coverage)), (100, 1));
}

#[test]
fn coverage_counts_the_state_in_which_a_machine_was_placed() {
    let mut coverage = Coverage::new();
    let mut lock = Lock::start(&mut ());
    lock.handle(LockEvent::Key(7), &mut ());
    lock.handle(LockEvent::Knock, &mut coverage);
    assert_eq!(Vec::from_iter(coverage.missed_states()), [LockState::Shut, LockState::Jammed]);
}
