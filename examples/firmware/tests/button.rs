//! The button on a mock pin, and the machine against its hand-written twin.

use Gesture::{Click, LongPress, LongRelease, Press};
use embedded_hal_mock::eh1::MockError;
use embedded_hal_mock::eh1::digital::State::{self, High, Low};
use embedded_hal_mock::eh1::digital::{Mock, Transaction};
use fsm_firmware::{Button, ByHand, Debouncer, Gesture, Recognizer};
use std::collections::BTreeSet;
use std::iter::repeat_n;

/// Holds each level for so many ticks of 1 ms, and gives the gestures with their times.
fn play(button: &Button<Mock>, levels: &[(State, usize)]) -> Vec<(usize, Gesture)> {
    let reads: Vec<_> =
        levels.iter().flat_map(|&(level, ms)| repeat_n(Transaction::get(level), ms)).collect();
    let mut pin = Mock::new(&reads);
    button.attach(pin.clone());
    let gestures = (0..reads.len()).filter_map(|ms| Some((ms, button.tick(1).unwrap()?))).collect();
    pin.done();
    gestures
}

fn gestures(levels: &[(State, usize)]) -> Vec<(usize, Gesture)> {
    play(&Button::detached(), levels)
}

#[test]
fn a_static_button_is_silent_until_attached() {
    static BUTTON: Button<Mock> = Button::detached();
    assert_eq!(BUTTON.tick(5000), Ok(None));
    assert_eq!(play(&BUTTON, &[(Low, 100), (High, 100)]), [(20, Press), (120, Click)]);
}

#[test]
fn a_level_counts_only_after_twenty_milliseconds() {
    assert_eq!(gestures(&[(Low, 20), (High, 1), (Low, 20), (High, 50)]), []);
    assert_eq!(gestures(&[(Low, 21)]), [(20, Press)]);
}

#[test]
fn bounces_make_one_click() {
    let bouncy = [(Low, 2), (High, 3), (Low, 95), (High, 4), (Low, 1), (High, 95)];
    assert_eq!(gestures(&bouncy), [(25, Press), (125, Click)]);
}

#[test]
fn a_long_press_comes_once_and_survives_a_dropout() {
    let held = [(Low, 500), (High, 10), (Low, 2490), (High, 50)];
    assert_eq!(gestures(&held), [(20, Press), (1020, LongPress), (3020, LongRelease)]);
}

#[test]
fn each_press_has_its_own_second() {
    let twice = [(Low, 900), (High, 50), (Low, 1100)];
    assert_eq!(gestures(&twice), [(20, Press), (920, Click), (970, Press), (1970, LongPress)]);
}

#[test]
fn a_failed_read_is_reported_and_loses_nothing() {
    let error = MockError::Io(std::io::ErrorKind::Other);
    let low = || Transaction::get(Low);
    let mut pin = Mock::new(&[low(), low().with_error(error.clone()), low()]);
    let button: Button<Mock> = Button::detached();
    button.attach(pin.clone());
    assert_eq!([20; 3].map(|ms| button.tick(ms)), [Ok(None), Err(error), Ok(Some(Press))]);
    pin.done();
}

#[test]
fn the_hand_written_twin_agrees_on_every_sample() {
    assert_agrees::<ByHand>();
}

#[cfg(feature = "by-smlang")]
#[test]
fn so_does_the_one_written_with_smlang() {
    assert_agrees::<fsm_firmware::BySmlang>();
}

fn assert_agrees<Twin: Recognizer>() {
    const STEPS_MS: [u32; 10] = [0, 1, 1, 7, 10, 19, 20, 490, 1000, u32::MAX];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut machine, mut twin) = (Debouncer::released(), Twin::released());
    let (mut down, mut seen) = (false, BTreeSet::new());
    for sample in 0..200_000 {
        down ^= random.u8(..5) == 0;
        let ms = random.choice(STEPS_MS).unwrap();
        let gesture = machine.sample(ms, down);
        assert_eq!(gesture, twin.sample(ms, down), "sample {sample}");
        seen.extend(gesture.map(|gesture| gesture as u8));
    }
    assert_eq!(seen.len(), 4, "every gesture should have come up");
}
