//! The machine and the values between two commands, and what a change makes of them.

use super::cast::Cast;
use super::command::{Change, Step};
use super::console::Console;
use super::family::{Children, Family};
use super::host::StandIn;
use super::start::Start;
use super::step;
use super::unknowns::{Unknowns, Value, Values};
use crate::error::Result;
use fsm_chart::interpret::Failure;
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone)]
pub struct Moment<'a> {
    pub family: Family<'a>,
    pub values: Values,
    /// The latest step, if it had to do without values.
    guess: Option<Rc<Guess<'a>>>,
}

struct Guess<'a> {
    step: Step,
    before: Family<'a>,
    missing: BTreeSet<String>,
}

/// What a change came to.
pub struct Changed<'a> {
    pub moment: Moment<'a>,
    /// What the user answered on the way. With these, the change comes to the same again.
    pub replies: Vec<String>,
    /// How the step ended, if one was taken. One that ends in a fault still changes the machine.
    pub verdict: Option<Result<()>>,
}

/// What stays the same from one moment to the next.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    pub cast: &'a Cast<'a>,
    pub unknowns: &'a Unknowns,
}

impl<'a> Simulation<'a> {
    pub fn start(
        self,
        start: Start,
        mut values: Values,
        console: &mut Console,
    ) -> Result<Moment<'a>> {
        let mut children = Children::new();
        let mut host = StandIn::new(self.cast, &mut children, self.unknowns, &mut values, console);
        let started = start.run(self.cast.top(), &mut host);
        let started = started.map_err(|it| step::explain(it, self.cast, host.fault_of_child));
        let StandIn { missing, .. } = host.conclude()?;
        let family = Family { top: started?, children };
        let guess = Guess { step: Step::Start(start), before: family.clone(), missing };
        Ok(Moment { family, values, guess: Some(Rc::new(guess)) })
    }

    /// It fails, with nothing changed, if the step is refused or the user gives it up.
    pub fn apply(
        self,
        change: &Change,
        now: &Moment<'a>,
        console: &mut Console,
    ) -> Result<Changed<'a>> {
        let mut next = now.clone();
        match change {
            Change::Step(step) => {
                step::check(step, self.cast, &now.family)?;
                return self.take(step, &now.family, next, console);
            }
            Change::Set(name, value) => {
                next.values.insert(name.clone(), value.clone());
                console.print(&format!("  `{name}` is {value}\n"))?;
                if let Some(guess) = now.guess.as_ref().filter(|it| it.needed(name, value)) {
                    console.print("  the last step needed that, so it is taken again\n")?;
                    next.family = guess.before.clone();
                    return self.take(&guess.step, &guess.before, next, console);
                }
            }
            Change::Unset(name) => {
                next.values.remove(name);
                console.print(&format!("  `{name}` is not set\n"))?;
            }
        }
        Ok(Changed { moment: next, replies: Vec::new(), verdict: None })
    }

    /// Takes a step in `next`, whose machine is as `before`.
    fn take(
        self,
        step: &Step,
        before: &Family<'a>,
        mut next: Moment<'a>,
        console: &mut Console,
    ) -> Result<Changed<'a>> {
        let Family { top, children } = &mut next.family;
        let mut host = StandIn::new(self.cast, children, self.unknowns, &mut next.values, console);
        let verdict = match step::run(step, self.cast.top(), top, &mut host) {
            // The machine goes on, so that is a result like any other.
            Err(Failure::Error(error)) if !matches!(step, Step::Start(_)) => {
                host.say(format!("the error {error} is not caught, so the call returns it"));
                Ok(())
            }
            result => result,
        };
        let verdict = verdict.map_err(|it| step::explain(it, self.cast, host.fault_of_child));
        let StandIn { missing, replies, .. } = host.conclude()?;
        next.guess = (!missing.is_empty())
            .then(|| Rc::new(Guess { step: step.clone(), before: before.clone(), missing }));
        Ok(Changed { moment: next, replies, verdict: Some(verdict) })
    }
}

impl Guess<'_> {
    /// A script cannot set a value before the start, and learns that a state needs a duration only
    /// by entering it. In those two cases the step is taken again.
    fn needed(&self, name: &str, value: &Value) -> bool {
        self.missing.contains(name)
            && matches!((&self.step, value), (Step::Start(_), _) | (_, Value::Time(_)))
    }
}
