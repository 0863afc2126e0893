//! Transitions that bind, choose and fail.

/// Declares the `Bench` of a side whose `handle` can fail. It looks at each error, as a caller would.
macro_rules! link_bench {
    (state: $state:expr,) => {
        bench! {
            machine: Link,
            start: |_| Link::new(),
            context: Wire,
            events: Packet = PACKETS,
            state: $state,
            feed: |link, packets, wire| {
                for &packet in packets {
                    if let Err(trouble) = link.handle(packet, wire) {
                        wire.report(trouble);
                    }
                }
            },
        }
    };
}

mod caught;
mod regions;
mod returned;

use super::dispatch::Order;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    let order = Order::Random(&[0, 0, 1, 2, 2, 3, 3, 4, 5, 6, 7]);
    vec![
        twins::case::<returned::ours::Bench, returned::hand::Bench>(
            "work-returned",
            "A link that binds, chooses and returns errors",
            order,
            &[Target::Instructions(1.1)],
        ),
        twins::case::<caught::ours::Bench, caught::hand::Bench>(
            "work-caught",
            "The same with catch, a failing hook and reset!",
            order,
            &[Target::Instructions(1.1)],
        ),
        twins::case::<regions::ours::Bench, regions::hand::Bench>(
            "work-regions",
            "Two regions that bind, choose and fail",
            order,
            &[Target::Instructions(1.25)],
        ),
    ]
}

#[derive(Clone, Copy)]
pub enum Packet {
    Dial(u16),
    Data(u16),
    Hangup,
}

const PACKETS: &[Packet] = &[
    Packet::Dial(80),
    Packet::Dial(0),
    Packet::Data(0x0107),
    Packet::Data(0x0130),
    Packet::Data(0x0200),
    Packet::Data(0x0900),
    Packet::Data(0x8001),
    Packet::Hangup,
];

#[derive(Clone, Copy)]
pub enum Trouble {
    Refused,
    Busy,
    Garbled(u8),
}

pub enum Frame {
    Text(u8),
    Bye,
}

#[derive(Debug, Default)]
pub struct Wire {
    opened: u32,
    digest: u32,
    troubles: u32,
}

impl Wire {
    #[inline]
    fn open(&mut self, port: u16) -> Result<u32, Trouble> {
        if port == 0 {
            return Err(Trouble::Refused);
        }
        self.opened += 1;
        Ok(self.opened)
    }

    #[inline]
    fn greet(&mut self, socket: u32) -> Result<(), Trouble> {
        self.note(socket);
        if socket.is_multiple_of(8) { Err(Trouble::Busy) } else { Ok(()) }
    }

    #[inline]
    fn note(&mut self, value: u32) {
        self.digest = self.digest.rotate_left(5) ^ value;
    }

    #[inline]
    fn report(&mut self, trouble: Trouble) {
        self.troubles += match trouble {
            Trouble::Refused => 1,
            Trouble::Busy => 2,
            Trouble::Garbled(kind) => kind.into(),
        };
    }
}

/// The number that a packet acknowledges, if it is an acknowledgement.
#[inline]
fn acknowledged(word: u16) -> Option<u16> {
    word.checked_sub(0x8000)
}

#[inline]
fn parse(word: u16) -> Result<Frame, Trouble> {
    match word.to_be_bytes() {
        [1, byte] => Ok(Frame::Text(byte)),
        [2, _] => Ok(Frame::Bye),
        [kind, _] => Err(Trouble::Garbled(kind)),
    }
}
