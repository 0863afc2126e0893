fsm_core::fsm! {
    #[fsm(child)]
    machine Attack(body: &mut Body, wind_up: Duration) {
        events: Input;
        state WindUp { on Parry => Parried; after wind_up => Strike; }
        state Strike { after 100ms => Over; }
        final state Over;
        final state Parried;
    }

    machine Fencer(body: &mut Body) {
        events: Input;
        state Fighting {
            on Hit => Stunned;
            state Heavy {
                run swing: Attack(body, body.slow);
                forward Parry;
                ignore Hit if swing.is_in(AttackState::Strike);
                done if swing.is_in(AttackState::Parried) => Stunned;
                done => Light;
            }
            state Light {
                run swing: Attack(body, body.quick);
                done => Heavy;
            }
        }
        state Stunned { after 1s => Fighting; }
    }
}
