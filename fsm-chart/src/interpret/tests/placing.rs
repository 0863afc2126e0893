//! `start_in` and `place_in`.

use super::{Diary, Interpreter, millis, read};
use crate::interpret::{Flaw, Named, Placement};

const SOURCE: &str = "machine M {
    state Idle;
    state Hunt(prey: u8) { initial Stalk(1); state Stalk(pace: u8); state Leap; }
    parallel state Rest {
        state Eyes { done => Idle; state Open; final state Shut; }
        state Ears { after 5ms => Idle; }
    }
}";

/// A name with `()` comes with its arguments.
fn place(machine: &crate::Machine, names: &str) -> Result<Placement, Vec<Flaw>> {
    let named = names.split_whitespace().map(|name| Named {
        state: machine.chart.state_named(name.trim_end_matches("()")).unwrap(),
        has_arguments: name.ends_with("()"),
    });
    Placement::new(&machine.chart, &machine.plan, &Vec::from_iter(named))
}

#[test]
fn start_in_settles_and_place_in_does_not() {
    let machine = read(SOURCE);
    let (chart, plan, placement) =
        (&machine.chart, &machine.plan, place(&machine, "Shut").unwrap());
    let host = &mut Diary::new(chart);
    Interpreter::start_in(chart, plan, &placement, host).unwrap();
    assert_eq!(host.entries.join(" "), "+M +Rest +Eyes +Shut +Ears -Ears -Shut -Eyes -Rest +Idle");

    let host = &mut Diary::new(chart);
    let placed = Interpreter::place_in(chart, plan, &placement, host);
    assert_eq!(host.entries.join(" "), "=M =Rest =Eyes =Shut =Ears");
    assert_eq!(placed.next_deadline(), millis(5));
}

#[test]
fn targets_must_go_together_and_have_their_arguments_once() {
    let machine = read(SOURCE);
    let state = |name| machine.chart.state_named(name).unwrap();
    for good in ["", "Idle Idle", "Hunt()", "Leap Hunt Hunt()", "Ears Open"] {
        assert!(place(&machine, good).is_ok(), "{good}");
    }
    for (bad, flaw) in [
        ("Shut Ears Open", Flaw::Exclusive(state("Open"), state("Shut"))),
        ("Leap", Flaw::LacksArguments(state("Hunt"))),
        ("Hunt() Stalk", Flaw::LacksArguments(state("Stalk"))),
        ("Hunt() Hunt()", Flaw::ArgumentsTwice(state("Hunt"))),
    ] {
        assert_eq!(place(&machine, bad).unwrap_err(), [flaw], "{bad}");
    }
}
