//! Generic parameters and lifetimes that no inference can place.

use crate::support::ms;
use fsm_core::fsm;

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
            state On { enter { P::poke(port) } after 1ms => On; }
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
            state Only { enter { lines.push("a") } state Inner { enter { lines.push("b"); seen.set(lines.len()) } } }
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
            state Open { on Run(job) do { *total += job(&String::from(" a ")).len() } defer Wait; }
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
            state Open { on Key('q') do { raise!(Quit) } on Key(key) do { text.push(key) } on Quit => Shut; }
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
            state Only { enter { sink.extend(["^"]) } on Word(word) do { sink.extend([word]) } }
        }
    }
    let (word, mut words) = (String::from("hi"), Vec::<&str>::new());
    Lexer::start(&mut words).handle(LexerEvent::Word(&word), &mut words);
    assert_eq!(words, ["^", "hi"]);
}
