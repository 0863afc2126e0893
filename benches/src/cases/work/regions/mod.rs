//! Both regions choose before either moves.

pub mod hand;
pub mod ours;
