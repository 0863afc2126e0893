/// The states of [`Client`], in written order.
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
enum ClientState {
    /// The state `Offline`.
    Offline,
    /// The state `Online`.
    Online,
    /// The state `Backoff`.
    Backoff,
}
/// The events of [`Client`].
enum ClientEvent {
    /// The event `Dial`.
    Dial,
}
#[allow(clippy::result_large_err)]
impl Client {
    #[inline]
    fn __handle(
        &mut self,
        __event: ClientEvent,
        net: &mut Net,
    ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
        let __run = &mut __ClientRun::<NetError> {
            error: ::fsm_core::__private::FirstError::new(),
        };
        let mut __step = match self.__deliver(__event, __run, net) {
            ::core::result::Result::Ok(__outcome) => __outcome,
            ::core::result::Result::Err(__error) => {
                __run.error.hold(__error);
                ::fsm_core::__private::UNHANDLED
            }
        };
        if let ::core::option::Option::Some(__error) = __run.error.take() {
            __step = ::fsm_core::__private::both(
                __step,
                self.__recover(__error, __run)?,
            );
        }
        ::core::result::Result::Ok(__step)
    }
    #[inline]
    fn __update(
        &mut self,
        __dt: ::core::time::Duration,
    ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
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
        mut __visit: impl ::core::ops::FnMut(__ClientTransition, ::fsm_core::Timer),
    ) {
        if let __ClientData::Backoff = self.state {
            __visit(__ClientTransition::Backoff_after_to_Offline, self.timer);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __deliver(
        &mut self,
        __event: ClientEvent,
        __run: &mut __ClientRun<NetError>,
        net: &mut Net,
    ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
        match self.state {
            __ClientData::Offline => {
                match __event {
                    ClientEvent::Dial => {
                        let __Online_socket: u8;
                        {
                            let socket = net.open()?;
                            __Online_socket = socket;
                        }
                        self.state = __ClientData::Online {
                            socket: __Online_socket,
                        };
                        self.__enter_Online(__run, net);
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                }
            }
            __ClientData::Online { .. } => {
                match __event {
                    ClientEvent::Dial => {
                        self.state = __ClientData::Offline;
                        ::core::result::Result::Ok(::fsm_core::__private::MOVED)
                    }
                }
            }
            __ClientData::Backoff | __ClientData::__Poisoned { .. } => {
                ::core::result::Result::Ok(::fsm_core::__private::UNHANDLED)
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __recover(
        &mut self,
        __error: NetError,
        __run: &mut __ClientRun<NetError>,
    ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
        let __step = self.__catch(__error)?;
        __run.error.check()?;
        ::core::result::Result::Ok(
            ::fsm_core::__private::both(__step, ::fsm_core::__private::CAUGHT),
        )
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
            if let __ClientTransition::Backoff_after_to_Offline = __due.transition() {
                self.timer.stop();
                self.state = __ClientData::Offline;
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
        if let __ClientData::Backoff = self.state {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
            self.timer.count_down(__nanos);
        }
        true
    }
    #[inline]
    fn __enter_Online(&mut self, __run: &mut __ClientRun<NetError>, net: &mut Net) {
        let _ = &net;
        if let __ClientData::Online { socket } = &mut self.state {
            {
                let __result = ::fsm_core::__private::once(|| -> ::core::result::Result<
                    (),
                    NetError,
                > {
                    { net.greet(*socket)? }
                    ::core::result::Result::Ok(())
                });
                __run.error.note(__result);
            }
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __catch(
        &mut self,
        __error: NetError,
    ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
        match __error {
            NetError::Timeout => {
                self.timer.start_nanos(1_000_000_000);
                self.state = __ClientData::Backoff;
                return ::core::result::Result::Ok(::fsm_core::__private::MOVED);
            }
            _ => {}
        }
        ::core::result::Result::Err(__error)
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__ClientTransition> {
        let mut __due = ::fsm_core::__private::never_due(__ClientTransition::None);
        if let __ClientData::Backoff = self.state {
            __due.consider(__ClientTransition::Backoff_after_to_Offline, self.timer);
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if let __ClientData::Backoff = self.state {
            self.timer.pass(__nanos);
        }
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: __ClientData::Offline,
            timer: ::fsm_core::Timer::new(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | any state | `catch NetError::Timeout` | `Backoff` |
 | `Offline` | `on Dial try { .. }` | `Online` |
 | `Online` | `on Dial` | `Offline` |
 | `Backoff` | `after 1s` | `Offline` |
*/
struct Client {
    state: __ClientData,
    timer: ::fsm_core::Timer,
}
enum __ClientData {
    Offline,
    Online { socket: u8 },
    Backoff,
    __Poisoned(::core::convert::Infallible),
}
impl __ClientData {
    #[inline]
    fn __tip(&self) -> ClientState {
        match self {
            __ClientData::Offline => ClientState::Offline,
            __ClientData::Online { .. } => ClientState::Online,
            __ClientData::Backoff => ClientState::Backoff,
            __ClientData::__Poisoned { .. } => ClientState::Online,
        }
    }
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __ClientTransition {
    Backoff_after_to_Offline = 3,
    None,
}
struct __ClientRun<__Error> {
    error: ::fsm_core::__private::FirstError<__Error>,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    #[allow(clippy::result_large_err)]
    impl Client {
        /// Enters the initial states, running their `enter` hooks.
        ///
        /// # Errors
        ///
        /// The first error of the machine's own code that no `catch` takes.
        #[inline]
        fn start(net: &mut Net) -> ::core::result::Result<Self, NetError> {
            let _ = &net;
            ::core::result::Result::Ok(Self::__unstarted())
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start(
            net: &mut Net,
        ) -> ::core::result::Result<Self, ::fsm_core::Failure<NetError>> {
            ::core::result::Result::map_err(Self::start(net), ::fsm_core::Failure::Error)
        }
        /// Offers one event.
        ///
        /// # Errors
        ///
        /// The first error of the machine's own code that no `catch` takes.
        #[inline]
        fn handle(
            &mut self,
            event: ClientEvent,
            net: &mut Net,
        ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
            self.__handle(event, net)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: ClientEvent,
            net: &mut Net,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Failure<NetError>> {
            ::core::result::Result::map_err(
                Self::handle(self, event, net),
                ::fsm_core::Failure::Error,
            )
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        ///
        /// # Errors
        ///
        /// The first error of the machine's own code that no `catch` takes.
        #[inline]
        fn update(
            &mut self,
            dt: ::core::time::Duration,
            net: &mut Net,
        ) -> ::core::result::Result<::fsm_core::Outcome, NetError> {
            let _ = &net;
            self.__update(dt)
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            net: &mut Net,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Failure<NetError>> {
            ::core::result::Result::map_err(
                Self::update(self, dt, net),
                ::fsm_core::Failure::Error,
            )
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        ///
        /// # Errors
        ///
        /// The first error of the machine's own code that no `catch` takes.
        #[inline]
        fn stop(self, net: &mut Net) -> ::core::result::Result<(), NetError> {
            let _ = &net;
            ::core::result::Result::Ok(())
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(
            self,
            net: &mut Net,
        ) -> ::core::result::Result<(), ::fsm_core::Failure<NetError>> {
            ::core::result::Result::map_err(
                Self::stop(self, net),
                ::fsm_core::Failure::Error,
            )
        }
        /// Exits every active state, then enters the initial ones afresh.
        ///
        /// # Errors
        ///
        /// The first error of the machine's own code that no `catch` takes.
        #[inline]
        fn restart(&mut self, net: &mut Net) -> ::core::result::Result<(), NetError> {
            let _ = &net;
            *self = Self::__unstarted();
            ::core::result::Result::Ok(())
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(
            &mut self,
            net: &mut Net,
        ) -> ::core::result::Result<(), ::fsm_core::Failure<NetError>> {
            ::core::result::Result::map_err(
                Self::restart(self, net),
                ::fsm_core::Failure::Error,
            )
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> ClientState {
            self.state.__tip()
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: ClientState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = ClientState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = ClientState,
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
    impl ClientState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[
            ClientState::Offline,
            ClientState::Online,
            ClientState::Backoff,
        ];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["Offline", "Online", "Backoff"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for ClientState {
        const MACHINE: &'static ::core::primitive::str = "Client";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "catch\t\tBackoff\tNetError::Timeout\non\tOffline\tOnline\tDial\non\tOnline\tOffline\tDial\nafter\tBackoff\tOffline\t1s\n";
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
    impl ::core::fmt::Debug for ClientState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for ClientState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for ClientState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Client {
        type State = ClientState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = ClientState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> ClientState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: ClientState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<ClientState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __ClientTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
};
