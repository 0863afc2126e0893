//! `let` in guards, `try`, and how long what they bind lives.

use crate::support::{Log, Token, ms};
use fsm_core::fsm;
use std::cell::RefCell;

#[test]
fn a_chain_is_evaluated_once_and_each_part_sees_those_before() {
    fsm! {
        machine Hunter(seen: &mut Vec<Option<u32>>, log: &Log) {
            state Idle {
                when let Some(glimpse) = seen.pop()
                    && glimpse != Some(0)
                    && let Some(prey) = glimpse
                    && let double = prey * 2
                    && double > 4
                    => Chase(double) do { log.add(prey) }
            }
            state Chase(prey: u32) {
                enter { log.add(prey) }
                after 1s => Idle;
            }
        }
    }
    let (log, mut seen) = (Log::default(), vec![Some(9), Some(3), Some(2), Some(0), None]);
    let mut hunter = Hunter::start(&mut seen, &log);
    let moves = [(); 4].map(|()| hunter.update(ms(1), &mut seen, &log).moved());
    assert_eq!((moves, log.take().as_str(), seen.len()), ([false, false, false, true], "3, 6", 1));
}

#[test]
fn a_guard_that_fails_leaves_the_payload_for_the_next_transition() {
    fsm! {
        machine Parser(log: &Log) {
            events { Line(String), Pair(String, String) }
            on Line(text) do { log.add(text) }
            state Reading {
                on Line(mut text)
                    if let Ok(number) = text.parse::<u8>() && (number > 0 || text.is_empty())
                    => Number(number, text) do { text.shrink_to_fit() }
                on Line(text) if let Some(text) = text.strip_prefix('#') do { log.add(text.len()) }
                on Pair(key, _) | Pair(_, key) if let Ok(number) = key.parse()
                    => Number(number, key);
            }
            state Number(value: u8, text: String) {
                enter { log.add(format!("{value} from {text}")) }
                always => Reading;
            }
        }
    }
    let log = Log::default();
    let mut parser = Parser::start(&log);
    for line in ["+7", "0", "#abc"] {
        parser.handle(ParserEvent::Line(line.into()), &log);
    }
    parser.handle(ParserEvent::Pair("x".into(), "08".into()), &log);
    assert_eq!(log.take(), "7 from +7, 0, 3, 8 from 08");
}

#[test]
fn bindings_may_borrow_each_other_a_temporary_and_a_ref_binding() {
    fsm! {
        machine Words(log: &Log) {
            events { Upper(String), Plain(String) }
            state Open {
                exit { log.add("exit") }
                on Upper(text)
                    if let Some(word) = text.to_uppercase().split(' ').next()
                        && let Some(rest) = word.get(1..)
                    => Open do { log.add(rest) }
                on Plain(ref text) if let Some(word) = text.split(' ').next() => Open do {
                    log.add(format!("{word} of {text}"))
                }
            }
        }
    }
    let log = Log::default();
    let mut words = Words::start(&log);
    words.handle(WordsEvent::Upper("abc d".into()), &log);
    words.handle(WordsEvent::Plain("abc d".into()), &log);
    assert_eq!(log.take(), "exit, BC, exit, abc of abc d");
}

#[test]
fn a_binding_may_borrow_what_no_exit_hook_needs() {
    fsm! {
        machine Picker(names: &mut Vec<String>, steps: &mut Vec<String>) {
            events { Context, Field, Count }
            state Outer {
                exit { steps.push("outer".into()) }
                state Holding(list: Vec<String> = vec!["field".into()], count: usize = 0) {
                    exit { steps.push("exit".into()) }
                    on Context if let Some(name) = names.first_mut() => Done do {
                        name.push('!');
                        steps.push(name.clone())
                    }
                    on Field => match list.first() {
                        Some(name) if list.len() == 1 => Done do { steps.push(name.clone()) },
                        _ => do {},
                    }
                    on Count if let Some(name) = list.first() do {
                        *count += name.len();
                        steps.push(format!("{name} {count}"))
                    }
                }
            }
            state Done { always => Outer; }
        }
    }
    let (mut names, mut steps) = (vec!["name".to_owned()], Vec::new());
    let mut picker = Picker::start(&mut names, &mut steps);
    for event in [PickerEvent::Count, PickerEvent::Context, PickerEvent::Field] {
        picker.handle(event, &mut names, &mut steps);
    }
    assert_eq!(steps, ["field 5", "exit", "outer", "name!", "exit", "outer", "field"]);
}

