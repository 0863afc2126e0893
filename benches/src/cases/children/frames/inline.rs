use std::time::Duration;

use fsm_core::fsm;

use super::{Body, HEAVY, LIGHT};

fsm! {
    pub machine Knight(body: &mut Body) {
        state Walk {
            enter { body.distance = 2.0 }
            update(dt) { body.advance(3.0, dt) }
            when body.distance < 0.5 => Light;
        }
        state Light {
            state LightWindUp { after LIGHT => LightStrike; }
            state LightStrike {
                enter { body.has_hitbox = true; body.swings += 1 }
                update(dt) { body.advance(2.0, dt) }
                exit { body.has_hitbox = false }
                after 150ms => LightRecover;
            }
            state LightRecover {
                when body.swings.is_multiple_of(5) => LightOver;
                after 300ms => LightOver;
            }
            final state LightOver;
            done => Heavy;
        }
        state Heavy {
            state HeavyWindUp { after HEAVY => HeavyStrike; }
            state HeavyStrike {
                enter { body.has_hitbox = true; body.swings += 1 }
                update(dt) { body.advance(2.0, dt) }
                exit { body.has_hitbox = false }
                after 150ms => HeavyRecover;
            }
            state HeavyRecover {
                when body.swings.is_multiple_of(5) => HeavyOver;
                after 300ms => HeavyOver;
            }
            final state HeavyOver;
            done => Walk;
        }
    }
}

knight_bench!();
