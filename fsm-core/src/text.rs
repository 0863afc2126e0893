//! A stand-in for `core::fmt::from_fn`, which is newer than the oldest Rust that this crate supports.

use core::fmt::{Debug, Display, Formatter, Result};

/// A value that is shown by calling `write`.
pub fn from_fn<F: Fn(&mut Formatter<'_>) -> Result>(write: F) -> impl Debug + Display {
    FromFn(write)
}

struct FromFn<F>(F);

impl<F: Fn(&mut Formatter<'_>) -> Result> Debug for FromFn<F> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        (self.0)(formatter)
    }
}

impl<F: Fn(&mut Formatter<'_>) -> Result> Display for FromFn<F> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        (self.0)(formatter)
    }
}
