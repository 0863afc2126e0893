//! Property tests of generated code.
//!
//! The build script writes a batch of random charts, each with full, sparse and no user code.
//! `FSM_SEED` is the seed of the first and `FSM_CHARTS` their number, so this tries 100 new ones:
//!
//! ```sh
//! FSM_SEED=5000 FSM_CHARTS=100 cargo test -p fsm-properties
//! ```
//!
//! A failure prints its seed, the chart, the calls that matter and the first difference.
#![cfg(test)]

mod case;
mod context;
#[macro_use]
mod extras;
mod fuse;
#[macro_use]
mod generated;
mod model;
mod script;

mod agreement;
mod breaking;
mod crowds;
mod cutting;
mod legality;
mod opening;
mod pairing;
mod saves;

mod batch {
    use crate::case::Case;
    use fsm_random::Dressing;

    include!(concat!(env!("OUT_DIR"), "/batch.rs"));
}
