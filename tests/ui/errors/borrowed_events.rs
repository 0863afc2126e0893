enum Input {
    Jump,
    Land(u32),
}

fsm_core::fsm! {
    machine Exclusive {
        events: &mut Input;
        state Ground { on Land do { raise!(Jump) } }
    }

    machine Shared(height: u32) {
        events: &Input;
        state Air { on Jump do { raise!(Land(height)) } }
    }
}

fn main() {}
