//! The errors of a machine's own code, on their way to a `catch` or to the caller.

use super::or_panic;
use crate::{Failure, Fault};

/// The first error of a step, which waits until the step is complete.
pub struct FirstError<E>(Option<E>);

impl<E> FirstError<E> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub fn hold(&mut self, error: E) {
        if self.0.is_none() {
            super::put(Some(error), &mut self.0);
        }
    }

    #[inline(always)]
    pub fn note(&mut self, result: Result<(), E>) {
        if let Err(error) = result {
            self.hold(error);
        }
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<E> {
        // Most steps have none, and then write nothing.
        if self.0.is_some() { self.0.take() } else { None }
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), E> {
        self.take().map_or(Ok(()), Err)
    }
}

/// What a bare `return` gives, be it that of a block which can fail or of a closure in one.
pub trait Nothing {
    fn nothing() -> Self;
}

impl Nothing for () {
    #[inline(always)]
    fn nothing() {}
}

impl<E> Nothing for Result<(), E> {
    #[inline(always)]
    fn nothing() -> Self {
        Ok(())
    }
}

#[inline(always)]
#[track_caller]
pub fn error_or_panic<T, E>(result: Result<Result<T, Fault>, E>) -> Result<T, E> {
    Ok(or_panic(result?))
}

#[inline(always)]
pub fn failure<T, E>(result: Result<Result<T, Fault>, E>) -> Result<T, Failure<E>> {
    result.map_err(Failure::Error)?.map_err(Failure::Fault)
}

/// Gives a type a second name. Generated code declares its `Error` through a parameter that this
/// binds, since a public machine could not otherwise have a private one.
pub trait Alias: Sized {
    type Same;

    fn aliased<T>(result: Result<T, Failure<Self>>) -> Result<T, Failure<Self::Same>>;
}

impl<E> Alias for E {
    type Same = E;

    #[inline(always)]
    fn aliased<T>(result: Result<T, Failure<E>>) -> Result<T, Failure<E>> {
        result
    }
}
