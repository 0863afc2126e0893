/// The states of [`Attack`], in written order.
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
enum AttackState {
    /// The state `WindUp`.
    WindUp,
    /// The state `Over`.
    Over,
}
impl Attack {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __launch(&mut self, body: &mut Body, timing: &Timing) {
        self.__enter_WindUp(body, timing);
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __handle(&mut self, __event: Input) -> ::fsm_core::Outcome {
        if self.state == AttackState::WindUp {
            match __event {
                Input::Parry { .. } => {
                    self.timer.stop();
                    self.state = AttackState::Over;
                    ::fsm_core::__private::MOVED
                }
                _ => ::fsm_core::__private::UNHANDLED,
            }
        } else {
            ::fsm_core::__private::UNHANDLED
        }
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
        timing: &Timing,
    ) -> ::fsm_core::Outcome {
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !self.__pass_unless_due(__nanos) {
            __outcome = self.__catch_up(__nanos, body, timing);
        }
        __outcome = ::fsm_core::__private::both(__outcome, self.__poll());
        ::fsm_core::__private::both(__outcome, self.__update_hooks(__dt))
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __place_for_parent(&mut self, body: &mut Body, timing: &Timing) {
        self.__start_WindUp_after_to_Over(body, timing);
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fire_for_parent(
        &mut self,
        body: &mut Body,
        timing: &Timing,
    ) -> ::fsm_core::Outcome {
        let __due = self.__next_due();
        self.__fire_due(__due, body, timing)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __poll_for_parent(&mut self) -> ::fsm_core::Outcome {
        self.__poll()
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __hooks_for_parent(
        &mut self,
        __dt: ::core::time::Duration,
    ) -> ::fsm_core::Outcome {
        self.__update_hooks(__dt)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __count_down(&mut self, __nanos: ::core::primitive::u64) {
        if self.state == AttackState::WindUp {
            self.timer.count_down(__nanos);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pass(&mut self, __nanos: ::core::primitive::u64) {
        if self.state == AttackState::WindUp {
            self.timer.pass(__nanos);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __timers_outlast(
        &self,
        __nanos: ::core::primitive::u64,
    ) -> ::core::primitive::bool {
        if self.state == AttackState::WindUp {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
        }
        true
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__AttackTransition> {
        let mut __due = ::fsm_core::__private::never_due(__AttackTransition::None);
        if self.state == AttackState::WindUp {
            __due.consider(__AttackTransition::WindUp_after_to_Over, self.timer);
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pass_unless_due(
        &mut self,
        __nanos: ::core::primitive::u64,
    ) -> ::core::primitive::bool {
        if self.state == AttackState::WindUp {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
            self.timer.count_down(__nanos);
        }
        true
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__AttackTransition, ::fsm_core::Timer),
    ) {
        if self.state == AttackState::WindUp {
            __visit(__AttackTransition::WindUp_after_to_Over, self.timer);
        }
    }
    #[inline]
    fn __enter_WindUp(&mut self, body: &mut Body, timing: &Timing) {
        self.__start_WindUp_after_to_Over(body, timing);
    }
    #[inline]
    fn __catch_up(
        &mut self,
        mut __left: ::core::primitive::u64,
        body: &mut Body,
        timing: &Timing,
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
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__fire_due(__due, body, timing),
            );
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __poll(&mut self) -> ::fsm_core::Outcome {
        ::fsm_core::__private::UNHANDLED
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __update_hooks(&mut self, __dt: ::core::time::Duration) -> ::fsm_core::Outcome {
        ::fsm_core::__private::UNHANDLED
    }
    #[inline]
    fn __start_WindUp_after_to_Over(&mut self, body: &mut Body, timing: &Timing) {
        let _ = &body;
        let __length: ::core::time::Duration = timing.wind_up;
        self.timer.start_nanos(::fsm_core::__private::nanos(__length));
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fire_due(
        &mut self,
        __due: ::fsm_core::__private::Due<__AttackTransition>,
        body: &mut Body,
        timing: &Timing,
    ) -> ::fsm_core::Outcome {
        let _ = &timing;
        let mut __fired = ::fsm_core::__private::UNHANDLED;
        if let __AttackTransition::WindUp_after_to_Over = __due.transition() {
            { body.strike() }
            self.timer.stop();
            self.state = AttackState::Over;
            __fired = ::fsm_core::__private::MOVED;
        }
        __fired
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if self.state == AttackState::WindUp {
            self.timer.pass(__nanos);
        }
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: AttackState::WindUp,
            timer: ::fsm_core::Timer::new(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `WindUp` | `on Parry` | `Over` |
 | `WindUp` | `after timing.wind_up` | `Over` |
*/
struct Attack {
    state: AttackState,
    timer: ::fsm_core::Timer,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __AttackTransition {
    WindUp_after_to_Over = 1,
    None,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Attack {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        fn start(body: &mut Body, timing: &Timing) -> Self {
            let mut __machine = Self::__unstarted();
            __machine.__launch(body, timing);
            __machine
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start(
            body: &mut Body,
            timing: &Timing,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(body, timing))
        }
        /// Offers one event.
        #[inline]
        fn handle(
            &mut self,
            event: Input,
            body: &mut Body,
            timing: &Timing,
        ) -> ::fsm_core::Outcome {
            let _ = (&body, &timing);
            self.__handle(event)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: Input,
            body: &mut Body,
            timing: &Timing,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, body, timing))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        fn update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
            timing: &Timing,
        ) -> ::fsm_core::Outcome {
            self.__update(dt, body, timing)
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
            timing: &Timing,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, body, timing))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        fn stop(self, body: &mut Body, timing: &Timing) {
            let _ = (&body, &timing);
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(
            self,
            body: &mut Body,
            timing: &Timing,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, body, timing))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        fn restart(&mut self, body: &mut Body, timing: &Timing) {
            *self = Self::__unstarted();
            self.__launch(body, timing)
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(
            &mut self,
            body: &mut Body,
            timing: &Timing,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, body, timing))
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> AttackState {
            self.state
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: AttackState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = AttackState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = AttackState,
        > + ::core::clone::Clone + use<> {
            ::fsm_core::__private::with_ancestors(self.leaves())
        }
        /// Whether a top-level final state is active.
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            self.state == AttackState::Over
        }
        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            let mut __first = ::fsm_core::Timer::new();
            self.__each_timer(|_, __timer| __first = ::core::cmp::min(__first, __timer));
            __first.remaining()
        }
    }
    impl AttackState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[AttackState::WindUp, AttackState::Over];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["WindUp", "Over"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for AttackState {
        const MACHINE: &'static ::core::primitive::str = "Attack";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "final\tOver\non\tWindUp\tOver\tParry\nafter\tWindUp\tOver\ttiming.wind_up\n";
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
    impl ::core::fmt::Debug for AttackState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for AttackState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for AttackState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Attack {
        type State = AttackState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = AttackState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> AttackState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: AttackState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<AttackState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __AttackTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
    #[doc(hidden)]
    struct __AttackCall<__Machine, __Request, const __COPIES: ::core::primitive::usize>(
        __Machine,
        __Request,
    );
    impl<
        __Kind,
        __Event,
        const __COPIES: ::core::primitive::usize,
    > __AttackCall<
        &mut Attack,
        ::fsm_core::__private::child::Request<__Kind, __Event>,
        __COPIES,
    >
    where
        __Kind: ::fsm_core::__private::child::Kind,
    {
        #[doc(hidden)]
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __run(
            self,
            body: &mut Body,
            timing: &Timing,
        ) -> ::fsm_core::__private::child::Reply<::fsm_core::Fault>
        where
            Input: ::fsm_core::__private::child::Is<__Event>,
        {
            if const { ::fsm_core::__private::child::is_light::<Attack>(__COPIES) } {
                self.0.__serve(self.1.same(), body, timing)
            } else {
                self.0.__serve_apart(self.1.same(), body, timing)
            }
        }
    }
    impl Attack {
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __serve(
            &mut self,
            __request: ::fsm_core::__private::child::Request<
                impl ::fsm_core::__private::child::Kind,
                Input,
            >,
            body: &mut Body,
            timing: &Timing,
        ) -> ::fsm_core::__private::child::Reply<::fsm_core::Fault> {
            let _ = (&body, &timing);
            let __call = __request.call();
            let __leaves = self.leaves();
            let __result = match __call {
                ::fsm_core::__private::child::Call::Start => {
                    ::core::result::Result::map(
                        ::core::result::Result::Ok(self.__launch(body, timing)),
                        |()| ::fsm_core::__private::UNHANDLED,
                    )
                }
                ::fsm_core::__private::child::Call::Place => {
                    ::core::result::Result::map(
                        ::core::result::Result::Ok(
                            self.__place_for_parent(body, timing),
                        ),
                        |()| ::fsm_core::__private::UNHANDLED,
                    )
                }
                ::fsm_core::__private::child::Call::Offer => {
                    ::core::result::Result::Ok(self.__handle(__request.event()))
                }
                ::fsm_core::__private::child::Call::Fire => {
                    ::core::result::Result::Ok(self.__fire_for_parent(body, timing))
                }
                ::fsm_core::__private::child::Call::Poll => {
                    ::core::result::Result::Ok(self.__poll_for_parent())
                }
                ::fsm_core::__private::child::Call::Update => {
                    ::core::result::Result::Ok(self.__hooks_for_parent(__request.dt()))
                }
                _ => ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED),
            };
            ::fsm_core::__private::child::Reply::new(
                __call,
                __result,
                !::core::matches!(__call, ::fsm_core::__private::child::Call::Start)
                    && self.is_finished(),
                || ::core::iter::Iterator::ne(__leaves, self.leaves()),
            )
        }
        #[inline]
        fn __serve_apart(
            &mut self,
            __request: ::fsm_core::__private::child::Request<
                impl ::fsm_core::__private::child::Kind,
                Input,
            >,
            body: &mut Body,
            timing: &Timing,
        ) -> ::fsm_core::__private::child::Reply<::fsm_core::Fault> {
            self.__serve(__request, body, timing)
        }
    }
    impl ::fsm_core::__private::child::Child for Attack {
        type Call<__Machine, __Request, const __COPIES: ::core::primitive::usize> = __AttackCall<
            __Machine,
            __Request,
            __COPIES,
        >;
        type Unit = ::fsm_core::__private::tick::Unit<0>;
        const WEIGHT: ::core::primitive::usize = 14;
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn call<__Request, const __COPIES: ::core::primitive::usize>(
            &mut self,
            __request: __Request,
        ) -> __AttackCall<&mut Self, __Request, __COPIES> {
            __AttackCall(self, __request)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn wants(__call: ::fsm_core::__private::child::Call) -> ::core::primitive::bool {
            match __call {
                ::fsm_core::__private::child::Call::Start => true,
                ::fsm_core::__private::child::Call::Place => true,
                ::fsm_core::__private::child::Call::Stop => true,
                ::fsm_core::__private::child::Call::Offer => true,
                ::fsm_core::__private::child::Call::Fire => true,
                _ => false,
            }
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn unstarted() -> Self {
            Self::__unstarted()
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn is_poisoned(&self) -> ::core::primitive::bool {
            false
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn is_done_waiting(&self) -> ::core::primitive::bool {
            false
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn outlasts(&self, __nanos: ::core::primitive::u64) -> ::core::primitive::bool {
            self.__timers_outlast(__nanos)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn count_down(&mut self, __nanos: ::core::primitive::u64) {
            self.__count_down(__nanos)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn pass_quietly(
            &mut self,
            __nanos: ::core::primitive::u64,
        ) -> ::core::primitive::bool {
            self.__pass_unless_due(__nanos)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn pass(&mut self, __nanos: ::core::primitive::u64) {
            self.__pass(__nanos)
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn due(&self) -> ::fsm_core::Timer {
            self.__next_due().timer()
        }
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn deadline(&self) -> ::fsm_core::Timer {
            ::fsm_core::__private::child::timer(Self::next_deadline(self))
        }
    }
};
/// The states of [`Knight`], in written order.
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
enum KnightState {
    /// The state `Heavy`.
    Heavy,
    /// The state `Resting`.
    Resting,
}
impl Knight {
    #[inline]
    fn __launch(
        &mut self,
        body: &mut Body,
    ) -> ::core::result::Result<(), ::fsm_core::Fault> {
        let __run = &mut __KnightRun {
            budget: ::fsm_core::__private::Budget::new(),
            finished: ::fsm_core::__private::LoneFinished::new(),
            children: ::fsm_core::__private::child::Children::new(),
        };
        self.__run_launch(__run, body);
        __run.children.verdict(&__run.budget, || self.state(), ())
    }
    #[inline]
    fn __handle(
        &mut self,
        __event: Input,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if (if let __KnightData::Heavy { swing: __ref_Heavy_swing } = &self.state {
            <Attack as ::fsm_core::__private::child::Child>::is_poisoned(
                __ref_Heavy_swing,
            )
        } else {
            false
        }) {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        let __run = &mut __KnightRun {
            budget: ::fsm_core::__private::Budget::new(),
            finished: ::fsm_core::__private::LoneFinished::new(),
            children: ::fsm_core::__private::child::Children::new(),
        };
        let __outcome = self.__run_handle(__event, __run, body);
        __run.children.verdict(&__run.budget, || self.state(), __outcome)
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        body: &mut Body,
    ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
        if (if let __KnightData::Heavy { swing: __ref_Heavy_swing } = &self.state {
            <Attack as ::fsm_core::__private::child::Child>::is_poisoned(
                __ref_Heavy_swing,
            )
        } else {
            false
        }) {
            return ::core::result::Result::Err(
                ::fsm_core::__private::poisoned(self.state()),
            );
        }
        let __run = &mut __KnightRun {
            budget: ::fsm_core::__private::Budget::new(),
            finished: ::fsm_core::__private::LoneFinished::new(),
            children: ::fsm_core::__private::child::Children::new(),
        };
        let __outcome = self.__run_update(__dt, __run, body);
        __run.children.verdict(&__run.budget, || self.state(), __outcome)
    }
    #[inline]
    fn __leave(&mut self, body: &mut Body) {
        if (if let __KnightData::Heavy { swing: __ref_Heavy_swing } = &self.state {
            <Attack as ::fsm_core::__private::child::Child>::is_poisoned(
                __ref_Heavy_swing,
            )
        } else {
            false
        }) {
            return;
        }
        let __run = &mut __KnightRun {
            budget: ::fsm_core::__private::Budget::new(),
            finished: ::fsm_core::__private::LoneFinished::new(),
            children: ::fsm_core::__private::child::Children::new(),
        };
        if let __KnightData::Heavy { .. } = self.state {
            self.__exit_Heavy(__run, body);
        }
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__KnightTransition, ::fsm_core::Timer),
    ) {
        if let __KnightData::Resting = self.state {
            __visit(__KnightTransition::Resting_after_to_Heavy, self.timer);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __run_launch(&mut self, __run: &mut __KnightRun, body: &mut Body) {
        self.__enter_Heavy(__run, body);
        self.__settle_in_Heavy(__run, body);
        if __run.finished.has_any() {
            self.__deliver_each_done(__run, body);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __run_handle(
        &mut self,
        __event: Input,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let __step = self.__offer(__event, __run, body);
        let __flag = __step.handled();
        let __step = __run.children.end_offer(__step);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !__flag {
            __run.budget.count(__step);
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__settle_in_machine(__run, body),
            );
        }
        if __run.finished.has_any() {
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__deliver_each_done(__run, body),
            );
        }
        ::fsm_core::__private::settled(__step, __outcome)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __run_update(
        &mut self,
        __dt: ::core::time::Duration,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if self.__pass_unless_due(__nanos) {
            self.__tell_time(::core::time::Duration::from_nanos(__nanos), __run, body);
        } else {
            __outcome = self.__catch_up(__nanos, __run, body);
            if __run.budget.has_faulted() {
                return __outcome;
            }
        }
        if let __KnightData::Heavy { .. } = self.state {
            {
                let mut __fired = self
                    .__child_of_Heavy(
                        ::fsm_core::__private::child::ask::<
                            ::fsm_core::__private::child::Poll,
                            _,
                        >(),
                        __run,
                        body,
                    );
                if __fired.handled() {
                    __fired = ::fsm_core::__private::progress(
                        __fired,
                        self.__settle_in_Heavy(__run, body),
                    );
                    __outcome = ::fsm_core::__private::both(__outcome, __fired);
                }
                if __run.budget.has_faulted() {
                    return __outcome;
                }
            }
        }
        if __run.finished.has_any() {
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__deliver_each_done(__run, body),
            );
        }
        if __run.budget.has_faulted() {
            return __outcome;
        }
        let mut __step = ::fsm_core::__private::UNHANDLED;
        if let __KnightData::Heavy { .. } = self.state {
            __step = ::fsm_core::__private::both(
                __step,
                self
                    .__child_of_Heavy(
                        ::fsm_core::__private::child::timed::<
                            ::fsm_core::__private::child::Update,
                            _,
                        >(__dt),
                        __run,
                        body,
                    ),
            );
        }
        __outcome = ::fsm_core::__private::progress(
            __outcome,
            self.__settle_in_machine(__run, body),
        );
        __outcome = ::fsm_core::__private::both(__outcome, __step);
        if __run.finished.has_any() {
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__deliver_each_done(__run, body),
            );
        }
        __outcome
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __enter_Heavy(&mut self, __run: &mut __KnightRun, body: &mut Body) {
        self.__child_of_Heavy(
            ::fsm_core::__private::child::ask::<
                ::fsm_core::__private::child::Start,
                _,
            >(),
            __run,
            body,
        );
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __settle_in_Heavy(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            if __run.budget.has_faulted() {
                return __outcome;
            }
            let __step = self
                .__child_of_Heavy(
                    ::fsm_core::__private::child::ask::<
                        ::fsm_core::__private::child::Settle,
                        _,
                    >(),
                    __run,
                    body,
                );
            if !__step.handled() {
                return __outcome;
            }
            __outcome = ::fsm_core::__private::progress(__outcome, __step);
            __run.budget.spend();
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __deliver_each_done(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            __outcome = ::fsm_core::__private::both(
                __outcome,
                self.__deliver_done(__run, body),
            );
            if !__run.finished.has_any() {
                return __outcome;
            }
        }
    }
    #[inline]
    fn __offer(
        &mut self,
        __event: Input,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        if let __KnightData::Heavy { .. } = self.state {
            match __event {
                Input::Parry {
                    ..
                } if self
                    .__forward_in_Heavy(
                        <Input as ::fsm_core::__private::child::Forwardable>::copy(
                            &__event,
                        ),
                        __run,
                        body,
                    ) => ::fsm_core::__private::UNHANDLED,
                _ => ::fsm_core::__private::UNHANDLED,
            }
        } else {
            ::fsm_core::__private::UNHANDLED
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __settle_in_machine(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            if __run.budget.has_faulted() {
                return __outcome;
            }
            let __step = self.__settle_children(__run, body);
            if !__step.handled() {
                return __outcome;
            }
            __outcome = ::fsm_core::__private::progress(__outcome, __step);
            __run.budget.spend();
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __tell_time(
        &mut self,
        __dt: ::core::time::Duration,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) {
        if let __KnightData::Heavy { .. } = self.state {
            self.__child_of_Heavy(
                ::fsm_core::__private::child::timed::<
                    ::fsm_core::__private::child::Time,
                    _,
                >(__dt),
                __run,
                body,
            );
        }
    }
    #[inline]
    fn __catch_up(
        &mut self,
        mut __left: ::core::primitive::u64,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            let __due = self.__next_due();
            let __nanos = __due.wait_within(__left);
            self.__advance(__nanos);
            self.__tell_time(::core::time::Duration::from_nanos(__nanos), __run, body);
            __run.budget.pass(__nanos);
            if !__due.is_within(__left) {
                return __outcome;
            }
            __left -= __nanos;
            if !__run.budget.spend() {
                return __outcome;
            }
            let mut __fired = ::fsm_core::__private::UNHANDLED;
            match __due.transition() {
                __KnightTransition::Resting_after_to_Heavy => {
                    self.timer.stop();
                    ::fsm_core::__private::put(
                        __KnightData::Heavy {
                            swing: <Attack as ::fsm_core::__private::child::Child>::unstarted(),
                        },
                        &mut self.state,
                    );
                    self.__enter_Heavy(__run, body);
                    self.__settle_in_Heavy(__run, body);
                    __fired = ::fsm_core::__private::MOVED;
                }
                __KnightTransition::child_of_Heavy => {
                    __fired = self
                        .__child_of_Heavy(
                            ::fsm_core::__private::child::ask::<
                                ::fsm_core::__private::child::Fire,
                                _,
                            >(),
                            __run,
                            body,
                        );
                    __fired = ::fsm_core::__private::progress(
                        __fired,
                        self.__settle_in_Heavy(__run, body),
                    );
                }
                _ => {}
            }
            __outcome = ::fsm_core::__private::both(__outcome, __fired);
            if __run.finished.has_any() {
                __outcome = ::fsm_core::__private::both(
                    __outcome,
                    self.__deliver_each_done(__run, body),
                );
            }
            if __run.budget.has_faulted() {
                return __outcome;
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pass_unless_due(
        &mut self,
        __nanos: ::core::primitive::u64,
    ) -> ::core::primitive::bool {
        if let __KnightData::Heavy { swing } = &mut self.state {
            if !<Attack as ::fsm_core::__private::child::Child>::pass_quietly(
                swing,
                __nanos,
            ) {
                return false;
            }
        } else {
            match self.state {
                __KnightData::Resting => {
                    if !self.timer.outlasts(__nanos) {
                        return false;
                    }
                    self.timer.count_down(__nanos);
                }
                __KnightData::Heavy { .. } | __KnightData::__Poisoned { .. } => {}
            }
        }
        true
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __child_of_Heavy(
        &mut self,
        __request: ::fsm_core::__private::child::Request<
            impl ::fsm_core::__private::child::Kind,
            Input,
        >,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        if !<Attack as ::fsm_core::__private::child::Child>::wants(__request.call()) {
            return ::fsm_core::__private::UNHANDLED;
        }
        let __reply = {
            let __KnightData::Heavy { swing } = &mut self.state else {
                ::fsm_core::__private::inactive()
            };
            let body = &mut *body;
            let _ = &swing;
            use ::fsm_core::__private::{child::Child as __Child, tick::agree as __agree};
            __agree::<<Attack as __Child>::Unit, 0>();
            let __answer = <Attack as __Child>::call::<
                _,
                1,
            >(swing, __request.converted())
                .__run(body, &HEAVY);
            <_ as ::fsm_core::__private::child::Awaited>::reply(__answer)
        };
        if __reply.has_finished() {
            __run.finished.push(KnightState::Heavy, 0);
        }
        __run.children.hear(__reply, &mut __run.budget)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __exit_Heavy(&mut self, __run: &mut __KnightRun, body: &mut Body) {
        self.__child_of_Heavy(
            ::fsm_core::__private::child::ask::<::fsm_core::__private::child::Stop, _>(),
            __run,
            body,
        );
        __run.finished.forget(KnightState::Heavy);
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __deliver_done(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if let ::core::option::Option::Some(__state) = __run.finished.pop() {
            if __run.budget.has_faulted() {
                return __outcome;
            }
            if !__run.budget.admits() {
                return __outcome;
            }
            let __step = self.__Heavy_done(__run, body);
            __outcome = ::fsm_core::__private::both(__outcome, __step);
        }
        __outcome
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __forward_in_Heavy(
        &mut self,
        __event: Input,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::core::primitive::bool {
        let __step = self
            .__child_of_Heavy(::fsm_core::__private::child::offer(__event), __run, body);
        let __flag = __run.children.has_taken(__step);
        __flag
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __settle_children(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if let __KnightData::Heavy { .. } = self.state {
            {
                __outcome = ::fsm_core::__private::both(
                    __outcome,
                    self
                        .__child_of_Heavy(
                            ::fsm_core::__private::child::ask::<
                                ::fsm_core::__private::child::Settle,
                                _,
                            >(),
                            __run,
                            body,
                        ),
                );
            }
        }
        __outcome
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__KnightTransition> {
        let mut __due = ::fsm_core::__private::never_due(__KnightTransition::None);
        if let __KnightData::Heavy { swing } = &self.state {
            __due
                .consider(
                    __KnightTransition::child_of_Heavy,
                    <Attack as ::fsm_core::__private::child::Child>::due(swing),
                );
        } else {
            match self.state {
                __KnightData::Resting => {
                    __due
                        .consider(
                            __KnightTransition::Resting_after_to_Heavy,
                            self.timer,
                        );
                }
                __KnightData::Heavy { .. } | __KnightData::__Poisoned { .. } => {}
            }
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if let __KnightData::Heavy { swing } = &mut self.state {
            <Attack as ::fsm_core::__private::child::Child>::pass(swing, __nanos);
        } else {
            match self.state {
                __KnightData::Resting => {
                    self.timer.pass(__nanos);
                }
                __KnightData::Heavy { .. } | __KnightData::__Poisoned { .. } => {}
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __Heavy_done(
        &mut self,
        __run: &mut __KnightRun,
        body: &mut Body,
    ) -> ::fsm_core::Outcome {
        self.__exit_Heavy(__run, body);
        self.timer.start_nanos(1_000_000_000);
        self.state = __KnightData::Resting;
        __run.budget.count(::fsm_core::__private::HANDLED);
        ::fsm_core::__private::MOVED
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __KnightData::Heavy {
                swing: <Attack as ::fsm_core::__private::child::Child>::unstarted(),
            },
            timer: ::fsm_core::Timer::new(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Heavy` | `forward Parry` |  |
 | `Heavy` | `done` | `Resting` |
 | `Resting` | `after 1s` | `Heavy` |
*/
struct Knight {
    state: __KnightData,
    timer: ::fsm_core::Timer,
}
enum __KnightData {
    Heavy { swing: Attack },
    Resting,
    __Poisoned,
}
impl __KnightData {
    #[inline]
    fn __tip(&self) -> KnightState {
        match self {
            __KnightData::Heavy { .. } => KnightState::Heavy,
            __KnightData::Resting => KnightState::Resting,
            __KnightData::__Poisoned { .. } => KnightState::Heavy,
        }
    }
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __KnightTransition {
    child_of_Heavy = 0,
    Resting_after_to_Heavy = 5,
    None,
}
struct __KnightRun {
    budget: ::fsm_core::__private::Budget<1000, 8>,
    finished: ::fsm_core::__private::LoneFinished<KnightState>,
    children: ::fsm_core::__private::child::Children,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Knight {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        #[track_caller]
        fn start(body: &mut Body) -> Self {
            ::fsm_core::__private::or_panic(Self::try_start(body))
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start(
            body: &mut Body,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            let mut __machine = Self::__unstarted();
            __machine.__launch(body).map(|()| __machine)
        }
        /// Offers one event.
        #[inline]
        #[track_caller]
        fn handle(&mut self, event: Input, body: &mut Body) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_handle(self, event, body))
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: Input,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__handle(event, body)
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        #[track_caller]
        fn update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::fsm_core::Outcome {
            ::fsm_core::__private::or_panic(Self::try_update(self, dt, body))
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            body: &mut Body,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            self.__update(dt, body)
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        fn stop(mut self, body: &mut Body) {
            self.__leave(body);
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(
            mut self,
            body: &mut Body,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, body))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        #[track_caller]
        fn restart(&mut self, body: &mut Body) {
            ::fsm_core::__private::or_panic(Self::try_restart(self, body))
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(
            &mut self,
            body: &mut Body,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            self.__leave(body);
            *self = Self::__unstarted();
            self.__launch(body)
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> KnightState {
            self.state.__tip()
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: KnightState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = KnightState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = KnightState,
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
            if let __KnightData::Heavy { swing: __ref_Heavy_swing } = &self.state {
                __first = ::core::cmp::min(
                    __first,
                    <Attack as ::fsm_core::__private::child::Child>::deadline(
                        __ref_Heavy_swing,
                    ),
                );
            }
            __first.remaining()
        }
    }
    impl KnightState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[KnightState::Heavy, KnightState::Resting];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["Heavy", "Resting"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for KnightState {
        const MACHINE: &'static ::core::primitive::str = "Knight";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "run\tHeavy\tswing: Attack(body, &HEAVY)\nforward\tHeavy\t\tParry\ndone\tHeavy\tResting\nafter\tResting\tHeavy\t1s\n";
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
    impl ::core::fmt::Debug for KnightState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for KnightState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for KnightState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Knight {
        type State = KnightState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = KnightState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> KnightState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: KnightState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<KnightState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __KnightTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize / 2,
                __timer.remaining(),
            ));
        }
    }
};
