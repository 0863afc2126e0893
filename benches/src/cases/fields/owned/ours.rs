use fsm_core::fsm;

use super::{EVENTS, Link, MOST_TRIES, Packet};

fsm! {
    pub machine Sender(link: &mut Link) {
        #[derive(Clone, Copy)]
        events { Write(u8), Flush, Ack, Timeout }

        state Idle { on Write(byte) => Filling(link.begin(byte)); }
        state Filling(packet: Box<Packet>) {
            on Write(byte) do { packet.push(byte) }
            on Flush => InFlight(packet, 1) do { link.transmit(&packet) }
        }
        state InFlight(packet: Box<Packet>, tries: u32) {
            on Timeout if *tries < MOST_TRIES => Lost(packet, tries);
            on Ack | Timeout => Idle do { link.recycle(packet) }
        }
        state Lost(packet: Box<Packet>, tries: u32) {
            on Flush => InFlight(packet, tries + 1) do { link.transmit(&packet) }
        }
    }
}

bench! {
    machine: Sender,
    context: Link,
    events: SenderEvent = EVENTS,
    state: Sender::state,
}
