//! A machine's structure, for code that lists or draws it.
//!
//! The macro emits it as one string, a row to a line and tabs between cells, since a constant of
//! structs would double the time that a large machine takes to compile. The rows are:
//!
//! ```text
//! choice              index    question   an answer for each outcome
//! parallel | final    state
//! run                 state    name, type and arguments
//! initial             state    targets
//! history | deep      state    targets    name
//! keep                state    name of the history
//! on | after | ..     state    targets    patterns or duration    guard    duration after `for`
//! ignore              index
//! label               index    name
//! ```
//!
//! An empty state is the machine's body, and empty cells at the end of a row are left out. An index is
//! that of a transition. Choices come first, so that it is known at compile time whether there are any.

use crate::State;
use core::fmt;
use core::marker::PhantomData;

/// How a state's children are active.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StateKind {
    /// One at a time, if it has any.
    Plain,
    /// All at once.
    Parallel,
    /// It has none, and entering it finishes its parent.
    Final,
}

/// A transition as written. Each outcome of a `match` or `if` is one, with the same trigger and guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition<S> {
    /// Its place in [`State::transitions`].
    pub index: usize,
    /// The state that it is written in, or `None` for the machine's body.
    pub source: Option<S>,
    /// Where it leads.
    pub targets: Targets<S>,
    /// What sets it off.
    pub trigger: Trigger,
    /// The text after `if`.
    pub guard: Option<&'static str>,
}

/// How a `match` or `if` leads to one of its outcomes. A choice inside another is part of the outer one.
///
/// It displays as its question and answer, such as `match roll: 1..=3` or `if cornered: else`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Arm {
    /// The [`index`](Transition::index) of the choice's first outcome. The others follow it.
    pub first: usize,
    /// The choice, such as `match brain.pick()` or `if cornered`.
    pub question: &'static str,
    /// The way to this outcome, such as `Move::Beam if *charged`, `then` or `Move::Run, else`.
    pub answer: &'static str,
}

/// What sets a transition off, with the text of its patterns, duration or condition.
///
/// It displays as it is written, such as `on Hit(damage)` or `when lost for 2s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// `on` or `ignore`.
    On(&'static str),
    /// `defer`, and the duration after `for`.
    Defer(&'static str, Option<&'static str>),
    /// `after`.
    After(&'static str),
    /// `every`.
    Every(&'static str),
    /// `when`, and the duration after `for`.
    When(&'static str, Option<&'static str>),
    /// `always`.
    Always,
    /// `done`.
    Done,
    /// A call of `goto`.
    Goto,
    /// `catch`.
    Catch(&'static str),
    /// `forward`, whose event the child has taken.
    Forward(&'static str),
    /// `await`, with any pattern and its `=` before the future.
    Await(&'static str),
}

/// A history as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct History<S> {
    /// Its name.
    pub name: &'static str,
    /// The state that it remembers, or `None` for the machine's body.
    pub parent: Option<S>,
    /// Whether it is a `deep history`.
    pub deep: bool,
    /// The targets after its `=>`.
    pub default: Targets<S>,
}

/// A state or history that a transition leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target<S> {
    /// A state.
    State(S),
    /// The history of this name.
    History(&'static str),
}

/// A list of targets, which may be empty. It displays as their names, joined by commas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Targets<S> {
    pub(crate) names: &'static str,
    state: PhantomData<S>,
}

impl<S: State> Transition<S> {
    /// Which outcome of a `match` or `if` it is, if it is one.
    ///
    /// This searches the text of the machine's choices. In a machine that has none it costs nothing.
    #[inline]
    pub fn arm(&self) -> Option<Arm> {
        if const { matches!(S::OUTLINE.as_bytes(), [b'c', b'h', ..]) } {
            arm(S::OUTLINE, self.index)
        } else {
            None
        }
    }

    /// The label of its timer, without the `'`. The outcomes of a choice share it.
    pub fn label(&self) -> Option<&'static str> {
        let timer = self.arm().map_or(self.index, |arm| arm.first);
        let mut labels = S::OUTLINE.lines().rev().map_while(|line| line.strip_prefix("label\t"));
        labels.find_map(|cells| {
            let (index, name) = cells.split_once('\t')?;
            (index.parse() == Ok(timer)).then_some(name)
        })
    }
}

impl<S> Targets<S> {
    #[inline]
    pub(crate) const fn new(names: &'static str) -> Self {
        Self { names, state: PhantomData }
    }

    /// Whether there is no target.
    pub const fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl<S: State> Targets<S> {
    /// The targets, in written order.
    pub fn iter(&self) -> impl Iterator<Item = Target<S>> + use<S> {
        self.names
            .split_terminator(", ")
            .map(|name| name.parse().map_or(Target::History(name), Target::State))
    }
}

impl<S> fmt::Display for Targets<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names)
    }
}

