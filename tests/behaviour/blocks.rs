//! User code is plain Rust, each piece a body of its own.

use crate::support::{Log, ms};
use fsm_core::fsm;

macro_rules! leave_if {
    ($condition:expr) => {
        if $condition {
            return;
        }
    };
}

#[test]
fn return_ends_its_block_alone() {
    fsm! {
        machine Early(log: &Log, skip: bool) {
            events { Go }
            state A(count: u8 = 1) {
                exit {
                    if skip {
                        return;
                    }
                    log.add("exit")
                }
                on Go => B(count) do {
                    count += 1;
                    leave_if!(skip);
                    count += 1
                }
            }
            state B(count: u8) {
                enter {
                    log.add(count);
                    leave_if!(skip);
                    log.add("enter")
                }
                after 1s => Inner;
                update {
                    if skip {
                        return;
                    }
                    log.add("update")
                }
                state Inner { update { log.add("inner") } }
            }
        }
    }
    let log = Log::default();
    for (skip, expected) in [(true, "2, inner"), (false, "exit, 3, enter, update, inner")] {
        let mut early = Early::start(&log, skip);
        assert!(early.handle(EarlyEvent::Go, &log, skip).moved());
        early.update(ms(1), &log, skip);
        assert_eq!((log.take().as_str(), early.next_deadline()), (expected, Some(ms(999))));
    }
}

#[test]
fn let_else_loops_labels_closures_and_items_work() {
    fsm! {
        machine Plain(log: &Log, text: &str) {
            state Only {
                enter { let Ok(number) = text.parse::<u8>() else { return }; log.add(number) }
                enter {
                    fn double(text: &str) -> Option<u8> {
                        Some(text.parse::<u8>().ok()? * 2)
                    }
                    let first = || Some(text.chars().next()?.to_ascii_uppercase());
                    log.add(format!("{:?} {:?}", double(text), first()));
                }
                enter {
                    'outer: for a in 1.. {
                        for b in 1..a {
                            if a * b == 6 {
                                log.add(a);
                                break 'outer;
                            }
                        }
                    }
                }
            }
        }
    }
    let log = Log::default();
    Plain::start(&log, "4");
    Plain::start(&log, "x");
    assert_eq!(log.take(), "4, Some(8) Some('4'), 3, None Some('X'), 3");
}

#[test]
fn a_guard_may_be_any_expression() {
    #[derive(PartialEq)]
    struct Point {
        x: u8,
    }
    fsm! {
        machine Gate(at: &Point, items: &[u8]) {
            events { Try(u8) }
            state Shut {
                on Try(0) if *at == Point { x: 1 } => Open;
                on Try(1)
                    if match items {
                        [first, ..] => *first > 1,
                        [] => false,
                    } => Open;
                on Try(2) if if at.x > 0 { items.len() < 2 } else { false } => Open;
                on Try(3)
                    if {
                        for item in items {
                            if *item == 2 {
                                return true;
                            }
                        }
                        false
                    } => Open;
                when at.x == 0 || Point { x: 9 } == *at => Open;
            }
            final state Open;
        }
    }
    let at = Point { x: 1 };
    for case in 0..4 {
        assert!(Gate::start(&at, &[]).handle(GateEvent::Try(case), &at, &[2]).moved());
    }
    assert!(!Gate::start(&at, &[]).handle(GateEvent::Try(3), &at, &[1]).handled());
}

#[test]
fn the_machines_macros_work_inside_closures_and_other_macros() {
    fsm! {
        machine Asker(log: &Log) {
            events { Ask, Answer(bool) }
            state Outer(count: u8 = 0) {
                update { *count += 1; log.add(format!("{} {:?} {count}", state!(), elapsed!())) }
                on Ask if matches!(state!(), AskerState::Inner) && *count > 0 do {
                    [true].into_iter().for_each(|it| raise!(Answer(it && is_in!(Inner))));
                    leave_if!(!is_in!(Outer));
                    *count += elapsed!().as_millis() as u8;
                    match *count {
                        0 => raise!(Ask),
                        _ => raise!(Answer(is_in!(Inner).then_some(0).is_none())),
                    }
                }
                on Answer(answer) do { log.add(format!("{answer} {count}")) }
                state Inner;
            }
        }
    }
    let log = Log::default();
    let mut asker = Asker::start(&log);
    asker.update(ms(5), &log);
    asker.handle(AskerEvent::Ask, &log);
    assert_eq!(log.take(), "Inner 5ms 1, true 6, false 6");
}

#[test]
fn a_temporary_of_a_guard_or_block_ends_with_it() {
    fsm! {
        #[fsm(allow(dead_end))]
        machine Cells(cell: &std::cell::RefCell<Vec<u8>>) {
            events { Go }
            state A {
                exit { cell.borrow_mut().push(1) }
                on Go if cell.borrow().is_empty()
                    => B(cell.borrow().len(), cell.borrow_mut().len()) do {
                        cell.borrow_mut().push(2)
                    }
            }
            state B(one: usize, two: usize) {
                enter { cell.borrow_mut().push(3) }
                always if cell.borrow().len() == 3 do { cell.borrow_mut().push(4) }
                when cell.borrow().len() == 4 do { cell.borrow_mut().push(5) }
                after ms(cell.borrow().len() as u64) if cell.borrow().len() == 5 do {
                    cell.borrow_mut().push(6)
                }
            }
        }
    }
    let cell = std::cell::RefCell::default();
    let mut cells = Cells::start(&cell);
    cells.handle(CellsEvent::Go, &cell);
    (0..3).for_each(|_| _ = cells.update(ms(1), &cell));
    assert_eq!(cell.take(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_lock_taken_by_a_guard_is_free_for_the_next() {
    fsm! {
        #[fsm(allow(dead_end))]
        machine Locks(lock: &std::sync::Mutex<u8>) {
            events { Go(u8) }
            parallel state Both {
                state A {
                    on Go(n) if *lock.try_lock().unwrap() == n do {
                        *lock.try_lock().unwrap() += 10
                    }
                    on Go(n) if *lock.try_lock().unwrap() < n do { *lock.try_lock().unwrap() += 1 }
                }
                state B {
                    on Go(n) if *lock.try_lock().unwrap() < n do { *lock.try_lock().unwrap() += 2 }
                }
            }
        }
    }
    let lock = std::sync::Mutex::new(0);
    Locks::start(&lock).handle(LocksEvent::Go(1), &lock);
    assert_eq!(lock.into_inner().unwrap(), 3);
}

#[test]
fn a_users_macro_may_name_a_parameter_that_it_is_given() {
    macro_rules! bump {
        ($($place:tt)*) => { $($place)* += 1 };
    }
    fsm! {
        machine Bumper(total: &mut u8) {
            state Only(own: u8 = 5) {
                enter {
                    bump!(*own);
                    bump!(*total);
                    *total += *own
                }
            }
        }
    }
    let mut total = 0;
    Bumper::start(&mut total);
    assert_eq!(total, 7);
}

#[test]
fn a_let_of_a_users_macro_hides_no_field_that_the_macro_is_given() {
    macro_rules! stepper {
        ($field:ident) => {
            fsm! {
                machine Stepper(log: &Log) {
                    state Only($field: u8 = 10) {
                        enter { let step = 1; log.add(*$field + step) }
                    }
                }
            }
        };
    }
    stepper!(step);
    let log = Log::default();
    Stepper::start(&log);
    assert_eq!(log.take(), "11");
}
