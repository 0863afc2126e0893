//! Reading a kept event as the variant that the save names, whatever number that has now.

use core::fmt;
use core::marker::PhantomData;
use serde_core::de::value::{StrDeserializer, U64Deserializer};
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, Visitor};
use serde_core::forward_to_deserialize_any;

/// The fingerprint of a variant's name, as the names cannot be stored until the events are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Named(u64);

impl Named {
    pub fn new(name: &str) -> Self {
        Self(crate::__private::child::name(name))
    }
}

/// Reads an event, by its name if the save has one.
pub(super) struct Event<E>(pub Option<Named>, pub PhantomData<E>);

impl<'de, E: Deserialize<'de>> DeserializeSeed<'de> for Event<E> {
    type Value = E;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<E, D::Error> {
        match self.0 {
            Some(name) => E::deserialize(ByName { inner, name }),
            None => E::deserialize(inner),
        }
    }
}

struct ByName<D> {
    inner: D,
    name: Named,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ByName<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        inner: V,
    ) -> Result<V::Value, D::Error> {
        let Some(variant) = variants.iter().find(|it| Named::new(it) == self.name) else {
            return Err(Error::custom(format_args!(
                "the save has a kept event that is no longer a variant of `{name}`"
            )));
        };
        self.inner.deserialize_enum(name, variants, As { inner, variant })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The visitor of an enum, or the access to one, which is told of this variant.
struct As<T> {
    inner: T,
    variant: &'static str,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for As<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(As { inner, variant: self.variant })
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for As<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        let (number, payload) = self.inner.variant_seed(Number)?;
        let tag = Tag { name: self.variant, number, error: PhantomData };
        Ok((seed.deserialize(tag)?, payload))
    }
}

/// Reads past a variant's tag, and gives its number if it is one.
struct Number;

impl<'de> DeserializeSeed<'de> for Number {
    type Value = u64;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<u64, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Number {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name or number of a variant")
    }

    fn visit_u64<E>(self, number: u64) -> Result<u64, E> {
        Ok(number)
    }

    fn visit_str<E>(self, _: &str) -> Result<u64, E> {
        Ok(0)
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Result<u64, E> {
        Ok(0)
    }
}

/// A variant's name, or its number for a hand-written `Deserialize` that asks for one.
struct Tag<E> {
    name: &'static str,
    number: u64,
    error: PhantomData<E>,
}

macro_rules! numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
            U64Deserializer::new(self.number).deserialize_any(visitor)
        }
    )*};
}

impl<'de, E: Error> Deserializer<'de> for Tag<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        StrDeserializer::new(self.name).deserialize_any(visitor)
    }

    numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
