//! The patterns of arms and of `catch`, as far as one plainly matches all that another does.

use super::values::{flattened, is};
use fsm_chart::chart::{Binder, PatternFacts};
use fsm_chart::code::text;
use proc_macro2::{Delimiter, TokenTree};

/// A pattern of Rust's own, split at each `|` outside brackets. With none, it matches anything.
#[derive(Default)]
pub(super) struct Alternatives(Vec<Alternative>);

struct Alternative {
    /// What it matches: the variant's path if any payload will do, or else its whole text.
    key: String,
    /// The path before its payload, if it has one.
    variant: Option<String>,
}

/// The values that earlier patterns are sure to have taken.
#[derive(Default)]
pub(super) struct Taken<'a> {
    pub is_all: bool,
    keys: Vec<&'a str>,
}

impl Alternatives {
    pub fn of(pattern: &Binder) -> Self {
        if pattern.scan.is_irrefutable {
            return Self::default();
        }
        let trees = flattened(pattern.tokens.clone());
        let parts = trees.split(|tree| is(tree, '|')).filter(|trees| !trees.is_empty());
        Self(parts.map(Alternative::of).collect())
    }
}

impl Alternative {
    fn of(trees: &[TokenTree]) -> Self {
        let written = |trees: &[TokenTree]| text(&trees.iter().cloned().collect());
        // The name before an `@` does not change what is matched.
        let trees = trees.rsplit(|tree| is(tree, '@')).next().unwrap_or(trees);
        match trees {
            [path @ .., TokenTree::Group(payload)]
                if matches!(path.last(), Some(TokenTree::Ident(_)))
                    && payload.delimiter() != Delimiter::Bracket =>
            {
                let is_whole = PatternFacts::new(payload).is_irrefutable;
                let key = written(if is_whole { path } else { trees });
                Self { key, variant: Some(written(path)) }
            }
            _ => Self { key: written(trees), variant: None },
        }
    }
}

impl<'a> Taken<'a> {
    pub fn add(&mut self, pattern: &'a Alternatives) {
        self.is_all |= pattern.0.is_empty();
        self.keys.extend(pattern.0.iter().map(|it| it.key.as_str()));
    }

    /// Whether nothing is left for a pattern to match.
    pub fn covers(&self, pattern: &Alternatives) -> bool {
        let is_taken = |it: &Alternative| {
            self.keys.iter().any(|&key| key == it.key || Some(key) == it.variant.as_deref())
        };
        self.is_all || !pattern.0.is_empty() && pattern.0.iter().all(is_taken)
    }
}
