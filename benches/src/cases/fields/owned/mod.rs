//! A sender whose states hand on a boxed packet. The link takes it back, so no step allocates.

mod hand;
mod ours;

use self::ours::SenderEvent::{self, Ack, Flush, Timeout, Write};
use crate::case::{Case, Target};
use crate::cases::dispatch::Order;
use crate::cases::twins;

pub fn case() -> Case {
    twins::case::<ours::Bench, hand::Bench>(
        "fields-owned",
        "Four states that hand on a Box",
        Order::Random(&[0, 1, 2, 2, 3, 4]),
        &[Target::Instructions(1.1)],
    )
}

const EVENTS: &[SenderEvent] = &[Write(7), Write(200), Flush, Ack, Timeout];

const MOST_TRIES: u32 = 2;

#[derive(Debug, Default)]
pub struct Packet {
    length: u32,
    checksum: u32,
}

impl Packet {
    #[inline]
    fn push(&mut self, byte: u8) {
        self.length += 1;
        self.checksum = self.checksum.rotate_left(3) ^ u32::from(byte);
    }
}

#[derive(Debug)]
pub struct Link {
    spare: Option<Box<Packet>>,
    sent: u64,
    checksum: u32,
}

impl Default for Link {
    fn default() -> Self {
        Self { spare: Some(Box::default()), sent: 0, checksum: 0 }
    }
}

impl Link {
    #[inline]
    fn begin(&mut self, byte: u8) -> Box<Packet> {
        let mut packet = self.spare.take().expect("the last packet was recycled");
        *packet = Packet { length: 1, checksum: byte.into() };
        packet
    }

    #[inline]
    fn transmit(&mut self, packet: &Packet) {
        self.sent += u64::from(packet.length);
        self.checksum = self.checksum.wrapping_add(packet.checksum);
    }

    #[inline]
    fn recycle(&mut self, packet: Box<Packet>) {
        self.spare = Some(packet);
    }
}
