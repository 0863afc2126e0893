fsm_core::fsm! {
    pub machine Player(body: &mut Body) {
        events { Jump, Aim, Hit }
        parallel state Alive {
            state Legs {
                state Ground { on Jump => Air do { body.leap() } }
                state Air { on Hit => Ground do { body.fall() } }
            }
            state Arms {
                state Lowered { on Aim => Aiming; }
                state Aiming { on Hit => Lowered do { body.flinch() } }
            }
        }
    }
}
