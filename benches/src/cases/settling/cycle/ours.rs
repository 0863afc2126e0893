use fsm_core::fsm;

use super::{Body, EVENTS};

fsm! {
    pub machine Jumper(body: &mut Body) {
        #[derive(Clone, Copy)]
        events { Tick, Jump(u8), Hurt }

        state Ground {
            always if body.is_aloft() => Air;
            on Tick do { body.walk() }
            on Jump(speed) do { body.leap(speed) }
            on Hurt => Stunned do { body.bruise() }
        }
        state Air {
            always if !body.is_aloft() => Ground do {
                if body.is_falling_fast() {
                    raise!(Hurt);
                }
                body.land();
            }
            on Tick do { body.fall() }
        }
        state Stunned { on Tick => Ground; }
    }
}

bench! {
    machine: Jumper,
    context: Body,
    events: JumperEvent = EVENTS,
    state: Jumper::state,
}
