//! How wide a document is, if no line breaks in it.

use super::{Doc, Role, Seat};
use crate::fmt::rust::{Form, Pieces};
use std::ops::ControlFlow::{self, Break, Continue};
use unicode_width::UnicodeWidthStr;

/// The columns that the first line of a broken piece of Rust is taken to need. With too few, rustfmt
/// gives up.
const LEAST_ROOM: usize = 24;

/// How far to measure.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    End,
    /// The `{` of the first block or body.
    Body,
    /// The first place at which a line could break.
    Opening,
}

/// Why measuring ended early.
enum Stop {
    Reached,
    NeedsLines,
}

/// The width of some documents in a row, with `tail` if it gets to their end. It is `None` if a line
/// must break on the way, which never happens before an opening.
pub fn width(docs: &[Doc], until: Until, tail: usize, pieces: &Pieces) -> Option<usize> {
    let mut ruler = Ruler { until, pieces, width: 0 };
    match docs.iter().try_for_each(|doc| ruler.pass(doc)) {
        Continue(()) => Some(ruler.width + tail),
        Break(Stop::NeedsLines) if until != Until::Opening => None,
        Break(_) => Some(ruler.width),
    }
}

struct Ruler<'a> {
    until: Until,
    pieces: &'a Pieces,
    width: usize,
}

impl Ruler<'_> {
    fn pass(&mut self, doc: &Doc) -> ControlFlow<Stop> {
        match doc {
            Doc::Text(text) => self.text(Some(text)),
            Doc::Space | Doc::Settle => self.text(Some(" ")),
            Doc::Line => self.space_or_break(),
            Doc::Comma => self.text(Some(if self.until == Until::Opening { "," } else { "" })),
            Doc::Comment(lines, Seat::Inline) | Doc::Written(lines) => self.text(lines.single()),
            Doc::Break | Doc::Blank | Doc::Comment(..) => Break(Stop::NeedsLines),
            Doc::Rust(id) => {
                let piece = self.pieces.get(*id);
                if piece.form == Form::Block && self.until != Until::End {
                    self.width += if piece.flat.as_deref() == Some("{}") { 2 } else { 1 };
                    return Break(Stop::Reached);
                }
                if self.until == Until::Opening {
                    let flat = piece.flat.as_ref().map_or(LEAST_ROOM, |flat| flat.width());
                    self.width += flat.min(LEAST_ROOM);
                    return Break(Stop::Reached);
                }
                self.text(piece.flat.as_deref())
            }
            Doc::Sequence(parts) => parts.iter().try_for_each(|part| self.pass(part)),
            Doc::Group(inner) | Doc::Hang(inner) => self.pass(inner),
            Doc::Brackets(it) => {
                self.pass(&it.open)?;
                if !it.is_empty() {
                    self.opening()?;
                    if it.role == Role::Body && self.until == Until::Body {
                        return Break(Stop::Reached);
                    }
                }
                self.width += 2 * usize::from(it.is_padded());
                self.pass(&it.inside)?;
                self.pass(&it.end)?;
                self.text(Some(&it.close))
            }
            Doc::Clauses(start, clauses) => {
                self.pass(start)?;
                clauses.iter().try_for_each(|clause| {
                    self.space_or_break()?;
                    self.pass(&clause.before)?;
                    self.pass(&clause.doc)
                })
            }
        }
    }

    fn text(&mut self, line: Option<&str>) -> ControlFlow<Stop> {
        let Some(line) = line else { return Break(Stop::NeedsLines) };
        self.width += line.width();
        Continue(())
    }

    fn opening(&self) -> ControlFlow<Stop> {
        if self.until == Until::Opening { Break(Stop::Reached) } else { Continue(()) }
    }

    fn space_or_break(&mut self) -> ControlFlow<Stop> {
        self.opening()?;
        self.text(Some(" "))
    }
}
