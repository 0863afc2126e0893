//! Where lines come from: a terminal, which can be asked questions, or a script, which cannot.

use super::script::Script;
use crate::error::{Error, Result};
use crate::output;
use crate::wording::printable;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdinLock};

pub enum Console {
    Terminal(Box<Editor<Vocabulary, DefaultHistory>>),
    Script(Script<StdinLock<'static>>),
    /// For a command that is done over: it gives the replies that were given then, and shows nothing.
    Repetition(VecDeque<String>),
}

pub enum Input {
    Line(String),
    /// A line of a script that is not UTF-8.
    Garbled,
    /// Ctrl-C.
    Cancel,
    End,
}

impl Console {
    /// At a terminal, Tab completes from `vocabulary`.
    pub fn open(vocabulary: Vec<String>) -> Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Script(Script::new(io::stdin().lock())));
        }
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut editor = Editor::with_config(config).map_err(terminal_failed)?;
        editor.set_helper(Some(Vocabulary(vocabulary)));
        Ok(Self::Terminal(Box::new(editor)))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// Whether there is anybody to ask for a value that is not set.
    pub fn can_answer(&self) -> bool {
        match self {
            Self::Terminal(_) => true,
            Self::Script(_) => false,
            Self::Repetition(replies) => !replies.is_empty(),
        }
    }

    pub fn print(&self, text: &str) -> Result<()> {
        if matches!(self, Self::Repetition(_)) { Ok(()) } else { output::print(text) }
    }

    /// The number of a script's latest line.
    pub fn line_number(&self) -> Option<usize> {
        match self {
            Self::Script(script) => Some(script.lines_read()),
            _ => None,
        }
    }

    /// The next line that is neither blank nor a comment. A script's is echoed, so that the output
    /// reads like a conversation at a terminal.
    pub fn read_command(&mut self) -> Result<Input> {
        loop {
            let input = self.read("> ")?;
            let Input::Line(line) = &input else { return Ok(input) };
            if line.is_empty() || line.starts_with('#') || line.starts_with("//") {
                continue;
            }
            match self {
                Self::Terminal(editor) => {
                    editor.add_history_entry(line).map_err(terminal_failed)?;
                }
                _ => self.print(&format!("\n> {}\n", printable(line)))?,
            }
            return Ok(input);
        }
    }

    /// One line, trimmed.
    pub fn read(&mut self, prompt: &str) -> Result<Input> {
        let line = match self {
            Self::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => return Ok(Input::Cancel),
                Err(ReadlineError::Eof) => return Ok(Input::End),
                Err(cause) => return Err(terminal_failed(cause)),
            },
            Self::Script(script) => match script.next_line()?.map(String::from_utf8) {
                Some(Ok(line)) => line,
                Some(Err(_)) => return Ok(Input::Garbled),
                None => return Ok(Input::End),
            },
            Self::Repetition(replies) => {
                return Ok(replies.pop_front().map_or(Input::End, Input::Line));
            }
        };
        Ok(Input::Line(line.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

fn terminal_failed(cause: ReadlineError) -> Error {
    match cause {
        ReadlineError::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => Error::new(format!("cannot read from the terminal: {cause}")),
    }
}

pub struct Vocabulary(Vec<String>);

impl Completer for Vocabulary {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        // A command's arguments are offered once its word is whole.
        let fits = |it: &&String| it.starts_with(typed) && it.contains(' ') == typed.contains(' ');
        Ok((0, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Vocabulary {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Vocabulary {}

impl rustyline::validate::Validator for Vocabulary {}

impl rustyline::Helper for Vocabulary {}
