//! Passes a parent's calls to its child, or stands in for a child whose source is not known.

use super::StandIn;
use crate::sim::cast::{MemberId, Seat};
use crate::sim::event::Event;
use crate::sim::family::Running;
use crate::sim::forwarding::{Repertoire, conversion_name, needs_conversion, taking_name};
use crate::sim::query::{Query, state_value};
use crate::sim::term::Term;
use fsm_chart::Machine;
use fsm_chart::chart::StateId;
use fsm_chart::interpret::{Failure, Interpreter, Outcome, Reply, Request, Standing};
use syn::Pat;

impl<'c> StandIn<'_, 'c> {
    pub(super) fn relay(
        &mut self,
        state: StateId,
        request: Request<'_, Event>,
        parent: &Running<'_>,
    ) -> Reply<Term> {
        let seat = Seat { member: self.member, state };
        self.announce(seat, &request);
        match (self.cast.child(seat), request) {
            (None, request) => self.act_as_box(seat, &request, parent),
            (Some(child), Request::Offer(event)) => {
                let event = self.convert(seat, event).known_to(self.cast.chart(child));
                self.act_as(child, Request::Offer(event))
            }
            (Some(child), request) => self.act_as(child, request),
        }
    }

    /// The answer to a question about the child of a state.
    pub(super) fn answer(&self, query: &Query, state: StateId, parent: &Running<'_>) -> bool {
        let child = self.running_child(state).map(|(_, running)| running);
        match query {
            Query::IsFinished => parent.child(state).is_some_and(|it| it.is_finished),
            Query::IsIn(inner) => child.is_some_and(|it| it.is_in(*inner)),
            Query::StateIsAmong(states) => {
                child.and_then(|it| it.leaves().next()).is_some_and(|it| states.contains(&it))
            }
        }
    }

    /// What `state()` gives for the child of a state.
    pub(super) fn state_of_child(&self, state: StateId) -> Option<Pat> {
        let (child, running) = self.running_child(state)?;
        Some(state_value(self.cast.chart(child), running.leaves().next()?))
    }

    fn running_child(&self, state: StateId) -> Option<(MemberId, &Running<'c>)> {
        let child = self.cast.child(Seat { member: self.member, state })?;
        Some((child, self.children.get(&child)?))
    }

    fn announce(&mut self, seat: Seat, request: &Request<'_, Event>) {
        let cast = self.cast;
        self.say(match request {
            Request::Start => format!("  start {}", cast.child_title(seat)),
            Request::Place => format!("  place {}", cast.child_title(seat)),
            Request::Stop => format!("  stop {}", cast.child_title(seat)),
            Request::Offer(event) => format!("offer {event} to {}", cast.child_name(seat)),
            _ => return,
        });
    }

    fn act_as(&mut self, child: MemberId, request: Request<'_, Event>) -> Reply<Term> {
        let Machine { chart, plan, .. } = self.cast[child].machine;
        let stops = matches!(request, Request::Stop);
        let mut running =
            self.children.remove(&child).unwrap_or_else(|| Interpreter::unstarted(chart, plan));
        let parent = (self.member, self.chart, self.matched.take(), self.step.take());
        (self.member, self.chart) = (child, chart);
        let reply = running.serve(request, self);
        (self.member, self.chart, self.matched, self.step) = parent;
        if let Some(Failure::Fault(fault)) = reply.failure {
            self.fault_of_child.get_or_insert((child, fault));
        }
        if !stops {
            self.children.insert(child, running);
        }
        reply
    }

    /// An event keeps its name if the child knows that, or has the same enum.
    fn convert(&mut self, seat: Seat, event: Event) -> Event {
        let repertoire = Repertoire::of_child(self.cast, seat);
        let Some(repertoire) =
            repertoire.filter(|_| needs_conversion(self.cast, seat, &event.name))
        else {
            return event;
        };
        let converted =
            self.conversion(&conversion_name(self.cast, seat, &event.name), &repertoire);
        converted.and_then(|it| Event::parse(&it.text)).unwrap_or(event)
    }

    fn act_as_box(
        &mut self,
        seat: Seat,
        request: &Request<'_, Event>,
        parent: &Running<'_>,
    ) -> Reply<Term> {
        let mut is_finished = parent.child(seat.state).is_some_and(|it| it.is_finished);
        let mut outcome = Outcome::default();
        match request {
            Request::Start | Request::Place => self.transcript.note(format!(
                "the source of `{}` was not found, so it runs until `finish {}`",
                self.cast.child_title(seat),
                self.cast.path(seat)
            )),
            Request::Offer(event) => {
                let name = taking_name(self.cast, seat, &event.name);
                outcome.handled = !is_finished && self.is_true(&name, None);
                let verdict = if outcome.handled { "handled" } else { "not handled" };
                self.say(format!("{event} is {verdict} by {}", self.cast.child_name(seat)));
            }
            Request::Settle if self.finishing == Some(seat) => {
                self.finishing = None;
                self.say(format!("{} finishes", self.cast.child_title(seat)));
                (is_finished, outcome.handled, outcome.moved) = (true, true, true);
            }
            _ => {}
        }
        Reply { outcome, failure: None, standing: Standing { is_finished, ..Standing::default() } }
    }
}
