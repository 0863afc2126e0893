//! The parameters that each call takes.

use crate::support::ms;
use fsm_core::fsm;
use std::fmt::{self, Display, Formatter, Write};
use std::time::Duration;

#[test]
fn each_call_may_borrow_for_a_different_lifetime() {
    struct Frame<'a>(&'a mut Vec<&'a str>);
    fsm! {
        machine Reader<'a, 'b: 'a>(frame: &mut Frame<'a>, word: &'b str) {
            state Reading { update { frame.0.push(word) } }
        }
    }
    let mut reader: Reader = Reader::start(&mut Frame(&mut Vec::new()), "");
    for word in ["one", "two"].map(String::from) {
        let mut words = Vec::new();
        let mut frame = Frame(&mut words);
        reader.update(ms(1), &mut frame, &word);
        assert_eq!(*frame.0, [&word]);
    }
}

#[test]
fn a_generic_of_the_context_alone_belongs_to_each_method() {
    fsm! {
        machine Printer<W: Write + ?Sized, T, const N: usize>(out: &mut W, items: &[T; N])
        where
            T: Display,
        {
            state On { update { write!(out, "{}/{N} ", items[0]).unwrap() } }
        }
    }
    let mut text = String::new();
    let mut printer: Printer = Printer::start(&mut text, &[0]);
    printer.update(ms(1), &mut text, &[1, 2]);
    printer.update(ms(1), &mut text as &mut dyn Write, &["a"; 3]);
    assert_eq!(text, "1/2 a/3 ");
}

#[test]
fn any_other_generic_belongs_to_the_struct() {
    trait Rules {
        const LIVES: u8;
    }
    struct Hard;
    impl Rules for Hard {
        const LIVES: u8 = 1;
    }
    fsm! {
        machine Game<R: Rules, T: Copy + Into<u8>, const BONUS: u8 = 2>(seed: T, lives: &mut u8) {
            state Playing(first: T = seed) { enter { *lives = R::LIVES + BONUS + (*first).into() } }
        }
    }
    let mut lives = 0;
    Game::<Hard, u8>::start(10, &mut lives);
    assert_eq!(lives, 13);
    Game::<Hard, bool, 5>::start(true, &mut lives);
    assert_eq!(lives, 7);
}

#[test]
fn a_bound_may_tie_a_methods_generic_to_the_structs() {
    fsm! {
        machine Sum<I, T: Default + std::ops::AddAssign + Copy>(source: &mut I, out: &mut T)
        where
            I: Iterator<Item = T>,
        {
            state Adding(total: T = T::default()) {
                update { *total += source.next().unwrap_or_default(); *out = *total }
            }
        }
    }
    let mut out = 0;
    let mut sum = Sum::start(&mut (0..0), &mut out);
    sum.update(ms(1), &mut (4..5), &mut out);
    sum.update(ms(1), &mut [3].into_iter(), &mut out);
    assert_eq!(out, 7);
}

#[test]
fn traits_are_passed_as_impl_or_dyn() {
    fsm! {
        #[fsm(drive)]
        machine Counter(
            next: &mut impl Iterator<Item = u8>,
            sink: &mut dyn FnMut(u8),
            scale: impl Fn(u8) -> u8 + Copy,
            out: &mut (impl Write + ?Sized),
        ) {
            events { Tick }
            state Even { on Tick => Odd do { sink(scale(next.next().unwrap())) } }
            final state Odd { enter { sink(scale(1)); out.write_str("odd").unwrap() } }
        }
    }
    let (mut seen, mut text, mut numbers) = (Vec::new(), String::new(), 3..);
    let mut sink = |number| seen.push(number);
    let mut counter = Counter::start(&mut numbers, &mut sink, |it| it, &mut text);
    counter.handle(CounterEvent::Tick, &mut numbers, &mut sink, |it| it * 2, &mut text);
    assert_eq!((seen, text.as_str()), (vec![6, 2], "odd"));
}

#[test]
fn a_type_may_hide_its_lifetime() {
    fsm! {
        machine Greeter(out: &mut Formatter, name: fmt::Arguments) {
            state Greeting {
                enter { write!(out, "hello {name}").unwrap() }
                exit { out.write_char('!').unwrap() }
            }
        }
    }
    let greeting = fmt::from_fn(|out| {
        Greeter::start(out, format_args!("{}", 7)).stop(out, format_args!(""));
        Ok(())
    });
    assert_eq!(greeting.to_string(), "hello 7!");
}

