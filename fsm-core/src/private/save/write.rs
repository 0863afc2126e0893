//! Writing a save. It has no `None` of its own, as TOML would leave that out.

use super::probe::is_empty;
use super::section::{NAMES, Section, Version};
use super::{Parts, Save, Sink, aside, clocks, dones, states};
use crate::{State, Timer};
use core::convert::Infallible;
use serde_core::ser::{Error, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

pub fn save<M: Save, S: Serializer>(machine: &M, serializer: S) -> Result<S::Ok, S::Error> {
    if machine.is_poisoned() {
        return Err(S::Error::custom(crate::__private::poisoned(machine.state())));
    }
    let is_text = serializer.is_human_readable();
    let is_written = |section: &&Section| match section {
        Section::Empty if is_text => count_empty(machine) > 0,
        Section::Aside if is_text => keepers(machine).next().is_some(),
        Section::Variants => !is_text,
        _ => true,
    };
    let sections = Version::Second.sections().iter().filter(is_written);
    let mut save = serializer.serialize_struct("Save", sections.clone().count())?;
    for &section in sections {
        save.serialize_field(NAMES[section as usize], &Contents(machine, section))?;
    }
    save.end()
}

struct Contents<'a, M>(&'a M, Section);

impl<M: Save> Serialize for Contents<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(machine, section) = *self;
        match section {
            Section::Version => serializer.serialize_u32(Version::Second as u32),
            Section::Active => Seq(|| machine.active().map(State::name)).serialize(serializer),
            Section::Fields => {
                let mut map = Values(serializer.serialize_map(Some(count_fields(machine).full))?);
                machine.save_fields(&mut map)?;
                map.0.end()
            }
            Section::Timers => {
                let running = || timers(machine).filter(|it| it.1.is_running());
                Map(|| running().map(|(key, timer)| (key, Some(timer.0)))).serialize(serializer)
            }
            Section::Elapsed => {
                let age = |it| Some(clocks::age(machine, aside::stopwatch_slot(machine, it)?).0);
                let entry =
                    |it: &'static super::Age<_>| Some((it.state.map_or("", State::name), age(it)?));
                Map(|| M::STOPWATCHES.iter().filter_map(entry)).serialize(serializer)
            }
            Section::Histories => {
                let live = || M::State::histories().filter(|it| !aside::is_spent(machine, it.name));
                Map(|| {
                    live().filter_map(|it| Some((it.name, Inside(machine.recall(it.name)?, it))))
                })
                .serialize(serializer)
            }
            Section::Empty => {
                let mut seq = EmptyKeys(serializer.serialize_seq(Some(count_empty(machine)))?);
                machine.save_fields(&mut seq)?;
                stopped(machine).try_for_each(|key| seq.0.serialize_element(key))?;
                seq.0.end()
            }
            Section::Aside => Seq(|| keepers(machine)).serialize(serializer),
            Section::Variants => machine.save_variants(serializer),
            Section::Kept => machine.save_kept(serializer),
        }
    }
}

/// Each timer that the machine has, and the `done` of each state that has finished, which runs if it waits.
/// What a cancelled call has left undone for a state goes with them, as a number.
fn timers<M: Parts>(machine: &M) -> impl Iterator<Item = (&'static str, Timer)> {
    let own = M::TIMERS.iter().filter_map(|it| {
        Some((it.key, clocks::timer(machine, it.slot + aside::timer_offset(machine, it)?)))
    });
    let dones = M::DONES.iter().filter(|it| machine.is_in(it.state)).filter_map(|it| {
        let mark = it.mark.map_or(Timer::new(), |slot| clocks::timer(machine, slot));
        let is_over = || dones::is_over(machine, it.state, &|it| machine.has_finished_child(it));
        (mark.is_running() || is_over()).then_some((it.key, mark))
    });
    let debts = M::DEBTORS
        .iter()
        .filter(|it| machine.has(it.state))
        .map(|it| (it.key, machine.debts()[it.slot].0));
    own.chain(dones)
        .chain(debts.filter(|it| it.1 != 0).map(|(key, debts)| (key, Timer(debts.into()))))
}

fn stopped<M: Parts>(machine: &M) -> impl Iterator<Item = &'static str> {
    timers(machine).filter(|it| !it.1.is_running()).map(|it| it.0)
}

/// The histories that hold data.
fn keepers<M: Parts>(machine: &M) -> impl Iterator<Item = &'static str> {
    let names = M::KEEPERS.iter().map(|keeper| keeper.history);
    names.filter(|name| !aside::is_spent(machine, name) && machine.recall(name).is_some())
}

#[derive(Default)]
struct Count {
    full: usize,
    empty: usize,
}

fn count_fields<M: Save>(machine: &M) -> Count {
    let mut count = Count::default();
    let Ok(()) = machine.save_fields(&mut count);
    count
}

fn count_empty<M: Save>(machine: &M) -> usize {
    count_fields(machine).empty + stopped(machine).count()
}

impl Sink for Count {
    type Error = Infallible;

    fn field<T: Serialize>(&mut self, _: &'static str, value: &T) -> Result<(), Infallible> {
        *if is_empty(value) { &mut self.empty } else { &mut self.full } += 1;
        Ok(())
    }
}

struct Values<M>(M);

impl<M: SerializeMap> Sink for Values<M> {
    type Error = M::Error;

    fn field<T: Serialize>(&mut self, key: &'static str, value: &T) -> Result<(), M::Error> {
        if is_empty(value) { Ok(()) } else { self.0.serialize_entry(key, value) }
    }
}

struct EmptyKeys<S>(S);

impl<S: SerializeSeq> Sink for EmptyKeys<S> {
    type Error = S::Error;

    fn field<T: Serialize>(&mut self, key: &'static str, value: &T) -> Result<(), S::Error> {
        if is_empty(value) { self.0.serialize_element(key) } else { Ok(()) }
    }
}

/// A sequence that is walked twice, as compact formats need its length first.
pub(super) struct Seq<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Seq<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut seq = serializer.serialize_seq(Some(self.0().count()))?;
        self.0().try_for_each(|item| seq.serialize_element(&item))?;
        seq.end()
    }
}

struct Map<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (&'static str, V)>, V: Serialize> Serialize for Map<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0().count()))?;
        self.0().try_for_each(|(key, value)| map.serialize_entry(key, &value))?;
        map.end()
    }
}

/// The states of a recalled machine that a history remembers.
struct Inside<M: Parts>(M, crate::History<M::State>);

impl<M: Parts> Serialize for Inside<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(machine, history) = self;
        let is_recorded = |state: &M::State| {
            machine.is_in(*state) && (history.deep || state.parent() == history.parent)
        };
        let recorded = || states::inside(history.parent).filter(is_recorded).map(State::name);
        Seq(recorded).serialize(serializer)
    }
}
