use fsm_core::fsm;

use super::{EVENTS, HEADER_BYTES, Ledger};

fsm! {
    pub machine Upload(ledger: &mut Ledger) {
        #[derive(Clone, Copy)]
        events { Ack, Chunk(u16), Stall, Finish }

        initial Offered(ledger.next_id());

        state Offered(id: u64) { on Ack => Sending(id, 0); }
        state Sending(id: u64, sent: u32) {
            on Chunk(bytes) do { *sent += u32::from(bytes) }
            on Stall => Paused(id, sent);
            on Finish if *sent >= HEADER_BYTES => Closing(id, sent);
        }
        state Paused(id: u64, sent: u32) {
            on Ack => Sending(id, sent);
            on Finish => Offered(id) do { ledger.waste(sent) }
        }
        state Closing(id: u64, sent: u32) {
            on Ack => Offered(ledger.next_id()) do { ledger.store(id, sent) }
        }
    }
}

bench! {
    machine: Upload,
    context: Ledger,
    events: UploadEvent = EVENTS,
    state: Upload::state,
}
