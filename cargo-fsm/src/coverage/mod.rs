//! `cargo fsm coverage`.

use crate::error::{Error, Result, Status};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Status> {
    Err(Error::new("`coverage` is not built yet"))
}
