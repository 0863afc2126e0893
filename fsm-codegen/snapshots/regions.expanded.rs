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
    /// The event `Reset`.
    Reset,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __PlayerLeaf {
    Alive,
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
impl Player {
    /// Enters the initial states, running their `enter` hooks.
    #[inline]
    pub fn start(body: &mut Body) -> Self {
        let _ = (&body);
        let mut __machine = Self {
            state: __PlayerLeaf::Alive,
            region_Legs: __Player_Legs::Ground,
            region_Arms: __Player_Arms::Lowered,
        };
        __machine.__launch(body);
        __machine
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
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        match __event {
            PlayerEvent::Jump => self.__offer_known(__event, body),
            PlayerEvent::Aim => self.__offer_known(__event, body),
            PlayerEvent::Reset => self.__offer_known(__event, body),
        }
    }
    /// [`Self::handle`], returning any fault instead of panicking.
    #[inline]
    pub fn try_handle(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        ::core::result::Result::Ok(Self::handle(self, __event, body))
    }
    /// Runs one frame: timers, `when`, then `update` hooks.
    #[inline]
    pub fn update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        ::fsm_core::__private::UNHANDLED
    }
    /// [`Self::update`], returning any fault instead of panicking.
    #[inline]
    pub fn try_update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        ::core::result::Result::Ok(Self::update(self, __dt, body))
    }
    /// Exits every active state. Merely dropping the machine runs no hook.
    #[inline]
    pub fn stop(mut self, body: &mut Body) {
        let _ = (&body);
        {
            self.__machine_exits(0, body);
        }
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
        let _ = (&body);
        {
            self.__machine_exits(0, body);
        }
        *self = Self {
            state: __PlayerLeaf::Alive,
            region_Legs: __Player_Legs::Ground,
            region_Arms: __Player_Arms::Lowered,
        };
        self.__launch(body)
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
        match self.state {
            __PlayerLeaf::Alive => {
                match self.region_Legs {
                    __Player_Legs::Ground => PlayerState::Ground,
                    __Player_Legs::Air => PlayerState::Air,
                }
            }
        }
    }
    /// Whether a state is active.
    #[inline]
    pub fn is_in(&self, __state: PlayerState) -> ::core::primitive::bool {
        match __state {
            PlayerState::Alive => (self.state == __PlayerLeaf::Alive),
            PlayerState::Legs => {
                (__Player_Legs::Ground..=__Player_Legs::Air).contains(&self.region_Legs)
            }
            PlayerState::Ground => (self.region_Legs == __Player_Legs::Ground),
            PlayerState::Air => (self.region_Legs == __Player_Legs::Air),
            PlayerState::Arms => {
                (__Player_Arms::Lowered..=__Player_Arms::Aiming)
                    .contains(&self.region_Arms)
            }
            PlayerState::Lowered => (self.region_Arms == __Player_Arms::Lowered),
            PlayerState::Aiming => (self.region_Arms == __Player_Arms::Aiming),
        }
    }
    /// The active leaves, in written order.
    #[inline]
    pub fn leaves(
        &self,
    ) -> impl ::core::iter::Iterator<Item = PlayerState> + ::core::clone::Clone + use<> {
        ::core::iter::Iterator::flatten(
            ::core::iter::IntoIterator::into_iter([
                ::core::option::Option::None,
                match self.region_Legs {
                    __Player_Legs::Ground => {
                        ::core::option::Option::Some(PlayerState::Ground)
                    }
                    __Player_Legs::Air => ::core::option::Option::Some(PlayerState::Air),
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
    ) -> impl ::core::iter::Iterator<Item = PlayerState> + ::core::clone::Clone + use<> {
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
    #[inline]
    fn __launch(&mut self, body: &mut Body) {
        let _ = (&body);
        self.__machine_initial();
    }
    #[inline]
    fn __machine_initial(&mut self) {
        self.__initial_Alive();
    }
    #[inline]
    fn __initial_Alive(&mut self) {
        self.state = __PlayerLeaf::Alive;
        self.region_Legs = __Player_Legs::Ground;
        self.region_Arms = __Player_Arms::Lowered;
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __offer_known(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        if let PlayerEvent::Reset = __event {
            self.__step_event_apart(__event, body)
        } else {
            (match self.state {
                __PlayerLeaf::Alive => '__regions: {
                    let __earlier = ::fsm_core::__private::UNHANDLED;
                    let (__event, __earlier) = match self
                        .__region_Legs(__event, body)
                        .after(__earlier)
                    {
                        ::fsm_core::__private::Offered::Passed(__event, __outcome) => {
                            (__event, __outcome)
                        }
                        __taken => break '__regions __taken,
                    };
                    let (__event, __earlier) = match self
                        .__region_Arms(__event, body)
                        .after(__earlier)
                    {
                        ::fsm_core::__private::Offered::Passed(__event, __outcome) => {
                            (__event, __outcome)
                        }
                        __taken => break '__regions __taken,
                    };
                    (::fsm_core::__private::Offered::Passed(
                        __event,
                        ::fsm_core::__private::UNHANDLED,
                    ))
                        .after(__earlier)
                }
            })
                .outcome()
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __region_Legs(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::__private::Offered<PlayerEvent> {
        let _ = (&body);
        match self.region_Legs {
            __Player_Legs::Ground => {
                match __event {
                    PlayerEvent::Jump => {
                        ::fsm_core::__private::Offered::Taken({
                            { body.leap() }
                            self.region_Legs = __Player_Legs::Air;
                            ::fsm_core::__private::MOVED
                        })
                    }
                    _ => {
                        ::fsm_core::__private::Offered::Passed(
                            __event,
                            ::fsm_core::__private::UNHANDLED,
                        )
                    }
                }
            }
            __Player_Legs::Air => {
                ::fsm_core::__private::Offered::Passed(
                    __event,
                    ::fsm_core::__private::UNHANDLED,
                )
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __region_Arms(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::__private::Offered<PlayerEvent> {
        let _ = (&body);
        match self.region_Arms {
            __Player_Arms::Lowered => {
                match __event {
                    PlayerEvent::Aim if (self.region_Legs == __Player_Legs::Ground) => {
                        ::fsm_core::__private::Offered::Taken({
                            self.region_Arms = __Player_Arms::Aiming;
                            ::fsm_core::__private::MOVED
                        })
                    }
                    _ => {
                        ::fsm_core::__private::Offered::Passed(
                            __event,
                            ::fsm_core::__private::UNHANDLED,
                        )
                    }
                }
            }
            __Player_Arms::Aiming => {
                ::fsm_core::__private::Offered::Passed(
                    __event,
                    ::fsm_core::__private::UNHANDLED,
                )
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __step_event_apart(
        &mut self,
        __event: PlayerEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        let mut __event = __event;
        let mut __selected1 = ::fsm_core::__private::NO_TRANSITION;
        self.__search_event_apart_Legs(&mut __event, &mut __selected1, body);
        let mut __selected2 = ::fsm_core::__private::NO_TRANSITION;
        self.__search_event_apart_Arms(&mut __event, &mut __selected2, body);
        if __selected1 == ::fsm_core::__private::NO_TRANSITION
            && __selected2 == ::fsm_core::__private::NO_TRANSITION
        {
            return ::fsm_core::__private::UNHANDLED;
        }
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        match __selected2 {
            3 => {
                self.__exit_Aiming(body);
            }
            _ => {}
        }
        match __selected1 {
            1 => {
                { body.land() }
                __outcome = ::fsm_core::__private::both(
                    __outcome,
                    ::fsm_core::__private::MOVED,
                );
                self.region_Legs = __Player_Legs::Ground;
            }
            _ => {}
        }
        match __selected2 {
            3 => {
                __outcome = ::fsm_core::__private::both(
                    __outcome,
                    ::fsm_core::__private::MOVED,
                );
                self.region_Arms = __Player_Arms::Lowered;
            }
            _ => {}
        }
        __outcome
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __search_event_apart_Legs(
        &mut self,
        __event: &mut PlayerEvent,
        __selection: &mut ::core::primitive::usize,
        body: &mut Body,
    ) {
        let _ = (&body);
        match self.region_Legs {
            __Player_Legs::Air => {
                match *__event {
                    PlayerEvent::Reset => {
                        *__selection = 1;
                    }
                    _ => {}
                }
            }
            __Player_Legs::Ground => {}
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __search_event_apart_Arms(
        &mut self,
        __event: &mut PlayerEvent,
        __selection: &mut ::core::primitive::usize,
        body: &mut Body,
    ) {
        let _ = (&body);
        match self.region_Arms {
            __Player_Arms::Aiming => {
                match *__event {
                    PlayerEvent::Reset => {
                        *__selection = 3;
                    }
                    _ => {}
                }
            }
            __Player_Arms::Lowered => {}
        }
    }
    #[inline]
    fn __exit_Aiming(&mut self, body: &mut Body) {
        let _ = (&body);
        { body.lower_arms() }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __machine_exits(&mut self, __depth: ::core::primitive::u8, body: &mut Body) {
        let _ = (&body);
        match self.state {
            __PlayerLeaf::Alive => {
                self.__exits_Arms(0, body);
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __exits_Arms(&mut self, __depth: ::core::primitive::u8, body: &mut Body) {
        let _ = (&body);
        match self.region_Arms {
            __Player_Arms::Aiming => {
                self.__exit_Aiming(body);
            }
            __Player_Arms::Lowered => {}
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Ground` | `on Jump` | `Air` |
 | `Air` | `on Reset` | `Ground` |
 | `Lowered` | `on Aim if is_in!(Ground)` | `Aiming` |
 | `Aiming` | `on Reset` | `Lowered` |
*/
pub struct Player {
    state: __PlayerLeaf,
    region_Legs: __Player_Legs,
    region_Arms: __Player_Arms,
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
    const OUTLINE: &'static ::core::primitive::str = "parallel\tAlive\non\tGround\tAir\tJump\non\tAir\tGround\tReset\non\tLowered\tAiming\tAim\tis_in!(Ground)\non\tAiming\tLowered\tReset\n";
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
    fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        __formatter.pad((*self).name())
    }
}
impl ::core::fmt::Display for PlayerState {
    fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        __formatter.pad((*self).name())
    }
}
impl ::core::str::FromStr for PlayerState {
    type Err = ::fsm_core::ParseStateError;
    fn from_str(
        __name: &::core::primitive::str,
    ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
        ::fsm_core::__private::parse_state(__name)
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
    fn is_in(&self, __state: PlayerState) -> ::core::primitive::bool {
        Self::is_in(self, __state)
    }
    #[inline]
    fn is_finished(&self) -> ::core::primitive::bool {
        Self::is_finished(self)
    }
}
const _: () = {
    let _ = [PlayerState::Ground];
};
