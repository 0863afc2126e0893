//! Every format that users reach for, each of which loses something of its own.

use super::{Hero, stunned_hero};
use crate::support::ms;
use fsm_core::fsm;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;
use std::time::Duration;

/// What each format makes of one machine when it is read as another, by the format's name.
pub fn reloads<New: DeserializeOwned>(
    old: &impl Serialize,
) -> Vec<(&'static str, Result<New, String>)> {
    fn read<T>(result: Result<T, impl ToString>) -> Result<T, String> {
        result.map_err(|error| error.to_string())
    }
    let json = serde_json::to_string(old).unwrap();
    let mut cbor = Vec::new();
    ciborium::into_writer(old, &mut cbor).unwrap();
    vec![
        ("JSON", read(serde_json::from_str(&json))),
        ("a reader of JSON", read(serde_json::from_reader(json.as_bytes()))),
        ("sorted JSON", read(serde_json::from_value(serde_json::to_value(old).unwrap()))),
        ("RON", read(ron::from_str(&ron::to_string(old).unwrap()))),
        ("TOML", read(toml::from_str(&toml::to_string(old).unwrap()))),
        ("YAML", read(serde_norway::from_str(&serde_norway::to_string(old).unwrap()))),
        ("CBOR", read(ciborium::from_reader(&cbor[..]))),
        (
            "packed CBOR",
            read(serde_cbor::from_slice(&serde_cbor::ser::to_vec_packed(old).unwrap())),
        ),
        ("MessagePack", read(rmp_serde::from_slice(&rmp_serde::to_vec(old).unwrap()))),
        ("named MessagePack", read(rmp_serde::from_slice(&rmp_serde::to_vec_named(old).unwrap()))),
        ("bincode", read(bincode::deserialize(&bincode::serialize(old).unwrap()))),
        ("postcard", read(postcard::from_bytes(&postcard::to_allocvec(old).unwrap()))),
    ]
}

/// The machine that every format gives, or the error of JSON if every one fails.
#[track_caller]
pub fn reload<New: DeserializeOwned + Debug + PartialEq>(
    old: &impl Serialize,
) -> Result<New, String> {
    let mut all = reloads::<New>(old).into_iter();
    let first = all.next().unwrap().1;
    for (format, other) in all {
        assert_eq!(
            other.as_ref().ok(),
            first.as_ref().ok(),
            "{format} gives {other:?}, JSON {first:?}"
        );
    }
    first
}

#[track_caller]
pub fn assert_round_trips<M: Serialize + DeserializeOwned + PartialEq + Debug>(machine: &M) {
    assert_eq!(reload::<M>(machine).as_ref(), Ok(machine));
}

#[test]
fn every_section_survives_every_format() {
    assert_round_trips(&stunned_hero());
    assert_round_trips(&Hero::start(&mut 0));
}

#[test]
fn what_is_empty_stays_empty() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Owner(Option<u8>);
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Chest(gold: &mut u32) {
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            events { Rob, Kick }
            state Open(key: Option<u8> = Some(1), owner: Owner = Owner(Some(2))) {
                on Rob do { (*key, *owner) = (None, Owner(None)) }
                defer Kick;
                after 1s do { *gold += 100 }
                when *gold > 500 for 1s => Open;
            }
        }
    }
    let gold = &mut 0;
    let mut chest = Chest::start(gold);
    chest.handle(ChestEvent::Rob, gold);
    chest.handle(ChestEvent::Kick, gold);
    chest.update(ms(2000), gold);
    assert_round_trips(&chest);
    let save = serde_json::to_value(&chest).unwrap();
    assert_eq!(
        (save["empty"].as_array().unwrap().len(), &save["empty"][0]),
        (4, &"Open.key".into())
    );
    assert_eq!(save["kept"], serde_json::json!([["Kick", 0, 0]]));
}

#[test]
fn the_longest_timer_is_saved() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Statue {
            state Still { after Duration::MAX => Still; }
        }
    }
    assert_round_trips(&Statue::start());
}

#[test]
fn a_kept_event_keeps_its_variant_when_the_events_are_reordered() {
    macro_rules! post {
        ($name:ident { $($events:tt)* }) => {
            fsm! {
                #[derive(Debug, PartialEq)]
                #[fsm(serde, allow(all))]
                machine $name {
                    #[derive(Debug, PartialEq, Serialize, Deserialize)]
                    events { $($events)* }
                    state Shut { defer _; }
                }
            }
        };
    }
    post!(Old { Letter, Parcel(u8), Bill { sum: u8 } });
    post!(New { Card, Bill { sum: u8 }, Letter, Parcel(u8) });
    post!(Fewer { Card, Parcel(u8), Bill { sum: u8 } });
    let (mut old, mut new) = (Old::start(), New::start());
    for event in [OldEvent::Parcel(1), OldEvent::Letter, OldEvent::Bill { sum: 2 }] {
        old.handle(event);
    }
    for event in [NewEvent::Parcel(1), NewEvent::Letter, NewEvent::Bill { sum: 2 }] {
        new.handle(event);
    }
    assert_eq!(reload(&old), Ok(new));
    assert!(reload::<Fewer>(&old).unwrap_err().contains("`Letter`"));
}

#[test]
fn saving_and_loading_allocate_nothing() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Valve {
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            events { Open }
            state Shut(leak: Option<u8> = None) {
                defer Open;
                after ms(5) => Shut;
            }
        }
    }
    let mut valve = Valve::start();
    valve.handle(ValveEvent::Open);
    let allocations = allocation_counter::measure(|| {
        let mut flash = [0; 96];
        let bytes = postcard::to_slice(&valve, &mut flash).unwrap();
        assert_eq!(postcard::from_bytes::<Valve>(bytes).as_ref(), Ok(&valve));
    });
    assert_eq!(allocations.count_total, 0);
}
