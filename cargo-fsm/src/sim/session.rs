//! A running machine, the commands that it is given, and the way back.

use super::command::{Change, Command, HELP};
use super::console::Console;
use super::history::History;
use super::moment::{Changed, Moment, Simulation};
use super::start::Start;
use super::unknowns::Values;
use super::view;
use crate::error::{Error, Result};
use crate::output;
use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::rc::Rc;

pub struct Session<'a> {
    pub console: Console,
    simulation: Simulation<'a>,
    history: History<Deed, Moment<'a>>,
    /// Each line is parsed once, since proc-macro2 keeps for good all the text that it is given.
    orders: HashMap<Rc<str>, Rc<Order>>,
}

/// A line that asks for a change.
struct Order {
    line: Rc<str>,
    change: Change,
}

/// All that it takes to make a change again.
struct Deed {
    order: Rc<Order>,
    replies: Box<[String]>,
}

impl<'a> Session<'a> {
    pub fn start(
        simulation: Simulation<'a>,
        start: Start,
        values: Values,
        mut console: Console,
    ) -> Result<Self> {
        let history = History::new(simulation.start(start, values, &mut console)?);
        let session = Self { console, simulation, history, orders: HashMap::new() };
        session.show()?;
        Ok(session)
    }

    /// It breaks if the line says to quit.
    pub fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        if let Some(order) = self.orders.get(line) {
            return self.carry_out(Rc::clone(order)).map(ControlFlow::Continue);
        }
        let Simulation { cast, unknowns } = self.simulation;
        match Command::parse(line, cast, unknowns)? {
            Command::Change(change) => {
                let order = Rc::new(Order { line: line.into(), change });
                self.orders.insert(Rc::clone(&order.line), Rc::clone(&order));
                self.carry_out(order)?;
            }
            Command::Undo => self.undo()?,
            Command::Values => output::print(&view::values(unknowns, &self.history.now().values))?,
            Command::Show => self.show()?,
            Command::Help => output::print(HELP)?,
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn carry_out(&mut self, order: Rc<Order>) -> Result<()> {
        let Changed { moment, replies, verdict } =
            self.simulation.apply(&order.change, self.history.now(), &mut self.console)?;
        self.history.push(Deed { order, replies: replies.into() }, moment);
        verdict.map_or(Ok(()), |verdict| self.show().and(verdict))
    }

    fn undo(&mut self) -> Result<()> {
        let undone = self.history.undo(|moment, Deed { order, replies }| {
            let mut console = Console::Repetition(VecDeque::from(replies.to_vec()));
            Ok(self.simulation.apply(&order.change, moment, &mut console)?.moment)
        })?;
        let Deed { order, .. } = undone.ok_or_else(|| Error::new("there is nothing to undo"))?;
        output::print(&format!("  took back `{}`\n", order.line))?;
        self.show()
    }

    fn show(&self) -> Result<()> {
        output::print(&view::situation(self.simulation.cast, &self.history.now().family))
    }
}
