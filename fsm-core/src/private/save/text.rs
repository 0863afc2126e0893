//! Reading names without keeping them.

use core::fmt;
use serde_core::de::{DeserializeSeed, Deserializer, Error, Unexpected, Visitor};

/// Reads a string and looks it up. One that is not found is an error that names it.
pub(super) struct Name<F> {
    /// What it should be, such as "state".
    pub kind: &'static str,
    pub machine: &'static str,
    pub find: F,
}

impl<'de, T, F: FnOnce(&str) -> Option<T>> DeserializeSeed<'de> for Name<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for Name<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name of a {}", self.kind)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
        let Self { kind, machine, find } = self;
        find(name).ok_or_else(|| {
            E::custom(format_args!("unknown {kind} `{name}` in a save of machine {machine}"))
        })
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<T, E> {
        match core::str::from_utf8(name) {
            Ok(name) => self.visit_str(name),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(name), &self)),
        }
    }
}
