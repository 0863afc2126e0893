//! What `#[derive(Debug)]` shows of a machine.

use crate::support::{ms, panic_of};
use fsm_core::fsm;

#[test]
fn a_flat_machine_shows_its_state_with_the_fields() {
    fsm! {
        #[derive(Clone, Debug)]
        machine Hunter {
            events { See(u64), Reach }
            state Idle { on See(prey) => Chase(prey); }
            state Chase(prey: u64, r#type: char = 'x') { on Reach => Idle; }
        }
    }
    let mut hunter = Hunter::start();
    assert_eq!(format!("{hunter:?}"), "Hunter { state: Idle }");
    hunter.handle(HunterEvent::See(7));
    assert_eq!(format!("{:?}", hunter.clone()), "Hunter { state: Chase { prey: 7, type: 'x' } }");
    assert!(format!("{hunter:#?}").contains("\n        prey: 7,\n"));
}

#[test]
fn a_nested_machine_shows_all_that_it_holds() {
    fsm! {
        #[derive(Debug)]
        machine Player {
            #[derive(Debug)]
            events { Pause, Resume, Key(char) }
            parallel state Playing(score: u8 = 3) {
                history Before;
                on Pause => Paused;
                state Legs {
                    state Run(speed: u8 = 9) { after 2s => Walk; }
                    state Walk;
                }
                state Arms { on Key do {} }
            }
            state Paused {
                defer Key;
                on Resume => Before;
            }
        }
    }
    let mut player = Player::start();
    player.update(ms(500));
    assert_eq!(
        format!("{player:?}"),
        "Player { states: [Playing { score: 3 }, Legs, Run { speed: 9 }, Arms], \
         timers: {Run after 2s: 1.5s} }"
    );
    player.handle(PlayerEvent::Pause);
    player.handle(PlayerEvent::Key('w'));
    assert_eq!(
        format!("{player:?}"),
        "Player { states: [Paused], Before: Playing, kept: [Key('w')] }"
    );
}

#[test]
fn a_poisoned_machine_says_so() {
    fsm! {
        #[derive(Debug)]
        machine Courier {
            events { Drop }
            state Laden(parcel: String = String::new()) {
                on Drop => Laden do { assert!(!parcel.is_empty()) }
            }
        }
    }
    let mut courier = Courier::start();
    panic_of(|| courier.handle(CourierEvent::Drop));
    assert_eq!(format!("{courier:?}"), "Courier { state: Laden, poisoned: true }");
}

#[test]
fn it_holds_under_the_conditions_of_the_derive() {
    struct Opaque;
    fsm! {
        #[cfg_attr(test, derive(Debug))]
        machine Shown<T> {
            events { Put(T) }
            state Empty { on Put(it) => Full(it); }
            final state Full(it: T);
        }

        #[cfg_attr(not(test), derive(Debug))]
        machine Hidden {
            state Only(it: Opaque = Opaque);
        }
    }
    let mut shown = Shown::start();
    shown.handle(ShownEvent::Put("a"));
    assert_eq!(format!("{shown:?}"), "Shown { state: Full { it: \"a\" } }");
    assert_eq!(Shown::<Opaque>::start().state(), ShownState::Empty);
    assert_eq!(Hidden::start().state(), HiddenState::Only);
}
