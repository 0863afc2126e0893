//! The interpreter as a subject, with a host that acts out a random chart's snippets.

mod children;
mod code;
mod feats;
mod host;
mod reasons;

pub use feats::{Feat, assert_achieved};

use crate::context::{Bump, Cx, Token};
use crate::inlining::Referee;
use crate::opening::{Goal, Opening};
use crate::script::{Call, Script, Started, Subject, Verdict, View};
use fsm_chart::chart::{Chart, StateId, TransitionId};
use fsm_chart::code::Code;
use fsm_chart::interpret::{Flaw, Interpreter, Named, Outcome, Placement};
use fsm_random::{Sample, Signal, Snippet, Statement};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};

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
    /// The machines that its states run.
    pub children: BTreeMap<StateId, Model>,
    /// The state whose child is being called, or was when the call broke off.
    pub calling: Cell<Option<StateId>>,
    /// Hears of all that it does.
    pub referee: Option<RefCell<Referee>>,
    feats: RefCell<Vec<Feat>>,
    /// The place in each state's name, and 0 for the body.
    state_places: Vec<usize>,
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
        let chart = &compiled.chart;
        let place = |state: StateId| chart[state].name.to_string()[1..].parse();
        let places = chart.state_ids().skip(1).map(|it| place(it).expect("it is named `Sn`"));
        Self {
            state_places: [0].into_iter().chain(places).collect(),
            children: chart
                .runners()
                .zip(sample.children.iter().map(|it| Self::new(&it.sample)))
                .collect(),
            calling: Cell::default(),
            referee: None,
            feats: RefCell::default(),
            compiled,
            stage: Cell::default(),
            offers_kept: Cell::default(),
            snippets,
            places: RefCell::default(),
        }
    }

    pub fn place(&self, state: StateId) -> usize {
        self.state_places[state.0]
    }

    pub fn state(&self, place: usize) -> StateId {
        StateId(self.state_places.iter().position(|&it| it == place).expect("it has that state"))
    }

    /// Its own chart, and those of all machines that run below it.
    pub fn charts(&self) -> Vec<&Chart> {
        let below = self.children.values().flat_map(Self::charts);
        [&self.compiled.chart].into_iter().chain(below).collect()
    }

    /// Each child that should be running in a view.
    pub fn to_run<'a>(&'a self, view: &'a View) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(|it| view.active.contains(&self.place(*it.0))).map(|it| it.1)
    }

    /// The same, with the view that there is of each.
    pub fn running<'a>(&'a self, view: &'a View) -> impl Iterator<Item = (&'a Self, &'a View)> {
        assert_eq!(self.to_run(view).count(), view.children.len(), "children in {view:?}");
        self.to_run(view).zip(&view.children)
    }

    pub fn placement(&self, goals: &[Goal]) -> Result<Placement, Vec<Flaw>> {
        let named =
            |it: &Goal| Named { state: self.state(it.state), has_arguments: it.number.is_some() };
        let fsm_chart::Machine { chart, plan, .. } = &self.compiled;
        Placement::new(chart, plan, &Vec::from_iter(goals.iter().map(named)))
    }

    /// The opening's targets must be good.
    pub fn start(&self, opening: &Opening, cx: &mut Cx) -> Started<'_> {
        let fsm_chart::Machine { chart, plan, .. } = &self.compiled;
        let placement = self.placement(opening.goals()).expect("the targets are good");
        let mut values = Values::new();
        let mut own = Own { arguments: arguments(self, opening.goals()), ..Own::default() };
        self.calling.set(None);
        let host = &mut Actor::new(self, cx, &mut values, &mut own);
        let machine = match opening {
            Opening::PlaceIn(_) => Interpreter::place_in(chart, plan, &placement, host),
            _ => Interpreter::start_in(chart, plan, &placement, host)
                .inspect_err(|_| host.tell_untold())?,
        };
        host.tell_untold();
        Ok(Box::new(Interpreted { model: self, machine, values, own }))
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

    fn view(&self, machine: &Machine<'_>, own: &Own<'_>) -> View {
        let chart = &self.compiled.chart;
        let timed = chart.state_ids().skip(1).filter(|_| chart.options.elapsed.is_some());
        let children = own.children.iter();
        View {
            ages: timed.map(|state| machine.is_in(state).then(|| machine.elapsed(state))).collect(),
            active: machine.configuration().active().skip(1).map(|it| self.place(it)).collect(),
            leaves: machine.leaves().map(|it| self.place(it)).collect(),
            is_finished: machine.is_finished(),
            next_deadline: machine.next_deadline(),
            timers: machine.timers().map(|(transition, left)| (transition.0, left)).collect(),
            children: children
                .map(|(at, it)| self.children[at].view(&it.machine, &it.own))
                .collect(),
        }
    }

    fn first_leaf(&self, machine: &Machine<'_>) -> usize {
        self.place(machine.leaves().next().expect("a machine at rest has an active leaf"))
    }

    /// The site of the note with which a block begins, if it does.
    pub fn first_site(&self, block: &Code) -> Option<usize> {
        match self.snippet(&block.tokens) {
            Snippet::Block(statements) => match statements.first()? {
                Statement::Note(note) => Some(note.site),
                _ => None,
            },
            _ => None,
        }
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
fn arguments(model: &Model, goals: &[Goal]) -> Values {
    let mut arguments = HashMap::new();
    for &Goal { state, number } in goals {
        let numbers = number.into_iter().flat_map(|first| first..);
        for (field, number) in model.compiled.chart[model.state(state)].parameters().zip(numbers) {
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

/// Fields by name. No two in a family share one, so a child finds those that it is lent.
type Values = HashMap<String, Box<dyn Bump>>;

/// What the host holds for one machine of a family.
#[derive(Default)]
pub struct Own<'m> {
    children: BTreeMap<StateId, children::Child<'m>>,
    /// The step's exited states, whose fields last until it enters one.
    exited: Vec<StateId>,
    /// Those of them whose fields a history keeps.
    put_aside: Vec<StateId>,
    /// The values of the step's arguments, by the name of the field that they fill.
    arguments: Values,
    reasons: reasons::Reasons,
}

struct Interpreted<'a> {
    model: &'a Model,
    machine: Machine<'a>,
    values: Values,
    own: Own<'a>,
}

impl Subject for Interpreted<'_> {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let host = &mut Actor::new(self.model, cx, &mut self.values, &mut self.own);
        let verdict = match call {
            Call::Handle(signal) => self.machine.handle(signal, host),
            Call::Update(dt) => self.machine.update(dt, host),
            Call::Phase(phase, dt) => self.machine.phase(phase, dt, host),
            Call::Goto(place) => self.machine.goto(self.model.state(place), host),
            Call::Resume => self.machine.resume(host),
            Call::Wait => self.machine.wait(host),
            Call::Restart => self.machine.restart(host).map(|()| Outcome::default()),
        };
        host.tell_untold();
        Ok(verdict?)
    }

    fn stop(mut self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.machine.stop(&mut Actor::new(self.model, cx, &mut self.values, &mut self.own))?;
        Ok(Outcome::default())
    }

    fn view(&self) -> View {
        self.model.view(&self.machine, &self.own)
    }
}

/// The host of one call of one machine.
struct Actor<'a, 'm> {
    model: &'m Model,
    cx: &'a mut Cx,
    values: &'a mut Values,
    own: &'a mut Own<'m>,
    variables: Vec<code::Bound>,
    /// What the future of each `await` would give.
    results: HashMap<TransitionId, u32>,
    /// Whether the context counted tokens before the step under way stopped a child.
    counted_tokens: Option<bool>,
}

impl<'a, 'm> Actor<'a, 'm> {
    fn new(model: &'m Model, cx: &'a mut Cx, values: &'a mut Values, own: &'a mut Own<'m>) -> Self {
        Self {
            model,
            cx,
            values,
            own,
            variables: Vec::new(),
            results: HashMap::new(),
            counted_tokens: None,
        }
    }

    fn chart(&self) -> &'m Chart {
        &self.model.compiled.chart
    }
}
