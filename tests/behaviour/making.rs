//! `new`, `start_in`, `place_in`, and the options that look into a machine.

use crate::support::{Log, ms};
use fsm_core::fsm;
use std::time::Duration;

#[test]
fn new_gives_what_start_gives() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(const_new)]
        async machine Radio<W: std::fmt::Write>(out: &mut W) {
            error: std::fmt::Error;
            every 1min do { out.write_str("tick")? }
            initial Last;
            history Last => On(3);
            final state Off;
            parallel state On(volume: u64, presets: Vec<u8> = Vec::new()) {
                state Tuner(wait: Duration = ms(*volume * 100)) {
                    state Seek(is_first: bool = is_in!(Tuner) && !is_in!(Light)) {
                        every *wait => Seek;
                    }
                }
                state Light { after 5s => Off; }
            }
        }
    }
    const FRESH: Radio = Radio::new();
    let started = crate::asynchronous::finish(Radio::start(&mut String::new())).unwrap();
    assert_eq!((&FRESH, &Radio::default()), (&started, &started));
    assert_eq!(FRESH.next_deadline(), Some(ms(300)));
}

fsm! {
    #[derive(Debug, PartialEq)]
    #[fsm(start_in, elapsed, fields, fields_mut)]
    machine Wolf(log: &Log) {
        events { Howl, Rest }
        on Howl do { log.add("howl") }
        on Rest => Den;
        state Den {
            enter { log.add("den") }
            on Howl => [Chase(String::new()), Aiming];
        }
        parallel state Hunt(
            hunger: u8 = {
                log.add("default");
                2
            },
        ) {
            enter { log.add("hunt"); raise!(Howl) }
            state Legs {
                initial Sniff(*hunger + 1);
                state Sniff(range: u8) { after 1s => Chase(String::new()); }
                state Chase(prey: String) {
                    after ms(prey.len() as u64) => Sniff(0);
                    state Trot { after 1ms => Sprint; }
                    state Sprint;
                }
            }
            state Jaws {
                state Shut { on Howl if false => Aiming; }
                state Aiming {
                    enter { log.add("aim") }
                    always if is_in!(Sniff) => Shut;
                }
            }
        }
    }
}

#[test]
fn start_in_enters_and_settles() {
    let log = Log::default();
    let wolf = Wolf::start_in([WolfState::Aiming], &log).unwrap();
    assert_eq!(log.take(), "default, hunt, aim, howl");
    assert!(wolf.leaves().eq([WolfState::Sniff, WolfState::Shut]));
    assert!(matches!(wolf.fields(WolfState::Sniff), Some(WolfFields::Sniff { range: 3 })));
    assert_eq!(Wolf::start_in(None::<WolfState>, &log).unwrap(), Wolf::start(&log));
}

#[test]
fn place_in_evaluates_values_and_runs_nothing_else() {
    let log = Log::default();
    let targets =
        [WolfState::Sprint.into(), WolfTarget::Chase("hare".into()), WolfState::Aiming.into()];
    let wolf = Wolf::place_in(targets, &log).unwrap();
    assert_eq!((log.take().as_str(), wolf.next_deadline()), ("default", Some(ms(4))));
    assert!(wolf.leaves().eq([WolfState::Sprint, WolfState::Aiming]));
}

#[test]
fn bad_targets_are_named_and_nothing_runs() {
    let log = Log::default();
    let refusal = |targets: Vec<WolfTarget>| Wolf::start_in(targets, &log).unwrap_err().to_string();
    let chase = || WolfTarget::Chase(String::new());
    assert!(
        refusal(vec![WolfState::Aiming.into(), WolfState::Den.into()])
            .contains("both Aiming and Den")
    );
    assert!(refusal(vec![chase(), WolfTarget::Sniff(1)]).contains("both Chase and Sniff"));
    assert!(refusal(vec![WolfState::Sprint.into()]).contains("Chase without its arguments"));
    assert!(refusal(vec![WolfState::Sniff.into()]).contains("Sniff without its arguments"));
    assert!(refusal(vec![chase(), chase()]).contains("Chase twice"));
    assert_eq!(log.take(), "");
}

#[test]
fn elapsed_and_fields_mut_answer_for_active_states() {
    let log = Log::default();
    let mut wolf = Wolf::place_in([WolfTarget::Chase("rabbit".into())], &log).unwrap();
    wolf.update(ms(3), &log);
    let ages = [WolfState::Hunt, WolfState::Sprint, WolfState::Trot].map(|it| wolf.elapsed(it));
    assert_eq!(ages, [Some(ms(3)), Some(ms(2)), None]);
    let Some(WolfFieldsMut::Chase { prey }) = wolf.fields_mut(WolfState::Chase) else { panic!() };
    prey.push('s');
    assert!(
        matches!(wolf.fields(WolfState::Chase), Some(WolfFields::Chase { prey }) if prey == "rabbits")
    );
    assert!(
        wolf.fields_mut(WolfState::Sniff).is_none() && wolf.fields_mut(WolfState::Sprint).is_none()
    );
}

#[test]
fn an_error_of_start_in_lies_inside() {
    fsm! {
        #[fsm(start_in)]
        machine Boot<T: Copy + Into<u8>>(log: &Log) {
            error: u8;
            goto Cold;
            state Cold { after 1s if let Some(code) = None => Warm(code); }
            state Warm(code: T) {
                enter { Err((*code).into())? }
                exit { log.add("exit") }
            }
        }
    }
    let log = Log::default();
    assert_eq!(Boot::start_in([BootTarget::Warm(true)], &log).unwrap().err(), Some(1));
    assert_eq!(log.take(), "exit");
    assert!(Boot::place_in([BootTarget::Warm(true)], &log).is_ok());
}

#[test]
fn state_attr_lands_on_the_state_enum() {
    fsm! {
        #[fsm(
            state_derive(serde::Serialize),
            state_attr(serde(rename_all = "snake_case"), repr(u32))
        )]
        machine Order {
            state AwaitingPayment { after 1s => Paid; }
            final state Paid;
        }
    }
    assert_eq!(serde_json::to_string(&Order::start().state()).unwrap(), "\"awaiting_payment\"");
    assert_eq!(size_of::<OrderState>(), 4);
}
