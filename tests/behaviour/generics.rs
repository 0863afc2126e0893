//! Generic parameters and lifetimes that no inference can place, and code for any machine.

use crate::support::ms;
use core::convert::Infallible;
use core::task::{Context, Poll, Waker};
use core::time::Duration;
use fsm_core::fallible::{AsyncTryHandle, TryDrive, TryHandle};
use fsm_core::{Drive, Failure, Fault, Machine, Outcome, State, fsm};

#[test]
fn a_parameter_may_appear_only_in_a_projection() {
    trait Platform {
        type Port;
        fn poke(port: &mut Self::Port);
    }
    struct Host;
    impl Platform for Host {
        type Port = u8;
        fn poke(port: &mut u8) {
            *port += 1;
        }
    }
    fsm! {
        #[fsm(crowd)]
        machine Blinker<P: Platform>(port: &mut P::Port) {
            state On {
                enter { P::poke(port) }
                after 1ms => On;
            }
        }
    }
    let mut ports = [0];
    let mut blinkers = [Blinker::start::<Host>(&mut ports[0])];
    Blinker::update_all::<Host>(&mut blinkers, ms(2), &mut ports);
    assert_eq!(ports, [3]);
}

#[test]
fn an_event_may_name_an_associated_type_whose_bound_has_another_parameter() {
    fsm! {
        machine Summer<T: Into<u32>, I: Iterator<Item = T>>(sum: &mut u32) {
            events { Add(I::Item) }
            state Open { on Add(item) do { *sum += item.into() } }
        }
    }
    let mut sum = 1;
    Summer::<u8, std::ops::Range<u8>>::start(&mut sum).handle(SummerEvent::Add(2), &mut sum);
    assert_eq!(sum, 3);
}

#[test]
fn an_event_keeps_its_default_parameter() {
    fsm! {
        machine Sink {
            events<Unit = u16> { Fill(Unit) }
            state Open { ignore Fill; }
        }
    }
    let event: SinkEvent = SinkEvent::Fill(300);
    assert!(<Sink>::start().handle(event).handled());
}

#[test]
fn a_named_exclusive_reference_is_reborrowed() {
    fsm! {
        machine Scribe<'a>(lines: &'a mut Vec<&'a str>, seen: &std::cell::Cell<usize>) {
            state Only {
                enter { lines.push("a") }
                state Inner { enter { lines.push("b"); seen.set(lines.len()) } }
            }
        }
    }
    let seen = std::cell::Cell::new(0);
    Scribe::start(&mut Vec::new(), &seen);
    assert_eq!(seen.get(), 2);
}

#[test]
fn each_elided_lifetime_of_an_event_is_its_own() {
    enum Edit<'a> {
        Append(&'a str, u8),
    }
    enum Job<F> {
        Run(F),
        Wait,
    }
    fsm! {
        machine Editor {
            events: &mut Edit<'_>;
            state Open { on Append(text, count) do { *text = "done"; *count += 1 } }
        }
        machine Worker(total: &mut usize) {
            events: Job<fn(&str) -> &str>;
            state Open {
                on Run(job) do { *total += job(&String::from(" a ")).len() }
                defer Wait;
            }
        }
    }
    let mut edit = Edit::Append("", 0);
    let mut editor = Editor::start();
    editor.handle(&mut edit);
    editor.handle(&mut edit);
    assert!(matches!(edit, Edit::Append("done", 2)));

    let mut total = 0;
    let mut worker = Worker::start(&mut total);
    worker.handle(Job::Run(str::trim), &mut total);
    assert_eq!((total, worker.handle(Job::Wait, &mut total).deferred()), (1, true));
}

#[test]
fn events_may_be_an_associated_type() {
    enum Input {
        Key(char),
        Quit,
    }
    trait Device {
        type Event;
    }
    impl Device for () {
        type Event = Input;
    }
    fsm! {
        machine Editor(text: &mut String) {
            events: <() as Device>::Event;
            state Open {
                on Key('q') do { raise!(Quit) }
                on Key(key) do { text.push(key) }
                on Quit => Shut;
            }
            final state Shut;
        }
    }
    let mut text = String::new();
    let mut editor = Editor::start(&mut text);
    "aqb".chars().for_each(|key| _ = editor.handle(Input::Key(key), &mut text));
    assert_eq!((text.as_str(), editor.is_finished()), ("a", true));
}

