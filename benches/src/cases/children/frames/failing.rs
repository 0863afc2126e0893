//! A knight with one attack, whose code can fail. He is written once, and given either the child or
//! its states.

macro_rules! knight {
    ($body:ident, $($attack:tt)*) => {
        use std::time::Duration;

        use crate::cases::children::frames::{Body, FRAMES, HEAVY};

        fsm_core::fsm! {
            pub machine Knight($body: &mut Body) {
                error: ();

                state Walk {
                    enter { $body.distance = 2.0 }
                    update(dt) { $body.advance(3.0, dt) }
                    when $body.distance < 0.5 try { $body.swings.checked_add(1).ok_or(())?; } => Attacking;
                }
                state Attacking { $($attack)* done => Walk; }
            }
        }

        bench! {
            machine: Knight,
            start: |body| Knight::start(body).unwrap(),
            context: Body,
            events: Duration = FRAMES,
            state: |knight| knight.next_deadline(),
            feed: |knight, frames, body| {
                for &dt in frames {
                    let _ = knight.update(dt, body);
                }
            },
        }
    };
}

pub mod child {
    use crate::cases::children::frames::child::Attack;

    knight! { body, run swing: Attack(body, HEAVY); }
}

pub mod inline {
    knight! { body,
        state WindUp { after HEAVY => Strike; }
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
}
