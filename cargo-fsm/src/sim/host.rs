//! Stands in for a machine's Rust during one command, and tells what happens.

use super::console::{Console, Input};
use super::event::Event;
use super::guard::{Form, Guard, name_of};
use super::raises::raises;
use super::transcript::Transcript;
use super::unknowns::{Unknowns, Value, Values, parse_duration, parse_truth};
use super::{payload, view};
use crate::error::{Error, Result};
use crate::wording::printable;
use fsm_chart::Chart;
use fsm_chart::chart::{Delay, EventId, Pattern, StateId, TransitionId, Trigger, unraw};
use fsm_chart::code::{Code, Intrinsic};
use fsm_chart::interpret::{Block, Cause, Effects, Happening, Host, Interpreter, Origin, Role};
use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;
use std::time::Duration;

/// The most times that the clock may stop at a deadline in one command.
const MAX_TICKS: usize = 100_000;

pub struct StandIn<'a> {
    chart: &'a Chart,
    unknowns: &'a Unknowns,
    values: &'a mut Values,
    console: &'a mut Console,
    pub transcript: Transcript,
    /// The unknowns that a script had not set.
    pub missing: BTreeSet<String>,
    /// Why the command is given up.
    pub failure: Option<Error>,
    /// What the user has said since the last step, which may have changed it.
    answers: HashMap<String, bool>,
    /// What the user has said to a `when`, which is polled too often to ask each time.
    polled_answers: HashMap<String, bool>,
    /// The time, if it has moved since it was last told.
    untold_time: Option<Duration>,
    /// The transition that the step under way was announced by.
    step: Option<TransitionId>,
    ticks: usize,
}

impl<'a> StandIn<'a> {
    pub fn new(
        chart: &'a Chart,
        unknowns: &'a Unknowns,
        values: &'a mut Values,
        console: &'a mut Console,
    ) -> Self {
        Self {
            chart,
            unknowns,
            values,
            console,
            transcript: Transcript::default(),
            missing: BTreeSet::new(),
            failure: None,
            answers: HashMap::new(),
            polled_answers: HashMap::new(),
            untold_time: None,
            step: None,
            ticks: 0,
        }
    }

    fn say(&mut self, line: String) {
        if let Some(time) = self.untold_time.take() {
            self.transcript.say(format!("at {time:?}"));
        }
        self.transcript.say(line);
    }

    /// Asks until `read` accepts the reply. There is none if the user gives up.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Option<T> {
        while self.failure.is_none() {
            match self.transcript.flush().and_then(|()| self.console.read(question)) {
                Ok(Input::Line(reply)) => match read(&reply) {
                    Ok(value) => return Some(value),
                    Err(error) => _ = error.report(),
                },
                Ok(Input::Garbled | Input::Cancel | Input::End) => {
                    self.failure = Some(Error::new("there was no answer, so nothing happened"));
                }
                Err(error) => self.failure = Some(error),
            }
        }
        None
    }

    /// The value of an unknown that `transition` depends on.
    fn truth(&mut self, name: &str, transition: TransitionId, aside: &str) -> bool {
        if let Some(&Value::Truth(truth)) = self.values.get(name) {
            return truth;
        }
        if let Some(&truth) = self.answers.get(name).or(self.polled_answers.get(name)) {
            return truth;
        }
        if !self.console.is_terminal() {
            self.missing.insert(name.to_owned());
            let note = format!("`{name}` is taken as false; `set {name} = true` changes that");
            self.transcript.note(note);
            return false;
        }
        self.say(format!("{}{aside}", view::located(self.chart, transition)));
        let question = format!("    is `{name}` true? [y/n/always/never] ");
        let reply = self.ask(&question, |reply| match reply {
            "always" | "a" | "never" => Ok((reply != "never", true)),
            _ => parse_truth(reply).map(|truth| (truth, false)).ok_or_else(|| {
                Error::new("answer `y` or `n` for now, or `always` or `never` to set it")
                    .help("Ctrl-C gives up the command")
            }),
        });
        let (truth, lasts) = reply.unwrap_or_default();
        if lasts {
            self.values.insert(name.to_owned(), Value::Truth(truth));
        } else if matches!(self.chart[transition].trigger, Trigger::When(_)) {
            self.polled_answers.insert(name.to_owned(), truth);
        } else {
            self.answers.insert(name.to_owned(), truth);
        }
        truth
    }

    fn holds(&mut self, guard: &Guard, of: TransitionId, machine: &Interpreter<'_, Event>) -> bool {
        if let Some(&Value::Truth(truth)) = self.values.get(&guard.name) {
            return truth;
        }
        match &guard.form {
            Form::Constant(truth) => *truth,
            Form::In(state) => machine.is_in(*state),
            Form::Not(inner) => !self.holds(inner, of, machine),
            Form::And(sides) => sides.iter().all(|side| self.holds(side, of, machine)),
            Form::Or(sides) => sides.iter().any(|side| self.holds(side, of, machine)),
            Form::Opaque => {
                let transition = &self.chart[of];
                let is_timed = transition.guard.iter().any(|it| it.uses(Intrinsic::Elapsed));
                let aside = is_timed.then(|| {
                    format!(", where elapsed!() is {:?}", machine.elapsed(transition.source))
                });
                self.truth(&guard.name, of, &aside.unwrap_or_default())
            }
        }
    }

    /// The events that these blocks raise for certain, or are set to raise.
    fn raised_by<'c>(
        &mut self,
        blocks: impl IntoIterator<Item = &'c Code>,
        word: &str,
        state: StateId,
    ) -> Vec<Event> {
        let chart = self.chart;
        let mut raised = Vec::new();
        for raise in blocks.into_iter().flat_map(|block| raises(block, chart)) {
            let block = format!("the `{word}` block of {}", unraw(&chart[state].name));
            let (event, name) = (&raise.event, raise.name());
            match self.values.get(&name) {
                None if !raise.is_certain => self.transcript.note(format!(
                    "{block} might have raised {event}; `raise {}` offers it now",
                    event.name
                )),
                Some(Value::Truth(false)) if !raise.is_certain => {}
                _ => {
                    self.say(format!("  {block} raised {event}"));
                    raised.push(raise.event);
                }
            }
        }
        raised
    }

    fn tell(&mut self, happening: Happening<'_, Event, Infallible>, now: Duration) {
        let chart = self.chart;
        let name = |state: StateId| unraw(&chart[state].name);
        match happening {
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
                self.say(view::located(chart, first));
            }
            Happening::Exit(state) => {
                self.say(format!("  exit {}", name(state)));
            }
            Happening::Transition(transition) => {
                if self.step.take() != Some(transition) {
                    self.say(format!("  also {}", view::located(chart, transition)));
                }
            }
            Happening::Enter(entry) => {
                self.say(match entry.state {
                    StateId::ROOT => "start".to_owned(),
                    state => format!("  enter {}", name(state)),
                });
            }
            Happening::Error(_)
            | Happening::Exited(_)
            | Happening::Arguments(..)
            | Happening::Place(_)
            | Happening::Reset(_) => {}
            Happening::Kept(event) => self.say(format!("{event} is deferred")),
            Happening::Expired(event) => self.say(format!("{event} is dropped: its time is up")),
            Happening::Refused(event) => {
                self.say(format!("{event} is refused: no room to keep it"))
            }
            Happening::Unhandled(event) => self.say(format!("{event} is not handled")),
        }
    }
}

