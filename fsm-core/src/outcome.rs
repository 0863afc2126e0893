//! What a call did.

use core::fmt;

/// What one call of `handle`, `update`, a phase or `goto` did. The default is nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outcome(pub(crate) u8);

impl Outcome {
    pub(crate) const HANDLED: u8 = 1;
    pub(crate) const MOVED: u8 = 2;
    pub(crate) const DEFERRED: u8 = 4;
    pub(crate) const REFUSED: u8 = 8;
    pub(crate) const CAUGHT: u8 = 16;

    /// Some state was exited during the call.
    #[inline]
    pub const fn moved(self) -> bool {
        self.0 & Self::MOVED != 0
    }

    /// The event or `goto` itself was taken or ignored. For `update` and phases, some transition
    /// was taken. It is also true if an error was [caught](Self::caught).
    #[inline]
    pub const fn handled(self) -> bool {
        self.0 & (Self::HANDLED | Self::CAUGHT) != 0
    }

    /// The event was kept for later.
    #[inline]
    pub const fn deferred(self) -> bool {
        self.0 & Self::DEFERRED != 0
    }

    /// The event should have been kept, but there was no room.
    #[inline]
    pub const fn refused(self) -> bool {
        self.0 & Self::REFUSED != 0
    }

    /// A `catch` took an error during the call.
    #[inline]
    pub const fn caught(self) -> bool {
        self.0 & Self::CAUGHT != 0
    }

    /// The outcome, or `error` if the event was neither [handled](Self::handled) nor
    /// [deferred](Self::deferred).
    #[inline]
    pub fn ok_or<E>(self, error: E) -> Result<Self, E> {
        self.ok_or_else(|| error)
    }

    /// [`Self::ok_or`], for an error that is made only if it is needed.
    #[inline]
    pub fn ok_or_else<E>(self, error: impl FnOnce() -> E) -> Result<Self, E> {
        if self.handled() || self.deferred() { Ok(self) } else { Err(error()) }
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Outcome");
        shown
            .field("moved", &self.moved())
            .field("handled", &self.handled())
            .field("deferred", &self.deferred())
            .field("refused", &self.refused());
        // Only a machine with `error:` can catch, so the others' text does not mention it.
        if self.caught() {
            shown.field("caught", &true);
        }
        shown.finish()
    }
}
