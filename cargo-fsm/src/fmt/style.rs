//! The settings of rustfmt that also shape the machine round the Rust.

use super::lexed::Lexed;

#[derive(Clone, Copy)]
pub struct Style {
    pub max_width: usize,
    /// The columns in one level of indentation, and in a tab. It is never 0.
    pub tab_spaces: usize,
    pub hard_tabs: bool,
}

impl Style {
    /// The whitespace that reaches this column.
    pub fn indentation(self, columns: usize) -> String {
        let tabs = if self.hard_tabs { columns / self.tab_spaces } else { 0 };
        "\t".repeat(tabs) + &" ".repeat(columns - tabs * self.tab_spaces)
    }

    /// How many columns of whitespace a line starts with.
    pub fn indent_of(self, line: &str) -> usize {
        let leading = line.chars().take_while(|it| matches!(it, ' ' | '\t'));
        leading.map(|it| if it == '\t' { self.tab_spaces } else { 1 }).sum()
    }

    /// The indentation of the line that holds this offset. A break within a literal starts no line.
    pub fn indent_at(self, lexed: &Lexed, offset: usize) -> usize {
        let mut breaks = lexed.text[..offset].rmatch_indices('\n');
        let start = breaks.find(|&(at, _)| !lexed.is_verbatim(at)).map_or(0, |(at, _)| at + 1);
        self.indent_of(&lexed.text[start..])
    }
}
