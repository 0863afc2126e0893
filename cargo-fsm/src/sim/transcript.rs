//! What one command did, cut short in the middle if it is long.

use super::console::Console;
use crate::error::Result;
use std::collections::{HashSet, VecDeque};

/// The lines shown from each end of a long transcript.
const EDGE: usize = 100;

#[derive(Default)]
pub struct Transcript {
    head: Vec<String>,
    left_out: usize,
    tail: VecDeque<String>,
    notes: Vec<String>,
    noted: HashSet<String>,
}

impl Transcript {
    pub fn say(&mut self, line: String) {
        if self.head.len() < EDGE {
            return self.head.push(line);
        }
        self.tail.push_back(line);
        if self.tail.len() > EDGE {
            self.tail.pop_front();
            self.left_out += 1;
        }
    }

    /// Says something once, after the rest, however often it happens.
    pub fn note(&mut self, text: String) {
        if self.noted.insert(text.clone()) {
            self.notes.push(format!("note: {text}"));
        }
    }

    /// Prints what has not been printed yet.
    pub fn flush(&mut self, console: &Console) -> Result<()> {
        let left_out = std::mem::take(&mut self.left_out);
        let gap = (left_out > 0).then(|| format!("... {left_out} lines left out ..."));
        let lines = self.head.drain(..).chain(gap).chain(self.tail.drain(..));
        let lines = lines.chain(self.notes.drain(..));
        console.print(&lines.map(|line| format!("  {line}\n")).collect::<String>())
    }
}
