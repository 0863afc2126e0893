//! The traits that step any machine that has `#[fsm(drive)]`, with or without `error:`.
//!
//! They are [`Drive`] and its kin, with an error type and [`Failure`] in place of a bare fault. Their
//! last parameter says how a machine comes by them. To take any machine, be generic over it, and
//! callers leave it to inference.
//!
//! | Machine | `Kind` | `Error` |
//! | --- | --- | --- |
//! | With `error: E;` | `()`, the default | `E` |
//! | Whatever implements [`Drive`] | [`Infallible`] | [`Infallible`] |
//!
//! ```
//! use core::time::Duration;
//! use fsm_core::Failure;
//! use fsm_core::fallible::TryDrive;
//!
//! fn time_to_finish<M, Cx, Kind>(mut cx: Cx) -> Result<Duration, Failure<M::Error>>
//! where
//!     M: TryDrive<Cx, Kind>,
//! {
//!     let (mut machine, mut total) = (M::try_start(&mut cx)?, Duration::ZERO);
//!     while let Some(wait) = machine.next_deadline() {
//!         machine.try_update(wait, &mut cx)?;
//!         total += wait;
//!     }
//!     Ok(total)
//! }
//!
//! fsm_core::fsm! {
//!     #[fsm(drive)]
//!     machine Fuse {
//!         state Burning { after 3s => Spent; }
//!         final state Spent;
//!     }
//!
//!     #[fsm(drive)]
//!     machine Squib(is_damp: bool) {
//!         error: &'static str;
//!         state Burning { after 3s try { if is_damp { Err("fizzled")? } } => Spent; }
//!         final state Spent;
//!     }
//! }
//!
//! assert_eq!(time_to_finish::<Fuse, _, _>(()), Ok(Duration::from_secs(3)));
//! assert_eq!(time_to_finish::<Squib, _, _>(true), Err(Failure::Error("fizzled")));
//! ```
//!
//! Their methods have the same names as [`Drive`]'s, so they are kept out of `use fsm_core::*`.

// Without `Kind`, the impls for every `Drive` would overlap with that of a machine whose context is
// `&mut T`. The error cannot be that parameter: rustc would fail to prove a future `Send` if it had a
// lifetime, even the `'static` of a `Box<dyn Error>`.

use crate::__private::race::Baton;
use crate::__private::{RESUME, Targeted, UNHANDLED};
use crate::{AsyncDrive, AsyncHandle, BadTargets, Drive, Failure, Handle, Machine, Outcome};
use core::convert::Infallible;
use core::time::Duration;

type Tried<T, E> = Result<T, Failure<E>>;

/// [`Drive`], for a machine that may have `error:`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven through `TryDrive<{Cx}, _>`",
    note = "the machine needs `#[fsm(drive)]`, and its context is `()`, its one parameter, or a tuple of them",
    note = "to take machines without `error:` too, a bound must be generic over the trait's last parameter",
    note = "an `async machine` has `AsyncTryDrive` instead"
)]
pub trait TryDrive<Cx, Kind = ()>: Machine + Sized {
    /// The type after `error:`.
    type Error;

