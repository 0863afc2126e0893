use fsm_examples::attack::Striker;
use fsm_examples::fighter::{Blow, Body, Key, POWER};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug)]
pub enum Fighter {
    Wait,
    Move { elapsed: Duration },
    AttackA,
    AttackB { elapsed: Duration },
    Power { blow: Blow, elapsed: Duration },
}

impl Fighter {
    pub fn handle(&mut self, key: Key, body: &mut Body) {
        *self = match (*self, key) {
            (Self::Wait, Key::W) => Self::Move { elapsed: Duration::ZERO },
            (Self::Wait, Key::RightClick) => Self::AttackB { elapsed: Duration::ZERO },
            (Self::Wait | Self::Move { .. }, Key::LeftClick) => {
                body.strike(Blow::Jab);
                Self::AttackA
            }
            (Self::AttackB { elapsed }, Key::Space) => {
                Self::Power { blow: Blow::Power { charged: elapsed }, elapsed: Duration::ZERO }
            }
            (unchanged, _) => unchanged,
        };
    }

    pub fn update(&mut self, dt: Duration, body: &mut Body) {
        match self {
            Self::Wait => {}
            Self::AttackA => *self = Self::Wait,
            Self::Power { blow, elapsed } => {
                if *elapsed < POWER.wind_up && *elapsed + dt >= POWER.wind_up {
                    body.strike(*blow);
                }
                *elapsed += dt;
                if *elapsed >= POWER.wind_up + POWER.recovery {
                    *self = Self::Wait;
                }
            }
            Self::Move { elapsed } | Self::AttackB { elapsed } => {
                *elapsed += dt;
                if *elapsed >= TIMEOUT {
                    *self = Self::Wait;
                }
            }
        }
        if let Self::Move { .. } = self {
            body.walk(dt);
        }
    }
}
