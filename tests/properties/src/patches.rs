//! Whatever a patch does not touch carries on exactly.
//!
//! A save is loaded into the patched machine, which must show the same states, timers and fields.
//! Reordered rules act differently, so its own save then goes back into the first machine, which
//! has to run on as if nothing had happened.

use crate::case::{assert_same, for_each_chart};
use crate::context::Cx;
use crate::family::Member;
use crate::formats::{Format, Source};
use crate::generated::{Generated, view};
use crate::opening::Opening;
use crate::saves::Reloading;
use crate::script::{Started, View};
use fsm_chart::Chart;
use fsm_random::{PLACES, Patch};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// What `patched!` implements.
pub trait Patched: Member + Serialize + Sized {
    fn load(source: Source<'_, '_>, cx: &mut Cx) -> Result<Self, erased_serde::Error>;
}

/// Implements [`Patched`] for the machine `M`, by its own `load` if told how to call that.
macro_rules! patched {
    (@load $source:ident, $cx:ident) => {{ let _ = $cx; erased_serde::deserialize($source) }};
    (@load $source:ident, $cx:ident, sync) => { M::load($source, $cx) };
    (@load $source:ident, $cx:ident, async) => { $crate::generated::finish(M::load($source, $cx)) };
    ($($mode:tt)?) => {
        impl $crate::patches::Patched for M {
            fn load(
                source: $crate::formats::Source<'_, '_>,
                cx: &mut Cx,
            ) -> Result<Self, erased_serde::Error> {
                patched!(@load source, cx $(, $mode)?)
            }
        }
    };
}

/// Starts a machine whose saves go through the patched one and back.
#[derive(Clone, Copy)]
pub struct Versions(for<'a> fn(&'a Inspector, &Opening, &mut Cx) -> Started<'a>);

impl Versions {
    pub const fn of<M: Generated + Serialize + DeserializeOwned, N: Patched>() -> Self {
        Self(|inspector, opening, cx| {
            let reload = |old: &M, dice: &mut fastrand::Rng| {
                let new = Format::any(dice).carry(old, |it| N::load(it, &mut Cx::new(0)));
                inspector.compare((view(old), old), (view(&new), &new));
                inspector.way_back(dice).carry(&new, |it| erased_serde::deserialize(it))
            };
            Reloading::start_with(Box::new(reload), opening, cx)
        })
    }
}

/// A machine as seen from outside, and as it would be saved.
type Sides<'a> = (View, &'a dyn erased_serde::Serialize);

pub struct Inspector {
    patch: Patch,
    /// The charts before and after, by the places that their states count on from.
    charts: [BTreeMap<usize, Chart>; 2],
}

/// What a family shows, apart from the order in which it is written.
#[derive(Debug, Default, PartialEq)]
struct Shown {
    active: BTreeSet<usize>,
    /// By doc comment.
    timers: BTreeMap<String, Duration>,
}

impl Inspector {
    fn new(patch: Patch) -> Self {
        let charts = [&patch.before, &patch.after].map(|source| {
            let machines = fsm_chart::read(source.parse().expect("it is tokens")).machines;
            let base = |chart: &Chart| chart.name.to_string()[1..].parse().unwrap_or(0);
            machines.into_iter().map(|it| (base(&it.chart), it.chart)).collect()
        });
        Self { patch, charts }
    }

    fn way_back(&self, dice: &mut fastrand::Rng) -> Format {
        let is_fit = |it: &Format| it.can_skip() || self.patch.gained_fields.is_empty();
        std::iter::repeat_with(|| Format::any(dice)).find(is_fit).expect("some formats can skip")
    }

    fn compare(&self, old: Sides<'_>, new: Sides<'_>) {
        let [before, after] = [(&old.0, 0), (&new.0, 1)].map(|(view, version)| {
            let mut shown = Shown::default();
            shown.add(view, &self.charts[version]);
            shown
        });
        assert_eq!(before, after, "in the patched chart:\n{}", self.patch.after);
        let old = self.patch.renamed(&serde_json::to_string(old.1).unwrap());
        let (mut before, mut after) = (BTreeMap::new(), BTreeMap::new());
        gather(&old.parse().unwrap(), &mut before);
        gather(&serde_json::to_value(new.1).unwrap(), &mut after);
        for (key, &default) in &self.patch.gained_fields {
            let value = after.remove(&format!("fields {key}"));
            assert!(value.is_none_or(|it| it == default), "`{key}` lacks its default");
        }
        assert_eq!(before, after, "in the patched chart:\n{}", self.patch.after);
    }
}

impl Shown {
    fn add(&mut self, view: &View, charts: &BTreeMap<usize, Chart>) {
        self.active.extend(&view.active);
        let chart = &charts[&(view.leaves[0] / PLACES * PLACES)];
        for &(transition, left) in &view.timers {
            match chart.transitions[transition].attrs.first() {
                Some(doc) => {
                    self.timers.insert(quote::quote!(#doc).to_string(), left);
                }
                None => assert_eq!(left.as_secs(), Patch::GAINED_SECONDS, "a gained timer"),
            }
        }
        view.children.iter().for_each(|child| self.add(child, charts));
    }
}

/// Collects the fields, ages and histories in a save, and in those of its children.
fn gather(save: &Value, parts: &mut BTreeMap<String, Value>) {
    for section in ["fields", "elapsed", "histories"] {
        for (key, value) in save[section].as_object().expect("the section is a map") {
            let mut value = value.clone();
            match &mut value {
                Value::Object(_) => {
                    gather(&value, parts);
                    continue;
                }
                Value::Array(states) => states.sort_by_key(Value::to_string),
                _ => {}
            }
            parts.insert(format!("{section} {key}"), value);
        }
    }
}

#[test]
fn whatever_a_patch_does_not_touch_carries_on_exactly() {
    for_each_chart(
        |trial| trial.case.versions.is_some(),
        |trial| {
            let Versions(start) = trial.case.versions.expect("the chart has `serde`");
            let inspector = Inspector::new(Patch::new(&trial.sample, trial.case.recipe.seed()));
            for script in trial.scripts(4) {
                assert_same(
                    script,
                    |it| trial.generated(it),
                    |it| it.run(|opening, cx| start(&inspector, opening, cx)),
                );
            }
        },
    );
}
