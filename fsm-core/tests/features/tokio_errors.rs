//! The driver's `try_` methods. Time is paused, so the moments that these assert are exact.

use core::cell::Cell;
use core::time::Duration;
use fsm_core::fallible::TryHandle;
use fsm_core::{EventSource, Failure, Fault, TokioDriver, fsm};
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::{Instant, advance, sleep, timeout};

type Entry = (u128, &'static str);

struct Diary {
    began: Instant,
    entries: Vec<Entry>,
    /// What cannot be noted. A `Cell`, so that the context is not `Sync`.
    broken: Cell<&'static str>,
}

impl Diary {
    fn failing_at(broken: &'static str) -> Self {
        Self { began: Instant::now(), entries: Vec::new(), broken: Cell::new(broken) }
    }

    fn note(&mut self, what: &'static str) -> Result<(), Entry> {
        let entry = (self.began.elapsed().as_millis(), what);
        if what == self.broken.get() {
            return Err(entry);
        }
        self.entries.push(entry);
        Ok(())
    }
}

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The errors that a caller who always goes on gets within an hour. A driver that spins fails it.
async fn errors_of<S: EventSource, M, Kind, E>(
    driver: &mut TokioDriver<S>,
    machine: &mut M,
    diary: &mut Diary,
) -> Vec<E>
where
    M: for<'a> TryHandle<S::Event, &'a mut Diary, Kind, Error = E>,
{
    let mut errors = Vec::new();
    while let Ok(Err(failure)) = timeout(ms(3_600_000), driver.try_run(machine, &mut *diary)).await
    {
        match failure {
            Failure::Error(error) => errors.push(error),
            Failure::Fault(fault) => panic!("{fault}"),
        }
        assert!(errors.len() < 100, "the driver spins");
    }
    errors
}

fsm! {
    #[fsm(drive)]
    machine Beacon(diary: &mut Diary) {
        events { Note(&'static str), Flood }
        error: Entry;
        on Note(what) do { diary.note(what)? }
        on Flood do {
            for _ in 0..9 {
                raise!(Note("drop"))
            }
        }
        #[fsm(allow(dead_end))]
        state Lit {
            every 400ms do { diary.note("flash")? }
            after 1s try { diary.note("out")? } => Out;
        }
        final state Out;
    }
}

#[tokio::test(start_paused = true)]
async fn an_event_that_fails_is_used_up_and_the_rest_follow() {
    let ((sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("b"));
    let (mut beacon, mut driver) = (Beacon::start(&mut diary).unwrap(), TokioDriver::new(events));
    for what in ["a", "b", "c"] {
        sender.send(BeaconEvent::Note(what)).ok().unwrap();
    }
    assert_eq!(errors_of(&mut driver, &mut beacon, &mut diary).await, [(0, "b")]);
    assert_eq!(diary.entries, [(0, "a"), (0, "c"), (400, "flash"), (800, "flash"), (1000, "out")]);
}

#[tokio::test(start_paused = true)]
async fn a_timer_that_fails_on_time_delays_no_other() {
    let ((_sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("flash"));
    let (mut beacon, mut driver) = (Beacon::start(&mut diary).unwrap(), TokioDriver::new(events));
    let errors = errors_of(&mut driver, &mut beacon, &mut diary).await;
    assert_eq!(
        (errors, diary.entries),
        (vec![(400, "flash"), (800, "flash")], vec![(1000, "out")])
    );
}

#[tokio::test(start_paused = true)]
async fn a_late_failure_keeps_the_event_and_loses_only_the_lateness() {
    let ((sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("flash"));
    let (mut beacon, mut driver) = (Beacon::start(&mut diary).unwrap(), TokioDriver::new(events));
    assert_eq!(driver.try_step(&mut beacon, &mut diary).await, Ok(true));
    sender.send(BeaconEvent::Note("kept")).ok().unwrap();
    advance(ms(430)).await;
    assert_eq!(driver.try_step(&mut beacon, &mut diary).await, Err(Failure::Error((430, "flash"))));

    diary.broken.set("");
    advance(ms(100)).await;
    driver.try_run(&mut beacon, &mut diary).await.unwrap();
    assert_eq!(diary.entries, [(530, "kept"), (830, "flash"), (1030, "out")]);
    assert_eq!(driver.try_step(&mut beacon, &mut diary).await, Ok(false));
}

#[tokio::test(start_paused = true)]
async fn cancelling_loses_no_time_and_a_fault_is_told_apart() {
    let ((sender, events), mut diary) = (unbounded_channel(), Diary::failing_at(""));
    let (mut beacon, mut driver) = (Beacon::start(&mut diary).unwrap(), TokioDriver::new(events));
    for _ in 0..3 {
        timeout(ms(300), driver.try_run(&mut beacon, &mut diary)).await.unwrap_err();
    }
    sender.send(BeaconEvent::Flood).ok().unwrap();
    let result = driver.try_run(&mut beacon, &mut diary).await;
    assert!(matches!(result, Err(Failure::Fault(Fault::QueueFull { .. }))));
    driver.try_run(&mut beacon, &mut diary).await.unwrap();
    assert_eq!(diary.entries, [(400, "flash"), (800, "flash"), (1000, "out")]);
}

#[tokio::test(start_paused = true)]
async fn a_hook_that_always_fails_neither_spins_nor_shuts_out_events() {
    fsm! {
        #[fsm(drive)]
        machine Gauge(diary: &mut Diary) {
            events { Mend }
            error: Entry;
            state Reading {
                update { diary.note("read")? }
                on Mend do { diary.broken.set("") }
            }
        }
    }
    let ((sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("read"));
    let (mut gauge, mut driver) = (Gauge::start(&mut diary).unwrap(), TokioDriver::new(events));
    tokio::spawn(async move {
        sleep(ms(50)).await;
        sender.send(GaugeEvent::Mend).ok().unwrap();
    });
    let errors = errors_of(&mut driver, &mut gauge, &mut diary).await;
    assert_eq!(errors, [(0, "read"), (0, "read"), (50, "read"), (50, "read")]);
    assert_eq!(diary.entries, [(50, "read")]);
}

#[tokio::test(start_paused = true)]
async fn each_done_that_an_error_leaves_waiting_is_delivered_at_once() {
    fsm! {
        #[fsm(drive)]
        machine Stairs(diary: &mut Diary) {
            events { Poke }
            error: Entry;
            ignore Poke;
            state Waiting { after 10ms => First; }
            state First {
                done => Second;
                final state A { enter { diary.note("step")? } }
            }
            state Second {
                done => Third;
                final state B { enter { diary.note("step")? } }
            }
            state Third {
                done => Top;
                final state C { enter { diary.note("step")? } }
            }
            final state Top;
        }
    }
    let ((_sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("step"));
    let (mut stairs, mut driver) = (Stairs::start(&mut diary).unwrap(), TokioDriver::new(events));
    assert_eq!(errors_of(&mut driver, &mut stairs, &mut diary).await, [(10, "step"); 3]);
    assert!(stairs.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_cycle_of_failing_whens_is_cut_off() {
    fsm! {
        #[fsm(drive)]
        machine Restless(diary: &mut Diary) {
            events { Poke }
            error: Entry;
            ignore Poke;
            state Left {
                exit { diary.note("turn")? }
                when diary.entries.is_empty() => Right;
            }
            state Right {
                exit { diary.note("turn")? }
                when diary.entries.is_empty() => Left;
            }
        }
    }
    let ((_sender, events), mut diary) = (unbounded_channel(), Diary::failing_at("turn"));
    let (mut machine, mut driver) =
        (Restless::start(&mut diary).unwrap(), TokioDriver::new(events));
    assert_eq!(errors_of(&mut driver, &mut machine, &mut diary).await, [(0, "turn"); 3]);
}

#[tokio::test(start_paused = true)]
async fn a_machine_without_errors_takes_the_same_methods() {
    fsm! {
        #[fsm(drive)]
        machine Fuse(diary: &mut Diary) {
            events { Poke }
            state Burning {
                ignore Poke;
                after 3s => Spent do { diary.note("bang").unwrap() }
            }
            final state Spent;
        }
    }
    let ((_sender, events), mut diary) = (unbounded_channel(), Diary::failing_at(""));
    let (mut fuse, mut driver) = (Fuse::start(&mut diary), TokioDriver::new(events));
    assert_eq!(errors_of(&mut driver, &mut fuse, &mut diary).await, []);
    assert_eq!(diary.entries, [(3000, "bang")]);
}

#[tokio::test(start_paused = true)]
async fn a_spawned_async_machine_returns_its_error_and_goes_on() {
    fsm! {
        #[fsm(drive)]
        async machine Courier(diary: &mut Diary, work: Duration) {
            events { Carry(&'static str) }
            error: Entry;
            state Working {
                on Carry(what) try { sleep(work).await; diary.note(what)? };
                after 1s => Home do {
                    diary.entries.push((diary.began.elapsed().as_millis(), "home"))
                }
            }
            final state Home;
        }
    }
    let (sender, events) = unbounded_channel();
    let task = tokio::spawn(async move {
        let mut diary = Diary::failing_at("vase");
        let mut courier = Courier::start(&mut diary, ms(30)).await.unwrap();
        let mut driver = TokioDriver::new(events);
        assert_eq!(driver.try_step_async(&mut courier, (&mut diary, ms(30))).await, Ok(true));
        let first = driver.try_run_async(&mut courier, (&mut diary, ms(30))).await;
        assert_eq!(first, Err(Failure::Error((30, "vase"))));
        driver.try_run_async(&mut courier, (&mut diary, ms(30))).await.unwrap();
        diary.entries
    });
    for what in ["vase", "book"] {
        sender.send(CourierEvent::Carry(what)).ok().unwrap();
    }
    assert_eq!(task.await.unwrap(), [(60, "book"), (1000, "home")]);
}