    /// The names in `phases { }`.
    const PHASES: &'static [&'static str];

    /// Enters the initial states.
    fn try_start(cx: &mut Cx) -> Result<Self, Failure<Self::Error>>;

    /// Runs one frame.
    fn try_update(&mut self, dt: Duration, cx: &mut Cx) -> Result<Outcome, Failure<Self::Error>>;

    /// Runs the hooks of a phase. A name that is not in [`Self::PHASES`] does nothing.
    fn try_phase(
        &mut self,
        phase: &str,
        dt: Duration,
        cx: &mut Cx,
    ) -> Result<Outcome, Failure<Self::Error>>;

    /// Jumps to a state. In a machine with no `goto` item it does nothing.
    fn try_goto(
        &mut self,
        state: Self::State,
        cx: &mut Cx,
    ) -> Result<Outcome, Failure<Self::Error>>;

    /// Exits every active state, then enters the initial ones.
    fn try_restart(&mut self, cx: &mut Cx) -> Result<(), Failure<Self::Error>>;

    /// Exits every active state.
    fn try_stop(self, cx: &mut Cx) -> Result<(), Failure<Self::Error>>;

    /// Runs the `resume` hooks of the active states and of their children, and tells the observers, as
    /// after a load. The machine need not have such a hook.
    fn try_resume(&mut self, cx: &mut Cx) -> Result<Outcome, Failure<Self::Error>> {
        self.__round(Some(RESUME), Duration::ZERO, cx)
    }

    /// Runs `update`, or the phase at some place. Generated code has it inlined, and knows `RESUME`.
    #[doc(hidden)]
    fn __round(
        &mut self,
        phase: Option<usize>,
        dt: Duration,
        cx: &mut Cx,
    ) -> Result<Outcome, Failure<Self::Error>> {
        match phase.map(|at| Self::PHASES.get(at)) {
            None => self.try_update(dt, cx),
            Some(Some(name)) => self.try_phase(name, dt, cx),
            Some(None) => Ok(UNHANDLED),
        }
    }

    /// Whatever is `Targeted` overrides it.
    #[doc(hidden)]
    fn __start_in(
        _: impl Iterator<Item = Self::Target>,
        cx: &mut Cx,
    ) -> Result<Result<Self, Failure<Self::Error>>, BadTargets>
    where
        Self: Targeted,
    {
        Ok(Self::try_start(cx))
    }
}

/// [`Handle`], for a machine that may have `error:`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be offered events through `TryHandle<{E}, {Cx}, _>`",
    note = "the machine needs `#[fsm(drive)]` and events, and its context is `()`, its one parameter, or a tuple of them",
    note = "to take machines without `error:` too, a bound must be generic over the trait's last parameter",
    note = "an `async machine` has `AsyncTryHandle` instead, and `TokioDriver::try_run_async`"
)]
pub trait TryHandle<E, Cx, Kind = ()>: TryDrive<Cx, Kind> {
    /// Offers one event.
    fn try_handle(&mut self, event: E, cx: &mut Cx) -> Result<Outcome, Failure<Self::Error>>;
}

/// [`TryDrive`], for an `async machine`. The futures are `Send` when the machine's own are.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven through `AsyncTryDrive<{Cx}, _>`",
    note = "the machine needs `#[fsm(drive)]`, and its context is `()`, its one parameter, or a tuple of them",
    note = "to take machines without `error:` too, a bound must be generic over the trait's last parameter",
    note = "a machine that is not `async` has `TryDrive` instead"
)]
pub trait AsyncTryDrive<Cx, Kind = ()>: Machine + Sized {
    /// The type after `error:`.
    type Error;

