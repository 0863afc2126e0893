/// The states of [`Player`], in written order.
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
pub enum PlayerState {
    /// The state `Alive`.
    Alive,
    /// The state `Legs`.
    Legs,
    /// The state `Ground`.
    Ground,
    /// The state `Air`.
    Air,
    /// The state `Arms`.
    Arms,
    /// The state `Lowered`.
    Lowered,
    /// The state `Aiming`.
    Aiming,
}
/// The events of [`Player`].
pub enum PlayerEvent {
    /// The event `Jump`.
    Jump,
    /// The event `Aim`.
    Aim,
    /// The event `Hit`.
    Hit,
}
impl Player {
    #[inline]
    fn __handle(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        self.__on_event(__event, body)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __on_event(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        match self.region_Legs {
            __Player_Legs::Ground => {
                match __event {
                    PlayerEvent::Jump => {
                        { body.leap() }
                        self.region_Legs = __Player_Legs::Air;
                        return ::fsm_core::__private::MOVED;
                    }
                    _ => {}
                }
            }
            __Player_Legs::Air => {
                match __event {
                    PlayerEvent::Hit => {
                        { body.fall() }
                        self.region_Legs = __Player_Legs::Ground;
                        __outcome = ::fsm_core::__private::both(
                            __outcome,
                            ::fsm_core::__private::MOVED,
                        );
                    }
                    _ => {}
                }
            }
        }
        match self.region_Arms {
            __Player_Arms::Lowered => {
                match __event {
                    PlayerEvent::Aim => {
                        self.region_Arms = __Player_Arms::Aiming;
                        return ::fsm_core::__private::MOVED;
                    }
                    _ => {}
                }
            }
            __Player_Arms::Aiming => {
                match __event {
                    PlayerEvent::Hit => {
                        { body.flinch() }
                        self.region_Arms = __Player_Arms::Lowered;
                        __outcome = ::fsm_core::__private::both(
                            __outcome,
                            ::fsm_core::__private::MOVED,
                        );
                    }
                    _ => {}
                }
            }
        }
        __outcome
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            region_Legs: __Player_Legs::Ground,
            region_Arms: __Player_Arms::Lowered,
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Ground` | `on Jump` | `Air` |
 | `Air` | `on Hit` | `Ground` |
 | `Lowered` | `on Aim` | `Aiming` |
 | `Aiming` | `on Hit` | `Lowered` |
*/
pub struct Player {
    region_Legs: __Player_Legs,
    region_Arms: __Player_Arms,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __Player_Legs {
    Ground,
    Air,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __Player_Arms {
    Lowered,
    Aiming,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Player {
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
            event: PlayerEvent,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, body)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: PlayerEvent,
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
        pub fn stop(self, body: &mut Body) {
            let _ = &body;
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        pub fn try_stop(
            self,
            body: &mut Body,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, body))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        pub fn restart(&mut self, body: &mut Body) {
            let _ = &body;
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
        pub fn state(&self) -> PlayerState {
            match self.region_Legs {
                __Player_Legs::Ground => PlayerState::Ground,
                __Player_Legs::Air => PlayerState::Air,
            }
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: PlayerState) -> ::core::primitive::bool {
            match state {
                PlayerState::Alive => true,
                PlayerState::Legs => true,
                PlayerState::Ground => self.region_Legs == __Player_Legs::Ground,
                PlayerState::Air => self.region_Legs == __Player_Legs::Air,
                PlayerState::Arms => true,
                PlayerState::Lowered => self.region_Arms == __Player_Arms::Lowered,
                PlayerState::Aiming => self.region_Arms == __Player_Arms::Aiming,
            }
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = PlayerState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::Iterator::flatten(
                ::core::iter::IntoIterator::into_iter([
                    match self.region_Legs {
                        __Player_Legs::Ground => {
                            ::core::option::Option::Some(PlayerState::Ground)
                        }
                        __Player_Legs::Air => {
                            ::core::option::Option::Some(PlayerState::Air)
                        }
                    },
                    match self.region_Arms {
                        __Player_Arms::Lowered => {
                            ::core::option::Option::Some(PlayerState::Lowered)
                        }
                        __Player_Arms::Aiming => {
                            ::core::option::Option::Some(PlayerState::Aiming)
                        }
                    },
                ]),
            )
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = PlayerState,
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
    impl PlayerState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            PlayerState::Alive,
            PlayerState::Legs,
            PlayerState::Ground,
            PlayerState::Air,
            PlayerState::Arms,
            PlayerState::Lowered,
            PlayerState::Aiming,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&[
                "Alive",
                "Legs",
                "Ground",
                "Air",
                "Arms",
                "Lowered",
                "Aiming",
            ])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            match self {
                PlayerState::Legs => ::core::option::Option::Some(PlayerState::Alive),
                PlayerState::Ground => ::core::option::Option::Some(PlayerState::Legs),
                PlayerState::Air => ::core::option::Option::Some(PlayerState::Legs),
                PlayerState::Arms => ::core::option::Option::Some(PlayerState::Alive),
                PlayerState::Lowered => ::core::option::Option::Some(PlayerState::Arms),
                PlayerState::Aiming => ::core::option::Option::Some(PlayerState::Arms),
                PlayerState::Alive => ::core::option::Option::None,
            }
        }
    }
    impl ::fsm_core::State for PlayerState {
        const MACHINE: &'static ::core::primitive::str = "Player";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "parallel\tAlive\non\tGround\tAir\tJump\non\tAir\tGround\tHit\non\tLowered\tAiming\tAim\non\tAiming\tLowered\tHit\n";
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
    impl ::core::fmt::Debug for PlayerState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for PlayerState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for PlayerState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Player {
        type State = PlayerState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = PlayerState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> PlayerState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: PlayerState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
};
