//! Reading a save. Its sections may come in any order, so they are checked against each other last.

use super::states::Configuration;
use super::text::Name;
use super::{Draft, Keeper, Load, Part, Parts, SECTIONS, Timing, VERSION, aside};
use crate::{State, Stopwatch, Timer};
use core::fmt;
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};

/// `N` is at least the number of states, and of each kind of part.
pub fn load<'de, M: Load<'de>, F: Draft<'de, M>, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
    draft: F,
) -> Result<M, D::Error> {
    let loader = Loader::<M, F, N> {
        machine: M::blank(),
        draft,
        fields: [false; N],
        timers: [None; N],
        stopwatches: [None; N],
    };
    deserializer.deserialize_struct("Save", &SECTIONS, loader)
}

/// The machine so far, and which of its parts the save had. Where a clock goes depends on the states.
struct Loader<M, F, const N: usize> {
    machine: M,
    draft: F,
    fields: [bool; N],
    timers: [Option<Timer>; N],
    stopwatches: [Option<Stopwatch>; N],
}

/// In the order of [`SECTIONS`].
#[derive(Clone, Copy)]
enum Section {
    Version,
    Active,
    Fields,
    Timers,
    Elapsed,
    Histories,
    Kept,
}

impl Section {
    const ALL: [Self; SECTIONS.len()] = [
        Self::Version,
        Self::Active,
        Self::Fields,
        Self::Timers,
        Self::Elapsed,
        Self::Histories,
        Self::Kept,
    ];

    fn name(self) -> &'static str {
        SECTIONS[self as usize]
    }
}

fn name<M: Parts, T, F: FnOnce(&str) -> Option<T>>(kind: &'static str, find: F) -> Name<F> {
    Name { kind, machine: M::State::MACHINE, find }
}

fn position<S, T>(parts: &[Part<S, T>], key: &str) -> Option<usize> {
    parts.iter().position(|part| part.key == key)
}

impl<'de, M: Load<'de>, F: Draft<'de, M>, const N: usize> Visitor<'de> for Loader<M, F, N> {
    type Value = M;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of machine {}", M::State::MACHINE)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<M, A::Error> {
        for section in Section::ALL {
            seq.next_element_seed(Reader(&mut self, section))?
                .ok_or_else(|| Error::missing_field(section.name()))?;
        }
        self.finish()
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<M, A::Error> {
        let mut missing = Section::ALL.map(Some);
        while let Some(at) = map.next_key_seed(name::<M, _, _>("section", |key| {
            SECTIONS.iter().position(|it| *it == key)
        }))? {
            let section = missing[at].take().ok_or_else(|| Error::duplicate_field(SECTIONS[at]))?;
            map.next_value_seed(Reader(&mut self, section))?;
        }
        match missing.into_iter().flatten().next() {
            Some(section) => Err(Error::missing_field(section.name())),
            None => self.finish(),
        }
    }
}

impl<'de, M: Parts, F: Draft<'de, M>, const N: usize> Loader<M, F, N> {
    /// Whether the save has too little of what a history keeps: not a part that only the machine's code
    /// could give a value, or none at all.
    fn lacks_data(&self, keeper: &Keeper<M::State>) -> bool {
        let is_kept = |state| keeper.has(&self.machine, state);
        let fields =
            M::FIELDS.iter().zip(self.fields).filter(|(it, _)| !it.detail && is_kept(it.state));
        let timers = M::TIMERS.iter().zip(self.timers).filter(|(it, _)| {
            is_kept(it.state) && aside::timer_offset(&self.machine, it).is_some()
        });
        let ages = M::STOPWATCHES.iter().zip(self.stopwatches).filter(|(it, _)| is_kept(it.state));
        let is_computed = |timing| matches!(timing, Timing::Computed | Timing::Period(_));
        let parts = fields
            .map(|(_, is_saved)| (is_saved, true))
            .chain(timers.map(|(it, saved)| (saved.is_some(), is_computed(it.detail.1))))
            .chain(ages.map(|(_, saved)| (saved.is_some(), false)));
        parts.clone().any(|(is_saved, is_needed)| is_needed && !is_saved)
            || parts.clone().next().is_some() && parts.clone().all(|(is_saved, _)| !is_saved)
    }

    /// Makes such a history one that was never recorded, and passes over the parts that it does have.
    fn forget(&mut self, keeper: &Keeper<M::State>) {
        let is_kept = |state| keeper.has(&self.machine, state);
        M::FIELDS.iter().zip(&mut self.fields).for_each(|(it, saved)| *saved &= !is_kept(it.state));
        for (it, saved) in M::TIMERS.iter().zip(&mut self.timers) {
            saved.take_if(|_| is_kept(it.state));
        }
        for (it, saved) in M::STOPWATCHES.iter().zip(&mut self.stopwatches) {
            saved.take_if(|_| is_kept(it.state));
        }
        self.machine.forget(keeper.history);
    }

