fsm_core::fsm! {
    #[fsm(new)]
    machine Lamp(watts: u8) {
        phases { new }
        state Lit(brightness: u8 = watts) {
            enter { println!("click") }
            always if watts == 0 => Dark;
        }
        state Dark;
    }

    #[fsm(const_new, start_in = true, elapsed(Idle), state_attr = "x", field_mut)]
    machine Kettle(log: &mut ()) {
        hooks: log;
        #[fsm(start_in)]
        state Idle;
    }
}

fn main() {
    Lamp::new();
    Kettle::new();
}
