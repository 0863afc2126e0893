//! The part of a guard that the active states decide.

use fsm_chart::chart::{Chart, Clause, StateId, unraw};
use fsm_chart::code::{Code, Intrinsic};
use fsm_chart::configuration::Configuration;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Words that start an expression which can hold `&&` or `||` outside brackets.
const LOOSE_KEYWORDS: [&str; 7] = ["if", "match", "while", "for", "break", "move", "async"];

/// A guard, or the condition of a choice.
pub(super) struct Guard {
    formula: Formula,
    is_fallible: bool,
}

enum Formula {
    /// It may be true or false.
    Unknown,
    Constant(bool),
    In(StateId),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Guard {
    /// `clauses` are its parts, if it has a `let`.
    pub fn new(chart: &Chart, guard: Option<&Code>, clauses: &[Clause]) -> Self {
        let clause = |it: &Clause| match it.pattern {
            Some(_) => Formula::Unknown,
            None => parse(chart, it.value.tokens.clone()),
        };
        let has_known_part = |code: &Code| code.uses(Intrinsic::IsIn) || code.has_bool_literal;
        let formula = match guard {
            None => Formula::Constant(true),
            Some(code) if !has_known_part(code) || code.flow.has_return => Formula::Unknown,
            Some(code) if clauses.is_empty() => parse(chart, code.tokens.clone()),
            Some(_) => Formula::All(clauses.iter().map(clause).collect()),
        };
        Self { formula, is_fallible: guard.is_some_and(|code| code.flow.may_fail) }
    }

    /// Its value, if the active states decide it.
    pub fn value(&self, configuration: &Configuration) -> Option<bool> {
        self.formula.value(configuration)
    }

    /// Whether it can end in an error, which even one with a known value may.
    pub fn may_fail(&self, configuration: &Configuration) -> bool {
        self.is_fallible && self.formula.runs_unknown(configuration)
    }
}

impl Formula {
    /// Whether an unknown part is evaluated before a known one cuts the rest short.
    fn runs_unknown(&self, configuration: &Configuration) -> bool {
        let (parts, decisive) = match self {
            Self::Unknown => return true,
            Self::Constant(_) | Self::In(_) => return false,
            Self::Not(inner) => return inner.runs_unknown(configuration),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        for part in parts {
            if part.runs_unknown(configuration) {
                return true;
            } else if part.value(configuration) == Some(decisive) {
                break;
            }
        }
        false
    }

    fn value(&self, configuration: &Configuration) -> Option<bool> {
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

fn parse(chart: &Chart, tokens: TokenStream) -> Formula {
    let trees: Vec<_> = tokens.into_iter().collect();
    let is_loose = |tree: &TokenTree| match tree {
        TokenTree::Ident(word) => LOOSE_KEYWORDS.iter().any(|loose| word == loose),
        TokenTree::Punct(punct) => punct.as_char() == ';',
        _ => false,
    };
    if trees.iter().any(is_loose) {
        return Formula::Unknown;
    }
    let all =
        |trees| Formula::All(split(trees, '&').into_iter().map(|it| operand(chart, it)).collect());
    Formula::Any(split(&trees, '|').into_iter().map(all).collect())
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

fn operand(chart: &Chart, trees: &[TokenTree]) -> Formula {
    let is_not = |tree: &&TokenTree| matches!(tree, TokenTree::Punct(it) if it.as_char() == '!');
    let negations = trees.iter().take_while(is_not).count();
    let plain = match &trees[negations..] {
        [TokenTree::Group(group)] if group.delimiter() != Delimiter::Bracket => {
            parse(chart, group.stream())
        }
        [TokenTree::Ident(word)] if word == "true" || word == "false" => {
            Formula::Constant(word == "true")
        }
        [TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(arguments)]
            if name == "is_in" && bang.as_char() == '!' =>
        {
            first_name(arguments.stream())
                .and_then(|name| chart.state_named(&name))
                .map_or(Formula::Unknown, Formula::In)
        }
        _ => Formula::Unknown,
    };
    if negations % 2 == 1 { Formula::Not(Box::new(plain)) } else { plain }
}

/// The name that some tokens start with, be it inside a fragment.
fn first_name(tokens: TokenStream) -> Option<String> {
    match tokens.into_iter().next()? {
        TokenTree::Ident(name) => Some(unraw(&name)),
        TokenTree::Group(fragment) => first_name(fragment.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => None,
    }
}
