//! Acts out the snippets of a random chart.

use super::{Actor, Machine};
use crate::context::{Bump, Reading, Token};
use crate::extras::{Mishap, maybe, risk};
use crate::fuse::{self, Point};
use fsm_chart::chart::{Binder, Choice, StateId, TransitionId};
use fsm_chart::code::Code;
use fsm_chart::interpret::Effects;
use fsm_random::{
    Clause, Mould, Note, Offer, Read, Roll, Signal, Snippet, Statement, Test, Variable,
};
use std::time::Duration;

/// Where a piece of code runs.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub machine: &'a Machine<'a>,
    pub state: StateId,
    /// The head of the transition whose variables it sees.
    pub head: Option<TransitionId>,
    /// The number that the event or the error carries.
    pub payload: Option<u32>,
    pub dt: Duration,
}

impl<'a> Place<'a> {
    pub fn new(machine: &'a Machine<'a>, state: StateId) -> Self {
        Self { machine, state, head: None, payload: None, dt: Duration::ZERO }
    }
}

/// A variable of a transition. The last of a name hides the others.
pub struct Bound {
    head: Option<TransitionId>,
    name: String,
    number: u32,
}

impl<'m> Actor<'_, 'm> {
    pub fn value(&mut self, code: &Code, place: Place<'_>) -> Box<dyn Bump> {
        let (number, is_counted) = match self.model.snippet(&code.tokens) {
            Snippet::Value { note, is_counted } => (self.number(note, place), *is_counted),
            Snippet::Pass { name, is_counted } => (*self.variable(name, place), *is_counted),
            Snippet::Move(name) => return self.values.remove(name).expect("it is there"),
            other => panic!("{other:?} is no value"),
        };
        if is_counted { Box::new(Token::new(number)) } else { Box::new(number) }
    }

    pub fn block(&mut self, code: &Code, place: Place<'_>) -> Effects<Signal, Mishap> {
        let Snippet::Block(statements) = self.model.snippet(&code.tokens) else {
            panic!("no block")
        };
        let mut effects = Effects::default();
        effects.error = self.statements(statements, place, &mut effects).err();
        effects
    }

    fn statements(
        &mut self,
        statements: &[Statement],
        place: Place<'_>,
        effects: &mut Effects<Signal, Mishap>,
    ) -> Result<(), Mishap> {
        for statement in statements {
            match statement {
                Statement::Note(note) => _ = self.note(note, place),
                Statement::Bump(name) => self.values.get_mut(name).expect("in scope").bump(),
                Statement::Drop(name) => _ = self.values.remove(name),
                Statement::Raise(test, signal, _) => {
                    if test.as_ref().is_none_or(|test| self.test(test, place)) {
                        effects.raised.push(*signal);
                    }
                }
                Statement::Reset(test, label) => {
                    if test.as_ref().is_none_or(|test| self.test(test, place)) {
                        effects.resets.extend(self.chart().timer_labelled(place.state, label));
                    }
                }
                Statement::Return(test) if self.test(test, place) => break,
                Statement::Fail(test, note) if self.test(test, place) => {
                    return Err(Mishap::new(self.note(note, place)));
                }
                Statement::Return(_) | Statement::Fail(..) | Statement::Release(_) => {}
                Statement::Stir => self.cx.stir(),
                Statement::Pause => fuse::pass(Point::Await),
                Statement::Let(variable, roll) => {
                    let number = self.roll(roll, place)?;
                    self.bind(variable, number, place);
                }
                Statement::Take(variable) => {
                    self.bind(variable, place.payload.expect("a pattern bound it"), place);
                }
                Statement::Grow(name) => self.variable(name, place).bump(),
                Statement::Roll(roll) => _ = self.roll(roll, place)?,
            }
        }
        Ok(())
    }

    /// What a condition binds stays only if it holds.
    pub fn holds(&mut self, condition: &Code, place: Place<'_>) -> Result<bool, Mishap> {
        let clauses = match self.model.snippet(&condition.tokens) {
            Snippet::Guard(test) => return Ok(self.test(test, place)),
            Snippet::Chain(clauses) => clauses,
            other => panic!("{other:?} is no condition"),
        };
        let before = self.variables.len();
        for clause in clauses {
            let holds = match clause {
                Clause::Test(test) => self.test(test, place),
                Clause::Exists(offer) => self.offer(offer, place)?.is_some(),
                Clause::Let(variable, offer) => {
                    let offered = self.offer(offer, place)?;
                    offered.map(|number| self.bind(variable, number, place)).is_some()
                }
            };
            if !holds {
                self.variables.truncate(before);
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn decide(&mut self, choice: &Choice, place: Place<'_>) -> Result<TransitionId, Mishap> {
        let (scrutinee, arms) = match choice {
            Choice::Outcome(outcome) => return Ok(*outcome),
            Choice::If { condition, branches, .. } => {
                let branch = usize::from(!self.holds(condition, place)?);
                return self.decide(&branches[branch], place);
            }
            Choice::Match { scrutinee, arms } => (self.model.snippet(&scrutinee.tokens), arms),
        };
        let Snippet::Scrutinee(offer) = scrutinee else { panic!("{scrutinee:?} is no scrutinee") };
        let (offered, before) = (self.offer(offer, place)?, self.variables.len());
        for arm in arms {
            if self.fits(&arm.pattern, offered, place)
                && arm.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard, place))?
            {
                return self.decide(&arm.choice, place);
            }
            self.variables.truncate(before);
        }
        panic!("the last arm takes all")
    }

    pub fn mould(&self, pattern: &Binder) -> &'m Mould {
        match self.model.snippet(&pattern.tokens) {
            Snippet::Pattern(mould) => mould,
            other => panic!("{other:?} is no pattern"),
        }
    }

    fn fits(&mut self, pattern: &Binder, offered: Option<u32>, place: Place<'_>) -> bool {
        match self.mould(pattern) {
            Mould::Something(it) => offered.map(|number| self.bind(it, number, place)).is_some(),
            Mould::Nothing => offered.is_none(),
            Mould::Any => true,
            other => panic!("{other:?} is for errors"),
        }
    }

    fn bind(&mut self, variable: &Variable, number: u32, place: Place<'_>) {
        self.variables.push(Bound { head: place.head, name: variable.name.clone(), number });
    }

    fn variable(&mut self, name: &str, place: Place<'_>) -> &mut u32 {
        let found = self.variables.iter_mut().rfind(|it| it.head == place.head && it.name == name);
        &mut found.expect("it is in scope").number
    }

    fn offer(&mut self, offer: &Offer, place: Place<'_>) -> Result<Option<u32>, Mishap> {
        Ok(maybe(self.roll(&offer.roll, place)?, offer.percent))
    }

    fn roll(&mut self, roll: &Roll, place: Place<'_>) -> Result<u32, Mishap> {
        let number = self.note(&roll.note, place);
        if roll.escape.is_some() { risk(number) } else { Ok(number) }
    }

    fn test(&mut self, test: &Test, place: Place<'_>) -> bool {
        match *test {
            Test::Chance(ref note, percent) => self.note(note, place) as usize % 100 < percent,
            Test::Mood(mood, percent) => self.cx.mood(mood as u64) < percent,
            Test::IsIn(state) => place.machine.is_in(self.model.state(state)),
            Test::IsOut(state) => !place.machine.is_in(self.model.state(state)),
            Test::Older(millis) => place.machine.elapsed(place.state).as_millis() >= millis.into(),
            Test::Pause => {
                fuse::pass(Point::Await);
                true
            }
            Test::Both(ref tests) => tests.iter().all(|test| self.test(test, place)),
            Test::Either(ref tests) => tests.iter().any(|test| self.test(test, place)),
        }
    }

    pub fn number(&mut self, note: &Option<Note>, place: Place<'_>) -> u32 {
        note.as_ref().map_or(Snippet::CONSTANT, |note| self.note(note, place))
    }

    pub fn note(&mut self, note: &Note, place: Place<'_>) -> u32 {
        let reads = note.reads.iter().map(|read| match read {
            Read::Payload => place.payload.expect("a pattern bound it").read(),
            Read::Variable(name) => self.variable(name, place).read(),
            Read::Leases => 0,
            Read::Dt => place.dt.read(),
            Read::Field(name) => self.values[name].read(),
            Read::Elapsed => place.machine.elapsed(place.state).read(),
            Read::IsIn(state) => place.machine.is_in(self.model.state(*state)).read(),
            Read::Child(_) => {
                let child = &self.own.children[&place.state].machine;
                self.model.children[&place.state].first_leaf(child) as u64
            }
            Read::State => self.model.first_leaf(place.machine) as u64,
        });
        let reads = Vec::from_iter(reads);
        self.cx.note(note.site, &reads)
    }
}
