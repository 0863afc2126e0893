//! Machines that run in the states of others.

use crate::support::{Log, ms, panic_of};
use fsm_core::{Fault, Hooks, Machine, Trigger, fsm};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Input {
    Hit,
    Parry,
    Shout,
}

fsm! {
    #[fsm(child, serde)]
    #[derive(Clone, Debug, PartialEq)]
    pub machine Attack(log: &Log, wind_up: u64) {
        events: Input;
        state WindUp {
            on Parry => Parried;
            defer Shout;
            after ms(wind_up) => Strike;
        }
        state Strike {
            enter { log.add("on") }
            exit { log.add("off") }
            on Shout do { log.add("shout") }
            after 100ms => Over;
        }
        final state Over;
        final state Parried;
    }

    #[fsm(serde, fields, start_in)]
    #[derive(Clone, Debug, PartialEq)]
    machine Foe(log: &Log) {
        events: Input;
        on Hit | Parry => Stunned;
        state Light {
            run swing: Attack(log, 110);
            enter { log.add("light") }
            exit { log.add("unlight") }
            done => Heavy;
        }
        state Heavy(swings: u64 = 3) {
            run swing: Attack(log, *swings * 100 + 10);
            forward Parry | Shout;
            ignore Hit if swing.is_in(AttackState::Strike);
            done try { let end = swing.state(); } => match end {
                AttackState::Parried => Stunned do { log.add(end) },
                _ => Light,
            }
        }
        state Stunned { after 1s => Light; }
    }
}

fn foe_at(millis: u64, log: &Log) -> Foe {
    let mut foe = Foe::start(log);
    foe.update(ms(millis), log);
    log.take();
    foe
}

#[test]
fn cutting_time_changes_nothing() {
    for (frame, frames) in [(6_200, 1), (31, 200), (4, 1_550)] {
        let log = Log::default();
        let mut foe = Foe::start(&log);
        (0..frames).for_each(|_| _ = foe.update(ms(frame), &log));
        assert_eq!(log.take(), "light, on, off, unlight, on, off, ".repeat(10) + "light");
        assert_eq!(foe.next_deadline(), Some(ms(110)));
    }
}

#[test]
fn a_child_is_stopped_before_its_state_exits() {
    let log = Log::default();
    assert!(foe_at(150, &log).handle(Input::Hit, &log).moved());
    assert_eq!(log.take(), "off, unlight");
    foe_at(150, &log).stop(&log);
    assert_eq!(log.take(), "off, unlight");
}

#[test]
fn a_forwarded_event_goes_on_unless_the_child_takes_it() {
    let log = Log::default();
    for (millis, input, state, said, outcome) in [
        (300, Input::Parry, FoeState::Stunned, "Parried", [true, true, false]),
        (550, Input::Parry, FoeState::Stunned, "off", [true, true, false]),
        (550, Input::Hit, FoeState::Heavy, "", [true, false, false]),
        (550, Input::Shout, FoeState::Heavy, "shout", [true, false, false]),
        (300, Input::Shout, FoeState::Heavy, "", [false, false, true]),
        (0, Input::Shout, FoeState::Light, "", [false, false, false]),
    ] {
        let mut foe = foe_at(millis, &log);
        let it = foe.handle(input, &log);
        let found = (foe.state(), log.take(), [it.handled(), it.moved(), it.deferred()]);
        assert_eq!(found, (state, said.into(), outcome), "{input:?} at {millis}");
    }
}

#[test]
fn a_child_is_saved_cloned_compared_and_shown() {
    let log = Log::default();
    let mut foe = foe_at(300, &log);
    foe.handle(Input::Shout, &log);
    let json: Foe = serde_json::from_str(&serde_json::to_string(&foe).unwrap()).unwrap();
    let bytes: Foe = postcard::from_bytes(&postcard::to_allocvec(&foe).unwrap()).unwrap();
    assert_ne!(foe, foe_at(301, &log));
    assert!(format!("{foe:?}").contains("swing: Attack { state: WindUp"), "{foe:?}");
    for mut copy in [json, bytes, foe.clone()] {
        assert_eq!(copy, foe);
        assert!(copy.update(ms(220), &log).moved());
        assert_eq!(log.take(), "on, shout");
        let Some(FoeFields::Heavy { swing, .. }) = copy.fields(FoeState::Heavy) else { panic!() };
        assert_eq!(swing.state(), AttackState::Strike);
    }
}

