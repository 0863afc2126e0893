/// The states of [`Sentry`], in written order.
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
pub enum SentryState {
    /// The state `Alive`.
    Alive,
    /// The state `Patrol`.
    Patrol,
    /// The state `Chase`.
    Chase,
    /// The state `Dead`.
    Dead,
}
/// The events of [`Sentry`].
pub enum SentryEvent {
    /// The event `Seen`.
    Seen,
    /// The event `Hit`.
    Hit(i32),
}
impl Sentry {
    #[inline]
    fn __launch(&mut self, body: &mut Body) {
        self.__enter_Patrol(body);
    }
    #[inline]
    fn __handle(
        &mut self,
        __event: SentryEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        match self.state {
            __SentryLeaf::Patrol => {
                match __event {
                    SentryEvent::Seen => {
                        self.timer.start_nanos(5_000_000_000);
                        self.state = __SentryLeaf::Chase;
                        ::fsm_core::__private::MOVED
                    }
                    _ => self.__Alive_on_event(__event, body),
                }
            }
            __SentryLeaf::Chase => self.__Alive_on_event(__event, body),
            __SentryLeaf::Dead => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !self.__pass_unless_due(__nanos) {
            __outcome = self.__catch_up(__nanos, body);
        }
        if self.state == __SentryLeaf::Chase {
            {
                let dt = __dt;
                { body.run(dt) }
            }
        }
        __outcome
    }
    #[inline]
    fn __leave(&mut self, body: &mut Body) {
        if (__SentryLeaf::Patrol..=__SentryLeaf::Chase).contains(&self.state) {
            self.__exit_inside_Alive(body);
            self.__exit_Alive(body);
        }
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__SentryTransition, ::fsm_core::Timer),
    ) {
        if self.state == __SentryLeaf::Chase {
            __visit(__SentryTransition::Chase_after_to_Patrol, self.timer);
        }
    }
    #[inline]
    fn __enter_Patrol(&mut self, body: &mut Body) {
        { body.play("walk") }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __Alive_on_event(
        &mut self,
        __event: SentryEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        match __event {
            SentryEvent::Hit(damage) if damage >= body.health => {
                self.__exit_inside_Alive(body);
                self.__exit_Alive(body);
                self.timer.stop();
                self.state = __SentryLeaf::Dead;
                ::fsm_core::__private::MOVED
            }
            _ => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[inline]
    fn __catch_up(
        &mut self,
        mut __left: ::core::primitive::u64,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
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
            if let __SentryTransition::Chase_after_to_Patrol = __due.transition() {
                self.__exit_Chase(body);
                self.timer.stop();
                self.state = __SentryLeaf::Patrol;
                self.__enter_Patrol(body);
                __fired = ::fsm_core::__private::MOVED;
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
        if self.state == __SentryLeaf::Chase {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
            self.timer.count_down(__nanos);
        }
        true
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __exit_inside_Alive(&mut self, body: &mut Body) {
        if self.state == __SentryLeaf::Chase {
            self.__exit_Chase(body);
        }
    }
    #[inline]
    fn __exit_Alive(&mut self, body: &mut Body) {
        { body.drop_weapon() }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__SentryTransition> {
        let mut __due = ::fsm_core::__private::never_due(__SentryTransition::None);
        if self.state == __SentryLeaf::Chase {
            __due.consider(__SentryTransition::Chase_after_to_Patrol, self.timer);
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if self.state == __SentryLeaf::Chase {
            self.timer.pass(__nanos);
        }
    }
    #[inline]
    fn __exit_Chase(&mut self, body: &mut Body) {
        { body.halt() }
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __SentryLeaf::Patrol,
            timer: ::fsm_core::Timer::new(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Alive` | `on Hit(damage) if damage >= body.health` | `Dead` |
 | `Patrol` | `on Seen` | `Chase` |
 | `Chase` | `after 5s` | `Patrol` |
*/
pub struct Sentry {
    state: __SentryLeaf,
    timer: ::fsm_core::Timer,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
#[repr(u8)]
enum __SentryLeaf {
    Patrol,
    Chase,
    Dead,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __SentryTransition {
    Chase_after_to_Patrol = 2,
    None,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Sentry {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        pub fn start(body: &mut Body) -> Self {
            let mut __machine = Self::__unstarted();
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
            event: SentryEvent,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, body)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: SentryEvent,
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
            self.__update(dt, body)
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
            self.__leave(body);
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
            self.__leave(body);
            *self = Self::__unstarted();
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
        pub fn state(&self) -> SentryState {
            match self.state {
                __SentryLeaf::Patrol => SentryState::Patrol,
                __SentryLeaf::Chase => SentryState::Chase,
                __SentryLeaf::Dead => SentryState::Dead,
            }
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: SentryState) -> ::core::primitive::bool {
            match state {
                SentryState::Alive => {
                    (__SentryLeaf::Patrol..=__SentryLeaf::Chase).contains(&self.state)
                }
                SentryState::Patrol => self.state == __SentryLeaf::Patrol,
                SentryState::Chase => self.state == __SentryLeaf::Chase,
                SentryState::Dead => self.state == __SentryLeaf::Dead,
            }
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = SentryState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = SentryState,
        > + ::core::clone::Clone + use<> {
            ::fsm_core::__private::with_ancestors(self.leaves())
        }
        /// Whether a top-level final state is active.
        #[inline]
        pub fn is_finished(&self) -> ::core::primitive::bool {
            self.state == __SentryLeaf::Dead
        }
        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        pub fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            let mut __first = ::fsm_core::Timer::new();
            self.__each_timer(|_, __timer| __first = ::core::cmp::min(__first, __timer));
            __first.remaining()
        }
    }
    impl SentryState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[
            SentryState::Alive,
            SentryState::Patrol,
            SentryState::Chase,
            SentryState::Dead,
        ];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["Alive", "Patrol", "Chase", "Dead"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            match self {
                SentryState::Patrol => ::core::option::Option::Some(SentryState::Alive),
                SentryState::Chase => ::core::option::Option::Some(SentryState::Alive),
                SentryState::Alive | SentryState::Dead => ::core::option::Option::None,
            }
        }
    }
    impl ::fsm_core::State for SentryState {
        const MACHINE: &'static ::core::primitive::str = "Sentry";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "final\tDead\non\tAlive\tDead\tHit(damage)\tdamage >= body.health\non\tPatrol\tChase\tSeen\nafter\tChase\tPatrol\t5s\n";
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
    impl ::core::fmt::Debug for SentryState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for SentryState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for SentryState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Sentry {
        type State = SentryState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = SentryState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> SentryState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: SentryState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<SentryState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __SentryTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
};
