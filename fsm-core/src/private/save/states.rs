//! Turning a saved list of states into a legal configuration.

use super::text::Name;
use super::{Parts, names};
use crate::{State, StateKind, Target, Targets};
use core::fmt;
use core::iter::successors;
use core::marker::PhantomData;
use serde_core::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

fn lineage<S: State>(state: S) -> impl Iterator<Item = S> {
    successors(Some(state), |state| state.parent())
}

/// The descendants of a state or of the body.
pub(super) fn inside<S: State>(outer: Option<S>) -> impl Iterator<Item = S> {
    S::ALL.iter().copied().filter(move |&state| lineage(state).any(|it| it.parent() == outer))
}

pub(super) fn children<S: State>(parent: Option<S>) -> impl Iterator<Item = S> {
    S::ALL.iter().copied().filter(move |state| state.parent() == parent)
}

fn is_parallel<S: State>(state: Option<S>) -> bool {
    state.is_some_and(|state| state.kind() == StateKind::Parallel)
}

/// States that can all be active together, with their ancestors. `N` is at least the number of states.
struct Active<S, const N: usize>([bool; N], PhantomData<S>);

impl<S: State, const N: usize> Active<S, N> {
    fn new() -> Self {
        Self([false; N], PhantomData)
    }

    fn place_of(state: S) -> usize {
        S::ALL.partition_point(|&earlier| earlier < state)
    }

    fn has(&self, state: S) -> bool {
        self.0[Self::place_of(state)]
    }

    /// Fails with a member that cannot be active along with `state`.
    fn add(&mut self, state: S) -> Result<(), S> {
        for outer in lineage(state).filter(|outer| !is_parallel(outer.parent())) {
            children(outer.parent())
                .find(|&sibling| sibling != outer && self.has(sibling))
                .map_or(Ok(()), Err)?;
        }
        lineage(state).for_each(|outer| self.0[Self::place_of(outer)] = true);
        Ok(())
    }

    /// Adds the initial states wherever the machine has gained children or regions since the save.
    fn complete(&mut self, outer: Option<S>) {
        if !children(outer).any(|child| self.has(child)) {
            self.add_targets(S::initial(outer));
        }
        for child in children(outer) {
            if self.add(child).is_ok() {
                self.complete(Some(child));
            }
        }
    }

    fn add_targets(&mut self, targets: Option<Targets<S>>) {
        for target in targets.iter().flat_map(Targets::iter) {
            match target {
                Target::State(state) => _ = self.add(state),
                Target::History(name) => {
                    let history = S::histories().find(|history| history.name == name);
                    history
                        .and_then(|history| history.parent)
                        .into_iter()
                        .for_each(|parent| _ = self.add(parent));
                    self.add_targets(history.map(|history| history.default));
                }
            }
        }
    }
}

/// Reads the states active inside one, or in the whole machine, and stores them in a blank machine.
pub(super) struct Configuration<'a, M: Parts, const N: usize> {
    pub machine: &'a mut M,
    pub inside: Option<M::State>,
}

impl<'de, M: Parts, const N: usize> DeserializeSeed<'de> for Configuration<'_, M, N> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, M: Parts, const N: usize> Visitor<'de> for Configuration<'_, M, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of states")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let machine = M::State::MACHINE;
        let impossible = |why: fmt::Arguments<'_>| {
            Error::custom(format_args!(
                "impossible configuration in a save of machine {machine}: {why}"
            ))
        };
        let (mut active, mut named) = (Active::<M::State, N>::new(), [false; N]);
        self.inside.into_iter().for_each(|outer| _ = active.add(outer));
        while let Some((state, is_renamed)) = seq.next_element_seed(Name {
            kind: "state",
            machine,
            find: |name: &str| names::state::<M>(name).map(|it| (it, it.name() != name)),
        })? {
            // Two states may have become one, which then has both their names.
            let is_named = &mut named[Active::<M::State, N>::place_of(state)];
            if !is_renamed && core::mem::replace(is_named, true) {
                return Err(impossible(format_args!("it names `{state}` twice")));
            }
            active.add(state).map_err(|rival| {
                impossible(format_args!("`{state}` cannot be active together with `{rival}`"))
            })?;
        }
        if !active.0.contains(&true) && self.inside.is_none() {
            return Err(impossible(format_args!("no state is active")));
        }
        active.complete(self.inside);
        M::State::ALL
            .iter()
            .filter(|&&state| active.has(state))
            .for_each(|&state| self.machine.place(state));
        Ok(())
    }
}
