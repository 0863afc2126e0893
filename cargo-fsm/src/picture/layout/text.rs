//! The room that text takes in a monospaced font.

use super::geometry::Size;
use crate::picture::figure::{Kind, Node, Phrase, Voice};
use std::borrow::Cow;
use textwrap::{Options, WordSplitter, core::display_width};

pub const LINE_HEIGHT: f64 = 14.;
pub const NAME_HEIGHT: f64 = 22.;
/// Between a caption and the sides of its box.
pub const PADDING: f64 = 3.;
/// Between a name and the sides of its box.
pub const NAME_PADDING: f64 = 7.;
/// How far in a phrase's later lines start.
pub const INDENT: f64 = COLUMN_WIDTH;
/// The room of the control that folds a state.
pub const FOLD_WIDTH: f64 = 16.;

/// Common monospaced fonts advance by up to 0.61 of their size, which is 12 and 13 here.
const COLUMN_WIDTH: f64 = 7.3;
const NAME_COLUMN_WIDTH: f64 = 7.9;
/// The most columns in a line on an arrow, and in one under a name.
pub const LABEL_COLUMNS: usize = 24;
pub const LISTED_COLUMNS: usize = 34;
const MOST_LINES: usize = 5;

/// Some phrases, one under the other.
#[derive(Clone, Default)]
pub struct Caption {
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub phrase: Phrase,
    /// They may lack a part of the phrase.
    pub lines: Vec<String>,
}

impl Entry {
    pub(super) fn new(phrase: Phrase, columns: usize, may_abridge: bool) -> Self {
        let whole = [phrase.clauses.join(" ")];
        let clauses = if display_width(&whole[0]) <= columns { &whole } else { &*phrase.clauses };
        let lines = clauses.iter().flat_map(|clause| wrap(clause, columns));
        let mut lines: Vec<_> = lines.map(String::from).collect();
        if may_abridge && lines.len() > MOST_LINES {
            // The last line stays, as it may name the target.
            lines.drain(MOST_LINES - 1..lines.len() - 1);
            lines[MOST_LINES - 2] += "…";
        }
        if let Some(last) = lines.last_mut() {
            *last += &times(phrase.count);
        }
        Self { phrase, lines }
    }

    /// Each line, after how far in it starts.
    pub fn indented(&self) -> impl Iterator<Item = (f64, &str)> {
        let indent = |at| if at > 0 && self.phrase.voice != Voice::Doc { INDENT } else { 0. };
        self.lines.iter().enumerate().map(move |(at, line)| (indent(at), line.as_str()))
    }
}

impl Caption {
    /// With room under the last line, so that the border hides no underscore.
    pub(super) fn label_size(&self) -> Size {
        self.size().grown(0., 2.)
    }

    pub(super) fn size(&self) -> Size {
        let lines = self.entries.iter().flat_map(Entry::indented).map(|(indent, line)| Size {
            width: indent + display_width(line) as f64 * COLUMN_WIDTH + 2. * PADDING,
            height: LINE_HEIGHT,
        });
        lines.fold(Size::default(), Size::above)
    }
}

/// The sign of a node's kind, and its name with its count. A long question is cut short.
pub fn heading(node: &Node) -> (&'static str, String) {
    let name = node.name.clone() + &times(node.count);
    match node.kind {
        Kind::Parallel => ("∥ ", name),
        Kind::Choice if !name.is_empty() => match name.char_indices().nth(LABEL_COLUMNS) {
            Some((end, _)) => ("◇ ", format!("{}…", &name[..end])),
            None => ("◇ ", name),
        },
        _ => ("", name),
    }
}

fn times(count: Option<u64>) -> String {
    count.map(|count| format!(" ×{count}")).unwrap_or_default()
}

/// The room of a node's name and of what is listed under it.
pub(super) fn title_size(node: &Node, listed: &Caption, folds: bool) -> Size {
    let square = |side| Size { width: side, height: side };
    let name = match node.kind {
        Kind::Sheet => square(0.),
        Kind::Dot => square(8.),
        Kind::Fork => square(5.),
        Kind::Choice if node.name.is_empty() => square(16.),
        _ => {
            let (sign, name) = heading(node);
            let width = (display_width(sign) + display_width(&name)) as f64 * NAME_COLUMN_WIDTH;
            let control = if folds { FOLD_WIDTH } else { 0. };
            Size { width: control + width + 2. * NAME_PADDING, height: NAME_HEIGHT }
        }
    };
    if listed.entries.is_empty() {
        return name;
    }
    name.above(listed.size().grown(2. * (NAME_PADDING - PADDING), PADDING))
}

/// As few lines of about `width` columns as will do, and those of even length.
pub fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    // A word is broken only if it is far too long, as a sentence in Chinese is.
    let break_words = text.split(' ').any(|word| display_width(word) > width * 3 / 2);
    let lines_of = |width| {
        let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
        textwrap::wrap(text, options.break_words(break_words))
    };
    let fewest = lines_of(width);
    if fewest.len() == 1 {
        return fewest;
    }
    (width / 2..width).map(lines_of).find(|lines| lines.len() == fewest.len()).unwrap_or(fewest)
}
