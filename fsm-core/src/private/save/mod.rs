//! `#[fsm(serde)]`. The manual's page on saves gives the format.
//!
//! The macro describes a machine's parts through these traits, and all the reading, writing and
//! checking is here. Nothing is allocated, and no part relies on a format that describes itself.

mod aside;
mod check;
mod claims;
mod clocks;
mod dones;
mod fields;
mod kept;
mod key;
mod names;
mod parts;
mod probe;
mod read;
mod section;
mod states;
mod text;
mod variant;
mod write;

pub use kept::Variants;
pub use parts::*;
pub use read::read;
pub use serde_core as serde;
pub use write::save;

use super::Debts;
use crate::{Machine, Stopwatch, Timer};
use serde::de::Deserializer;
use serde::ser::{Serialize, Serializer};

/// What saving and loading both need.
#[diagnostic::on_unimplemented(
    message = "the child `{Self}` cannot be saved with its parent",
    label = "a machine with the option `serde` saves its children too",
    note = "put `#[fsm(serde)]` on the child"
)]
pub trait Parts: Machine + Sized {
    const FIELDS: &'static [Field<Self::State>] = &[];
    const TIMERS: &'static [Countdown<Self::State>] = &[];
    const STOPWATCHES: &'static [Age<Self::State>] = &[];
    const DONES: &'static [Listener<Self::State>] = &[];
    const DEBTORS: &'static [Debtor<Self::State>] = &[];
    const KEEPERS: &'static [Keeper<Self::State>] = &[];
    /// Each `was` of a state, and each of a history.
    const OLD_STATES: &'static [(&'static str, Self::State)] = &[];
    const OLD_HISTORIES: &'static [(&'static str, &'static str)] = &[];
    const FORGOTTEN: &'static [&'static str] = &[];

    /// The fields that a save has had so far. They may come before the states that they belong to.
    type Draft;

    fn draft() -> Self::Draft;
    /// A machine with nothing stored yet.
    fn blank() -> Self;
    /// Stores a leaf or parallel state as active, and ignores any other.
    fn place(&mut self, state: Self::State);
    /// A blank machine that is where a history was recorded, if it was.
    fn recall(&self, history: &str) -> Option<Self>;
    /// Records a history from where another machine is.
    fn remember(&mut self, history: &str, from: &Self);
    type Timer: clocks::Stored<Timer>;

    type Stopwatch: clocks::Stored<Stopwatch>;

    fn clocks(&self) -> (&[Self::Timer], &[Self::Stopwatch]);
    fn clocks_mut(&mut self) -> (&mut [Self::Timer], &mut [Self::Stopwatch]);
    fn debts(&self) -> &[Debts] {
        &[]
    }

    fn debts_mut(&mut self) -> &mut [Debts] {
        &mut []
    }

    fn is_poisoned(&self) -> bool;
    /// Gives the states their fields, for what was read by [`Means::Constants`].
    fn fill(loaded: Loaded<Self>) -> Self;

    fn has(&self, state: Option<Self::State>) -> bool {
        state.is_none_or(|state| self.is_in(state))
    }

    /// Clears a history that keeps data, and drops its fields.
    fn forget(&mut self, _history: &str) {}

    /// Whether a history has the data of a state.
    fn is_aside(&self, state: Self::State) -> bool {
        aside::keeper_of(self, Some(state)).is_some()
    }

    fn has_finished_child(&self, _state: Self::State) -> bool {
        false
    }

    /// The same before the child has been given to its state.
    fn drafts_finished_child(_draft: &Self::Draft, _state: Self::State) -> bool {
        false
    }

    /// Notes that the length of one of [`Self::TIMERS`] is to be evaluated.
    fn gain_timer(_draft: &mut Self::Draft, _timer: usize) {}
}

/// A save that has been read and found to fit. The machine has all but its fields and gained timers.
pub struct Loaded<M: Parts> {
    pub machine: M,
    pub draft: M::Draft,
}

/// [`Loaded`] as a path that begins with the child's name, which is where rustc then reports it.
#[diagnostic::on_unimplemented(
    message = "the child `{Self}` cannot be saved with its parent",
    label = "a machine with the option `serde` saves its children too",
    note = "put `#[fsm(serde)]` on the child"
)]
pub trait Nested {
    type Loaded;
}

#[diagnostic::do_not_recommend]
impl<M: Parts> Nested for M {
    type Loaded = Loaded<M>;
}

/// What there is to make up the parts that a save lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Means {
    Constants,
    Context,
}

/// What is shown each field that a machine has.
pub trait Sink {
    type Error;

    fn field<T: Serialize>(&mut self, key: &'static str, value: &T) -> Result<(), Self::Error>;
}

pub trait Save: Parts {
    fn save_fields<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;

    fn save_kept<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([(); 0])
    }

    fn save_variants<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([(); 0])
    }
}

#[diagnostic::on_unimplemented(
    message = "the child `{Self}` cannot be saved with its parent",
    label = "a machine with the option `serde` saves its children too",
    note = "put `#[fsm(serde)]` on the child"
)]
pub trait Load<'de>: Parts {
    fn read<D: Deserializer<'de>>(deserializer: D, means: Means) -> Result<Loaded<Self>, D::Error>;

    /// Reads one of [`Parts::FIELDS`].
    fn load_field<D: Deserializer<'de>>(
        _draft: &mut Self::Draft,
        _field: usize,
        _means: Means,
        _deserializer: D,
    ) -> Result<(), D::Error> {
        Ok(())
    }

    fn load_kept<D: Deserializer<'de>>(
        &mut self,
        _variants: Variants<'_>,
        deserializer: D,
    ) -> Result<(), D::Error> {
        kept::load_none(deserializer)
    }
}
