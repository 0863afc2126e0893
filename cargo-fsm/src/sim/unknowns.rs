//! All that a machine leaves to Rust, and the values that the user gives it.

use super::cast::{Cast, MemberId, Seat};
use super::effects::effects;
use super::forwarding::{self, Repertoire};
use super::guard::{Form, Guard, name_of};
use super::payload;
use super::piece::{Piece, fallible};
use super::query::Sight;
use super::term::Term;
use crate::error::{Error, Result};
use crate::suggest;
use crate::wording::printable;
use fsm_chart::chart::{Choice, Delay, TransitionId};
use quote::quote;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::time::Duration;

/// By the name of the unknown.
pub type Values = BTreeMap<String, Value>;

#[derive(Clone)]
pub enum Value {
    Truth(bool),
    Time(Duration),
    Term(Term),
}

pub struct Unknown {
    pub name: String,
    pub kind: Kind,
}

pub enum Kind {
    /// A part of a guard, a pattern's fitting, a `raise!` or `reset!` being reached, or a box's
    /// taking an event.
    Truth,
    Time,
    /// What a `match` looks at, with the patterns of its arms.
    Subject(Vec<Term>),
    /// The error that a piece of code ends in, with the transition that it is part of.
    Failure(Option<String>),
    /// The event that a forwarded one becomes for a child.
    Conversion(Repertoire),
    /// Parts joined by `&&` or `||`, which may be set as a whole.
    Joined,
    /// The opposite of the unknown with this name.
    Negation(String),
}

pub struct Unknowns {
    guards: HashMap<(MemberId, TransitionId), Guard>,
    pieces: HashMap<(MemberId, Piece), String>,
    /// That of each child.
    prefixes: Vec<String>,
    /// Those that are numbered come first.
    all: Vec<Unknown>,
}

impl Unknowns {
    pub fn new(cast: &Cast<'_>) -> Self {
        let prefixes = cast.ids().skip(1).map(|it| cast[it].prefix.clone()).collect();
        let mut unknowns =
            Self { guards: HashMap::new(), pieces: HashMap::new(), prefixes, all: Vec::new() };
        let mut all = Vec::new();
        for member in cast.ids() {
            let own = unknowns.add_member(cast, member).into_iter();
            all.extend(own.map(|(name, kind)| match kind {
                Kind::Negation(opposite) => {
                    (cast[member].qualify(&name), Kind::Negation(cast[member].qualify(&opposite)))
                }
                kind => (cast[member].qualify(&name), kind),
            }));
            let seats = cast.chart(member).runners().map(|state| Seat { member, state });
            all.extend(seats.flat_map(|seat| in_forwarding(cast, seat)));
        }
        unknowns.all = merge(all);
        unknowns.all.sort_by_key(|it| !it.kind.is_numbered());
        unknowns
    }

    /// Reads one machine's code, and gives its unknowns by the names that they have there.
    fn add_member(&mut self, cast: &Cast<'_>, member: MemberId) -> Vec<(String, Kind)> {
        let chart = cast.chart(member);
        let mut all = Vec::new();
        for id in chart.transition_ids() {
            let (transition, sight) = (&chart[id], Sight::new(cast, member, id));
            for pattern in transition.trigger.patterns() {
                if pattern.payload.as_ref().is_some_and(|it| payload::fits(it, None).is_none()) {
                    all.push((printable(&pattern.text()), Kind::Truth));
                }
            }
            let guard = transition.guard.as_ref().map(|guard| Guard::new(&guard.tokens, sight));
            all.extend(guard.iter().flat_map(in_guard));
            self.guards.extend(guard.map(|guard| ((member, id), guard)));
            let computed = transition.trigger.delay().and_then(Delay::code);
            all.extend(computed.map(|code| (name_of(&code.tokens), Kind::Time)));
            all.extend(transition.work.choice.iter().flat_map(|choice| in_choice(choice, sight)));
        }
        let hooks = chart.state_ids().flat_map(|id| {
            let frames = chart[id].frame_hooks.iter().map(|it| &it.block);
            chart[id].enter.iter().chain(&chart[id].exit).chain(frames).map(move |code| (code, id))
        });
        let blocks = chart.transitions.iter().flat_map(|it| {
            it.work.statements.iter().chain(&it.block).map(|code| (code, it.source))
        });
        let effects = hooks.chain(blocks).flat_map(|(block, state)| effects(block, state, chart));
        all.extend(effects.filter(|it| !it.is_certain).map(|it| (it.name, Kind::Truth)));
        for (piece, name) in fallible(chart) {
            let place = piece.place(chart).map(|place| cast[member].qualify(&place));
            self.pieces.insert((member, piece), cast[member].qualify(&name));
            all.push((name, Kind::Failure(place)));
        }
        all
    }

