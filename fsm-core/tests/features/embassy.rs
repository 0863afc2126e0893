//! `EmbassyDriver`, on embassy's mock clock.

use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::channel::Channel;
use embassy_time::{Duration, Instant, MockDriver};
use fsm_core::{EmbassyDriver, fsm};
use std::pin::pin;
use std::task::{Context, Waker};

fsm! {
    #[fsm(drive)]
    async machine Port(log: &mut Vec<(u64, u8)>, wire: &Channel<NoopRawMutex, u8, 1>) {
        events { Close }
        state Listening {
            await byte = wire.receive() => Listening do {
                log.push((Instant::now().as_millis(), byte))
            }
            after 30ms => Listening do { log.push((Instant::now().as_millis(), 0)) }
            on Close => Closed;
        }
        final state Closed;
    }
}

#[test]
fn futures_timers_and_events_come_in_their_time() {
    let (events, wire, mut log) =
        (Channel::<NoopRawMutex, _, 1>::new(), Channel::new(), Vec::new());
    let began = Instant::now().as_millis();
    {
        let mut run = pin!(async {
            let mut port = Port::start(&mut log, &wire).await;
            EmbassyDriver::new(events.receiver()).run_async(&mut port, (&mut log, &wire)).await
        });
        while run.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            MockDriver::get().advance(Duration::from_millis(1));
            match Instant::now().as_millis() - began {
                20 => wire.try_send(7).unwrap(),
                90 => assert!(events.try_send(PortEvent::Close).is_ok()),
                ms => assert!(ms < 90),
            }
        }
    }
    assert_eq!(log, [(began + 20, 7), (began + 50, 0), (began + 80, 0)]);
}
