/// The states of [`Turnstile`], in written order.
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::Eq,
    ::core::cmp::PartialOrd,
    ::core::cmp::Ord,
    ::core::hash::Hash
)]
#[repr(u8)]
pub enum TurnstileState {
    /// The state `Locked`.
    Locked,
    /// The state `Unlocked`.
    Unlocked,
}
/// The events of [`Turnstile`].
pub enum TurnstileEvent {
    /// The event `Coin`.
    Coin,
    /// The event `Push`.
    Push,
}
impl Turnstile {
    #[inline]
    fn __handle(&mut self, __event: TurnstileEvent) -> ::fsm_core::Outcome {
        const fn __next(
            __state: TurnstileState,
            __event: TurnstileEvent,
        ) -> (TurnstileState, ::fsm_core::Outcome) {
            match __state {
                TurnstileState::Locked => {
                    match __event {
                        TurnstileEvent::Coin => {
                            (TurnstileState::Unlocked, ::fsm_core::__private::MOVED)
                        }
                        _ => (__state, ::fsm_core::__private::UNHANDLED),
                    }
                }
                TurnstileState::Unlocked => {
                    match __event {
                        TurnstileEvent::Push => {
                            (TurnstileState::Locked, ::fsm_core::__private::MOVED)
                        }
                        _ => (__state, ::fsm_core::__private::UNHANDLED),
                    }
                }
            }
        }
        const __TABLE: &[[(TurnstileState, ::fsm_core::Outcome); 2]; 2] = &{
            const __STATES: [TurnstileState; 2] = [
                TurnstileState::Locked,
                TurnstileState::Unlocked,
            ];
            let mut __table = [[(__STATES[0], ::fsm_core::__private::UNHANDLED); 2]; 2];
            let mut __at = 0;
            while __at < 2 {
                __table[TurnstileEvent::Coin as ::core::primitive::usize][__at] = __next(
                    __STATES[__at],
                    TurnstileEvent::Coin,
                );
                __table[TurnstileEvent::Push as ::core::primitive::usize][__at] = __next(
                    __STATES[__at],
                    TurnstileEvent::Push,
                );
                __at += 1;
            }
            __table
        };
        let (__state, __outcome) = __TABLE[__event
            as ::core::primitive::usize][self.state as ::core::primitive::usize];
        self.state = __state;
        __outcome
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: TurnstileState::Locked,
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Locked` | `on Coin` | `Unlocked` |
 | `Unlocked` | `on Push` | `Locked` |
*/
pub struct Turnstile {
    state: TurnstileState,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Turnstile {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        pub fn start() -> Self {
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        pub fn try_start() -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start())
        }
        /// Offers one event.
        #[inline]
        pub fn handle(&mut self, event: TurnstileEvent) -> ::fsm_core::Outcome {
            self.__handle(event)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: TurnstileEvent,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        pub fn update(&mut self, dt: ::core::time::Duration) -> ::fsm_core::Outcome {
            ::fsm_core::__private::UNHANDLED
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        pub fn try_update(
            &mut self,
            dt: ::core::time::Duration,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        pub fn stop(self) {}
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        pub fn try_stop(self) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        pub fn restart(&mut self) {
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        pub fn try_restart(&mut self) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self))
        }
        /// The first active leaf.
        #[inline]
        pub fn state(&self) -> TurnstileState {
            self.state
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: TurnstileState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = TurnstileState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = TurnstileState,
        > + ::core::clone::Clone + use<> {
            ::fsm_core::__private::with_ancestors(self.leaves())
        }
        /// Whether a top-level final state is active.
        #[inline]
        pub fn is_finished(&self) -> ::core::primitive::bool {
            false
        }
        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        pub fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            ::core::option::Option::None
        }
    }
    impl TurnstileState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            TurnstileState::Locked,
            TurnstileState::Unlocked,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["Locked", "Unlocked"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for TurnstileState {
        const MACHINE: &'static ::core::primitive::str = "Turnstile";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "on\tLocked\tUnlocked\tCoin\non\tUnlocked\tLocked\tPush\n";
        type __Tally = [::core::primitive::u8; 1];
        #[inline]
        fn name(self) -> &'static ::core::primitive::str {
            self.name()
        }
        #[inline]
        fn parent(self) -> ::core::option::Option<Self> {
            self.parent()
        }
    }
    impl ::core::fmt::Debug for TurnstileState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for TurnstileState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for TurnstileState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Turnstile {
        type State = TurnstileState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = TurnstileState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> TurnstileState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: TurnstileState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
};
