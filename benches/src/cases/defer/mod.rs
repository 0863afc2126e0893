//! A printer that puts off jobs and cleaning while it is busy. Now and then its queue overflows.

mod hand;
mod observed;
mod ours;

use self::ours::PrinterEvent::{self, Clean, Finish, Poll, Print};
use super::dispatch::Order;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    let order = Order::Random(&[0, 1, 2, 3, 3, 3, 3, 4]);
    vec![
        twins::case::<ours::Bench, hand::Bench>(
            "defer",
            "A busy state that defers two kinds of event",
            order,
            &[Target::Instructions(1.25)],
        ),
        twins::case::<observed::Bench, hand::Bench>(
            "defer-hooks",
            "The same under `hooks:`",
            order,
            &[Target::Instructions(1.25)],
        ),
    ]
}

const EVENTS: &[PrinterEvent] = &[Print(1), Print(12), Clean, Finish, Poll];

#[derive(Debug, Default)]
pub struct Office {
    pages: u64,
    jobs: u64,
    busy_polls: u64,
    /// Printing and cleaning do not commute on it, so a wrong order shows in the results.
    grime: u32,
}

impl Office {
    #[inline]
    fn print(&mut self, pages: u8) {
        self.pages += u64::from(pages);
        self.grime = self.grime.rotate_left(3) ^ u32::from(pages);
    }

    #[inline]
    fn clean(&mut self) {
        self.grime -= self.grime / 4;
    }

    #[inline]
    fn deliver(&mut self) {
        self.jobs += 1;
    }

    #[inline]
    fn report_busy(&mut self) {
        self.busy_polls += 1;
    }
}