    fn finish<E: Error>(mut self) -> Result<M, E> {
        for keeper in M::KEEPERS {
            if self.machine.is_in(keeper.parent) || self.lacks_data(keeper) {
                self.forget(keeper);
            }
        }
        let machine = &mut self.machine;
        let misfit = |what: &str, key: &str, why: &str| {
            Err(E::custom(format_args!("{what} `{key}` of machine {} {why}", M::State::MACHINE)))
        };
        let stray = "is in the save, but its state is not active there";
        let missing = "is not in the save, and only the machine's own code could give it a value";
        for (field, is_saved) in M::FIELDS.iter().zip(self.fields) {
            if is_saved != aside::has_field(machine, field) {
                return misfit("field", field.key, if is_saved { stray } else { missing });
            }
        }
        for (it, saved) in M::STOPWATCHES.iter().zip(self.stopwatches) {
            match (saved, aside::stopwatch_slot(machine, it)) {
                (Some(_), None) => return misfit("the elapsed time of", it.key, stray),
                (Some(age), Some(slot)) => machine.clocks_mut().1[slot] = age,
                (None, _) => {}
            }
        }
        for (part @ &Part { key, detail: (slot, timing), .. }, saved) in
            M::TIMERS.iter().zip(self.timers)
        {
            let (is_saved, offset) = (saved.is_some(), aside::timer_offset(machine, part));
            let Some(offset) = offset else {
                if is_saved {
                    return misfit("timer", key, stray);
                }
                continue;
            };
            let timers = machine.clocks_mut().0;
            let must_run = match timing {
                Timing::Running(_) => true,
                Timing::Period(of) => timers[of + offset].is_running(),
                Timing::Spendable(_)
                | Timing::Labelled { .. }
                | Timing::Computed
                | Timing::Hold
                | Timing::Done => false,
            };
            let timer = &mut timers[slot + offset];
            *timer = saved.unwrap_or_default();
            match (is_saved, timing) {
                (false, Timing::Computed | Timing::Period(_)) => {
                    return misfit("timer", key, missing);
                }
                (false, Timing::Running(length) | Timing::Spendable(length)) => {
                    timer.start_nanos(length)
                }
                (_, Timing::Labelled { length, can_be_spent }) => {
                    let is_spent = is_saved && can_be_spent && !timer.is_running();
                    if !is_spent {
                        timer.start_nanos(timer.0.min(length));
                    }
                }
                (true, _) if must_run && !timer.is_running() => {
                    return misfit("timer", key, "is stopped in the save, which it can never be");
                }
                (true, Timing::Running(length) | Timing::Spendable(length))
                    if timer.is_running() && timer.0 > length =>
                {
                    return misfit(
                        "timer",
                        key,
                        "has more time left in the save than it starts with",
                    );
                }
                _ => {}
            }
        }
        self.draft.fill(&mut self.machine);
        Ok(self.machine)
    }
}

/// Reads one section.
struct Reader<'a, M, F, const N: usize>(&'a mut Loader<M, F, N>, Section);

impl<'de, M: Load<'de>, F: Draft<'de, M>, const N: usize> DeserializeSeed<'de>
    for Reader<'_, M, F, N>
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.1 {
            Section::Version => match u32::deserialize(deserializer)? {
                VERSION => Ok(()),
                other => Err(Error::custom(format_args!(
                    "the save has format version {other}, and this build reads {VERSION}"
                ))),
            },
            Section::Active => Configuration::<M, N> { machine: &mut self.0.machine, inside: None }
                .deserialize(deserializer),
            Section::Kept => self.0.machine.load_kept(deserializer),
            Section::Fields | Section::Timers | Section::Elapsed | Section::Histories => {
                deserializer.deserialize_map(self)
            }
        }
    }
}

impl<'de, M: Load<'de>, F: Draft<'de, M>, const N: usize> Visitor<'de> for Reader<'_, M, F, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map of {}", self.1.name())
    }

    /// A timer or stopwatch that the machine no longer has is passed over.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Loader { machine, draft, fields, timers, stopwatches } = self.0;
        match self.1 {
            Section::Fields => {
                while let Some(at) =
                    map.next_key_seed(name::<M, _, _>("field", |key| position(M::FIELDS, key)))?
                {
                    draft.load_field(M::FIELDS[at].key, &mut map)?;
                    fields[at] = true;
                }
            }
            Section::Timers => {
                while let Some(at) = map
                    .next_key_seed(name::<M, _, _>("timer", |key| Some(position(M::TIMERS, key))))?
                {
                    let left: Option<u64> = map.next_value()?;
                    if let Some(at) = at {
                        timers[at] = Some(left.map_or(Timer::new(), Timer));
                    }
                }
            }
            Section::Elapsed => {
                while let Some(at) = map.next_key_seed(name::<M, _, _>("state", |key| {
                    Some(position(M::STOPWATCHES, key))
                }))? {
                    let elapsed = Stopwatch(map.next_value()?);
                    if let Some(at) = at {
                        stopwatches[at] = Some(elapsed);
                    }
                }
            }
            _ => {
                let find = |key: &str| M::State::histories().find(|history| history.name == key);
                while let Some(history) = map.next_key_seed(name::<M, _, _>("history", find))? {
                    let mut recalled = M::blank();
                    map.next_value_seed(Configuration::<M, N> {
                        machine: &mut recalled,
                        inside: history.parent,
                    })?;
                    machine.remember(history.name, &recalled);
                }
            }
        }
        Ok(())
    }
}
