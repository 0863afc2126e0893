//! Loading a save into a machine that has changed since.

use crate::support::ms;
use fsm_core::{Machine, State, fsm};
use serde::de::DeserializeOwned;

fsm! {
    #[fsm(serde)]
    machine Old {
        state Idle { after 1s => Walk(7); }
        state Moving {
            state Walk(pace: u8) { after 2s => Idle; }
        }
    }
}

/// Loads a save of `Old`, half a second into `Walk`, from JSON. Postcard must give the same.
fn load<M: Machine + DeserializeOwned>() -> Result<M, String> {
    let mut old = Old::start();
    old.update(ms(1500));
    let from_json = serde_json::from_str::<M>(&serde_json::to_string(&old).unwrap());
    let from_postcard = postcard::from_bytes::<M>(&postcard::to_allocvec(&old).unwrap());
    assert_eq!(from_json.as_ref().ok().map(summary), from_postcard.as_ref().ok().map(summary));
    from_json.map_err(|error| error.to_string())
}

fn summary(machine: &impl Machine) -> String {
    let mut words: Vec<_> = machine.active().map(|state| state.name().to_owned()).collect();
    machine.for_each_timer(|_, left| words.push(format!("{left:?}")));
    words.join(" ")
}

macro_rules! loaded_as {
    ($($items:tt)*) => {{
        fsm! { #[fsm(serde, allow(all))] machine New { $($items)* } }
        load::<New>().map_or_else(|error| error, |machine| summary(&machine))
    }};
}

#[test]
fn states_may_be_added_and_reordered() {
    let loaded = loaded_as! {
        state Fly(height: u8 = 0) { after 5s => Idle; }
        state Moving { state Run; state Walk(pace: u8) { after 2000ms => Idle; } }
        state Idle;
    };
    assert_eq!(loaded, "Moving Walk 1.5s");
}

#[test]
fn new_parents_children_and_regions_are_filled_in() {
    let loaded = loaded_as! {
        state Idle;
        parallel state Alive {
            state Moving {
                state Walk(pace: u8 = 0) { initial Right; after 2s => Idle; state Left; state Right; }
            }
            state Eyes { state Open { after 9s => Shut; } state Shut; }
        }
    };
    assert_eq!(loaded, "Alive Moving Walk Right Eyes Open 1.5s 9s");
}

#[test]
fn a_new_or_changed_timer_starts_afresh_and_a_lost_one_is_passed_over() {
    let gained = loaded_as! {
        state Idle;
        state Moving { state Walk(pace: u8) { every 100ms do {} after 2s => Idle; when elapsed!() > ms(1) for 1s => Idle; } }
    };
    assert_eq!(gained, "Moving Walk 100ms 1.5s");
    let changed =
        loaded_as! { state Idle; state Moving { state Walk(pace: u8) { after 1s => Idle; } } };
    assert_eq!(changed, "Moving Walk 1s");
    assert_eq!(loaded_as! { state Idle; state Moving { state Walk(pace: u8); } }, "Moving Walk");
}

#[test]
fn what_only_user_code_could_supply_is_an_error() {
    let field = loaded_as! { state Idle; state Moving { state Walk(pace: u8, stride: u8); } };
    assert!(field.contains("field `Walk.stride` of machine New is not in the save"), "{field}");
    let timer =
        loaded_as! { state Idle; state Moving { state Walk(pace: u8) { after ms(5) => Idle; } } };
    assert!(
        timer.contains("timer `Walk.after ms(5) => Idle` of machine New is not in the save"),
        "{timer}"
    );
}

#[test]
fn a_lost_state_or_field_is_an_error() {
    let state = loaded_as! { state Idle; state Moving; };
    assert!(state.contains("unknown state `Walk`"), "{state}");
    let field = loaded_as! { state Idle; state Moving { state Walk; } };
    assert!(field.contains("unknown field `Walk.pace`"), "{field}");
    let moved = loaded_as! { state Moving; state Walk(pace: u8); };
    assert!(moved.contains("`Walk` cannot be active together with `Moving`"), "{moved}");
}
