use crate::door;
use fsm_core::LogHooks;
use log::{LevelFilter, Log, Metadata, Record};
use std::cell::RefCell;

thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Capture;

impl Log for Capture {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        let line = format!("{} {} {}", record.level(), record.target(), record.args());
        LINES.with_borrow_mut(|lines| lines.push(line));
    }

    fn flush(&self) {}
}

#[test]
fn a_run_is_logged_at_its_levels() {
    log::set_logger(&Capture).unwrap();
    log::set_max_level(LevelFilter::Trace);
    door::run(LogHooks::new());
    assert_eq!(
        LINES.take(),
        [
            "TRACE fsm Door enter Shut",
            "TRACE fsm Door Shut: on Push if !locked: guard is true",
            "TRACE fsm Door exit Shut",
            "DEBUG fsm Door Shut: on Push if !locked => Open",
            "TRACE fsm Door enter Open",
            "DEBUG fsm Door on Mail",
            "DEBUG fsm Door Open: did not handle Ring",
            "DEBUG fsm Door Open: deferred Knock",
            "WARN fsm Door Open: had no room to defer Knock",
            "TRACE fsm Door resume Open",
        ]
    );

    log::set_max_level(LevelFilter::Debug);
    door::run_gate(LogHooks::new());
    assert_eq!(
        LINES.take(),
        [
            "DEBUG fsm Gate Shut: on Coin(worth) => match worth: 0",
            "DEBUG fsm Gate catch 0 => Shut",
            "DEBUG fsm Gate Shut: on Coin(worth) => match worth: _, else => Open",
        ]
    );

    door::run_hatch(LogHooks::new());
    assert_eq!(
        LINES.take(),
        [
            "DEBUG fsm Hatch Down: on Lift if clear: guard is false",
            "DEBUG fsm Hatch Down: deferred Lift",
            "DEBUG fsm Hatch Down: on Drop => Down",
            "DEBUG fsm Hatch Down: recalled Lift",
            "DEBUG fsm Hatch Down: on Lift if clear: guard is false",
            "DEBUG fsm Hatch Down: again deferred Lift",
            "DEBUG fsm Hatch Down: gave up on Lift",
        ]
    );

    log::set_max_level(LevelFilter::Warn);
    door::run(LogHooks::labelled(7));
    assert_eq!(LINES.take(), ["WARN fsm Door[7] Open: had no room to defer Knock"]);
}
