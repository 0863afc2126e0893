//! `.cargo/config.toml` sets `DEFMT_LOG`, without which no frame would be compiled in.
#![allow(unsafe_code, reason = "a defmt logger is an unsafe trait")]

use crate::door;
use fsm_core::DefmtHooks;
use std::cell::RefCell;

thread_local!(static FRAMES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) });

#[defmt::global_logger]
struct Capture;

// SAFETY: each thread has frames of its own.
unsafe impl defmt::Logger for Capture {
    fn acquire() {
        FRAMES.with_borrow_mut(|frames| frames.push(Vec::new()));
    }

    unsafe fn write(bytes: &[u8]) {
        FRAMES.with_borrow_mut(|frames| frames.last_mut().unwrap().extend(bytes));
    }

    unsafe fn release() {}

    unsafe fn flush() {}
}

defmt::timestamp!("");

/// Format strings are sent as numbers that the linker chooses, and each `str` after its length.
fn has_in_order(mut frame: &[u8], texts: &[&str]) -> bool {
    texts.iter().all(|text| {
        let sent = [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
        let found = frame.windows(sent.len()).position(|window| window == sent);
        found.inspect(|at| frame = &frame[at + sent.len()..]).is_some()
    })
}

#[test]
fn each_hook_sends_one_frame_with_its_names() {
    door::run(DefmtHooks::labelled("front"));
    let expected: [&[&str]; 10] = [
        &["Door", "front", "Shut"],
        &["Door", "front", "Shut", "Push", "!locked"],
        &["Door", "front", "Shut"],
        &["Door", "front", "Shut", "Push", "!locked", "Open"],
        &["Door", "front", "Open"],
        &["Door", "front", "Mail"],
        &["Door", "front", "Open", "Ring"],
        &["Door", "front", "Open", "Knock"],
        &["Door", "front", "Open", "Knock"],
        &["Door", "front", "Open"],
    ];
    let frames = FRAMES.take();
    assert_eq!(frames.len(), expected.len());
    for (frame, texts) in frames.iter().zip(expected) {
        assert!(has_in_order(frame, texts), "{} lacks {texts:?}", frame.escape_ascii());
    }
    assert_ne!(frames[0], frames[2], "an entry and an exit have different format strings");
}

#[test]
fn an_outcome_of_a_choice_is_sent_with_its_arm() {
    door::run_gate(DefmtHooks::new());
    let frames = FRAMES.take();
    let count = |texts: &[&str]| frames.iter().filter(|frame| has_in_order(frame, texts)).count();
    assert_eq!(count(&["Gate", "Shut", "Coin(worth)", "match worth", "0"]), 1);
    assert_eq!(count(&["Gate", "Shut", "Coin(worth)", "match worth", "_, else", "Open"]), 1);
    assert_eq!(count(&["match worth"]), 2);
}
