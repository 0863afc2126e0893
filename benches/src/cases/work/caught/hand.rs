use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

const SILENCE: u64 = 30_000_000_000;

enum Link {
    Offline,
    Online { socket: u32, silence: u64 },
}

#[derive(Debug)]
enum State {
    Offline,
    Online,
}

impl Link {
    fn new() -> Self {
        Self::Offline
    }

    #[inline]
    fn handle(&mut self, packet: Packet, wire: &mut Wire) -> Result<(), Trouble> {
        match (self.step(packet, wire), &*self) {
            (Err(Trouble::Garbled(kind)), Self::Online { .. }) if kind < 16 => {
                wire.note(kind.into())
            }
            (Err(Trouble::Busy), _) => *self = Self::Offline,
            (result, _) => result?,
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self, packet: Packet, wire: &mut Wire) -> Result<(), Trouble> {
        match self {
            Self::Offline => {
                if let Packet::Dial(port) = packet {
                    let socket = wire.open(port)?;
                    *self = Self::Online { socket, silence: SILENCE };
                    wire.greet(socket)?;
                }
            }
            Self::Online { silence, .. } => match packet {
                Packet::Data(word) => match acknowledged(word) {
                    Some(count) => wire.note(count.into()),
                    None => match parse(word)? {
                        Frame::Text(byte) => {
                            *silence = SILENCE;
                            wire.note(byte.into());
                        }
                        Frame::Bye => *self = Self::Offline,
                    },
                },
                Packet::Hangup => *self = Self::Offline,
                Packet::Dial(_) => {}
            },
        }
        Ok(())
    }
}

link_bench! {
    state: |link| match *link {
        Link::Offline => State::Offline,
        Link::Online { socket, silence } => {
            // A real link would read both, so neither store may be left out.
            std::hint::black_box((socket, silence));
            State::Online
        }
    },
}
