/// The states of [`Guard`], in written order.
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
pub enum GuardState {
    /// The state `OnDuty`.
    OnDuty,
    /// The state `Watch`.
    Watch,
    /// The state `Walk`.
    Walk,
    /// The state `Stunned`.
    Stunned,
}
/// The events of [`Guard`].
pub enum GuardEvent {
    /// The event `Turn`.
    Turn,
    /// The event `Hit`.
    Hit,
    /// The event `Wake`.
    Wake,
}
impl Guard {
    #[inline]
    fn __handle(&mut self, __event: GuardEvent, body: &mut Body) -> ::fsm_core::Outcome {
        match self.state {
            __GuardLeaf::Watch => {
                match __event {
                    GuardEvent::Turn => {
                        self.state = __GuardLeaf::Walk;
                        self.__enter_Walk(body);
                        ::fsm_core::__private::MOVED
                    }
                    _ => self.__OnDuty_on_event(__event),
                }
            }
            __GuardLeaf::Walk => {
                match __event {
                    GuardEvent::Turn => {
                        self.state = __GuardLeaf::Watch;
                        ::fsm_core::__private::MOVED
                    }
                    _ => self.__OnDuty_on_event(__event),
                }
            }
            __GuardLeaf::Stunned => {
                match __event {
                    GuardEvent::Wake => {
                        self.state = self.__recall_Before();
                        if let ::core::option::Option::Some(__tip) = self.history_Before
                        {
                            if __tip == __GuardLeaf::Walk {
                                self.__enter_Walk(body);
                            }
                        }
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
        }
    }
    #[inline]
    fn __leave(&mut self) {
        if (__GuardLeaf::Watch..=__GuardLeaf::Walk).contains(&self.state) {
            self.__exit_OnDuty();
        }
    }
    #[inline]
    fn __enter_Walk(&mut self, body: &mut Body) {
        { body.play("walk") }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __OnDuty_on_event(&mut self, __event: GuardEvent) -> ::fsm_core::Outcome {
        match __event {
            GuardEvent::Hit => {
                self.__exit_OnDuty();
                self.state = __GuardLeaf::Stunned;
                ::fsm_core::__private::MOVED
            }
            _ => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __recall_Before(&self) -> __GuardLeaf {
        if let ::core::option::Option::Some(__tip) = self.history_Before {
            __tip
        } else {
            __GuardLeaf::Watch
        }
    }
    #[inline]
    fn __exit_OnDuty(&mut self) {
        self.history_Before = ::core::option::Option::Some(self.state);
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __GuardLeaf::Watch,
            history_Before: ::core::option::Option::None,
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `OnDuty` | `on Hit` | `Stunned` |
 | `Watch` | `on Turn` | `Walk` |
 | `Walk` | `on Turn` | `Watch` |
 | `Stunned` | `on Wake` | `Before` |
*/
pub struct Guard {
    state: __GuardLeaf,
    history_Before: ::core::option::Option<__GuardLeaf>,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __GuardLeaf {
    Watch,
    Walk,
    Stunned,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Guard {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        pub fn start(body: &mut Body) -> Self {
            let _ = &body;
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        pub fn try_start(
            body: &mut Body,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(body))
        }
        /// Offers one event.
        #[inline]
        pub fn handle(
            &mut self,
            event: GuardEvent,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, body)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: GuardEvent,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, body))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        pub fn update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            let _ = &body;
            ::fsm_core::__private::UNHANDLED
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        pub fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, body))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        pub fn stop(mut self, body: &mut Body) {
            let _ = &body;
            self.__leave();
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        pub fn try_stop(
            mut self,
            body: &mut Body,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, body))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        pub fn restart(&mut self, body: &mut Body) {
            let _ = &body;
            self.__leave();
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        pub fn try_restart(
            &mut self,
            body: &mut Body,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, body))
        }
        /// The first active leaf.
        #[inline]
        pub fn state(&self) -> GuardState {
            match self.state {
                __GuardLeaf::Watch => GuardState::Watch,
                __GuardLeaf::Walk => GuardState::Walk,
                __GuardLeaf::Stunned => GuardState::Stunned,
            }
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: GuardState) -> ::core::primitive::bool {
            match state {
                GuardState::OnDuty => {
                    (__GuardLeaf::Watch..=__GuardLeaf::Walk).contains(&self.state)
                }
                GuardState::Watch => self.state == __GuardLeaf::Watch,
                GuardState::Walk => self.state == __GuardLeaf::Walk,
                GuardState::Stunned => self.state == __GuardLeaf::Stunned,
            }
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = GuardState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = GuardState,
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
    impl GuardState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            GuardState::OnDuty,
            GuardState::Watch,
            GuardState::Walk,
            GuardState::Stunned,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["OnDuty", "Watch", "Walk", "Stunned"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            match self {
                GuardState::Watch => ::core::option::Option::Some(GuardState::OnDuty),
                GuardState::Walk => ::core::option::Option::Some(GuardState::OnDuty),
                GuardState::OnDuty | GuardState::Stunned => ::core::option::Option::None,
            }
        }
    }
    impl ::fsm_core::State for GuardState {
        const MACHINE: &'static ::core::primitive::str = "Guard";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "history\tOnDuty\t\tBefore\non\tOnDuty\tStunned\tHit\non\tWatch\tWalk\tTurn\non\tWalk\tWatch\tTurn\non\tStunned\tBefore\tWake\n";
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
    impl ::core::fmt::Debug for GuardState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for GuardState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for GuardState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Guard {
        type State = GuardState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = GuardState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> GuardState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: GuardState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
};
const _: () = {
    struct Before;
    let _ = (Before,);
};
