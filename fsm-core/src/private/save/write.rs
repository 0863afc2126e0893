//! Writing a save.

use super::{Parts, SECTIONS, Save, VERSION, aside, states};
use crate::State;
use serde_core::ser::{Error, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

pub fn save<M: Save, S: Serializer>(machine: &M, serializer: S) -> Result<S::Ok, S::Error> {
    if machine.is_poisoned() {
        return Err(S::Error::custom(crate::__private::poisoned(machine.state())));
    }
    let (timers, stopwatches) = machine.clocks();
    let timers = || {
        M::TIMERS.iter().filter_map(|it| {
            let timer = timers[it.detail.0 + aside::timer_offset(machine, it)?];
            Some((it.key, timer.is_running().then_some(timer.0)))
        })
    };
    let elapsed = || {
        let age = |it| Some(stopwatches[aside::stopwatch_slot(machine, it)?].0);
        M::STOPWATCHES.iter().filter_map(move |it| Some((it.key, age(it)?)))
    };
    let histories = || {
        let live = M::State::histories().filter(|it| !aside::is_spent(machine, it.name));
        live.filter_map(|it| Some((it.name, Inside(machine.recall(it.name)?, it.parent))))
    };
    let [version, active, fields, timers_key, elapsed_key, histories_key, kept] = SECTIONS;
    let mut save = serializer.serialize_struct("Save", SECTIONS.len())?;
    save.serialize_field(version, &VERSION)?;
    save.serialize_field(active, &Seq(|| machine.active().map(State::name)))?;
    save.serialize_field(fields, &Fields(machine))?;
    save.serialize_field(timers_key, &Map(timers))?;
    save.serialize_field(elapsed_key, &Map(elapsed))?;
    save.serialize_field(histories_key, &Map(histories))?;
    save.serialize_field(kept, &KeptEvents(machine))?;
    save.end()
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

/// The states of a recalled machine that lie inside the history's parent.
struct Inside<M: Parts>(M, Option<M::State>);

impl<M: Parts> Serialize for Inside<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let recorded =
            || states::inside(self.1).filter(|&state| self.0.is_in(state)).map(State::name);
        Seq(recorded).serialize(serializer)
    }
}

struct Fields<'a, M>(&'a M);

impl<M: Save> Serialize for Fields<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = M::FIELDS.iter().filter(|field| aside::has_field(self.0, field)).count();
        let mut map = serializer.serialize_map(Some(count))?;
        self.0.save_fields(&mut map)?;
        map.end()
    }
}

struct KeptEvents<'a, M>(&'a M);

impl<M: Save> Serialize for KeptEvents<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save_kept(serializer)
    }
}
