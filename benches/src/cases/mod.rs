//! The machines, each written once for every side that can express it.

#[macro_use]
mod twins;

mod children;
#[cfg(feature = "peers")]
mod classes;
mod defer;
mod dispatch;
mod fields;
mod flat;
mod guards;
mod history;
mod keep;
mod lexer;
mod nested;
mod no_code;
mod regions;
mod sentry;
mod settling;
mod trail;
mod work;

use crate::case::Case;

/// In this order the chart's rows are filled.
pub fn all() -> Vec<Case> {
    let families = [
        flat::cases,
        nested::cases,
        regions::cases,
        history::cases,
        no_code::cases,
        lexer::cases,
        fields::cases,
        settling::cases,
        defer::cases,
        guards::cases,
        work::cases,
        children::cases,
        keep::cases,
        sentry::cases,
    ];
    families.iter().flat_map(|cases| cases()).collect()
}
