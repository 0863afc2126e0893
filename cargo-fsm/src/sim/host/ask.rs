//! The values of unknowns: as they were set, as the user answers, or as a script takes them to be.

use super::StandIn;
use crate::error::{Error, Result};
use crate::sim::console::Input;
use crate::sim::forwarding::Repertoire;
use crate::sim::term::Term;
use crate::sim::unknowns::{Value, parse_duration, parse_subject, parse_truth};
use crate::sim::view;
use fsm_chart::chart::{TransitionId, Trigger};
use std::time::Duration;

impl StandIn<'_, '_> {
    /// What an unknown is set to, or was lately said to be.
    pub(super) fn given(&self, name: &str) -> Option<&Value> {
        self.answers.get(name).or(self.polled_answers.get(name)).or(self.values.get(name))
    }

    /// The value of an unknown that `transition` depends on.
    pub(super) fn truth(&mut self, name: &str, transition: TransitionId, aside: &str) -> bool {
        self.is_true(&self.qualify(name), Some((transition, aside)))
    }

    /// The same by its whole name, with the transition and remark that introduce a question.
    pub(super) fn is_true(&mut self, name: &str, occasion: Option<(TransitionId, &str)>) -> bool {
        if let Some(&Value::Truth(truth)) = self.given(name) {
            return truth;
        }
        if !self.console.can_answer() {
            self.miss(name, "is taken as false", "true");
            return false;
        }
        if let Some((transition, aside)) = occasion {
            self.introduce(transition, aside);
        }
        let question = format!("    is `{name}` true? [y/n/always/never] ");
        let reply = self.ask(&question, |reply| match reply {
            "always" | "a" | "never" => Ok((reply != "never", true)),
            _ => parse_truth(reply).map(|truth| (truth, false)).ok_or_else(|| {
                Error::new("answer `y` or `n` for now, or `always` or `never` to set it")
                    .help("Ctrl-C gives up the command")
            }),
        });
        let (truth, lasts) = reply.unwrap_or_default();
        self.remember(name, Value::Truth(truth), lasts, occasion.map(|(transition, _)| transition));
        truth
    }

    /// Finds out enough about what a `match` looks at to tell whether the first of these patterns
    /// takes it. The others are those that still might.
    pub(super) fn fits_first(&mut self, name: &str, patterns: &[Term], of: TransitionId) -> bool {
        let Some((first, others)) = patterns.split_first() else { return false };
        // To answer with a later pattern is to ask for its arm.
        let verdict = |value: &Value| {
            let value = value.term()?;
            first.takes(&value).or(others.iter().any(|it| it.text == value.text).then_some(false))
        };
        if let Some(fits) = self.given(name).and_then(verdict) {
            return fits;
        }
        if !self.console.can_answer() {
            if !self.missing.contains(name) {
                self.miss(name, "is taken to fit the last arm that it can", &first.text);
            }
            return false;
        }
        self.introduce(of, "");
        let mut texts: Vec<_> = patterns.iter().map(|it| it.text.as_str()).collect();
        texts.dedup();
        let reply = self.ask(&format!("    what is `{name}`? [{}] ", texts.join("/")), |reply| {
            let lasting = reply.strip_prefix("always ");
            let value = parse_subject(name, lasting.unwrap_or(reply), patterns)?;
            let fits = verdict(&value).ok_or_else(|| {
                Error::new(format!("only Rust could tell whether `{first}` takes `{value}`"))
                    .help("answer with one of the patterns; `always` before it sets it")
            })?;
            Ok((fits, value, lasting.is_some()))
        });
        let Some((fits, value, lasts)) = reply else { return true };
        self.remember(name, value, lasts, Some(of));
        fits
    }

    pub(super) fn time(&mut self, name: &str, transition: TransitionId) -> Duration {
        let name = &self.qualify(name);
        if let Some(&Value::Time(time)) = self.values.get(name) {
            return time;
        }
        if !self.console.can_answer() {
            self.miss(name, "is taken as endless", "1s");
            return Duration::MAX;
        }
        self.introduce(transition, "");
        self.ask(&format!("    how long is `{name}`? "), parse_duration).unwrap_or(Duration::MAX)
    }

    /// What `Into` makes of a forwarded event, unless it is left as one that the child never names.
    pub(super) fn conversion(&mut self, name: &str, repertoire: &Repertoire) -> Option<Term> {
        if let Some(event) = self.given(name).and_then(Value::term) {
            return Some(event);
        }
        if !self.console.can_answer() {
            let example = repertoire.names.first().map_or("Event", String::as_str);
            self.miss(name, "is taken as an event that the child does not name", example);
            return None;
        }
        let question = format!("    what is `{name}`? [{}] ", repertoire.names.join("/"));
        let (event, lasts) = self.ask(&question, |reply| {
            let lasting = reply.strip_prefix("always ");
            Ok((repertoire.read(lasting.unwrap_or(reply))?, lasting.is_some()))
        })?;
        self.remember(name, Value::Term(event.clone()), lasts, None);
        Some(event)
    }

    /// Says which transition the next question is about.
    fn introduce(&mut self, transition: TransitionId, aside: &str) {
        self.say(self.qualify(&view::undecided(self.chart, transition)) + aside);
    }

    /// Notes what was assumed in place of a value.
    pub(super) fn miss(&mut self, name: &str, assumption: &str, example: &str) {
        self.missing.insert(name.to_owned());
        self.transcript
            .note(format!("`{name}` {assumption}; `set {name} = {example}` changes that"));
    }

    fn remember(&mut self, name: &str, value: Value, lasts: bool, of: Option<TransitionId>) {
        self.answers.remove(name);
        self.polled_answers.remove(name);
        if lasts {
            self.values.insert(name.to_owned(), value);
        } else if of.is_some_and(|it| matches!(self.chart[it].trigger, Trigger::When(_))) {
            self.polled_answers.insert(name.to_owned(), value);
        } else {
            self.answers.insert(name.to_owned(), value);
        }
    }

    /// Asks until `read` accepts the reply. There is none if the user gives up.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Option<T> {
        while self.failure.is_none() {
            match self.transcript.flush(self.console).and_then(|()| self.console.read(question)) {
                Ok(Input::Line(reply)) => match read(&reply) {
                    Ok(value) => {
                        self.replies.push(reply);
                        return Some(value);
                    }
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
}
