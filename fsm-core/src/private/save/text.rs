//! Reading names without keeping them.

use core::fmt;
use serde_core::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};

pub(super) fn unknown<E: Error>(kind: &str, name: &str, machine: &str) -> E {
    E::custom(format_args!("unknown {kind} `{name}` in a save of machine {machine}"))
}

pub(super) fn utf8<E: Error>(name: &[u8]) -> Result<&str, E> {
    core::str::from_utf8(name).map_err(|_| E::invalid_value(Unexpected::Bytes(name), &"a name"))
}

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
        find(name).ok_or_else(|| unknown(kind, name, machine))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<T, E> {
        self.visit_str(utf8(name)?)
    }
}

/// Reads a list of strings, and shows each to a closure.
pub(super) struct Each<F>(pub F);

impl<'de, F: FnMut(&str)> DeserializeSeed<'de> for Each<F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, F: FnMut(&str)> Visitor<'de> for Each<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<(), A::Error> {
        let mut show = |name: &str| {
            self.0(name);
            Some(())
        };
        while seq.next_element_seed(Name { kind: "part", machine: "", find: &mut show })?.is_some()
        {
        }
        Ok(())
    }
}
