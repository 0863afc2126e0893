//! Stop-and-wait over a serial line: a frame is sent again until it is acknowledged, three times at most.

use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embassy_sync::pipe::Pipe;

pub const ACK: u8 = 0x06;
pub const NAK: u8 = 0x15;
const TRIES: u8 = 3;

/// One direction of the line, as a buffered UART has it.
pub type Wire = Pipe<CriticalSectionRawMutex, 8>;

/// What the sender is connected to.
pub struct Port {
    pub tx: Wire,
    pub rx: Wire,
    pub receipts: Channel<CriticalSectionRawMutex, Receipt, 1>,
}

/// What became of a byte.
#[derive(Debug, PartialEq)]
pub enum Receipt {
    Delivered { tries: u8 },
    Lost,
}

/// Waits for one byte. It loses nothing if it is cancelled.
pub async fn read(wire: &Wire) -> u8 {
    let mut byte = [0];
    wire.read(&mut byte).await;
    byte[0]
}

fsm_core::fsm! {
    #[fsm(drive, tick = 1ms, queue = 2)]
    pub async machine Sender(port: &Port) {
        events { Send(u8), Close }

        state Idle {
            on Send(byte) => Busy(byte);
            on Close => Closed;
        }
        state Busy(byte: u8, tries: u8 = 0) {
            defer Send | Close;

            state Waiting {
                enter { *tries += 1; port.tx.write_all(&[*byte, !*byte]).await }
                await reply = read(&port.rx) => match reply {
                    ACK => Idle do { port.receipts.send(Receipt::Delivered { tries }).await },
                    _ => Failed,
                }
                after 50ms => Failed;
            }
            state Failed {
                always if *tries == TRIES => Idle do { port.receipts.send(Receipt::Lost).await }
                after 10ms => Waiting;
            }
        }
        final state Closed;
    }
}
