//! The machines, each written once for every side that can express it.

#[macro_use]
mod twins;

#[cfg(feature = "peers")]
mod classes;
mod dispatch;
mod fields;
mod flat;
mod nested;
mod no_code;
mod regions;
mod sentry;

use crate::case::Case;

pub fn all() -> Vec<Case> {
    [flat::cases, nested::cases, regions::cases, no_code::cases, fields::cases, sentry::cases]
        .iter()
        .flat_map(|cases| cases())
        .collect()
}
