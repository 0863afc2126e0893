//! Reading the value of one field.

use super::{Load, Means};
use crate::State;
use core::marker::PhantomData;
use serde_core::de::{DeserializeSeed, Deserializer, Error, Visitor};
use serde_core::forward_to_deserialize_any;

/// Reads one of [`Parts::FIELDS`](super::Parts::FIELDS) into a draft.
pub(super) struct Value<'a, M: super::Parts> {
    pub draft: &'a mut M::Draft,
    pub field: usize,
    pub means: Means,
}

impl<'de, M: Load<'de>> DeserializeSeed<'de> for Value<'_, M> {
    type Value = ();

    /// An error of a compact format stays as it is, as some of those have no room for a message.
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let (is_text, key) = (deserializer.is_human_readable(), M::FIELDS[self.field].key);
        M::load_field(self.draft, self.field, self.means, deserializer).map_err(|error| {
            let machine = M::State::MACHINE;
            match is_text {
                true => Error::custom(format_args!("field `{key}` of machine {machine}: {error}")),
                false => error,
            }
        })
    }
}

/// The value of a field that a save lists as empty.
pub(super) struct Empty<E>(pub PhantomData<E>);

impl<'de, E: Error> Deserializer<'de> for Empty<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_none()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
