//! A machine as text with places at which its lines may break.

mod measure;
mod page;
mod print;

pub use print::print;

use super::lines::Lines;
use super::rust::PieceId;

pub enum Doc {
    Text(String),
    /// One space, unless a line ends there.
    Space,
    /// A space if its group is on one line, and otherwise a line break.
    Line,
    /// A line break, which keeps any group round it from standing on one line.
    Break,
    /// The same, with an empty line.
    Blank,
    /// A space, or a line break if what went before has left the line indented further.
    Settle,
    /// A trailing comma, which is there unless its group is on one line.
    Comma,
    Comment(Lines, Seat),
    /// Text that is only moved, and never formatted.
    Written(Lines),
    Rust(PieceId),
    Sequence(Vec<Doc>),
    /// On one line if it fits. Otherwise its own brackets and `Line`s all break.
    Group(Box<Doc>),
    /// Its breaks are indented once past the line on which it starts.
    Hang(Box<Doc>),
    Brackets(Box<Brackets>),
    /// A start, and parts that each go on the same line if they fit and otherwise hang below it.
    Clauses(Box<Doc>, Vec<Clause>),
}

/// Where a comment stands in its line.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    /// At the end of the line of the token before it.
    Trailing,
    OwnLine,
    /// Before a token on the same line.
    Inline,
}

pub struct Brackets {
    pub role: Role,
    pub open: Doc,
    pub inside: Doc,
    /// The comments before the closing bracket.
    pub end: Doc,
    pub close: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Such as `(a, b)`.
    List,
    /// Such as `{ a, b }`.
    SpacedList,
    /// Braces round items or outcomes, which break sooner than the line before them does.
    Body,
}

pub struct Clause {
    /// The comments before it.
    pub before: Doc,
    pub doc: Doc,
    /// Whether it starts a line of its own sooner than break in the middle of another.
    pub moves_whole: bool,
}

impl Doc {
    pub const NOTHING: Self = Self::Sequence(Vec::new());

    pub fn group(self) -> Self {
        Self::Group(Box::new(self))
    }

    pub fn hang(self) -> Self {
        Self::Hang(Box::new(self))
    }

    pub fn with_clauses(self, clauses: Vec<Clause>) -> Self {
        if clauses.is_empty() { self } else { Self::Clauses(Box::new(self), clauses) }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Sequence(parts) if parts.iter().all(Self::is_nothing))
    }
}

impl Brackets {
    fn is_empty(&self) -> bool {
        self.inside.is_nothing() && self.end.is_nothing()
    }

    /// Whether a space stands inside each bracket when both are on one line.
    fn is_padded(&self) -> bool {
        self.role != Role::List && !self.is_empty()
    }
}

impl<const N: usize> From<[Doc; N]> for Doc {
    fn from(parts: [Doc; N]) -> Self {
        Self::Sequence(parts.into())
    }
}
