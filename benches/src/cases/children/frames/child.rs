use std::time::Duration;

use fsm_core::fsm;

use super::{Body, HEAVY, LIGHT};

fsm! {
    #[fsm(child)]
    pub machine Attack(body: &mut Body, wind_up: Duration) {
        state WindUp { after wind_up => Strike; }
        state Strike {
            enter { body.has_hitbox = true; body.swings += 1 }
            update(dt) { body.advance(2.0, dt) }
            exit { body.has_hitbox = false }
            after 150ms => Recover;
        }
        state Recover {
            when body.swings.is_multiple_of(5) => Over;
            after 300ms => Over;
        }
        final state Over;
    }

    pub machine Knight(body: &mut Body) {
        state Walk {
            enter { body.distance = 2.0 }
            update(dt) { body.advance(3.0, dt) }
            when body.distance < 0.5 => Light;
        }
        state Light {
            run swing: Attack(body, LIGHT);
            done => Heavy;
        }
        state Heavy {
            run swing: Attack(body, HEAVY);
            done => Walk;
        }
    }
}

knight_bench!();
