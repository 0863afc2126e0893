//! What an engine's plugin needs of a machine beyond the public traits.

use crate::Machine;

/// What `resume` has for a place among the phases.
pub const RESUME: usize = usize::MAX;

/// Is shown each field and deferred event that a machine holds, such as to change the entities in them.
pub trait Visitor {
    fn visit<T: 'static>(&mut self, value: &mut T);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be started in a given state",
    note = "the machine needs `#[fsm(drive, start_in)]`"
)]
pub trait Targeted: Machine {
    /// The enum that `start_in` takes.
    type Target;
}
