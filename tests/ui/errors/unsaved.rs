struct Handle;

fsm_core::fsm! {
    #[fsm(child)]
    machine Attack { state Strike; }

    #[fsm(serde)]
    machine Knight { state Fight { run swing: Attack(); } }

    #[fsm(serde)]
    machine Speaker { state Playing(sound: Handle = Handle); }
}

fn main() {
    let _ = serde_json::to_string(&Speaker::start());
}
