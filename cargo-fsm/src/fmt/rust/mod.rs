//! The users' Rust, which goes to rustfmt many pieces at a time.

mod edition;
mod frame;
mod reset;
mod rustfmt;

pub use frame::{Form, Place};
pub use rustfmt::Rustfmt;

use super::lexed::Lexed;
use super::lines::Lines;
use super::same::is_same;
use crate::error::Result;
use frame::Frame;
use proc_macro2::Delimiter;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceId(usize);

/// The pieces of one file, and all that rustfmt has said of them.
#[derive(Default)]
pub struct Pieces {
    list: Vec<Piece>,
    ids: HashMap<(Form, Lines), PieceId>,
    /// What has been asked for since rustfmt last ran.
    wanted: Vec<(PieceId, Place)>,
}

pub struct Piece {
    pub form: Form,
    /// The piece on one line, if it may stand so. A block's has its braces.
    pub flat: Option<String>,
    /// As it was written, or as rustfmt has it with the most room.
    lines: Lines,
    placed: HashMap<Place, Lines>,
    is_refused: bool,
}

impl Pieces {
    /// Its form on one line is known after the next [`Self::fetch`].
    pub fn add(&mut self, form: Form, written: Lines) -> PieceId {
        *self.ids.entry((form, written.clone())).or_insert_with(|| {
            let id = PieceId(self.list.len());
            let placed = HashMap::new();
            self.list.push(Piece { form, flat: None, lines: written, placed, is_refused: false });
            self.wanted.push((id, Place::default()));
            id
        })
    }

    pub fn get(&self, id: PieceId) -> &Piece {
        &self.list[id.0]
    }

    /// The piece as rustfmt lays it out there. Until the next [`Self::fetch`], it is a stand-in.
    pub fn placed(&mut self, id: PieceId, place: Place) -> Lines {
        let piece = &mut self.list[id.0];
        if piece.is_refused {
            return piece.lines.clone();
        }
        let lines = piece.placed.entry(place).or_insert_with(|| {
            self.wanted.push((id, place));
            piece.lines.clone()
        });
        lines.clone()
    }

    /// Has rustfmt format all that is wanted. Says whether there was anything.
    pub fn fetch(&mut self, rustfmt: &Rustfmt) -> Result<bool> {
        let wanted = std::mem::take(&mut self.wanted);
        if !wanted.is_empty() {
            self.format(&wanted, rustfmt)?;
        }
        Ok(!wanted.is_empty())
    }

    fn format(&mut self, batch: &[(PieceId, Place)], rustfmt: &Rustfmt) -> Result<()> {
        let Some(results) = self.attempt(batch, rustfmt)? else {
            // One piece that is no Rust spoils the whole batch, and halving finds it.
            match batch {
                &[(id, place)] => self.list[id.0].learn(place, None),
                _ => {
                    let (first, second) = batch.split_at(batch.len() / 2);
                    self.format(first, rustfmt)?;
                    self.format(second, rustfmt)?;
                }
            }
            return Ok(());
        };
        for (&(id, place), result) in batch.iter().zip(results) {
            self.list[id.0].learn(place, result);
        }
        Ok(())
    }

    fn attempt(
        &self,
        batch: &[(PieceId, Place)],
        rustfmt: &Rustfmt,
    ) -> Result<Option<Vec<Option<Lines>>>> {
        let (mut frames, mut input) = (Vec::new(), String::new());
        for &(id, place) in batch {
            let (piece, frame) = (self.get(id), Frame::new(self.get(id).form, place));
            input += &frame.wrap(&piece.lines, rustfmt.style);
            frames.push(frame);
        }
        let output = rustfmt.format(&reset::tidy(input))?;
        let Some(output) = output.as_deref().and_then(Lexed::new) else { return Ok(None) };
        let items = output.tokens.iter().filter(|it| it.is_group(Delimiter::Brace));
        let results = frames.iter().zip(items);
        let results: Vec<_> =
            results.map(|(frame, item)| frame.unwrap(&output, item, rustfmt.style)).collect();
        Ok((results.len() == batch.len()).then_some(results))
    }
}

impl Piece {
    fn learn(&mut self, place: Place, formatted: Option<Lines>) {
        let formatted = formatted.map(|it| self.ended_as_written(it));
        let formatted = formatted.filter(|it| is_same(&enclosed(it), &enclosed(&self.lines)));
        if place == Place::default() {
            self.is_refused = formatted.is_none();
            // If rustfmt gives up where there is less room, it then leaves a tidy piece.
            self.lines = formatted.clone().unwrap_or_else(|| self.lines.clone());
            self.flat = self.on_one_line(&self.lines);
        }
        self.placed.extend(formatted.map(|it| (place, it)));
    }

    /// Takes back the `;` that rustfmt puts after the `return` in `do { return }`.
    fn ended_as_written(&self, mut formatted: Lines) -> Lines {
        let ends_in_semicolon = |lines: &Lines| {
            Lexed::new(&lines.text(0)).is_some_and(|it| {
                it.tokens
                    .last()
                    .is_some_and(|last| last.is_symbol(';') && last.range.end == it.text.len())
            })
        };
        let may_differ = formatted.0.last().is_some_and(|it| it.text.ends_with(';'));
        if may_differ && !ends_in_semicolon(&self.lines) && ends_in_semicolon(&formatted) {
            formatted.0.last_mut().and_then(|last| last.text.pop());
        }
        formatted
    }

    /// A block may stand on one line if it has one statement, or two of which the last has no `;`.
    fn on_one_line(&self, lines: &Lines) -> Option<String> {
        let text = match &lines.0[..] {
            _ if self.form != Form::Block => return lines.single().map(str::to_owned),
            [] => return Some("{}".to_owned()),
            [only] => only.text.clone(),
            [first, last]
                if !self.is_refused
                    && first.text.ends_with(';')
                    && last.indent == Some(0)
                    && !last.text.ends_with(';') =>
            {
                format!("{} {}", first.text, last.text)
            }
            _ => return None,
        };
        let comments = Lexed::new(&text)?.comments;
        let ends_line = |comment: &std::ops::Range<usize>| text[comment.clone()].starts_with("//");
        let is_allowed =
            comments.is_empty() || lines.0.len() == 1 && !comments.iter().any(ends_line);
        is_allowed.then(|| format!("{{ {text} }}"))
    }
}

fn enclosed(lines: &Lines) -> String {
    format!("{{\n{}\n}}", lines.text(0))
}
