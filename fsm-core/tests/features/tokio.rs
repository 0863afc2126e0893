//! Time is paused in all of these, so the moments that they assert are exact.

use core::cell::Cell;
use core::time::Duration;
use fsm_core::{Fault, TokioClock, TokioDriver, fsm};
use tokio::sync::mpsc::{channel, unbounded_channel};
use tokio::time::{Instant, advance, sleep, timeout};

struct Diary {
    began: Instant,
    entries: Vec<(u128, &'static str)>,
    frames: u32,
    /// A `Cell`, so that the context is not `Sync`.
    ready: Cell<bool>,
}

impl Diary {
    fn new() -> Self {
        Self { began: Instant::now(), entries: Vec::new(), frames: 0, ready: Cell::new(false) }
    }

    fn note(&mut self, what: &'static str) {
        self.entries.push((self.began.elapsed().as_millis(), what));
    }
}

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fsm! {
    #[fsm(drive)]
    machine Watchdog(diary: &mut Diary) {
        events { Feed, Arm, Flood }
        update { diary.frames += 1 }
        on Flood do {
            for _ in 0..9 {
                raise!(Feed)
            }
        }
        state Watching {
            on Feed => Watching do { diary.note("fed") }
            on Arm do { diary.ready.set(true) }
            after 1s => Barking do { diary.note("bark") }
            when diary.ready.get() => Armed;
        }
        state Barking { on Feed => Gone do { diary.note("too late") } }
        state Armed { when diary.ready.get() => Counting; }
        state Counting { when diary.ready.get() for 300ms => Gone do { diary.note("fired") } }
        final state Gone;
    }

    #[fsm(drive)]
    async machine Pump(diary: &mut Diary, work: Duration) {
        events { Halt(String) }
        state Running {
            every 100ms do { diary.note("stroke"); sleep(work).await }
            on Halt(reason) => Halted do {
                sleep(work).await;
                assert_eq!(reason, "full");
                diary.note("halted")
            }
        }
        final state Halted;
    }
}

#[tokio::test(start_paused = true)]
async fn a_spawned_driver_wakes_for_events_and_deadlines_only() {
    let (sender, events) = channel(1);
    let task = tokio::spawn(async move {
        let mut diary = Diary::new();
        let mut dog = Watchdog::start(&mut diary);
        TokioDriver::new(events).run(&mut dog, &mut diary).await.unwrap();
        (diary, dog.is_finished())
    });
    for wait in [ms(600), ms(3_600_000)] {
        sleep(wait).await;
        sender.send(WatchdogEvent::Feed).await.ok().unwrap();
    }
    let (diary, finished) = task.await.unwrap();
    assert_eq!(diary.entries, [(600, "fed"), (1600, "bark"), (3_600_600, "too late")]);
    assert!(finished);
    assert_eq!(diary.frames, 7, "one at the start, and two at each of three wake-ups");
}

#[tokio::test(start_paused = true)]
async fn an_overdue_timer_fires_before_a_waiting_event() {
    let (sender, events) = unbounded_channel();
    let mut diary = Diary::new();
    let (mut dog, mut driver) = (Watchdog::start(&mut diary), TokioDriver::new(events));
    assert_eq!(driver.step(&mut dog, &mut diary).await, Ok(true));
    sender.send(WatchdogEvent::Feed).ok().unwrap();
    advance(ms(1500)).await;
    assert_eq!(driver.step(&mut dog, &mut diary).await, Ok(true));
    assert_eq!(diary.entries, [(1500, "bark"), (1500, "too late")]);
    assert_eq!(driver.step(&mut dog, &mut diary).await, Ok(false));
}

#[tokio::test(start_paused = true)]
async fn a_chain_of_whens_follows_the_event_that_made_it_true() {
    let (sender, events) = unbounded_channel();
    let mut diary = Diary::new();
    let mut dog = Watchdog::start(&mut diary);
    sender.send(WatchdogEvent::Arm).ok().unwrap();
    TokioDriver::new(events).run(&mut dog, &mut diary).await.unwrap();
    assert_eq!(diary.entries, [(300, "fired")]);
}

#[tokio::test(start_paused = true)]
async fn a_cycle_of_whens_does_not_spin() {
    fsm! {
        #[fsm(drive)]
        machine Restless(yes: bool) {
            events { Poke }
            ignore Poke;
            state Left { when yes => Right; }
            state Right { when yes => Left; }
        }
    }
    let (_sender, events) = unbounded_channel::<RestlessEvent>();
    let (mut machine, mut driver) = (Restless::start(true), TokioDriver::new(events));
    assert!(timeout(ms(1000), driver.run(&mut machine, true)).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn queued_events_are_handled_before_a_closed_channel_ends_the_run() {
    let (sender, mut events) = unbounded_channel();
    let mut diary = Diary::new();
    let mut dog = Watchdog::start(&mut diary);
    sender.send(WatchdogEvent::Feed).ok().unwrap();
    drop(sender);
    TokioDriver::new(&mut events).run(&mut dog, &mut diary).await.unwrap();
    assert_eq!((diary.entries, dog.state()), (vec![(0, "fed")], WatchdogState::Watching));
}

#[tokio::test(start_paused = true)]
async fn cancelling_a_run_loses_no_time() {
    let (_sender, events) = unbounded_channel::<WatchdogEvent>();
    let mut diary = Diary::new();
    let (mut dog, mut driver) = (Watchdog::start(&mut diary), TokioDriver::new(events));
    for _ in 0..4 {
        timeout(ms(300), driver.run(&mut dog, &mut diary)).await.unwrap_err();
    }
    assert_eq!(diary.entries, [(1000, "bark")]);
}

#[tokio::test(start_paused = true)]
async fn a_run_goes_on_after_a_fault() {
    let (sender, events) = unbounded_channel();
    let mut diary = Diary::new();
    let (mut dog, mut driver) = (Watchdog::start(&mut diary), TokioDriver::new(events));
    sender.send(WatchdogEvent::Flood).ok().unwrap();
    sender.send(WatchdogEvent::Arm).ok().unwrap();
    assert!(matches!(driver.run(&mut dog, &mut diary).await, Err(Fault::QueueFull { .. })));
    driver.run(&mut dog, &mut diary).await.unwrap();
    assert_eq!(diary.entries, [(300, "fired")]);
}

#[tokio::test(start_paused = true)]
async fn slow_work_in_a_spawned_async_machine_causes_no_drift() {
    let (sender, events) = channel(1);
    let task = tokio::spawn(async move {
        let mut diary = Diary::new();
        let mut pump = Pump::start(&mut diary, ms(30)).await;
        let mut driver = TokioDriver::new(events);
        assert_eq!(driver.step_async(&mut pump, (&mut diary, ms(30))).await, Ok(true));
        driver.run_async(&mut pump, (&mut diary, ms(30))).await.unwrap();
        diary
    });
    sleep(ms(100_050)).await;
    sender.send(PumpEvent::Halt("full".to_owned())).await.ok().unwrap();
    let strokes = (1..=1000).map(|stroke| (stroke * 100, "stroke"));
    assert_eq!(task.await.unwrap().entries, Vec::from_iter(strokes.chain([(100_080, "halted")])));
}

#[tokio::test(start_paused = true)]
async fn a_period_finer_than_tokios_timer_keeps_its_rate() {
    fsm! {
        machine Ticker(ticks: &mut u32) {
            state Ticking {
                every 700us do { *ticks += 1 }
                after 7s => Stopped;
            }
            final state Stopped;
        }
    }
    let (mut ticks, began) = (0, Instant::now());
    let (mut ticker, mut clock) = (Ticker::start(&mut ticks), TokioClock::new());
    while !ticker.is_finished() {
        clock.due(&ticker).await;
        ticker.update(clock.tick(), &mut ticks);
    }
    assert_eq!((ticks, began.elapsed()), (10_000, ms(7000)));
}

#[tokio::test(start_paused = true)]
async fn the_longest_timer_is_no_overflow() {
    fsm! {
        machine Patient {
            state Waiting { after Duration::MAX => Over; }
            final state Over;
        }
    }
    assert!(timeout(ms(1000), TokioClock::new().due(&Patient::start())).await.is_err());
}
