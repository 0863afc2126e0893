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

fn main() {
    Screen::start().handle(ScreenEvent::Key);
}
