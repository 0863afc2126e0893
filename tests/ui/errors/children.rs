#[derive(Clone)]
enum Input {
    Parry,
}

fsm_core::fsm! {
    #[fsm(child)]
    machine Attack {
        events: Input;
        state WindUp { on Parry => Over; }
        final state Over;
    }
}

fsm_core::fsm! {
    machine Crowded {
        events: Input;
        state Twice { run left: Attack(); run right: Attack(); done => Nested; }
        state Nested { run swing: Attack(); state Inner; done => Childless; }
        state Childless { forward Parry; after 1s => Waiting; }
        state Waiting { run swing: Attack().await; done => Over; }
        final state Over { run swing: Attack(); }
    }
}

fsm_core::fsm! {
    machine TooEarly {
        events: Input;
        state Light {
            run swing: Attack();
            enter { swing.is_finished(); }
            exit { swing.is_finished(); }
            done => Heavy(swing.is_finished());
        }
        state Heavy(is_combo: bool) {
            run swing: Attack();
            on Parry => Light do { swing.is_finished(); }
        }
    }
}

fsm_core::fsm! {
    machine Forgetful {
        events: Input;
        #[fsm(keep)]
        state Awake {
            #[fsm(keep)]
            history Last;
            #[fsm(keep)]
            deep history Exactly;
            on Parry => Stunned;
            state Chase(prey: u8 = 0);
        }
        state Stunned { after 1s => Last; on Parry => Exactly; }
    }
}

fn main() {}
