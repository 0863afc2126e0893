//! `was` and `forget`.

use super::formats::{reload, reloads};
use super::{JSON_1, POSTCARD_1, stunned_hero};
use crate::support::ms;
use fsm_core::fsm;
use serde::{Deserialize, Serialize};

fsm! {
    /// `Hero`, with a new name for every part that its saves have.
    #[derive(Debug, PartialEq)]
    #[fsm(serde, fields, elapsed)]
    machine Renamed(calls: &mut u32) {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        events { Hit(u8), Say { text: String }, Draw }
        #[fsm(was = "Able")]
        state Fit {
            #[fsm(was = "Before")]
            deep history Earlier;
            on Hit(force) => Dazed(force);
            parallel state Busy {
                state Legs;
                state Arms {
                    state Sheathed { on Draw => Armed; }
                    #[fsm(was = "Drawn")]
                    state Armed { ignore Say; }
                }
            }
        }
        #[fsm(was = "Reeling", was = "Stunned")]
        state Dazed(#[fsm(was = "force")] power: u8, cause: String = String::new()) {
            defer Say for 2s;
            every ms(u64::from(*power) * 100) do { *calls += 1 }
            after 3s => Earlier;
        }
    }
}

fn assert_carries_on(mut hero: Renamed) {
    let Some(RenamedFields::Dazed { power: 3, cause }) = hero.fields(RenamedState::Dazed) else {
        panic!("{hero:?}")
    };
    assert_eq!((cause.as_str(), hero.elapsed(RenamedState::Dazed)), ("a trap", Some(ms(125))));
    let mut calls = 0;
    hero.update(ms(2874), &mut calls);
    assert_eq!((calls, hero.next_deadline()), (9, Some(ms(1))));
    hero.update(ms(1), &mut calls);
    assert!(hero.is_in(RenamedState::Armed));
}

#[test]
fn old_names_load_in_both_versions() {
    assert_carries_on(serde_json::from_str(JSON_1).unwrap());
    assert_carries_on(postcard::from_bytes(POSTCARD_1).unwrap());
    assert_carries_on(reload(&stunned_hero()).unwrap());
}

fsm! {
    #[fsm(serde, allow(all))]
    machine Old {
        state Moving(fuel: u8 = 9) {
            history Last;
            after 1s => Moving;
            state Walk(pace: u8 = 2, hat: Option<u8> = None);
        }
    }
}

fn old() -> Old {
    let mut old = Old::start();
    old.update(ms(1500));
    old
}

#[test]
fn a_field_may_move_and_two_states_may_become_one() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all), forget = "Last")]
        machine Merged {
            #[fsm(was = "Walk")]
            state Moving(pace: u8 = 0, fuel: u8 = 0, hat: Option<u8> = Some(1));
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all))]
        machine Moved {
            state Moving(#[fsm(was = "Walk.pace")] speed: u8 = 0, fuel: u8 = 0) {
                history Last;
                state Walk(hat: Option<u8> = Some(1));
            }
        }
    }
    let merged = format!("{:?}", reload::<Merged>(&old()).unwrap());
    assert!(merged.contains("pace: 2, fuel: 9, hat: None"), "{merged}");
    let moved = format!("{:?}", reload::<Moved>(&old()).unwrap());
    assert!(moved.contains("speed: 2, fuel: 9") && moved.contains("hat: None"), "{moved}");
}

#[test]
fn a_forgotten_field_is_skipped_by_the_formats_that_can() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all), forget = "Walk.pace", forget = "Stroll.hat")]
        #[fsm(forget = "Last", forget = "Moving.fuel")]
        machine New {
            state Moving(fuel: String = "full".into()) {
                #[fsm(was = "Walk")]
                state Stroll;
            }
        }
    }
    for (format, new) in reloads::<New>(&old()) {
        let can_skip = !matches!(format, "postcard" | "bincode");
        assert_eq!(new.ok(), can_skip.then(New::start), "{format}");
    }
}

#[test]
fn a_lost_history_is_an_error_unless_it_is_forgotten() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all))]
        machine New {
            state Moving(fuel: u8 = 0) {
                state Walk(pace: u8 = 0, hat: Option<u8> = None);
            }
        }
    }
    assert!(reload::<New>(&old()).unwrap_err().contains("unknown history `Last`"));
}

#[test]
fn a_timer_is_known_though_its_code_has_new_names() {
    fsm! {
        #[fsm(serde, allow(all))]
        machine Old {
            state On(fire: u64 = 3, heal: u64 = 9) {
                every ms(*fire) if is_in!(On) do { *fire += 0 }
                every ms(*heal) if is_in!(On) do { *heal += 0 }
            }
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all))]
        machine New {
            #[fsm(was = "On")]
            state Up(
                #[fsm(was = "cure", was = "heal")]
                mend: u64 = 0,
                #[fsm(was = "fire")]
                shoot: u64 = 0,
            ) {
                every ms(*mend) if is_in!(Up) do { *mend += 0 }
                every ms(*shoot) if is_in!(Up) do { *shoot += 0 }
            }
        }
    }
    let mut left = Vec::new();
    fsm_core::Machine::for_each_timer(&reload::<New>(&Old::start()).unwrap(), |_, it| {
        left.push(it)
    });
    assert_eq!(left, [ms(9), ms(3)]);
}