    pub fn guard(&self, member: MemberId, transition: TransitionId) -> Option<&Guard> {
        self.guards.get(&(member, transition))
    }

    /// The name of a piece of code, if it can fail.
    pub fn name_of_piece(&self, member: MemberId, piece: Piece) -> Option<&str> {
        self.pieces.get(&(member, piece)).map(String::as_str)
    }

    /// Those that may be asked for, in the order of their numbers.
    pub fn numbered(&self) -> impl Iterator<Item = &Unknown> {
        self.all.iter().filter(|it| it.kind.is_numbered())
    }

    pub fn names(&self) -> Vec<String> {
        self.numbered().map(|it| it.name.clone()).collect()
    }

    /// Finds one by its number, or its text however that is spaced. A child's may go without its
    /// prefix, if no other has that text.
    pub fn named(&self, text: &str) -> Result<&Unknown> {
        let find = |prefix: &str, text: &str| {
            let tidy = text.parse().map_or_else(|_| text.to_owned(), |tokens| name_of(&tokens));
            let is_meant = |name: &str| name == tidy || name == text;
            self.all.iter().find(|it| it.name.strip_prefix(prefix).is_some_and(is_meant))
        };
        let prefixed = || self.prefixes.iter().find_map(|it| find(it, text.strip_prefix(it)?));
        let numbered = || self.numbered().nth(text.parse::<usize>().ok()?.checked_sub(1)?);
        if let Some(found) = find("", text).or_else(prefixed).or_else(numbered) {
            return Ok(found);
        }
        match &self.prefixes.iter().filter_map(|it| find(it, text)).collect::<Vec<_>>()[..] {
            [] => Err(suggest::unknown("guard or duration", text, &self.names())),
            [only] => Ok(only),
            [first, second, ..] => Err(Error::new(format!("more than one child has `{text}`"))
                .help(format!("say which, as in `{}` or `{}`", first.name, second.name))),
        }
    }

    /// Reads `NAME = VALUE`, where the `=` may be left out.
    pub fn assignment(&self, text: &str) -> Result<(String, Value)> {
        let is_sign = |&at: &usize| {
            !text[..at].ends_with(['=', '!', '<', '>']) && !text[at + 1..].starts_with('=')
        };
        let signs = text.rmatch_indices('=').map(|(at, _)| at).filter(is_sign);
        let spaces = text.rmatch_indices(char::is_whitespace).map(|(at, _)| text.split_at(at));
        let cuts: Vec<_> = signs.map(|at| (&text[..at], &text[at + 1..])).chain(spaces).collect();
        // A guard such as `let Some(x) = y` has a sign of its own, and so has a value such as `1..=3`.
        let is_known = |(name, _): &&(&str, &str)| self.named(name.trim()).is_ok();
        let Some(&(name, value)) = cuts.iter().find(is_known).or(cuts.first()) else {
            return Err(Error::new(format!("`{text}` has no value"))
                .help("write `NAME = true`, `NAME = false` or `NAME = 2s`"));
        };
        let mut unknown = self.named(name.trim())?;
        let value = value.trim();
        let name = unknown.name.clone();
        match &unknown.kind {
            Kind::Time => return Ok((name, Value::Time(parse_duration(value)?))),
            Kind::Subject(patterns) => {
                return parse_subject(&name, value, patterns).map(|it| (name, it));
            }
            Kind::Failure(_) => return Ok((name, Value::Term(Term::typed(value)?))),
            Kind::Conversion(repertoire) => {
                return Ok((name, Value::Term(repertoire.read(value)?)));
            }
            Kind::Truth | Kind::Joined | Kind::Negation(_) => {}
        }
        let mut truth = parse_truth(value).ok_or_else(|| {
            Error::new(format!("`{}` is `true` or `false`, not `{value}`", unknown.name))
        })?;
        while let Kind::Negation(opposite) = &unknown.kind {
            (unknown, truth) = (self.named(opposite)?, !truth);
        }
        Ok((unknown.name.clone(), Value::Truth(truth)))
    }
}

impl Kind {
    fn is_numbered(&self) -> bool {
        !matches!(self, Self::Joined | Self::Negation(_))
    }
}

fn in_forwarding(cast: &Cast<'_>, seat: Seat) -> Vec<(String, Kind)> {
    let events = forwarding::passed_on(cast, seat).into_iter();
    let Some(repertoire) = Repertoire::of_child(cast, seat) else {
        return events.map(|it| (forwarding::taking_name(cast, seat, &it), Kind::Truth)).collect();
    };
    let names = events
        .filter(|event| forwarding::needs_conversion(cast, seat, event))
        .map(|event| forwarding::conversion_name(cast, seat, &event));
    names.map(|name| (name, Kind::Conversion(repertoire.clone()))).collect()
}

