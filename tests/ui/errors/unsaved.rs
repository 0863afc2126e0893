fsm_core::fsm! {
    #[fsm(child)]
    machine Attack { state Strike; }

    #[fsm(serde)]
    machine Knight { state Fight { run swing: Attack(); } }
}

fn main() {}
