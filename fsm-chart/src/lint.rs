//! The lints' names and levels.

/// A check that `#[fsm(allow(..))]`, `warn` and `deny` can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    /// The same trigger and guard twice in one state.
    DuplicateTransition,
    /// A transition that can never be taken.
    UnreachableTransition,
    /// A state that no path leads to.
    UnreachableState,
    /// A cycle of unguarded `always` or zero-length timers.
    EndlessLoop,
    /// A place that an unfinished machine cannot leave.
    DeadEnd,
    /// An event that no pattern matches.
    UnusedEvent,
    /// An event that some state neither takes, defers nor ignores.
    UnhandledEvent,
    /// A `?` in the block of a transition that has a target.
    LateFailure,
    /// A transition that drops the future of an `await`, whose state then makes it anew.
    RestartedAwait,
    /// A `queue` that is sure to overflow, or too large for a stack.
    QueueSize,
}

/// What a lint does when it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Nothing.
    Allow,
    /// A warning.
    Warn,
    /// An error.
    Deny,
}

/// The levels set on one machine, state or transition, in written order. The last one counts.
pub type Levels = Vec<(Lint, Level)>;

impl Lint {
    /// Every lint.
    pub const ALL: [Self; 10] = [
        Self::DuplicateTransition,
        Self::UnreachableTransition,
        Self::UnreachableState,
        Self::EndlessLoop,
        Self::DeadEnd,
        Self::UnusedEvent,
        Self::UnhandledEvent,
        Self::LateFailure,
        Self::RestartedAwait,
        Self::QueueSize,
    ];

    /// The name that users write.
    pub fn name(self) -> &'static str {
        match self {
            Self::DuplicateTransition => "duplicate_transition",
            Self::UnreachableTransition => "unreachable_transition",
            Self::UnreachableState => "unreachable_state",
            Self::EndlessLoop => "endless_loop",
            Self::DeadEnd => "dead_end",
            Self::UnusedEvent => "unused_event",
            Self::UnhandledEvent => "unhandled_event",
            Self::LateFailure => "late_failure",
            Self::RestartedAwait => "restarted_await",
            Self::QueueSize => "queue_size",
        }
    }

    /// The level where none is set.
    pub fn default_level(self) -> Level {
        match self {
            Self::DeadEnd
            | Self::UnusedEvent
            | Self::LateFailure
            | Self::RestartedAwait
            | Self::QueueSize => Level::Warn,
            Self::UnhandledEvent => Level::Allow,
            _ => Level::Deny,
        }
    }
}
