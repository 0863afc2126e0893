//! The interpreter as a subject, with a host that acts out a random chart's snippets.

use crate::context::{Bump, Cx, Reading, Record, Token, wait};
use crate::fuse::{self, Point};
use crate::script::{Call, Failure, Started, Subject, Verdict, View};
use fsm_chart::chart::{
    self, Chart, EventId, Node, Pattern, StateId, Target, TransitionId, Trigger,
};
use fsm_chart::code::Code;
use fsm_chart::interpret::{
    self, Block, Cause, Effects, Entry, Happening, Host, Interpreter, Outcome, Role, Route,
};
use fsm_random::{Note, Read, Sample, Signal, Snippet, Statement, Test, VARIANTS};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

type Machine<'a> = Interpreter<'a, Signal>;

/// How far a step has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    /// Guards and frame hooks run here.
    #[default]
    BetweenSteps,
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
    /// Each with its text, less the spaces.
    snippets: Vec<(String, Snippet)>,
    /// The place in `snippets` of each piece of code met so far, since finding one is slow.
    places: RefCell<HashMap<*const Code, usize>>,
}

impl Model {
    pub fn new(sample: &Sample) -> Self {
        let mut read = fsm_chart::read(sample.source.parse().expect("the source is tokens"));
        assert!(read.diagnostics.is_empty(), "{:#?}\n{}", read.diagnostics, sample.source);
        let snippets = sample.snippets.iter().map(|it| (squeeze(it), it.clone())).collect();
        let compiled = read.machines.remove(0);
        Self { compiled, stage: Cell::default(), snippets, places: RefCell::default() }
    }

    pub fn start(&self, cx: &mut Cx) -> Started<'_> {
        let mut fields = Fields::default();
        let mut host = Actor { model: self, cx, fields: &mut fields };
        let machine = Interpreter::start(&self.compiled.chart, &self.compiled.plan, &mut host)
            .map_err(|interpret::Failure::Fault(it)| Failure::Fault(it))?;
        Ok(Box::new(Interpreted { model: self, machine, fields }))
    }

    fn snippet(&self, code: &Code) -> &Snippet {
        let find = || {
            let text = squeeze(&code.tokens);
            self.snippets.iter().position(|it| it.0 == text).expect("all code is listed")
        };
        &self.snippets[*self.places.borrow_mut().entry(code).or_insert_with(find)].1
    }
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
        let host = &mut Actor { model: self.model, cx, fields: &mut self.fields };
        let verdict = match call {
            Call::Handle(signal) => self.machine.handle(signal, host),
            Call::Update(dt) => self.machine.update(dt, host),
            Call::Phase(phase, dt) => self.machine.phase(phase, dt, host),
            Call::Goto(place) => self.machine.goto(StateId(place), host),
            Call::Restart => self.machine.restart(host).map(|()| Outcome::default()),
        };
        verdict.map_err(|interpret::Failure::Fault(it)| Failure::Fault(it))
    }

    fn stop(mut self: Box<Self>, cx: &mut Cx) {
        let Ok(()) =
            self.machine.stop(&mut Actor { model: self.model, cx, fields: &mut self.fields });
    }

    fn view(&self) -> View {
        let machine = &self.machine;
        View {
            active: machine.configuration().active().skip(1).map(|state| state.0).collect(),
            leaves: machine.leaves().map(|state| state.0).collect(),
            is_finished: machine.is_finished(),
            next_deadline: machine.next_deadline(),
            timers: machine.timers().map(|(transition, left)| (transition.0, left)).collect(),
        }
    }
}

/// Where a piece of code runs.
#[derive(Clone, Copy)]
struct Place<'a> {
    machine: &'a Machine<'a>,
    state: StateId,
    event: Option<&'a Signal>,
    dt: Duration,
}

impl<'a> Place<'a> {
    fn new(machine: &'a Machine<'a>, state: StateId) -> Self {
        Self { machine, state, event: None, dt: Duration::ZERO }
    }
}

struct Actor<'a> {
    model: &'a Model,
    cx: &'a mut Cx,
    fields: &'a mut Fields,
}

