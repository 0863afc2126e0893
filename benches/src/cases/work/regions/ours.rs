use fsm_core::fsm;

use crate::cases::work::{Frame, PACKETS, Packet, Trouble, Wire, acknowledged, parse};

fsm! {
    #[fsm(new)]
    pub machine Link(wire: &mut Wire) {
        events: Packet;
        error: Trouble;

        parallel state Both {
            state Sending {
                state Quiet { on Dial(port) try { wire.open(port)?; } => Waiting; }
                state Waiting {
                    on Data(word) if let Some(count) = acknowledged(word) => Quiet do {
                        wire.note(count.into())
                    }
                }
            }
            state Receiving {
                state Open {
                    on Data(word) if word < 0x8000 => match parse(word)? {
                        Frame::Text(byte) => do { wire.note(byte.into()) },
                        Frame::Bye => Shut,
                    }
                }
                state Shut { on Hangup => Open; }
            }
        }
    }
}

link_bench! {
    state: |link| (link.is_in(LinkState::Waiting), link.is_in(LinkState::Open)),
}
