//! An observer hears of every exit, transition and entry. Two events reach both regions, and on one
//! of them the legs can take the soldier out of both, which overrules the arms.

pub mod hand;
pub mod ours;

use self::ours::SoldierEvent::{self, Aim, Faster, Fire, Hit, Rest};
use self::ours::SoldierState;
use super::Body;
use crate::cases::trail::{Mark, Trail};

const EVENTS: &[SoldierEvent] = &[Faster, Aim, Fire, Hit(1), Hit(4), Rest];

#[derive(Debug, Default)]
pub struct Scene {
    body: Body,
    trail: Trail,
}

impl Mark for SoldierState {
    #[inline]
    fn mark(self) -> u64 {
        // A mark of zero would cost less than the others.
        self as u64 + 1
    }
}