#[test]
fn a_child_is_placed_without_its_hooks() {
    fsm! {
        #[fsm(child)]
        machine Inner(log: &Log) {
            enter { log.add("inner") }
            state Only(length: u64 = log.take().len() as u64) {
                run swing: Attack(log, *length);
                enter { log.add("only") }
            }
        }
        #[fsm(start_in)]
        machine Outer(log: &Log) {
            goto Busy;
            state Idle;
            state Busy { run inner: Inner(log); }
        }
    }
    let log = Log::default();
    log.add("seven..");
    let mut outer = Outer::place_in([OuterState::Busy], &log).unwrap();
    assert_eq!((outer.next_deadline(), log.take()), (Some(ms(7)), "".into()));
    outer.update(ms(7), &log);
    assert_eq!(log.take(), "on");
}

#[test]
fn timers_that_are_due_together_fire_in_written_order() {
    fsm! {
        machine Tie(log: &Log) {
            every 10ms do { log.add("first") }
            state Only {
                every 10ms do { log.add("second") }
                run swing: Attack(log, 10);
                every 5ms if elapsed!() == ms(10) do { log.add("last") }
            }
        }
    }
    let log = Log::default();
    let mut tie = Tie::start(&log);
    tie.update(ms(10), &log);
    assert_eq!(log.take(), "first, second, on, last");
    let mut timers = Vec::new();
    tie.for_each_timer(|it, left| timers.push((it.index, left)));
    assert_eq!(timers, [(0, ms(10)), (1, ms(10)), (2, ms(5))]);
}

#[test]
fn a_child_has_its_turn_in_each_stage_of_a_frame() {
    fsm! {
        #[fsm(child)]
        machine Leaf(log: &Log) {
            phases { physics, late }
            state Only {
                when true do { log.add("leaf when") }
                update(dt) { log.add(format_args!("leaf {dt:?}")) }
                physics { log.add("leaf physics") }
                late { log.add("leaf late") }
            }
        }
        #[fsm(child)]
        machine Branch(log: &Log) {
            phases { physics }
            state Only { run leaf: Leaf(log); }
        }
        machine Tree(log: &Log) {
            phases { late, physics }
            parallel state Both {
                state Left {
                    run branch: Branch(log);
                    when true do { log.add("left when") }
                    update { log.add(branch.state()) }
                }
                state Right {
                    when true do { log.add("right when") }
                    update { log.add("right") }
                }
            }
        }
    }
    let log = Log::default();
    let mut tree = Tree::start(&log);
    tree.update(ms(2), &log);
    assert_eq!(log.take(), "left when, leaf when, right when, Only, leaf 2ms, right");
    tree.physics(ms(2), &log);
    tree.late(ms(2), &log);
    assert_eq!(log.take(), "leaf physics");
}

fsm! {
    #[fsm(child)]
    machine Latch(is_open: bool) {
        state Shut { always if is_open => Open; }
        final state Open;
    }
}

#[test]
fn a_childs_always_is_tried_whenever_the_parent_settles() {
    fsm! {
        machine Door(is_open: &mut bool) {
            events { Turn }
            state Locked {
                run latch: Latch(*is_open);
                on Turn do { *is_open = true }
                always if *is_open && !latch.is_finished() => Jammed;
                done => Free;
            }
            final state Free;
            final state Jammed;
        }
    }
    let mut is_open = false;
    let mut door = Door::start(&mut is_open);
    assert!(door.handle(DoorEvent::Turn, &mut is_open).moved());
    assert_eq!(
        (door.state(), Door::start(&mut is_open).state()),
        (DoorState::Free, DoorState::Free)
    );
}

#[test]
fn a_parallel_state_is_done_when_all_its_children_are() {
    fsm! {
        machine Lock(open: [bool; 2]) {
            parallel state Shut {
                done => Free;
                state Upper { run latch: Latch(open[0]); }
                state Lower { run latch: Latch(open[1]); }
            }
            final state Free;
        }
    }
    assert!(Lock::start([true, true]).is_finished());
    let mut lock = Lock::start([false, true]);
    assert!(!lock.update(ms(1), [false, false]).moved() && !lock.is_finished());
    assert!(lock.update(ms(1), [true, false]).moved() && lock.is_finished());
}

