//! Reading a save. Its sections may come in any order, so they are checked against each other last.

use super::check::Findings;
use super::claims::{Claims, Offer};
use super::dones::Heard;
use super::fields::{Empty, Value};
use super::key::Key;
use super::names::{self, Fate};
use super::section::{NAMES, Section, SectionKey, Version};
use super::states::Configuration;
use super::text::{Each, Name};
use super::variant::Named;
use super::{Load, Loaded, Means, Parts, Variants};
use crate::__private::Debts;
use crate::{State, Stopwatch, Timer};
use core::fmt;
use core::marker::PhantomData;
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// `N` is at least the number of states, and of fields. `T` is that of timers, and `Q` of kept events.
pub fn read<'de, M, D, const N: usize, const T: usize, const Q: usize>(
    deserializer: D,
    means: Means,
) -> Result<Loaded<M>, D::Error>
where
    M: Load<'de>,
    D: Deserializer<'de>,
{
    let found = Findings::<M, N, T> {
        loaded: Loaded { machine: M::blank(), draft: M::draft() },
        means,
        version: Version::Second,
        fields: [false; N],
        timers: Claims::new(),
        stopwatches: [None; N],
        debts: [Debts::NONE; N],
        dones: [Heard::Never; N],
        keepers: [false; N],
        has_aside: false,
    };
    deserializer.deserialize_struct("Save", &NAMES, Loader { found, variants: [None; Q] })
}

struct Loader<M: Parts, const N: usize, const T: usize, const Q: usize> {
    found: Findings<M, N, T>,
    variants: [Option<Named>; Q],
}

fn name<M: Parts, T, F: FnOnce(&str) -> Option<T>>(kind: &'static str, find: F) -> Name<F> {
    Name { kind, machine: M::State::MACHINE, find }
}

impl<'de, M: Load<'de>, const N: usize, const T: usize, const Q: usize> Visitor<'de>
    for Loader<M, N, T, Q>
{
    type Value = Loaded<M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of machine {}", M::State::MACHINE)
    }

    /// The version comes first in any, and says what follows.
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Loaded<M>, A::Error> {
        let mut at = 0;
        while let Some(&section) = self.found.version.sections().get(at) {
            seq.next_element_seed(Reader(&mut self, section))?
                .ok_or_else(|| Error::missing_field(section.name()))?;
            at += 1;
        }
        self.found.check()
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Loaded<M>, A::Error> {
        let (machine, mut is_seen) = (M::State::MACHINE, [false; NAMES.len()]);
        while let Some(section) =
            map.next_key_seed(SectionKey { machine, version: self.found.version })?
        {
            if core::mem::replace(&mut is_seen[section as usize], true) {
                return Err(Error::duplicate_field(section.name()));
            }
            map.next_value_seed(Reader(&mut self, section))?;
        }
        // The sections that the second version added are left out of text where they are empty.
        match Version::First.sections().iter().find(|&&it| !is_seen[it as usize]) {
            Some(section) => Err(Error::missing_field(section.name())),
            None => self.found.check(),
        }
    }
}

/// Reads one section.
struct Reader<'a, M: Parts, const N: usize, const T: usize, const Q: usize>(
    &'a mut Loader<M, N, T, Q>,
    Section,
);

impl<'de, M: Load<'de>, const N: usize, const T: usize, const Q: usize> DeserializeSeed<'de>
    for Reader<'_, M, N, T, Q>
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Loader { found, variants } = &mut *self.0;
        let machine = &mut found.loaded.machine;
        match self.1 {
            Section::Version => Version::deserialize(deserializer).map(|it| found.version = it),
            Section::Active => {
                Configuration::<M, N> { machine, inside: None }.deserialize(deserializer)
            }
            Section::Fields | Section::Timers | Section::Elapsed | Section::Histories => {
                deserializer.deserialize_map(self)
            }
            Section::Empty => deserializer.deserialize_seq(self),
            Section::Aside => Each(|name: &str| found.note_aside(name)).deserialize(deserializer),
            Section::Variants => {
                let mut places = variants.iter_mut();
                let note = |name: &str| {
                    if let Some(place) = places.next().filter(|_| !name.is_empty()) {
                        *place = Some(Named::new(name));
                    }
                };
                Each(note).deserialize(deserializer)
            }
            Section::Kept => machine.load_kept(Variants(variants), deserializer),
        }
    }
}

/// What a key of `timers` or `empty` is about.
enum Subject<const T: usize> {
    Field(Fate<usize>),
    Done(usize, Heard),
    /// A place in [`Parts::DEBTORS`].
    Debts(usize),
    Timer(Offer<T>),
}

