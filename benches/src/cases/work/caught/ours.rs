use fsm_core::fsm;

use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

fsm! {
    #[fsm(new)]
    pub machine Link(wire: &mut Wire) {
        events: Packet;
        error: Trouble;
        catch Trouble::Busy => Offline;

        state Offline { on Dial(port) try { let socket = wire.open(port)?; } => Online(socket); }
        state Online(socket: u32) {
            enter { wire.greet(*socket)? }
            'silence: after 30s => Offline;
            catch Trouble::Garbled(kind) if kind < 16 do { wire.note(kind.into()) }
            on Data(word) if let Some(count) = acknowledged(word) do { wire.note(count.into()) }
            on Data(word) => match parse(word)? {
                Frame::Text(byte) => do { reset!('silence); wire.note(byte.into()) },
                Frame::Bye => Offline,
            }
            on Hangup => Offline;
        }
    }
}

link_bench! {
    state: Link::state,
}
