//! `cargo fsm fmt`.

use crate::error::{Error, Result, Status};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Status> {
    Err(Error::new("`fmt` is not built yet"))
}
