//! A nested sentry whose states have different things to do in a frame: two have an `after`, one
//! has a `when .. for`, and the `update` hook is their parent's.

pub mod hand;
pub mod ours;
