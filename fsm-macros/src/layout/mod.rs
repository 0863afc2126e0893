//! How a machine is stored and stepped: every decision that is made before any Rust is written.

mod generics;
mod needs;
mod regions;
mod slots;
mod staging;
mod state_set;
mod types;

pub use generics::{Generics, Params};
pub use needs::Needs;
pub use regions::{RegionId, Regions};
pub use slots::Slots;
pub use staging::{Mode, Staging};
pub use state_set::StateSet;
