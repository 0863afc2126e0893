use fsm_core::fsm;

use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

fsm! {
    #[fsm(new)]
    pub machine Link(wire: &mut Wire) {
        events: Packet;
        error: Trouble;

        state Offline { on Dial(port) try { let socket = wire.open(port)?; } => Online(socket); }
        state Online(socket: u32, unacked: u16 = 0) {
            exit { wire.note(*socket) }
            on Data(word) if let Some(count) = acknowledged(word) && count <= *unacked do {
                *unacked -= count
            }
            on Data(word) => match parse(word)? {
                Frame::Text(byte) if byte < b' ' => do {},
                Frame::Text(byte) => do {
                    *unacked = unacked.wrapping_add(1);
                    wire.note(byte.into())
                },
                Frame::Bye => if *unacked > 0 { Draining(unacked) } else { Offline },
            }
            on Hangup => Offline;
        }
        state Draining(left: u16) {
            on Data(word) if let Some(count) = acknowledged(word) => Offline do {
                wire.note((left ^ count).into())
            }
            on Hangup => Offline;
        }
    }
}

link_bench! {
    state: Link::state,
}
