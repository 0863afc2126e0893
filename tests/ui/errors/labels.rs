fsm_core::fsm! {
    machine Screen {
        events { Key, Tap }
        'blank: after 5min => Asleep;
        state Menu {
            'idle: after 30s => Asleep;
            'blank: every 1s do {}
            'typed: on Key do { reset!('idle) }
            on Tap if { reset!('idle); true } => Asleep;
        }
        state Asleep {
            'snore every 4s do {}
            on Key => Menu do { reset!('idle) }
        }
    }
}

fsm_core::fsm! {
    machine Lamp {
        events { Touch(u8) }
        state On {
            'idle: after 1min => On;
            on Touch(1) do { reset!('idel) }
            on Touch(force) => match force { 0 => On, _ => Err(force) }
        }
    }
}

fn main() {
    Screen::start().handle(ScreenEvent::Key);
}
