//! Runs that have everything the logging hooks report.

use fsm_core::{Hooks, fsm};

fsm! {
    #[fsm(queue = 1)]
    pub machine Door(hooks: &mut impl Hooks<DoorState>, locked: bool) {
        hooks: hooks;
        events { Push, Knock, Ring, Mail }
        ignore Mail;
        state Shut {
            on Push if !locked => Open;
            on Ring => Open;
            on Knock => Open;
        }
        state Open {
            defer Knock;
            after 2s => Shut;
            resume {}
        }
    }
}

pub fn run(mut hooks: impl Hooks<DoorState>) {
    use DoorEvent::{Knock, Mail, Push, Ring};
    let mut door = Door::start(&mut hooks, false);
    for event in [Push, Mail, Ring, Knock, Knock] {
        door.handle(event, &mut hooks, false);
    }
    door.resume(&mut hooks, false);
}

fsm! {
    pub machine Gate(hooks: &mut impl Hooks<GateState>) {
        hooks: hooks;
        error: u8;
        events { Coin(u8) }
        catch 0 => Shut;
        state Shut {
            on Coin(worth) => match worth {
                0 => do { Err(worth)? },
                1 | 2 => Open,
                _ => if worth > 9 { Shut } else { Open },
            }
        }
        state Open { on Coin => Shut; }
    }
}

/// An outcome that stays and fails, the `catch` of its error, and an outcome of an inner choice.
pub fn run_gate(mut hooks: impl Hooks<GateState>) {
    let mut gate = Gate::start(&mut hooks).unwrap();
    for worth in [0, 5] {
        gate.handle(GateEvent::Coin(worth), &mut hooks).unwrap();
    }
}

fsm! {
    pub machine Hatch(hooks: &mut impl Hooks<HatchState>, clear: bool) {
        hooks: hooks;
        events { Lift, Drop }
        state Down {
            on Lift if clear => Up;
            defer Lift for 1s;
            on Drop => Down;
        }
        state Up { on Drop => Down; }
    }
}

/// A false guard, and an event that is deferred, offered again, and dropped at its limit.
pub fn run_hatch(mut hooks: impl Hooks<HatchState>) {
    let mut hatch = Hatch::start(&mut hooks, false);
    hatch.update(core::time::Duration::from_millis(100), &mut hooks, false);
    hatch.handle(HatchEvent::Lift, &mut hooks, false);
    hatch.handle(HatchEvent::Drop, &mut hooks, false);
    hatch.update(core::time::Duration::from_secs(2), &mut hooks, false);
}
