use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

struct Link {
    is_waiting: bool,
    is_open: bool,
}

impl Link {
    fn new() -> Self {
        Self { is_waiting: false, is_open: true }
    }

    #[inline]
    fn handle(&mut self, packet: Packet, wire: &mut Wire) -> Result<(), Trouble> {
        match packet {
            Packet::Dial(port) if !self.is_waiting => {
                wire.open(port)?;
                self.is_waiting = true;
            }
            Packet::Dial(_) => {}
            Packet::Data(word) => {
                let count = if self.is_waiting { acknowledged(word) } else { None };
                let frame = if self.is_open && word < 0x8000 { Some(parse(word)?) } else { None };
                if let Some(count) = count {
                    wire.note(count.into());
                    self.is_waiting = false;
                }
                match frame {
                    Some(Frame::Text(byte)) => wire.note(byte.into()),
                    Some(Frame::Bye) => self.is_open = false,
                    None => {}
                }
            }
            Packet::Hangup => self.is_open = true,
        }
        Ok(())
    }
}

link_bench! {
    state: |link| (link.is_waiting, link.is_open),
}