impl<const T: usize> Subject<T> {
    fn of_timer<M: Parts>(key: &str) -> Option<Self> {
        let key = Key::parse(key);
        let owner = names::owner::<M>(key.state).filter(|_| key.keyword == "cancelled");
        if let Some(at) = M::DEBTORS.iter().position(|it| Some(it.state) == owner) {
            return Some(Self::Debts(at));
        }
        let done = Heard::of::<M>(&key).map(|(at, heard)| Self::Done(at, heard));
        Some(done.unwrap_or_else(|| Self::Timer(Offer::of::<M>(&key))))
    }

    /// The key of a timer has a space, and that of a field never.
    fn of_empty<M: Parts>(key: &str) -> Option<Self> {
        match key.contains(' ') {
            true => Self::of_timer::<M>(key),
            false => names::fate_of_field::<M>(key).map(Self::Field),
        }
    }
}

impl<'de, M: Load<'de>, const N: usize, const T: usize> Findings<M, N, T> {
    fn value(&mut self, field: usize) -> Value<'_, M> {
        self.fields[field] = true;
        Value { draft: &mut self.loaded.draft, field, means: self.means }
    }

    fn note<E: Error>(&mut self, subject: Subject<T>, left: Option<u64>) -> Result<(), E> {
        match subject {
            Subject::Field(Fate::Read(at)) => {
                return self.value(at).deserialize(Empty(PhantomData));
            }
            Subject::Field(Fate::Skipped) => {}
            Subject::Done(at, heard) => self.dones[at] = left.map_or(heard, |_| Heard::Waiting),
            Subject::Debts(at) => {
                self.debts[at] = Debts(left.and_then(|it| it.try_into().ok()).unwrap_or(0))
            }
            Subject::Timer(offer) => self.timers.add(&offer, left.map_or(Timer::new(), Timer)),
        }
        Ok(())
    }

    fn note_aside(&mut self, name: &str) {
        let name = names::history::<M>(name).map(|it| it.name);
        if let Some(at) = M::KEEPERS.iter().position(|it| Some(it.history) == name) {
            self.keepers[at] = true;
        }
        self.has_aside = true;
    }

    fn read_fields<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(fate) =
            map.next_key_seed(name::<M, _, _>("field", names::fate_of_field::<M>))?
        {
            match fate {
                Fate::Read(at) => map.next_value_seed(self.value(at))?,
                Fate::Skipped => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn read_timers<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(subject) =
            map.next_key_seed(name::<M, _, _>("timer", Subject::of_timer::<M>))?
        {
            self.note(subject, map.next_value()?)?;
        }
        Ok(())
    }

    /// An age that the machine no longer has is passed over.
    fn read_ages<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        let find = |name: &str| {
            let owner = names::owner::<M>(name);
            Some(M::STOPWATCHES.iter().position(|it| Some(it.state) == owner))
        };
        while let Some(at) = map.next_key_seed(name::<M, _, _>("state", find))? {
            let age = Stopwatch(map.next_value()?);
            if let Some(at) = at {
                // Of two states that have become one, the outer is the older.
                self.stopwatches[at] = self.stopwatches[at].max(Some(age));
            }
        }
        Ok(())
    }

    fn read_histories<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(fate) =
            map.next_key_seed(name::<M, _, _>("history", names::fate_of_history::<M>))?
        {
            let Fate::Read(history) = fate else {
                map.next_value_seed(Each(|_: &str| {}))?;
                continue;
            };
            let mut recalled = M::blank();
            map.next_value_seed(Configuration::<M, N> {
                machine: &mut recalled,
                inside: history.parent,
            })?;
            self.loaded.machine.remember(history.name, &recalled);
        }
        Ok(())
    }
}

impl<'de, M: Load<'de>, const N: usize, const T: usize, const Q: usize> Visitor<'de>
    for Reader<'_, M, N, T, Q>
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Section::Empty => f.write_str("a list of empty parts"),
            section => write!(f, "a map of {}", section.name()),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        match self.1 {
            Section::Fields => self.0.found.read_fields(map),
            Section::Timers => self.0.found.read_timers(map),
            Section::Elapsed => self.0.found.read_ages(map),
            Section::Histories => self.0.found.read_histories(map),
            _ => Err(Error::invalid_type(serde_core::de::Unexpected::Map, &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        if self.1 != Section::Empty {
            return Err(Error::invalid_type(serde_core::de::Unexpected::Seq, &self));
        }
        while let Some(subject) =
            seq.next_element_seed(name::<M, _, _>("field", Subject::of_empty::<M>))?
        {
            self.0.found.note(subject, None)?;
        }
        Ok(())
    }
}
