//! What makes this a complete library for a board: the `static`, entry points and a panic handler.
//!
//! The board provides `button_pin_is_low`, and an implementation of `critical-section`.
#![allow(unsafe_code, reason = "symbols are imported and exported by name")]

use crate::{Button, Gesture};
use core::convert::Infallible;
use embedded_hal::digital::{ErrorType, InputPin};

#[cfg(feature = "by-hand")]
use crate::ByHand as Chosen;
#[cfg(all(feature = "by-smlang", not(feature = "by-hand")))]
use crate::BySmlang as Chosen;
#[cfg(not(any(feature = "by-hand", feature = "by-smlang")))]
use crate::Debouncer as Chosen;

static BUTTON: Button<BoardPin, Chosen> = Button::detached();

/// To be called once the pin is set up.
#[unsafe(no_mangle)]
extern "C" fn button_init() {
    BUTTON.attach(BoardPin);
}

/// To be called every millisecond. It returns 0 for no gesture.
#[cfg(not(feature = "measured-tick"))]
#[unsafe(no_mangle)]
extern "C" fn button_tick() -> u8 {
    encode(BUTTON.tick(1))
}

/// To be called at any rate. It returns 0 for no gesture.
#[cfg(feature = "measured-tick")]
#[unsafe(no_mangle)]
extern "C" fn button_tick(elapsed_ms: u32) -> u8 {
    encode(BUTTON.tick(elapsed_ms))
}

fn encode(Ok(gesture): Result<Option<Gesture>, Infallible>) -> u8 {
    gesture.map_or(0, |gesture| gesture as u8)
}

unsafe extern "C" {
    safe fn button_pin_is_low() -> bool;
}

struct BoardPin;

impl ErrorType for BoardPin {
    type Error = Infallible;
}

impl InputPin for BoardPin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!button_pin_is_low())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(button_pin_is_low())
    }
}

/// Writes to the board's `console_write`.
#[cfg(feature = "printing-panic")]
struct Console;

#[cfg(feature = "printing-panic")]
impl core::fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        unsafe extern "C" {
            safe fn console_write(byte: u8);
        }
        text.bytes().for_each(|byte| console_write(byte));
        Ok(())
    }
}

#[panic_handler]
fn halt(_info: &core::panic::PanicInfo) -> ! {
    #[cfg(feature = "printing-panic")]
    let _ = core::fmt::Write::write_fmt(&mut Console, format_args!("{_info}"));
    loop {
        core::hint::spin_loop();
    }
}
