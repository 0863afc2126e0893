//! The room that text takes in the page's monospaced font.

use crate::recording::{Kind, Node};
use std::ops::Range;
use textwrap::core::display_width;

pub const LINE_HEIGHT: f64 = 15.;
pub const NAME_HEIGHT: f64 = 30.;
/// Between a caption and the box around it.
pub const PADDING: f64 = 6.;

/// Common monospaced fonts advance by up to 0.61 of their size, which is 12 and 14 here.
const COLUMN_WIDTH: f64 = 7.3;
const NAME_COLUMN_WIDTH: f64 = 8.5;
const MOST_COLUMNS: usize = 28;
const MOST_LINES: usize = 5;

/// The text of some transitions, one under the other.
#[derive(Default)]
pub struct Caption {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// One transition, or all the outcomes of a choice. A `run` has none.
    pub transitions: Range<usize>,
    /// The text, of which the lines may lack a part.
    pub whole: String,
    pub lines: Vec<String>,
}

impl Caption {
    /// If the clauses do not fit on one line, each begins a line of its own.
    pub(super) fn add(&mut self, transitions: Range<usize>, clauses: &[String]) {
        let whole = [clauses.join(" ")];
        let clauses = if display_width(&whole[0]) <= MOST_COLUMNS { &whole } else { clauses };
        let mut lines = Vec::new();
        for clause in clauses {
            let options = textwrap::Options::new(MOST_COLUMNS).subsequent_indent("    ");
            let options = options.initial_indent(if lines.is_empty() { "" } else { "  " });
            lines.extend(textwrap::wrap(clause, options).into_iter().map(String::from));
        }
        if lines.len() > MOST_LINES {
            // The last line stays, as it may name the target.
            lines.drain(MOST_LINES - 1..lines.len() - 1);
            lines[MOST_LINES - 2] += "…";
        }
        let [whole] = whole;
        self.entries.push(Entry { transitions, whole, lines });
    }

    pub(super) fn width(&self) -> f64 {
        let widest = self.lines().map(|line| display_width(line)).max();
        widest.map_or(0., |columns| columns as f64 * COLUMN_WIDTH + 2. * PADDING)
    }

    pub(super) fn height(&self) -> f64 {
        self.lines().count() as f64 * LINE_HEIGHT
    }

    fn lines(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().flat_map(|entry| &entry.lines)
    }
}

/// The sign of a node's kind, and its name. A long question is cut short.
pub fn heading(node: &Node) -> (&'static str, String) {
    let name = node.name.clone() + if node.keeps { " (keep)" } else { "" };
    match node.kind {
        Kind::Plain | Kind::Final => ("", name),
        Kind::Parallel => ("∥ ", name),
        Kind::History => ("H ", name),
        Kind::DeepHistory => ("H* ", name),
        Kind::Choice => match name.char_indices().nth(MOST_COLUMNS) {
            Some((end, _)) => ("◇ ", format!("{}…", &name[..end])),
            None => ("◇ ", name),
        },
    }
}

pub(super) fn name_width(node: &Node) -> f64 {
    let (mark, name) = heading(node);
    (display_width(mark) + display_width(&name)) as f64 * NAME_COLUMN_WIDTH + 4. * PADDING
}
