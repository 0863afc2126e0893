//! Property tests of generated code.
//!
//! The build script writes a batch of random charts, each with full, sparse and no user code.
//! `FSM_SEED` is the seed of the first and `FSM_CHARTS` their number, so this tries 100 new ones:
//!
//! ```sh
//! FSM_SEED=5000 FSM_CHARTS=100 cargo test -p fsm-properties
//! ```
//!
//! For every ten of those seeds it writes four families of a parent and its children, one of them
//! also as a single machine. `FSM_FAMILIES` sets the number of such sets.
//!
//! A failure prints its seed, the chart, the calls that matter and the first difference.
#![cfg(test)]

mod case;
mod context;
#[macro_use]
mod extras;
#[macro_use]
mod family;
mod formats;
mod fuse;
#[macro_use]
mod generated;
mod model;
mod script;

mod agreement;
mod breaking;
mod cancelling;
mod clones;
mod crowds;
mod cutting;
mod inlining;
mod legality;
mod opening;
mod pairing;
#[macro_use]
mod patches;
mod reasons;
mod saves;

#[allow(unused_imports, reason = "a small batch may not use them")]
mod batch {
    use crate::case::{Case, Recipe};
    use fsm_random::{Dressing, Family};
    use std::ops::Range;

    include!(concat!(env!("OUT_DIR"), "/batch.rs"));
}
