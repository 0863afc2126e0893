//! Decides where the lines break.

use super::measure::{Until, width};
use super::page::Page;
use super::{Brackets, Clause, Doc, Seat};
use crate::fmt::rust::{Form, PieceId, Pieces, Place};
use crate::fmt::style::Style;
use std::slice::from_ref;
use unicode_width::UnicodeWidthStr;

/// The text, starting within a line of this indentation. It is a draft if `pieces` has more to fetch.
pub fn print(doc: &Doc, indent: usize, style: Style, pieces: &mut Pieces) -> String {
    let mut printer = Printer { page: Page::new(indent, style), style, pieces };
    printer.print(doc, Room { indent, tail: 0, is_flat: false });
    printer.page.text
}

struct Printer<'a> {
    page: Page,
    style: Style,
    pieces: &'a mut Pieces,
}

#[derive(Clone, Copy)]
struct Room {
    /// Where a new line starts.
    indent: usize,
    /// The width of what must follow on the last line.
    tail: usize,
    /// Whether a group round it is on one line.
    is_flat: bool,
}

impl Printer<'_> {
    fn print(&mut self, doc: &Doc, room: Room) {
        let deeper = room.indent + self.style.tab_spaces;
        match doc {
            Doc::Text(text) => self.page.write(text),
            Doc::Space => self.page.space(),
            Doc::Line | Doc::Settle if room.is_flat => self.page.space(),
            Doc::Settle if self.page.indent() <= room.indent => self.page.space(),
            Doc::Line | Doc::Settle | Doc::Break => self.page.break_to(room.indent),
            Doc::Blank => self.page.blank(),
            Doc::Comma if room.is_flat => {}
            Doc::Comma => self.page.write(","),
            Doc::Comment(lines, Seat::Inline) | Doc::Written(lines) => self.page.write_lines(lines),
            Doc::Comment(lines, seat) => {
                self.page.end_line_with(lines, *seat == Seat::Trailing, deeper);
            }
            Doc::Rust(id) => self.rust(*id, room),
            Doc::Sequence(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    let tail = width(&parts[at + 1..], Until::Opening, room.tail, self.pieces);
                    self.print(part, Room { tail: tail.unwrap_or(0), ..room });
                }
            }
            Doc::Group(inner) => {
                let column = self.page.column();
                let is_flat = room.is_flat || self.fits(inner, column, Until::End, room.tail);
                self.print(inner, Room { is_flat, ..room });
            }
            Doc::Hang(inner) => {
                let indent = self.page.indent() + self.style.tab_spaces;
                self.print(inner, Room { indent, ..room });
            }
            Doc::Brackets(brackets) => self.brackets(brackets, room),
            Doc::Clauses(start, clauses) => self.clauses(start, clauses, room),
        }
    }

    fn fits(&self, doc: &Doc, column: usize, until: Until, tail: usize) -> bool {
        let width = width(from_ref(doc), until, tail, self.pieces);
        width.is_some_and(|width| column + width <= self.style.max_width)
    }

    fn brackets(&mut self, brackets: &Brackets, room: Room) {
        let room = Room { tail: 0, ..room };
        let deeper = room.indent + self.style.tab_spaces;
        let edge = |page: &mut Page, indent| {
            if !room.is_flat && !brackets.is_empty() {
                page.break_to(indent);
            } else if brackets.is_padded() {
                page.space();
            }
        };
        self.print(&brackets.open, room);
        edge(&mut self.page, deeper);
        self.print(&brackets.inside, Room { indent: deeper, ..room });
        self.print(&brackets.end, room);
        edge(&mut self.page, room.indent);
        self.page.write(&brackets.close);
    }

    fn clauses(&mut self, start: &Doc, clauses: &[Clause], room: Room) {
        let mut indent = self.page.indent();
        let below = indent + self.style.tab_spaces;
        self.print(start, Room { indent, tail: 0, ..room });
        // A line that hangs below the first takes only what fits on it whole.
        let mut needed = Until::Body;
        for (at, clause) in clauses.iter().enumerate() {
            let tail = if at + 1 == clauses.len() { room.tail } else { 0 };
            // After a part that ends on an indented line of its own, the next would be easy to miss.
            let ends_deeper = self.page.indent() > indent;
            if room.is_flat || !ends_deeper && self.stays(clause, needed, below, tail) {
                self.page.space();
            } else {
                self.page.break_to(below);
            }
            self.print(&clause.before, room);
            indent = self.page.indent();
            let is_whole = self.fits(&clause.doc, self.page.column(), Until::End, tail);
            needed = if indent >= below && is_whole { Until::End } else { Until::Body };
            self.print(&clause.doc, Room { indent, tail, ..room });
        }
    }

    /// Whether a clause goes on the line in hand, rather than on one that starts at `below`.
    fn stays(&self, clause: &Clause, needed: Until, below: usize, tail: usize) -> bool {
        let Some(comments) = width(from_ref(&clause.before), Until::End, 0, self.pieces) else {
            return false;
        };
        let fits = |column, until| self.fits(&clause.doc, column + comments, until, tail);
        let here = self.page.column() + 1;
        let may_split = needed == Until::Body && !clause.moves_whole;
        here <= below
            || fits(here, needed)
            || may_split && !fits(below, Until::Body) && fits(here, Until::Opening)
    }

    fn rust(&mut self, id: PieceId, room: Room) {
        let (piece, Style { max_width, tab_spaces, .. }) = (self.pieces.get(id), self.style);
        let end = piece.flat.as_ref().map(|flat| self.page.column() + flat.width());
        if let Some(flat) = &piece.flat
            && (room.is_flat || flat == "{}" || end.is_some_and(|it| it + room.tail <= max_width))
        {
            return self.page.write(flat);
        }
        if piece.form == Form::Block {
            let deeper = room.indent + tab_spaces;
            let place = Place { level: deeper.div_ceil(tab_spaces), offset: 0 };
            self.page.write("{");
            self.page.break_to(deeper);
            self.page.write_lines(&self.pieces.placed(id, place));
            self.page.break_to(room.indent);
            return self.page.write("}");
        }
        // If only its tail is too long, rustfmt must be told of that, or it would break nothing.
        let crowding = if end.is_some_and(|it| it <= max_width) { room.tail } else { 0 };
        let offset = self.page.column().saturating_sub(self.page.indent()) + crowding;
        let level = self.page.indent().div_ceil(tab_spaces);
        self.page
            .write_lines(&self.pieces.placed(id, Place { level, offset: offset.min(max_width) }));
    }
}
