fsm_core::fsm! {
    #[fsm(child)]
    machine Attack(body: &mut Body, timing: &Timing) {
        events: Input;
        state WindUp { on Parry => Over; after timing.wind_up => Over do { body.strike() } }
        final state Over;
    }

    machine Knight(body: &mut Body) {
        events: Input;
        state Heavy {
            run swing: Attack(body, &HEAVY);
            forward Parry;
            done => Resting;
        }
        state Resting { after 1s => Heavy; }
    }
}
