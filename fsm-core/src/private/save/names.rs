//! What the names in a save stand for now, given the machine's `was` and `forget`.

use super::{Field, Parts};
use crate::{History, State};

pub(super) fn state<M: Parts>(name: &str) -> Option<M::State> {
    name.parse().ok().or_else(|| Some(M::OLD_STATES.iter().find(|it| it.0 == name)?.1))
}

/// The same for the owner of a timer or an age, which may be the body.
pub(super) fn owner<M: Parts>(name: &str) -> Option<Option<M::State>> {
    if name.is_empty() { Some(None) } else { state::<M>(name).map(Some) }
}

pub(super) fn history<M: Parts>(name: &str) -> Option<History<M::State>> {
    let name = M::OLD_HISTORIES.iter().find(|it| it.0 == name).map_or(name, |it| it.1);
    M::State::histories().find(|history| history.name == name)
}

/// Whether a target in a save is the state or history of this name.
pub(super) fn is_target<M: Parts>(saved: &str, now: &str) -> bool {
    saved == now
        || M::OLD_STATES.iter().any(|&(old, state)| old == saved && state.name() == now)
        || M::OLD_HISTORIES.contains(&(saved, now))
}

/// Whether two keys name one field, though each may have another name for its state.
fn is_same_field<M: Parts>(a: &str, b: &str) -> bool {
    let (Some(a), Some(b)) = (a.split_once('.'), b.split_once('.')) else { return false };
    a.1 == b.1 && (a.0 == b.0 || state::<M>(a.0).is_some_and(|it| state::<M>(b.0) == Some(it)))
}

/// What becomes of a field or history that a save has.
pub(super) enum Fate<T> {
    Read(T),
    Skipped,
}

pub(super) fn fate_of_field<M: Parts>(key: &str) -> Option<Fate<usize>> {
    if M::FORGOTTEN.iter().any(|it| is_same_field::<M>(key, it)) {
        return Some(Fate::Skipped);
    }
    let (owner, name) = key.split_once('.')?;
    let is_it = |field: &Field<M::State>| {
        is_same_field::<M>(key, field.key)
            || field.was.iter().any(|old| is_same_field::<M>(key, old))
            || field.was.contains(&name) && state::<M>(owner) == Some(field.state)
    };
    M::FIELDS.iter().position(is_it).map(Fate::Read)
}

pub(super) fn fate_of_history<M: Parts>(name: &str) -> Option<Fate<History<M::State>>> {
    if M::FORGOTTEN.contains(&name) {
        Some(Fate::Skipped)
    } else {
        history::<M>(name).map(Fate::Read)
    }
}
