/// The states of [`Printer`], in written order.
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
pub enum PrinterState {
    /// The state `Idle`.
    Idle,
    /// The state `Busy`.
    Busy,
}
/// The events of [`Printer`].
pub enum PrinterEvent {
    /// The event `Print`.
    Print(Job),
    /// The event `Finish`.
    Finish,
}
impl Printer {
    #[inline]
    fn __handle(
        &mut self,
        __event: PrinterEvent,
        office: &mut Office,
    ) -> ::fsm_core::Outcome {
        let __run = &mut __PrinterRun {
            round: ::fsm_core::__private::Round::new(),
        };
        let __step = self.__deliver(__event, __run, office);
        if __step.moved() && self.kept.has_any() {
            return ::fsm_core::__private::settled(
                __step,
                self.__settle(__step, __run, office),
            );
        }
        __step
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __settle(
        &mut self,
        mut __step: ::fsm_core::Outcome,
        __run: &mut __PrinterRun,
        office: &mut Office,
    ) -> ::fsm_core::Outcome {
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        loop {
            __outcome = ::fsm_core::__private::progress(__outcome, __step);
            __run.round.after(__step);
            let __event: PrinterEvent;
            if !self.kept.is_waiting(&mut __run.round) {
                return __outcome;
            }
            if self.state == PrinterState::Busy {
                return __outcome;
            }
            if let ::core::option::Option::Some(__next) = self
                .kept
                .lend(&mut __run.round)
            {
                __event = __next;
            } else {
                return __outcome;
            }
            __step = self.__deliver(__event, __run, office);
        }
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __deliver(
        &mut self,
        __event: PrinterEvent,
        __run: &mut __PrinterRun,
        office: &mut Office,
    ) -> ::fsm_core::Outcome {
        match self.state {
            PrinterState::Idle => {
                match __event {
                    PrinterEvent::Print(job) => {
                        { office.print(job) }
                        self.state = PrinterState::Busy;
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            PrinterState::Busy => {
                match __event {
                    PrinterEvent::Print { .. } => {
                        self.kept
                            .keep(
                                &mut __run.round,
                                __event,
                                ::core::option::Option::None,
                            )
                    }
                    PrinterEvent::Finish => {
                        self.state = PrinterState::Idle;
                        ::fsm_core::__private::MOVED
                    }
                }
            }
        }
    }
    #[inline]
    fn __unstarted() -> Self {
        Self {
            state: PrinterState::Idle,
            kept: ::fsm_core::__private::Kept::empty(),
        }
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Idle` | `on Print(job)` | `Busy` |
 | `Busy` | `defer Print` |  |
 | `Busy` | `on Finish` | `Idle` |
*/
pub struct Printer {
    state: PrinterState,
    kept: ::fsm_core::__private::Kept<PrinterEvent, (), 8>,
}
struct __PrinterRun {
    round: ::fsm_core::__private::Round<()>,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Printer {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        pub fn start(office: &mut Office) -> Self {
            let _ = &office;
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        pub fn try_start(
            office: &mut Office,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(office))
        }
        /// Offers one event.
        #[inline]
        pub fn handle(
            &mut self,
            event: PrinterEvent,
            office: &mut Office,
        ) -> ::fsm_core::Outcome {
            self.__handle(event, office)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        pub fn try_handle(
            &mut self,
            event: PrinterEvent,
            office: &mut Office,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, office))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        pub fn update(
            &mut self,
            dt: ::core::time::Duration,
            office: &mut Office,
        ) -> ::fsm_core::Outcome {
            let _ = &office;
            ::fsm_core::__private::UNHANDLED
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        pub fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            office: &mut Office,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, office))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        pub fn stop(self, office: &mut Office) {
            let _ = &office;
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        pub fn try_stop(
            self,
            office: &mut Office,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, office))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        pub fn restart(&mut self, office: &mut Office) {
            let _ = &office;
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        pub fn try_restart(
            &mut self,
            office: &mut Office,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, office))
        }
        /// The first active leaf.
        #[inline]
        pub fn state(&self) -> PrinterState {
            self.state
        }
        /// Whether a state is active.
        #[inline]
        pub fn is_in(&self, state: PrinterState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        pub fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = PrinterState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        pub fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = PrinterState,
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
    impl PrinterState {
        /// Every state, in written order.
        pub const ALL: &'static [Self] = &[PrinterState::Idle, PrinterState::Busy];
        /// The name as written.
        #[inline]
        pub const fn name(self) -> &'static ::core::primitive::str {
            (&["Idle", "Busy"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        pub const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for PrinterState {
        const MACHINE: &'static ::core::primitive::str = "Printer";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "on\tIdle\tBusy\tPrint(job)\ndefer\tBusy\t\tPrint\non\tBusy\tIdle\tFinish\n";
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
    impl ::core::fmt::Debug for PrinterState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for PrinterState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for PrinterState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Printer {
        type State = PrinterState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = PrinterState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> PrinterState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: PrinterState) -> ::core::primitive::bool {
            Self::is_in(self, state)
        }
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            Self::is_finished(self)
        }
    }
};
