//! The part of a guard that the active states decide.

use fsm_chart::chart::{Chart, StateId, unraw};
use fsm_chart::code::{Code, Intrinsic};
use fsm_chart::configuration::Configuration;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Words that start an expression which can hold `&&` or `||` outside brackets.
const LOOSE_KEYWORDS: [&str; 7] = ["if", "match", "while", "for", "break", "move", "async"];

/// A guard as a formula.
pub(super) enum Guard {
    /// It may be true or false.
    Unknown,
    Constant(bool),
    In(StateId),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

impl Guard {
    pub fn new(chart: &Chart, guard: Option<&Code>) -> Self {
        let Some(code) = guard else { return Self::Constant(true) };
        let has_known_part = code.uses(Intrinsic::IsIn) || code.has_bool_literal;
        if has_known_part && !code.flow.has_return {
            parse(chart, code.tokens.clone())
        } else {
            Self::Unknown
        }
    }

    /// Its value, if the active states decide it.
    pub fn value(&self, configuration: &Configuration) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::Unknown => return None,
            Self::Constant(value) => return Some(*value),
            Self::In(state) => return Some(configuration.is_active(*state)),
            Self::Not(inner) => return inner.value(configuration).map(|value| !value),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let mut value = Some(!decisive);
        for part in parts {
            match part.value(configuration) {
                Some(part) if part == decisive => return Some(decisive),
                Some(_) => {}
                None => value = None,
            }
        }
        value
    }
}

fn parse(chart: &Chart, tokens: TokenStream) -> Guard {
    let trees: Vec<_> = tokens.into_iter().collect();
    let is_loose = |tree: &TokenTree| match tree {
        TokenTree::Ident(word) => LOOSE_KEYWORDS.iter().any(|loose| word == loose),
        TokenTree::Punct(punct) => punct.as_char() == ';',
        _ => false,
    };
    if trees.iter().any(is_loose) {
        return Guard::Unknown;
    }
    let all =
        |trees| Guard::All(split(trees, '&').into_iter().map(|it| operand(chart, it)).collect());
    Guard::Any(split(&trees, '|').into_iter().map(all).collect())
}

/// Splits at each doubled `symbol` that follows an operand, so not at the `&&` of `a == &&b`.
fn split(trees: &[TokenTree], symbol: char) -> Vec<&[TokenTree]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, window) in trees.windows(3).enumerate() {
        let [before, TokenTree::Punct(first), TokenTree::Punct(second)] = window else { continue };
        let follows_operand = !matches!(before, TokenTree::Punct(it) if it.as_char() != '?');
        let is_doubled = first.as_char() == symbol
            && first.spacing() == Spacing::Joint
            && second.as_char() == symbol;
        if is_doubled && (follows_operand || symbol == '|') && at >= start {
            parts.push(&trees[start..=at]);
            start = at + 3;
        }
    }
    parts.push(&trees[start..]);
    parts
}

fn operand(chart: &Chart, trees: &[TokenTree]) -> Guard {
    let is_not = |tree: &&TokenTree| matches!(tree, TokenTree::Punct(it) if it.as_char() == '!');
    let negations = trees.iter().take_while(is_not).count();
    let plain = match &trees[negations..] {
        [TokenTree::Group(group)] if group.delimiter() != Delimiter::Bracket => {
            parse(chart, group.stream())
        }
        [TokenTree::Ident(word)] if word == "true" || word == "false" => {
            Guard::Constant(word == "true")
        }
        [TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(arguments)]
            if name == "is_in" && bang.as_char() == '!' =>
        {
            first_name(arguments.stream())
                .and_then(|name| chart.state_named(&name))
                .map_or(Guard::Unknown, Guard::In)
        }
        _ => Guard::Unknown,
    };
    if negations % 2 == 1 { Guard::Not(Box::new(plain)) } else { plain }
}

/// The name that some tokens start with, be it inside a fragment.
fn first_name(tokens: TokenStream) -> Option<String> {
    match tokens.into_iter().next()? {
        TokenTree::Ident(name) => Some(unraw(&name)),
        TokenTree::Group(fragment) => first_name(fragment.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => None,
    }
}
