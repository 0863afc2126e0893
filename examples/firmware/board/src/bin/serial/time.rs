//! The board's side of `embassy-time`. On a real chip, its HAL provides this.

use core::cell::{Cell, RefCell};
use core::task::Waker;
use cortex_m_rt::exception;
use critical_section::Mutex;
use embassy_time_driver::{Driver, time_driver_impl};
use embassy_time_queue_utils::Queue;

struct Milliseconds {
    now: Mutex<Cell<u64>>,
    sleepers: Mutex<RefCell<Queue>>,
}

time_driver_impl!(static TIME: Milliseconds = Milliseconds {
    now: Mutex::new(Cell::new(0)),
    sleepers: Mutex::new(RefCell::new(Queue::new())),
});

impl Driver for Milliseconds {
    fn now(&self) -> u64 {
        critical_section::with(|cs| self.now.borrow(cs).get())
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        critical_section::with(|cs| {
            let mut sleepers = self.sleepers.borrow_ref_mut(cs);
            sleepers.schedule_wake(at, waker);
            sleepers.next_expiration(self.now());
        });
    }
}

#[exception]
fn SysTick() {
    critical_section::with(|cs| {
        let now = TIME.now() + 1;
        TIME.now.borrow(cs).set(now);
        TIME.sleepers.borrow_ref_mut(cs).next_expiration(now);
    });
}
