//! Some errors are caught, one comes from a hook, and each packet resets a timer.

pub mod hand;
pub mod ours;
