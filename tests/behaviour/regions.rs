//! Regions that take an event one after the other.

use crate::support::{Log, Token};
use fsm_core::fsm;

#[test]
fn one_region_may_own_a_payload_while_another_event_moves_both() {
    fsm! {
        machine Porter(log: &Log) {
            events { Give(Token), Trip, Quit }
            parallel state Working(trips: u8 = 0) {
                on Quit => Home do { log.add(trips) }
                state Hands {
                    state Empty { on Give(load) => Full(load); }
                    state Full(load: Token) { on Trip => Empty do { log.add(load.name) } }
                }
                state Legs {
                    state Up { on Trip do { *trips += 1 } }
                }
            }
            final state Home;
        }
    }
    let log = Log::default();
    let mut porter = Porter::start(&log);
    assert!(porter.handle(PorterEvent::Give(log.token("vase")), &log).moved());
    assert!(!porter.handle(PorterEvent::Give(log.token("lamp")), &log).handled());
    assert!(porter.handle(PorterEvent::Trip, &log).moved());
    let outcome = porter.handle(PorterEvent::Trip, &log);
    assert!(outcome.handled() && !outcome.moved());
    porter.handle(PorterEvent::Quit, &log);
    assert_eq!(log.take(), "drop lamp, vase, drop vase, 2");
}

#[test]
fn an_earlier_region_may_own_the_payload_of_an_event_that_a_later_one_takes_too() {
    fsm! {
        machine Desk(log: &Log) {
            events { Post(Token), Tidy }
            parallel state Open {
                state Clerk { on Post(letter) do { log.add(letter.name); drop(letter) } }
                state Bell {
                    state Quiet { on Post => Ringing; }
                    state Ringing { on Tidy => Quiet; }
                }
            }
        }
    }
    let log = Log::default();
    let mut desk = Desk::start(&log);
    desk.handle(DeskEvent::Post(log.token("bill")), &log);
    assert_eq!(log.take(), "bill, drop bill");
    assert!(desk.is_in(DeskState::Ringing));
}

#[test]
fn a_region_that_has_just_been_left_is_not_asked() {
    fsm! {
        machine Rig(log: &Log) {
            events { Reset, Turn }
            parallel state On {
                state Crane {
                    parallel state Lifting(turns: u8 = 0) {
                        state Hook { on Reset => Parked; }
                        state Boom(angle: u8 = 0) { on Turn do { *angle += 1; *turns += 1 } }
                    }
                    state Parked { on Turn => Lifting; }
                }
                state Horn { on Reset do { log.add("toot") } }
            }
        }
    }
    let log = Log::default();
    let mut rig = Rig::start(&log);
    assert!(rig.handle(RigEvent::Reset, &log).moved());
    assert!(rig.is_in(RigState::Parked));
    assert_eq!(log.take(), "toot");
}
