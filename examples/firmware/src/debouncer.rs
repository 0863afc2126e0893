//! The button's behaviour.

use crate::{Gesture, Recognizer};

fsm_core::fsm! {
    /// Believes a level once it has been steady for 20 ms, and calls a press of a second long.
    #[fsm(tick = 1ms)]
    pub machine Debouncer(down: bool, gesture: &mut Option<Gesture>) {
        state Up { when down for 20ms => Short do { *gesture = Some(Gesture::Press) } }
        state Short {
            when !down for 20ms => Up do { *gesture = Some(Gesture::Click) }
            after 1s => Long do { *gesture = Some(Gesture::LongPress) }
        }
        state Long { when !down for 20ms => Up do { *gesture = Some(Gesture::LongRelease) } }
    }
}

impl Recognizer for Debouncer {
    fn released() -> Self {
        Self::start(false, &mut None)
    }

    fn sample(&mut self, elapsed_ms: u32, down: bool) -> Option<Gesture> {
        let mut gesture = None;
        self.update(elapsed_ms, down, &mut gesture);
        gesture
    }
}
