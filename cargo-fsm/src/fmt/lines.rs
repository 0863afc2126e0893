//! A stretch of text that can be moved to another indentation.

use super::lexed::{Lexed, Token};
use super::style::Style;
use std::ops::Range;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Lines(pub Vec<Line>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line {
    /// Its columns past the margin. A line that starts within a literal has none, and never moves.
    pub indent: Option<usize>,
    pub text: String,
}

impl Lines {
    /// Some tokens or a comment, whose margin is the indentation of the line on which they start.
    pub fn cut(lexed: &Lexed, range: Range<usize>, style: Style) -> Self {
        let is_one_line = !lexed.text[range.clone()].contains('\n');
        let margin = if is_one_line { 0 } else { style.indent_at(lexed, range.start) };
        Self::split(lexed, range, style).less(margin)
    }

    /// What a block holds, whose margin is that of its outermost lines.
    pub fn inside(lexed: &Lexed, block: &Token, style: Style) -> Self {
        let mut lines = Self::split(lexed, block.interior(), style);
        let first = &mut lines.0[0];
        let mut margins = Vec::new();
        if !first.text.is_empty() {
            margins.push(style.indent_at(lexed, block.range.start) + style.tab_spaces);
        }
        let filled = lines.0[1..].iter().filter(|line| !line.text.is_empty());
        margins.extend(filled.filter_map(|line| line.indent));
        while lines.0.pop_if(|line| line.text.is_empty()).is_some() {}
        let blank = lines.0.iter().take_while(|line| line.text.is_empty()).count();
        lines.0.drain(..blank);
        lines.less(margins.into_iter().min().unwrap_or(0))
    }

    fn split(lexed: &Lexed, range: Range<usize>, style: Style) -> Self {
        let (mut lines, mut start) = (Vec::new(), range.start);
        for whole in lexed.text[range].split('\n') {
            let end = start + whole.len();
            let ends_verbatim = !whole.is_empty() && lexed.is_verbatim(end - 1);
            let text = if ends_verbatim { whole } else { whole.trim_end() };
            let (indent, text) = match lines.is_empty() {
                true => (Some(0), text.trim_start()),
                false if lexed.is_verbatim(start - 1) => (None, text),
                false => (Some(style.indent_of(text)), text.trim_start()),
            };
            lines.push(Line { indent, text: text.to_owned() });
            start = end + 1;
        }
        Self(lines)
    }

    fn less(mut self, margin: usize) -> Self {
        for line in &mut self.0 {
            line.indent = line.indent.map(|indent| indent.saturating_sub(margin));
        }
        if let Some(first) = self.0.first_mut() {
            first.indent = Some(0);
        }
        self
    }

    /// Its text, if it has no line break.
    pub fn single(&self) -> Option<&str> {
        match &self.0[..] {
            [] => Some(""),
            [only] => Some(&only.text),
            _ => None,
        }
    }

    /// With spaces up to this margin before each line but the first.
    pub fn text(&self, margin: usize) -> String {
        let lines = self.0.iter().enumerate().map(|(at, line)| match line.indent {
            Some(indent) if at > 0 && !line.text.is_empty() => {
                " ".repeat(margin + indent) + &line.text
            }
            _ => line.text.clone(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}