#[test]
fn children_that_finish_at_once_can_livelock_their_parent() {
    fsm! {
        #[fsm(max_steps = 9)]
        machine Spin {
            state Only {
                run latch: Latch(true);
                done => Only;
            }
        }
    }
    assert!(matches!(Spin::try_start(), Err(Fault::Livelock { machine: "Spin", steps: 9, .. })));
}

#[test]
fn a_childs_fault_and_poison_are_the_parents() {
    fsm! {
        #[fsm(child, max_steps = 4)]
        machine Rally(log: &Log) {
            events: Input;
            state Playing(name: String = "ball".into()) {
                on Shout do { raise!(Shout) }
                on Hit => Playing do { log.add(name); panic!("torn") }
            }
        }
        machine Court(log: &Log) {
            events: Input;
            on Shout do { log.add("outer") }
            state Only {
                run rally: Rally(log);
                forward _;
            }
        }
    }
    let log = Log::default();
    let mut court = Court::start(&log);
    let fault = court.try_handle(Input::Shout, &log);
    assert!(matches!(fault, Err(Fault::Livelock { machine: "Rally", steps: 4, .. })), "{fault:?}");
    assert_eq!(
        (panic_of(|| court.handle(Input::Hit, &log)), log.take()),
        ("torn".into(), "ball".into())
    );
    assert!(matches!(court.try_update(ms(1), &log), Err(Fault::Poisoned { .. })));
    court.restart(&log);
    assert!(court.try_update(ms(1), &log).is_ok());
}

#[test]
fn a_childs_errors_are_converted_and_offered_to_catch() {
    #[derive(Debug, PartialEq)]
    struct Wide(u8);
    impl From<u8> for Wide {
        fn from(code: u8) -> Self {
            Self(code)
        }
    }
    fsm! {
        #[fsm(child)]
        machine Job(log: &Log) {
            events { Check(u8), Finish }
            error: u8;
            exit { log.add("stopped") }
            state Busy {
                on Check(code) try { Err(code)? };
                on Finish => Over;
                after 5ms try { Err(5)? };
            }
            final state Over { enter { Err(9)? } }
        }
        machine Boss(log: &Log) {
            #[derive(Clone)]
            events { Check(u8), Finish }
            error: Wide;
            catch Wide(1 | 9) do { log.add("caught") }
            catch Wide(5) => Sound;
            state Watching {
                run job: Job(log);
                forward _;
                done => Sound;
            }
            state Sound { run latch: Latch(false); }
        }
    }
    impl From<BossEvent> for JobEvent {
        fn from(event: BossEvent) -> Self {
            match event {
                BossEvent::Check(code) => Self::Check(code),
                BossEvent::Finish => Self::Finish,
            }
        }
    }
    let log = Log::default();
    let mut boss = Boss::start(&log).unwrap();
    assert_eq!(boss.handle(BossEvent::Check(2), &log), Err(Wide(2)));
    let outcome = boss.handle(BossEvent::Check(1), &log).unwrap();
    assert!(outcome.caught() && !outcome.moved());
    assert!(boss.handle(BossEvent::Finish, &log).unwrap().moved());
    assert_eq!((boss.state(), log.take()), (BossState::Sound, "caught, caught, stopped".into()));
    boss.restart(&log).unwrap();
    assert!(boss.update(ms(5), &log).unwrap().caught() && boss.is_in(BossState::Sound));
}

#[test]
fn each_machine_has_its_own_observer() {
    struct Watch<'a>(&'a Log);
    impl<S: fsm_core::State> Hooks<S> for Watch<'_> {
        fn on_trigger(&mut self, trigger: Trigger) {
            self.0.add(format_args!("{} {trigger}", S::MACHINE));
        }
        fn on_time(&mut self, passed: Duration) {
            self.0.add(format_args!("{} {passed:?}", S::MACHINE));
        }
    }
    fsm! {
        #[fsm(child)]
        machine Small(log: &Log) {
            events: Input;
            hooks: Watch(log);
            state Only {
                ignore Hit;
                every 2ms do {}
            }
        }
        machine Large(log: &Log) {
            events: Input;
            hooks: Watch(log);
            state Only {
                run small: Small(log);
                forward _;
            }
        }
    }
    let log = Log::default();
    let mut large = Large::start(&log);
    large.handle(Input::Hit, &log);
    large.handle(Input::Parry, &log);
    assert_eq!(log.take(), "Small on Hit, Large forward _");
    large.update(ms(3), &log);
    assert_eq!(log.take(), "Large 2ms, Small 2ms, Small every 2ms, Large 1ms, Small 1ms");
}

