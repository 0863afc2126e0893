//! The values of unknowns: as they were set, as the user answers, or as a script takes them to be.

use super::StandIn;
use crate::error::{Error, Result};
use crate::sim::console::Input;
use crate::sim::term::Term;
use crate::sim::unknowns::{Value, parse_duration, parse_subject, parse_truth};
use crate::sim::view;
use fsm_chart::chart::{TransitionId, Trigger};
use std::time::Duration;

impl StandIn<'_> {
    /// What an unknown is set to, or was lately said to be.
    pub(super) fn given(&self, name: &str) -> Option<&Value> {
        self.answers.get(name).or(self.polled_answers.get(name)).or(self.values.get(name))
    }

    /// The value of an unknown that `transition` depends on.
    pub(super) fn truth(&mut self, name: &str, transition: TransitionId, aside: &str) -> bool {
        if let Some(&Value::Truth(truth)) = self.given(name) {
            return truth;
        }
        if !self.console.is_terminal() {
            self.miss(name, "is taken as false", "true");
            return false;
        }
        self.say(format!("{}{aside}", view::undecided(self.chart, transition)));
        let question = format!("    is `{name}` true? [y/n/always/never] ");
        let reply = self.ask(&question, |reply| match reply {
            "always" | "a" | "never" => Ok((reply != "never", true)),
            _ => parse_truth(reply).map(|truth| (truth, false)).ok_or_else(|| {
                Error::new("answer `y` or `n` for now, or `always` or `never` to set it")
                    .help("Ctrl-C gives up the command")
            }),
        });
        let (truth, lasts) = reply.unwrap_or_default();
        self.remember(name, Value::Truth(truth), lasts, transition);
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
        if !self.console.is_terminal() {
            if !self.missing.contains(name) {
                self.miss(name, "is taken to fit the last arm that it can", &first.text);
            }
            return false;
        }
        self.say(view::undecided(self.chart, of));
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
        self.remember(name, value, lasts, of);
        fits
    }

    pub(super) fn time(&mut self, name: &str, transition: TransitionId) -> Duration {
        if let Some(&Value::Time(time)) = self.values.get(name) {
            return time;
        }
        if !self.console.is_terminal() {
            self.miss(name, "is taken as endless", "1s");
            return Duration::MAX;
        }
        self.say(view::undecided(self.chart, transition));
        self.ask(&format!("    how long is `{name}`? "), parse_duration).unwrap_or(Duration::MAX)
    }

    /// Notes what was assumed in place of a value.
    pub(super) fn miss(&mut self, name: &str, assumption: &str, example: &str) {
        self.missing.insert(name.to_owned());
        self.transcript
            .note(format!("`{name}` {assumption}; `set {name} = {example}` changes that"));
    }

    fn remember(&mut self, name: &str, value: Value, lasts: bool, transition: TransitionId) {
        self.answers.remove(name);
        self.polled_answers.remove(name);
        if lasts {
            self.values.insert(name.to_owned(), value);
        } else if matches!(self.chart[transition].trigger, Trigger::When(_)) {
            self.polled_answers.insert(name.to_owned(), value);
        } else {
            self.answers.insert(name.to_owned(), value);
        }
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
}
