//! Kept events in a save: each with its age, and the limit on that.

use super::write::Seq;
use crate::__private::kept::{Age, Expiry, Kept};
use core::fmt;
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};
use serde_core::ser::{Serialize, Serializer};

impl<E, A: Age, const N: usize> Kept<E, A, N> {
    pub fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>
    where
        E: Serialize,
    {
        let rows =
            || self.iter().map(|(event, age)| (event, age.to_expiry().age, age.to_expiry().limit));
        Seq(rows).serialize(serializer)
    }

    pub fn load<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error>
    where
        E: Deserialize<'de>,
    {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, E: Deserialize<'de>, A: Age, const N: usize> Visitor<'de> for &mut Kept<E, A, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of kept events")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<(), S::Error> {
        while let Some((event, age, limit)) = seq.next_element()? {
            let expiry = Expiry { age, limit };
            if expiry.limited(limit).is_none() {
                return Err(Error::custom(
                    "the save has a kept event that is older than its limit",
                ));
            }
            if !self.push((event, A::from_expiry(expiry))) {
                return Err(Error::custom(format_args!(
                    "the save has more kept events than `queue = {N}` allows"
                )));
            }
        }
        Ok(())
    }
}

/// For a machine with no `defer`, whose events need not be `Deserialize`.
pub(super) fn load_none<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    deserializer.deserialize_seq(NoneKept)
}

struct NoneKept;

impl<'de> Visitor<'de> for NoneKept {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of kept events")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<(), S::Error> {
        seq.next_element_seed(self).map(drop)
    }
}

impl<'de> DeserializeSeed<'de> for NoneKept {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<(), D::Error> {
        Err(Error::custom("the save has kept events, but the machine has no `defer`"))
    }
}
