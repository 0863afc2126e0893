//! Runs a chart without generating code, for the simulator and the tests. The macro has no use for
//! it, so it is behind the feature `interpreter`.
//!
//! A [`Configuration`] is the part of a running machine that the claims speak of. An
//! [`Interpreter`] adds time, queues, errors and faults, and leaves the user's Rust to a [`Host`].
//! The host also owns the fields, and so the child machines, which may be interpreters too.

mod call;
mod child;
mod choose;
mod events;
mod host;
mod interpreter;
mod keep;
mod parent;
mod placement;
mod step;
#[cfg(test)]
mod tests;
mod time;
mod wait;

pub use crate::configuration::{Configuration, Entry, Route, Step};
pub use call::{Failure, Fault, Outcome};
pub use child::{Reply, Request, Standing};
pub use host::{Block, Cause, Effects, Happening, Host, Origin, Role};
pub use interpreter::{Interpreter, KeptEvent};
pub use keep::Aside;
pub use placement::{Flaw, Named, Placement};
