//! Why a file cannot be read as a recording.

use super::NEWEST_VERSION;
use std::fmt;

#[derive(Debug)]
pub enum Flaw {
    Empty,
    Utf16,
    Foreign,
    Newer(u64),
    ChartCutOff,
    SecondRecording(usize),
    /// The line's number, and what is wrong in it.
    Damaged(usize, String),
}

impl Flaw {
    pub(super) fn malformed(line: usize, error: &serde_json::Error) -> Self {
        // Each line is parsed alone, so the parser would call every one line 1.
        Self::Damaged(line, error.to_string().replace(" at line 1 column ", " at column "))
    }

    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Empty | Self::Foreign => {
                "give it a file that `fsm_core::Recorder` wrote (feature `recorder`)"
            }
            Self::Utf16 => "save it as UTF-8",
            Self::Newer(_) => "install a newer cargo-fsm",
            Self::ChartCutOff | Self::Damaged(1, _) => "record it again",
            Self::SecondRecording(_) => "give each recorder a file of its own",
            Self::Damaged(..) => {
                "the lines before it can be read once they are in a file of their own"
            }
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "it is empty"),
            Self::Utf16 => write!(f, "it is UTF-16"),
            Self::Foreign => write!(f, "it is not a recording, as it does not begin with a chart"),
            Self::Newer(version) => write!(
                f,
                "it is in version {version} of the format, and this program reads up to version \
                 {NEWEST_VERSION}"
            ),
            Self::ChartCutOff => write!(f, "it is cut off in the chart, before the first step"),
            Self::SecondRecording(line) => write!(f, "line {line} begins a second recording"),
            Self::Damaged(line, cause) => write!(f, "line {line} is damaged: {cause}"),
        }
    }
}
