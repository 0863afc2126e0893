//! What waits for its turn within one call: raised events and `done`.

use super::Budget;
use crate::Inbox;

/// Raised events. Most calls raise one or none, so the rest of the room is set up on demand.
pub struct Raised<E, const N: usize> {
    oldest: Option<E>,
    rest: Option<Inbox<E, N>>,
}

impl<E, const N: usize> Raised<E, N> {
    #[inline]
    pub const fn new() -> Self {
        Self { oldest: None, rest: None }
    }

    #[inline]
    pub fn count(&self) -> usize {
        usize::from(self.oldest.is_some()) + self.rest.as_ref().map_or(0, Inbox::len)
    }

    #[inline]
    pub fn has_any(&self) -> bool {
        self.oldest.is_some()
    }

    #[inline]
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    #[inline]
    pub fn push<const STEPS: u32>(&mut self, event: E, budget: &mut Budget<STEPS, N>) {
        if self.count() < N {
            self.push_within_room(event);
        } else {
            budget.overflow();
        }
    }

    /// For a machine that can never have more than `N` waiting.
    #[inline]
    pub fn push_within_room(&mut self, event: E) {
        if self.oldest.is_none() {
            self.oldest = Some(event);
        } else {
            let _ = self.rest.get_or_insert_default().push(event);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        let oldest = self.oldest.take()?;
        self.oldest = self.rest.as_mut().and_then(Inbox::pop);
        Some(oldest)
    }
}

/// The states that wait to be offered `done`, each with the number of raised events ahead of it.
pub struct Finished<S, const N: usize, const LISTENERS: usize>(Inbox<(S, usize), N>);

impl<S: Copy + Eq, const N: usize, const LISTENERS: usize> Finished<S, N, LISTENERS> {
    #[inline]
    pub const fn new() -> Self {
        Self(Inbox::new())
    }

    /// `N` exceeds the number of states that listen. The surplus holds repeats, and past that a
    /// repeat merges with the `done` that its state already has waiting.
    pub fn push(&mut self, state: S, raised_ahead: usize) {
        if self.0.len() + LISTENERS < N || self.0.iter().all(|waiting| waiting.0 != state) {
            let _ = self.0.push((state, raised_ahead));
        }
    }

    #[inline]
    pub fn has_any(&self) -> bool {
        !self.0.is_empty()
    }

    /// The oldest, unless a raised event is ahead of it.
    #[inline]
    pub fn pop(&mut self) -> Option<S> {
        self.0.iter().next().filter(|waiting| waiting.1 == 0)?;
        self.0.pop().map(|waiting| waiting.0)
    }

    /// A raised event has had its turn.
    #[inline]
    pub fn advance(&mut self) {
        self.0.retain(|waiting| {
            waiting.1 = waiting.1.saturating_sub(1);
            true
        });
    }

    #[inline]
    pub fn forget(&mut self, exited: S) {
        self.0.retain(|waiting| waiting.0 != exited);
    }
}
