//! Parts that a machine has gained since a save, with and without `load`.

use super::formats::{assert_round_trips, reload};
use crate::support::{Log, ms};
use fsm_core::fsm;
use serde::Serialize;
use std::time::Duration;

fsm! {
    #[fsm(serde, allow(all))]
    machine Old {
        state Alive(health: u8 = 7) {
            state Walk(pace: u8 = 2) { after 5s => Walk; }
        }
    }
}

fn old() -> Old {
    let mut old = Old::start();
    old.update(ms(1000));
    old
}

/// Calls a machine's `load` on a save in JSON and one in postcard, which must agree.
macro_rules! load {
    ($machine:ty, $old:expr $(, $context:expr)*) => {{
        let (json, bytes) = (serde_json::to_value($old).unwrap(), postcard::to_allocvec($old).unwrap());
        let loaded = <$machine>::load(json $(, $context)*).map_err(|error| error.to_string());
        let again = <$machine>::load(&mut postcard::Deserializer::from_bytes(&bytes) $(, $context)*);
        assert_eq!(loaded.as_ref().ok(), again.as_ref().ok());
        loaded
    }};
}

#[test]
fn a_default_that_names_no_context_needs_none() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde, allow(all))]
        machine New(log: &Log) {
            state Alive(health: u8 = 0, most: u8 = *health * 2) {
                state Walk(
                    path: Vec<u8> = vec![*most, 1],
                    pace: u8 = {
                        log.add("pace");
                        0
                    },
                    is_on: bool = is_in!(Alive),
                );
            }
        }
    }
    let new = format!("{:?}", reload::<New>(&old()).unwrap());
    assert!(
        new.contains("health: 7, most: 14") && new.contains("path: [14, 1], pace: 2, is_on: true"),
        "{new}"
    );
}

#[test]
fn load_evaluates_what_the_save_lacks_and_nothing_else() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(load, allow(all))]
        machine New(log: &Log, speed: u8) {
            every {
                log.add("period");
                ms(700)
            } do { log.add("tick") }
            state Alive(
                health: u8 = {
                    log.add("health");
                    0
                },
            ) {
                enter { log.add("enter") }
                state Walk(pace: u8 = 0, stride: u8 = *pace * speed) {
                    after 5s => Walk;
                    after ms(u64::from(*stride) * 100) do { log.add(stride) }
                }
            }
        }
    }
    let log = Log::default();
    let mut new = load!(New, &old(), &log, 5).unwrap();
    assert_eq!(log.take(), "period, period");
    new.update(ms(1500), &log, 5);
    assert_eq!(log.take(), "tick, 10, tick");
    assert_eq!(load!(New, &new, &log, 6).as_ref(), Ok(&new));
    assert_eq!(log.take(), "");

    let error = reload::<New>(&old()).unwrap_err();
    assert!(
        error.contains("field `Walk.stride` of machine New") && error.contains("`#[fsm(load)]`"),
        "{error}"
    );
}

#[test]
fn a_field_with_no_default_is_an_error_even_so() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(load, allow(all))]
        machine New {
            initial Walk(1);
            state Alive(health: u8 = 0) {
                state Walk(pace: u8 = 0, goal: u8);
            }
        }
    }
    assert!(
        load!(New, &old())
            .unwrap_err()
            .contains("field `Walk.goal` of machine New is not in the save")
    );
}

#[test]
fn a_default_that_names_a_type_of_the_context_needs_load() {
    trait Kind {
        const SPEED: u8;
    }
    impl Kind for () {
        const SPEED: u8 = 4;
    }
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(load, allow(all))]
        machine New<K: Kind>(_kind: &K) {
            state Alive(health: u8 = 0) {
                state Walk(pace: u8 = 0, top: u8 = K::SPEED);
            }
        }
    }
    assert!(reload::<New>(&old()).is_err());
    assert!(format!("{:?}", load!(New, &old(), &())).contains("top: 4"));
}

#[test]
fn an_async_machine_awaits_its_defaults() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(load, allow(all))]
        async machine New {
            state Alive(health: u8 = 0) {
                state Walk(pace: u8 = 0, top: u8 = std::future::ready(4).await);
            }
        }
    }
    let load = std::pin::pin!(New::load(serde_json::to_value(old()).unwrap()));
    let new = load.poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
    assert!(format!("{new:?}").contains("top: 4"));
    assert!(reload::<New>(&old()).is_err());
}

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(serde, allow(all))]
    machine Quest(is_paid: bool) {
        state Questing {
            state Seek { after 1s => Found; }
            final state Found;
        }
        state Trading {
            done if is_paid => Questing;
            state Haggle { after 1s => Sold; }
            final state Sold;
        }
        goto Trading;
    }
}

fn quest(state: QuestState) -> impl Serialize {
    let mut quest = Quest::start(false);
    quest.goto(state, false);
    quest.update(ms(1000), false);
    assert_round_trips(&quest);
    quest
}

macro_rules! patched_quest {
    ($name:ident $option:ident { $($trading:tt)* }) => {
        fsm! {
            #[derive(Debug, PartialEq)]
            #[fsm($option, allow(all))]
            machine $name {
                events { Wave }
                state Questing { done => Home; state Seek; final state Found; }
                state Trading { $($trading)* state Haggle; final state Sold; }
                state Home;
            }
        }
    };
}

