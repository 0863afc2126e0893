//! One way to call any generated machine.

use crate::context::{Cx, Mishap, place};
use crate::family::Member;
use crate::fuse;
use crate::opening::Opening;
use crate::script::{Call, Failure, Subject, Verdict, View};
use fsm_chart::interpret as model;
use fsm_core::__private::race::{Baton, alone};
use fsm_core::fallible::AsyncTryDrive;
use fsm_core::{Fault, Outcome, State};
use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// What `generated!` implements, through a machine's inherent methods.
pub trait Generated: Member + Sized + 'static {
    fn begin(opening: &Opening, cx: &mut Cx) -> Result<Self, Failure>;
    fn make(&mut self, call: Call, cx: &mut Cx) -> Result<Outcome, Failure>;
    fn end(self, cx: &mut Cx) -> Verdict;

    /// With `#[fsm(elapsed)]`, what that says of each state.
    fn ages(&self) -> Vec<Option<Duration>> {
        Vec::new()
    }
}

/// The first agent of a crowd whose frame ended in an error.
pub type FirstError = Option<(usize, Failure)>;

/// The result of a method that returns nothing unless the machine has `error:`.
pub trait Ending<E> {
    fn error(self) -> Option<E>;
}

impl Ending<Mishap> for () {
    fn error(self) -> Option<Mishap> {
        None
    }
}

impl Ending<(usize, Mishap)> for () {
    fn error(self) -> Option<(usize, Mishap)> {
        None
    }
}

impl<E> Ending<E> for Result<(), E> {
    fn error(self) -> Option<E> {
        self.err()
    }
}

pub fn stopped<R: Ending<Mishap>>(stop: impl FnOnce() -> R) -> Verdict {
    stop().error().map_or(Ok(model::Outcome::default()), |mishap| Err(mishap.into()))
}

#[allow(dead_code, reason = "a small batch may not use it")]
pub fn first_error<R: Ending<(usize, Mishap)>>(frame: impl FnOnce() -> R) -> FirstError {
    frame().error().map(|(agent, mishap)| (agent, mishap.into()))
}

/// What `crowd!` implements.
pub trait Crowd: Generated {
    /// Makes a call of `update` or a phase on all the agents at once.
    fn frame(agents: &mut [Self], call: Call, contexts: &mut [Cx]) -> FirstError;
}

impl<M: Generated> Subject for M {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        self.make(call, cx).map(outcome)
    }

    fn stop(self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.end(cx)
    }

    fn view(&self) -> View {
        View { ages: self.ages(), ..view(self) }
    }
}

/// All that any machine shows.
pub fn view<M: Member>(machine: &M) -> View {
    let (mut active, mut leaves, mut timers) = (Vec::new(), Vec::new(), Vec::new());
    // Loops, since adapters would be compiled again for every machine.
    for state in machine.active() {
        active.push(place(state));
    }
    for state in machine.leaves() {
        leaves.push(place(state));
    }
    for &state in M::State::ALL {
        assert_eq!(machine.is_in(state), active.contains(&place(state)), "is_in({})", state.name());
    }
    assert_eq!(place(machine.state()), leaves[0], "state()");
    machine.for_each_timer(|transition, left| timers.push((transition.index, left)));
    timers.sort();
    let (is_finished, next_deadline) = (machine.is_finished(), machine.next_deadline());
    View {
        active,
        leaves,
        is_finished,
        next_deadline,
        timers,
        ages: Vec::new(),
        children: machine.children(),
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

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::QueueFull { .. } => Self::Fault(model::Fault::QueueFull),
            Fault::Livelock { .. } => Self::Fault(model::Fault::Livelock),
            Fault::Poisoned { .. } => Self::Poisoned,
            other => panic!("no script gives cause for this: {other}"),
        }
    }
}

impl From<fsm_core::Failure<Mishap>> for Failure {
    fn from(failure: fsm_core::Failure<Mishap>) -> Self {
        match failure {
            fsm_core::Failure::Error(mishap) => mishap.into(),
            fsm_core::Failure::Fault(fault) => fault.into(),
        }
    }
}

/// Its bound shows that a machine's futures are `Send`.
#[allow(dead_code, reason = "a small batch may not use it")]
pub fn block_on<T>(future: impl Future<Output = T> + Send) -> T {
    finish(future)
}

#[allow(dead_code, reason = "a small batch may not use it")]
pub fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = Box::pin(future);
    while !fuse::take_cancellation() {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
    drop(future);
    fuse::blow()
}

