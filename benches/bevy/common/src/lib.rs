//! What all sides share, whichever Bevy they use.

#[allow(clippy::new_without_default)]
#[path = "../../../src/cases/sentry/body.rs"]
mod body;

pub use body::{Body, World as Arena};
use std::time::Duration;

pub const FRAME: Duration = Duration::from_micros(16_667);

/// The peers take kilobytes for each machine, so they have fewer.
pub const ENTITIES: usize = 100_000;
pub const ENTITIES_OF_PEERS: usize = 10_000;

/// Enough frames for sentries that start together to drift into unrelated states.
pub const WARM_UP: usize = 600;

/// One side of a comparison.
pub trait Side {
    /// Runs one frame, or sends one event to every entity, and gives how many entities there are.
    fn run(&mut self) -> usize;

    /// The body of each entity, in the order of spawning.
    fn bodies(&mut self) -> Vec<Body>;
}

/// Bodies that differ, or else that are all alike and so change state in the same frame.
pub fn bodies(count: usize, are_mixed: bool) -> impl Iterator<Item = Body> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| if are_mixed { Body::random(&mut rng) } else { Body::typical() })
}