#[test]
fn a_child_may_be_generic_and_borrow_from_its_events() {
    #[derive(Clone)]
    enum Text<'a> {
        Word(&'a str),
    }
    trait Sink {
        const FIRST: usize;
        fn put(&mut self, word: &str);
    }
    impl Sink for String {
        const FIRST: usize = 2;
        fn put(&mut self, word: &str) {
            *self += word;
        }
    }
    fsm! {
        #[fsm(child)]
        machine Reader<T: Default, S: Sink, const MOST: usize>(
            sink: &mut S,
            mut_of: &mut impl FnMut(usize),
        ) {
            events: Text<'_>;
            state Open(_spare: T = T::default(), count: usize = S::FIRST) {
                on Word(word) do {
                    sink.put(word);
                    *count += 1;
                    mut_of(*count)
                }
                always if *count == MOST => Full;
            }
            final state Full;
        }
        machine Book<T: Default>(text: &mut String) {
            events: Text<'_>;
            state Page(last: usize = 0) {
                run reader: Reader<T, 4>(text, &mut |count| *last = count);
                forward Word(word) if let Some(first) = word.chars().next() && first != '#';
                done => Shut(last);
            }
            final state Shut(count: usize) { enter { *text += &count.to_string() } }
        }
    }
    let mut text = String::new();
    let mut book = Book::<Vec<u8>>::start(&mut text);
    let words = ["a", "#b", "c"].map(String::from);
    let taken = words.map(|word| book.handle(Text::Word(&word), &mut text).handled());
    assert_eq!((taken, text.as_str()), ([true, false, true], "ac4"));
}

#[test]
fn an_async_parent_runs_both_kinds_and_stays_send() {
    fsm! {
        #[fsm(child)]
        async machine Slow(count: &mut u8) {
            events: Input;
            state Only { on Hit => Over do { *count += async { 1 }.await } }
            final state Over;
        }
        async machine Host(count: &mut u8) {
            events: Input;
            state First {
                run slow: Slow(count).await;
                forward Hit;
                done => Second;
            }
            state Second {
                run latch: Latch(*count == 1);
                done => Third;
            }
            final state Third;
        }
    }
    fn finish<T>(future: impl Future<Output = T> + Send) -> T {
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        let std::task::Poll::Ready(value) = std::pin::pin!(future).poll(&mut context) else {
            panic!()
        };
        value
    }
    let mut count = 0;
    let mut host = finish(Host::start(&mut count));
    assert!(!finish(host.update(ms(1), &mut count)).moved());
    assert!(finish(host.handle(Input::Hit, &mut count)).moved() && host.is_finished());
}

#[test]
fn a_crowd_runs_its_children() {
    fsm! {
        #[fsm(crowd)]
        machine Drone(wind_up: &u64, log: &Log) {
            state Busy {
                run swing: Attack(log, *wind_up);
                done => Over;
            }
            final state Over;
        }
    }
    let (log, wind_ups) = (Log::default(), Vec::from_iter(0..150));
    let mut drones = Vec::from_iter(wind_ups.iter().map(|it| Drone::start(it, &log)));
    Drone::update_all(&mut drones, ms(169), &wind_ups, &log);
    assert_eq!(drones.iter().filter(|it| it.is_finished()).count(), 70);
}

#[test]
fn a_child_takes_no_more_room_than_its_own_size() {
    fsm! {
        #[fsm(child)]
        machine Fuse {
            state Lit { after 1s => Out; }
            final state Out;
        }
        machine Bomb {
            events { Arm }
            state Safe { on Arm => Armed; }
            state Armed {
                run fuse: Fuse();
                done => Safe;
            }
        }
    }
    assert_eq!(size_of::<Bomb>(), size_of::<Fuse>());
}
