//! Makes a piece of Rust into an item that rustfmt accepts, and cuts it out again.
//!
//! Nested modules put the piece at its indentation, and filler before it at its column. So rustfmt
//! has just the room that the piece will have in the machine.

use crate::fmt::lexed::{Lexed, Token, extent};
use crate::fmt::lines::Lines;
use crate::fmt::style::Style;
use proc_macro2::Delimiter;

/// What a piece is to Rust's grammar.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// What stands between the braces of a block.
    Block,
    Expr,
    /// One alternative of a pattern.
    Pattern,
    Type,
    Attribute,
    /// Parameters, with their angle brackets.
    Generics,
    /// One bound of a `where` clause.
    Predicate,
}

/// Where a piece starts. The default has the most room.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The indentation of its first line, in levels.
    pub level: usize,
    /// The columns of that line that other text takes, after the indentation.
    pub offset: usize,
}

pub struct Frame {
    form: Form,
    level: usize,
    /// What opens each pair of braces round the piece, outermost first.
    shells: Vec<&'static str>,
    lead: Filler,
    trail: Filler,
}

/// Text beside the piece, and how many tokens it has.
struct Filler(String, usize);

impl Frame {
    pub fn new(form: Form, Place { level, offset }: Place) -> Self {
        let filler = |text: &str, tokens| Filler(text.to_owned(), tokens);
        let name = |taken: usize| "x".repeat(offset.saturating_sub(taken).max(1));
        let (nothing, semicolon) = (filler("", 0), filler(";", 1));
        let (lead, trail) = match form {
            Form::Block => (filler("", 0), nothing),
            // Prefix operators make it an operand, and leave no place to break before it.
            Form::Expr => (Filler("*".repeat(offset.max(1)), offset.max(1)), semicolon),
            Form::Pattern if offset == 0 => (nothing, filler(" => {}", 3)),
            Form::Pattern => (Filler(format!("{} @ ", name(3)), 2), filler(" => {}", 3)),
            Form::Type => (Filler(format!("let {}: ", name(6)), 3), semicolon),
            Form::Attribute => (nothing, filler("\nstruct X;", 3)),
            Form::Generics => (Filler(format!("struct {}", name(7)), 2), semicolon),
            Form::Predicate => (filler("struct X where\n", 3), semicolon),
        };
        let level = level.max(if matches!(form, Form::Pattern | Form::Predicate) { 2 } else { 1 });
        let mut shells = vec!["mod m {"; level - 1];
        shells.push("fn f() {");
        // The arms of a `match` and the bounds of a `where` are indented once more.
        match form {
            Form::Pattern => {
                shells.remove(0);
                shells.push("match x {");
            }
            Form::Predicate => _ = shells.remove(0),
            _ => {}
        }
        Self { form, level, shells, lead, trail }
    }

    /// One item, which ends in braces.
    pub fn wrap(&self, piece: &Lines, style: Style) -> String {
        let margin = self.level * style.tab_spaces;
        let (open, close) = (self.shells.join("\n"), "}\n".repeat(self.shells.len()));
        let (Filler(lead, _), Filler(trail, _)) = (&self.lead, &self.trail);
        // Where rustfmt gives up it moves nothing, so the piece must be at its margin already.
        let start = format!("\n{lead}").replace('\n', &format!("\n{:margin$}", ""));
        format!("{open}{start}{}{trail}\n{close}", piece.text(margin))
    }

    /// The piece, from the braces of that item as rustfmt wrote them.
    pub fn unwrap(&self, output: &Lexed, mut braces: &Token, style: Style) -> Option<Lines> {
        for _ in 1..self.shells.len() {
            braces = braces.inside.last().filter(|it| it.is_group(Delimiter::Brace))?;
        }
        if self.form == Form::Block {
            return Some(Lines::inside(output, braces, style));
        }
        // `match_block_trailing_comma` adds one.
        let comma = usize::from(braces.inside.last()?.is_symbol(','));
        let end = braces.inside.len().checked_sub(self.trail.1 + comma)?;
        Some(Lines::cut(output, extent(braces.inside.get(self.lead.1..end)?)?, style))
    }
}
