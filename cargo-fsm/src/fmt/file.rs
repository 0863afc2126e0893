//! Formats the invocations of one file, and leaves all other bytes as they are.

use super::lexed::Lexed;
use super::rust::{Pieces, Rustfmt};
use super::same::is_same;
use super::sites::{self, Site};
use super::{endings, layout, read};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::source::SourceFile;
use fsm_chart::Diagnostic;
use proc_macro2::TokenStream;
use std::ops::Range;
use std::rc::Rc;

/// The text is formatted until it stops changing. That takes two passes, one more for each `fsm!`
/// within another, and now and then one for rustfmt to change its mind.
const MAX_PASSES: usize = 12;

/// The invocations of a file, once their syntax has been checked.
pub struct Survey {
    file: Rc<SourceFile>,
    /// For each invocation, whether it is to be formatted.
    is_sound: Vec<bool>,
    pub problems: Vec<Problem>,
}

/// An invocation's brackets, and their new text.
struct Edit {
    range: Range<usize>,
    text: String,
}

enum Failure {
    /// rustfmt does not work.
    Tool(Error),
    /// What a check of the result has found.
    Defect(&'static str),
}

type Attempt<T> = std::result::Result<T, Failure>;

const BROKEN: Failure = Failure::Defect("would break its syntax");

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Tool(error)
    }
}

impl Survey {
    pub fn new(file: Rc<SourceFile>) -> Self {
        let mut survey =
            Self { file: Rc::clone(&file), is_sound: Vec::new(), problems: Vec::new() };
        // Most files are passed over here, which keeps a large package quick.
        if !file.text.contains("fsm") {
            return survey;
        }
        let tokens = file.tokens().unwrap_or_else(|problem| {
            survey.problems.push(*problem);
            TokenStream::new()
        });
        if tokens.is_empty() {
            return survey;
        }
        // All up to here lies in an invocation that has an error.
        let mut spoiled = 0;
        for site in sites::find(&Lexed::of(&file.text, tokens.clone()), tokens) {
            let errors = site.syntax_errors();
            if !errors.is_empty() {
                spoiled = spoiled.max(site.range.end);
            }
            survey.is_sound.push(site.range.start >= spoiled);
            survey.problems.extend(errors.into_iter().map(|it| Problem::new(&file, it, site.name)));
        }
        survey.problems.sort_by_key(Problem::offset);
        survey
    }

    pub fn has_work(&self) -> bool {
        self.is_sound.contains(&true)
    }

    /// The file's new text, which is known to have the same tokens and to be stable. If there is
    /// none, the problems say why.
    pub fn format(&mut self, rustfmt: &Rustfmt) -> Result<Option<String>> {
        let (name, text) = (self.file.name.clone(), &self.file.text);
        let refusal = if text.contains('\r') && !text.contains('\n') {
            Error::new(format!("the lines of `{name}` end in CR alone"))
                .help("end them with LF or CRLF")
        } else {
            match self.settle(rustfmt) {
                Ok(text) => return Ok(Some(text)),
                Err(Failure::Tool(error)) => return Err(error),
                Err(Failure::Defect(what)) => Error::new(format!(
                    "`{name}` is left alone, because formatting {what}"
                ))
                .help(
                    "this is a bug in `cargo fsm fmt`; `#[rustfmt::skip]` on the `fsm!` avoids it",
                ),
            }
        };
        self.problems.push(refusal.into());
        Ok(None)
    }

    fn settle(&mut self, rustfmt: &Rustfmt) -> Attempt<String> {
        let (mut text, mut pieces) = (self.file.text.clone(), Pieces::default());
        for _ in 0..MAX_PASSES {
            let edits = self.edits(&text, rustfmt, &mut pieces)?;
            if edits.is_empty() {
                return Ok(text);
            }
            for edit in edits.into_iter().rev() {
                if !is_same(&text[edit.range.clone()], &edit.text) {
                    return Err(Failure::Defect("would change its tokens or comments"));
                }
                text.replace_range(edit.range, &edit.text);
            }
        }
        Err(Failure::Defect("does not come to a stable result"))
    }

    /// One pass. The edits are in order, and none lies within another.
    fn edits(&mut self, text: &str, rustfmt: &Rustfmt, pieces: &mut Pieces) -> Attempt<Vec<Edit>> {
        let tokens: TokenStream = text.parse().map_err(|_| BROKEN)?;
        let (lexed, style) = (Lexed::of(text, tokens.clone()), rustfmt.style);
        let is_original = text == self.file.text;
        let mut drafts = Vec::new();
        for (at, site) in sites::find(&lexed, tokens).into_iter().enumerate() {
            if self.is_sound.get(at) != Some(&true) {
                continue;
            }
            if !is_original && !site.syntax_errors().is_empty() {
                return Err(BROKEN);
            }
            let indent = style.indent_at(&lexed, site.name.byte_range().start);
            let alone = " ".repeat(indent) + &endings::to_line_feeds(&text[site.range.clone()]);
            match Lexed::new(&alone).and_then(|it| read::read(&it, style, pieces)) {
                Some(doc) => drafts.push((site.range, indent, doc)),
                None if is_original => self.give_up(at, &site),
                None => return Err(BROKEN),
            }
        }
        // Where a piece of Rust goes depends on its width, and how it breaks on where it goes.
        pieces.fetch(rustfmt)?;
        let printed = loop {
            let each =
                drafts.iter().map(|(_, indent, doc)| layout::print(doc, *indent, style, pieces));
            let printed: Vec<_> = each.collect();
            if !pieces.fetch(rustfmt)? {
                break printed;
            }
        };
        let mut edits = Vec::<Edit>::new();
        for ((range, ..), new) in drafts.into_iter().zip(printed) {
            let old = &text[range.clone()];
            let ending = endings::first(&text[range.start..]).or(endings::first(text));
            let new = endings::restore(&new, old, ending.unwrap_or("\n")).ok_or(BROKEN)?;
            if new != old && edits.last().is_none_or(|outer| outer.range.end <= range.start) {
                edits.push(Edit { range, text: new });
            }
        }
        Ok(edits)
    }

    fn give_up(&mut self, at: usize, site: &Site) {
        self.is_sound[at] = false;
        let error = Diagnostic::error(site.name, "this `fsm!` has a part that cannot be read")
            .help("look for a syntax error in what `#[cfg]` switches off");
        self.problems.push(Problem::new(&self.file, error, site.name));
    }
}
