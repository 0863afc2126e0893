//! A knight who walks up to a foe, strikes lightly, then heavily, and walks again.

/// Declares the module's `Bench`, whose events are the lengths of frames.
macro_rules! knight_bench {
    () => {
        bench! {
            machine: Knight,
            context: Body,
            events: Duration = super::FRAMES,
            state: |knight| knight.next_deadline(),
            feed: |knight, frames, body| {
                for &dt in frames {
                    knight.update(dt, body);
                }
            },
        }
    };
}

pub mod child;
pub mod failing;
pub mod inline;

use std::time::Duration;

const FRAMES: &[Duration] =
    &[Duration::from_micros(16_000), Duration::from_micros(16_667), Duration::from_micros(17_400)];

const LIGHT: Duration = Duration::from_millis(200);
const HEAVY: Duration = Duration::from_millis(600);

#[derive(Debug, Default)]
pub struct Body {
    distance: f32,
    has_hitbox: bool,
    swings: u32,
}

impl Body {
    #[inline]
    fn advance(&mut self, speed: f32, dt: Duration) {
        self.distance -= speed * dt.as_secs_f32();
    }
}
