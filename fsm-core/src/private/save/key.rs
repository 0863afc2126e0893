//! The key of a timer, which says what is written in it.
//!
//! `State.'label every (1f0c55a2) if 9be0417c => A, B do 07d3aa61 #2 period`
//!
//! All but the state and the keyword may be missing. A number in hexadecimal is the fingerprint of some
//! of the user's code. The first version of the format had neither those nor labels.

use super::{Parts, names};

#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub state: &'a str,
    label: &'a str,
    pub keyword: &'a str,
    length: &'a str,
    /// The guard, or the condition of a `when`.
    pub test: &'a str,
    targets: &'a str,
    /// Its `try`, choice, blocks and arguments.
    action: &'a str,
    /// Which it is, of those whose keys are otherwise equal.
    pub number: usize,
    is_period: bool,
}

/// How sure it is that a timer in a save is one of the machine's. The greatest comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// All is the same but the expression for its length.
    NewLength,
    /// The length is the same, and so are this many of its test, targets and action.
    Edited(u8),
    /// It has only gained or lost a label.
    Relabelled,
    Same,
    SameLabel,
}

/// Takes off what follows a separator.
fn tail<'a>(rest: &mut &'a str, separator: &str) -> &'a str {
    let (before, after) = rest.split_once(separator).unwrap_or((rest, ""));
    *rest = before;
    after
}

impl<'a> Key<'a> {
    pub fn parse(key: &'a str) -> Self {
        let (state, key) = key.split_once('.').unwrap_or((key, ""));
        let mut rest = key.strip_suffix(" period").unwrap_or(key);
        let is_period = rest.len() < key.len();
        let number = tail(&mut rest, " #").parse().unwrap_or(1);
        let [action, targets, test] = [" do ", " => ", " if "].map(|it| tail(&mut rest, it));
        let (label, rest) =
            rest.split_once(' ').filter(|_| key.starts_with('\'')).unwrap_or(("", rest));
        let (keyword, length) = rest.split_once(' ').unwrap_or((rest, ""));
        Self { state, label, keyword, length, test, targets, action, number, is_period }
    }

    fn is_computed(&self) -> bool {
        self.length.starts_with('(')
    }

    fn is_of_kind(&self, other: &Key<'_>) -> bool {
        self.keyword == other.keyword && self.is_period == other.is_period
    }

    fn has_targets_of<M: Parts>(&self, now: &Key<'_>) -> bool {
        let (saved, now) = (self.targets.split(", "), now.targets.split(", "));
        saved.clone().count() == now.clone().count()
            && saved.zip(now).all(|(saved, now)| names::is_target::<M>(saved, now))
    }

    /// For a saved key and one of the same state now. There is none if they cannot be the same timer.
    pub fn likeness<M: Parts>(&self, now: &Key<'_>) -> Option<Likeness> {
        if !self.is_of_kind(now) {
            return None;
        }
        if !self.label.is_empty() && !now.label.is_empty() {
            return (self.label == now.label).then_some(Likeness::SameLabel);
        }
        let same @ [test, targets, action] =
            [self.test == now.test, self.has_targets_of::<M>(now), self.action == now.action];
        let is_whole = test && targets && action;
        match self.length == now.length {
            false => {
                (is_whole && self.is_computed() && now.is_computed()).then_some(Likeness::NewLength)
            }
            true if is_whole && self.label == now.label => Some(Likeness::Same),
            true if is_whole => Some(Likeness::Relabelled),
            // A count belongs to its condition, so its length alone shows nothing.
            true if self.keyword == "when" && !(test || targets && action) => None,
            true => Some(Likeness::Edited(same.into_iter().map(u8::from).sum())),
        }
    }

    /// Whether the first version of the format gave both the same key, but for its number.
    pub fn was_alike<M: Parts>(&self, now: &Key<'_>) -> bool {
        let literal = |key: &Key<'a>| if key.is_computed() { "" } else { key.length };
        let is_as_long = literal(self) == if now.is_computed() { "" } else { now.length };
        self.is_of_kind(now) && is_as_long && self.has_targets_of::<M>(now)
    }
}
