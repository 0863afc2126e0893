//! What the sections of a save hold, and what becomes of the smaller parts in a patch.

use super::formats::{reload, reloads};
use crate::support::ms;
use fsm_core::fsm;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn saved(machine: &impl Serialize) -> Value {
    serde_json::to_value(machine).unwrap()
}

#[test]
fn a_key_has_each_part_of_its_timer() {
    fsm! {
        #[fsm(serde, allow(all))]
        machine Keys(a: bool) {
            after 0.5s => Left;
            parallel state On {
                'beat: every ms(4) if a => [Left, Right] do { _ = a; }
                every 1min do {}
                every 60s do {}
                state Left;
                state Right;
            }
        }
    }
    let hash = |words: &str| {
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        format!("{:08x}", words.bytes().fold(2_166_136_261, mix))
    };
    let (length, a, nothing) = (hash("ms (4 )"), hash("a "), hash(""));
    let beat = format!("On.'beat every ({length}) if {a} => Left, Right do {}", hash("_ = a "));
    assert_eq!(
        saved(&Keys::start(true))["timers"],
        json!({
            ".after 500ms => Left": 500_000_000,
            &beat: 4_000_000,
            format!("{beat} period"): 4_000_000,
            format!("On.every 60s do {nothing}"): 60_000_000_000u64,
            format!("On.every 60s do {nothing} #2"): 60_000_000_000u64,
        })
    );
}

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(serde, child)]
    machine Nap {
        state Dozing { after 9s => Over; }
        final state Over;
    }

    #[derive(Debug, PartialEq)]
    #[fsm(serde, allow(all))]
    machine Old {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        events { Stun, Wave }
        state Awake {
            #[fsm(keep)]
            history Before;
            on Stun => Dazed;
            state Chase(prey: u8 = 7) { after 5s => Chase; }
        }
        state Dazed {
            defer Wave;
            run nap: Nap();
            on Stun if elapsed!() > ms(1) => Before;
        }
    }
}

fn dazed() -> Old {
    let mut old = Old::start();
    old.handle(OldEvent::Stun);
    old.update(ms(1000));
    old
}

#[test]
fn kept_data_and_children_are_among_the_fields() {
    let (save, mut nap) = (saved(&dazed()), Nap::start());
    nap.update(ms(1000));
    assert_eq!(save["fields"], json!({ "Chase.prey": 7, "Dazed.nap": nap }));
    assert_eq!(save["timers"], json!({ "Chase.after 5s => Chase": 5_000_000_000u64 }));
    assert_eq!(save["aside"], json!(["Before"]));
    let fresh = saved(&Old::start());
    assert!(["empty", "aside", "variants"].iter().all(|it| fresh.get(it).is_none()), "{fresh}");
}

#[test]
fn a_lost_child_or_defer_is_an_error_and_a_lost_age_is_not() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all))]
        machine Childless {
            state Awake {
                history Before;
                state Chase(prey: u8 = 0);
            }
            state Dazed;
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all), forget = "Dazed.nap")]
        machine Forgetful {
            state Awake {
                history Before;
                state Chase(prey: u8 = 0);
            }
            state Dazed;
        }
    }
    let mut old = dazed();
    assert!(reload::<Childless>(&old).unwrap_err().contains("unknown field `Dazed.nap`"));
    let load = |old: &Old| serde_json::from_value::<Forgetful>(saved(old));
    assert_eq!(load(&old).unwrap().state(), ForgetfulState::Dazed);
    old.handle(OldEvent::Wave);
    assert!(load(&old).unwrap_err().to_string().contains("`defer`"));
}

#[test]
fn a_gained_age_history_or_defer_starts_empty() {
    fsm! {
        #[fsm(serde, allow(all))]
        machine Plain {
            state Up {
                state A { after 1s => B; }
                state B;
            }
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde, elapsed, allow(all))]
        machine Rich {
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            events { Back, Wave }
            state Up {
                history Last;
                defer Wave;
                on Back => Last;
                state A;
                state B;
            }
        }
    }
    let mut plain = Plain::start();
    plain.update(ms(1500));
    let mut rich = reload::<Rich>(&plain).unwrap();
    assert_eq!(rich.elapsed(RichState::B), Some(ms(0)));
    assert!(rich.handle(RichEvent::Wave).deferred());
    rich.handle(RichEvent::Back);
    assert_eq!(rich.state(), RichState::A);
}

#[test]
fn a_shallow_history_names_no_state_further_in() {
    fsm! {
        #[fsm(serde, allow(all))]
        machine Shallow {
            state Up {
                history Last;
                after 1s => Down;
                state Outer {
                    state Inner;
                }
                state Other;
            }
            state Down { after 1s => Last; }
        }
    }
    let mut shallow = Shallow::start();
    shallow.update(ms(1000));
    assert_eq!(saved(&shallow)["histories"], json!({ "Last": ["Outer"] }));
}

macro_rules! errand {
    ($name:ident { $($header:tt)* } { $($done:tt)* }) => {
        fsm! {
            #[derive(Debug, PartialEq)]
            #[fsm(serde, allow(all))]
            machine $name { $($header)* state Out { $($done)* final state Back; } state Home; }
        }
    };
}

#[test]
fn a_finished_state_says_what_became_of_its_done() {
    errand!(Without {} {});
    errand!(Sure { error: (); } { done => Home; });
    errand!(Guarded {} { done if false => Home; });
    assert_eq!(saved(&Guarded::start())["empty"], json!(["Out.done if able"]));
    assert_eq!(reload(&Guarded::start()), Ok(Without::start()));

    let mut gained = reload::<Sure>(&Without::start()).unwrap();
    assert_eq!(saved(&gained)["timers"], json!({ "Out.done always": 0 }));
    assert!(gained.update(ms(0)).unwrap().moved());
}

#[test]
fn a_save_of_the_first_version_loads_though_its_state_has_gained_a_done() {
    errand!(New {} { done => Home; });
    let save = json!({
        "version": 1, "active": ["Out", "Back"],
        "fields": {}, "timers": {}, "elapsed": {}, "histories": {}, "kept": [],
    });
    assert_eq!(serde_json::from_value::<New>(save).unwrap().state(), NewState::Back);
}

#[test]
fn a_save_of_the_first_version_gains_and_forgets_fields() {
    fsm! {
        #[fsm(load, fields, forget = "On.old")]
        machine New(speed: u8) {
            state On(pace: u8 = speed);
        }
    }
    let save = json!({
        "version": 1, "active": ["On"],
        "fields": { "On.old": [1] }, "timers": {}, "elapsed": {}, "histories": {}, "kept": [],
    });
    let new = New::load(save, 4).unwrap();
    assert!(matches!(new.fields(NewState::On), Some(NewFields::On { pace: 4 })));
}

#[test]
fn formats_lose_only_what_they_cannot_hold() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Nested(it: Option<Option<u8>>) {
            state On(kept: Option<Option<u8>> = it);
        }
        #[fsm(serde)]
        machine Unsigned {
            state On(it: u8 = 255);
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Signed {
            state On(it: i8 = -1);
        }
    }
    for (format, loaded) in reloads::<Nested>(&Nested::start(Some(None))) {
        let is_whole = matches!(format, "RON" | "bincode" | "postcard");
        let expected = (format != "TOML").then(|| Nested::start(is_whole.then_some(None)));
        assert_eq!(loaded.ok(), expected, "{format}");
    }
    for (format, loaded) in reloads::<Signed>(&Unsigned::start()) {
        assert_eq!(loaded.is_ok(), matches!(format, "bincode" | "postcard"), "{format}");
    }
}
