fsm_core::fsm! {
    machine Hidden(is_near: bool) {
        events { Hit }
        state Idle {
            on _ => if is_near { Fight } else { do {} }
            on Hit => if is_near { Fight } else { Idle }
        }
        state Fight { after 1s => Idle; }
    }

    machine Dither(is_near: bool) {
        state Think { always => if is_near { Fight } else { Flee } }
        state Fight { always => Think; }
        state Flee { always => Think; }
    }

    machine Client(route: u8) {
        events { Dial }
        error: core::num::TryFromIntError;
        assert never Backoff;
        catch _ => Backoff;
        state Offline { on Dial => match route { 0 => do {}, _ => Online } }
        state Online { enter { i8::try_from(route)?; } after 1s => Offline; }
        state Backoff { after 1s => Offline; }
    }
}

fn main() {}
