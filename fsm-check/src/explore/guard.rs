//! The part of a guard that the active states decide.

use fsm_chart::chart::{Chart, Clause, StateId, unraw};
use fsm_chart::code::{Code, Intrinsic};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Words that start an expression which can hold `&&` or `||` outside brackets.
const LOOSE_KEYWORDS: [&str; 7] = ["if", "match", "while", "for", "break", "move", "async"];

/// Tells whether a state is active, if that is known.
pub(super) type IsIn<'a> = &'a dyn Fn(StateId) -> Option<bool>;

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

    /// Whether there is no guard, or it is `true`.
    pub fn is_open(&self) -> bool {
        matches!(self.formula, Formula::Constant(true))
    }

    /// Its value, if what is known of the active states decides it.
    pub fn value(&self, is_in: IsIn) -> Option<bool> {
        self.formula.value(is_in)
    }

    /// The first state of which it has to be known whether it is active.
    pub fn open_question(&self, is_in: IsIn) -> Option<StateId> {
        self.formula.open_question(is_in, self.is_fallible)
    }

    /// Whether it can end in an error, which even one with a known value may.
    pub fn may_fail(&self, is_in: IsIn) -> bool {
        self.is_fallible && self.formula.runs_unknown(is_in)
    }

    /// Whether the user's data can make it false, whichever states are active.
    pub fn can_refuse(&self) -> bool {
        self.formula.can_be(false)
    }
}

impl Formula {
    /// The parts of `&&` or `||`, and the value with which one of them decides the whole.
    fn parts(&self) -> (&[Self], bool) {
        match self {
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
            Self::Not(inner) => (std::slice::from_ref(inner), false),
            _ => (&[], false),
        }
    }

    /// Whether an unknown part is evaluated before a known one cuts the rest short.
    fn runs_unknown(&self, is_in: IsIn) -> bool {
        let (parts, decisive) = self.parts();
        for part in parts {
            if part.runs_unknown(is_in) {
                return true;
            } else if part.value(is_in) == Some(decisive) {
                break;
            }
        }
        matches!(self, Self::Unknown)
    }

    fn value(&self, is_in: IsIn) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::Unknown => return None,
            Self::Constant(value) => return Some(*value),
            Self::In(state) => return is_in(*state),
            Self::Not(inner) => return inner.value(is_in).map(|value| !value),
            _ => self.parts(),
        };
        let mut value = Some(!decisive);
        for part in parts {
            match part.value(is_in) {
                Some(part) if part == decisive => return Some(decisive),
                Some(_) => {}
                None => value = None,
            }
        }
        value
    }

    fn open_question(&self, is_in: IsIn, asks_all: bool) -> Option<StateId> {
        match self {
            Self::In(state) => is_in(*state).is_none().then_some(*state),
            _ if !asks_all && self.value(is_in).is_some() => None,
            _ => self.parts().0.iter().find_map(|part| part.open_question(is_in, asks_all)),
        }
    }

    fn can_be(&self, value: bool) -> bool {
        let (parts, decisive) = self.parts();
        match self {
            Self::Unknown => true,
            Self::Constant(constant) => *constant == value,
            Self::In(_) => false,
            Self::Not(inner) => inner.can_be(!value),
            _ if value == decisive => parts.iter().any(|part| part.can_be(value)),
            _ => parts.iter().all(|part| part.can_be(value)),
        }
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
