use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

enum Link {
    Offline,
    Online { socket: u32, unacked: u16 },
    Draining { left: u16 },
}

#[derive(Debug)]
enum State {
    Offline,
    Online,
    Draining,
}

impl Link {
    fn new() -> Self {
        Self::Offline
    }

    #[inline]
    fn handle(&mut self, packet: Packet, wire: &mut Wire) -> Result<(), Trouble> {
        match self {
            Self::Offline => {
                if let Packet::Dial(port) = packet {
                    *self = Self::Online { socket: wire.open(port)?, unacked: 0 };
                }
            }
            Self::Online { socket, unacked } => match packet {
                Packet::Data(word) => match acknowledged(word) {
                    Some(count) if count <= *unacked => *unacked -= count,
                    _ => match parse(word)? {
                        Frame::Text(byte) if byte < b' ' => {}
                        Frame::Text(byte) => {
                            *unacked = unacked.wrapping_add(1);
                            wire.note(byte.into());
                        }
                        Frame::Bye => {
                            wire.note(*socket);
                            *self = if *unacked > 0 {
                                Self::Draining { left: *unacked }
                            } else {
                                Self::Offline
                            };
                        }
                    },
                },
                Packet::Hangup => {
                    wire.note(*socket);
                    *self = Self::Offline;
                }
                Packet::Dial(_) => {}
            },
            Self::Draining { left } => match packet {
                Packet::Data(word) => {
                    if let Some(count) = acknowledged(word) {
                        wire.note((*left ^ count).into());
                        *self = Self::Offline;
                    }
                }
                Packet::Hangup => *self = Self::Offline,
                Packet::Dial(_) => {}
            },
        }
        Ok(())
    }
}

link_bench! {
    state: |link| match link {
        Link::Offline => State::Offline,
        Link::Online { .. } => State::Online,
        Link::Draining { .. } => State::Draining,
    },
}
