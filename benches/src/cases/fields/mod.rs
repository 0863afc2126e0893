//! States with fields, which each hands on to the next.

mod owned;
mod plain;

use crate::case::Case;

pub fn cases() -> Vec<Case> {
    vec![plain::case(), owned::case()]
}
