//! Writing a save.

use super::{Parts, SECTIONS, Save, VERSION, states};
use crate::State;
use serde_core::ser::{Error, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

pub fn save<M: Save, S: Serializer>(machine: &M, serializer: S) -> Result<S::Ok, S::Error> {
    if machine.is_poisoned() {
        return Err(S::Error::custom(crate::__private::poisoned(machine.state())));
    }
    let (timers, stopwatches) = machine.clocks();
    let timers = || {
        let live = M::TIMERS.iter().filter(|timer| machine.has_timers_of(timer.state));
        live.map(|timer| {
            (
                timer.key,
                Some(timers[timer.detail.0]).filter(crate::Timer::is_running).map(|it| it.0),
            )
        })
    };
    let elapsed = || {
        M::STOPWATCHES
            .iter()
            .filter(|it| machine.has(it.state))
            .map(|it| (it.key, stopwatches[it.detail].0))
    };
    let histories = || {
        let recorded = M::State::histories().filter_map(|it| Some((it, machine.recall(it.name)?)));
        recorded.map(|(history, recalled)| (history.name, Inside(recalled, history.parent)))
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
        let count = M::FIELDS.iter().filter(|field| self.0.has(field.state)).count();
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