#[test]
fn a_mutable_reference_is_reborrowed_for_each_piece_of_code() {
    fn by_value<W: Write>(mut out: W, text: &str) -> bool {
        out.write_str(text).is_ok()
    }
    fn keep<T>(_: T) -> Duration {
        ms(1)
    }
    fsm! {
        machine Mover(out: &mut String) {
            events { Go }
            state First {
                enter { let moved = out; moved.push('a') }
                enter { let mut push = move || out.push('b'); push() }
                exit { by_value(out, "c"); }
                on Go => Second(by_value(out, "e"), by_value(out, "f")) do { by_value(out, "d"); }
            }
            state Second(one: bool, two: bool, three: bool = by_value(out, "g")) {
                after keep(out) if by_value(out, "h") => First;
                when !by_value(out, "!") for keep(out) => First;
            }
        }
    }
    let mut out = String::new();
    let mut mover = Mover::start(&mut out);
    mover.handle(MoverEvent::Go, &mut out);
    mover.update(ms(1), &mut out);
    assert_eq!(out, "abcdefghab");
}

#[test]
fn the_guard_of_an_event_may_change_the_context() {
    fsm! {
        machine Dice(rolls: &mut Vec<u8>) {
            events { Roll(u8) }
            state Playing {
                on Roll(least) if rolls.pop().is_some_and(|roll| roll >= least) => Won;
                on Roll
                    if {
                        rolls.push(0);
                        false
                    } => Won;
            }
            final state Won;
        }
    }
    let mut rolls = vec![6, 1];
    Dice::start(&mut rolls).handle(DiceEvent::Roll(4), &mut rolls);
    assert_eq!(rolls, [6, 0]);
}

#[test]
fn a_binding_hides_a_parameter_or_field_from_its_own_transition_alone() {
    fsm! {
        machine Shadow(seen: &mut Vec<i32>, level: &mut i32, dt: i32) {
            events { Set(i32), Hide { depth: i32 } }
            state Outer(depth: i32 = -1) {
                state Inner {
                    enter { seen.extend([*level, *depth, dt]) }
                    update(dt) { seen.push(dt.as_millis() as i32) }
                    on Set(level) if level > 0 => Inner do { seen.push(level) }
                    on Hide { depth } if depth > *level do { seen.extend([depth, dt]) }
                }
            }
        }
    }
    let (mut seen, mut level) = (Vec::new(), 5);
    let mut shadow = Shadow::start(&mut seen, &mut level, 9);
    shadow.handle(ShadowEvent::Set(1), &mut seen, &mut level, 9);
    shadow.handle(ShadowEvent::Hide { depth: 7 }, &mut seen, &mut level, 9);
    shadow.update(ms(16), &mut seen, &mut level, 9);
    assert_eq!(seen, [5, -1, 9, 1, 5, -1, 9, 7, 9, 16]);
}

#[test]
fn values_of_any_copy_type_are_parameters() {
    fsm! {
        machine Values(
            out: &mut [u8],
            pair: (u8, [u8; 2]),
            maybe: Option<&u8>,
            function: fn(&u8) -> &u8,
            _unused: *const u8,
        ) {
            state Only { enter { out[0] = pair.0 + pair.1[1] + function(maybe.unwrap()) } }
        }
    }
    let mut out = [0];
    Values::start(&mut out, (1, [0, 2]), Some(&4), |it| it, std::ptr::null());
    assert_eq!(out, [7]);
}

#[test]
fn a_machine_may_be_a_field_of_another_or_part_of_its_context() {
    fsm! {
        machine Gun(shots: &mut u8) {
            events { Pull }
            state Loaded { on Pull => Empty do { *shots += 1 } }
            final state Empty;
        }
        machine Soldier(shots: &mut u8, spare: &mut Gun) {
            events { Fire }
            state Armed(gun: Gun = Gun::start(shots)) {
                on Fire do { gun.handle(GunEvent::Pull, shots); }
                always if gun.is_finished() => Unarmed do { *spare = gun }
            }
            final state Unarmed;
        }
    }
    let mut shots = 0;
    let mut spare = Gun::start(&mut shots);
    let mut soldier = Soldier::start(&mut shots, &mut spare);
    soldier.handle(SoldierEvent::Fire, &mut shots, &mut spare);
    assert_eq!((shots, soldier.is_finished(), spare.is_finished()), (1, true, true));
}

#[test]
fn an_alias_of_an_exclusive_reference_is_reborrowed() {
    type Tally<'a> = &'a mut Vec<u8>;
    fn bump<T: Extend<u8>>(tally: &mut T) {
        tally.extend([2]);
    }
    fsm! {
        machine Counter(tally: Tally<'_>) {
            events { Go }
            state Only {
                enter { let moved = tally; moved.push(1) }
                on Go => Only do { let moved = tally; bump(moved) }
            }
        }
    }
    let mut tally = Vec::new();
    Counter::start(&mut tally).handle(CounterEvent::Go, &mut tally);
    assert_eq!(tally, [1, 2, 1]);
}
