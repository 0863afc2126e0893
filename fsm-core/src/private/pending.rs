//! What waits for its turn within one call: raised events and `done`.

use super::Budget;
use crate::Inbox;

/// A queue in which most calls have one item or none.
///
/// Room for more is set up on demand. It lies elsewhere, since an array would keep all that lasts
/// for a call out of registers.
struct Queue<'a, T, const N: usize> {
    oldest: Option<T>,
    rest: &'a mut Option<Inbox<T, N>>,
}

impl<T, const N: usize> Queue<'_, T, N> {
    #[inline(always)]
    fn len(&self) -> usize {
        if self.oldest.is_none() { 0 } else { 1 + self.rest.as_ref().map_or(0, Inbox::len) }
    }

    #[inline(always)]
    fn push(&mut self, item: T) {
        #[cold]
        fn push_behind<T, const N: usize>(rest: &mut Option<Inbox<T, N>>, item: T) {
            let _ = rest.get_or_insert_default().push(item);
        }
        match self.oldest {
            None => super::put(Some(item), &mut self.oldest),
            Some(_) => push_behind(self.rest, item),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        let oldest = self.oldest.take()?;
        self.oldest = self.rest.as_mut().and_then(Inbox::pop);
        Some(oldest)
    }

    #[inline(always)]
    fn retain(&mut self, keep: impl Fn(&mut T) -> bool) {
        let Some(oldest) = &mut self.oldest else { return };
        if let Some(rest) = self.rest {
            rest.retain(&keep);
        }
        if !keep(oldest) {
            self.pop();
        }
    }
}

/// Raised events.
pub struct Raised<'a, E, const N: usize>(Queue<'a, E, N>);

impl<'a, E, const N: usize> Raised<'a, E, N> {
    #[inline(always)]
    pub const fn new(room: &'a mut Option<Inbox<E, N>>) -> Self {
        Self(Queue { oldest: None, rest: room })
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.0.oldest.is_some()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    #[inline(always)]
    pub fn push<const STEPS: u32>(&mut self, event: E, budget: &mut Budget<STEPS, N>, raiser: u16) {
        if self.count() < N { self.0.push(event) } else { budget.overflow(raiser) }
    }

    /// For a machine that can never have more than `N` waiting.
    #[inline(always)]
    pub fn push_within_room(&mut self, event: E) {
        self.0.push(event);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<E> {
        self.0.pop()
    }
}

/// The states that wait to be offered `done`, each with the number of raised events ahead of it.
pub struct Finished<'a, S, const N: usize, const LISTENERS: usize>(Queue<'a, (S, usize), N>);

impl<'a, S: Copy + Eq, const N: usize, const LISTENERS: usize> Finished<'a, S, N, LISTENERS> {
    #[inline(always)]
    pub const fn new(room: &'a mut Option<Inbox<(S, usize), N>>) -> Self {
        Self(Queue { oldest: None, rest: room })
    }

    /// `N` exceeds the number of states that listen. The surplus holds repeats, and past that a
    /// repeat merges with the `done` that its state already has waiting.
    #[inline(always)]
    pub fn push(&mut self, state: S, raised_ahead: usize) {
        let is_new = |waiting: &(S, usize)| waiting.0 != state;
        if self.0.len() + LISTENERS < N
            || self.0.oldest.as_ref().is_none_or(is_new)
                && self.0.rest.iter().flat_map(Inbox::iter).all(is_new)
        {
            self.0.push((state, raised_ahead));
        }
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.0.oldest.is_some()
    }

    /// The oldest, unless a raised event is ahead of it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<S> {
        self.0.oldest.filter(|waiting| waiting.1 == 0)?;
        self.0.pop().map(|waiting| waiting.0)
    }

    /// A raised event has had its turn.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.0.retain(|waiting| {
            waiting.1 = waiting.1.saturating_sub(1);
            true
        });
    }

    #[inline(always)]
    pub fn forget(&mut self, exited: S) {
        self.0.retain(|waiting| waiting.0 != exited);
    }
}

/// The same for a machine in which each `done` is delivered before another can come.
pub struct LoneFinished<S>(Option<S>);

impl<S: Copy + Eq> LoneFinished<S> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub fn push(&mut self, state: S, _raised_ahead: usize) {
        self.0 = Some(state);
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<S> {
        self.0.take()
    }

    #[inline(always)]
    pub fn forget(&mut self, exited: S) {
        if self.0 == Some(exited) {
            self.0 = None;
        }
    }
}
