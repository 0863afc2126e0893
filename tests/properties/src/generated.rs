//! One way to call any generated machine.

use crate::context::{Cx, place};
use crate::fuse;
use crate::script::{Call, Failure, Subject, Verdict, View};
use fsm_chart::interpret as model;
use fsm_core::{Fault, Machine, Outcome, State};
use std::task::{Context, Poll, Waker};

/// What `generated!` implements, through a machine's inherent methods.
pub trait Generated: Machine + Sized + 'static {
    fn begin(cx: &mut Cx) -> Result<Self, Fault>;
    fn make(&mut self, call: Call, cx: &mut Cx) -> Result<Outcome, Fault>;
    fn end(self, cx: &mut Cx);
}

/// What `crowd!` implements.
pub trait Crowd: Generated {
    /// Makes a call of `update` or a phase on all the agents at once.
    fn frame(agents: &mut [Self], call: Call, contexts: &mut [Cx]);
}

impl<M: Generated> Subject for M {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        self.make(call, cx).map(outcome).map_err(fault)
    }

    fn stop(self: Box<Self>, cx: &mut Cx) {
        self.end(cx);
    }

    fn view(&self) -> View {
        let (mut active, mut leaves, mut timers) = (Vec::new(), Vec::new(), Vec::new());
        // Loops, since adapters would be compiled again for every machine.
        for state in self.active() {
            active.push(place(state));
        }
        for state in self.leaves() {
            leaves.push(place(state));
        }
        for &state in M::State::ALL {
            assert_eq!(
                self.is_in(state),
                active.contains(&place(state)),
                "is_in({})",
                state.name()
            );
        }
        assert_eq!(place(self.state()), leaves[0], "state()");
        self.for_each_timer(|transition, left| timers.push((transition.index, left)));
        timers.sort();
        let (is_finished, next_deadline) = (self.is_finished(), self.next_deadline());
        View { active, leaves, is_finished, next_deadline, timers }
    }
}

fn outcome(it: Outcome) -> model::Outcome {
    let (moved, handled) = (it.moved(), it.handled());
    model::Outcome {
        caught: it.caught(),
        moved,
        handled,
        deferred: it.deferred(),
        refused: it.refused(),
    }
}

pub fn fault(fault: Fault) -> Failure {
    match fault {
        Fault::QueueFull { .. } => Failure::Fault(model::Fault::QueueFull),
        Fault::Livelock { .. } => Failure::Fault(model::Fault::Livelock),
        Fault::Poisoned { .. } => Failure::Poisoned,
        other => panic!("no script gives cause for this: {other}"),
    }
}

/// Its bound shows that a machine's futures are `Send`.
#[allow(dead_code, reason = "a small batch may not use it")]
pub fn block_on<T>(future: impl Future<Output = T> + Send) -> T {
    let mut future = Box::pin(future);
    while !fuse::take_cancellation() {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
    drop(future);
    fuse::blow()
}

/// Implements [`Generated`] for the machine `M`, given the methods that it has.
macro_rules! generated {
    (@sync $call:expr) => { $call };
    (@async $call:expr) => { $crate::generated::block_on($call) };
    (
        $mode:tt
        $(, events $payload:ident [$($event:expr),*])?
        $(, phases [$first:ident, $second:ident])?
        $(, goto $goto:ident)?
    ) => {
        impl $crate::generated::Generated for M {
            fn begin(cx: &mut Cx) -> Result<Self, fsm_core::Fault> {
                generated!(@$mode Self::try_start(cx))
            }

            fn make(
                &mut self,
                call: $crate::script::Call,
                cx: &mut Cx,
            ) -> Result<fsm_core::Outcome, fsm_core::Fault> {
                use $crate::script::Call;
                match call {
                    $(Call::Handle(fsm_random::Signal { variant, payload: $payload }) => {
                        let mut events = [$(Some($event)),*];
                        generated!(@$mode self.try_handle(events[variant].take().unwrap(), cx))
                    })?
                    $(
                        Call::Phase(0, dt) => generated!(@$mode self.$first(dt, cx)),
                        Call::Phase(1, dt) => generated!(@$mode self.$second(dt, cx)),
                    )?
                    $(Call::Goto(place) => generated!(@$mode self.$goto(MState::ALL[place - 1], cx)),)?
                    Call::Update(dt) => generated!(@$mode self.try_update(dt, cx)),
                    Call::Restart => {
                        generated!(@$mode self.try_restart(cx))?;
                        Ok(Default::default())
                    }
                    _ => unreachable!("the machine has no method for {call:?}"),
                }
            }

            fn end(self, cx: &mut Cx) {
                generated!(@$mode self.stop(cx))
            }
        }
    };
}

/// Implements [`Crowd`] for the machine `M`, given its methods on slices.
macro_rules! crowd {
    ($update:ident $(, $first:ident, $second:ident)?) => {
        impl $crate::generated::Crowd for M {
            fn frame(agents: &mut [Self], call: $crate::script::Call, contexts: &mut [Cx]) {
                use $crate::script::Call;
                match call {
                    Call::Update(dt) => Self::$update(agents, dt, contexts),
                    $(
                        Call::Phase(0, dt) => Self::$first(agents, dt, contexts),
                        Call::Phase(1, dt) => Self::$second(agents, dt, contexts),
                    )?
                    _ => unreachable!("the machine has no method on slices for {call:?}"),
                }
            }
        }
    };
}
