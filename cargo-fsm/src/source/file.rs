//! One file's text, and places in it.

use super::invocations::{MAX_NESTING, too_deep};
use crate::error::{Error, Result};
use crate::problem::Problem;
use fsm_chart::Diagnostic;
use proc_macro2::{Span, TokenStream};
use std::path::PathBuf;
use std::rc::Rc;

pub struct SourceFile {
    /// Its path, as it is shown.
    pub name: String,
    /// Its text, without a byte-order mark.
    pub text: String,
    mark_length: usize,
    line_starts: Vec<usize>,
}

/// A place, counted as rustc does.
pub struct Position {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// In the file as it is saved, from 0.
    pub byte: usize,
}

impl SourceFile {
    pub fn read(path: PathBuf) -> Result<Self> {
        let saved =
            std::fs::read_to_string(&path).map_err(|cause| Error::file("read", &path, &cause))?;
        Ok(Self::new(path, &saved))
    }

    /// From the text as it is saved.
    pub fn new(path: PathBuf, saved: &str) -> Self {
        let text = saved.trim_start_matches('\u{feff}').to_owned();
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            name: path.display().to_string(),
            mark_length: saved.len() - text.len(),
            line_starts: [0].into_iter().chain(after_breaks).collect(),
            text,
        }
    }

    /// Its tokens, which are safe to search by recursion.
    pub fn tokens(self: &Rc<Self>) -> std::result::Result<TokenStream, Box<Problem>> {
        if self.has_runaway_comment() {
            let message = format!("the lines of `{}` end in a carriage return alone", self.name);
            let help = "Rust does not end a `//` comment there; save the file with LF or CRLF";
            return Err(Problem::from(Error::new(message).help(help)).into());
        }
        let tokens = self.text.parse().map_err(|error| Problem::unlexable(self, &error))?;
        let Some(bracket) = too_deep(&tokens) else { return Ok(tokens) };
        let message = format!("brackets nest more than {MAX_NESTING} deep");
        let refusal = Diagnostic::error(bracket, message).note("no machine in the file was read");
        Err(Problem::new(self, refusal, bracket).into())
    }

    /// Whether its lines end in CR alone, and a `//` comment therefore swallows the code after it.
    fn has_runaway_comment(&self) -> bool {
        let lone_returns = self.text.matches('\r').count() - self.text.matches("\r\n").count();
        let length = |text: &str| text.parse().ok().map(|it: TokenStream| it.into_iter().count());
        lone_returns >= self.line_starts.len()
            && length(&self.text) != length(&self.text.replace('\r', "\n"))
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = self.text[self.line_starts[line - 1]..offset].chars().count() + 1;
        Position { line, column, byte: offset + self.mark_length }
    }

    /// A line, counted from 1, without its ending.
    pub fn line(&self, line: usize) -> &str {
        self.text[self.line_starts[line - 1]..].lines().next().unwrap_or_default()
    }

    /// Such as `src/boss.rs:12`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.name, span.start().line)
    }
}