    /// The names in `phases { }`.
    const PHASES: &'static [&'static str];

    /// Enters the initial states.
    fn try_start(cx: &mut Cx) -> impl Future<Output = Result<Self, Failure<Self::Error>>>;

    /// Runs one frame.
    fn try_update(
        &mut self,
        dt: Duration,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Failure<Self::Error>>>;

    /// Runs the hooks of a phase. A name that is not in [`Self::PHASES`] does nothing.
    fn try_phase(
        &mut self,
        phase: &str,
        dt: Duration,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Failure<Self::Error>>>;

    /// Jumps to a state. In a machine with no `goto` item it does nothing.
    fn try_goto(
        &mut self,
        state: Self::State,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Failure<Self::Error>>>;

    /// Exits every active state, then enters the initial ones.
    fn try_restart(
        &mut self,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<(), Failure<Self::Error>>>;

    /// Exits every active state.
    fn try_stop(self, cx: &mut Cx) -> impl Future<Output = Result<(), Failure<Self::Error>>>;

    /// Races the futures of `await`, for a driver that holds the other end of the baton.
    #[doc(hidden)]
    fn try_race(
        &mut self,
        _baton: &Baton,
        _cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Failure<Self::Error>>> {
        async { Ok(Outcome::default()) }
    }
}

/// [`TryHandle`], for an `async machine`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be offered events through `AsyncTryHandle<{E}, {Cx}, _>`",
    note = "the machine needs `#[fsm(drive)]` and events, and its context is `()`, its one parameter, or a tuple of them",
    note = "to take machines without `error:` too, a bound must be generic over the trait's last parameter",
    note = "a machine that is not `async` has `TryHandle` instead, and `TokioDriver::try_run`"
)]
pub trait AsyncTryHandle<E, Cx, Kind = ()>: AsyncTryDrive<Cx, Kind> {
    /// Offers one event.
    fn try_handle(
        &mut self,
        event: E,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Failure<Self::Error>>>;
}

/// Implements two of these traits for whatever has their counterparts.
macro_rules! forward {
    ($Drive:ident => $TryDrive:ident, $Handle:ident => $TryHandle:ident $(, $async:tt $await:tt)? { $($more:tt)* }) => {
        #[diagnostic::do_not_recommend]
        impl<M: $Drive<Cx>, Cx> $TryDrive<Cx, Infallible> for M {
            type Error = Infallible;

            const PHASES: &'static [&'static str] = <M as $Drive<Cx>>::PHASES;

            $($async)? fn try_start(cx: &mut Cx) -> Tried<Self, Infallible> {
                Ok(<M as $Drive<Cx>>::try_start(cx)$(.$await)? ?)
            }

            $($async)? fn try_update(
                &mut self,
                dt: Duration,
                cx: &mut Cx,
            ) -> Tried<Outcome, Infallible> {
                Ok($Drive::try_update(self, dt, cx)$(.$await)? ?)
            }

            $($async)? fn try_phase(
                &mut self,
                phase: &str,
                dt: Duration,
                cx: &mut Cx,
            ) -> Tried<Outcome, Infallible> {
                Ok($Drive::try_phase(self, phase, dt, cx)$(.$await)? ?)
            }

            $($async)? fn try_goto(
                &mut self,
                state: Self::State,
                cx: &mut Cx,
            ) -> Tried<Outcome, Infallible> {
                Ok($Drive::try_goto(self, state, cx)$(.$await)? ?)
            }

            $($async)? fn try_restart(&mut self, cx: &mut Cx) -> Tried<(), Infallible> {
                Ok($Drive::try_restart(self, cx)$(.$await)? ?)
            }

            $($async)? fn try_stop(self, cx: &mut Cx) -> Tried<(), Infallible> {
                Ok($Drive::try_stop(self, cx)$(.$await)? ?)
            }

            $($async fn try_race(&mut self, baton: &Baton, cx: &mut Cx) -> Tried<Outcome, Infallible> {
                Ok(AsyncDrive::try_race(self, baton, cx).$await?)
            })?

            $($more)*
        }

        #[diagnostic::do_not_recommend]
        impl<M: $Handle<E, Cx>, E, Cx> $TryHandle<E, Cx, Infallible> for M {
            $($async)? fn try_handle(&mut self, event: E, cx: &mut Cx) -> Tried<Outcome, Infallible> {
                Ok($Handle::try_handle(self, event, cx)$(.$await)? ?)
            }
        }
    };
}

forward!(Drive => TryDrive, Handle => TryHandle {
    fn try_resume(&mut self, cx: &mut Cx) -> Tried<Outcome, Infallible> {
        Ok(Drive::try_resume(self, cx)?)
    }

    #[inline(always)]
    fn __round(&mut self, phase: Option<usize>, dt: Duration, cx: &mut Cx) -> Tried<Outcome, Infallible> {
        Drive::__round(self, phase, dt, cx).map_err(Failure::Fault)
    }

    fn __start_in(
        targets: impl Iterator<Item = <Self as Targeted>::Target>,
        cx: &mut Cx,
    ) -> Result<Tried<Self, Infallible>, BadTargets>
    where
        Self: Targeted,
    {
        Ok(<M as Drive<Cx>>::__start_in(targets, cx)?.map_err(Failure::Fault))
    }
});
forward!(AsyncDrive => AsyncTryDrive, AsyncHandle => AsyncTryHandle, async await {});
