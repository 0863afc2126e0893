//! Stands in for a machine's Rust during one command, and tells what happens.

mod ask;
mod blocks;
mod children;
mod decide;

use super::cast::{Cast, MemberId, Seat};
use super::command::future_name;
use super::console::Console;
use super::event::Event;
use super::family::Children;
use super::guard::name_of;
use super::piece::Piece;
use super::scope::{Scope, Variables, variables};
use super::term::Term;
use super::transcript::Transcript;
use super::unknowns::{Unknowns, Values};
use super::{payload, view};
use crate::error::{self, Error};
use crate::wording::printable;
use fsm_chart::Chart;
use fsm_chart::chart::{Delay, EventId, Pattern, StateId, TransitionId, Trigger, unraw};
use fsm_chart::interpret::{
    Block, Cause, Effects, Entry, Fault, Happening, Host, Interpreter, Origin, Reply, Request,
};
use std::collections::BTreeSet;
use std::time::Duration;

/// The most times that the clock may stop at a deadline in one command.
const MAX_TICKS: usize = 100_000;

pub struct StandIn<'a, 'c> {
    cast: &'c Cast<'c>,
    /// The machine that is acting, and its chart.
    member: MemberId,
    chart: &'c Chart,
    pub children: &'a mut Children<'c>,
    /// The box that is to finish when it is next settled.
    pub finishing: Option<Seat>,
    /// The name of the futures that finish in a wait.
    pub finished_future: Option<String>,
    /// The first child to fault, whose limits are then the ones to tell of.
    pub fault_of_child: Option<(MemberId, Fault)>,
    unknowns: &'a Unknowns,
    values: &'a mut Values,
    console: &'a mut Console,
    pub transcript: Transcript,
    /// The unknowns for which a value had to be assumed.
    pub missing: BTreeSet<String>,
    /// What the user answered to each question, in turn.
    pub replies: Vec<String>,
    /// Why the command is given up.
    pub failure: Option<Error>,
    /// What the user has said since the last step, which may have changed it.
    answers: Values,
    /// What the user has said to a `when`, which is polled too often to ask each time.
    polled_answers: Values,
    /// The timers that code has reset which runs in every frame.
    pub reset_by_frames: BTreeSet<(MemberId, TransitionId)>,
    /// The transition whose pattern was last tried, and what that binds.
    matched: Option<(TransitionId, Variables)>,
    /// The time, if it has moved since it was last told.
    untold_time: Option<Duration>,
    /// The transition that the step under way was announced by.
    step: Option<TransitionId>,
    ticks: usize,
}

impl<'a, 'c> StandIn<'a, 'c> {
    pub fn new(
        cast: &'c Cast<'c>,
        children: &'a mut Children<'c>,
        unknowns: &'a Unknowns,
        values: &'a mut Values,
        console: &'a mut Console,
    ) -> Self {
        Self {
            cast,
            member: MemberId::TOP,
            chart: &cast.top().chart,
            children,
            finishing: None,
            finished_future: None,
            fault_of_child: None,
            unknowns,
            values,
            console,
            transcript: Transcript::default(),
            missing: BTreeSet::new(),
            replies: Vec::new(),
            failure: None,
            answers: Values::new(),
            polled_answers: Values::new(),
            reset_by_frames: BTreeSet::new(),
            matched: None,
            untold_time: None,
            step: None,
            ticks: 0,
        }
    }

    /// Prints what happened, unless the command was given up.
    pub fn conclude(mut self) -> error::Result<Self> {
        self.failure.take().map_or_else(|| self.transcript.flush(self.console), Err)?;
        Ok(self)
    }

    pub fn say(&mut self, line: String) {
        if let Some(time) = self.untold_time.take() {
            self.transcript.say(format!("at {time:?}"));
        }
        self.transcript.say(line);
    }

    /// A name in the machine that is acting, or a line that begins with one, as the user knows it.
    fn qualify(&self, name: &str) -> String {
        self.cast[self.member].qualify(name)
    }

    /// What is known once a transition's pattern has matched.
    fn scope<'m>(&self, of: TransitionId, machine: &'m Interpreter<'_, Event>) -> Scope<'m>
    where
        'c: 'm,
    {
        let matched = self.matched.as_ref().filter(|(transition, _)| *transition == of);
        let variables = matched.map(|(_, variables)| variables.clone()).unwrap_or_default();
        Scope { chart: self.chart, machine, variables }
    }

