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
impl Sentry {
    /// Enters the initial states, running their `enter` hooks.
    #[inline]
    pub fn start(body: &mut Body) -> Self {
        let _ = (&body);
        let mut __machine = Self {
            state: __SentryLeaf::Patrol,
            timers: [::fsm_core::Timer::new(); 1],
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
        __event: SentryEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        match self.state {
            __SentryLeaf::Patrol => {
                match __event {
                    SentryEvent::Seen => {
                        self.state = __SentryLeaf::Chase;
                        self.timers[0].start_nanos(5_000_000_000);
                        ::fsm_core::__private::MOVED
                    }
                    _ => self.__on_Alive(__event, body),
                }
            }
            __SentryLeaf::Chase => self.__on_Alive(__event, body),
            __SentryLeaf::Dead => ::fsm_core::__private::UNHANDLED,
        }
    }
    /// [`Self::handle`], returning any fault instead of panicking.
    #[inline]
    pub fn try_handle(
        &mut self,
        __event: SentryEvent,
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
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let __is_due = {
            match self.state {
                __SentryLeaf::Patrol | __SentryLeaf::Dead => false,
                __SentryLeaf::Chase => {
                    if self.timers[0].outlasts(__nanos) {
                        self.timers[0].count_down(__nanos);
                        false
                    } else {
                        true
                    }
                }
            }
        };
        if __is_due {
            __outcome = self.__catch_up(__nanos, body);
        }
        match self.state {
            __SentryLeaf::Patrol | __SentryLeaf::Dead => {}
            __SentryLeaf::Chase => {
                self.__update_Chase(__dt, body);
            }
        }
        __outcome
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
            state: __SentryLeaf::Patrol,
            timers: [::fsm_core::Timer::new(); 1],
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
    pub fn state(&self) -> SentryState {
        match self.state {
            __SentryLeaf::Patrol => SentryState::Patrol,
            __SentryLeaf::Chase => SentryState::Chase,
            __SentryLeaf::Dead => SentryState::Dead,
        }
    }
    /// Whether a state is active.
    #[inline]
    pub fn is_in(&self, __state: SentryState) -> ::core::primitive::bool {
        match __state {
            SentryState::Alive => {
                (__SentryLeaf::Patrol..=__SentryLeaf::Chase).contains(&self.state)
            }
            SentryState::Patrol => (self.state == __SentryLeaf::Patrol),
            SentryState::Chase => (self.state == __SentryLeaf::Chase),
            SentryState::Dead => (self.state == __SentryLeaf::Dead),
        }
    }
    /// The active leaves, in written order.
    #[inline]
    pub fn leaves(
        &self,
    ) -> impl ::core::iter::Iterator<Item = SentryState> + ::core::clone::Clone + use<> {
        ::core::iter::once(self.state())
    }
    /// The active states, in written order.
    #[inline]
    pub fn active(
        &self,
    ) -> impl ::core::iter::Iterator<Item = SentryState> + ::core::clone::Clone + use<> {
        ::fsm_core::__private::with_ancestors(self.leaves())
    }
    /// Whether a top-level final state is active.
    #[inline]
    pub fn is_finished(&self) -> ::core::primitive::bool {
        match self.state {
            __SentryLeaf::Dead => true,
            __SentryLeaf::Patrol | __SentryLeaf::Chase => false,
        }
    }
    /// The time until the next `after`, `every` or running `when .. for` is due.
    #[inline]
    pub fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
        ({
            let mut __due = ::fsm_core::__private::Due::NEVER;
            self.__each_timer(|__transition, __timer| {
                __due.consider(__transition, __timer)
            });
            __due
        })
            .deadline()
    }
    #[inline]
    fn __launch(&mut self, body: &mut Body) {
        let _ = (&body);
        self.state = __SentryLeaf::Patrol;
        self.__enter_Patrol(body);
    }
    #[inline]
    fn __enter_Patrol(&mut self, body: &mut Body) {
        let _ = (&body);
        { body.play("walk") }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __on_Alive(
        &mut self,
        __event: SentryEvent,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        match __event {
            SentryEvent::Hit(damage) if damage >= body.health => {
                self.__machine_exits(1, body);
                self.__machine_releases(1);
                self.state = __SentryLeaf::Dead;
                ::fsm_core::__private::MOVED
            }
            _ => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __machine_exits(&mut self, __depth: ::core::primitive::u8, body: &mut Body) {
        let _ = (&body);
        match self.state {
            __SentryLeaf::Patrol => {
                if __depth <= 1 {
                    self.__exit_Alive(body);
                }
            }
            __SentryLeaf::Chase => {
                self.__exit_Chase(body);
                if __depth <= 1 {
                    self.__exit_Alive(body);
                }
            }
            __SentryLeaf::Dead => {}
        }
    }
    #[inline]
    fn __exit_Alive(&mut self, body: &mut Body) {
        let _ = (&body);
        { body.drop_weapon() }
    }
    #[inline]
    fn __exit_Chase(&mut self, body: &mut Body) {
        let _ = (&body);
        { body.halt() }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __machine_releases(&mut self, __depth: ::core::primitive::u8) {
        match self.state {
            __SentryLeaf::Chase => {
                self.timers[0].stop();
            }
            __SentryLeaf::Patrol | __SentryLeaf::Dead => {}
        }
    }
    #[inline]
    fn __catch_up(
        &mut self,
        mut __left: ::core::primitive::u64,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let _ = (&body);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            let __due = {
                let mut __due = ::fsm_core::__private::Due::NEVER;
                self.__each_timer(|__transition, __timer| {
                    __due.consider(__transition, __timer)
                });
                __due
            };
            let __nanos = ::core::cmp::min(__due.wait, __left);
            self.__advance(__nanos);
            if !__due.is_within(__left) {
                return __outcome;
            }
            __left -= __nanos;
            let __step = match __due.transition {
                2 => {
                    self.__exit_Chase(body);
                    self.timers[0].stop();
                    self.state = __SentryLeaf::Patrol;
                    self.__enter_Patrol(body);
                    ::fsm_core::__private::MOVED
                }
                _ => ::fsm_core::__private::UNHANDLED,
            };
            __outcome = ::fsm_core::__private::both(__outcome, __step);
        }
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(::core::primitive::usize, ::fsm_core::Timer),
    ) {
        match self.state {
            __SentryLeaf::Patrol | __SentryLeaf::Dead => {}
            __SentryLeaf::Chase => {
                __visit(2, self.timers[0]);
            }
        }
    }
    #[inline]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        match self.state {
            __SentryLeaf::Patrol | __SentryLeaf::Dead => {}
            __SentryLeaf::Chase => {
                self.timers[0].pass(__nanos);
            }
        }
    }
    #[inline]
    fn __update_Chase(&mut self, __dt: ::core::time::Duration, body: &mut Body) {
        let _ = (&body);
        {
            let dt = __dt;
            let _ = dt;
            { body.run(dt) }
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
    timers: [::fsm_core::Timer; 1],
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
    fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        __formatter.pad((*self).name())
    }
}
impl ::core::fmt::Display for SentryState {
    fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        __formatter.pad((*self).name())
    }
}
impl ::core::str::FromStr for SentryState {
    type Err = ::fsm_core::ParseStateError;
    fn from_str(
        __name: &::core::primitive::str,
    ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
        ::fsm_core::__private::parse_state(__name)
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
    fn is_in(&self, __state: SentryState) -> ::core::primitive::bool {
        Self::is_in(self, __state)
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
        mut __visit: impl ::core::ops::FnMut(
            ::fsm_core::Transition<SentryState>,
            ::core::time::Duration,
        ),
    ) {
        self.__each_timer(|__transition, __timer| ::fsm_core::__private::visit_timer(
            &mut __visit,
            __transition,
            __timer,
        ));
    }
}
