//! What a parent knows of a machine that it runs, whose source it never sees.
//!
//! Whatever needs the child's context goes through one method, `__run`, so that the parent's arguments
//! are written once. The type of the [`Request`] says what that call is to do.

mod reply;
mod request;

pub use reply::{Awaitable, Awaited, Children, Fallible, Reply, Unfailing};
pub use request::*;

use crate::Timer;

/// Generated code names it in full at the user's own type, so that rustc reports its lack once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be run as a child",
    label = "`run` needs a machine that has the option `child`",
    note = "put `#[fsm(child)]` before its `machine`"
)]
pub trait Child: Sized {
    /// A type with the method `__run`, which takes the context and gives a [`Reply`]. `COPIES` is
    /// the number of the parent's states that run a machine.
    type Call<Machine, Request, const COPIES: usize>;

    /// Its [`Unit`](super::tick::Unit) of time. Where that is a tick, all times here count those.
    type Unit;

    /// About how many operations a call of it has, with those of the machines below it.
    const WEIGHT: usize;

    /// Whether it, or a machine below it, has an `await`.
    const AWAITS: bool = false;

    fn call<R, const COPIES: usize>(&mut self, request: R) -> Self::Call<&mut Self, R, COPIES>;

    /// Whether such a call could do anything.
    fn wants(call: Call) -> bool;

    /// A machine whose initial states are yet to be entered.
    fn unstarted() -> Self;

    fn is_finished(&self) -> bool;

    fn is_poisoned(&self) -> bool;

    /// Whether a cancelled call has left work undone in it, or in a child of its own.
    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Makes it ready to be started again.
    #[inline]
    fn renew(&mut self) {
        *self = Self::unstarted();
    }

    /// Whether an error has left a `done` waiting in it, or in a child of its own.
    fn is_done_waiting(&self) -> bool;

    /// Whether nothing falls due within some nanoseconds.
    fn outlasts(&self, nanos: u64) -> bool;

    /// Lets time pass that it is known to outlast.
    fn count_down(&mut self, nanos: u64);

    /// Lets time pass if it outlasts that, and says whether it did.
    fn pass_quietly(&mut self, nanos: u64) -> bool;

    /// Lets time pass, up to a deadline at most.
    fn pass(&mut self, nanos: u64);

    /// The time until it must be asked to [`Fire`].
    fn due(&self) -> Timer;

    /// The same, or less if a `when .. for` runs out first.
    fn deadline(&self) -> Timer;
}

/// The [`Child::WEIGHT`] of a machine that has children.
pub const fn weight(own: usize, of_children: &[usize]) -> usize {
    let (mut sum, mut at) = (own, 0);
    while at < of_children.len() {
        sum = sum.saturating_add(of_children[at]);
        at += 1;
    }
    sum
}

/// Whether a child is forced inline, where it costs least. LLVM's time grows faster than a function does,
/// so a parent takes in only so much.
pub const fn is_light<C: Child>(copies: usize) -> bool {
    C::WEIGHT.saturating_mul(copies) <= 5_000
}

pub const NOW: Timer = Timer(0);

/// A timer with that much left, or a stopped one.
#[inline]
pub fn timer(left: Option<core::time::Duration>) -> Timer {
    let mut timer = Timer::new();
    if let Some(left) = left {
        // `start` would round the last fraction of a second of its range up.
        timer.start_nanos(left.as_nanos() as u64);
    }
    timer
}

/// Fails to compile if a child has an `await`, and shares what it is lent with one that runs beside it.
#[track_caller]
pub const fn refuse_shared_waits(awaits: bool) {
    assert!(
        !awaits,
        "children that run at once also wait at once, so they cannot share a `&mut`; lend each a part of its own"
    );
}