    fn tell(&mut self, happening: Happening<'_, Event, Term>, now: Duration) {
        let (cast, chart, member) = (self.cast, self.chart, &self.cast[self.member]);
        let name = |state: StateId| member.qualify(&unraw(&chart[state].name));
        let located = |transition| member.qualify(&view::located(chart, transition));
        let by =
            || member.seat.map(|it| format!(" by {}", cast.child_name(it))).unwrap_or_default();
        match happening {
            // Its parent has told of these.
            Happening::Time(_)
            | Happening::Enter(Entry { state: StateId::ROOT, .. })
            | Happening::Place(Entry { state: StateId::ROOT, .. })
            | Happening::Exit(StateId::ROOT)
            | Happening::Resume(StateId::ROOT)
                if member.seat.is_some() => {}
            Happening::Time(_) => {
                self.untold_time = Some(now);
                self.ticks += 1;
                if self.ticks > MAX_TICKS {
                    let message = format!("more than {MAX_TICKS} timers fall due in that time");
                    self.failure = Some(Error::new(message).help("let less time pass at once"));
                }
            }
            Happening::Offer(_, Origin::Caller) => {}
            Happening::Offer(event, Origin::Raised) => {
                self.say(format!("offer the raised {event}"))
            }
            Happening::Offer(event, Origin::Kept) => self.say(format!("offer the kept {event}")),
            Happening::Trigger(first) => {
                self.answers.clear();
                self.step = Some(first);
                self.say(located(first));
            }
            Happening::Exit(state) => {
                self.say(format!("  exit {}", name(state)));
            }
            Happening::Transition(transition) => {
                if self.step.take() != Some(transition) {
                    self.say(format!("  also {}", located(transition)));
                }
            }
            Happening::Enter(entry) => {
                self.say(match entry.state {
                    StateId::ROOT => "start".to_owned(),
                    state if entry.is_resumed(chart) => format!("  resume {}", name(state)),
                    state => format!("  enter {}", name(state)),
                });
            }
            Happening::Place(entry) => self.say(match entry.state {
                StateId::ROOT => "place".to_owned(),
                state => format!("  in {}", name(state)),
            }),
            Happening::Resume(StateId::ROOT) => self.say("resume".to_owned()),
            Happening::Resume(state) => self.say(format!("  resume {}", name(state))),
            Happening::Reset(timer) => {
                let label = chart[timer].label.as_ref().map(unraw).unwrap_or_default();
                self.say(format!("  reset '{label}"));
            }
            Happening::PutAside(state) => self.say(format!("  put {} aside", name(state))),
            Happening::Dropped(state) => {
                self.say(format!("  drop what was kept of {}", name(state)))
            }
            Happening::Error(_) | Happening::Exited(_) | Happening::Arguments(..) => {}
            Happening::Kept(event) => self.say(format!("{event} is deferred{}", by())),
            Happening::Expired(event) => {
                self.say(format!("{event} is dropped{}: its time is up", by()))
            }
            Happening::Refused(event) => {
                self.say(format!("{event} is refused{}: no room to keep it", by()))
            }
            Happening::Unhandled(event) => self.say(format!("{event} is not handled{}", by())),
        }
    }
}

impl Host for StandIn<'_, '_> {
    type Event = Event;
    type Error = Term;

    fn variant(&self, event: &Event) -> Option<EventId> {
        event.variant
    }

    fn matches(&mut self, transition: TransitionId, pattern: &Pattern, event: &Event) -> bool {
        let Some(expected) = &pattern.payload else { return true };
        let given = event.payload.as_ref().and_then(payload::read);
        self.matched =
            payload::read(expected).map(|it| (transition, variables(&it, given.as_ref())));
        payload::fits(expected, event.payload.as_ref()).unwrap_or_else(|| {
            self.truth(&printable(&pattern.text()), transition, &format!(", offered {event}"))
        })
    }

    fn catches(&mut self, transition: TransitionId, error: &Term) -> bool {
        let Trigger::Catch(pattern) = &self.chart[transition].trigger else { return false };
        let pattern = Term::written(&pattern.tokens);
        self.matched = Some((transition, variables(&pattern.pattern, Some(&error.pattern))));
        pattern.takes(error).unwrap_or_else(|| {
            self.transcript.note(format!(
                "the error `{error}` is taken not to match `{pattern}`; one written like the pattern would"
            ));
            false
        })
    }

    fn guard(
        &mut self,
        transition: TransitionId,
        _: Cause<'_, Event, Term>,
        machine: &Interpreter<'_, Event>,
    ) -> Result<bool, Term> {
        self.attempt(Piece::Guard(transition))?;
        let (declared, mut scope) = (&self.chart[transition], self.scope(transition, machine));
        // Scripts count on a plain guard of an event being what they set, whatever the payload.
        if declared.work.clauses.is_empty() && !matches!(declared.trigger, Trigger::Catch(_)) {
            scope.variables.clear();
        }
        let guard = self.unknowns.guard(self.member, transition);
        Ok(guard.is_none_or(|guard| self.holds(guard, transition, &mut scope)))
    }

    fn choose(
        &mut self,
        head: TransitionId,
        _: Cause<'_, Event, Term>,
        machine: &Interpreter<'_, Event>,
    ) -> Result<TransitionId, Term> {
        self.attempt(Piece::Choice(head))?;
        let (work, mut scope) = (&self.chart[head].work, self.scope(head, machine));
        scope.bind_all(&work.clauses);
        work.statements.iter().for_each(|code| scope.hide(&code.variables()));
        Ok(work.choice.as_ref().and_then(|choice| self.follow(choice, head, scope)).unwrap_or(head))
    }

    fn duration(&mut self, transition: TransitionId, _: &Interpreter<'_, Event>) -> Duration {
        let code = self.chart[transition].trigger.delay().and_then(Delay::code);
        self.time(&code.map(|code| name_of(&code.tokens)).unwrap_or_default(), transition)
    }

    fn finishes(&mut self, transition: TransitionId, _: &Interpreter<'_, Event>) -> bool {
        future_name(self.cast, self.member, transition) == self.finished_future
    }

    fn run(
        &mut self,
        block: Block<'_>,
        _: Cause<'_, Event, Term>,
        _: &Interpreter<'_, Event>,
    ) -> Effects<Event, Term> {
        self.effects_of(block)
    }

    fn hear(&mut self, happening: Happening<'_, Event, Term>, machine: &Interpreter<'_, Event>) {
        if self.failure.is_none() {
            self.tell(happening, machine.elapsed(StateId::ROOT));
        }
    }

    fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, Event>,
        machine: &Interpreter<'_, Event>,
    ) -> Reply<Term> {
        self.relay(state, request, machine)
    }

    fn has_given_up(&self) -> bool {
        self.failure.is_some()
    }
}
