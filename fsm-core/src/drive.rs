//! The traits through which generic code steps a machine that has `#[fsm(drive)]` and no `error:`.

use crate::__private::race::Baton;
use crate::__private::{RESUME, Targeted, UNHANDLED};
use crate::{BadTargets, Fault, Machine, Outcome};
use core::time::Duration;

/// Starts, updates and stops a machine that has `#[fsm(drive)]`.
///
/// `Cx` is the machine's context: `()`, its one parameter, or a tuple of them. The methods do what
/// the inherent ones of the same names do. They are behind an option because an `impl` must name
/// every lifetime, so that a parameter such as `&mut Formatter` is then written `&mut Formatter<'_>`.
///
/// A machine with `error:` has [`TryDrive`](crate::fallible::TryDrive) instead.
///
/// ```
/// use core::time::Duration;
/// use fsm_core::{Drive, Fault};
///
/// fn time_to_finish<M: Drive<Cx>, Cx>(mut cx: Cx) -> Result<Duration, Fault> {
///     let (mut machine, mut total) = (M::try_start(&mut cx)?, Duration::ZERO);
///     while let Some(wait) = machine.next_deadline() {
///         machine.try_update(wait, &mut cx)?;
///         total += wait;
///     }
///     Ok(total)
/// }
///
/// fsm_core::fsm! {
///     #[fsm(drive)]
///     machine Fuse(bangs: &mut u32, length: Duration) {
///         state Burning { after length => Spent do { *bangs += 1 } }
///         final state Spent;
///     }
/// }
///
/// let (mut bangs, length) = (0, Duration::from_secs(3));
/// assert_eq!(time_to_finish::<Fuse, _>((&mut bangs, length)), Ok(length));
/// assert_eq!(bangs, 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven through `Drive<{Cx}>`",
    note = "the machine needs `#[fsm(drive)]`, and its context is `()`, its one parameter, or a tuple of them",
    note = "a machine with `error:` has `fsm_core::fallible::TryDrive` instead",
    note = "an `async machine` has `AsyncDrive` instead"
)]
pub trait Drive<Cx>: Machine + Sized {
    /// The names in `phases { }`.
    const PHASES: &'static [&'static str];

    /// Enters the initial states.
    fn try_start(cx: &mut Cx) -> Result<Self, Fault>;

    /// Runs one frame.
    fn try_update(&mut self, dt: Duration, cx: &mut Cx) -> Result<Outcome, Fault>;

    /// Runs the hooks of a phase. A name that is not in [`Self::PHASES`] does nothing.
    fn try_phase(&mut self, phase: &str, dt: Duration, cx: &mut Cx) -> Result<Outcome, Fault>;

    /// Jumps to a state. In a machine with no `goto` item it does nothing.
    fn try_goto(&mut self, state: Self::State, cx: &mut Cx) -> Result<Outcome, Fault>;

    /// Exits every active state, then enters the initial ones.
    fn try_restart(&mut self, cx: &mut Cx) -> Result<(), Fault>;

    /// Exits every active state.
    fn try_stop(self, cx: &mut Cx) -> Result<(), Fault>;

    /// Runs the `resume` hooks of the active states and of their children, and tells the observers, as
    /// after a load. The machine need not have such a hook.
    fn try_resume(&mut self, cx: &mut Cx) -> Result<Outcome, Fault> {
        self.__round(Some(RESUME), Duration::ZERO, cx)
    }

    /// Runs `update`, or the phase at some place. Generated code has it inlined, and knows `RESUME`.
    #[doc(hidden)]
    fn __round(
        &mut self,
        phase: Option<usize>,
        dt: Duration,
        cx: &mut Cx,
    ) -> Result<Outcome, Fault> {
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
    ) -> Result<Result<Self, Fault>, BadTargets>
    where
        Self: Targeted,
    {
        Ok(Self::try_start(cx))
    }
}

/// Offers events of type `E` to a machine that has `#[fsm(drive)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be offered events through `Handle<{E}, {Cx}>`",
    note = "the machine needs `#[fsm(drive)]` and events, and its context is `()`, its one parameter, or a tuple of them",
    note = "a machine with `error:` has `fsm_core::fallible::TryHandle` instead, and `TokioDriver::try_run`",
    note = "an `async machine` has `AsyncHandle` instead, and `TokioDriver::run_async`"
)]
pub trait Handle<E, Cx>: Drive<Cx> {
    /// Offers one event.
    fn try_handle(&mut self, event: E, cx: &mut Cx) -> Result<Outcome, Fault>;
}

/// [`Drive`], for an `async machine`. The futures are `Send` when the machine's own are.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven through `AsyncDrive<{Cx}>`",
    note = "the machine needs `#[fsm(drive)]`, and its context is `()`, its one parameter, or a tuple of them",
    note = "a machine with `error:` has `fsm_core::fallible::AsyncTryDrive` instead",
    note = "a machine that is not `async` has `Drive` instead"
)]
pub trait AsyncDrive<Cx>: Machine + Sized {
    /// The names in `phases { }`.
    const PHASES: &'static [&'static str];

    /// Enters the initial states.
    fn try_start(cx: &mut Cx) -> impl Future<Output = Result<Self, Fault>>;

    /// Runs one frame.
    fn try_update(
        &mut self,
        dt: Duration,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Fault>>;

    /// Runs the hooks of a phase. A name that is not in [`Self::PHASES`] does nothing.
    fn try_phase(
        &mut self,
        phase: &str,
        dt: Duration,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Fault>>;

    /// Jumps to a state. In a machine with no `goto` item it does nothing.
    fn try_goto(
        &mut self,
        state: Self::State,
        cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Fault>>;

    /// Exits every active state, then enters the initial ones.
    fn try_restart(&mut self, cx: &mut Cx) -> impl Future<Output = Result<(), Fault>>;

    /// Exits every active state.
    fn try_stop(self, cx: &mut Cx) -> impl Future<Output = Result<(), Fault>>;

    /// Races the futures of `await`, for a driver that holds the other end of the baton.
    #[doc(hidden)]
    fn try_race(
        &mut self,
        _baton: &Baton,
        _cx: &mut Cx,
    ) -> impl Future<Output = Result<Outcome, Fault>> {
        async { Ok(Outcome::default()) }
    }
}

/// [`Handle`], for an `async machine`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be offered events through `AsyncHandle<{E}, {Cx}>`",
    note = "the machine needs `#[fsm(drive)]` and events, and its context is `()`, its one parameter, or a tuple of them",
    note = "a machine with `error:` has `fsm_core::fallible::AsyncTryHandle` instead, and `TokioDriver::try_run_async`",
    note = "a machine that is not `async` has `Handle` instead, and `TokioDriver::run`"
)]
pub trait AsyncHandle<E, Cx>: AsyncDrive<Cx> {
    /// Offers one event.
    fn try_handle(&mut self, event: E, cx: &mut Cx)
    -> impl Future<Output = Result<Outcome, Fault>>;
}