impl Host for Actor<'_> {
    type Event = Signal;
    type Error = Infallible;

    fn variant(&self, event: &Signal) -> Option<EventId> {
        self.chart().event_ids().find(|&id| self.chart()[id] == VARIANTS[event.variant])
    }

    /// A random chart's pattern holds at most one digit, which the payload must equal.
    fn matches(&mut self, _: TransitionId, pattern: &Pattern, event: &Signal) -> bool {
        let wanted = pattern.text().chars().find_map(|letter| letter.to_digit(10));
        wanted.is_none_or(|wanted| wanted == event.payload)
    }

    fn catches(&mut self, _: TransitionId, error: &Infallible) -> bool {
        match *error {}
    }

    fn choose(
        &mut self,
        _: TransitionId,
        _: Cause<'_, Signal, Infallible>,
        _: &Machine<'_>,
    ) -> Result<TransitionId, Infallible> {
        unreachable!("random charts have no choices")
    }

    fn run(
        &mut self,
        block: Block<'_>,
        cause: Cause<'_, Signal, Infallible>,
        machine: &Machine<'_>,
    ) -> Effects<Signal, Infallible> {
        let mut place = Place { event: event_of(cause), ..Place::new(machine, block.state) };
        if let Role::Frame(_, dt) = block.role {
            self.model.stage.set(Stage::BetweenSteps);
            place.dt = dt;
        }
        Effects { raised: self.blocks([block.code], place), ..Effects::default() }
    }

    fn guard(
        &mut self,
        id: TransitionId,
        cause: Cause<'_, Signal, Infallible>,
        machine: &Machine<'_>,
    ) -> Result<bool, Infallible> {
        let transition = &self.chart()[id];
        self.model.stage.set(Stage::BetweenSteps);
        match transition.guard.as_ref().map(|code| self.model.snippet(code)) {
            Some(Snippet::Guard(test)) => Ok(self.test(
                test,
                Place { event: event_of(cause), ..Place::new(machine, transition.source) },
            )),
            other => panic!("{other:?} is no guard"),
        }
    }

    fn duration(&mut self, id: TransitionId, machine: &Machine<'_>) -> Duration {
        let transition = &self.chart()[id];
        if matches!(transition.trigger, Trigger::When(_) | Trigger::Defer(..)) {
            self.model.stage.set(Stage::BetweenSteps);
        }
        let code = transition.trigger.delay().and_then(chart::Delay::code);
        match code.map(|code| self.model.snippet(code)) {
            Some(Snippet::Wait(note)) => {
                wait(self.number(note, Place::new(machine, transition.source)))
            }
            other => panic!("{other:?} is no duration"),
        }
    }

    fn hear(&mut self, happening: Happening<'_, Signal, Infallible>, machine: &Machine<'_>) {
        let chart = self.chart();
        self.model.stage.set(self.stage_of(&happening));
        match happening {
            Happening::Enter(entry) => {
                let place = Place::new(machine, entry.state);
                self.fill_fields(entry, place);
                self.hook((entry.state != StateId::ROOT).then_some(Record::Entered(entry.state.0)));
            }
            Happening::Exited(state) => {
                self.hook((state != StateId::ROOT).then_some(Record::Exited(state.0)));
                self.fields.exited.push(state);
            }
            Happening::Transition(id) => self.hook(Some(Record::Taken { transition: id.0 })),
            Happening::Arguments(id, cause) => {
                let place =
                    Place { event: event_of(cause), ..Place::new(machine, chart[id].source) };
                self.pass_arguments(&chart[id].targets, place);
            }
            Happening::Trigger(id) => {
                self.hook(Some(Record::Triggered { keyword: chart[id].trigger.keyword().into() }));
            }
            Happening::Unhandled(event) => self.unhandled(event, false, machine),
            Happening::Refused(event) => self.unhandled(event, true, machine),
            Happening::Time(time) if chart.hooks.is_some() => self.cx.pass(time),
            _ => {}
        }
    }
}

