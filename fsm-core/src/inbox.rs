//! A queue of fixed size.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

/// A first-in, first-out queue with room for `N` events, which never allocates.
///
/// ```
/// let mut keys = fsm_core::Inbox::<char, 2>::new();
/// assert_eq!((keys.push('w'), keys.push('a'), keys.push('s')), (Ok(()), Ok(()), Err('s')));
/// assert_eq!(keys.pop(), Some('w'));
/// ```
#[derive(Clone, Copy)]
pub struct Inbox<E, const N: usize> {
    slots: [Option<E>; N],
    head: usize,
    len: usize,
}

impl<E, const N: usize> Inbox<E, N> {
    /// An empty inbox.
    #[inline]
    pub const fn new() -> Self {
        Self { slots: [const { None }; N], head: 0, len: 0 }
    }

    /// Adds an event at the back.
    ///
    /// # Errors
    ///
    /// Hands the event back if the inbox is full.
    #[inline]
    pub fn push(&mut self, event: E) -> Result<(), E> {
        if self.is_full() {
            return Err(event);
        }
        self.slots[self.slot(self.len)] = Some(event);
        self.len += 1;
        Ok(())
    }

    /// Takes the oldest event.
    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        let oldest = self.slots.get_mut(self.head)?.take()?;
        self.head = self.slot(1);
        self.len -= 1;
        Some(oldest)
    }

    /// The number of events waiting.
    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether no event is waiting.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `push` would hand its event back.
    #[inline]
    pub const fn is_full(&self) -> bool {
        self.len == N
    }

    /// Drops every event.
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// The waiting events, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &E> {
        (0..self.len).filter_map(|at| self.slots[self.slot(at)].as_ref())
    }

    /// Keeps, in order, the events for which `keep` holds.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&mut E) -> bool) {
        for _ in 0..self.len {
            let Some(mut event) = self.pop() else { break };
            if keep(&mut event) {
                let _ = self.push(event);
            }
        }
    }

    pub(crate) fn remove(&mut self, at: usize) -> Option<E> {
        if at >= self.len {
            return None;
        }
        (0..at).rev().for_each(|earlier| self.swap_with_next(earlier));
        self.pop()
    }

    pub(crate) fn insert(&mut self, at: usize, event: E) -> Result<(), E> {
        self.push(event)?;
        (at..self.len - 1).rev().for_each(|earlier| self.swap_with_next(earlier));
        Ok(())
    }

    fn swap_with_next(&mut self, at: usize) {
        let this = self.slot(at);
        let next = self.slot(at + 1);
        self.slots.swap(this, next);
    }

    #[inline]
    fn slot(&self, at: usize) -> usize {
        (self.head + at) % N.max(1)
    }
}

impl<E, const N: usize> Default for Inbox<E, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: fmt::Debug, const N: usize> fmt::Debug for Inbox<E, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<E: PartialEq, const N: usize> PartialEq for Inbox<E, N> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<E: Eq, const N: usize> Eq for Inbox<E, N> {}

impl<E: PartialOrd, const N: usize> PartialOrd for Inbox<E, N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other.iter())
    }
}

impl<E: Ord, const N: usize> Ord for Inbox<E, N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl<E: Hash, const N: usize> Hash for Inbox<E, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.len.hash(hasher);
        self.iter().for_each(|event| event.hash(hasher));
    }
}