#[test]
fn a_constant_may_be_raised_behind_a_reference() {
    enum Input {
        Line(String),
        Count(usize),
    }
    fsm! {
        machine Reader(total: &mut usize) {
            events: &Input;
            state Only {
                on Line(line) do { *total += line.len(); raise!(Count(100)) }
                on Count(count) do { *total += count }
            }
        }
    }
    let mut total = 0;
    Reader::start(&mut total).handle(&Input::Line("abc".into()), &mut total);
    assert_eq!(total, 103);
}

#[test]
fn an_event_may_name_an_associated_type_whose_bound_has_an_argument() {
    trait Codec<Wire> {
        type Frame;
    }
    impl Codec<u8> for () {
        type Frame = char;
    }
    fsm! {
        machine Link<W, C: Codec<W>>(frames: &mut Vec<C::Frame>) {
            events { Got(C::Frame) }
            state Only { on Got(frame) do { frames.push(frame) } }
        }
    }
    let mut frames = Vec::new();
    Link::<u8, ()>::start(&mut frames).handle(LinkEvent::Got('a'), &mut frames);
    assert_eq!(frames, ['a']);
}

#[test]
fn a_bound_on_the_context_may_name_an_events_lifetime() {
    fsm! {
        machine Lexer<S>(sink: &mut S) where S: Extend<&'a str> {
            events<'a> { Word(&'a str) }
            state Only {
                enter { sink.extend(["^"]) }
                on Word(word) do { sink.extend([word]) }
            }
        }
    }
    let (word, mut words) = (String::from("hi"), Vec::<&str>::new());
    Lexer::start(&mut words).handle(LexerEvent::Word(&word), &mut words);
    assert_eq!(words, ["^", "hi"]);
}

trait Bus {
    type Error;
    fn write(&mut self, what: &'static str) -> Result<(), Self::Error>;
}

/// Takes a number of writes, and refuses the next with what it was.
struct Wire(usize);

impl Bus for Wire {
    type Error = &'static str;

    fn write(&mut self, what: &'static str) -> Result<(), &'static str> {
        self.0 = self.0.checked_sub(1).ok_or(what)?;
        Ok(())
    }
}

fsm! {
    #[fsm(drive)]
    machine Radio<B: Bus>(bus: &mut B) {
        events { Key }
        phases { late }
        error: B::Error;
        goto Sending;
        enter { bus.write("enter")? }
        exit { bus.write("exit")? }
        update { bus.write("update")? }
        late { bus.write("late")? }
        state Quiet { on Key try { bus.write("key")? }; }
        state Sending {
            enter { bus.write("goto")? }
            on Key => Quiet;
        }
    }

    #[fsm(drive)]
    async machine Modem<B: Bus>(bus: &mut B, word: &'static str) {
        events<'a> { Say(&'a str) }
        error: B::Error;
        state Open { on Say(text) if !text.is_empty() do { async { bus.write(word) }.await? } }
    }

    #[fsm(drive, max_steps = 5)]
    machine Echo(is_loud: bool) {
        events { Key }
        phases { late }
        goto Ringing;
        state Still {
            on Key do {
                if is_loud {
                    raise!(Key)
                }
            }
        }
        state Ringing { on Key => Still; }
    }
}

/// Makes every call, and gives the state that `goto` led to.
fn tour<M, E, Cx, Kind>(event: E, mut cx: Cx) -> Result<&'static str, Failure<M::Error>>
where
    M: TryHandle<E, Cx, Kind>,
{
    let mut machine = M::try_start(&mut cx)?;
    machine.try_handle(event, &mut cx)?;
    machine.try_update(ms(1), &mut cx)?;
    machine.try_phase("unknown", ms(1), &mut cx)?;
    machine.try_phase(M::PHASES[0], ms(1), &mut cx)?;
    machine.try_goto(M::State::ALL[1], &mut cx)?;
    let reached = machine.state().name();
    machine.try_restart(&mut cx)?;
    machine.try_stop(&mut cx).map(|()| reached)
}

