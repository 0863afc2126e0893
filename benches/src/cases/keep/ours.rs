use fsm_core::fsm;

use super::{INPUTS, Input, Sense, Tally};

fsm! {
    pub machine Hunter(tally: &mut Tally) {
        events: Sense;

        state Awake {
            #[fsm(keep)]
            history Resume;
            on Stun => Stunned;

            state Patrol { on Spot(prey) => Chase(prey); }
            state Chase(prey: u32) {
                update { tally.steps = tally.steps.wrapping_add(*prey) }
                after 1s => Patrol do { tally.escapes += 1 }
            }
        }
        state Stunned { on Recover => Resume; }
    }
}

bench! {
    machine: Hunter,
    context: Tally,
    events: Input = INPUTS,
    state: Hunter::next_deadline,
    feed: |hunter, inputs, tally| {
        for &input in inputs {
            match input {
                Input::Event(sense) => hunter.handle(sense, tally),
                Input::Frame(dt) => hunter.update(dt, tally),
            };
        }
    },
}
