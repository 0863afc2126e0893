//! The user's Rust, kept as raw tokens so that editors can complete it while it is unfinished.
//!
//! Each piece is scanned once, and all that later stages know of it is kept in its [`Code`]. `survey`
//! fetches the tokens from the compiler, `expr` and `extent` are the grammar, and `scan` follows that
//! grammar through the code.

pub(crate) mod chain;
mod constant;
mod declarations;
mod expr;
pub(crate) mod extent;
mod flow;
mod format;
mod fragment;
mod intrinsic;
mod macros;
mod pattern;
mod rewrite;
mod scan;
mod survey;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod token;
mod variables;

pub(crate) use expr::expr_end;
pub use extent::{signature_length, type_length};
pub use flow::{Exits, Flow, Return, Returned};
pub(crate) use fragment::reassemble;
pub(crate) use intrinsic::label_in;
pub use intrinsic::{Call, Intrinsic, Runs};
pub use pattern::{Binding, PatternFacts};
pub use text::{text, type_text};

use flow::Nesting;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use std::ops::Range;
use survey::Survey;
use token::{Kind, Token};
use variables::{Certainty, Mention};

/// The most tokens that a constant may have and still be worth pasting many times.
const LARGEST_CONSTANT: usize = 16;

/// A guard, block, argument, default or duration, with what one scan of its tokens shows.
#[derive(Clone)]
pub struct Code {
    /// The tokens as written.
    pub tokens: TokenStream,
    /// Its first token.
    pub span: Span,
    /// Its uses of `raise!` and the other intrinsics, in written order.
    pub calls: Vec<Call>,
    /// How it can end.
    pub flow: Flow,
    /// Where it surely can end early.
    pub exits: Exits,
    /// Whether it has a `move` closure or block.
    pub captures_by_move: bool,
    /// Whether it has `true` or `false` anywhere.
    pub has_bool_literal: bool,
    /// Whether it has an attribute, which may switch a part of it off.
    pub has_attribute: bool,
    /// What each `reset!` names that is no timer's label, as far as those are known.
    pub(crate) other_labels: Box<[Ident]>,
    returns: Box<[Return]>,
    size: usize,
    shape: Shape,
    mentions: Vec<Mention>,
    /// The positions of what [`Self::rewrite`] wraps, outermost first.
    raising_moves: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Shape {
    Constant,
    LoneName,
    Other,
}

impl Code {
    /// Scans a piece of user code.
    pub fn new(tokens: TokenStream) -> Self {
        Self::scanned(tokens, &[])
    }

    /// The same code in a machine whose timers have these labels, which decide what `reset!` means.
    pub(crate) fn with_labels(self, labels: &[String]) -> Self {
        if !self.other_labels.is_empty() && !labels.is_empty() {
            Self::scanned(self.tokens, labels)
        } else {
            self
        }
    }

    /// The same code in a place where it is allowed to end in an error.
    pub(crate) fn allow_failure(&mut self) {
        self.flow.may_fail = self.flow.could_fail;
        if self.flow.may_fail {
            may_be_skipped(&mut self.calls);
        }
    }

    fn scanned(tokens: TokenStream, labels: &[String]) -> Self {
        let mut survey = Survey { labels, ..Survey::default() };
        let fetched = survey.fetch(tokens.clone(), Nesting::default());
        let scan = scan::scan(&fetched, &mut survey.calls, survey.flow.is_straight(), None);
        // Only the grammar can tell some uses of `?` from a macro's sigil.
        if scan.exits.question.is_some() {
            survey.flow.needs_body = true;
            may_be_skipped(&mut survey.calls);
        }
        Self {
            tokens,
            span: fetched.first().map_or_else(Span::call_site, |first| first.tree.span()),
            flow: survey.flow,
            exits: scan.exits,
            captures_by_move: survey.moves > 0,
            has_bool_literal: survey.has_bool_literal,
            has_attribute: survey.has_attribute,
            size: survey.size,
            shape: Shape::of(&fetched, survey.size),
            mentions: scan.mentions,
            raising_moves: rewrite::raising_moves(scan.moves, &survey),
            calls: survey.calls,
            returns: survey.returns.into(),
            other_labels: survey.other_labels.into(),
        }
    }

    /// Whether it might use an outer variable of this unrawed name, in a format string too.
    ///
    /// It is never false of a variable that is used. It is false where the name is only a word in a
    /// string, a member, a label or a part of a path, or is hidden by a plain `let`.
    pub fn mentions(&self, name: &str) -> bool {
        self.has_mention(name, &|_| true)
    }

    /// Its first use of an outer variable of this name, for callers to whom one too many is worse than one
    /// too few. A name that a pattern or a closure of its own binds anew does not count.
    pub fn use_of(&self, name: &str) -> Option<Span> {
        self.mentions.iter().filter(|it| it.name == name).find_map(|it| it.free)
    }

    /// Whether rustc's `unused_variables` is sure not to fire for an outer variable of this name.
    ///
    /// Tokens cannot show that a function never returns. A use after the call of one counts here,
    /// though rustc calls it unreachable.
    pub fn surely_uses(&self, name: &str) -> bool {
        self.has_mention(name, &|it| matches!(it.certainty, Certainty::Surely))
    }

    /// [`Self::surely_uses`], for a variable that is known to be a reference. `name.field = 1` uses
    /// a reference, but not a value.
    pub fn surely_uses_reference(&self, name: &str) -> bool {
        self.has_mention(name, &|it| !matches!(it.certainty, Certainty::Maybe))
    }

    /// Whether it might move, rather than reborrow, a reference of this name.
    pub fn may_move(&self, name: &str) -> bool {
        self.has_mention(name, &|it| self.captures_by_move || !it.is_place)
    }

    /// Whether it is short, reads no variable, has no effect and cannot panic, so that it may be
    /// pasted many times or evaluated early.
    ///
    /// That holds of literals, of paths that start with a capital or have `::`, and of tuples and
    /// arrays of those.
    pub fn is_constant(&self) -> bool {
        matches!(self.shape, Shape::Constant)
    }

    /// The unrawed name, if it is nothing but one variable. A name with a capital is a constant.
    pub fn lone_name(&self) -> Option<&str> {
        match (self.shape, self.mentions.as_slice()) {
            (Shape::LoneName, [only]) => Some(&only.name),
            _ => None,
        }
    }

    /// How many tokens it has at any depth, with one for each pair of brackets.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Its calls of one intrinsic.
    pub fn calls_of(&self, intrinsic: Intrinsic) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.intrinsic == intrinsic)
    }

    /// Whether it calls this intrinsic.
    pub fn uses(&self, intrinsic: Intrinsic) -> bool {
        self.calls_of(intrinsic).next().is_some()
    }

    fn has_mention(&self, name: &str, counts: &dyn Fn(&Mention) -> bool) -> bool {
        self.mentions.iter().any(|it| it.name == name && counts(it) && !it.is_hidden())
    }
}

impl Shape {
    fn of(tokens: &[Token], size: usize) -> Self {
        match tokens {
            _ if size > LARGEST_CONSTANT => Self::Other,
            _ if constant::is_constant(tokens) => Self::Constant,
            [only] if matches!(only.unwrapped().kind, Kind::Name) => Self::LoneName,
            _ => Self::Other,
        }
    }
}

fn may_be_skipped(calls: &mut [Call]) {
    for call in calls.iter_mut().filter(|call| call.runs == Runs::Once) {
        call.runs = Runs::AtMostOnce;
    }
}

fn is_punct(tree: Option<&TokenTree>, symbol: char) -> bool {
    matches!(tree, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}
