//! Plays a bouncing contact to the button from a timer interrupt, and checks each gesture and its time.
//!
//! It links the very library whose size is measured, with that library's panic handler.
#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use cortex_m_rt::{entry, exception};
use cortex_m_semihosting::{debug, hprintln};
use fsm_firmware::Gesture::{self, Click, LongPress, LongRelease, Press};

/// The milliseconds in which the contact is closed: a spike, a press that bounces, and a long press with a
/// dropout.
const CLOSED: [(u32, u32); 6] =
    [(10, 13), (100, 102), (105, 200), (204, 205), (300, 800), (810, 1500)];
const GESTURES: [(u32, Gesture); 5] =
    [(125, Press), (225, Click), (320, Press), (1320, LongPress), (1520, LongRelease)];
const END: u32 = 1600;

static NOW: AtomicU32 = AtomicU32::new(0);

unsafe extern "C" {
    safe fn button_init();
    safe fn button_tick() -> u8;
}

#[unsafe(no_mangle)]
extern "C" fn button_pin_is_low() -> bool {
    CLOSED.iter().any(|&(from, to)| (from..to).contains(&NOW.load(Relaxed)))
}

#[entry]
fn main() -> ! {
    button_init();
    fsm_board::start_milliseconds(cortex_m::Peripherals::take().unwrap().SYST);
    loop {
        cortex_m::asm::wfi();
    }
}

#[exception]
fn SysTick() {
    let (now, found) = (NOW.load(Relaxed), button_tick());
    let expected = GESTURES.iter().find(|it| it.0 == now).map_or(0, |it| it.1 as u8);
    if found != expected {
        hprintln!("button: gesture {} at {} ms, where {} was expected", found, now, expected);
        debug::exit(debug::EXIT_FAILURE);
    } else if now == END {
        hprintln!("button: all {} gestures came on time", GESTURES.len());
        debug::exit(debug::EXIT_SUCCESS);
    }
    NOW.store(now + 1, Relaxed);
}
