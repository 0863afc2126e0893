use super::ours::JumperEvent::{self, Hurt, Jump, Tick};
use super::{Body, EVENTS};

#[derive(Clone, Copy, Debug)]
enum Jumper {
    Ground,
    Air,
    Stunned,
}

impl Jumper {
    fn start(_: &mut Body) -> Self {
        Self::Ground
    }

    #[inline]
    fn handle(&mut self, event: JumperEvent, body: &mut Body) {
        let mut pending = Some(event);
        while let Some(event) = pending {
            self.react(event, body);
            pending = self.settle(body);
        }
    }

    #[inline]
    fn react(&mut self, event: JumperEvent, body: &mut Body) {
        match (*self, event) {
            (Self::Ground, Tick) => body.walk(),
            (Self::Ground, Jump(speed)) => body.leap(speed),
            (Self::Ground, Hurt) => {
                body.bruise();
                *self = Self::Stunned;
            }
            (Self::Air, Tick) => body.fall(),
            (Self::Stunned, Tick) => *self = Self::Ground,
            _ => {}
        }
    }

    /// Moves until the state agrees with the body, and returns the event that this raised.
    #[inline]
    fn settle(&mut self, body: &mut Body) -> Option<JumperEvent> {
        let mut raised = None;
        loop {
            match self {
                Self::Ground if body.is_aloft() => *self = Self::Air,
                Self::Air if !body.is_aloft() => {
                    if body.is_falling_fast() {
                        raised = Some(Hurt);
                    }
                    body.land();
                    *self = Self::Ground;
                }
                _ => return raised,
            }
        }
    }
}

bench! {
    machine: Jumper,
    context: Body,
    events: JumperEvent = EVENTS,
    state: |jumper| *jumper,
}