#[test]
fn try_runs_before_the_exits_and_may_move_the_payload_and_change_fields() {
    fsm! {
        machine Dialer(log: &Log) {
            events { Dial(Token) }
            state Offline(attempts: u32 = 0) {
                exit { log.add(format!("exit after {attempts}")) }
                on Dial(host) try {
                    let (socket, mut count) = (host, 10);
                    let _spare = log.token("spare");
                    *attempts += 1;
                    log.add(is_in!(Offline))
                } => Online(socket) do { count += attempts; log.add(count) }
            }
            state Online(socket: Token) {
                enter { log.add(socket.name) }
                on Dial => Offline;
            }
        }
    }
    let log = Log::default();
    let mut dialer = Dialer::start(&log);
    dialer.handle(DialerEvent::Dial(log.token("host")), &log);
    assert_eq!(log.take(), "true, exit after 1, 11, drop spare, host");
}

#[test]
fn temporaries_end_before_the_entries() {
    fsm! {
        machine Worker(jobs: &RefCell<Vec<u8>>) {
            events { Guard, Match }
            state Idle {
                on Guard if let Some(job) = jobs.borrow_mut().pop() => Busy(job);
                on Match => match jobs.borrow_mut().pop() {
                    Some(job) => Busy(job),
                    None => Idle,
                }
            }
            state Busy(job: u8) {
                enter { jobs.borrow_mut().push(*job + 1) }
                always => Idle;
            }
        }
    }
    let jobs = RefCell::new(vec![1]);
    let mut worker = Worker::start(&jobs);
    worker.handle(WorkerEvent::Guard, &jobs);
    worker.handle(WorkerEvent::Match, &jobs);
    assert_eq!(*jobs.borrow(), [3]);
}

#[test]
fn with_for_the_bindings_are_those_of_the_poll_that_fires() {
    fsm! {
        machine Watcher(seen: Option<u64>, log: &Log) {
            state Wary { when let Some(id) = seen for ms(id * 10) => Wary do { log.add(id) } }
        }
    }
    let log = Log::default();
    let mut watcher = Watcher::start(None, &log);
    for seen in [Some(2), None, Some(2), Some(7), Some(8)] {
        watcher.update(ms(10), seen, &log);
    }
    assert_eq!(log.take(), "8");
}

#[test]
fn a_binding_hides_a_field_or_parameter_of_its_name() {
    fsm! {
        machine Shadow(limit: Option<u8>, log: &mut Vec<u8>) {
            events { Go }
            state First(level: Option<u8> = Some(3)) {
                exit { log.push(limit.unwrap_or(0) + level.unwrap_or(0)) }
                on Go if let Some(limit) = limit && let &Some(level) = level try {
                    let log = limit * level;
                } => Second(log + level);
            }
            state Second(value: u8) {
                enter { log.push(*value) }
                on Go => First;
            }
        }
    }
    let mut log = Vec::new();
    Shadow::start(None, &mut log).handle(ShadowEvent::Go, Some(5), &mut log);
    assert_eq!(log, [8, 18]);
}

#[test]
fn what_is_already_there_runs_no_try() {
    fsm! {
        machine Eater(meals: &mut u8) {
            when true try {
                *meals += 1;
                let size = *meals;
            } => Eating(size);
            state Roaming;
            state Eating(size: u8) { after 1min => Roaming; }
        }
    }
    let mut meals = 0;
    let mut eater = Eater::start(&mut meals);
    (0..3).for_each(|_| _ = eater.update(ms(1), &mut meals));
    assert_eq!(meals, 1);
}

