fsm_core::fsm! {
    pub machine Player(body: &mut Body) {
        events { Jump, Aim, Reset }
        parallel state Alive {
            state Legs {
                state Ground { on Jump => Air do { body.leap() } }
                state Air { on Reset => Ground do { body.land() } }
            }
            state Arms {
                state Lowered { on Aim if is_in!(Ground) => Aiming; }
                state Aiming {
                    exit { body.lower_arms() }
                    on Reset => Lowered;
                }
            }
        }
    }
}