impl Host for StandIn<'_> {
    type Event = Event;
    type Error = Infallible;

    fn variant(&self, event: &Event) -> Option<EventId> {
        event.variant
    }

    fn matches(&mut self, transition: TransitionId, pattern: &Pattern, event: &Event) -> bool {
        let Some(expected) = &pattern.payload else { return true };
        payload::fits(expected, event.payload.as_ref()).unwrap_or_else(|| {
            self.truth(&printable(&pattern.text()), transition, &format!(", offered {event}"))
        })
    }

    fn catches(&mut self, _: TransitionId, error: &Infallible) -> bool {
        match *error {}
    }

    fn guard(
        &mut self,
        transition: TransitionId,
        _: Cause<'_, Event, Infallible>,
        machine: &Interpreter<'_, Event>,
    ) -> std::result::Result<bool, Infallible> {
        Ok(self
            .unknowns
            .guard(transition)
            .is_none_or(|guard| self.holds(guard, transition, machine)))
    }

    fn choose(
        &mut self,
        head: TransitionId,
        _: Cause<'_, Event, Infallible>,
        _: &Interpreter<'_, Event>,
    ) -> std::result::Result<TransitionId, Infallible> {
        Ok(head)
    }

    fn duration(&mut self, transition: TransitionId, _: &Interpreter<'_, Event>) -> Duration {
        let code = self.chart[transition].trigger.delay().and_then(Delay::code);
        let name = code.map(|code| name_of(&code.tokens)).unwrap_or_default();
        if let Some(&Value::Time(time)) = self.values.get(&name) {
            return time;
        }
        if !self.console.is_terminal() {
            let note = format!("`{name}` is taken as endless; `set {name} = 1s` changes that");
            self.transcript.note(note);
            self.missing.insert(name);
            return Duration::MAX;
        }
        self.say(view::located(self.chart, transition));
        self.ask(&format!("    how long is `{name}`? "), parse_duration).unwrap_or(Duration::MAX)
    }

    fn run(
        &mut self,
        block: Block<'_>,
        _: Cause<'_, Event, Infallible>,
        _: &Interpreter<'_, Event>,
    ) -> Effects<Event, Infallible> {
        let word = match block.role {
            Role::Enter => "enter".to_owned(),
            Role::Exit => "exit".to_owned(),
            Role::Frame(hook, _) => view::phase_name(self.chart, hook),
            Role::Try(_) => "try".to_owned(),
            Role::Do(_) => "do".to_owned(),
        };
        Effects { raised: self.raised_by([block.code], &word, block.state), ..Effects::default() }
    }

    fn hear(
        &mut self,
        happening: Happening<'_, Event, Infallible>,
        machine: &Interpreter<'_, Event>,
    ) {
        if self.failure.is_none() {
            self.tell(happening, machine.elapsed(StateId::ROOT));
        }
    }

    fn has_given_up(&self) -> bool {
        self.failure.is_some()
    }
}
