//! Writes a table of transitions out for every side.

/// Implements `Dispatch` for the module's `Bench`.
macro_rules! dispatch {
    (
        $type:ident [$($event:ident),*],
        start: $start:expr,
        handle: |$machine:ident, $next:ident| $handle:expr,
        state: $state:expr,
    ) => {
        impl crate::cases::dispatch::Dispatch for Bench {
            type Event = $type;
            const EVENTS: &[$type] = &[$($type::$event),*];

            fn start() -> Self {
                Self($start)
            }

            #[inline(never)]
            fn feed(&mut self, events: &[$type]) {
                let $machine = &mut self.0;
                for $next in events {
                    let _ = $handle;
                }
            }

            fn snapshot(&self) -> String {
                let $machine = &self.0;
                format!("{:?}", $state)
            }
        }
    };
}

/// A row is a state, its name as a function, and its transitions. The first state is `S0`.
macro_rules! sides {
    (
        events [$($name:ident),*]
        $($state:ident $function:ident { $($event:ident => $target:ident),* })*
    ) => {
        use crate::case::{Entrant, Side};
        use crate::cases::dispatch::Order;

        pub fn entrants(order: Order) -> Vec<Entrant> {
            vec![
                order.entrant::<ours::Bench>(Side::Fsm),
                order.entrant::<hand::Bench>(Side::Hand),
                #[cfg(feature = "peers")]
                order.entrant::<statig::Bench>(Side::Statig),
                #[cfg(feature = "peers")]
                order.entrant::<smlang::Bench>(Side::Smlang),
                #[cfg(feature = "peers")]
                order.entrant::<rust_fsm::Bench>(Side::RustFsm),
                #[cfg(feature = "peers")]
                order.entrant::<hsmc::Bench>(Side::Hsmc),
                #[cfg(feature = "peers")]
                order.entrant::<classes::Bench>(Side::Classes),
            ]
        }

        #[derive(Clone, Copy, Debug)]
        pub enum Event { $($name),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        enum Name { $($state),* }

        mod ours {
            fsm_core::fsm! {
                pub machine Table {
                    #[derive(Clone, Copy)]
                    events { $($name),* }
                    $(state $state { $(on $event => $target;)* })*
                }
            }

            pub struct Bench(Table);

            dispatch! {
                TableEvent [$($name),*],
                start: Table::start(),
                handle: |machine, event| machine.handle(*event),
                state: machine.state(),
            }
        }

        pub mod hand {
            use super::{Event, Name};

            #[inline]
            fn handle(state: &mut Name, event: Event) {
                *state = match *state {
                    $(Name::$state => match event {
                        $(Event::$event => Name::$target,)*
                        _ => Name::$state,
                    },)*
                };
            }

            pub struct Bench(Name);

            dispatch! {
                Event [$($name),*],
                start: Name::S0,
                handle: |machine, event| handle(machine, *event),
                state: machine,
            }
        }

        #[cfg(feature = "peers")]
        mod statig {
            use statig::prelude::*;

            use super::Event;

            pub struct Table;

            #[state_machine(initial = "State::s0()", state(derive(Debug)))]
            impl Table {
                $(#[state]
                fn $function(event: &Event) -> Outcome<State> {
                    match event {
                        $(Event::$event => Transition(State::$target {}),)*
                        _ => Handled,
                    }
                })*
            }

            pub struct Bench(statig::blocking::InitializedStateMachine<Table>);

            dispatch! {
                Event [$($name),*],
                start: Table.uninitialized_state_machine().init(),
                handle: |machine, event| machine.handle(event),
                state: machine.state(),
            }
        }

        #[cfg(feature = "peers")]
        mod smlang {
            smlang::statemachine! {
                derive_states: [Debug],
                derive_events: [Clone, Copy],
                // The star marks the first row's state as the initial one.
                transitions: { * $($($state + $event = $target,)*)* }
            }

            pub struct Context;

            impl StateMachineContext for Context {}

            pub struct Bench(StateMachine<Context>);

            dispatch! {
                Events [$($name),*],
                start: StateMachine::new(Context),
                handle: |machine, event| machine.process_event(*event),
                state: machine.state(),
            }
        }

        #[cfg(feature = "peers")]
        mod rust_fsm {
            use self::table::Input;

            rust_fsm::state_machine! {
                #[derive(Clone, Copy, Debug)]
                pub table(S0)

                $($state => { $($event => $target),* },)*
            }

            pub struct Bench(table::StateMachine);

            dispatch! {
                Input [$($name),*],
                start: table::StateMachine::new(),
                handle: |machine, event| machine.consume(event),
                state: machine.state(),
            }
        }

        #[cfg(feature = "peers")]
        mod hsmc {
            use hsmc::Duration;

            use super::Event;

            hsmc::statechart! {
                Table {
                    context: ();
                    events: Event;
                    default(S0);
                    $(state $state { $(on($event) => $target;)* })*
                }
            }

            impl TableActions for TableActionContext<'_> {}

            pub struct Bench(Table);

            dispatch! {
                Event [$($name),*],
                start: {
                    let mut machine = Table::new(());
                    machine.step(Duration::ZERO);
                    machine
                },
                handle: |machine, event| (machine.send(*event), machine.step(Duration::ZERO)),
                state: machine.current_state(),
            }
        }

        #[cfg(feature = "peers")]
        mod classes {
            use super::{Event, Name};
            use crate::cases::classes::{Machine, State};

            $(struct $state;

            impl State<Name, Event, ()> for $state {
                fn handle(&self, event: Event, (): &mut ()) -> Option<Name> {
                    match event {
                        $(Event::$event => Some(Name::$target),)*
                        _ => None,
                    }
                }
            })*

            pub struct Bench(Machine<Name, Event, ()>);

            dispatch! {
                Event [$($name),*],
                start: Machine::start(
                    vec![$((Name::$state, None, Box::new($state))),*],
                    Name::S0,
                    &mut (),
                ),
                handle: |machine, event| machine.handle(*event, &mut ()),
                state: machine.current(),
            }
        }
    };
}

/// Writes our side once more, adopting the `Event` that `sides!` declares for the others.
macro_rules! existing_events {
    (
        events [$($name:ident),*]
        $($state:ident $function:ident { $($event:ident => $target:ident),* })*
    ) => {
        pub mod existing {
            use super::Event;

            fsm_core::fsm! {
                pub machine Table {
                    events: Event;
                    $(state $state { $(on $event => $target;)* })*
                }
            }

            pub struct Bench(Table);

            dispatch! {
                Event [$($name),*],
                start: Table::start(),
                handle: |machine, event| machine.handle(*event),
                state: machine.state(),
            }
        }
    };
}
