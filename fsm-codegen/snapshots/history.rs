fsm_core::fsm! {
    pub machine Guard(body: &mut Body) {
        events { Turn, Hit, Wake }
        state OnDuty {
            history Before;
            on Hit => Stunned;
            state Watch { on Turn => Walk; }
            state Walk {
                enter { body.play("walk") }
                on Turn => Watch;
            }
        }
        state Stunned { on Wake => Before; }
    }
}
