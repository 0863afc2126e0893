//! All writing goes through here, because `println!` panics when the reader has gone.

use crate::error::{Error, Result};
use annotate_snippets::{Group, Renderer};
use anstream::ColorChoice;
use std::io::{self, Write};
use std::path::Path;

/// Lets `CARGO_TERM_COLOR` decide for both outputs, and for the help too. Without it, colours show
/// only at a terminal.
pub fn choose_colours() {
    match std::env::var("CARGO_TERM_COLOR").as_deref() {
        Ok("always") => ColorChoice::Always.write_global(),
        Ok("never") => ColorChoice::Never.write_global(),
        _ => {}
    }
}

/// Writes to standard output, and flushes it.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|cause| {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Error::ClosedPipe,
            _ => Error::new(format!("cannot write the output: {cause}")),
        }
    })
}

/// Writes to a file or, without one, to standard output.
pub fn write(file: Option<&Path>, text: &str) -> Result<()> {
    match file {
        Some(path) => {
            std::fs::write(path, text).map_err(|cause| Error::file("write", path, &cause))
        }
        None => print(text),
    }
}

/// Whether the name given for an output stands for standard output.
pub fn is_standard(destination: &Path) -> bool {
    destination == Path::new("-")
}

/// Whether writing to `destination` would destroy `input`.
pub fn overwrites(destination: &Path, input: &Path) -> bool {
    matches!((destination.canonicalize(), input.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Takes a closed pipe for success, so that a command's verdict stands however little was read.
pub fn until_closed(written: Result<()>) -> Result<()> {
    match written {
        Err(Error::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// Writes a line to standard error, with its colours if they are wanted there.
pub fn remark(line: &str) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

/// Writes an error or warning to standard error, laid out like rustc's.
pub fn diagnose(report: &[Group<'_>]) {
    remark(&Renderer::styled().render(report));
}
