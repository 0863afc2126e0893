//! A thermostat whose observer hears of each `when` as its value changes.

use super::dispatch::Order;
use super::trail::{Mark, Trail};
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    vec![twins::case::<ours::Bench, hand::Bench>(
        "guards",
        "Polled conditions, told to an observer",
        Order::Random(&[0, 1, 1, 1, 1, 1, 1, 2]),
        &[Target::Instructions(1.25)],
    )]
}

const DEGREES: &[u8] = &[15, 20, 25];

impl Mark for (usize, bool) {
    #[inline]
    fn mark(self) -> u64 {
        2 * self.0 as u64 + u64::from(self.1) + 1
    }
}

mod ours {
    use super::{DEGREES, Trail};
    use core::time::Duration;
    use fsm_core::{Hooks, Transition, fsm};

    fsm! {
        pub machine Thermostat(degrees: u8, trail: &mut Trail) {
            hooks: trail;
            state Off {
                when degrees < 18 => Heating;
                when degrees > 22 => Cooling;
            }
            state Heating { when degrees > 22 => Off; }
            state Cooling { when degrees < 18 => Off; }
        }
    }

    impl Hooks<ThermostatState> for Trail {
        #[inline]
        fn on_guard(&mut self, transition: &Transition<ThermostatState>, held: bool) {
            self.transition((transition.index, held));
        }
    }

    bench! {
        machine: Thermostat,
        start: |trail| Thermostat::start(20, trail),
        context: Trail,
        events: u8 = DEGREES,
        state: Thermostat::state,
        feed: |thermostat, readings, trail| {
            for &degrees in readings {
                thermostat.update(Duration::ZERO, degrees, trail);
            }
        },
    }
}

mod hand {
    use super::{DEGREES, Trail};

    #[derive(Clone, Copy, Debug)]
    enum State {
        Off,
        Heating,
        Cooling,
    }

    /// A condition that holds ends its state, so it only has to know whether it has told of false ones.
    struct Thermostat {
        state: State,
        has_told: bool,
    }

    impl Thermostat {
        #[inline]
        fn update(&mut self, degrees: u8, trail: &mut Trail) {
            let (is_cold, is_hot) = (degrees < 18, degrees > 22);
            let mut poll = |index, holds| {
                if holds || !self.has_told {
                    trail.transition((index, holds));
                }
                holds
            };
            let next = match self.state {
                State::Off if poll(0, is_cold) => Some(State::Heating),
                State::Off if poll(1, is_hot) => Some(State::Cooling),
                State::Heating if poll(2, is_hot) => Some(State::Off),
                State::Cooling if poll(3, is_cold) => Some(State::Off),
                _ => None,
            };
            *self = Self { state: next.unwrap_or(self.state), has_told: next.is_none() };
        }
    }

    bench! {
        machine: Thermostat,
        start: |_| Thermostat { state: State::Off, has_told: false },
        context: Trail,
        events: u8 = DEGREES,
        state: |thermostat| thermostat.state,
        feed: |thermostat, readings, trail| {
            for &degrees in readings {
                thermostat.update(degrees, trail);
            }
        },
    }
}
