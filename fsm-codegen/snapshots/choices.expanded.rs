/// The states of [`Boss`], in written order.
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
enum BossState {
    /// The state `Idle`.
    Idle,
    /// The state `Chase`.
    Chase,
}
/// The events of [`Boss`].
enum BossEvent {
    /// The event `Order`.
    Order(String),
}
impl Boss {
    #[inline]
    fn __handle(
        &mut self,
        __event: BossEvent,
        brain: &mut Brain,
        sound: &mut Sound,
    ) -> ::fsm_core::Outcome {
        let _ = &brain;
        match self.state {
            __BossData::Idle => {
                match __event {
                    BossEvent::Order(
                        text,
                    ) if {
                        let _ = &text;
                        '__past_Idle_on_Order_to_Chase: {
                            let __Chase_prey: u32;
                            '__to_Chase: {
                                {
                                    if let Ok(prey) = text.parse() {
                                        let (text,) = match __event {
                                            BossEvent::Order(text) => (text,),
                                            _ => ::fsm_core::__private::inactive(),
                                        };
                                        let _ = &text;
                                        Self::__exit_Idle(sound);
                                        { sound.say(text) }
                                        __Chase_prey = prey;
                                        break '__to_Chase;
                                    }
                                }
                                break '__past_Idle_on_Order_to_Chase;
                            }
                            self.timer.start_nanos(400_000_000);
                            self.state = __BossData::Chase {
                                prey: __Chase_prey,
                            };
                            return ::fsm_core::__private::MOVED;
                        }
                        false
                    } => ::fsm_core::__private::inactive(),
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            __BossData::Chase { .. } => {
                match __event {
                    BossEvent::Order { .. } => {
                        { {} }
                        self.timer.start_nanos(400_000_000);
                        ::fsm_core::__private::HANDLED
                    }
                }
            }
            __BossData::__Poisoned { .. } => ::fsm_core::__private::UNHANDLED,
        }
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
        brain: &mut Brain,
        sound: &mut Sound,
    ) -> ::fsm_core::Outcome {
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !self.__pass_unless_due(__nanos) {
            __outcome = self.__catch_up(__nanos, brain, sound);
        }
        if let __BossData::Idle = self.state {
            '__past_Idle_when_to_Chase: {
                let __Chase_prey: u32;
                '__to_Chase: {
                    {
                        if let Some(prey) = brain.nearest() {
                            if prey.is_close() {
                                Self::__exit_Idle(sound);
                                __Chase_prey = prey.id;
                                break '__to_Chase;
                            }
                        }
                    }
                    break '__past_Idle_when_to_Chase;
                }
                self.timer.start_nanos(400_000_000);
                self.state = __BossData::Chase {
                    prey: __Chase_prey,
                };
                __outcome = ::fsm_core::__private::both(
                    __outcome,
                    ::fsm_core::__private::MOVED,
                );
            }
        }
        __outcome
    }
    #[inline]
    fn __leave(&mut self, brain: &mut Brain, sound: &mut Sound) {
        let _ = &brain;
        let __tip_of_machine = self.state.__tip();
        Self::__exit_inside_machine(__tip_of_machine, sound);
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__BossTransition, ::fsm_core::Timer),
    ) {
        if let __BossData::Chase { .. } = self.state {
            __visit(__BossTransition::Chase_every_to_Idle, self.timer);
        }
    }
    #[inline]
    fn __exit_Idle(sound: &mut Sound) {
        let _ = &sound;
        { sound.roar() }
    }
    #[inline]
    fn __catch_up(
        &mut self,
        mut __left: ::core::primitive::u64,
        brain: &mut Brain,
        sound: &mut Sound,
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
            if let __BossTransition::Chase_every_to_Idle = __due.transition() {
                __fired = self.__fire_Chase_every_to_Idle(brain, sound);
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
        if let __BossData::Chase { .. } = self.state {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
            self.timer.count_down(__nanos);
        }
        true
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __exit_inside_machine(__tip_of_machine: BossState, sound: &mut Sound) {
        if __tip_of_machine == BossState::Idle {
            Self::__exit_Idle(sound);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__BossTransition> {
        let mut __due = ::fsm_core::__private::never_due(__BossTransition::None);
        if let __BossData::Chase { .. } = self.state {
            __due.consider(__BossTransition::Chase_every_to_Idle, self.timer);
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if let __BossData::Chase { .. } = self.state {
            self.timer.pass(__nanos);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fire_Chase_every_to_Idle(
        &mut self,
        brain: &mut Brain,
        sound: &mut Sound,
    ) -> ::fsm_core::Outcome {
        let _ = (&brain, &sound);
        let mut __fired = ::fsm_core::__private::UNHANDLED;
        '__past_Chase_every_to_Idle: {
            let __Chase_prey: u32;
            '__to_Chase_2: {
                {
                    let __BossData::Chase { prey: __ref_Chase_prey } = &mut self.state
                    else { ::fsm_core::__private::inactive() };
                    self.timer.start_nanos(400_000_000);
                    let prey = &mut *__ref_Chase_prey;
                    let _ = &prey;
                    match brain.pick() {
                        Move::Rest => {}
                        Move::Switch(other) if other != *prey => {
                            __Chase_prey = other;
                            break '__to_Chase_2;
                        }
                        _ => {
                            { sound.taunt(*prey) }
                            __fired = ::fsm_core::__private::HANDLED;
                            break '__past_Chase_every_to_Idle;
                        }
                    }
                }
                self.timer.stop();
                self.state = __BossData::Idle;
                __fired = ::fsm_core::__private::MOVED;
                break '__past_Chase_every_to_Idle;
            }
            self.timer.start_nanos(400_000_000);
            self.state = __BossData::Chase {
                prey: __Chase_prey,
            };
            __fired = ::fsm_core::__private::MOVED;
        }
        __fired
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __BossData::Idle,
            timer: ::fsm_core::Timer::new(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | Arm | To |
 | --- | --- | --- | --- |
 | `Idle` | `when let Some(prey) = brain.nearest() && prey.is_close()` | | `Chase` |
 | `Idle` | `on Order(text) if let Ok(prey) = text.parse()` | | `Chase` |
 | `Chase` | `'think: every 400ms` | `match brain.pick()`: `Move::Rest` | `Idle` |
 | `Chase` | `'think: every 400ms` | `match brain.pick()`: `Move::Switch(other) if other != *prey` | `Chase` |
 | `Chase` | `'think: every 400ms` | `match brain.pick()`: `_` |  |
 | `Chase` | `on Order` | |  |
*/
struct Boss {
    state: __BossData,
    timer: ::fsm_core::Timer,
}
enum __BossData {
    Idle,
    Chase { prey: u32 },
    __Poisoned,
}
impl __BossData {
    #[inline]
    fn __tip(&self) -> BossState {
        match self {
            __BossData::Idle => BossState::Idle,
            __BossData::Chase { .. } => BossState::Chase,
            __BossData::__Poisoned { .. } => BossState::Chase,
        }
    }
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __BossTransition {
    Chase_every_to_Idle = 2,
    None,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Boss {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        fn start(brain: &mut Brain, sound: &mut Sound) -> Self {
            let _ = (&brain, &sound);
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start(
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(brain, sound))
        }
        /// Offers one event.
        #[inline]
        fn handle(
            &mut self,
            event: BossEvent,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, brain, sound)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: BossEvent,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, brain, sound))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        fn update(
            &mut self,
            dt: ::core::time::Duration,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::fsm_core::Outcome {
            self.__update(dt, brain, sound)
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, brain, sound))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        fn stop(mut self, brain: &mut Brain, sound: &mut Sound) {
            self.__leave(brain, sound);
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(
            mut self,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, brain, sound))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        fn restart(&mut self, brain: &mut Brain, sound: &mut Sound) {
            self.__leave(brain, sound);
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(
            &mut self,
            brain: &mut Brain,
            sound: &mut Sound,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, brain, sound))
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> BossState {
            self.state.__tip()
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: BossState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = BossState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = BossState,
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
    impl BossState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[BossState::Idle, BossState::Chase];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["Idle", "Chase"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for BossState {
        const MACHINE: &'static ::core::primitive::str = "Boss";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "choice\t2\tmatch brain.pick()\tMove::Rest\tMove::Switch(other) if other != *prey\t_\nwhen\tIdle\tChase\tlet Some(prey) = brain.nearest() && prey.is_close()\non\tIdle\tChase\tOrder(text)\tlet Ok(prey) = text.parse()\nevery\tChase\tIdle\t400ms\nevery\tChase\tChase\t400ms\nevery\tChase\t\t400ms\non\tChase\t\tOrder\nlabel\t2\tthink\n";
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
    impl ::core::fmt::Debug for BossState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for BossState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for BossState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Boss {
        type State = BossState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = BossState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> BossState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: BossState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<BossState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __BossTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
};