fsm! {
    machine Pair(log: &Log, is_fleeing: bool) {
        events { Hit(u8), Say(String), Rest }
        parallel state Both {
            on Hit(damage) if let token = log.token("outer") && damage > 8 try { log.add("outer") }
                do { log.add(token.name) }
            state Legs {
                state Stand {
                    exit { log.add("exit Stand") }
                    on Hit(damage) if damage < 9 try { let token = log.token("legs"); }
                        => if is_fleeing { Gone } else { Limp(token) }
                    on Say(ref text) if let Some(word) = text.split(' ').next() do { log.add(word) }
                }
                state Limp(token: Token) { enter { log.add("enter Limp") } }
            }
            state Arms {
                state Hold {
                    exit { log.add("exit Hold") }
                    on Hit(damage) if damage < 9 && let Some(mut left) = 9_u8.checked_sub(damage)
                        try {
                            log.add("arms");
                            let token = log.token("arms");
                        } => Slack do { left += 1; log.add(format!("{} {left}", token.name)) }
                    on Say(ref text) try { let length = text.len(); } do { log.add(length) }
                }
                state Slack { enter { log.add("enter Slack") } }
            }
        }
        state Gone {
            enter { log.add("enter Gone") }
            on Say(text) try { let bytes = text.into_bytes(); } do { log.add(bytes.len()) }
        }
        on Rest => Both;
    }
}

#[test]
fn regions_all_bind_before_any_leaves() {
    let log = Log::default();
    let mut pair = Pair::start(&log, false);
    pair.handle(PairEvent::Say("so long".into()), &log, false);
    assert_eq!(log.take(), "so, 7");
    pair.handle(PairEvent::Hit(9), &log, false);
    assert_eq!(log.take(), "outer, outer, drop outer");
    pair.handle(PairEvent::Hit(2), &log, false);
    assert_eq!(
        log.take(),
        "arms, exit Hold, exit Stand, arms 8, drop arms, enter Limp, enter Slack"
    );
}

#[test]
fn a_transition_that_loses_a_conflict_has_run_its_try() {
    let log = Log::default();
    let mut pair = Pair::start(&log, true);
    pair.handle(PairEvent::Hit(2), &log, true);
    assert_eq!(log.take(), "drop legs, arms, drop arms, exit Hold, exit Stand, enter Gone");
    pair.handle(PairEvent::Say("bye".into()), &log, true);
    assert_eq!(log.take(), "3");
}

#[test]
fn ignore_and_defer_bind_too() {
    fsm! {
        machine Desk(log: &Log) {
            events { Call(String), Open }
            state Shut {
                ignore Call(text) if let Some('#') = text.chars().next();
                defer Call(text) if let Ok(wait) = text.parse::<u64>() && wait > 0 for ms(wait);
                on Open => Staffed;
            }
            state Staffed {
                on Call(text) do { log.add(text) }
                on Open => Shut;
            }
        }
    }
    let log = Log::default();
    let mut desk = Desk::start(&log);
    let outcomes = ["#1", "5", "0", "50"].map(|it| desk.handle(DeskEvent::Call(it.into()), &log));
    assert_eq!(
        outcomes.map(|it| (it.handled(), it.deferred())),
        [(true, false), (false, true), (false, false), (false, true)]
    );
    desk.update(ms(10), &log);
    desk.handle(DeskEvent::Open, &log);
    assert_eq!(log.take(), "50");
}

