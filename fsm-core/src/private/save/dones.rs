//! Whether a state that has finished was offered its `done`, which a patch may have added since.

use super::key::Key;
use super::states::children;
use super::{Listener, Parts, names};
use crate::{State, StateKind};

/// What a save says of the `done` of a state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heard {
    /// The state had none, or had not finished.
    Never,
    Waiting,
    /// A guard may have refused it.
    Maybe,
    /// It was sure to be taken, so only a fault can have left the state as it is.
    Surely,
}

impl Heard {
    /// The place in [`Parts::DONES`] that a key is about, and what it says.
    pub fn of<M: Parts>(key: &Key<'_>) -> Option<(usize, Self)> {
        let state = names::state::<M>(key.state).filter(|_| key.keyword == "done")?;
        let at = M::DONES.iter().position(|it| it.state == state)?;
        Some((at, if key.test.is_empty() { Self::Surely } else { Self::Maybe }))
    }

    /// Whether a state that has finished must be offered `done` before it can go on.
    pub fn is_owed<S>(self, listener: &Listener<S>) -> bool {
        match self {
            Self::Never | Self::Waiting => true,
            Self::Maybe => listener.is_sure,
            Self::Surely => false,
        }
    }
}

/// Whether a state is active and has finished, in a machine that has not.
pub(super) fn is_over<M: Parts>(
    machine: &M,
    state: M::State,
    has_finished_child: &impl Fn(M::State) -> bool,
) -> bool {
    let mut inside = children(Some(state));
    machine.is_in(state)
        && match state.kind() {
            StateKind::Parallel => inside.all(|it| is_over(machine, it, has_finished_child)),
            _ if has_finished_child(state) => true,
            _ => inside.any(|it| it.kind() == StateKind::Final && machine.is_in(it)),
        }
}
