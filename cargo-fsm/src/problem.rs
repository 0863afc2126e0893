//! An error or warning about the sources, and its layout for people.

use crate::error::Error;
use crate::output;
use crate::source::SourceFile;
use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use fsm_chart::Diagnostic;
use fsm_chart::diagnostic::Severity;
use fsm_chart::lint::Lint;
use proc_macro2::{LexError, Span};
use std::ops::Range;
use std::rc::Rc;

pub struct Problem {
    pub severity: Severity,
    pub lint: Option<Lint>,
    pub message: String,
    /// Where it is, unless it concerns no file's contents.
    pub site: Option<Site>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

/// Byte ranges in one file's text.
pub struct Site {
    pub file: Rc<SourceFile>,
    pub primary: Range<usize>,
    pub labels: Vec<(Range<usize>, String)>,
}

impl Problem {
    /// What points at none of the file's tokens is shown at `invocation`, as the compiler would.
    pub fn new(file: &Rc<SourceFile>, diagnostic: Diagnostic, invocation: Span) -> Self {
        let Diagnostic { severity, lint, span, message, labels, notes, help } = diagnostic;
        let range = |span: Span| invocation.join(span).map_or(invocation, |_| span).byte_range();
        let labels = labels.into_iter().map(|(span, text)| (range(span), text)).collect();
        let site = Some(Site { file: Rc::clone(file), primary: range(span), labels });
        Self { severity, lint, message, site, notes, help }
    }

    /// A file that cannot be cut into tokens.
    pub fn unlexable(file: &Rc<SourceFile>, error: &LexError) -> Self {
        let rest = &file.text[error.span().byte_range().start..];
        let cause = match rest.chars().next().unwrap_or(' ') {
            open @ ('(' | '[' | '{') => format!("this `{open}` is never closed"),
            close @ (')' | ']' | '}') => format!("this `{close}` does not match an open bracket"),
            '/' if rest.lines().next().is_some_and(|line| line.contains('\r')) => {
                "this comment holds a carriage return; end lines with LF or CRLF".to_owned()
            }
            '/' => "this comment is never closed".to_owned(),
            '"' | '\'' | 'r' | 'b' | 'c' => "this literal is malformed or never closed".to_owned(),
            other => format!("{other:?} does not start a Rust token"),
        };
        let diagnostic = Diagnostic::error(error.span(), cause)
            .note("the file is not valid Rust, so no machine in it was read");
        Self::new(file, diagnostic, error.span())
    }

    pub fn offset(&self) -> Option<usize> {
        self.site.as_ref().map(|site| site.primary.start)
    }

    /// Shows it on standard error.
    pub fn report(&self) {
        output::diagnose(&[self.layout()]);
        output::remark("");
    }

    pub fn layout(&self) -> Group<'_> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut title = level.primary_title(&self.message);
        if let Some(lint) = self.lint {
            title = title.id(lint.name());
        }
        Group::with_title(title)
            .elements(self.site.iter().map(|site| {
                let labels = site.labels.iter().map(|(range, text)| {
                    AnnotationKind::Context.span(range.clone()).label(text.as_str())
                });
                Snippet::source(&site.file.text)
                    .path(&site.file.name)
                    .annotation(AnnotationKind::Primary.span(site.primary.clone()))
                    .annotations(labels)
            }))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

impl From<Problem> for Error {
    fn from(Problem { message, site, help, .. }: Problem) -> Self {
        let place = site.map(|Site { file, primary, .. }| {
            format!("{}:{}: ", file.name, file.position(primary.start).line)
        });
        Self::Failed { message: place.unwrap_or_default() + &message, help }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (message, help) = match error {
            Error::Failed { message, help } => (message, help),
            Error::ClosedPipe => ("the output was closed".to_owned(), None),
        };
        Self { severity: Severity::Error, lint: None, message, site: None, notes: Vec::new(), help }
    }
}
