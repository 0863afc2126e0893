//! Kept events in a save: each with its age, and the limit on that.

use super::probe::variant;
use super::variant::{Event, Named};
use super::write::Seq;
use crate::__private::kept::{Age, Expiry, Kept};
use core::fmt;
use core::marker::PhantomData;
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};
use serde_core::ser::{Serialize, Serializer};

/// The names that a save gives its kept events, if it gave any before those.
pub struct Variants<'a>(pub(super) &'a [Option<Named>]);

/// No event is kept under this limit, so it stands for none, which some formats could not write.
const UNLIMITED: u64 = 0;

impl<E, A: Age, const N: usize> Kept<E, A, N> {
    pub fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>
    where
        E: Serialize,
    {
        let limit = |age: A| Some(age.to_expiry().limit.unwrap_or(UNLIMITED));
        Seq(|| self.iter().map(|(event, age)| (event, age.to_expiry().age, limit(*age))))
            .serialize(serializer)
    }

    pub fn save_variants<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>
    where
        E: Serialize,
    {
        let name = |it: &(E, A)| variant(&it.0).unwrap_or_default();
        Seq(|| self.iter().map(name)).serialize(serializer)
    }

    pub fn load<'de, D: Deserializer<'de>>(
        &mut self,
        variants: Variants<'_>,
        deserializer: D,
    ) -> Result<(), D::Error>
    where
        E: Deserialize<'de>,
    {
        deserializer.deserialize_seq(Rows(self, variants))
    }
}

struct Rows<'a, 'v, E, A, const N: usize>(&'a mut Kept<E, A, N>, Variants<'v>);

impl<'de, E: Deserialize<'de>, A: Age, const N: usize> Visitor<'de> for Rows<'_, '_, E, A, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of kept events")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<(), S::Error> {
        let mut names = self.1.0.iter().copied();
        while let Some((event, expiry)) =
            seq.next_element_seed(Row(Event(names.next().flatten(), PhantomData)))?
        {
            if expiry.limited(expiry.limit).is_none() {
                return Err(Error::custom(
                    "the save has a kept event that is older than its limit",
                ));
            }
            if !self.0.push((event, A::from_expiry(expiry))) {
                return Err(Error::custom(format_args!(
                    "the save has more kept events than `queue = {N}` allows"
                )));
            }
        }
        Ok(())
    }
}

struct Row<E>(Event<E>);

impl<'de, E: Deserialize<'de>> DeserializeSeed<'de> for Row<E> {
    type Value = (E, Expiry);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_tuple(3, self)
    }
}

impl<'de, E: Deserialize<'de>> Visitor<'de> for Row<E> {
    type Value = (E, Expiry);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ROW)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<Self::Value, S::Error> {
        let short = |length| Error::invalid_length(length, &ROW);
        let event = seq.next_element_seed(self.0)?.ok_or_else(|| short(0))?;
        let age = seq.next_element()?.ok_or_else(|| short(1))?;
        let limit: Option<u64> = seq.next_element()?.ok_or_else(|| short(2))?;
        Ok((event, Expiry { age, limit: limit.filter(|&it| it != UNLIMITED) }))
    }
}

const ROW: &str = "a kept event with its age and limit";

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
