//! What the cases share that set a machine beside its hand-written twin and no peer.

use super::dispatch::{Dispatch, LENGTH, Order};
use crate::case::{Case, Side, Target, Unit};

/// A case that feeds the same events to our machine and to its twin.
pub fn case<Ours: Dispatch, Hand: Dispatch>(
    name: &str,
    title: &str,
    order: Order,
    targets: &[Target],
) -> Case {
    Case {
        name: name.into(),
        title: title.into(),
        unit: Unit::Event,
        size: LENGTH,
        counted: true,
        entrants: vec![order.entrant::<Ours>(Side::Fsm), order.entrant::<Hand>(Side::Hand)],
        left_out: "",
        targets: targets.into(),
    }
}

/// Declares the module's `Bench`, for a machine with `start(context)` and `handle(event, context)`.
/// Without `feed`, it has one loop. It is a macro because a generic loop would not be compiled
/// next to the machine.
macro_rules! bench {
    (
        machine: $machine:ty,
        context: $context:ty,
        events: $event:ty = $events:expr,
        state: $state:expr,
    ) => {
        bench! {
            machine: $machine,
            context: $context,
            events: $event = $events,
            state: $state,
            feed: |machine, events, context| {
                for &event in events {
                    machine.handle(event, context);
                }
            },
        }
    };
    (
        machine: $machine:ty,
        context: $context:ty,
        events: $event:ty = $events:expr,
        state: $state:expr,
        feed: |$fed:ident, $input:ident, $lent:ident| $feed:block,
    ) => {
        bench! {
            machine: $machine,
            start: <$machine>::start,
            context: $context,
            events: $event = $events,
            state: $state,
            feed: |$fed, $input, $lent| $feed,
        }
    };
    (
        machine: $machine:ty,
        start: $start:expr,
        context: $context:ty,
        events: $event:ty = $events:expr,
        state: $state:expr,
        feed: |$fed:ident, $input:ident, $lent:ident| $feed:block,
    ) => {
        pub struct Bench($machine, $context);

        impl crate::cases::dispatch::Dispatch for Bench {
            type Event = $event;
            const EVENTS: &[$event] = $events;
            const BYTES: Option<usize> = Some(size_of::<$machine>());

            fn start() -> Self {
                let mut context = <$context>::default();
                Self(($start)(&mut context), context)
            }

            #[inline(never)]
            fn feed(&mut self, $input: &[$event]) {
                let Self($fed, $lent) = self;
                $feed
            }

            fn snapshot(&self) -> String {
                let state: fn(&$machine) -> _ = $state;
                format!("{:?} {:?}", state(&self.0), self.1)
            }
        }
    };
}
