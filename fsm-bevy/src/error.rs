//! Faults and errors, as Bevy's error handler gets them.

use bevy_ecs::prelude::*;
use core::fmt;
use fsm_core::{Failure, Fault, Machine, State};

/// A fault of an entity's machine. It goes to the app's error handler, which by default panics.
///
/// An error of the machine's own code goes there as itself, with the entity named in its context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FsmError {
    /// The entity that has the machine.
    pub entity: Entity,
    /// What went wrong.
    pub fault: Fault,
}

impl fmt::Display for FsmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entity {}: {}", self.entity, self.fault)
    }
}

impl core::error::Error for FsmError {}

/// What a call of any machine gives.
pub type Stepped<T> = Result<T, Failure<BevyError>>;

/// Forgets which type a machine's errors have.
pub fn erase<E: Into<BevyError>>(failure: Failure<E>) -> Failure<BevyError> {
    match failure {
        Failure::Error(error) => Failure::Error(error.into()),
        Failure::Fault(fault) => Failure::Fault(fault),
    }
}

/// Reports by a command, so that one machine's failure does not cost the others their frame.
pub fn report<M: Machine>(commands: &mut Commands, entity: Entity, result: Stepped<()>) {
    let Err(failure) = result else { return };
    let name = M::State::MACHINE;
    commands.queue(move |_: &mut World| -> Result {
        match failure {
            Failure::Fault(fault) => Err(FsmError { entity, fault }.into()),
            // A wrapper would hide the error's type and severity from the handler.
            Failure::Error(error) => {
                Err(error).context(alloc::format!("entity {entity}: machine {name}"))
            }
        }
    });
}
