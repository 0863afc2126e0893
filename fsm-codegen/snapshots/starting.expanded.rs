/// The states of [`Order`], in written order.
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
enum OrderState {
    /// The state `Open`.
    Open,
    /// The state `Paid`.
    Paid,
    /// The state `Closed`.
    Closed,
}
/// The events of [`Order`].
enum OrderEvent {
    /// The event `Pay`.
    Pay(u32),
    /// The event `Ship`.
    Ship,
}
/// A state for [`Order`] to start in. One that takes no arguments converts from [`OrderState`].
enum OrderTarget {
    /// The state `Paid`, with its `sum`.
    Paid(u32),
    #[doc(hidden)]
    __State(OrderState),
}
impl Order {
    #[inline]
    fn __place_first(&mut self) {
        self.timer.start_nanos(600_000_000_000);
    }
    #[inline]
    fn __handle(&mut self, __event: OrderEvent, shop: &mut Shop) -> ::fsm_core::Outcome {
        match self.state {
            __OrderData::Open { .. } => {
                match __event {
                    OrderEvent::Pay(sum) => {
                        let __Paid_sum: u32 = sum;
                        self.timer.stop();
                        self.state = __OrderData::Paid {
                            sum: __Paid_sum,
                        };
                        self.__enter_Paid(shop);
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            __OrderData::Paid { .. } => {
                match __event {
                    OrderEvent::Ship => {
                        self.state = __OrderData::Closed;
                        ::fsm_core::__private::MOVED
                    }
                    _ => ::fsm_core::__private::UNHANDLED,
                }
            }
            __OrderData::Closed | __OrderData::__Poisoned { .. } => {
                ::fsm_core::__private::UNHANDLED
            }
        }
    }
    #[inline]
    fn __update(&mut self, __dt: ::core::time::Duration) -> ::fsm_core::Outcome {
        let __nanos = ::fsm_core::__private::nanos(__dt);
        let mut __outcome = ::fsm_core::__private::UNHANDLED;
        if !self.__pass_unless_due(__nanos) {
            __outcome = self.__catch_up(__nanos);
        }
        __outcome
    }
    #[inline]
    fn __launch_in(
        &mut self,
        __wanted: &mut ::fsm_core::__private::Wanted<OrderTarget, 3, 1>,
        shop: &mut Shop,
    ) {
        self.__place_wanted(__wanted);
        if __wanted.has(OrderState::Open as ::core::primitive::usize) {
            self.__fill_Open();
        }
        if __wanted.has(OrderState::Paid as ::core::primitive::usize) {
            if let ::core::option::Option::Some(OrderTarget::Paid(__Paid_sum)) = __wanted
                .take(OrderState::Paid as ::core::primitive::usize)
            {
                self.__fill_Paid(__Paid_sum);
            }
            self.__enter_Paid(shop);
        }
    }
    #[inline]
    fn __fill_in(
        &mut self,
        __wanted: &mut ::fsm_core::__private::Wanted<OrderTarget, 3, 1>,
    ) {
        self.__place_wanted(__wanted);
        if __wanted.has(OrderState::Open as ::core::primitive::usize) {
            self.__fill_Open();
        }
        if __wanted.has(OrderState::Paid as ::core::primitive::usize) {
            if let ::core::option::Option::Some(OrderTarget::Paid(__Paid_sum)) = __wanted
                .take(OrderState::Paid as ::core::primitive::usize)
            {
                self.__fill_Paid(__Paid_sum);
            }
        }
    }
    #[inline]
    const fn __new() -> Self {
        let __Open_items: u8 = 0;
        {
            let mut __machine = Self {
                state: __OrderData::Open {
                    items: __Open_items,
                },
                timer: ::fsm_core::Timer::new(),
            };
            __machine.timer.start_nanos(600_000_000_000);
            __machine
        }
    }
    #[inline]
    fn __each_timer(
        &self,
        mut __visit: impl ::core::ops::FnMut(__OrderTransition, ::fsm_core::Timer),
    ) {
        if let __OrderData::Open { .. } = self.state {
            __visit(__OrderTransition::Open_after_to_Closed, self.timer);
        }
    }
    #[inline]
    fn __enter_Paid(&mut self, shop: &mut Shop) {
        if let __OrderData::Paid { sum } = &mut self.state {
            { shop.book(*sum) }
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
            if let __OrderTransition::Open_after_to_Closed = __due.transition() {
                self.timer.stop();
                self.state = __OrderData::Closed;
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
        if let __OrderData::Open { .. } = self.state {
            if !self.timer.outlasts(__nanos) {
                return false;
            }
            self.timer.count_down(__nanos);
        }
        true
    }
    #[inline]
    fn __place_wanted(
        &mut self,
        __wanted: &mut ::fsm_core::__private::Wanted<OrderTarget, 3, 1>,
    ) {
        if __wanted.has(OrderState::Open as ::core::primitive::usize) {
            self.timer.start_nanos(600_000_000_000);
            self.state = __OrderData::__Poisoned(OrderState::Open);
        }
        if __wanted.has(OrderState::Paid as ::core::primitive::usize) {
            self.state = __OrderData::__Poisoned(OrderState::Paid);
        }
        if __wanted.has(OrderState::Closed as ::core::primitive::usize) {
            self.state = __OrderData::Closed;
        }
    }
    #[inline]
    fn __fill_Open(&mut self) {
        let __Open_items: u8 = 0;
        self.state = __OrderData::Open {
            items: __Open_items,
        };
    }
    #[inline]
    fn __fill_Paid(&mut self, __Paid_sum: u32) {
        self.state = __OrderData::Paid {
            sum: __Paid_sum,
        };
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __next_due(&self) -> ::fsm_core::__private::Due<__OrderTransition> {
        let mut __due = ::fsm_core::__private::never_due(__OrderTransition::None);
        if let __OrderData::Open { .. } = self.state {
            __due.consider(__OrderTransition::Open_after_to_Closed, self.timer);
        }
        __due
    }
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __advance(&mut self, __nanos: ::core::primitive::u64) {
        if let __OrderData::Open { .. } = self.state {
            self.timer.pass(__nanos);
        }
    }
    #[inline]
    fn __unstarted() -> Self {
        let mut __machine = Self {
            state: __OrderData::Open { items: 0 },
            timer: ::fsm_core::Timer::new(),
        };
        __machine.__place_first();
        __machine
    }
}
/// A state machine.
///
/** # Transitions

 | In | Trigger | To |
 | --- | --- | --- |
 | `Open` | `on Pay(sum)` | `Paid` |
 | `Open` | `after 10min` | `Closed` |
 | `Paid` | `on Ship` | `Closed` |
*/
struct Order {
    state: __OrderData,
    timer: ::fsm_core::Timer,
}
enum __OrderData {
    Open { items: u8 },
    Paid { sum: u32 },
    Closed,
    __Poisoned(OrderState),
}
impl __OrderData {
    #[inline]
    fn __tip(&self) -> OrderState {
        match self {
            __OrderData::Open { .. } => OrderState::Open,
            __OrderData::Paid { .. } => OrderState::Paid,
            __OrderData::Closed => OrderState::Closed,
            __OrderData::__Poisoned(__tip, ..) => *__tip,
        }
    }
    #[inline]
    fn __at(__tip: OrderState) -> Self {
        if __tip == OrderState::Closed {
            return __OrderData::Closed;
        }
        __OrderData::__Poisoned(__tip)
    }
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd
)]
enum __OrderTransition {
    Open_after_to_Closed = 1,
    None,
}
const _: () = {
    use ::fsm_core::__private::parameters::*;
    impl Order {
        /// Enters the initial states, running their `enter` hooks.
        #[inline]
        fn start(shop: &mut Shop) -> Self {
            let _ = &shop;
            Self::__unstarted()
        }
        /// [`Self::start`], returning any fault instead of panicking.
        #[inline]
        fn try_start(
            shop: &mut Shop,
        ) -> ::core::result::Result<Self, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::start(shop))
        }
        /// Offers one event.
        #[inline]
        fn handle(&mut self, event: OrderEvent, shop: &mut Shop) -> ::fsm_core::Outcome {
            self.__handle(event, shop)
        }
        /// [`Self::handle`], returning any fault instead of panicking.
        #[inline]
        fn try_handle(
            &mut self,
            event: OrderEvent,
            shop: &mut Shop,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::handle(self, event, shop))
        }
        /// Runs one frame: timers, `when`, then `update` hooks.
        #[inline]
        fn update(
            &mut self,
            dt: ::core::time::Duration,
            shop: &mut Shop,
        ) -> ::fsm_core::Outcome {
            let _ = &shop;
            self.__update(dt)
        }
        /// [`Self::update`], returning any fault instead of panicking.
        #[inline]
        fn try_update(
            &mut self,
            dt: ::core::time::Duration,
            shop: &mut Shop,
        ) -> ::core::result::Result<::fsm_core::Outcome, ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::update(self, dt, shop))
        }
        /// Exits every active state. Merely dropping the machine runs no hook.
        #[inline]
        fn stop(self, shop: &mut Shop) {
            let _ = &shop;
        }
        /// [`Self::stop`], returning any fault instead of panicking.
        #[inline]
        fn try_stop(
            self,
            shop: &mut Shop,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::stop(self, shop))
        }
        /// Exits every active state, then enters the initial ones afresh.
        #[inline]
        fn restart(&mut self, shop: &mut Shop) {
            let _ = &shop;
            *self = Self::__unstarted();
        }
        /// [`Self::restart`], returning any fault instead of panicking.
        #[inline]
        fn try_restart(
            &mut self,
            shop: &mut Shop,
        ) -> ::core::result::Result<(), ::fsm_core::Fault> {
            ::core::result::Result::Ok(Self::restart(self, shop))
        }
        /// A machine in its initial states, which takes no context to start.
        #[inline]
        #[must_use]
        const fn new() -> Self {
            Self::__new()
        }
        /// Enters some states, and whatever they leave open, as [`Self::start`] does.
        ///
        /// # Errors
        ///
        /// If the targets exclude each other, or a state would lack its arguments. No code of the
        /// machine has run then.
        fn start_in(
            targets: impl ::core::iter::IntoIterator<
                Item = impl ::core::convert::Into<OrderTarget>,
            >,
            shop: &mut Shop,
        ) -> ::core::result::Result<Self, ::fsm_core::BadTargets> {
            let _ = &shop;
            let mut __wanted = <::fsm_core::__private::Wanted<
                OrderTarget,
                3,
                1,
            >>::new(targets)?;
            ::core::result::Result::Ok({
                let mut __machine = Self {
                    state: __OrderData::__Poisoned(OrderState::Open),
                    timer: ::fsm_core::Timer::new(),
                };
                __machine.__launch_in(&mut __wanted, shop);
                __machine
            })
        }
        /// [`Self::start_in`], returning any fault instead of panicking.
        fn try_start_in(
            targets: impl ::core::iter::IntoIterator<
                Item = impl ::core::convert::Into<OrderTarget>,
            >,
            shop: &mut Shop,
        ) -> ::core::result::Result<
            ::core::result::Result<Self, ::fsm_core::Fault>,
            ::fsm_core::BadTargets,
        > {
            let _ = &shop;
            let mut __wanted = <::fsm_core::__private::Wanted<
                OrderTarget,
                3,
                1,
            >>::new(targets)?;
            ::core::result::Result::Ok(
                ::core::result::Result::Ok({
                    let mut __machine = Self {
                        state: __OrderData::__Poisoned(OrderState::Open),
                        timer: ::fsm_core::Timer::new(),
                    };
                    __machine.__launch_in(&mut __wanted, shop);
                    __machine
                }),
            )
        }
        /// A machine that is in some states already. Defaults and durations are evaluated, but no hook
        /// runs and nothing settles.
        ///
        /// # Errors
        ///
        /// If the targets exclude each other, or a state would lack its arguments. No code of the
        /// machine has run then.
        fn place_in(
            targets: impl ::core::iter::IntoIterator<
                Item = impl ::core::convert::Into<OrderTarget>,
            >,
            shop: &mut Shop,
        ) -> ::core::result::Result<Self, ::fsm_core::BadTargets> {
            let _ = &shop;
            let mut __wanted = <::fsm_core::__private::Wanted<
                OrderTarget,
                3,
                1,
            >>::new(targets)?;
            ::core::result::Result::Ok({
                let mut __machine = Self {
                    state: __OrderData::__Poisoned(OrderState::Open),
                    timer: ::fsm_core::Timer::new(),
                };
                __machine.__fill_in(&mut __wanted);
                __machine
            })
        }
        /// The first active leaf.
        #[inline]
        fn state(&self) -> OrderState {
            self.state.__tip()
        }
        /// Whether a state is active.
        #[inline]
        fn is_in(&self, state: OrderState) -> ::core::primitive::bool {
            self.state() == state
        }
        /// The active leaves, in written order.
        #[inline]
        fn leaves(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = OrderState,
        > + ::core::clone::Clone + use<> {
            ::core::iter::once(self.state())
        }
        /// The active states, in written order.
        #[inline]
        fn active(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = OrderState,
        > + ::core::clone::Clone + use<> {
            ::fsm_core::__private::with_ancestors(self.leaves())
        }
        /// Whether a top-level final state is active.
        #[inline]
        fn is_finished(&self) -> ::core::primitive::bool {
            self.state.__tip() == OrderState::Closed
        }
        /// The time until the next `after`, `every` or running `when .. for` is due.
        #[inline]
        fn next_deadline(&self) -> ::core::option::Option<::core::time::Duration> {
            let mut __first = ::fsm_core::Timer::new();
            self.__each_timer(|_, __timer| __first = ::core::cmp::min(__first, __timer));
            __first.remaining()
        }
    }
    impl OrderState {
        /// Every state, in written order.
        const ALL: &'static [Self] = &[
            OrderState::Open,
            OrderState::Paid,
            OrderState::Closed,
        ];
        /// The name as written.
        #[inline]
        const fn name(self) -> &'static ::core::primitive::str {
            (&["Open", "Paid", "Closed"])[self as ::core::primitive::usize]
        }
        /// The state that holds this one, unless it is at the top level.
        #[inline]
        const fn parent(self) -> ::core::option::Option<Self> {
            ::core::option::Option::None
        }
    }
    impl ::fsm_core::State for OrderState {
        const MACHINE: &'static ::core::primitive::str = "Order";
        const ALL: &'static [Self] = Self::ALL;
        const OUTLINE: &'static ::core::primitive::str = "final\tClosed\non\tOpen\tPaid\tPay(sum)\nafter\tOpen\tClosed\t10min\non\tPaid\tClosed\tShip\n";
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
    impl ::core::fmt::Debug for OrderState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::fmt::Display for OrderState {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            formatter.pad((*self).name())
        }
    }
    impl ::core::str::FromStr for OrderState {
        type Err = ::fsm_core::ParseStateError;
        fn from_str(
            name: &::core::primitive::str,
        ) -> ::core::result::Result<Self, ::fsm_core::ParseStateError> {
            ::fsm_core::__private::parse_state(name)
        }
    }
    impl ::fsm_core::Machine for Order {
        type State = OrderState;
        #[inline]
        fn leaves(&self) -> impl ::core::iter::Iterator<Item = OrderState> {
            Self::leaves(self)
        }
        #[inline]
        fn state(&self) -> OrderState {
            Self::state(self)
        }
        #[inline]
        fn is_in(&self, state: OrderState) -> ::core::primitive::bool {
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
                ::fsm_core::Transition<OrderState>,
                ::core::time::Duration,
            ),
        ) {
            self.__each_timer(|__it: __OrderTransition, __timer| ::fsm_core::__private::visit_timer(
                &mut visit,
                __it as ::core::primitive::usize,
                __timer.remaining(),
            ));
        }
    }
    impl ::core::default::Default for Order {
        #[inline]
        fn default() -> Self {
            Self::new()
        }
    }
    impl ::core::convert::From<OrderState> for OrderTarget {
        #[inline]
        fn from(state: OrderState) -> Self {
            Self::__State(state)
        }
    }
    impl ::fsm_core::__private::Start for OrderTarget {
        type __Of = OrderState;
        const __INITIAL: ::fsm_core::__private::Initial = &[
            (0, ::core::option::Option::None),
        ];
        const __SHAPES: &'static [::fsm_core::__private::Shape] = &[
            ::fsm_core::__private::Shape {
                parent: ::core::option::Option::None,
                is_parallel: false,
                takes_arguments: false,
                initial: &[],
            },
            ::fsm_core::__private::Shape {
                parent: ::core::option::Option::None,
                is_parallel: false,
                takes_arguments: true,
                initial: &[],
            },
            ::fsm_core::__private::Shape {
                parent: ::core::option::Option::None,
                is_parallel: false,
                takes_arguments: false,
                initial: &[],
            },
        ];
        fn __place(&self) -> (::core::primitive::usize, ::core::primitive::bool) {
            match self {
                Self::Paid(..) => (OrderState::Paid as ::core::primitive::usize, true),
                Self::__State(state) => (*state as ::core::primitive::usize, false),
            }
        }
    }
};
