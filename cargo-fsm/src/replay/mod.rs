//! `cargo fsm replay`: a recording as one self-contained web page.

mod page;

use crate::error::{Error, Result, Status};
use crate::{output, recording};
use std::fs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that fsm_core::Recorder wrote
    recording: PathBuf,
    /// Where to write the page, or `-` for standard output [default: RECORDING, ending in .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let path = &arguments.recording;
    let bytes = fs::read(path).map_err(|cause| Error::file("read", path, &cause))?;
    let recording = recording::read(&bytes).map_err(|flaw| {
        Error::new(format!("cannot replay `{}`: {flaw}", path.display())).help(flaw.remedy())
    })?;
    if let Some(line) = recording.cut_off {
        let path = path.display();
        output::remark(&format!("note: `{path}` is cut off in line {line}, which is left out"));
    }

    let page = page::render(&recording);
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
