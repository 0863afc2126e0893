//! The futures of `await`, under `TokioDriver`.

use fsm_core::driver::NoEvents;
use fsm_core::{Hooks, Machine, State, TokioDriver, fsm};
use std::future::ready;
use std::time::Duration;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::{Instant, advance, sleep, timeout};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fsm! {
    #[fsm(drive)]
    async machine Ranks(log: &mut Vec<String>, wire: &mut Receiver<()>) {
        events { Poke }
        state Open {
            #[fsm(allow(restarted_await))]
            await wire.recv() do { log.push("future".into()) }
            on Poke do { log.push("event".into()) }
            after 10ms do { log.push("timer".into()) }
            after 20ms => Over;
        }
        final state Over;
    }
}

#[tokio::test(start_paused = true)]
async fn a_deadline_wins_then_an_event_then_a_future() {
    let ((pokes, events), (bytes, mut wire), mut log) = (channel(1), channel(1), Vec::new());
    let (mut ranks, mut driver) =
        (Ranks::start(&mut log, &mut wire).await, TokioDriver::new(events));
    driver.step_async(&mut ranks, (&mut log, &mut wire)).await.unwrap();
    bytes.send(()).await.unwrap();
    pokes.send(RanksEvent::Poke).await.unwrap();
    advance(ms(10)).await;
    let run =
        async move { driver.run_async(&mut ranks, (&mut log, &mut wire)).await.map(|()| log) };
    assert_eq!(tokio::spawn(run).await.unwrap().unwrap(), ["timer", "event", "future"]);
}

#[tokio::test(start_paused = true)]
async fn the_clock_is_up_to_date_for_the_step_and_nothing_is_polled_before_it() {
    #[derive(Default)]
    struct Seen(Vec<String>);
    impl<S: State> Hooks<S> for Seen {
        fn on_time(&mut self, passed: Duration) {
            self.0.extend((!passed.is_zero()).then(|| format!("{passed:?}")));
        }
    }
    fsm! {
        #[fsm(drive)]
        async machine Nap(seen: &mut Seen) {
            hooks: seen;
            state Asleep {
                await sleep(ms(40)) => Awake do { seen.0.push(format!("slept {:?}", elapsed!())) }
                update { seen.0.push("update".to_owned()) }
            }
            state Awake { after 5ms => Over; }
            final state Over;
        }
    }
    let (began, mut seen) = (Instant::now(), Seen::default());
    let mut nap = Nap::start(&mut seen).await;
    TokioDriver::new(NoEvents).run_async(&mut nap, &mut seen).await.unwrap();
    assert_eq!(
        (seen.0.join(", "), began.elapsed()),
        ("update, 40ms, slept 40ms, 5ms".to_owned(), ms(45))
    );
}

#[tokio::test(start_paused = true)]
async fn a_future_that_has_finished_is_taken_though_a_deadline_passed_as_it_was_polled() {
    thread_local!(static NOW: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    #[derive(Clone, Copy)]
    struct Manual(u32);
    impl fsm_core::clock::Instant for Manual {
        fn since(self, earlier: Self) -> Option<Duration> {
            self.0.checked_sub(earlier.0).map(|it| ms(it.into()))
        }
        fn after(self, wait: Duration) -> Option<Self> {
            Some(Self(self.0 + wait.as_nanos().div_ceil(1_000_000) as u32))
        }
    }
    impl fsm_core::driver::Sleeper for Manual {
        type Sleep = std::future::Pending<()>;
        fn now() -> Self {
            Self(NOW.get())
        }
        fn sleep_until(_: Self) -> Self::Sleep {
            std::future::pending()
        }
    }
    fsm! {
        #[fsm(drive)]
        async machine Slow {
            state Busy {
                await async { NOW.set(50) } => Got;
                after 10ms => Late;
            }
            state Got { after 5ms => Late; }
            final state Late;
        }
    }
    let (mut slow, mut driver) =
        (Slow::start().await, fsm_core::driver::Driver::<_, Manual>::new(NoEvents));
    for _ in 0..2 {
        driver.step_async(&mut slow, ()).await.unwrap();
    }
    assert_eq!((slow.state(), Machine::next_deadline(&slow)), (SlowState::Got, Some(ms(5))));
}

#[tokio::test(start_paused = true)]
async fn a_child_waits_under_its_parent_and_both_keep_their_time() {
    fsm! {
        #[fsm(child)]
        async machine Dial(times: &mut Vec<Duration>) {
            state Ringing { await sleep(ms(30)) => Talking do { times.push(elapsed!()) } }
            state Talking { after 20ms => Over; }
            final state Over;
        }

        #[fsm(drive)]
        async machine Phone(times: &mut Vec<Duration>) {
            state Calling {
                run dial: Dial(times).await;
                done => Over do { times.push(elapsed!()) }
                after 51ms => Over;
            }
            final state Over;
        }
    }
    let mut times = Vec::new();
    let mut phone = Phone::start(&mut times).await;
    let run = async move {
        TokioDriver::new(NoEvents).run_async(&mut phone, &mut times).await.map(|()| times)
    };
    assert_eq!(tokio::spawn(run).await.unwrap().unwrap(), [ms(30), ms(50)]);
}

#[tokio::test(start_paused = true)]
async fn cancelling_a_wait_loses_no_result_and_no_time() {
    let ((_pokes, events), (bytes, mut wire), mut log) = (channel(1), channel(1), Vec::new());
    let (mut ranks, mut driver) =
        (Ranks::start(&mut log, &mut wire).await, TokioDriver::new(events));
    let began = Instant::now();
    while timeout(ms(7), driver.run_async(&mut ranks, (&mut log, &mut wire))).await.is_err() {
        bytes.send(()).await.unwrap();
    }
    assert_eq!((log.join(" "), began.elapsed()), ("future timer future".to_owned(), ms(20)));
}

#[tokio::test(start_paused = true)]
async fn a_catch_after_a_guard_that_fails_runs_to_its_end() {
    fsm! {
        #[fsm(drive)]
        async machine Picky(log: &mut Vec<&'static str>) {
            error: ();
            state Open {
                await ready(()) if Err(())? => Open;
                after 1ms => Open;
                catch () => Over do { sleep(ms(5)).await; log.push("caught") }
            }
            final state Over;
        }
    }
    let mut log = Vec::new();
    let mut picky = Picky::start(&mut log).await.unwrap();
    TokioDriver::new(NoEvents).try_run_async(&mut picky, &mut log).await.unwrap();
    assert_eq!(log, ["caught"]);
}
