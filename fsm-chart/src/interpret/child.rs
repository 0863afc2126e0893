//! What a parent and its child say to each other, and the child's side of it.

use super::call::{Call, Verdict};
use super::{Failure, Host, Interpreter, Outcome, Placement};
use crate::chart::unraw;
use proc_macro2::Ident;
use std::time::Duration;

/// A call that a parent makes of its child. Each has a queue and a budget of its own.
#[derive(Clone, Debug)]
pub enum Request<'a, E> {
    /// Enter the initial states afresh, and settle. After an error the child runs all the same.
    Start,
    /// Be in the initial states, as by `place_in`.
    Place,
    /// Exit every active state.
    Stop,
    /// Handle a forwarded event.
    Offer(E),
    /// Fire the one timer that is due first, unless a `done` is waiting, and settle.
    Fire,
    /// Poll the `when`s.
    Poll,
    /// Run the hooks of the phase with this name, or else of `update`, with this `dt`, and settle.
    /// A child without that phase does nothing.
    Hooks(Option<&'a Ident>, Duration),
    /// Run the `resume` hooks, and settle.
    Resume,
    /// Come to rest, with the `done`s that an error left waiting.
    Settle,
    /// Take the step of the first future that finishes, if any does.
    Wait,
    /// Let time pass, but no further than [`Standing::first_due`].
    Pass(Duration),
}

/// What came of a [`Request`]. The default is that of a child which never does anything.
#[derive(Clone, Debug)]
pub struct Reply<X> {
    /// What the child did. Except for an offer, `handled` says that it took a step. If it failed,
    /// there is only `moved`, which says that its leaves changed.
    pub outcome: Outcome,
    /// What its call ended in.
    pub failure: Option<Failure<X>>,
    /// How it is left.
    pub standing: Standing,
}

impl<X> Default for Reply<X> {
    fn default() -> Self {
        Self { outcome: Outcome::default(), failure: None, standing: Standing::default() }
    }
}

/// All that a parent knows of its child between calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Whether it is in a top-level final state.
    pub is_finished: bool,
    /// Whether an error has left a `done` waiting in it, or in a child of its own.
    pub is_done_waiting: bool,
    /// The time until its first `after` or `every` is due, or zero while a `done` is waiting.
    pub first_due: Option<Duration>,
    /// Its `next_deadline`, in which a `when .. for` counts too.
    pub next_deadline: Option<Duration>,
}

impl<E> Interpreter<'_, E> {
    pub(super) fn has_child_with_done_waiting(&self) -> bool {
        self.children.values().any(|child| child.is_done_waiting)
    }

    /// Acts as the child of another machine, whose [`Host::call_child`] passes the request on.
    pub fn serve<H: Host<Event = E>>(
        &mut self,
        request: Request<'_, E>,
        host: &mut H,
    ) -> Reply<H::Error> {
        let before = Vec::from_iter(self.leaves());
        let (outcome, failure) = match self.obey(request, host) {
            Ok(outcome) => (outcome, None),
            Err(failure) => {
                (Outcome { moved: !self.leaves().eq(before), ..Outcome::default() }, Some(failure))
            }
        };
        let standing = Standing {
            is_finished: self.is_finished(),
            is_done_waiting: !self.marked.is_empty() || self.has_child_with_done_waiting(),
            first_due: self.time_until_due(),
            next_deadline: self.next_deadline(),
        };
        Reply { outcome, failure, standing }
    }

    fn obey<H: Host<Event = E>>(
        &mut self,
        request: Request<'_, E>,
        host: &mut H,
    ) -> Verdict<Outcome, H> {
        let (chart, plan) = (self.chart, self.plan);
        if matches!(request, Request::Start | Request::Place) {
            *self = Self::unstarted(chart, plan);
        }
        let mut call = Call::new(self, host);
        match request {
            Request::Start => call.start(&Placement::initial(chart, plan).entries)?,
            Request::Place => call.place_all(&Placement::initial(chart, plan).entries),
            Request::Stop => call.stop().map_err(Failure::Error)?,
            Request::Offer(event) => return call.handle(event),
            Request::Fire => match call.machine.first_due() {
                Some((_, due)) if call.queue.is_empty() => call.fire_and_settle(due)?,
                _ => call.settle()?,
            },
            Request::Poll => call.poll()?,
            Request::Hooks(None, dt) => call.run_frame_hooks(None, dt)?,
            Request::Hooks(Some(name), dt) => {
                if let Some(phase) = chart.phases.iter().position(|it| unraw(it) == unraw(name)) {
                    return call.phase(phase, dt);
                }
            }
            Request::Resume => return call.resume(),
            Request::Settle => call.settle()?,
            Request::Wait => return call.wait(),
            Request::Pass(time) => call.pass(time),
        }
        Ok(call.summary())
    }
}
