//! `await` and ticks in the simulator.

use crate::sim::{assert_ends_in, sim};

fn port() -> String {
    "fsm! { #[fsm(tick = 10ms)] async machine Port {
        state Idle { await byte = wire.read() if armed => Busy; after 30ms => Late; }
        state Busy { await wire.flush() => Idle; }
        final state Late;
    } }"
    .to_owned()
}

#[test]
fn a_future_finishes_when_it_is_named_and_waited_for() {
    let run = sim(&port(), "set armed = true\nawait wire.flush()\nawait wire.read ()");
    let story = [
        "no active state is waiting for `wire.flush()`",
        "Idle: await byte = wire.read() if armed => Busy",
    ];
    assert_ends_in(run.prints(&story), "Busy");
    assert_ends_in(sim(&port(), "await wire.read()\nwait"), "Late");
}

#[test]
fn time_that_is_no_whole_number_of_ticks_is_refused() {
    let run = sim(&port(), "wait 35ms").exits(1);
    assert!(
        run.err.contains("cannot count 35ms in its ticks of 10ms")
            && !run.out.contains("enter Late")
    );
}
