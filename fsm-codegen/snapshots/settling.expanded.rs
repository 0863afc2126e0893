/// The states of [`Gun`], in written order.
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
pub enum GunState {
    /// The state `Ready`.
    Ready,
    /// The state `Checking`.
    Checking,
    /// The state `Firing`.
    Firing,
    /// The state `Empty`.
    Empty,
}
/// The events of [`Gun`].
pub enum GunEvent {
    /// The event `Pull`.
    Pull,
    /// The event `Load`.
    Load,
    /// The event `Recoil`.
    Recoil,
}
impl Gun {
    #[inline]
    fn __handle(&mut self, __event: GunEvent, parts: &mut Parts) -> ::fsm_core::Outcome {
        let __step = self.__deliver(__event, parts);
        if !__step.handled() {
            return ::fsm_core::__private::settled(
                __step,
                self.__always_within_machine(parts),
            );
        }
        __step
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        parts: &mut Parts,
    ) -> ::fsm_core::Outcome {
        self.__always_within_machine(parts)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __deliver(
        &mut self,
        __event: GunEvent,
        parts: &mut Parts,
    ) -> ::fsm_core::Outcome {
        match self.state {
            GunState::Ready => {
                match __event {
                    GunEvent::Pull => {
                        self.state = GunState::Checking;
                        self.__Checking_always(parts);
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            GunState::Firing => {
                match __event {
                    GunEvent::Recoil => self.__Firing_on_Recoil(__event, parts),
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            GunState::Empty => {
                match __event {
                    GunEvent::Load => {
                        self.state = GunState::Ready;
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            GunState::Checking => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __always_within_machine(&mut self, parts: &mut Parts) -> ::fsm_core::Outcome {
        if self.state == GunState::Checking {
            self.__Checking_always(parts)
        } else {
            ::fsm_core::__private::UNHANDLED
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __Checking_always(&mut self, parts: &mut Parts) -> ::fsm_core::Outcome {
        if parts.is_empty() {
            self.state = GunState::Empty;
            ::fsm_core::__private::MOVED
        } else {
            self.state = GunState::Firing;
            let __raised_Recoil = self.__enter_Firing(parts);
            self.__Firing_on_Recoil(__raised_Recoil, parts);
            ::fsm_core::__private::MOVED
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __Firing_on_Recoil(
        &mut self,
        __event: GunEvent,
        parts: &mut Parts,
    ) -> ::fsm_core::Outcome {
        { parts.eject() }
        self.state = GunState::Ready;
        ::fsm_core::__private::MOVED
    }
    #[inline]
    fn __enter_Firing(&mut self, parts: &mut Parts) -> GunEvent {
        let __raised_Recoil: GunEvent;
        {
            parts.fire();
            {
                __raised_Recoil = GunEvent::Recoil;
            };
        }
        __raised_Recoil
    }
    #[inline]
    fn __unstarted() -> Self {
        Self { state: GunState::Ready }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Ready` | `on Pull` | `Checking` |
 | `Checking` | `always if parts.is_empty()` | `Empty` |
 | `Checking` | `always` | `Firing` |
 | `Firing` | `on Recoil` | `Ready` |
 | `Empty` | `on Load` | `Ready` |
*/
pub struct Gun {
    state: GunState,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Gun {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        pub fn start(parts: &mut Parts) -> Self {
            let _ = &parts;
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        pub fn try_start(
            parts: &mut Parts,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(parts))
        }
        /// Offers one event.
        #[inline]
        pub fn handle(
            &mut self,
            event: GunEvent,
            parts: &mut Parts,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, parts)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: GunEvent,
            parts: &mut Parts,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, parts))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        pub fn update(
            &mut self,
            dt: ::core::time::Duration,
            parts: &mut Parts,
        ) -> ::fsm_core::Outcome {
            self.__update(dt, parts)
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        pub fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            parts: &mut Parts,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, parts))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        pub fn stop(self, parts: &mut Parts) {
            let _ = &parts;
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        pub fn try_stop(
            self,
            parts: &mut Parts,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, parts))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        pub fn restart(&mut self, parts: &mut Parts) {
            let _ = &parts;
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        pub fn try_restart(
            &mut self,
            parts: &mut Parts,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, parts))
        }
        /// The first active leaf.
        #[inline]
        pub fn state(&self) -> GunState {
            self.state
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: GunState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = GunState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = GunState,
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
    impl GunState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            GunState::Ready,
            GunState::Checking,
            GunState::Firing,
            GunState::Empty,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["Ready", "Checking", "Firing", "Empty"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for GunState {
        const MACHINE: &'static ::core::primitive::str = "Gun";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "on\tReady\tChecking\tPull\nalways\tChecking\tEmpty\t\tparts.is_empty()\nalways\tChecking\tFiring\non\tFiring\tReady\tRecoil\non\tEmpty\tReady\tLoad\n";
        type __Tally = [::core::primitive::u8; 2];
        #[inline]
        fn name(self) -> &'static ::core::primitive::str {
            self.name()
        }
        #[inline]
        fn parent(self) -> ::core::option::Option<Self> {
            self.parent()
        }
    }
    impl ::core::fmt::Debug for GunState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for GunState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for GunState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Gun {
        type State = GunState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = GunState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> GunState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: GunState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
};
