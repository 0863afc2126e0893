enum Move {
    Jab,
    Beam,
}

struct Refused;
struct Timeout;

fn open() -> Result<u8, Timeout> {
    Err(Timeout)
}

fsm_core::fsm! {
    machine Boss(next: &Move) {
        state Idle {
            every 1s => match next { Move::Jab => Swing(1) }
        }
        state Swing(power: u8) { after 1s => Idle; }
    }

    machine Muddled(roll: u8) {
        events { Hit, Taunt, Parry }
        state Idle {
            on Hit => if roll { Swing(1) } else { do {} }
            on Taunt if let Some(power) = roll => Swing(power);
            on Parry try { let power = "high"; } => Swing(power);
        }
        state Swing(power: u8) {
            'wait: after 1s => Idle;
            on Hit do { reset!('wiat) }
        }
    }

    machine Client {
        events { Dial, Ping }
        error: Refused;
        catch 404 => Offline;
        state Offline {
            enter { open()?; }
            on Dial try { let socket = open()?; } => Online(socket);
        }
        state Online(socket: u8) {
            on Ping if open()? > 0 => Offline;
        }
    }
}

fn main() {}
