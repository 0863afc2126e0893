#![deny(deprecated)]

fsm_core::fsm! {
    #[fsm(queue = 1)]
    machine Kiosk(paid: bool, pause: core::time::Duration) {
        events { Digit(u8), Beep }
        assert never Asleep;
        state Waiting {
            on Digit(0..=9) => Checking do { raise!(Beep); raise!(Beep) }
            on Digit(0) => Asleep;
            after pause => Asleep;
            after 30s => Waiting;
        }
        state Checking { ignore Beep; after 2s if paid => Waiting; }
        state Asleep { on Digit => Waiting; }
    }
}

fn main() {}
