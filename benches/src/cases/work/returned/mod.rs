//! Errors go straight to the caller.

pub mod hand;
pub mod ours;
