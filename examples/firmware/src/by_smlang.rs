//! The same behaviour with smlang, to compare sizes with. It has no timers, so those are by hand.

use crate::{Gesture, Recognizer};

const DEBOUNCE_MS: u32 = 20;
const LONG_PRESS_MS: u32 = 1000;

smlang::statemachine! {
    transitions: {
        *Up + Steady / press = Short,
        Short + Steady / click = Up,
        Short + Second / long_press = Long,
        Long + Steady / long_release = Up,
    }
}

struct Timers {
    until_long: u32,
    until_steady: Option<u32>,
    gesture: Option<Gesture>,
}

impl Timers {
    fn after(gesture: Option<Gesture>) -> Self {
        Self { until_long: LONG_PRESS_MS, until_steady: None, gesture }
    }

    fn note(&mut self, gesture: Gesture) -> Result<(), ()> {
        *self = Self::after(Some(gesture));
        Ok(())
    }
}

impl StateMachineContext for Timers {
    fn press(&mut self) -> Result<(), ()> {
        self.note(Gesture::Press)
    }

    fn click(&mut self) -> Result<(), ()> {
        self.note(Gesture::Click)
    }

    fn long_press(&mut self) -> Result<(), ()> {
        self.note(Gesture::LongPress)
    }

    fn long_release(&mut self) -> Result<(), ()> {
        self.note(Gesture::LongRelease)
    }
}

/// Does just what [`Debouncer`](crate::Debouncer) does.
pub struct BySmlang(StateMachine<Timers>);

impl Recognizer for BySmlang {
    fn released() -> Self {
        Self(StateMachine::new(Timers::after(None)))
    }

    fn sample(&mut self, elapsed_ms: u32, down: bool) -> Option<Gesture> {
        let machine = &mut self.0;
        if *machine.state() == States::Short {
            let timers = machine.context_mut();
            timers.until_long = timers.until_long.saturating_sub(elapsed_ms);
            if timers.until_long == 0 {
                _ = machine.process_event(Events::Second);
            }
        }

        let disagrees = down == (*machine.state() == States::Up);
        let timers = machine.context_mut();
        timers.until_steady = disagrees.then(|| {
            timers.until_steady.map_or(DEBOUNCE_MS, |left| left.saturating_sub(elapsed_ms))
        });
        if timers.until_steady == Some(0) {
            _ = machine.process_event(Events::Steady);
        }
        machine.context_mut().gesture.take()
    }
}
