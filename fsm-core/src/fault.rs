//! The ways in which a call can fail.

use core::fmt;

/// Why a call stopped early. `handle` and its kin panic with it; their `try_` twins return it.
///
/// After `QueueFull` or `Livelock` the machine is valid and usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// User code raised more events than the queue holds.
    #[non_exhaustive]
    QueueFull {
        /// The machine's name.
        machine: &'static str,
        /// The state whose code raised one too many, or the first active leaf if the machine's body did.
        state: &'static str,
        /// The machine's `queue` option.
        capacity: usize,
    },
    /// The call went on taking steps without the clock moving.
    #[non_exhaustive]
    Livelock {
        /// The machine's name.
        machine: &'static str,
        /// The first active leaf when the call stopped.
        state: &'static str,
        /// The machine's `max_steps` option.
        steps: u32,
    },
    /// An earlier call panicked or was cancelled while fields were between states.
    #[non_exhaustive]
    Poisoned {
        /// The machine's name.
        machine: &'static str,
        /// The first active leaf.
        state: &'static str,
    },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::QueueFull { machine, state, capacity } => write!(
                f,
                "machine {machine} in state {state}: more than {capacity} raised events were waiting; \
                 raise fewer, or make room with #[fsm(queue = N)]"
            ),
            Self::Livelock { machine, state, steps } => write!(
                f,
                "machine {machine} in state {state}: it did not settle in {steps} steps; break the loop of \
                 `always`, `raise!` or zero-length timers, or allow more with #[fsm(max_steps = N)]"
            ),
            Self::Poisoned { machine, state } => write!(
                f,
                "machine {machine} in state {state}: it is poisoned, as a call panicked or was cancelled \
                 in the middle of a transition; call `restart`"
            ),
        }
    }
}

impl core::error::Error for Fault {}

/// Why a `try_` method of a machine with `error: E;` stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// The machine's own code failed, and no `catch` took the error.
    Error(E),
    /// The call passed one of the machine's limits, or found it poisoned.
    Fault(Fault),
}

impl<E> From<Fault> for Failure<E> {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl<E: fmt::Display> fmt::Display for Failure<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error(error) => error.fmt(f),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

/// It stands for what it holds, whose message and source are its own.
impl<E: core::error::Error> core::error::Error for Failure<E> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Error(error) => error.source(),
            Self::Fault(_) => None,
        }
    }
}
