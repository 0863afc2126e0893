//! Cuts a script into lines, which may end in LF, CRLF or CR alone.

use crate::error::{Error, Result};
use std::io::{BufRead, Bytes};

/// What a file in UTF-16 starts with, in either byte order.
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// It reads no further than the end of a line, so that a program can converse with it by pipes.
pub struct Script<R> {
    bytes: Bytes<R>,
    is_after_return: bool,
    lines_read: usize,
}

impl<R: BufRead> Script<R> {
    pub fn new(reader: R) -> Self {
        Self { bytes: reader.bytes(), is_after_return: false, lines_read: 0 }
    }

    pub fn lines_read(&self) -> usize {
        self.lines_read
    }

    /// The next line, without its ending.
    pub fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut line, mut is_ended) = (Vec::new(), false);
        while !is_ended && let Some(byte) = self.bytes.next() {
            let byte = byte.map_err(|it| Error::new(format!("cannot read the script: {it}")))?;
            match (byte, std::mem::replace(&mut self.is_after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => is_ended = true,
                _ => line.push(byte),
            }
        }
        self.lines_read += 1;
        if self.lines_read == 1 && UTF_16_MARKS.iter().any(|mark| line.starts_with(mark)) {
            return Err(Error::new("the script is in UTF-16").help("save it as UTF-8"));
        }
        Ok((is_ended || !line.is_empty()).then_some(line))
    }
}
