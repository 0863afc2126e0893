//! How the fighter walks and strikes.

use crate::Journal;
use crate::attack::Striker;
use glam::Vec2;
use std::time::Duration;

const SPEED: f32 = 16.0;

/// An attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// Quick and light.
    Jab,
    /// The heavier, the longer it was wound up.
    Power {
        /// The time spent in `AttackB`.
        charged: Duration,
    },
}

impl Blow {
    /// The health that it takes.
    pub fn damage(self) -> u32 {
        match self {
            Self::Jab => 6,
            Self::Power { charged } => 6 + (charged.as_secs_f32() * 18.0) as u32,
        }
    }
}

/// The fighter, apart from its machine.
#[derive(Debug)]
pub struct Body {
    /// Where it stands.
    pub position: Vec2,
    /// The way it walks, of length one.
    pub heading: Vec2,
    /// The blows that it has struck, for the game to take.
    pub blows: Vec<Blow>,
    /// What it did.
    pub journal: Journal,
}

impl Body {
    /// A fighter that faces right.
    pub fn new(position: Vec2) -> Self {
        Self { position, heading: Vec2::X, blows: Vec::new(), journal: Journal::default() }
    }

    /// Walks ahead.
    pub fn walk(&mut self, dt: Duration) {
        self.position += self.heading * SPEED * dt.as_secs_f32();
    }
}

impl Striker for Body {
    type Blow = Blow;

    fn strike(&mut self, blow: Blow) {
        self.blows.push(blow);
    }
}
