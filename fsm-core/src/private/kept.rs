//! Deferred events.

use crate::Outcome;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

/// What is stored beside a kept event: `()`, or an [`Expiry`] where some `defer` has a `for`.
pub trait Age: Copy + Default {
    /// The same age under a new limit in nanoseconds, unless that has passed.
    fn limited(self, limit: Option<u64>) -> Option<Self>;

    /// The form in which it is saved, whichever the machine stores.
    fn to_expiry(self) -> Expiry;

    fn from_expiry(expiry: Expiry) -> Self;
}

impl Age for () {
    #[inline]
    fn limited(self, _: Option<u64>) -> Option<()> {
        Some(())
    }

    fn to_expiry(self) -> Expiry {
        Expiry::default()
    }

    fn from_expiry(_: Expiry) {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expiry {
    pub(super) age: u64,
    pub(super) limit: Option<u64>,
}

impl Expiry {
    /// What it is once `dt` has passed, unless it has expired by then.
    #[inline]
    pub(super) fn after(self, dt: u64) -> Option<Self> {
        Self { age: self.age.saturating_add(dt), ..self }.limited(self.limit)
    }
}

impl Age for Expiry {
    #[inline]
    fn limited(self, limit: Option<u64>) -> Option<Self> {
        limit.is_none_or(|limit| self.age < limit).then_some(Self { age: self.age, limit })
    }

    fn to_expiry(self) -> Expiry {
        self
    }

    fn from_expiry(expiry: Expiry) -> Self {
        expiry
    }
}

/// How far a call has got in offering the kept events again.
pub struct Round<A> {
    is_due: bool,
    /// How many slots it has passed, and how many events it has yet to offer.
    passed: u16,
    left: u16,
    /// The age of the event that is out on offer.
    lent: Option<A>,
    /// Set if a `defer` is selected, with the longest limit among those that are.
    deferral: Option<Option<u64>>,
}

impl<A> Round<A> {
    #[inline]
    pub const fn new() -> Self {
        Self { is_due: false, passed: 0, left: 0, lent: None, deferral: None }
    }

    /// Ends an offer. If a state was exited, the round starts again from the oldest.
    #[inline]
    pub fn after(&mut self, step: Outcome) {
        self.is_due |= step.moved();
        self.lent = None;
    }

    #[inline]
    pub fn defer(&mut self, limit: Option<u64>) {
        let earlier = self.deferral.unwrap_or(limit);
        self.deferral = Some(earlier.zip(limit).map(|(earlier, limit)| earlier.max(limit)));
    }

    #[inline]
    pub fn take_deferral(&mut self) -> Option<Option<u64>> {
        self.deferral.take()
    }
}

/// A ring of events. One that is taken from the middle leaves a gap, so no offer moves any other.
#[derive(Clone, Copy)]
pub struct Kept<E, A, const N: usize> {
    slots: [Option<(E, A)>; N],
    head: u16,
    /// The slots in use from the head on, and how many of them are gaps.
    span: u16,
    gaps: u16,
}

impl<E, A, const N: usize> Kept<E, A, N> {
    #[inline]
    pub const fn empty() -> Self {
        Self { slots: [const { None }; N], head: 0, span: 0, gaps: 0 }
    }

    #[inline]
    pub fn has_any(&self) -> bool {
        self.span != self.gaps
    }

    pub fn visit(&mut self, visitor: &mut impl super::Visitor)
    where
        E: 'static,
    {
        self.slots.iter_mut().flatten().for_each(|(event, _)| visitor.visit(event));
    }

    pub fn clear(&mut self) {
        while self.span > 0 {
            self.pop();
        }
    }

    /// Oldest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &(E, A)> {
        (0..self.span).filter_map(|at| self.slots[self.index(at)].as_ref())
    }

    #[inline]
    pub(super) fn count(&self) -> u16 {
        self.span - self.gaps
    }

    /// How many are older than the event that is out on offer, if one is.
    #[inline]
    pub(super) fn place_of_lent(&self, round: &Round<A>) -> Option<u16> {
        round.lent.as_ref().map(|_| self.count_before(round.passed))
    }

    /// Takes out the oldest event whose age passes a test, and gives the place that it had.
    #[inline]
    pub(super) fn take_first(&mut self, test: impl Fn(&A) -> bool) -> Option<(u16, E)> {
        (0..self.span).find_map(|at| {
            let (event, _) = self.slot(at).take_if(|(_, age)| test(age))?;
            self.gaps += 1;
            Some((self.count_before(at), event))
        })
    }

    #[inline]
    fn count_before(&self, slot: u16) -> u16 {
        (0..slot).map(|at| u16::from(self.slots[self.index(at)].is_some())).sum()
    }

    /// Says whether there was room.
    #[inline]
    pub(super) fn push(&mut self, kept: (E, A)) -> bool {
        let has_room = usize::from(self.span) < N;
        if has_room {
            super::put(Some(kept), self.slot(self.span));
            self.span += 1;
        }
        has_room
    }

    /// Gives up the slot at the head.
    #[inline]
    fn pop(&mut self) -> Option<(E, A)> {
        let oldest = self.slot(0).take();
        self.head = self.index(1) as u16;
        self.span -= 1;
        self.gaps -= u16::from(oldest.is_none());
        oldest
    }

    /// Undoes the `lend` after which a round had passed so many slots.
    #[inline]
    fn put_back(&mut self, passed: u16, kept: (E, A)) {
        if passed == 0 {
            self.head = self.index(N as u16 - 1) as u16;
            self.span += 1;
        } else {
            self.gaps -= 1;
        }
        super::put(Some(kept), self.slot(passed.saturating_sub(1)));
    }

    /// Gives the number of slots that a round has passed, once those have no gaps.
    #[cold]
    fn close_gaps(&mut self, passed: u16) -> u16 {
        let (mut filled, mut passed_now) = (0, 0);
        for at in 0..self.span {
            if let Some(kept) = self.slot(at).take() {
                *self.slot(filled) = Some(kept);
                filled += 1;
                passed_now += u16::from(at < passed);
            }
        }
        (self.span, self.gaps) = (filled, 0);
        passed_now
    }

    #[inline]
    fn index(&self, at: u16) -> usize {
        (usize::from(self.head) + usize::from(at)) % N
    }

    #[inline]
    fn slot(&mut self, at: u16) -> &mut Option<(E, A)> {
        &mut self.slots[self.index(at)]
    }
}

impl<E, A: Age, const N: usize> Kept<E, A, N> {
    /// Keeps a new event, or puts the one on offer back in its place.
    #[inline]
    pub fn keep(&mut self, round: &mut Round<A>, event: E, limit: Option<u64>) -> Outcome {
        let lent = round.lent.take();
        let Some(age) = lent.unwrap_or_default().limited(limit) else {
            return Outcome(Outcome::DEFERRED);
        };
        if lent.is_some() {
            self.put_back(round.passed, (event, age));
            round.passed = round.passed.max(1);
            return Outcome(Outcome::DEFERRED);
        }
        if usize::from(self.span) >= N && self.gaps > 0 {
            round.passed = self.close_gaps(round.passed);
        }
        Outcome(if self.push((event, age)) { Outcome::DEFERRED } else { Outcome::REFUSED })
    }