#[test]
fn try_can_change_a_payload_that_regions_share() {
    fsm! {
        #[fsm(allow(dead_end))]
        machine Armour(log: &Log) {
            events { Hit(u8) }
            parallel state Both {
                state Shield { on Hit(ref mut damage) try { *damage /= 2; } }
                state Body { on Hit(damage) if damage < 10 do { log.add(damage) } }
            }
        }
    }
    let log = Log::default();
    Armour::start(&log).handle(ArmourEvent::Hit(16), &log);
    assert_eq!(log.take(), "8");
}

#[test]
fn a_borrow_of_a_field_outlasts_the_exits_that_leave_that_field_alone() {
    fsm! {
        machine Shelf(log: &Log) {
            events { Take, Turn, Back }
            state Open(books: Vec<String> = vec!["atlas".into()], visits: u8 = 0) {
                history Where;
                exit { *visits += 1; log.add(visits) }
                on Take => match books.first_mut() {
                    Some(book) => Reading(std::mem::take(book)),
                    None => do {},
                }
                state Left {
                    exit { log.add("left") }
                    on Turn => Right;
                }
                state Right {
                    history Level;
                    exit { *visits += 10 }
                    state Low { on Turn => High; }
                    state High {
                        enter { log.add("high") }
                        on Turn => Left;
                    }
                }
            }
            state Reading(book: String) {
                enter { log.add(book) }
                on Back => Level;
                on Turn => Where;
            }
        }
    }
    let log = Log::default();
    let mut shelf = Shelf::start(&log);
    for event in [ShelfEvent::Turn, ShelfEvent::Turn, ShelfEvent::Take, ShelfEvent::Back] {
        shelf.handle(event, &log);
    }
    assert_eq!(log.take(), "left, high, 11, atlas, high");
}

#[test]
fn the_payload_ends_with_the_other_bindings() {
    fsm! {
        machine Porter(log: &Log) {
            events { Parcel(Token) }
            state Idle { on Parcel(parcel) try { let size = parcel.name.len(); } => Busy(size); }
            state Busy(size: usize) {
                enter { log.add(size) }
                on Parcel => Idle;
            }
        }
    }
    let log = Log::default();
    Porter::start(&log).handle(PorterEvent::Parcel(log.token("box")), &log);
    assert_eq!(log.take(), "drop box, 3");
}

#[test]
fn a_name_that_is_bound_anew_does_not_carry_the_old_variable() {
    fsm! {
        #[fsm(new, allow(dead_end))]
        machine Echo(log: &Log) {
            events { Go }
            parallel state Both(sizes: Vec<u8> = (0..2).map(|log| log + 1).collect()) {
                state First {
                    on Go try {
                        let text = String::from("ab");
                        let size = text.into_bytes().len();
                    } do {
                        for text in 0..size {
                            log.add(text)
                        }
                    }
                }
                state Second { on Go if sizes.len() == 2 do { log.add("second") } }
            }
        }
    }
    let log = Log::default();
    Echo::new().handle(EchoEvent::Go, &log);
    assert_eq!(log.take(), "0, 1, second");
}

#[test]
fn a_fragment_after_let_stays_one_operand() {
    macro_rules! gate {
        ($is_open:expr) => {
            fsm! {
                machine Gate {
                    state Shut { always if let true = $is_open => Open; }
                    final state Open;
                }
            }
        };
    }
    gate!(u16::BITS == 8 || u8::BITS == 8);
    assert!(Gate::start().is_finished());
}

#[test]
fn a_binding_borrows_a_field_while_inner_states_exit() {
    fsm! {
        machine Reader(log: &Log) {
            events { Peek }
            state Open(bytes: Vec<u8> = vec![7]) {
                on Peek if let Some(first) = bytes.first() => Seen(*first);
                state Near {
                    exit { log.add("near") }
                    after 1s => Far;
                }
                state Far {
                    exit { log.add("far") }
                    after 1s => Near;
                }
            }
            final state Seen(byte: u8) { enter { log.add(byte) } }
        }
    }
    let log = Log::default();
    Reader::start(&log).handle(ReaderEvent::Peek, &log);
    assert_eq!(log.take(), "near, 7");
}
