//! Faults and errors, as Bevy's error handler gets them.

use crate::access::Permit;
use crate::component::{Fsm, Stored};
use crate::context::Source;
use alloc::collections::VecDeque;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::utils::prelude::DebugName;
use core::fmt;
use fsm_core::{Failure, Fault, State};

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
#[inline]
pub fn erase<E: Into<BevyError>>(failure: Failure<E>) -> Failure<BevyError> {
    match failure {
        Failure::Error(error) => Failure::Error(error.into()),
        Failure::Fault(fault) => Failure::Fault(fault),
    }
}

/// The calls that have failed. They are reported later, so that none costs the others their frame.
#[derive(Default)]
pub struct Failures(VecDeque<(Entity, Failure<BevyError>)>);

impl Failures {
    #[cold]
    pub fn push(&mut self, entity: Entity, failure: Failure<BevyError>) {
        self.0.push_back((entity, failure));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub fn report<M: Stored, K: Source>(world: &mut World) {
    while let Some((entity, failure)) =
        Permit::<M, K>::of(world).books().and_then(|books| books.failures.0.pop_front())
    {
        let error = match failure {
            Failure::Fault(fault) => Err(FsmError { entity, fault }.into()),
            // A wrapper would hide the error's type and severity from the handler.
            Failure::Error(error) => Result::<()>::Err(error)
                .context(alloc::format!("entity {entity}: machine {}", M::State::MACHINE)),
        };
        error.unwrap_or_else(|error| hand_over::<M>(world, error));
    }
}

/// Gives an error to the app's handler.
#[cold]
pub fn hand_over<M: Stored>(world: &World, error: BevyError) {
    let name = DebugName::type_name::<Fsm<M>>();
    world.fallback_error_handler()(error, ErrorContext::Command { name });
}
