/// The states of [`Hunter`], in written order.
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
pub enum HunterState {
    /// The state `Idle`.
    Idle,
    /// The state `Chase`.
    Chase,
    /// The state `Attack`.
    Attack,
}
/// The events of [`Hunter`].
pub enum HunterEvent {
    /// The event `See`.
    See(Prey),
    /// The event `Reach`.
    Reach,
    /// The event `Lose`.
    Lose,
}
impl Hunter {
    #[inline]
    fn __handle(
        &mut self,
        __event: HunterEvent,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if self.state.__is_poisoned() {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        match &mut self.state {
            __HunterData::Idle => {
                match __event {
                    HunterEvent::See(prey) => {
                        let __Chase_prey: Prey = prey;
                        ::fsm_core::__private::put(
                            __HunterData::Chase {
                                prey: __Chase_prey,
                            },
                            &mut self.state,
                        );
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                    _ => ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED),
                }
            }
            __HunterData::Chase { prey } => {
                match __event {
                    HunterEvent::Reach if {
                        let prey = &*prey;
                        body.is_near(prey)
                    } => {
                        let __HunterData::Chase { prey } = ::core::mem::replace(
                            &mut self.state,
                            __HunterData::__Poisoned(HunterState::Chase),
                        ) else { ::fsm_core::__private::inactive() };
                        let __Attack_prey: Prey = prey;
                        ::fsm_core::__private::put(
                            __HunterData::Attack {
                                prey: __Attack_prey,
                                blows: 0,
                            },
                            &mut self.state,
                        );
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                    HunterEvent::Lose => {
                        self.state = __HunterData::Idle;
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                    _ => ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED),
                }
            }
            __HunterData::Attack { blows, .. } => {
                match __event {
                    HunterEvent::Reach => {
                        { *blows += 1 }
                        ::core::result::Result::Ok(::fsm_core::__private::HANDLED)
                    }
                    HunterEvent::Lose => {
                        {
                            let __HunterData::Attack {
                                blows: __ref_Attack_blows,
                                mut prey,
                            } = ::core::mem::replace(
                                &mut self.state,
                                __HunterData::__Poisoned(HunterState::Attack),
                            ) else { ::fsm_core::__private::inactive() };
                            { body.eat(prey) }
                        }
                        ::fsm_core::__private::put(__HunterData::Idle, &mut self.state);
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                    _ => ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED),
                }
            }
            __HunterData::__Poisoned { .. } => {
                ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED)
            }
        }
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if self.state.__is_poisoned() {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        if let __HunterData::Chase { prey } = &mut self.state {
            {
                let prey = &mut *prey;
                let dt = __dt;
                { body.run_at(prey, dt) }
            }
        }
        ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED)
    }
    #[inline]
    fn __unstarted() -> Self {
        Self { state: __HunterData::Idle }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Idle` | `on See(prey)` | `Chase` |
 | `Chase` | `on Reach if body.is_near(prey)` | `Attack` |
 | `Chase` | `on Lose` | `Idle` |
 | `Attack` | `on Reach` |  |
 | `Attack` | `on Lose` | `Idle` |
*/
pub struct Hunter {
    state: __HunterData,
}
enum __HunterData {
    Idle,
    Chase { prey: Prey },
    Attack { prey: Prey, blows: u32 },
    __Poisoned(HunterState),
}
impl __HunterData {
    #[inline]
    fn __tip(&self) -> HunterState {
        match self {
            __HunterData::Idle => HunterState::Idle,
            __HunterData::Chase { .. } => HunterState::Chase,
            __HunterData::Attack { .. } => HunterState::Attack,
            __HunterData::__Poisoned(__tip, ..) => *__tip,
        }
    }
    #[inline]
    fn __is_poisoned(&self) -> ::core::primitive::bool {
        ::core::matches!(self, __HunterData::__Poisoned { .. })
    }
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Hunter {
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
        #[track_caller]
        pub fn handle(
            &mut self,
            event: HunterEvent,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_handle(self, event, body))
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: HunterEvent,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__handle(event, body)
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        #[track_caller]
        pub fn update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_update(self, dt, body))
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        pub fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__update(dt, body)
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
        pub fn state(&self) -> HunterState {
            self.state.__tip()
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: HunterState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = HunterState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = HunterState,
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
    impl HunterState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            HunterState::Idle,
            HunterState::Chase,
            HunterState::Attack,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["Idle", "Chase", "Attack"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for HunterState {
        const MACHINE: &'static ::core::primitive::str = "Hunter";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "on\tIdle\tChase\tSee(prey)\non\tChase\tAttack\tReach\tbody.is_near(prey)\non\tChase\tIdle\tLose\non\tAttack\t\tReach\non\tAttack\tIdle\tLose\n";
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
    impl ::core::fmt::Debug for HunterState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for HunterState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for HunterState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Hunter {
        type State = HunterState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = HunterState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> HunterState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: HunterState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
    impl ::core::fmt::Debug for Hunter {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            let mut __shown = ::fsm_core::__private::show(
                self,
                formatter,
                |__state, __shown| {
                    if __state == HunterState::Chase {
                        if let __HunterData::Chase { prey: __ref_Chase_prey } = &self
                            .state
                        {
                            __shown.field("prey", __ref_Chase_prey);
                        }
                    }
                    if __state == HunterState::Attack {
                        if let __HunterData::Attack {
                            prey: __ref_Attack_prey,
                            blows: __ref_Attack_blows,
                        } = &self.state
                        {
                            __shown.field("prey", __ref_Attack_prey);
                            __shown.field("blows", __ref_Attack_blows);
                        }
                    }
                },
            );
            if self.state.__is_poisoned() {
                __shown.field("poisoned", &true);
            }
            __shown.finish()
        }
    }
};
