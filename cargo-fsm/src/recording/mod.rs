//! Reading what `fsm_core::Recorder` wrote. `docs/observing.md` defines the format.

mod chart;
mod flaw;
mod step;
mod steps;

pub use chart::{BODY, Chart, Choice, Kind, NodeId, Transition};
pub use flaw::Flaw;
pub use step::Step;
pub use steps::Steps;

use crate::error::{self, Error};
use crate::output;
use serde::Deserialize;
use std::fs;
use std::path::Path;

const FORMAT: &str = "fsm-recording";
const NEWEST_VERSION: u64 = 1;

pub struct Recording {
    pub chart: Chart,
    pub steps: Steps,
    /// The number of the last line, if it is incomplete.
    pub cut_off: Option<usize>,
}

/// What the first line has in every version.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

/// Reads a file for a command, which `verb` names in an error.
pub fn open(path: &Path, verb: &str) -> error::Result<Recording> {
    let bytes = fs::read(path).map_err(|cause| Error::file("read", path, &cause))?;
    let path = path.display();
    let recording = read(&bytes).map_err(|flaw| {
        Error::new(format!("cannot {verb} `{path}`: {flaw}")).help(flaw.remedy())
    })?;
    if let Some(line) = recording.cut_off {
        output::remark(&format!("note: `{path}` is cut off in line {line}, which is left out"));
    }
    Ok(recording)
}

/// It works on bytes, because a crash may cut a character in two.
pub fn read(bytes: &[u8]) -> Result<Recording, Flaw> {
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err(Flaw::Utf16);
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let mut lines = (1..)
        .zip(bytes.split_inclusive(|&byte| byte == b'\n'))
        .filter(|(_, line)| !line.trim_ascii().is_empty())
        .peekable();

    let (number, first) = lines.next().ok_or(Flaw::Empty)?;
    let chart = read_chart(number, first.trim_ascii(), lines.peek().is_none())?;
    let mut recording = Recording { chart, steps: Steps::default(), cut_off: None };
    while let Some((number, line)) = lines.next() {
        recording.add(number, line, lines.peek().is_none())?;
    }
    Ok(recording)
}

impl Recording {
    /// Reads a line that is not blank. Only the last may be incomplete.
    pub fn add(&mut self, number: usize, line: &[u8], is_last: bool) -> Result<(), Flaw> {
        match serde_json::from_slice(line.trim_ascii()) {
            Ok(it) => self.steps.add(&self.chart, it).map_err(|cause| Flaw::Damaged(number, cause)),
            Err(_) if begins_a_recording(line) => Err(Flaw::SecondRecording(number)),
            Err(error) if is_last && is_cut_off(line, &error) => {
                self.cut_off = Some(number);
                Ok(())
            }
            Err(error) => Err(Flaw::malformed(number, &error)),
        }
    }
}

fn read_chart(number: usize, line: &[u8], is_last: bool) -> Result<Chart, Flaw> {
    match serde_json::from_slice(line) {
        Ok(Signature { format, .. }) if format != FORMAT => Err(Flaw::Foreign),
        Ok(Signature { version, .. }) if version > NEWEST_VERSION => Err(Flaw::Newer(version)),
        Ok(Signature { version: 0, .. }) => {
            Err(Flaw::Damaged(number, "there is no version 0".to_owned()))
        }
        Ok(_) => {
            let written =
                serde_json::from_slice(line).map_err(|error| Flaw::malformed(number, &error))?;
            Chart::resolve(written).map_err(|cause| Flaw::Damaged(number, cause))
        }
        Err(_) if !begins_a_recording(line) => Err(Flaw::Foreign),
        Err(error) if error.is_eof() && is_last => Err(Flaw::ChartCutOff),
        Err(error) => Err(Flaw::malformed(number, &error)),
    }
}

pub fn begins_a_recording(line: &[u8]) -> bool {
    line.starts_with(format!(r#"{{"format":"{FORMAT}""#).as_bytes())
}

/// An editor may have ended the half line with a newline, and a power cut may leave zeros in it.
fn is_cut_off(line: &[u8], error: &serde_json::Error) -> bool {
    error.is_eof() || (error.is_syntax() && !line.ends_with(b"\n"))
}