impl<'a> Actor<'a> {
    fn chart(&self) -> &'a Chart {
        &self.model.compiled.chart
    }

    fn hook(&mut self, record: Option<Record>) {
        if let Some(record) = record.filter(|_| self.chart().hooks.is_some()) {
            self.cx.record(record);
        }
    }

    fn stage_of(&self, happening: &Happening<'_, Signal, Infallible>) -> Stage {
        match *happening {
            Happening::Trigger(_) | Happening::Exit(_) | Happening::Exited(_) => Stage::Exits,
            Happening::Transition(id) | Happening::Arguments(id, _) => {
                let chart = self.chart();
                let is_named = |field: &chart::Field| {
                    let name = field.name.to_string();
                    field.ty.to_string() == "Token"
                        && chart[id].actions().any(|code| code.mentions(&name))
                };
                let mut left = self.fields.exited.iter().flat_map(|&state| &chart[state].fields);
                let before = self.model.stage.get() == Stage::Actions { own_fields: true };
                Stage::Actions { own_fields: before || left.any(is_named) }
            }
            Happening::Enter(_) => Stage::Entries,
            _ => Stage::BetweenSteps,
        }
    }

    fn unhandled(&mut self, event: &Signal, refused: bool, machine: &Machine<'_>) {
        let event = self.variant(event).map(|id| self.chart()[id].to_string());
        self.hook(Some(Record::Unhandled { state: first_leaf(machine), event, refused }));
    }

    fn pass_arguments(&mut self, targets: &[Target], place: Place<'_>) {
        for target in targets {
            let fields = self.chart()[self.chart().anchor(target.node)].parameters();
            for (field, argument) in fields.zip(&target.arguments) {
                let value = self.value(argument, place);
                self.fields.arguments.insert(field.name.to_string(), value);
            }
        }
    }

    fn fill_fields(&mut self, Entry { state, route }: Entry, place: Place<'_>) {
        let chart = self.chart();
        for field in self.fields.exited.drain(..).flat_map(|exited| &chart[exited].fields) {
            self.fields.by_name.remove(&field.name.to_string());
        }
        let targets: &[Target] = match route {
            Route::Initial(outer) => &chart[outer].initial,
            Route::Default(history) => &chart[history].default,
            Route::Start | Route::Transition(_) | Route::Memory(_) => &[],
        };
        let named = targets.iter().filter(|target| target.node == Node::State(state));
        let mut arguments = named.flat_map(|target| &target.arguments);
        for field in &chart[state].fields {
            let name = field.name.to_string();
            let value = match field.default.as_ref().or_else(|| arguments.next()) {
                Some(code) => self.value(code, place),
                None => self.fields.arguments.remove(&name).expect("the transition passed it"),
            };
            self.fields.by_name.insert(name, value);
        }
    }

    fn value(&mut self, code: &Code, place: Place<'_>) -> Box<dyn Bump> {
        match self.model.snippet(code) {
            Snippet::Value { note, is_counted: true } => {
                Box::new(Token::new(self.number(note, place)))
            }
            Snippet::Value { note, is_counted: false } => Box::new(self.number(note, place)),
            Snippet::Move(name) => self.fields.by_name.remove(name).expect("the field is there"),
            other => panic!("{other:?} is no value"),
        }
    }

    fn blocks<'b>(
        &mut self,
        blocks: impl IntoIterator<Item = &'b Code>,
        place: Place<'_>,
    ) -> Vec<Signal> {
        let mut raised = Vec::new();
        for block in blocks {
            match self.model.snippet(block) {
                Snippet::Block(statements) => self.block(statements, place, &mut raised),
                other => panic!("{other:?} is no block"),
            }
        }
        raised
    }

    fn block(&mut self, statements: &[Statement], place: Place<'_>, raised: &mut Vec<Signal>) {
        for statement in statements {
            match statement {
                Statement::Note(note) => _ = self.note(note, place),
                Statement::Bump(name) => {
                    self.fields.by_name.get_mut(name).expect("in scope").bump()
                }
                Statement::Drop(name) => _ = self.fields.by_name.remove(name),
                Statement::Raise(test, signal, _) => {
                    if test.as_ref().is_none_or(|test| self.test(test, place)) {
                        raised.push(*signal);
                    }
                }
                Statement::Return(test) if self.test(test, place) => return,
                Statement::Return(_) => {}
                Statement::Pause => fuse::pass(Point::Await),
            }
        }
    }

    fn test(&mut self, test: &Test, place: Place<'_>) -> bool {
        match *test {
            Test::Chance(ref note, percent) => self.note(note, place) as usize % 100 < percent,
            Test::IsIn(state) => place.machine.is_in(StateId(state)),
            Test::IsOut(state) => !place.machine.is_in(StateId(state)),
            Test::Older(millis) => place.machine.elapsed(place.state).as_millis() >= millis.into(),
            Test::Pause => {
                fuse::pass(Point::Await);
                true
            }
            Test::Both(ref tests) => tests.iter().all(|test| self.test(test, place)),
            Test::Either(ref tests) => tests.iter().any(|test| self.test(test, place)),
        }
    }

    fn number(&mut self, note: &Option<Note>, place: Place<'_>) -> u32 {
        note.as_ref().map_or(Snippet::CONSTANT, |note| self.note(note, place))
    }

    fn note(&mut self, note: &Note, place: Place<'_>) -> u32 {
        let reads = note.reads.iter().map(|read| match read {
            Read::Payload => place.event.expect("a pattern bound it").payload.read(),
            Read::Dt => place.dt.read(),
            Read::Field(name) => self.fields.by_name[name].read(),
            Read::Elapsed => place.machine.elapsed(place.state).read(),
            Read::IsIn(state) => place.machine.is_in(StateId(*state)).read(),
            Read::State => first_leaf(place.machine) as u64,
        });
        self.cx.note(note.site, &reads.collect::<Vec<_>>())
    }
}

fn event_of<'a>(cause: Cause<'a, Signal, Infallible>) -> Option<&'a Signal> {
    if let Cause::Event(event) = cause { Some(event) } else { None }
}

fn first_leaf(machine: &Machine<'_>) -> usize {
    machine.leaves().next().expect("a machine at rest has an active leaf").0
}
