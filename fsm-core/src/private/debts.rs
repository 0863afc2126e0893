//! What is yet to be done for an active state of an async machine.
//!
//! A step notes all that an entry owes as it stores the state, and strikes off each part as that begins. An
//! exit notes what would undo it. So whenever a call is dropped, the next finds what is left.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Debts(pub(crate) u8);

impl Debts {
    pub const NONE: Self = Self(0);
    /// The observer is to be told of the entry.
    pub const NOTICE: Self = Self(1);
    pub const HOOKS: Self = Self(2);
    /// The computed timers are to be started.
    pub const TIMERS: Self = Self(4);
    /// The child is to be started.
    pub const CHILD: Self = Self(8);
    /// The entry is to be brought to its end, which queues any `done`.
    pub const END: Self = Self(16);
    /// The `exit` has run, and there is no `enter` to undo it. No call has to see to this.
    pub const SPENT: Self = Self(32);

    /// All that an entry owes, and the same for a state whose history has kept its timers.
    pub const ENTRY: Self = Self(Self::RESUMPTION.0 | Self::TIMERS.0);
    pub const RESUMPTION: Self = Self(Self::NOTICE.0 | Self::HOOKS.0 | Self::CHILD.0 | Self::END.0);

    /// Whether it has any of these.
    #[inline]
    pub const fn has(self, debts: Self) -> bool {
        self.0 & debts.0 != 0
    }

    #[inline]
    pub const fn owe(&mut self, debts: Self) {
        self.0 |= debts.0;
    }

    #[inline]
    pub const fn pay(&mut self, debts: Self) {
        self.0 &= !debts.0;
    }

    /// Pays them, and says whether any was owed.
    #[inline]
    pub const fn take(&mut self, debts: Self) -> bool {
        let had = self.has(debts);
        self.pay(debts);
        had
    }

    /// Whether a call broke off, and has left work for the next.
    #[inline]
    pub fn any(all: &[Self]) -> bool {
        all.iter().any(|debts| debts.has(Self::ENTRY))
    }
}
