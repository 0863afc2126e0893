//! What hooks write to, so that a hook that is missed or out of turn shows in the results.

/// A state that can be written to a [`Trail`].
pub trait Mark {
    fn mark(self) -> u64;
}

/// A hash of the hooks that ran, in their order. A hook costs two instructions.
#[derive(Debug, Default)]
pub struct Trail(u64);

impl Trail {
    /// A condition that holds about half the time.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline]
    pub fn enter(&mut self, state: impl Mark) {
        self.0 = self.0.rotate_left(5).wrapping_add(state.mark());
    }

    #[inline]
    pub fn exit(&mut self, state: impl Mark) {
        self.0 = self.0.rotate_left(7) ^ state.mark();
    }

    #[inline]
    pub fn transition(&mut self, source: impl Mark) {
        self.0 = self.0.rotate_left(11).wrapping_sub(source.mark());
    }
}
