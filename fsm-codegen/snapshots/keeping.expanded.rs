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
enum HunterState {
    /// The state `Awake`.
    Awake,
    /// The state `Idle`.
    Idle,
    /// The state `Chase`.
    Chase,
    /// The state `Dazed`.
    Dazed,
}
/// The events of [`Hunter`].
enum HunterEvent {
    /// The event `See`.
    See(Prey),
    /// The event `Stun`.
    Stun,
}
impl Hunter {
    #[inline]
    fn __launch(&mut self) {
        self.__forget_Before();
    }
    #[inline]
    fn __handle(
        &mut self,
        __event: HunterEvent,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if self.state.__is_poisoned() {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        match self.state {
            __HunterData::Idle => {
                match __event {
                    HunterEvent::See(prey) => {
                        let __Chase_prey: Prey = prey;
                        self.timers[Self::__Chase_after_to_Idle]
                            .start_nanos(3_000_000_000);
                        ::fsm_core::__private::put(
                            __HunterData::Chase {
                                prey: __Chase_prey,
                            },
                            &mut self.state,
                        );
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                    _ => ::core::result::Result::Ok(self.__Awake_on_event(__event)),
                }
            }
            __HunterData::Chase { .. } => {
                ::core::result::Result::Ok(self.__Awake_on_event(__event))
            }
            __HunterData::Dazed | __HunterData::__Poisoned { .. } => {
                ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED)
            }
        }
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if self.state.__is_poisoned() {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !self.__pass_unless_due(__nanos) {
            __outcome = self.__catch_up(__nanos);
        }
        ::core::result::Result::Ok(__outcome)
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__HunterTransition, ::fsm_core::Timer),
    ) {
        match self.state {
            __HunterData::Chase { .. } => {
                __visit(
                    __HunterTransition::Chase_after_to_Idle,
                    self.timers[Self::__Chase_after_to_Idle],
                );
            }
            __HunterData::Dazed => {
                __visit(
                    __HunterTransition::Dazed_after_to_Before,
                    self.timers[Self::__Dazed_after_to_Before],
                );
            }
            __HunterData::Idle | __HunterData::__Poisoned { .. } => {}
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __forget_Before(&mut self) {
        if let ::core::option::Option::Some(__tip) = self.history_Before {
            self.timers[Self::__kept_Chase_after_to_Idle].stop();
            self.history_Before = ::core::option::Option::None;
            self.aside_Before_Chase = __HunterAside_Before_Chase::__None;
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __Awake_on_event(&mut self, __event: HunterEvent) -> ::fsm_core::Outcome {
        match __event {
            HunterEvent::Stun => {
                self.__put_aside_in_Before();
                self.timers[Self::__Dazed_after_to_Before].start_nanos(1_000_000_000);
                self.state = __HunterData::Dazed;
                ::fsm_core::__private::MOVED
            }
            _ => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[inline]
    fn __catch_up(&mut self, mut __left: ::core::primitive::u64) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            let __due = self.__next_due();
            let __nanos = __due.wait_within(__left);
            self.__advance(__nanos);
            if !__due.is_within(__left) {
                return __outcome;
            }
            __left -= __nanos;
            let mut __fired = ::fsm_core::__private::UNHANDLED;
            match __due.transition() {
                __HunterTransition::Chase_after_to_Idle => {
                    self.timers[Self::__Chase_after_to_Idle].stop();
                    self.state = __HunterData::Idle;
                    __fired = ::fsm_core::__private::MOVED;
                }
                __HunterTransition::Dazed_after_to_Before => {
                    self.timers[Self::__Dazed_after_to_Before].stop();
                    if let ::core::option::Option::Some(__tip) = self.history_Before {
                        if __tip == __HunterLeaf::Chase {
                            self.timers[Self::__Chase_after_to_Idle] = self
                                .timers[Self::__kept_Chase_after_to_Idle];
                        }
                    }
                    ::fsm_core::__private::put(
                        __HunterData::__at(self.__recall_Before()),
                        &mut self.state,
                    );
                    if let ::core::option::Option::Some(__tip) = self.history_Before {
                        if __tip == __HunterLeaf::Chase {
                            self.__resume_Chase();
                        }
                        self.__forget_Before();
                    }
                    __fired = ::fsm_core::__private::MOVED;
                }
                _ => {}
            }
            __outcome = ::fsm_core::__private::both(__outcome, __fired);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pass_unless_due(
        &mut self,
        __nanos: ::core::primitive::u64,
    ) -> ::core::primitive::bool {
        match self.state {
            __HunterData::Chase { .. } | __HunterData::Dazed => {
                if !self.timers[Self::__Chase_after_to_Idle].outlasts(__nanos) {
                    return false;
                }
                self.timers[Self::__Chase_after_to_Idle].count_down(__nanos);
            }
            __HunterData::Idle | __HunterData::__Poisoned { .. } => {}
        }
        true
    }
    #[inline]
    fn __put_aside_in_Before(&mut self) {
        self.__forget_Before();
        self.history_Before = ::core::option::Option::Some(self.state.__tip());
        if self.state.__tip() == __HunterLeaf::Chase {
            self.timers[Self::__kept_Chase_after_to_Idle] = self
                .timers[Self::__Chase_after_to_Idle];
            let __poisoned = __HunterData::__Poisoned;
            if let __HunterData::Chase { prey: __Chase_prey } = ::core::mem::replace(
                &mut self.state,
                __poisoned,
            ) {
                ::fsm_core::__private::put(
                    __HunterAside_Before_Chase::Chase {
                        prey: __Chase_prey,
                    },
                    &mut self.aside_Before_Chase,
                );
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__HunterTransition> {
        let mut __due = ::fsm_core::__private::never_due(__HunterTransition::None);
        match self.state {
            __HunterData::Chase { .. } => {
                __due
                    .consider(
                        __HunterTransition::Chase_after_to_Idle,
                        self.timers[Self::__Chase_after_to_Idle],
                    );
            }
            __HunterData::Dazed => {
                __due
                    .consider(
                        __HunterTransition::Dazed_after_to_Before,
                        self.timers[Self::__Dazed_after_to_Before],
                    );
            }
            __HunterData::Idle | __HunterData::__Poisoned { .. } => {}
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        match self.state {
            __HunterData::Chase { .. } | __HunterData::Dazed => {
                self.timers[Self::__Chase_after_to_Idle].pass(__nanos);
            }
            __HunterData::Idle | __HunterData::__Poisoned { .. } => {}
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __recall_Before(&self) -> __HunterLeaf {
        if let ::core::option::Option::Some(__tip) = self.history_Before {
            __tip
        } else {
            __HunterLeaf::Idle
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __resume_Chase(&mut self) {
        let __HunterAside_Before_Chase::Chase { prey: __Chase_prey } = ::core::mem::replace(
            &mut self.aside_Before_Chase,
            __HunterAside_Before_Chase::__None,
        ) else { ::fsm_core::__private::inactive() };
        ::fsm_core::__private::put(
            __HunterData::Chase {
                prey: __Chase_prey,
            },
            &mut self.state,
        );
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __HunterData::Idle,
            history_Before: ::core::option::Option::None,
            aside_Before_Chase: __HunterAside_Before_Chase::__None,
            timers: [::fsm_core::Timer::new(); 2],
        }
    }
    const __Chase_after_to_Idle: ::core::primitive::usize = 0;
    const __Dazed_after_to_Before: ::core::primitive::usize = 0;
    const __kept_Chase_after_to_Idle: ::core::primitive::usize = 1;
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Awake` | `on Stun` | `Dazed` |
 | `Idle` | `on See(prey)` | `Chase` |
 | `Chase` | `after 3s` | `Idle` |
 | `Dazed` | `after 1s` | `Before` |
*/
struct Hunter {
    state: __HunterData,
    history_Before: ::core::option::Option<__HunterLeaf>,
    aside_Before_Chase: __HunterAside_Before_Chase,
    timers: [::fsm_core::Timer; 2],
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __HunterLeaf {
    Idle,
    Chase,
    Dazed,
}
enum __HunterData {
    Idle,
    Chase { prey: Prey },
    Dazed,
    __Poisoned,
}
impl __HunterData {
    #[inline]
    fn __tip(&self) -> __HunterLeaf {
        match self {
            __HunterData::Idle => __HunterLeaf::Idle,
            __HunterData::Chase { .. } => __HunterLeaf::Chase,
            __HunterData::Dazed => __HunterLeaf::Dazed,
            __HunterData::__Poisoned { .. } => __HunterLeaf::Chase,
        }
    }
    #[inline]
    fn __at(__tip: __HunterLeaf) -> Self {
        if __tip == __HunterLeaf::Idle {
            return __HunterData::Idle;
        }
        if __tip == __HunterLeaf::Dazed {
            return __HunterData::Dazed;
        }
        __HunterData::__Poisoned
    }
    #[inline]
    fn __is_poisoned(&self) -> ::core::primitive::bool {
        ::core::matches!(self, __HunterData::__Poisoned { .. })
    }
}
enum __HunterAside_Before_Chase {
    __None,
    Chase { prey: Prey },
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __HunterTransition {
    Chase_after_to_Idle = 2,
    Dazed_after_to_Before = 3,
    None,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Hunter {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        fn start() -> Self {
            let mut __machine = Self::__unstarted();
            __machine.__launch();
            __machine
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start() -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start())
        }
        /// Offers one event.
        #[inline]
        #[track_caller]
        fn handle(&mut self, event: HunterEvent) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_handle(self, event))
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: HunterEvent,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__handle(event)
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        #[track_caller]
        fn update(&mut self, dt: ::core::time::Duration) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_update(self, dt))
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__update(dt)
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        fn stop(self) {}
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(self) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        fn restart(&mut self) {
            *self = Self::__unstarted();
            self.__launch()
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(&mut self) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self))
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> HunterState {
            match self.state.__tip() {
                __HunterLeaf::Idle => HunterState::Idle,
                __HunterLeaf::Chase => HunterState::Chase,
                __HunterLeaf::Dazed => HunterState::Dazed,
            }
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: HunterState) -> ::core::primitive::bool {
            match state {
                HunterState::Awake => {
                    (__HunterLeaf::Idle..=__HunterLeaf::Chase)
                        .contains(&self.state.__tip())
                }
                HunterState::Idle => self.state.__tip() == __HunterLeaf::Idle,
                HunterState::Chase => self.state.__tip() == __HunterLeaf::Chase,
                HunterState::Dazed => self.state.__tip() == __HunterLeaf::Dazed,
            }
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = HunterState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = HunterState,
        > + ::core::clone::Clone + use<> {
            ::fsm_core::__private::with_ancestors(self.leaves())
        }
        /// Whether a top-level final state is active.
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            false
        }
        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            let mut __first = ::fsm_core::Timer::new();
            self.__each_timer(|_, __timer| __first = ::core::cmp::min(__first, __timer));
            __first.remaining()
        }
    }
    impl HunterState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[
            HunterState::Awake,
            HunterState::Idle,
            HunterState::Chase,
            HunterState::Dazed,
        ];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["Awake", "Idle", "Chase", "Dazed"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            match self {
                HunterState::Idle => ::core::option::Option::Some(HunterState::Awake),
                HunterState::Chase => ::core::option::Option::Some(HunterState::Awake),
                HunterState::Awake | HunterState::Dazed => ::core::option::Option::None,
            }
        }
    }
    impl ::fsm_core::State for HunterState {
        const MACHINE: &'static ::core::primitive::str = "Hunter";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "history\tAwake\t\tBefore\nkeep\tAwake\tBefore\non\tAwake\tDazed\tStun\non\tIdle\tChase\tSee(prey)\nafter\tChase\tIdle\t3s\nafter\tDazed\tBefore\t1s\n";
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
        #[inline]
        fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            Self::next_deadline(self)
        }
        fn for_each_timer(
            &self,
            mut visit: impl ::core::ops::FnMut(
                ::fsm_core::Transition<HunterState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __HunterTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
};
const _: () = {
    struct Before;
    let _ = (Before,);
};