/// Waits as a driver does, with no time passing, and gives up if no future will finish.
#[allow(dead_code, reason = "a small batch may not use it")]
pub fn wait<'a, M, Kind>(machine: &mut M, mut cx: &'a mut Cx) -> Result<Outcome, Failure>
where
    M: AsyncTryDrive<&'a mut Cx, Kind>,
    Failure: From<fsm_core::Failure<M::Error>>,
{
    let baton = Baton::new();
    let mut race = pin!(alone(&baton, machine.try_race(&baton, &mut cx)));
    let step = finish(poll_fn(|task| match race.as_mut().poll(task) {
        Poll::Pending if fuse::take_stall() => Poll::Ready(Ok(Outcome::default())),
        poll => poll,
    }));
    Ok(step?)
}

impl From<fsm_core::Failure<Infallible>> for Failure {
    fn from(fsm_core::Failure::Fault(fault): fsm_core::Failure<Infallible>) -> Self {
        fault.into()
    }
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
        $(, resume $resume:ident)? $(, wait $wait:ident)?
        $(, new $new:ident)?
        $(, ages $elapsed:ident)?
        $(, targets $number:ident [$($place:literal => $target:expr),*])?
    ) => {
        impl $crate::generated::Generated for M {
            fn begin(
                opening: &$crate::opening::Opening,
                cx: &mut Cx,
            ) -> Result<Self, $crate::script::Failure> {
                use $crate::opening::Opening;
                $(
                    let mut targets = Vec::<MTarget>::new();
                    for goal in opening.goals() {
                        targets.push(match (goal.state, goal.number) {
                            $(($place, Some($number)) => $target,)*
                            (place, None) => state_at::<MState>(place).into(),
                            _ => unreachable!("{goal:?} takes no arguments"),
                        });
                    }
                    let refused = $crate::script::Failure::BadTargets;
                    if let Opening::StartIn(_) = opening {
                        return Ok(generated!(@$mode Self::try_start_in(targets, cx)).map_err(refused)??);
                    } else if let Opening::PlaceIn(_) = opening {
                        return generated!(@$mode Self::place_in(targets, cx)).map_err(refused);
                    }
                )?
                match opening {
                    $(Opening::New => Ok(Self::$new()),)?
                    Opening::Start => Ok(generated!(@$mode Self::try_start(cx))?),
                    _ => unreachable!("the machine has no method for {opening:?}"),
                }
            }

            $(fn ages(&self) -> Vec<Option<std::time::Duration>> {
                MState::ALL.iter().map(|&state| self.$elapsed(state).map(Time::duration)).collect()
            })?

            fn make(
                &mut self,
                call: $crate::script::Call,
                cx: &mut Cx,
            ) -> Result<fsm_core::Outcome, $crate::script::Failure> {
                use $crate::script::Call;
                let result = match call {
                    $(Call::Handle(fsm_random::Signal { variant, payload: $payload }) => {
                        let mut events = [$(Some($event)),*];
                        generated!(@$mode self.try_handle(events[variant].take().unwrap(), cx))
                    })?
                    $(
                        Call::Phase(0, dt) => generated!(@$mode self.$first(time(dt), cx)),
                        Call::Phase(1, dt) => generated!(@$mode self.$second(time(dt), cx)),
                    )?
                    $(Call::Goto(place) => generated!(@$mode self.$goto(state_at(place), cx)),)?
                    $(Call::Wait => return $crate::generated::$wait(self, cx),)?
                    $(Call::Resume => generated!(@$mode self.$resume(cx)),)?
                    Call::Update(dt) => generated!(@$mode self.try_update(time(dt), cx)),
                    Call::Restart => {
                        generated!(@$mode self.try_restart(cx)).map(|()| Default::default())
                    }
                    _ => unreachable!("the machine has no method for {call:?}"),
                };
                Ok(result?)
            }

            fn end(self, cx: &mut Cx) -> $crate::script::Verdict {
                let stop = || generated!(@$mode self.stop(cx));
                $crate::generated::stopped(stop)
            }
        }
    };
}

/// Implements [`Crowd`] for the machine `M`, given its methods on slices.
macro_rules! crowd {
    ($update:ident $(, $first:ident, $second:ident)?) => {
        impl $crate::generated::Crowd for M {
            fn frame(
                agents: &mut [Self],
                call: $crate::script::Call,
                contexts: &mut [Cx],
            ) -> $crate::generated::FirstError {
                use $crate::script::Call;
                $crate::generated::first_error(|| match call {
                    Call::Update(dt) => Self::$update(agents, time(dt), contexts),
                    $(
                        Call::Phase(0, dt) => Self::$first(agents, time(dt), contexts),
                        Call::Phase(1, dt) => Self::$second(agents, time(dt), contexts),
                    )?
                    _ => unreachable!("the machine has no method on slices for {call:?}"),
                })
            }
        }
    };
}
