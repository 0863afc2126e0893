//! The formats of saves. Their types are erased, so that a machine's code is compiled once for all.

use bincode::Options;
use erased_serde::{Deserializer, Error, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Toml,
    Yaml,
    Cbor,
    MessagePack,
    Bincode,
    Postcard,
}

pub type Source<'a, 'de> = &'a mut dyn Deserializer<'de>;

impl Format {
    pub fn any(dice: &mut fastrand::Rng) -> Self {
        use Format::*;
        [Json, Ron, Toml, Yaml, Cbor, MessagePack, Bincode, Postcard][dice.u8(..8) as usize]
    }

    pub fn can_skip(self) -> bool {
        !matches!(self, Self::Bincode | Self::Postcard)
    }

    /// Saves one machine and loads another from that.
    pub fn carry<T>(
        self,
        machine: &dyn Serialize,
        load: impl FnOnce(Source<'_, '_>) -> Result<T, Error>,
    ) -> T {
        let (mut load, mut loaded) = (Some(load), None);
        self.read(&self.write(machine), &mut |source| loaded = load.take().map(|it| it(source)));
        loaded.expect("it was read").unwrap_or_else(|error| {
            let json = String::from_utf8(Self::Json.write(machine)).unwrap();
            panic!("{self:?} does not load: {error}\n{json}")
        })
    }

    fn write(self, machine: &dyn Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(machine).unwrap(),
            Self::Ron => ron::to_string(machine).unwrap().into_bytes(),
            Self::Toml => toml::to_string(machine).unwrap().into_bytes(),
            Self::Yaml => serde_norway::to_string(machine).unwrap().into_bytes(),
            Self::Cbor => serde_cbor::to_vec(&machine).unwrap(),
            Self::MessagePack => rmp_serde::to_vec(machine).unwrap(),
            Self::Bincode => bincode::options().serialize(machine).unwrap(),
            Self::Postcard => postcard::to_allocvec(machine).unwrap(),
        }
    }

    fn read(self, bytes: &[u8], load: &mut dyn FnMut(Source<'_, '_>)) {
        macro_rules! from {
            ($deserializer:expr) => {
                load(&mut <dyn Deserializer>::erase($deserializer))
            };
        }
        match self {
            Self::Json => from!(&mut serde_json::Deserializer::from_slice(bytes)),
            Self::Ron => from!(&mut ron::Deserializer::from_bytes(bytes).unwrap()),
            Self::Toml => {
                from!(toml::Deserializer::parse(std::str::from_utf8(bytes).unwrap()).unwrap());
            }
            Self::Yaml => from!(serde_norway::Deserializer::from_slice(bytes)),
            Self::Cbor => from!(&mut serde_cbor::Deserializer::from_slice(bytes)),
            Self::MessagePack => from!(&mut rmp_serde::Deserializer::new(bytes)),
            Self::Bincode => {
                from!(&mut bincode::Deserializer::from_slice(bytes, bincode::options()))
            }
            Self::Postcard => from!(&mut postcard::Deserializer::from_bytes(bytes)),
        }
    }
}
