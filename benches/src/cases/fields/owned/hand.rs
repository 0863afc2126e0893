use std::mem;

use super::ours::SenderEvent::{self, Ack, Flush, Timeout, Write};
use super::ours::SenderState;
use super::{EVENTS, Link, MOST_TRIES, Packet};

enum Sender {
    Idle,
    Filling { packet: Box<Packet> },
    InFlight { packet: Box<Packet>, tries: u32 },
    Lost { packet: Box<Packet>, tries: u32 },
}

impl Sender {
    fn start(_: &mut Link) -> Self {
        Self::Idle
    }

    #[inline]
    fn handle(&mut self, event: SenderEvent, link: &mut Link) {
        match self {
            Self::Idle => {
                if let Write(byte) = event {
                    *self = Self::Filling { packet: link.begin(byte) };
                }
            }
            Self::Filling { packet } => match event {
                Write(byte) => packet.push(byte),
                Flush => {
                    link.transmit(packet);
                    *self = Self::InFlight { packet: self.take_packet(), tries: 1 };
                }
                _ => {}
            },
            &mut Self::InFlight { tries, .. } => match event {
                Timeout if tries < MOST_TRIES => {
                    *self = Self::Lost { packet: self.take_packet(), tries };
                }
                Ack | Timeout => link.recycle(self.take_packet()),
                _ => {}
            },
            &mut Self::Lost { ref packet, tries } => {
                if let Flush = event {
                    link.transmit(packet);
                    *self = Self::InFlight { packet: self.take_packet(), tries: tries + 1 };
                }
            }
        }
    }

    /// Leaves the sender idle.
    #[inline]
    fn take_packet(&mut self) -> Box<Packet> {
        match mem::replace(self, Self::Idle) {
            Self::Filling { packet }
            | Self::InFlight { packet, .. }
            | Self::Lost { packet, .. } => packet,
            Self::Idle => unreachable!("an idle sender has no packet"),
        }
    }
}

bench! {
    machine: Sender,
    context: Link,
    events: SenderEvent = EVENTS,
    state: |sender| match sender {
        Sender::Idle => SenderState::Idle,
        Sender::Filling { .. } => SenderState::Filling,
        Sender::InFlight { .. } => SenderState::InFlight,
        Sender::Lost { .. } => SenderState::Lost,
    },
}
