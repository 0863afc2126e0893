//! Each state holds its own countdown in nanoseconds, if it has one.

use std::time::Duration;

use crate::cases::sentry::{Agent, Body, World};

const MILLISECOND: u64 = 1_000_000;

pub enum Sentry {
    Patrol,
    Chase,
    /// Still chasing, but with no aim at the last poll.
    Losing {
        nanos_left: u64,
    },
    Search {
        nanos_left: u64,
    },
    Asleep {
        nanos_left: u64,
    },
}

impl Agent for Sentry {
    #[inline]
    fn start(body: &mut Body, world: &World) -> Self {
        body.face(world);
        Self::Patrol
    }

    #[inline]
    fn update(&mut self, dt: Duration, body: &mut Body, world: &World) {
        let mut nanos = dt.as_nanos() as u64;
        // A timer that runs out leaves the rest of the frame to the next state.
        loop {
            match self {
                Self::Patrol => {
                    if body.can_aim(world) {
                        body.shout();
                        *self = Self::Chase;
                    }
                }
                Self::Chase => {
                    if !body.can_aim(world) {
                        *self = Self::Losing { nanos_left: 1_000 * MILLISECOND };
                    }
                }
                Self::Losing { nanos_left } => {
                    if body.can_aim(world) {
                        *self = Self::Chase;
                    } else if nanos < *nanos_left {
                        *nanos_left -= nanos;
                    } else {
                        *self = Self::Search { nanos_left: 1_500 * MILLISECOND };
                    }
                }
                Self::Search { nanos_left } => {
                    if nanos >= *nanos_left {
                        nanos -= *nanos_left;
                        *self = Self::Asleep { nanos_left: 2_000 * MILLISECOND };
                        continue;
                    }
                    *nanos_left -= nanos;
                }
                Self::Asleep { nanos_left } => {
                    if nanos >= *nanos_left {
                        nanos -= *nanos_left;
                        *self = Self::start(body, world);
                        continue;
                    }
                    *nanos_left -= nanos;
                    return;
                }
            }
            break;
        }
        body.walk(dt.as_secs_f32());
    }

    fn state_name(&self) -> String {
        let name = match self {
            Self::Patrol => "Patrol",
            Self::Chase | Self::Losing { .. } => "Chase",
            Self::Search { .. } => "Search",
            Self::Asleep { .. } => "Asleep",
        };
        name.into()
    }
}
