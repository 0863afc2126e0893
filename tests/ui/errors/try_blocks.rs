fsm_core::fsm! {
    machine Phone(line: Option<u8>) {
        events { Dial, Redial, Answer, Hold, Mute, Ring }
        state Idle {
            on Dial try { let Some(number) = line else { return }; } => Talking(number);
            on Redial try { raise!(Dial) } => Idle;
            on Answer try { let number = line.unwrap(); } if number > 0 => Talking(number);
            on Hold => Talking(number) try { let number = 1; }
            on Mute try line.unwrap() => Idle;
            ignore Ring try { println!("ring") }
        }
        state Talking(number: u8);
    }
}

fn main() {
    Phone::start(None).handle(PhoneEvent::Dial, None);
}
