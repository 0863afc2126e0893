//! Histories with `#[fsm(keep)]`.

use crate::support::{Log, Token, ms, panic_of};
use fsm_core::fsm;
use serde_json::json;

fsm! {
    #[fsm(serde, elapsed)]
    #[derive(Clone, Debug, PartialEq)]
    machine Hunter(log: &Log) {
        events { See(u32), Stun, Wake, Rouse }
        state Awake {
            #[fsm(keep)]
            deep history Before;
            on Stun => Dazed(1);
            state Idle { on See(prey) => Chase(prey); }
            state Chase(prey: u32) {
                enter { log.add(format_args!("chase {prey}")) }
                exit { log.add("lost") }
                after {
                    log.add("length");
                    ms(3000)
                } => Idle;
                every 700ms do { *prey += 1 }
            }
        }
        state Dazed(depth: u8) {
            after 1s => Before;
            on Wake => Before;
            on Rouse => Awake;
        }
    }
}

fn stunned(log: &Log) -> Hunter {
    let mut hunter = Hunter::start(log);
    hunter.handle(HunterEvent::See(7), log);
    hunter.update(ms(2000), log);
    hunter.handle(HunterEvent::Stun, log);
    assert_eq!(log.take(), "chase 7, length, lost");
    hunter
}

fn assert_carries_on(mut hunter: Hunter, log: &Log) {
    hunter.update(ms(1050), log);
    assert_eq!((log.take(), hunter.next_deadline()), ("chase 9".into(), Some(ms(50))));
    assert_eq!(hunter.elapsed(HunterState::Chase), Some(ms(2050)));
    assert_eq!(hunter.elapsed(HunterState::Awake), Some(ms(50)));
    hunter.update(ms(950), log);
    assert_eq!((log.take(), hunter.state()), ("lost".into(), HunterState::Idle));
}

#[test]
fn fields_timers_and_ages_carry_on() {
    let log = Log::default();
    assert_carries_on(stunned(&log), &log);
}

#[test]
fn another_way_in_leaves_no_trace() {
    let log = Log::default();
    let mut hunter = stunned(&log);
    assert!(format!("{hunter:?}").contains("Before: Chase, Chase.prey: 9"), "{hunter:?}");
    hunter.handle(HunterEvent::Rouse, &log);
    assert_eq!(hunter, Hunter::start(&log));
}

#[test]
fn what_is_kept_is_saved() {
    let log = Log::default();
    let hunter = stunned(&log);
    let save = serde_json::to_value(&hunter).unwrap();
    assert_eq!(save["fields"], json!({ "Chase.prey": 9, "Dazed.depth": 1 }));
    let bytes = postcard::to_allocvec(&hunter).unwrap();
    for loaded in [serde_json::from_value(save).unwrap(), postcard::from_bytes(&bytes).unwrap()] {
        assert_eq!(hunter, loaded);
        assert_carries_on(loaded, &log);
    }
}

#[test]
fn a_save_that_lacks_the_data_has_no_history() {
    let log = Log::default();
    for section in ["fields", "timers"] {
        let mut save = serde_json::to_value(stunned(&log)).unwrap();
        save[section].as_object_mut().unwrap().retain(|key, _| !key.starts_with("Chase."));
        let mut loaded: Hunter = serde_json::from_value(save).unwrap();
        loaded.handle(HunterEvent::Wake, &log);
        assert_eq!(loaded, Hunter::start(&log));
    }
    let mut save = serde_json::to_value(stunned(&log)).unwrap();
    (save["histories"], save["aside"]) = (json!({}), json!([]));
    let error = serde_json::from_value::<Hunter>(save).unwrap_err().to_string();
    assert!(error.starts_with("field `Chase.prey` of machine Hunter is in the save"), "{error}");
}

fsm! {
    machine Shop(log: &Log) {
        events { Leave, Quit, Back, Reopen, Again, Step }
        state Open(sign: Token = log.token("sign")) {
            #[fsm(keep)]
            history Resume => Waiting;
            on Again => Resume;
            on Quit => Shut(sign);
            state Serving(order: Token = log.token("order")) {
                enter { log.add(order.name) }
                state Packing(bag: Token = log.token("bag")) {
                    on Step => Shut(log.token("other")) do { order.name = "stepped" }
                    on Leave => Shut(bag) do { order.name = "changed"; log.add(sign.name) }
                }
            }
            state Waiting;
        }
        state Shut(_token: Token) {
            on Back => Resume;
            on Reopen => Open;
        }
    }
}

