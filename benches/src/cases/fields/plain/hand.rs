use super::ours::UploadEvent::{self, Ack, Chunk, Finish, Stall};
use super::ours::UploadState;
use super::{EVENTS, HEADER_BYTES, Ledger};

enum Upload {
    Offered { id: u64 },
    Sending { id: u64, sent: u32 },
    Paused { id: u64, sent: u32 },
    Closing { id: u64, sent: u32 },
}

impl Upload {
    fn start(ledger: &mut Ledger) -> Self {
        Self::Offered { id: ledger.next_id() }
    }

    #[inline]
    fn handle(&mut self, event: UploadEvent, ledger: &mut Ledger) {
        match *self {
            Self::Offered { id } => {
                if let Ack = event {
                    *self = Self::Sending { id, sent: 0 };
                }
            }
            Self::Sending { id, ref mut sent } => match event {
                Chunk(bytes) => *sent += u32::from(bytes),
                Stall => *self = Self::Paused { id, sent: *sent },
                Finish if *sent >= HEADER_BYTES => *self = Self::Closing { id, sent: *sent },
                _ => {}
            },
            Self::Paused { id, sent } => match event {
                Ack => *self = Self::Sending { id, sent },
                Finish => {
                    ledger.waste(sent);
                    *self = Self::Offered { id };
                }
                _ => {}
            },
            Self::Closing { id, sent } => {
                if let Ack = event {
                    ledger.store(id, sent);
                    *self = Self::Offered { id: ledger.next_id() };
                }
            }
        }
    }
}

bench! {
    machine: Upload,
    context: Ledger,
    events: UploadEvent = EVENTS,
    state: |upload| match upload {
        Upload::Offered { .. } => UploadState::Offered,
        Upload::Sending { .. } => UploadState::Sending,
        Upload::Paused { .. } => UploadState::Paused,
        Upload::Closing { .. } => UploadState::Closing,
    },
}
