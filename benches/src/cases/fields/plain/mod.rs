//! An upload whose four states carry its id and a count of bytes.

mod hand;
mod ours;

use self::ours::UploadEvent::{self, Ack, Chunk, Finish, Stall};
use crate::case::{Case, Target};
use crate::cases::dispatch::Order;
use crate::cases::twins;

pub fn case() -> Case {
    twins::case::<ours::Bench, hand::Bench>(
        "fields",
        "Four states with integer fields",
        Order::Random(&[0, 0, 1, 2, 3, 4]),
        &[Target::Instructions(1.1), Target::Bytes(1.0)],
    )
}

const EVENTS: &[UploadEvent] = &[Ack, Chunk(200), Chunk(1_400), Stall, Finish];

/// An upload cannot finish with fewer bytes than this.
const HEADER_BYTES: u32 = 256;

#[derive(Debug, Default)]
pub struct Ledger {
    last_id: u64,
    stored: u64,
    wasted: u64,
    checksum: u64,
}

impl Ledger {
    #[inline]
    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    #[inline]
    fn store(&mut self, id: u64, bytes: u32) {
        self.stored += u64::from(bytes);
        self.checksum = self.checksum.rotate_left(5) ^ id;
    }

    #[inline]
    fn waste(&mut self, bytes: u32) {
        self.wasted += u64::from(bytes);
    }
}
