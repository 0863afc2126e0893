//! The conditions of `#[cfg]` and `#[cfg_attr]`, and what is known of them.
//!
//! Only rustc can tell which flags are set, and only between one call of a macro and the next. So
//! [`Answers`] travel as a token before the machines, and [`read`](crate::read) reports in
//! [`Switches`] what they left open.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use std::fmt;

/// The most flags that the conditions of one machine may name.
pub const MAX_FLAGS: usize = 192;

/// What is either set or not, such as `test` or `feature = "cheats"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    /// Without `r#`.
    pub name: String,
    /// The string after `=`.
    pub value: Option<String>,
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.value.iter().try_for_each(|value| write!(formatter, " = {value:?}"))
    }
}

/// A condition. `true` and `false` are the empty lists.
#[derive(Clone, Debug)]
pub enum Predicate {
    /// A flag, with the user's tokens for it.
    Flag(Flag, TokenStream),
    /// `not(..)`.
    Not(Box<Predicate>),
    /// `all(..)`.
    All(Vec<Predicate>),
    /// `any(..)`.
    Any(Vec<Predicate>),
}

impl Predicate {
    /// Reads what stands in the parentheses of a `#[cfg]`.
    pub fn parse(tokens: TokenStream) -> Option<Self> {
        crate::syntax::parse_predicate(tokens)
    }

    /// Whether it holds, unless that depends on a flag that has no answer.
    pub fn value(&self, answers: &Answers) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::Flag(flag, _) => return answers.of(flag),
            Self::Not(inner) => return inner.value(answers).map(|holds| !holds),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let mut value = Some(!decisive);
        for part in parts {
            match part.value(answers) {
                Some(holds) if holds == decisive => return Some(decisive),
                Some(_) => {}
                None => value = None,
            }
        }
        value
    }

    /// Each mention of a flag, in written order.
    pub fn flags(&self) -> Vec<(&Flag, &TokenStream)> {
        match self {
            Self::Flag(flag, tokens) => vec![(flag, tokens)],
            Self::Not(inner) => inner.flags(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::flags).collect(),
        }
    }
}

/// What is known of the flags.
#[derive(Clone, Default)]
pub struct Answers {
    /// Whether each of these is set.
    pub known: Vec<(Flag, bool)>,
    /// Whether a machine that needs a further answer waits for it, unread. Otherwise every part
    /// whose condition is open is taken.
    pub can_ask: bool,
}

impl Answers {
    /// Whether the flag is set, if that is known.
    pub fn of(&self, flag: &Flag) -> Option<bool> {
        self.known.iter().find(|(known, _)| known == flag).map(|&(_, is_set)| is_set)
    }

    /// The token to put before the machines.
    pub fn token(&self) -> TokenStream {
        let known = self.known.iter().map(|(Flag { name, value }, is_set)| {
            let value = value.iter();
            quote!((#is_set #name #(#value)*))
        });
        let can_ask = self.can_ask;
        quote!([#can_ask #(#known)*])
    }

    /// The inverse of [`Self::token`].
    pub(crate) fn from_token(token: &TokenTree) -> Option<Self> {
        let (can_ask, known) = truth_and_rest(token, Delimiter::Bracket)?;
        let answer = |tree: TokenTree| {
            let (is_set, strings) = truth_and_rest(&tree, Delimiter::Parenthesis)?;
            let mut strings = strings.map(|tree| string(&tree));
            Some((Flag { name: strings.next()??, value: strings.next().flatten() }, is_set))
        };
        Some(Self { known: known.map(answer).collect::<Option<_>>()?, can_ask })
    }
}

/// What `#[cfg]` has made of one `fsm!`.
#[derive(Default)]
pub struct Switches {
    /// What was known.
    pub answers: Answers,
    /// The machines that have a part whose condition is open.
    pub undecided: Vec<Undecided>,
    /// The machines that are switched off as a whole.
    pub machines_off: Vec<Ident>,
}

/// A machine that depends on flags with no answer.
pub struct Undecided {
    /// As written.
    pub machine: TokenStream,
    /// For each such part, in written order, all that must hold for it to be there.
    pub conditions: Vec<Predicate>,
}

impl Undecided {
    /// The first mention of each flag that has no answer.
    pub fn questions(&self, answers: &Answers) -> Vec<(&Flag, &TokenStream)> {
        let mut questions: Vec<(&Flag, _)> = Vec::new();
        for (flag, tokens) in self.conditions.iter().flat_map(Predicate::flags) {
            if answers.of(flag).is_none() && questions.iter().all(|&(asked, _)| asked != flag) {
                questions.push((flag, tokens));
            }
        }
        questions
    }
}

/// The value of a string literal.
pub(crate) fn string(tree: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = tree else { return None };
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if string.suffix().is_empty() => Some(string.value()),
        _ => None,
    }
}

/// The `true` or `false` that a group starts with, and what follows.
fn truth_and_rest(
    tree: &TokenTree,
    delimiter: Delimiter,
) -> Option<(bool, proc_macro2::token_stream::IntoIter)> {
    let TokenTree::Group(group) = tree else { return None };
    let mut trees = (group.delimiter() == delimiter).then(|| group.stream().into_iter())?;
    let TokenTree::Ident(word) = trees.next()? else { return None };
    Some((word.to_string().parse().ok()?, trees))
}
