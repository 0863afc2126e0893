//! The versions of the format, and the sections of each.

use core::fmt;
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer, Error, Unexpected, Visitor};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    First = 1,
    Second = 2,
}

impl Version {
    /// In the order of a format that does not name them.
    pub fn sections(self) -> &'static [Section] {
        use Section::*;
        match self {
            Self::First => &[Version, Active, Fields, Timers, Elapsed, Histories, Kept],
            Self::Second => {
                &[Version, Active, Fields, Timers, Elapsed, Histories, Empty, Aside, Variants, Kept]
            }
        }
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            other => Err(Error::custom(format_args!(
                "the save has format version {other}, and this build reads 1 and 2"
            ))),
        }
    }
}

/// In the order of [`NAMES`], and of the second version.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Version,
    Active,
    Fields,
    Timers,
    Elapsed,
    Histories,
    Empty,
    Aside,
    Variants,
    Kept,
}

pub(super) const NAMES: [&str; 10] = [
    "version",
    "active",
    "fields",
    "timers",
    "elapsed",
    "histories",
    "empty",
    "aside",
    "variants",
    "kept",
];

impl Section {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// Reads a section's name, or the number that a packed format has for it in this version.
pub(super) struct SectionKey {
    pub machine: &'static str,
    pub version: Version,
}

impl<'de> DeserializeSeed<'de> for SectionKey {
    type Value = Section;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Section, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for SectionKey {
    type Value = Section;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a section")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Section, E> {
        let section = usize::try_from(number).ok().and_then(|at| self.version.sections().get(at));
        section.copied().ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Section, E> {
        let section = Version::Second.sections().iter().find(|it| it.name() == name);
        section.copied().ok_or_else(|| super::text::unknown("section", name, self.machine))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Section, E> {
        self.visit_str(super::text::utf8(name)?)
    }
}
