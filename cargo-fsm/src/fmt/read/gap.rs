//! The comments and blank lines between two tokens.

use super::Reader;
use crate::fmt::layout::{Doc, Seat};
use crate::fmt::lines::Lines;

/// Where a gap is, which decides the blank lines that it keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// Inside an item or an element of a list.
    Within,
    /// After an opening bracket.
    First,
    Between,
    /// Before a closing bracket.
    Last,
    /// In brackets that hold no token.
    Only,
}

impl Reader<'_> {
    /// Passes all up to this offset. A blank line needs a `Line` or a `Break` before the gap.
    pub(super) fn gap(&mut self, end: usize, gap: Gap) -> Doc {
        let (text, start) = (self.lexed.text, std::mem::replace(&mut self.passed, end));
        let comments = self.lexed.comments_in(&(start..end));
        // The whitespace before each comment, and after the last.
        let starts = [start].into_iter().chain(comments.iter().map(|it| it.end));
        let ends = comments.iter().map(|it| it.start).chain([end]);
        let breaks: Vec<_> =
            starts.zip(ends).map(|(a, b)| text[a..b].matches('\n').count()).collect();
        let last_break = breaks.iter().rposition(|&count| count > 0);
        let (is_first, is_last) =
            (matches!(gap, Gap::First | Gap::Only), matches!(gap, Gap::Last | Gap::Only));
        let mut docs = std::mem::take(&mut self.overtaken);
        let mut has_own_line = false;
        for (at, &count) in breaks.iter().enumerate() {
            let comment = comments.get(at);
            let is_edge = is_first && at == 0 || is_last && comment.is_none();
            if count > 1 && gap != Gap::Within && !is_edge {
                docs.push(Doc::Blank);
            }
            let Some(comment) = comment else { break };
            let lines = Lines::cut(self.lexed, comment.clone(), self.style);
            let is_doc = self.lexed.is_verbatim(comment.start);
            let ends_line = last_break.is_some_and(|it| it > at) || is_last && count > 0;
            if is_doc || ends_line || is_last && has_own_line {
                let seat = if is_doc || count > 0 { Seat::OwnLine } else { Seat::Trailing };
                has_own_line |= seat == Seat::OwnLine;
                docs.push(Doc::Comment(lines, seat));
                continue;
            }
            let follows_bracket = at == 0 && text[..start].ends_with(['(', '[', '<']);
            let clings = is_last || text[end..].starts_with([',', ';']);
            docs.extend((!follows_bracket).then_some(Doc::Space));
            docs.push(Doc::Comment(lines, Seat::Inline));
            docs.extend((!clings).then_some(Doc::Space));
        }
        Doc::Sequence(docs)
    }
}
