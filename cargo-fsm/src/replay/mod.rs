//! `cargo fsm replay`: a recording as one web page, in a file or served while the recording grows.

mod follower;
mod page;
mod server;

use crate::error::{Error, Result, Status};
use crate::{output, recording};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that fsm_core::Recorder wrote
    recording: PathBuf,
    /// Where to write the page, or `-` for standard output [default: RECORDING, ending in .html]
    #[arg(short, long, value_name = "FILE", conflicts_with = "follow")]
    output: Option<PathBuf>,
    /// Serve the page to this computer alone, and follow the file as a program writes it
    #[arg(long)]
    follow: bool,
    /// The port on which to serve [default: any that is free]
    #[arg(long, requires = "follow")]
    port: Option<u16>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let path = &arguments.recording;
    if arguments.follow {
        return server::serve(path, arguments.port.unwrap_or(0));
    }
    let page = page::render(&recording::open(path, "replay")?, None);
    let destination = arguments.output.unwrap_or_else(|| path.with_extension("html"));
    if output::is_standard(&destination) {
        output::print(&page)?;
    } else if output::overwrites(&destination, path) {
        let message = format!("the page would overwrite the recording `{}`", path.display());
        return Err(Error::new(message).help("name another file with --output"));
    } else {
        output::write(Some(&destination), &page)?;
        output::remark(&format!("wrote `{}`", destination.display()));
    }
    Ok(Status::Success)
}
