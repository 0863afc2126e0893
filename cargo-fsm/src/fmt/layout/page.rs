//! The text that is being written.
//!
//! Whitespace is owed until text follows it. So no line ends in a space, and a comment can still join
//! a line after the break that ends it was decided on.

use crate::fmt::lines::Lines;
use crate::fmt::style::Style;
use unicode_width::UnicodeWidthStr;

pub struct Page {
    pub text: String,
    style: Style,
    column: usize,
    indent: usize,
    /// The indentation of the next line, if the next text starts one.
    owed_break: Option<usize>,
    owes_blank: bool,
    owes_space: bool,
    /// Whether the line ends in a `//` comment, which would swallow whatever joined it.
    is_sealed: bool,
}

impl Page {
    /// In the middle of a line that has this indentation.
    pub fn new(indent: usize, style: Style) -> Self {
        Self {
            text: String::new(),
            style,
            column: indent,
            indent,
            owed_break: None,
            owes_blank: false,
            owes_space: false,
            is_sealed: false,
        }
    }

    /// Where the next text will start.
    pub fn column(&self) -> usize {
        self.owed_break.unwrap_or(self.column + usize::from(self.owes_space))
    }

    /// The indentation of the line that the next text will be on.
    pub fn indent(&self) -> usize {
        self.owed_break.unwrap_or(self.indent)
    }

    pub fn space(&mut self) {
        self.owes_space = true;
    }

    pub fn break_to(&mut self, indent: usize) {
        self.owed_break = Some(indent);
    }

    pub fn blank(&mut self) {
        self.owes_blank = true;
    }

    pub fn write(&mut self, text: &str) {
        if let Some(indent) = self.owed_break.take() {
            self.text += if self.owes_blank { "\n\n" } else { "\n" };
            self.text += &self.style.indentation(indent);
            (self.column, self.indent, self.is_sealed) = (indent, indent, false);
        } else if self.owes_space {
            self.text.push(' ');
            self.column += 1;
        }
        (self.owes_space, self.owes_blank) = (false, false);
        self.text += text;
        self.column += text.width();
    }

    /// Their margin is the indentation of the line on which they start.
    pub fn write_lines(&mut self, lines: &Lines) {
        let Some((first, rest)) = lines.0.split_first() else { return };
        self.write(&first.text);
        let margin = self.indent;
        for line in rest {
            match line.indent {
                Some(indent) if !line.text.is_empty() => self.break_to(margin + indent),
                _ => {
                    self.text.push('\n');
                    self.column = 0;
                }
            }
            self.write(&line.text);
        }
    }

    /// Writes a comment that ends its line. The next line has `indent`, unless a break is owed.
    pub fn end_line_with(&mut self, comment: &Lines, is_trailing: bool, indent: usize) {
        let next = self.owed_break.take().unwrap_or(indent);
        if is_trailing && !self.is_sealed && !self.owes_blank {
            self.space();
        } else {
            self.break_to(next);
        }
        self.write_lines(comment);
        self.is_sealed = comment.0.first().is_some_and(|it| it.text.starts_with("//"));
        self.break_to(next);
    }
}
