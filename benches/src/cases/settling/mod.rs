//! Machines that take further steps after an event, through `always` and `raise!`.

mod chain;
mod cycle;

use crate::case::Case;

pub fn cases() -> Vec<Case> {
    vec![chain::case(), cycle::case()]
}
