//! A set of events.

use fsm_chart::chart::EventId;

const WORD: usize = u64::BITS as usize;

/// One bit for each event. Sets that meet have room for the same number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct EventSet(Vec<u64>);

impl EventSet {
    pub fn none(count: usize) -> Self {
        Self(vec![0; count.div_ceil(WORD)])
    }

    pub fn all(count: usize) -> Self {
        let mut all = Self::none(count);
        (0..count).for_each(|event| all.insert(EventId(event)));
        all
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn contains(&self, event: EventId) -> bool {
        self.0[event.0 / WORD] >> (event.0 % WORD) & 1 == 1
    }

    pub fn insert(&mut self, event: EventId) {
        self.0[event.0 / WORD] |= 1 << (event.0 % WORD);
    }

    /// Adds the members of `other`.
    pub fn add(&mut self, other: &Self) {
        self.combine(other, |own, other| own | other);
    }

    /// The members that `other` lacks.
    pub fn without(mut self, other: &Self) -> Self {
        self.combine(other, |own, other| own & !other);
        self
    }

    /// The members that `other` has too.
    pub fn among(mut self, other: &Self) -> Self {
        self.combine(other, |own, other| own & other);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = EventId> {
        let filled = (0..self.0.len()).filter(|&at| self.0[at] != 0);
        filled
            .flat_map(|at| at * WORD..(at + 1) * WORD)
            .map(EventId)
            .filter(|&it| self.contains(it))
    }

    // Indexed, since a macro is built unoptimized and `zip` then costs several times as much.
    fn combine(&mut self, other: &Self, operation: fn(u64, u64) -> u64) {
        let (own, other) = (self.0.as_mut_slice(), other.0.as_slice());
        let mut at = 0;
        while at < own.len() {
            own[at] = operation(own[at], other[at]);
            at += 1;
        }
    }
}
