//! The interpreter as a subject, with a host that acts out a random chart's snippets.

mod code;
mod host;

use crate::context::{Bump, Cx, Token};
use crate::opening::{Goal, Opening};
use crate::script::{Call, Script, Started, Subject, Verdict, View};
use fsm_chart::chart::{Chart, StateId};
use fsm_chart::interpret::{Flaw, Interpreter, Named, Outcome, Placement};
use fsm_random::{Sample, Signal, Snippet};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

type Machine<'a> = Interpreter<'a, Signal>;

/// How far a step has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    /// The first stage of a step and frame hooks run here.
    #[default]
    BetweenSteps,
    /// The `try` or the choice of an `after`. If it breaks off, the timer may be spent or still due.
    Firing,
    Exits,
    /// The blocks and arguments, and whether any so far was given a field to own.
    Actions {
        own_fields: bool,
    },
    Entries,
}

/// A random chart, compiled as far as the plan.
pub struct Model {
    pub compiled: fsm_chart::Machine,
    /// That in which user code last ran.
    pub stage: Cell<Stage>,
    /// Whether the first stage of a step was last begun for a kept event.
    pub offers_kept: Cell<bool>,
    /// Each with its text, less the spaces.
    snippets: Vec<(String, Snippet)>,
    /// The place in `snippets` of each piece of code met so far, since finding one is slow.
    places: RefCell<HashMap<*const (), usize>>,
}

impl Model {
    pub fn new(sample: &Sample) -> Self {
        let mut read = fsm_chart::read(sample.source.parse().expect("the source is tokens"));
        assert!(read.diagnostics.is_empty(), "{:#?}\n{}", read.diagnostics, sample.source);
        let snippets = sample.snippets.iter().map(|it| (squeeze(it), it.clone())).collect();
        let compiled = read.machines.remove(0);
        Self {
            compiled,
            stage: Cell::default(),
            offers_kept: Cell::default(),
            snippets,
            places: RefCell::default(),
        }
    }

    pub fn placement(&self, goals: &[Goal]) -> Result<Placement, Vec<Flaw>> {
        let named =
            |it: &Goal| Named { state: StateId(it.state), has_arguments: it.number.is_some() };
        let fsm_chart::Machine { chart, plan, .. } = &self.compiled;
        Placement::new(chart, plan, &Vec::from_iter(goals.iter().map(named)))
    }

    /// The opening's targets must be good.
    pub fn start(&self, opening: &Opening, cx: &mut Cx) -> Started<'_> {
        let fsm_chart::Machine { chart, plan, .. } = &self.compiled;
        let placement = self.placement(opening.goals()).expect("the targets are good");
        let mut fields =
            Fields { arguments: arguments(chart, opening.goals()), ..Fields::default() };
        let host = &mut Actor::new(self, cx, &mut fields);
        let machine = match opening {
            Opening::PlaceIn(_) => Interpreter::place_in(chart, plan, &placement, host),
            _ => Interpreter::start_in(chart, plan, &placement, host)?,
        };
        Ok(Box::new(Interpreted { model: self, machine, fields }))
    }

    /// A script that begins in any way that has good targets.
    pub fn script(&self, seed: u64, length: usize, sample: &Sample) -> Script {
        let mut dice = fastrand::Rng::with_seed(seed);
        loop {
            let opening = Opening::any(sample, &mut dice);
            if self.placement(opening.goals()).is_ok() {
                return self.improvise(seed, opening, length, sample);
            }
        }
    }

    pub fn improvise(&self, seed: u64, opening: Opening, length: usize, sample: &Sample) -> Script {
        Script::improvise(seed, opening, length, sample, |opening, cx| self.start(opening, cx))
    }

    /// The tokens must be the chart's own, since they are known again by their address.
    fn snippet(&self, tokens: &impl ToString) -> &Snippet {
        let find = || {
            let text = squeeze(tokens);
            self.snippets.iter().position(|it| it.0 == text).expect("all code is listed")
        };
        let address = std::ptr::from_ref(tokens).cast();
        &self.snippets[*self.places.borrow_mut().entry(address).or_insert_with(find)].1
    }
}

/// The values that the goals bring, by the name of the field that they fill.
fn arguments(chart: &Chart, goals: &[Goal]) -> HashMap<String, Box<dyn Bump>> {
    let mut arguments = HashMap::new();
    for &Goal { state, number } in goals {
        let numbers = number.into_iter().flat_map(|first| first..);
        for (field, number) in chart[StateId(state)].parameters().zip(numbers) {
            let is_counted = field.ty.to_string() == "Token";
            let value: Box<dyn Bump> =
                if is_counted { Box::new(Token::new(number)) } else { Box::new(number) };
            arguments.insert(field.name.to_string(), value);
        }
    }
    arguments
}

fn squeeze(text: &impl ToString) -> String {
    text.to_string().replace(char::is_whitespace, "")
}

#[derive(Default)]
struct Fields {
    by_name: HashMap<String, Box<dyn Bump>>,
    /// The step's exited states, whose fields last until it enters one.
    exited: Vec<StateId>,
    /// The values of the step's arguments, by the name of the field that they fill.
    arguments: HashMap<String, Box<dyn Bump>>,
}

struct Interpreted<'a> {
    model: &'a Model,
    machine: Machine<'a>,
    fields: Fields,
}

impl Subject for Interpreted<'_> {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let host = &mut Actor::new(self.model, cx, &mut self.fields);
        let verdict = match call {
            Call::Handle(signal) => self.machine.handle(signal, host),
            Call::Update(dt) => self.machine.update(dt, host),
            Call::Phase(phase, dt) => self.machine.phase(phase, dt, host),
            Call::Goto(place) => self.machine.goto(StateId(place), host),
            Call::Restart => self.machine.restart(host).map(|()| Outcome::default()),
        };
        Ok(verdict?)
    }

    fn stop(mut self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.machine.stop(&mut Actor::new(self.model, cx, &mut self.fields))?;
        Ok(Outcome::default())
    }

    fn view(&self) -> View {
        let (machine, chart) = (&self.machine, &self.model.compiled.chart);
        let timed = chart.state_ids().skip(1).filter(|_| chart.options.elapsed.is_some());
        View {
            ages: timed.map(|state| machine.is_in(state).then(|| machine.elapsed(state))).collect(),
            active: machine.configuration().active().skip(1).map(|state| state.0).collect(),
            leaves: machine.leaves().map(|state| state.0).collect(),
            is_finished: machine.is_finished(),
            next_deadline: machine.next_deadline(),
            timers: machine.timers().map(|(transition, left)| (transition.0, left)).collect(),
        }
    }
}

/// The host of one call.
struct Actor<'a> {
    model: &'a Model,
    cx: &'a mut Cx,
    fields: &'a mut Fields,
    variables: Vec<code::Bound>,
}

impl<'a> Actor<'a> {
    fn new(model: &'a Model, cx: &'a mut Cx, fields: &'a mut Fields) -> Self {
        Self { model, cx, fields, variables: Vec::new() }
    }

    fn chart(&self) -> &'a Chart {
        &self.model.compiled.chart
    }
}

fn first_leaf(machine: &Machine<'_>) -> usize {
    machine.leaves().next().expect("a machine at rest has an active leaf").0
}
