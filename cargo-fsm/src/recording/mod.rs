//! Reading what `fsm_core::Recorder` wrote. `docs/observing.md` defines the format.

mod chart;
mod flaw;
mod steps;

pub use chart::{BODY, Chart, Choice, Kind, Node, NodeId};
pub use flaw::Flaw;
pub use steps::Step;

use serde::Deserialize;

const FORMAT: &str = "fsm-recording";
const NEWEST_VERSION: u64 = 1;

pub struct Recording {
    pub chart: Chart,
    pub steps: Vec<Step>,
    /// The number of the last line, if it is incomplete.
    pub cut_off: Option<usize>,
}

/// What the first line has in every version.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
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
    let mut steps = steps::Steps::new(&chart);
    let mut cut_off = None;
    while let Some((number, line)) = lines.next() {
        match serde_json::from_slice(line.trim_ascii()) {
            Ok(record) => steps.add(record).map_err(|cause| Flaw::Damaged(number, cause))?,
            Err(_) if begins_a_recording(line) => return Err(Flaw::SecondRecording(number)),
            Err(error) if lines.peek().is_none() && is_cut_off(line, &error) => {
                cut_off = Some(number);
            }
            Err(error) => return Err(Flaw::malformed(number, &error)),
        }
    }
    let steps = steps.finish();
    Ok(Recording { chart, steps, cut_off })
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

fn begins_a_recording(line: &[u8]) -> bool {
    line.starts_with(format!(r#"{{"format":"{FORMAT}""#).as_bytes())
}

/// An editor may have ended the half line with a newline, and a power cut may leave zeros in it.
fn is_cut_off(line: &[u8], error: &serde_json::Error) -> bool {
    error.is_eof() || (error.is_syntax() && !line.ends_with(b"\n"))
}
