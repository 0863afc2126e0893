//! Reading a recording while a program writes it, and again when that program restarts.

use crate::recording::{self, Flaw, Recording};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

/// How many of the last bytes read are kept, to tell a file that has grown from a new one.
const TAIL: usize = 4096;

pub struct Follower {
    path: PathBuf,
    /// The latest run. It stays while the program is away, until the next has written its chart.
    pub recording: Option<Recording>,
    /// Differs from run to run, and from that of an earlier server whose page may still be open.
    pub run: u64,
    read: Progress,
    /// Why the file could not be opened or read, the last time that was tried.
    failure: Option<io::Error>,
}

/// What has been read of one file.
#[derive(Default)]
struct Progress {
    bytes: u64,
    lines: usize,
    /// The first line that is not blank, and what precedes it.
    head: Vec<u8>,
    tail: Vec<u8>,
    has_chart: bool,
    /// Lines are skipped from here to the next chart.
    flaw: Option<Flaw>,
}

impl Follower {
    pub fn new(path: PathBuf) -> Self {
        let run = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        Self { path, recording: None, run: run as u64, read: Progress::default(), failure: None }
    }

    /// Reads the whole lines that have been written since the last call.
    pub fn catch_up(&mut self) {
        self.failure = self.read_on().err();
    }

    /// What keeps the recording from going on, if anything does.
    pub fn trouble(&self) -> Option<String> {
        let path = self.path.display();
        let cause = match (&self.failure, &self.read.flaw) {
            (Some(failure), _) if failure.kind() == io::ErrorKind::NotFound => {
                return Some(format!("Waiting for {path}, which does not exist."));
            }
            (Some(failure), _) => failure.to_string(),
            (None, flaw) => flaw.as_ref()?.to_string(),
        };
        Some(format!("Cannot follow {path}: {cause}."))
    }

    /// The file is opened anew each time, since a program may replace it.
    fn read_on(&mut self) -> io::Result<()> {
        let mut file = File::open(&self.path)?;
        let Progress { bytes, head, tail, .. } = &self.read;
        if !(has_at(&mut file, 0, head)? && has_at(&mut file, bytes - tail.len() as u64, tail)?) {
            self.read = Progress::default();
        }
        file.seek(SeekFrom::Start(self.read.bytes))?;
        // A program that writes faster than this reads must not keep the page waiting.
        let unread = file.metadata()?.len().saturating_sub(self.read.bytes);
        let (mut reader, mut line) = (BufReader::new(file.take(unread)), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            self.read.pass(&line);
            if !line.trim_ascii().is_empty() {
                self.add(&line);
            }
            line.clear();
        }
        Ok(())
    }

    /// A program that appends to its file begins each run with a chart.
    fn add(&mut self, line: &[u8]) {
        let read = &mut self.read;
        if !read.has_chart || recording::begins_a_recording(line) {
            read.has_chart = true;
            let begun = recording::read(line).map(|it| self.recording = Some(it));
            self.run += u64::from(begun.is_ok());
            read.flaw = begun.err();
        } else if let (Some(recording), None) = (&mut self.recording, &read.flaw) {
            read.flaw = recording.add(read.lines, line, false).err();
        }
    }
}

impl Progress {
    fn pass(&mut self, line: &[u8]) {
        self.bytes += line.len() as u64;
        self.lines += 1;
        if !self.has_chart {
            self.head.extend(line);
        }
        self.tail.extend(line);
        if self.tail.len() > 2 * TAIL {
            self.tail.drain(..self.tail.len() - TAIL);
        }
    }
}

fn has_at(file: &mut File, offset: u64, expected: &[u8]) -> io::Result<bool> {
    let mut found = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(expected.len() as u64).read_to_end(&mut found)?;
    Ok(found == expected)
}