#[test]
fn a_gained_done_is_taken_by_the_next_call_or_else_refused() {
    patched_quest!(Marked load { done => Home; });
    patched_quest!(Plain serde { done => Home; });
    for (state, name) in [(QuestState::Questing, "`Questing`"), (QuestState::Trading, "`Trading`")]
    {
        let error = reload::<Plain>(&quest(state)).unwrap_err();
        assert!(error.contains(name) && error.contains("`done`"), "{error}");

        let loaded = || reload::<Marked>(&quest(state)).unwrap();
        let (mut updated, mut waved) = (loaded(), loaded());
        assert_round_trips(&updated);
        assert_eq!(updated.next_deadline(), Some(Duration::ZERO));
        assert!(updated.update(Duration::ZERO).moved() && waved.handle(MarkedEvent::Wave).moved());
        assert_eq!([updated.state(), waved.state()], [MarkedState::Home; 2]);
    }
}

#[test]
fn a_done_that_was_refused_is_not_offered_again() {
    patched_quest!(Guarded load { done if true => Home; });
    let mut loaded = reload::<Guarded>(&quest(QuestState::Trading)).unwrap();
    assert!(!loaded.update(ms(1)).moved());
}

fsm! {
    #[fsm(serde, child)]
    machine OldSwing {
        state WindUp { after 2s => Over; }
        final state Over;
    }

    #[fsm(serde, allow(all))]
    machine OldKnight {
        state Fight(blows: u8 = 3) { run swing: OldSwing(); }
    }

    #[derive(Debug, PartialEq)]
    #[fsm(serde, child)]
    machine Swing<T: Copy + Into<u8>>(power: T) {
        #[fsm(was = "WindUp")]
        state Raise(force: u8 = power.into()) { after 2s => Over; }
        final state Over;
    }
}

#[test]
fn a_child_is_loaded_with_the_context_that_its_parent_gives_it() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(load, allow(all))]
        machine Knight(bonus: u8) {
            parallel state Both {
                state Fight(blows: u8 = 0) {
                    #[fsm(was = "swing")]
                    run blow: Swing(*blows + bonus);
                    done => Fight;
                }
                state Guard { run parry: Swing(bonus); }
            }
        }
    }
    let mut old = OldKnight::start();
    old.update(ms(500));
    let knight = load!(Knight, &old, 10).unwrap();
    let shown = format!("{knight:?}");
    assert!(shown.contains("force: 13") && shown.contains("force: 10"), "{shown}");
    assert_eq!(knight.next_deadline(), Some(ms(1500)));
    assert_round_trips(&knight);
    let error = reload::<Knight>(&old).unwrap_err();
    assert!(
        error.contains("`Fight.blow`") && error.contains("`Raise.force` of machine Swing"),
        "{error}"
    );

    old.update(ms(1500));
    assert!(load!(Knight, &old, 10).unwrap().update(ms(0), 10).moved());
}

macro_rules! hunter {
    ($name:ident $(#[$keep:meta])? ($($fields:tt)*) { $($items:tt)* }) => {
        fsm! {
            #[derive(Debug, PartialEq)]
            #[fsm(serde, allow(all))]
            machine $name {
                events { Stun }
                state Awake {
                    $(#[$keep])? history Before;
                    on Stun => Dazed;
                    state Idle { after 1s => Chase; }
                    state Chase($($fields)*) { after 5s => Idle; $($items)* }
                }
                state Dazed { on Stun => Before; }
            }
        }
    };
}

#[test]
fn a_history_carries_on_with_its_data_unless_the_save_lacks_it() {
    hunter!(Keeping #[fsm(keep)] (prey: u8 = 1) { on Stun if *prey == 1 do { *prey = 7 } });
    hunter!(Richer #[fsm(keep)] (prey: u8 = 1, rage: u8 = *prey + 1) {});
    hunter!(Timed #[fsm(keep)] (prey: u8 = 1) { every ms(5) do {} });
    hunter!(Forgetful (prey: u8 = 1) {});
    macro_rules! dazed {
        ($machine:ident, $stun:expr) => {{
            let mut hunter = $machine::start();
            hunter.update(ms(2000));
            while format!("{}", hunter.state()) != "Dazed" {
                hunter.handle($stun);
            }
            hunter
        }};
    }
    macro_rules! resumed {
        ($old:expr, $machine:ident, $stun:expr) => {{
            let mut hunter = reload::<$machine>($old).unwrap();
            hunter.handle($stun);
            (format!("{hunter:?}"), hunter.next_deadline().unwrap().as_secs())
        }};
    }
    let (keeping, forgetful) =
        (dazed!(Keeping, KeepingEvent::Stun), dazed!(Forgetful, ForgetfulEvent::Stun));
    for ((shown, left), wanted) in [
        (resumed!(&keeping, Richer, RicherEvent::Stun), ("Chase { prey: 7, rage: 8 }", 4)),
        (resumed!(&keeping, Timed, TimedEvent::Stun), ("Idle", 1)),
        (resumed!(&keeping, Forgetful, ForgetfulEvent::Stun), ("Chase { prey: 1 }", 5)),
        (resumed!(&forgetful, Keeping, KeepingEvent::Stun), ("Idle", 1)),
    ] {
        assert!(
            shown.contains(wanted.0) && left == wanted.1,
            "{shown} has {left} s, not {wanted:?}"
        );
    }
}
