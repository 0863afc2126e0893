//! Example machines, each with the small world that it runs in.
//!
//! The programs under `examples/examples`, their tests and the arena all share these.

pub mod arena;
pub mod attack;
pub mod boar;
pub mod boss;
pub mod dhcp;
pub mod fighter;
pub mod npc;
pub mod platformer;
pub mod role;
pub mod tcp;

mod journal;
mod timeline;

pub use journal::{Entry, Journal, Step};
pub use timeline::Timeline;

/// The length of a frame in the simulations.
pub const FRAME: std::time::Duration = std::time::Duration::from_millis(20);

#[cfg(doctest)]
#[doc = include_str!("../../docs/unity.md")]
mod unity_page {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/observing.md")]
mod observing_page {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/waiting.md")]
mod waiting_page {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/clocks.md")]
mod clocks_page {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/async.md")]
mod async_page {}
