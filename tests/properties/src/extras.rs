//! What the code of a random chart uses to bind and to fail.
#![allow(dead_code, unused_macros, reason = "a small batch may not use it")]

use crate::context::{Bump, Parcel, Reading, Token};
use std::cell::Cell;

thread_local! {
    static LEASES: Cell<u64> = const { Cell::new(0) };
}

/// A transition's variable that counts its kind. The interpreter's variables are plain numbers, so
/// the two agree only if none is alive wherever the count is read.
pub struct Lease(u32);

impl Lease {
    pub fn new(number: u32) -> Self {
        LEASES.set(LEASES.get() + 1);
        Self(number)
    }

    /// Uses up a payload or an error.
    pub fn of(moved: impl Reading) -> Self {
        Self::new(moved.read() as u32)
    }

    /// How many this thread has made, less how many it has dropped.
    pub fn alive() -> u64 {
        LEASES.get()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        LEASES.set(LEASES.get() - 1);
    }
}

impl Reading for Lease {
    fn read(&self) -> u64 {
        self.0.into()
    }
}

impl Bump for Lease {
    fn bump(&mut self) {
        self.0 += 1;
    }
}

impl From<Lease> for Token {
    fn from(lease: Lease) -> Self {
        Self::new(lease.0)
    }
}

/// The number, about as often as `percent` says.
pub fn maybe(number: u32, percent: usize) -> Option<u32> {
    (number as usize % 100 < percent).then_some(number)
}

/// The error of every chart that has one. It is not even `Clone`.
#[derive(Debug)]
pub enum Mishap {
    Low(u32),
    High { number: u32 },
    Lost(Parcel),
}

impl Mishap {
    pub fn new(number: u32) -> Self {
        let number = number % 1000;
        match number % 3 {
            0 => Self::Low(number),
            1 => Self::High { number },
            _ => Self::Lost(Parcel(number)),
        }
    }

    pub fn number(&self) -> u32 {
        let (Self::Low(number) | Self::High { number } | Self::Lost(Parcel(number))) = self;
        *number
    }
}

impl Reading for Mishap {
    fn read(&self) -> u64 {
        self.number().into()
    }
}

/// An error that `?` has to convert.
pub struct Slip(pub Mishap);

impl From<Slip> for Mishap {
    fn from(slip: Slip) -> Self {
        slip.0
    }
}

/// Fails for one number in eight.
pub fn risk(number: u32) -> Result<u32, Mishap> {
    if number % 8000 < 1000 { Err(Mishap::new(number)) } else { Ok(number) }
}

/// A `?` that `fsm!` cannot see.
macro_rules! insist {
    ($result:expr) => {
        match $result {
            Ok(number) => number,
            Err(mishap) => return Err(Mishap::new(mishap.number())),
        }
    };
}