#[test]
fn generic_code_gets_the_error_of_each_call() {
    let places = ["enter", "key", "update", "late", "goto", "exit", "enter", "exit"];
    let tour = |writes| tour::<Radio, _, _, _>(RadioEvent::Key, &mut Wire(writes));
    for (writes, place) in places.into_iter().enumerate() {
        assert_eq!(tour(writes), Err(Failure::Error(place)));
    }
    assert_eq!(tour(places.len()), Ok("Sending"));
}

#[test]
fn the_same_code_drives_a_machine_without_errors() {
    let tour = |is_loud| -> Result<_, Failure<Infallible>> {
        tour::<Echo, _, _, _>(EchoEvent::Key, is_loud)
    };
    assert_eq!(tour(false), Ok("Ringing"));
    assert!(matches!(tour(true), Err(Failure::Fault(Fault::Livelock { .. }))));
}

#[test]
fn a_generic_future_is_send_if_the_machines_are() {
    async fn say<M: AsyncTryHandle<E, Cx, Kind>, E, Cx, Kind>(
        event: E,
        mut cx: Cx,
    ) -> Result<(), Failure<M::Error>> {
        let mut machine = M::try_start(&mut cx).await?;
        machine.try_handle(event, &mut cx).await?;
        machine.try_stop(&mut cx).await
    }
    fn poll_once<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        core::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    for (writes, result) in [(0, Err(Failure::Error("hello"))), (1, Ok(()))] {
        let (text, mut wire) = (String::from("hi"), Wire(writes));
        let said = say::<Modem, _, _, _>(ModemEvent::Say(&text), (&mut wire, "hello"));
        assert_eq!(poll_once(said), Poll::Ready(result));
    }
}

#[test]
fn a_drive_written_by_hand_is_a_try_drive() {
    struct Odometer(Duration);
    impl Machine for Odometer {
        type State = EchoState;
        fn leaves(&self) -> impl Iterator<Item = EchoState> {
            [self.state()].into_iter()
        }
        fn state(&self) -> EchoState {
            EchoState::Still
        }
        fn is_finished(&self) -> bool {
            false
        }
    }
    impl Drive<Duration> for Odometer {
        const PHASES: &'static [&'static str] = &[];
        fn try_start(_: &mut Duration) -> Result<Self, Fault> {
            Ok(Self(Duration::ZERO))
        }
        fn try_update(&mut self, dt: Duration, _: &mut Duration) -> Result<Outcome, Fault> {
            self.0 += dt;
            Ok(Outcome::default())
        }
        fn try_phase(&mut self, _: &str, _: Duration, _: &mut Duration) -> Result<Outcome, Fault> {
            Ok(Outcome::default())
        }
        fn try_goto(&mut self, _: EchoState, _: &mut Duration) -> Result<Outcome, Fault> {
            Ok(Outcome::default())
        }
        fn try_restart(&mut self, _: &mut Duration) -> Result<(), Fault> {
            Ok(())
        }
        fn try_stop(self, total: &mut Duration) -> Result<(), Fault> {
            *total += self.0;
            Ok(())
        }
    }
    fn one_frame<M: TryDrive<Cx, Kind>, Cx, Kind>(cx: &mut Cx) -> Result<(), Failure<M::Error>> {
        let mut machine = M::try_start(cx)?;
        machine.try_update(ms(16), cx)?;
        machine.try_stop(cx)
    }
    let mut total = ms(1);
    assert_eq!((one_frame::<Odometer, _, _>(&mut total), total), (Ok(()), ms(17)));
}

mod glob {
    use super::{Echo, ms};
    use fsm_core::*;

    #[test]
    fn importing_everything_leaves_one_trait_for_each_method() {
        assert_eq!(Echo::PHASES, ["late"]);
        assert_eq!(Echo::start(false).try_phase("late", ms(1), &mut false), Ok(Outcome::default()));
    }
}

#[test]
fn a_public_machine_may_drive_with_a_private_error() {
    #[derive(Debug, PartialEq)]
    struct Jammed;
    fsm! {
        #[fsm(drive)]
        pub machine Lock {
            error: Jammed;
            state Shut { enter { Err(Jammed)? } }
        }
    }
    assert_eq!(<Lock as TryDrive<_>>::try_start(&mut ()).err(), Some(Failure::Error(Jammed)));
}
