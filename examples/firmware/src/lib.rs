//! A debounced button with long press, for a microcontroller. It needs neither `std` nor an
//! allocator, and reads any `embedded-hal` pin.
#![no_std]

mod button;
mod by_hand;
#[cfg(feature = "by-smlang")]
mod by_smlang;
mod debouncer;
// Tests and the host example unwind, and get their panic handler from `std`.
#[cfg(panic = "abort")]
mod bare_metal;

pub use button::{Button, Gesture, Recognizer};
pub use by_hand::ByHand;
#[cfg(feature = "by-smlang")]
pub use by_smlang::BySmlang;
pub use debouncer::{Debouncer, DebouncerState};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/firmware.md")]
struct Manual;
