//! Asking a value how it begins to serialize itself, which is where some formats lose something.

use core::fmt;
use serde_core::ser::{Error, Impossible, Serialize, Serializer, StdError};

#[derive(Debug, PartialEq)]
enum Shape {
    /// `None`, perhaps in a wrapper. TOML leaves that out.
    Empty,
    /// A variant of an enum, which a compact format knows only by its number.
    Variant(&'static str),
    Other,
}

pub(super) fn is_empty(value: &impl Serialize) -> bool {
    value.serialize(Probe { is_text: true }) == Err(Shape::Empty)
}

/// The name of the variant that a compact format would be given.
pub(super) fn variant(value: &impl Serialize) -> Option<&'static str> {
    let Err(Shape::Variant(name)) = value.serialize(Probe { is_text: false }) else { return None };
    Some(name)
}

/// It ends at once, with the shape for an error.
struct Probe {
    is_text: bool,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl StdError for Shape {}

impl Error for Shape {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Other
    }
}

type Never = core::convert::Infallible;
type Ended = Impossible<Never, Shape>;

macro_rules! others {
    ($($method:ident($($ty:ty),*) -> $ok:ty;)*) => {$(
        fn $method(self, $(_: $ty),*) -> Result<$ok, Shape> {
            Err(Shape::Other)
        }
    )*};
}

macro_rules! variants {
    ($($method:ident($($ty:ty),*) -> $ok:ty;)*) => {$(
        fn $method(self, _: &'static str, _: u32, name: &'static str, $(_: $ty),*) -> Result<$ok, Shape> {
            Err(Shape::Variant(name))
        }
    )*};
}

impl Serializer for Probe {
    type Ok = Never;
    type Error = Shape;
    type SerializeSeq = Ended;
    type SerializeTuple = Ended;
    type SerializeTupleStruct = Ended;
    type SerializeTupleVariant = Ended;
    type SerializeMap = Ended;
    type SerializeStruct = Ended;
    type SerializeStructVariant = Ended;

    fn is_human_readable(&self) -> bool {
        self.is_text
    }

    fn serialize_none(self) -> Result<Never, Shape> {
        Err(Shape::Empty)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, _: &T) -> Result<Never, Shape> {
        Err(Shape::Other)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Never, Shape> {
        Err(if is_empty(&value) { Shape::Empty } else { Shape::Other })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: &T,
    ) -> Result<Never, Shape> {
        Err(Shape::Variant(name))
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, _: &T) -> Result<Never, Shape> {
        Err(Shape::Other)
    }

    variants! {
        serialize_unit_variant() -> Never;
        serialize_tuple_variant(usize) -> Ended;
        serialize_struct_variant(usize) -> Ended;
    }

    others! {
        serialize_bool(bool) -> Never;
        serialize_i8(i8) -> Never;
        serialize_i16(i16) -> Never;
        serialize_i32(i32) -> Never;
        serialize_i64(i64) -> Never;
        serialize_u8(u8) -> Never;
        serialize_u16(u16) -> Never;
        serialize_u32(u32) -> Never;
        serialize_u64(u64) -> Never;
        serialize_f32(f32) -> Never;
        serialize_f64(f64) -> Never;
        serialize_char(char) -> Never;
        serialize_str(&str) -> Never;
        serialize_bytes(&[u8]) -> Never;
        serialize_unit() -> Never;
        serialize_unit_struct(&'static str) -> Never;
        serialize_seq(Option<usize>) -> Ended;
        serialize_tuple(usize) -> Ended;
        serialize_tuple_struct(&'static str, usize) -> Ended;
        serialize_map(Option<usize>) -> Ended;
        serialize_struct(&'static str, usize) -> Ended;
    }
}
