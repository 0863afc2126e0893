//! What the programs share.
#![no_std]

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

const CYCLES_PER_MILLISECOND: u32 = 16_000;

/// Raises the exception `SysTick` every millisecond. QEMU has that timer, but not the nRF51's RTC.
pub fn start_milliseconds(mut timer: SYST) {
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CYCLES_PER_MILLISECOND - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}
