//! A jumper that `always` moves between the ground and the air. A landing may hurt, which raises an
//! event, or bounce, which leaves the ground again at once. Only the data says when settling ends.

mod hand;
mod ours;

use self::ours::JumperEvent::{self, Jump, Tick};
use crate::case::{Case, Target};
use crate::cases::dispatch::Order;
use crate::cases::twins;

pub fn case() -> Case {
    twins::case::<ours::Bench, hand::Bench>(
        "settling-loop",
        "A cycle of choices, and a conditional raise",
        Order::Random(&[0, 0, 0, 0, 0, 1, 2, 3]),
        &[Target::Instructions(1.25)],
    )
}

const EVENTS: &[JumperEvent] = &[Tick, Jump(3), Jump(9), Jump(12)];

#[derive(Debug, Default)]
pub struct Body {
    x: i64,
    height: i32,
    rise: i32,
    bruises: u64,
}

impl Body {
    #[inline]
    fn is_aloft(&self) -> bool {
        self.height > 0
    }

    #[inline]
    fn is_falling_fast(&self) -> bool {
        self.rise <= -9
    }

    #[inline]
    fn walk(&mut self) {
        self.x += 1;
    }

    #[inline]
    fn leap(&mut self, speed: u8) {
        self.height = 1;
        self.rise = speed.into();
    }

    #[inline]
    fn fall(&mut self) {
        self.rise -= 3;
        self.height += self.rise;
    }

    /// The hardest landings rebound.
    #[inline]
    fn land(&mut self) {
        self.height = i32::from(self.rise <= -12);
        self.rise = 0;
    }

    #[inline]
    fn bruise(&mut self) {
        self.bruises += 1;
    }
}
