//! What a call of a child came to, and how that becomes the parent's.

use super::Call;
use crate::__private::{Budget, FirstError, HANDLED, MOVED, UNHANDLED, both};
use crate::{Failure, Fault, Outcome, State};

/// `X` is a [`Fault`], or the [`Failure`] of a child that has `error:`.
pub struct Reply<X> {
    result: Result<Outcome, X>,
    /// Of a call that failed, all that is known is whether it is in other states now.
    has_moved: bool,
    has_finished: bool,
}

impl<X> Reply<X> {
    /// A finished machine never moves, so one that is finished after moving has only just finished.
    #[inline(always)]
    pub fn new(
        call: Call,
        result: Result<Outcome, X>,
        is_finished: bool,
        is_elsewhere: impl FnOnce() -> bool,
    ) -> Self {
        let has_moved = result.as_ref().map_or_else(|_| is_elsewhere(), |it| it.moved());
        let has_finished = (has_moved || matches!(call, Call::Start | Call::Mend)) && is_finished;
        Self { result, has_moved, has_finished }
    }

    #[inline(always)]
    pub fn idle() -> Self {
        Self { result: Ok(UNHANDLED), has_moved: false, has_finished: false }
    }

    /// Whether the call came to nothing.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        matches!(self.result, Ok(UNHANDLED))
    }

    /// Whether this very call finished the child.
    #[inline(always)]
    pub fn has_finished(&self) -> bool {
        self.has_finished
    }

    #[inline(always)]
    fn outcome(self, note: impl FnOnce(X) -> Outcome) -> Outcome {
        let moved = if self.has_moved { MOVED } else { UNHANDLED };
        self.result.unwrap_or_else(|trouble| both(note(trouble), moved))
    }
}

#[diagnostic::on_unimplemented(
    message = "this child is an `async machine`",
    label = "its calls must be awaited",
    note = "write `.await` after the arguments, in a machine that is `async` too"
)]
pub trait Awaited {
    type Trouble;

    fn reply(self) -> Reply<Self::Trouble>;
}

#[diagnostic::do_not_recommend]
impl<X> Awaited for Reply<X> {
    type Trouble = X;

    #[inline(always)]
    fn reply(self) -> Self {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "this child is not an `async machine`",
    label = "its calls have nothing to wait for",
    note = "remove `.await`"
)]
pub trait Awaitable {
    type Future: Future;

    fn future(self) -> Self::Future;
}

#[diagnostic::do_not_recommend]
impl<F: Future> Awaitable for F {
    type Future = F;

    #[inline(always)]
    fn future(self) -> F {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "this child can fail, so the machine that runs it needs an error type",
    label = "the errors that it does not catch become the parent's",
    note = "add `error: YourError;` to the machine's body, with a type that converts from the child's"
)]
pub trait Unfailing {
    fn fault(self) -> Fault;
}

#[diagnostic::do_not_recommend]
impl Unfailing for Fault {
    #[inline(always)]
    fn fault(self) -> Fault {
        self
    }
}

/// `From<Infallible>` would not do for a child that cannot fail, as few types have it.
#[diagnostic::on_unimplemented(
    message = "the errors of this child do not convert into `{Parent}`",
    label = "the errors that it does not catch become the parent's",
    note = "implement `From` for `{Parent}`, from the type after the child's `error:`"
)]
pub trait Fallible<Parent> {
    fn failure(self) -> Failure<Parent>;
}

#[diagnostic::do_not_recommend]
impl<Parent> Fallible<Parent> for Fault {
    #[inline(always)]
    fn failure(self) -> Failure<Parent> {
        Failure::Fault(self)
    }
}

#[diagnostic::do_not_recommend]
impl<E, Parent: From<E>> Fallible<Parent> for Failure<E> {
    #[inline(always)]
    fn failure(self) -> Failure<Parent> {
        match self {
            Self::Error(error) => Failure::Error(error.into()),
            Self::Fault(fault) => Failure::Fault(fault),
        }
    }
}

/// What its children have done in one call of a parent.
pub struct Children {
    /// That of a child, if it was the call's first.
    fault: Option<Fault>,
    /// What they have made of the event on offer.
    forwarded: Outcome,
}

impl Children {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { fault: None, forwarded: UNHANDLED }
    }

    #[inline(always)]
    pub fn hear<const STEPS: u32, const QUEUE: usize>(
        &mut self,
        reply: Reply<impl Unfailing>,
        budget: &mut Budget<STEPS, QUEUE>,
    ) -> Outcome {
        reply.outcome(|trouble| self.note(trouble.fault(), budget))
    }

    /// An error is held, like that of a hook.
    #[inline(always)]
    pub fn hear_or_hold<E, const STEPS: u32, const QUEUE: usize>(
        &mut self,
        reply: Reply<impl Fallible<E>>,
        budget: &mut Budget<STEPS, QUEUE>,
        errors: &mut FirstError<E>,
    ) -> Outcome {
        reply.outcome(|trouble| match trouble.failure() {
            Failure::Error(error) => {
                errors.hold(error);
                UNHANDLED
            }
            Failure::Fault(fault) => self.note(fault, budget),
        })
    }

    /// A call that faults counts as handled, so that the parent goes straight on to settling, which ends
    /// its own.
    #[inline(always)]
    fn note<const STEPS: u32, const QUEUE: usize>(
        &mut self,
        fault: Fault,
        budget: &mut Budget<STEPS, QUEUE>,
    ) -> Outcome {
        if !budget.has_faulted() {
            self.fault = Some(fault);
            // The call ends as it does when its own queue is full.
            budget.overflow(0);
        }
        HANDLED
    }

    /// Takes account of an offer to a child, and says whether that ends the search.
    #[inline(always)]
    pub fn has_taken(&mut self, offer: Outcome) -> bool {
        self.forwarded = both(self.forwarded, offer);
        offer.handled() || offer.deferred()
    }

    /// All that an event did, from what the parent's own transitions did.
    #[inline(always)]
    pub fn end_offer(&mut self, own: Outcome) -> Outcome {
        let all = both(own, core::mem::take(&mut self.forwarded));
        if all.handled() || all.deferred() { Outcome(all.0 & !Outcome::REFUSED) } else { all }
    }

    #[inline(always)]
    pub fn verdict<S: State, T, const STEPS: u32, const QUEUE: usize>(
        &self,
        budget: &Budget<STEPS, QUEUE>,
        state: impl FnOnce() -> S,
        result: T,
    ) -> Result<T, Fault> {
        budget.verdict(state, result).map_err(|own| self.fault.unwrap_or(own))
    }
}
