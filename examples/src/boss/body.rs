//! What the boss senses and how it moves.

use crate::Journal;
use crate::attack::Striker;
use glam::Vec2;
use std::time::Duration;

/// How far the boss sees.
pub const SIGHT: f32 = 40.0;
/// How far its club reaches.
pub const REACH: f32 = 5.0;

/// Two blows of the club, and then a slam.
const SWINGS_TO_A_SLAM: u32 = 3;
const ARRIVED: f32 = 2.0;
const PATROL_SPEED: f32 = 5.0;
/// In radians a second. The turning circle must fit within `ARRIVED`, or it could orbit a waypoint.
const TURN_RATE: f32 = 4.0;

/// How the boss strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// With one hand.
    Club,
    /// With both, which leaves it out of breath.
    Slam,
}

/// The boss, apart from its machine.
#[derive(Debug)]
pub struct Body {
    /// Where it stands.
    pub position: Vec2,
    /// The way it faces, of length one.
    pub heading: Vec2,
    /// It dies at zero.
    pub health: u32,
    /// A pacified boss sees no player.
    pub pacified: bool,
    /// In units a second.
    pub chase_speed: f32,
    /// The time from one blow to the next.
    pub swing_time: Duration,
    /// The blows that it has landed, for the game to take.
    pub blows: Vec<Blow>,
    /// What it did.
    pub journal: Journal,
    waypoints: Vec<Vec2>,
    goal: usize,
    swings: u32,
    dice: fastrand::Rng,
}

impl Body {
    /// A boss that stands on the first of its waypoints.
    ///
    /// # Panics
    ///
    /// If there are fewer than two waypoints.
    pub fn new(health: u32, waypoints: &[Vec2], seed: u64) -> Self {
        assert!(waypoints.len() >= 2, "a patrol needs two waypoints");
        Self {
            position: waypoints[0],
            heading: Vec2::X,
            health,
            pacified: false,
            chase_speed: 9.0,
            swing_time: Duration::from_secs(1),
            blows: Vec::new(),
            journal: Journal::default(),
            waypoints: waypoints.to_vec(),
            goal: 1,
            swings: 0,
            dice: fastrand::Rng::with_seed(seed),
        }
    }

    /// The waypoint that it patrols toward.
    pub fn waypoint(&self) -> Vec2 {
        self.waypoints[self.goal]
    }

    pub(super) fn sees(&self, player: Vec2) -> bool {
        !self.pacified && self.position.distance(player) <= SIGHT
    }

    pub(super) fn nearest_in_sight(&self, players: &[Vec2]) -> Option<usize> {
        let distance = |index: &usize| self.position.distance(players[*index]);
        let in_sight = (0..players.len()).filter(|&index| self.sees(players[index]));
        in_sight.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(crate) fn reaches(&self, player: Vec2) -> bool {
        self.position.distance(player) <= REACH
    }

    pub(super) fn patrol(&mut self, dt: Duration) {
        if self.position.distance(self.waypoint()) <= ARRIVED {
            let count = self.waypoints.len();
            self.goal = (self.goal + self.dice.u32(1..count as u32) as usize) % count;
            self.journal.note(format!("heads for the waypoint at {}", self.waypoint()));
        }
        self.walk(self.waypoint(), PATROL_SPEED, dt);
    }

    pub(super) fn chase(&mut self, player: Vec2, dt: Duration) {
        self.walk(player, self.chase_speed, dt);
    }

    pub(super) fn pick_blow(&mut self) -> Blow {
        self.swings = (self.swings + 1) % SWINGS_TO_A_SLAM;
        if self.swings == 0 { Blow::Slam } else { Blow::Club }
    }

    fn walk(&mut self, goal: Vec2, speed: f32, dt: Duration) {
        let wanted = (goal - self.position).normalize_or(self.heading);
        self.heading = self.heading.rotate_towards(wanted, TURN_RATE * dt.as_secs_f32());
        self.position += self.heading * speed * dt.as_secs_f32();
    }
}

impl Striker for Body {
    type Blow = Blow;

    fn strike(&mut self, blow: Blow) {
        self.blows.push(blow);
        self.journal.note(match blow {
            Blow::Club => "brings its club down",
            Blow::Slam => "slams its club down with both hands",
        });
    }
}