fn in_guard(guard: &Guard) -> Vec<(String, Kind)> {
    guard.parts().into_iter().filter_map(|part| Some((part.name.clone(), kind_of(part)?))).collect()
}

fn in_choice(choice: &Choice, sight: Sight<'_>) -> Vec<(String, Kind)> {
    match choice {
        Choice::Outcome(_) => Vec::new(),
        Choice::If { condition, branches, .. } => {
            let mut found = in_guard(&Guard::new(&condition.tokens, sight));
            found.extend(branches.iter().flat_map(|branch| in_choice(branch, sight)));
            found
        }
        Choice::Match { scrutinee, arms } => {
            let subject = Guard::new(&scrutinee.tokens, sight);
            let patterns = arms.iter().map(|arm| Term::written(&arm.pattern.tokens)).collect();
            let mut found = Vec::new();
            let is_known = match &subject.form {
                Form::Opaque(Some(expression)) => sight.is_state(expression),
                form => matches!(form, Form::In(_) | Form::Child(_)),
            };
            if !is_known {
                found.push((name_of(&scrutinee.tokens), Kind::Subject(patterns)));
            }
            for arm in arms {
                let guard = arm.guard.as_ref().map(|guard| Guard::new(&guard.tokens, sight));
                found.extend(guard.iter().flat_map(in_guard).chain(in_choice(&arm.choice, sight)));
            }
            found
        }
    }
}

/// One unknown for each name. Where several `match`es look at the same thing, it has all their patterns.
fn merge(found: Vec<(String, Kind)>) -> Vec<Unknown> {
    let (mut all, mut places) = (Vec::<Unknown>::new(), HashMap::new());
    for (name, kind) in found {
        let place = *places.entry(name.clone()).or_insert(all.len());
        match (all.get_mut(place).map(|it| &mut it.kind), kind) {
            (None, kind) => all.push(Unknown { name, kind }),
            (Some(Kind::Subject(known)), Kind::Subject(more)) => known.extend(more),
            _ => {}
        }
    }
    all
}

fn kind_of(part: &Guard) -> Option<Kind> {
    match &part.form {
        Form::Opaque(_) => Some(Kind::Truth),
        Form::Let(binding) => payload::compare(&binding.pat, None).is_none().then_some(Kind::Truth),
        Form::And(_) | Form::Or(_) => Some(Kind::Joined),
        Form::Not(inner) => kind_of(inner).map(|_| Kind::Negation(inner.name.clone())),
        Form::Constant(_) | Form::In(_) | Form::Child(_) => None,
    }
}

impl Value {
    /// The same as something that a pattern can be tried on.
    pub fn term(&self) -> Option<Term> {
        match self {
            Self::Truth(truth) => Some(Term::written(&quote!(#truth))),
            Self::Time(_) => None,
            Self::Term(term) => Some(term.clone()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => write!(formatter, "{truth}"),
            Self::Time(time) => write!(formatter, "{time:?}"),
            Self::Term(term) => write!(formatter, "{term}"),
        }
    }
}

pub fn parse_truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" => Some(true),
        "false" | "f" | "no" | "n" => Some(false),
        _ => None,
    }
}

/// Reads the value of what a `match` with these patterns looks at. A `bool` may be a guard as well.
pub fn parse_subject(name: &str, text: &str, patterns: &[Term]) -> Result<Value> {
    let is_bool = patterns.iter().any(|it| it.text.parse::<bool>().is_ok());
    if let Some(truth) = parse_truth(text).filter(|_| is_bool) {
        return Ok(Value::Truth(truth));
    }
    let value = Term::typed(text)?;
    if patterns.iter().all(|pattern| pattern.takes(&value) == Some(false)) {
        let texts: Vec<_> = patterns.iter().map(|it| it.text.clone()).collect();
        return Err(suggest::unknown(&format!("arm of `match {name}` for"), text, &texts));
    }
    Ok(Value::Term(value))
}

pub fn parse_duration(text: &str) -> Result<Duration> {
    humantime::parse_duration(&text.replace('_', "")).map_err(|cause| {
        let error = Error::new(format!("`{text}` is not a duration"));
        match (cause, text.parse::<f64>()) {
            (humantime::DurationError::NumberOverflow, _) => {
                error.help("it is too long, or finer than a nanosecond")
            }
            (_, Ok(0.0..)) => error.help(format!("give it a unit, as in `{text}s`")),
            _ => error.help("write one like `2s`, `1.5s`, `250ms`, `40us` or `2min`"),
        }
    })
}
