//! Runs a serial protocol on embassy against a peer that misbehaves, and checks each result and its time.
#![no_std]
#![no_main]

mod sender;
mod time;

use cortex_m_semihosting::{debug, hprintln};
use embassy_executor::Spawner;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embassy_time::{Instant, Timer};
use fsm_core::EmbassyDriver;
use panic_semihosting as _;
use sender::{ACK, NAK, Port, Receipt, Sender, SenderEvent, Wire, read};

/// How long the peer takes to reply.
const REPLY_MS: u64 = 5;
/// The machine's own work takes time too.
const SLACK_MS: u64 = 4;

/// A byte, the peer's reply to each try, the receipt, and the milliseconds until that.
const CASES: [(u8, &[Option<u8>], Receipt, u64); 4] = [
    (b'a', &[Some(ACK)], Receipt::Delivered { tries: 1 }, 5),
    (b'b', &[Some(NAK), Some(ACK)], Receipt::Delivered { tries: 2 }, 5 + 10 + 5),
    (b'c', &[None, Some(NAK), Some(ACK)], Receipt::Delivered { tries: 3 }, 50 + 10 + 5 + 10 + 5),
    (b'd', &[None, None, None], Receipt::Lost, 50 + 10 + 50 + 10 + 50),
];

static PORT: Port = Port { tx: Wire::new(), rx: Wire::new(), receipts: Channel::new() };
static EVENTS: Channel<CriticalSectionRawMutex, SenderEvent, 2> = Channel::new();

#[embassy_executor::task]
async fn peer() {
    for (byte, replies, ..) in CASES {
        for reply in replies {
            assert_eq!([read(&PORT.tx).await, read(&PORT.tx).await], [byte, !byte]);
            Timer::after_millis(REPLY_MS).await;
            PORT.rx.write_all(reply.as_slice()).await;
        }
    }
}

#[embassy_executor::task]
async fn application() {
    for (byte, _, receipt, expected_ms) in CASES {
        // A timer that was charged with this silence would fire early.
        Timer::after_millis(33).await;
        let began = Instant::now();
        EVENTS.send(SenderEvent::Send(byte)).await;
        assert_eq!(PORT.receipts.receive().await, receipt);
        let ms = began.elapsed().as_millis();
        assert!((expected_ms..=expected_ms + SLACK_MS).contains(&ms), "{receipt:?} after {ms} ms");
    }
    EVENTS.send(SenderEvent::Close).await;
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    fsm_board::start_milliseconds(cortex_m::Peripherals::take().unwrap().SYST);
    spawner.spawn(peer().unwrap());
    spawner.spawn(application().unwrap());

    let mut sender = Sender::start(&PORT).await;
    EmbassyDriver::new(EVENTS.receiver()).run_async(&mut sender, &PORT).await.unwrap();
    assert!(PORT.tx.is_empty(), "a frame was sent once too often");
    hprintln!("serial: all {} receipts came on time", CASES.len());
    debug::exit(debug::EXIT_SUCCESS);
}
