//! The uses of outer variables in a piece of code, and the bindings of its own that shadow them.

use super::token::Token;
use proc_macro2::Span;

/// A name that may be an outer variable.
#[derive(Clone)]
pub(super) struct Mention {
    pub name: String,
    pub certainty: Certainty,
    /// It is written `name.` or `*name`, or in a format string, none of which moves a reference.
    pub is_place: bool,
    /// Its token, unless it stands in a pattern, or a pattern in scope plainly binds its name.
    pub free: Option<Span>,
    /// Its own span, and that of the plain `let` of the same name that is in scope.
    hidden: Option<(Span, Span)>,
}

/// Whether rustc counts a mention as a use of the outer variable.
#[derive(Clone, Copy)]
pub(super) enum Certainty {
    Maybe,
    /// It is only assigned through, as in `name.field = 1`, which is no use of an owned value.
    IfReference,
    Surely,
}

impl Mention {
    /// Whether it surely means a variable of the code's own.
    ///
    /// A `let` hides only names of the same hygiene, and a user's macro can mix several. Stable Rust
    /// compares spans only through their `Debug` text, which is slow, so this is left until asked.
    pub fn is_hidden(&self) -> bool {
        self.hidden.is_some_and(|(used, declared)| {
            format!("{used:?}") == format!("{:?}", used.resolved_at(declared))
        })
    }
}

/// How a binding bears on later uses of its name.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// It is not in scope yet, like the first `x` of `if let Some(x) = x`.
    Pending { is_likely: bool },
    /// It may take them.
    Maybe,
    /// It takes them, unless its pattern names a constant or has another hygiene.
    Likely,
    /// It takes them.
    Hides,
}

#[derive(Default)]
pub(super) struct Variables<'a> {
    pub mentions: Vec<Mention>,
    /// The bindings in scope, the innermost last.
    bindings: Vec<(&'a Token, Reach)>,
}

/// How far the mentions and the bindings had come at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    mentions: usize,
    bindings: usize,
}

impl<'a> Variables<'a> {
    pub fn mark(&self) -> Mark {
        Mark { mentions: self.mentions.len(), bindings: self.bindings.len() }
    }

    pub fn mention(&mut self, name: &str, span: Span, mut certainty: Certainty, is_place: bool) {
        let (mut hidden, mut free) = (None, Some(span));
        for (binding, reach) in &self.bindings {
            if !matches!(reach, Reach::Pending { .. }) && binding.name() == name {
                certainty = Certainty::Maybe;
                free = free.filter(|_| matches!(reach, Reach::Maybe));
                if matches!(reach, Reach::Hides) {
                    hidden = Some((span, binding.tree.span()));
                }
            }
        }
        self.mentions.push(Mention { name: name.to_owned(), certainty, is_place, free, hidden });
    }

    pub fn bind(&mut self, name: &'a Token, reach: Reach) {
        self.bindings.push((name, reach));
    }

    /// Brings the pending bindings since the mark into scope.
    pub fn admit(&mut self, since: Mark) {
        for (_, reach) in &mut self.bindings[since.bindings..] {
            if let Reach::Pending { is_likely } = *reach {
                *reach = if is_likely { Reach::Likely } else { Reach::Maybe };
            }
        }
    }

    /// Ends the scope of the bindings since the mark.
    pub fn unbind(&mut self, since: Mark) {
        self.bindings.truncate(since.bindings);
    }

    /// Notes that the mentions since the mark are the names of a pattern.
    pub fn lie_in_pattern(&mut self, since: Mark) {
        self.mentions[since.mentions..].iter_mut().for_each(|mention| mention.free = None);
    }

    /// Takes back the certainty of the mentions between two marks.
    pub fn doubt(&mut self, from: Mark, to: Mark) {
        for mention in &mut self.mentions[from.mentions..to.mentions] {
            mention.certainty = Certainty::Maybe;
        }
    }

    /// Takes account of an assignment to the first name since the mark, or through it.
    pub fn assign(&mut self, since: Mark, is_through: bool) {
        let mention = &mut self.mentions[since.mentions];
        mention.certainty = match mention.certainty {
            Certainty::Surely if is_through => Certainty::IfReference,
            _ => Certainty::Maybe,
        };
    }
}
