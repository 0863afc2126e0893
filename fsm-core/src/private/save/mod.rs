//! `#[fsm(serde)]`. The manual's page on saves gives the format.
//!
//! The macro describes a machine's parts through these traits, and all the reading, writing and
//! checking is here. Nothing is allocated, and no part relies on a format that describes itself.

mod aside;
mod kept;
mod read;
mod states;
mod text;
mod write;

pub use aside::Keeper;
pub use read::load;
pub use serde_core as serde;
pub use write::save;

use crate::{Machine, Stopwatch, Timer};
use serde::de::{Deserializer, MapAccess};
use serde::ser::{SerializeMap, Serializer};

const VERSION: u32 = 1;
const SECTIONS: [&str; 7] =
    ["version", "active", "fields", "timers", "elapsed", "histories", "kept"];

/// Something that exists while a state is active.
pub struct Part<S: 'static, T> {
    /// The state, or `None` for the machine's body.
    pub state: Option<S>,
    /// Its name in a save.
    pub key: &'static str,
    pub detail: T,
}

/// What a timer's slot can hold.
#[derive(Clone, Copy)]
pub enum Timing {
    /// It starts at this many nanoseconds, and runs for as long as its state is active.
    Running(u64),
    /// The same, but it may have fired already.
    Spendable(u64),
    /// One of those two, under a label. Its length may have been another when it was saved.
    Labelled { length: u64, can_be_spent: bool },
    /// User code gave its length.
    Computed,
    /// The period of the computed `every` in this slot.
    Period(usize),
    /// The count of a `when .. for`.
    Hold,
    /// The mark of a `done` that waits.
    Done,
}

/// What saving and loading both need.
pub trait Parts: Machine + Sized {
    /// With whether they hold a child, which no history keeps.
    const FIELDS: &'static [Part<Self::State, bool>];
    /// With their slots.
    const TIMERS: &'static [Part<Self::State, (usize, Timing)>];
    const STOPWATCHES: &'static [Part<Self::State, usize>];
    const KEEPERS: &'static [Keeper<Self::State>] = &[];

    /// A machine with nothing stored yet.
    fn blank() -> Self;
    /// Stores a leaf or parallel state as active, and ignores any other.
    fn place(&mut self, state: Self::State);
    /// A blank machine that is where a history was recorded, if it was.
    fn recall(&self, history: &str) -> Option<Self>;
    /// Records a history from where another machine is.
    fn remember(&mut self, history: &str, from: &Self);
    fn clocks(&self) -> (&[Timer], &[Stopwatch]);
    fn clocks_mut(&mut self) -> (&mut [Timer], &mut [Stopwatch]);
    fn is_poisoned(&self) -> bool;

    fn has(&self, state: Option<Self::State>) -> bool {
        state.is_none_or(|state| self.is_in(state))
    }

    /// Clears a history that keeps data, and drops its fields.
    fn forget(&mut self, _history: &str) {}

    /// Whether a history has the data of a state.
    fn is_aside(&self, state: Self::State) -> bool {
        aside::keeper_of(self, Some(state)).is_some()
    }
}

pub trait Save: Parts {
    fn save_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;

    fn save_kept<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([(); 0])
    }
}

pub trait Load<'de>: Parts {
    fn load_kept<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        kept::load_none(deserializer)
    }
}

/// The fields that a save has had so far. They may come before the states that they belong to.
pub trait Draft<'de, M> {
    fn load_field<A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error>;

    /// Gives the active states their fields, once those are known to be the ones that it has.
    fn fill(self, machine: &mut M);
}

impl<'de, M> Draft<'de, M> for () {
    fn load_field<A: MapAccess<'de>>(&mut self, _: &str, _: &mut A) -> Result<(), A::Error> {
        Ok(())
    }

    fn fill(self, _: &mut M) {}
}