#[test]
fn a_leaving_transition_borrows_what_is_kept_and_owns_the_rest() {
    let log = Log::default();
    for (event, left, resumed) in [
        (ShopEvent::Leave, "sign, drop sign", "drop bag, changed"),
        (ShopEvent::Quit, "drop bag", "drop sign, order"),
        (ShopEvent::Step, "drop bag, drop sign", "drop other, stepped"),
    ] {
        let mut shop = Shop::start(&log);
        log.take();
        shop.handle(event, &log);
        assert_eq!(log.take(), left);
        shop.handle(ShopEvent::Back, &log);
        assert_eq!((log.take(), shop.state()), (resumed.into(), ShopState::Packing));
        shop.handle(ShopEvent::Again, &log);
        assert_eq!(shop.state(), ShopState::Waiting);
    }
}

#[test]
fn kept_fields_are_dropped_before_new_ones_are_made_or_with_the_machine() {
    let log = Log::default();
    let mut shop = Shop::start(&log);
    shop.handle(ShopEvent::Step, &log);
    log.take();
    shop.handle(ShopEvent::Reopen, &log);
    assert_eq!(log.take(), "drop other, drop stepped, order");
    shop.handle(ShopEvent::Step, &log);
    log.take();
    drop(shop);
    assert_eq!(log.take(), "drop other, drop stepped");
}

#[test]
fn the_after_that_left_stays_spent() {
    fsm! {
        machine Pause {
            state On {
                #[fsm(keep)]
                history Was;
                state Only { after 1s => Off; }
            }
            state Off { after 1s => Was; }
        }
    }
    let mut pause = Pause::start();
    pause.update(ms(9000));
    assert_eq!((pause.state(), pause.next_deadline()), (PauseState::Only, None));
}

#[test]
fn regions_are_kept_and_a_child_starts_afresh() {
    fsm! {
        #[fsm(child, serde)]
        machine Fuse {
            state Lit { after 500ms => Out; }
            final state Out;
        }

        #[fsm(serde)]
        machine Rig(log: &Log) {
            events { Flip }
            parallel state On {
                #[fsm(keep)]
                deep history Was;
                on Flip => external Was;
                state Left(ticks: u8 = 0) {
                    run fuse: Fuse();
                    every 100ms do { *ticks += 1 }
                    done => Off(*ticks);
                }
                state Right {
                    state Holding { when true for 600ms do { log.add("held") } }
                }
            }
            state Off(ticks: u8) {
                enter { log.add(ticks) }
                on Flip => Was;
            }
        }
    }
    let log = Log::default();
    let mut rig = Rig::start(&log);
    rig.update(ms(0), &log);
    rig.update(ms(50), &log);
    rig.handle(RigEvent::Flip, &log);
    rig.update(ms(2000), &log);
    assert_eq!(log.take(), "5");
    rig = serde_json::from_str(&serde_json::to_string(&rig).unwrap()).unwrap();
    rig.handle(RigEvent::Flip, &log);
    rig.update(ms(50), &log);
    assert_eq!(log.take(), "held");
    rig.update(ms(450), &log);
    assert_eq!(log.take(), "10");
}

#[test]
fn a_panic_while_resuming_leaves_nothing_to_resume_again() {
    fsm! {
        machine Frail(is_broken: bool) {
            events { Flip, Again }
            state On {
                #[fsm(keep)]
                history Was => Other;
                on Flip => Off;
                on Again => Was;
                state Only(_name: String = String::new()) {
                    enter { assert!(!is_broken, "broken") }
                }
                state Other;
            }
            state Off { on Flip => Was; }
        }
    }
    let mut frail = Frail::start(false);
    frail.handle(FrailEvent::Flip, false);
    assert_eq!(panic_of(|| frail.handle(FrailEvent::Flip, true)), "broken");
    frail.handle(FrailEvent::Again, false);
    assert_eq!(frail.state(), FrailState::Other);
}