impl<S> fmt::Debug for Targets<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.names)
    }
}

impl fmt::Display for Arm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.question, self.answer)
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (keyword, subject, length) = match *self {
            Self::On(patterns) => ("on ", patterns, None),
            Self::Defer(patterns, length) => ("defer ", patterns, length),
            Self::After(length) => ("after ", length, None),
            Self::Every(length) => ("every ", length, None),
            Self::When(condition, length) => ("when ", condition, length),
            Self::Always => ("always", "", None),
            Self::Done => ("done", "", None),
            Self::Goto => ("goto", "", None),
            Self::Catch(pattern) => ("catch ", pattern, None),
            Self::Forward(patterns) => ("forward ", patterns, None),
            Self::Await(future) => ("await ", future, None),
        };
        write!(f, "{keyword}{subject}")?;
        length.map_or(Ok(()), |length| write!(f, " for {length}"))
    }
}

fn rows<S: State>() -> impl Iterator<Item = [&'static str; 6]> {
    S::OUTLINE.lines().map(|line| {
        let mut cells = line.split('\t');
        core::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// It is not generic, so that firmware with several machines has one copy.
fn arm(outline: &'static str, index: usize) -> Option<Arm> {
    outline.split('\n').map_while(|line| line.strip_prefix("choice\t")).find_map(|row| {
        let mut cells = row.split('\t');
        let (first, question) = (cells.next()?.parse().ok()?, cells.next()?);
        Some(Arm { first, question, answer: cells.nth(index.checked_sub(first)?)? })
    })
}

pub(crate) fn kind<S: State>(state: S) -> StateKind {
    let marked = rows::<S>().filter(|row| row[1] == state.name()).find_map(|row| match row[0] {
        "parallel" => Some(StateKind::Parallel),
        "final" => Some(StateKind::Final),
        _ => None,
    });
    marked.unwrap_or(StateKind::Plain)
}

pub(crate) fn initial<S: State>(within: Option<S>) -> Option<Targets<S>> {
    let name = within.map_or("", S::name);
    rows::<S>().find(|row| row[..2] == ["initial", name]).map(|row| Targets::new(row[2]))
}

/// What follows `run` in a state, such as `swing: Attack(body)`.
#[cfg(feature = "recorder")]
pub(crate) fn run<S: State>(state: S) -> Option<&'static str> {
    rows::<S>().find(|row| row[..2] == ["run", state.name()]).map(|row| row[2])
}

#[cfg(feature = "recorder")]
pub(crate) fn keeps<S: State>(history: &History<S>) -> bool {
    rows::<S>().any(|row| row[0] == "keep" && row[2] == history.name)
}

/// The indices of the transitions that are written `ignore`, in order.
pub(crate) fn ignores<S: State>() -> impl Iterator<Item = usize> {
    rows::<S>().filter(|row| row[0] == "ignore").filter_map(|row| row[1].parse().ok())
}

pub(crate) fn histories<S: State>() -> impl Iterator<Item = History<S>> {
    rows::<S>().filter(|row| matches!(row[0], "history" | "deep")).map(
        |[word, parent, default, name, ..]| History {
            name,
            parent: parent.parse().ok(),
            deep: word == "deep",
            default: Targets::new(default),
        },
    )
}

pub(crate) fn transitions<S: State>() -> impl Iterator<Item = Transition<S>> {
    let unless_empty = |cell: &'static str| Some(cell).filter(|cell| !cell.is_empty());
    let described =
        rows::<S>().filter_map(move |[word, source, targets, subject, guard, length]| {
            let trigger = match word {
                "on" => Trigger::On(subject),
                "defer" => Trigger::Defer(subject, unless_empty(length)),
                "after" => Trigger::After(subject),
                "every" => Trigger::Every(subject),
                "when" => Trigger::When(subject, unless_empty(length)),
                "always" => Trigger::Always,
                "done" => Trigger::Done,
                "goto" => Trigger::Goto,
                "catch" => Trigger::Catch(subject),
                "forward" => Trigger::Forward(subject),
                "await" => Trigger::Await(subject),
                _ => return None,
            };
            Some((source, targets, trigger, unless_empty(guard)))
        });
    described.enumerate().map(|(index, (source, targets, trigger, guard))| Transition {
        index,
        source: source.parse().ok(),
        targets: Targets::new(targets),
        trigger,
        guard,
    })
}
