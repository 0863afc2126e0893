fsm_core::fsm! {
    machine Boss(roll: u8, cornered: bool) {
        events { Hit, Taunt, Parry, Dodge }
        initial if cornered { Flee } else { Idle };
        state Idle {
            on Hit => if cornered { Flee }
            on Taunt => external match roll { _ => Idle }
            on Parry => match roll { 0 => Idle, _ => Flee } do { println!("clang") }
            on Dodge => match roll {}
            every 1s => match roll {
                0 => Flee { println!("eek") }
                1 => println!("hah"),
                2 => {}
                3 => Flee if cornered,
                4 => try { let far = roll > 9; } => Flee,
                _ => Idle,
            }
            after 5s => match roll {
                0 => Fele,
                _ => if cornered { Swing } else { do {} },
            }
        }
        state Swing(power: u8);
        state Flee;
    }
}

fn main() {
    Boss::start(0, false).handle(BossEvent::Hit, 0, false);
}