    /// Whether the round has an event left to offer.
    #[inline]
    pub fn is_waiting(&self, round: &mut Round<A>) -> bool {
        if round.is_due {
            (round.is_due, round.passed, round.left) = (false, 0, self.count());
        }
        round.left > 0
    }

    /// Takes that event out, to be offered.
    #[inline]
    pub fn lend(&mut self, round: &mut Round<A>) -> Option<E> {
        round.left -= 1;
        while round.passed < self.span {
            let found = if round.passed == 0 {
                self.pop()
            } else {
                let found = self.slot(round.passed).take();
                self.gaps += u16::from(found.is_some());
                round.passed += 1;
                found
            };
            if let Some((event, age)) = found {
                round.lent = Some(age);
                return Some(event);
            }
        }
        None
    }
}

impl<E, const N: usize> Kept<E, Expiry, N> {
    #[inline]
    pub fn pass(&mut self, dt: u64) {
        for at in 0..self.span {
            let expired = self
                .slot(at)
                .take_if(|(_, expiry)| expiry.after(dt).map(|older| *expiry = older).is_none());
            self.gaps += u16::from(expired.is_some());
        }
        if !self.has_any() {
            (self.span, self.gaps) = (0, 0);
        }
    }
}

impl<E: fmt::Debug, A, const N: usize> fmt::Debug for Kept<E, A, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|(event, _)| event)).finish()
    }
}

impl<E: PartialEq, A: PartialEq, const N: usize> PartialEq for Kept<E, A, N> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<E: Eq, A: Eq, const N: usize> Eq for Kept<E, A, N> {}

impl<E: PartialOrd, A: PartialOrd, const N: usize> PartialOrd for Kept<E, A, N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other.iter())
    }
}

impl<E: Ord, A: Ord, const N: usize> Ord for Kept<E, A, N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl<E: Hash, A: Hash, const N: usize> Hash for Kept<E, A, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.count().hash(hasher);
        self.iter().for_each(|kept| kept.hash(hasher));
    }
}

/// Holds an event while guards look at it. If one panics or is cancelled, a kept event is put back.
pub struct Loan<'a, M, E, A: Age, const N: usize> {
    machine: &'a mut M,
    kept: fn(&mut M) -> &mut Kept<E, A, N>,
    /// Its place and age, unless the event is new.
    home: Option<(u16, A)>,
    event: Option<E>,
}

impl<'a, M, E, A: Age, const N: usize> Loan<'a, M, E, A, N> {
    #[inline]
    pub fn new(
        machine: &'a mut M,
        kept: fn(&mut M) -> &mut Kept<E, A, N>,
        round: &Round<A>,
        event: E,
    ) -> Self {
        Self { machine, kept, home: round.lent.map(|age| (round.passed, age)), event: Some(event) }
    }

    #[inline]
    pub fn parts(&mut self) -> (&mut M, &mut E) {
        (self.machine, self.event.as_mut().unwrap_or_else(|| super::inactive()))
    }

    #[inline]
    pub fn end(mut self) -> E {
        super::held(&mut self.event)
    }
}

impl<M, E, A: Age, const N: usize> Drop for Loan<'_, M, E, A, N> {
    #[inline]
    fn drop(&mut self) {
        if let (Some(event), Some((place, age))) = (self.event.take(), self.home) {
            (self.kept)(self.machine).put_back(place, (event, age));
        }
    }
}
