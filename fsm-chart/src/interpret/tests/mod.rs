//! The rules that are easiest to get wrong, with the results worked out from the language.

mod children;
mod errors;
mod keep;
mod order;
mod placing;
mod work;

use super::{
    Block, Cause, Effects, Failure, Happening, Host, Interpreter, Origin, Outcome, Reply, Request,
    Role,
};
use crate::chart::{Chart, Choice, EventId, Pattern, StateId, TransitionId, Trigger};
use crate::code::{Code, Intrinsic, text};
use std::collections::HashMap;
use std::time::Duration;

type Machine<'a> = Interpreter<'a, EventId>;
type Why<'a> = Cause<'a, EventId, String>;

/// Writes down what a machine does. Code that ends in `name?` fails with that name. Otherwise the
/// first 12 conditions are true, unless they are `false`, and every computed duration is endless.
struct Diary<'a> {
    chart: &'a Chart,
    entries: Vec<String>,
    guards_asked: usize,
    /// The machines that can be run.
    machines: &'a [crate::Machine],
    /// By the child's name.
    children: HashMap<String, Machine<'a>>,
}

fn error_of(code: &Code) -> Option<String> {
    let text = text(&code.tokens);
    let name = text.split_once('?')?.0.rsplit(|it: char| !it.is_alphanumeric()).next();
    name.map(str::to_owned)
}

impl<'a> Diary<'a> {
    fn new(chart: &'a Chart) -> Self {
        Self {
            chart,
            entries: Vec::new(),
            guards_asked: 0,
            machines: &[],
            children: HashMap::new(),
        }
    }

    fn holds(&mut self, condition: &Code) -> Result<bool, String> {
        self.guards_asked += 1;
        let holds = self.guards_asked <= 12 && text(&condition.tokens) != "false";
        error_of(condition).map_or(Ok(holds), Err)
    }

    fn note<T>(&mut self, verdict: Result<T, Failure<String>>) -> Option<T> {
        let entry = |failure| match failure {
            Failure::Error(name) => format!("Err({name})"),
            Failure::Fault(fault) => format!("{fault:?}"),
        };
        verdict.map_err(|failure| self.entries.push(entry(failure))).ok()
    }
}

impl Host for Diary<'_> {
    type Event = EventId;
    type Error = String;

    fn variant(&self, event: &EventId) -> Option<EventId> {
        Some(*event)
    }

    fn matches(&mut self, _: TransitionId, _: &Pattern, _: &EventId) -> bool {
        true
    }

    fn catches(&mut self, id: TransitionId, error: &String) -> bool {
        ["_", error].contains(&self.chart[id].patterns_text().as_str())
    }

    fn guard(&mut self, id: TransitionId, _: Why<'_>, _: &Machine<'_>) -> Result<bool, String> {
        self.holds(self.chart[id].guard.as_ref().unwrap())
    }

    fn choose(
        &mut self,
        id: TransitionId,
        _: Why<'_>,
        _: &Machine<'_>,
    ) -> Result<TransitionId, String> {
        let Some(Choice::If { condition, .. }) = &self.chart[id].work.choice else { panic!() };
        Ok(TransitionId(id.0 + usize::from(!self.holds(condition)?)))
    }

    fn duration(&mut self, id: TransitionId, _: &Machine<'_>) -> Duration {
        self.entries.extend(self.chart[id].label.iter().map(|label| format!("length:{label}")));
        Duration::MAX
    }

    fn run(&mut self, block: Block<'_>, _: Why<'_>, _: &Machine<'_>) -> Effects<EventId, String> {
        let chart = self.chart;
        match block.role {
            Role::Try(_) => self.entries.push(format!("{}.try", chart[block.state].name)),
            Role::Frame(..) => self.entries.push(format!("{}.hook", chart[block.state].name)),
            Role::Enter | Role::Exit | Role::Do(_) => {}
        }
        let names = block.code.calls_of(Intrinsic::Raise).map(|call| call.subject().unwrap().0);
        let raised = names.filter_map(|name| chart.event_ids().find(|&id| chart[id] == name));
        let resets = chart.resets(block.state, block.code);
        Effects { raised: raised.collect(), resets, error: error_of(block.code) }
    }

    fn hear(&mut self, happening: Happening<'_, EventId, String>, _: &Machine<'_>) {
        let chart = self.chart;
        self.entries.extend(match happening {
            Happening::Enter(entry) if entry.is_resumed(chart) => {
                Some(format!("resume:{}", chart[entry.state].name))
            }
            Happening::PutAside(state) => Some(format!("aside:{}", chart[state].name)),
            Happening::Dropped(state) => Some(format!("drop:{}", chart[state].name)),
            Happening::Enter(entry) => Some(format!("+{}", chart[entry.state].name)),
            Happening::Place(entry) => Some(format!("={}", chart[entry.state].name)),
            Happening::Exit(state) => Some(format!("-{}", chart[state].name)),
            Happening::Transition(id) if matches!(chart[id].trigger, Trigger::Catch(_)) => {
                Some(format!("{}.catch", chart[chart[id].source].name))
            }
            Happening::Transition(id) if chart[id].targets.is_empty() => {
                Some(format!("{}.{}", chart[chart[id].source].name, chart[id].keyword()))
            }
            Happening::Offer(event, Origin::Kept) => Some(format!("again:{}", chart[*event])),
            Happening::Expired(event) => Some(format!("expired:{}", chart[*event])),
            _ => None,
        });
    }

    fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, EventId>,
        _: &Machine<'_>,
    ) -> Reply<String> {
        let (parent, field) = (self.chart, self.chart[state].child().unwrap());
        let mut machines = self.machines.iter();
        let crate::Machine { chart, plan, .. } =
            machines.find(|it| it.chart.name == field.ty.to_string()).unwrap();
        let request = match request {
            Request::Offer(event) => {
                Request::Offer(chart.event_ids().find(|&it| chart[it] == parent[event]).unwrap())
            }
            other => other,
        };
        let name = field.name.to_string();
        let mut child =
            self.children.remove(&name).unwrap_or_else(|| Machine::unstarted(chart, plan));
        self.chart = chart;
        let reply = child.serve(request, self);
        self.chart = parent;
        self.children.insert(name, child);
        reply
    }
}

fn read(source: &str) -> crate::Machine {
    read_all(source).remove(0)
}

fn read_all(source: &str) -> Vec<crate::Machine> {
    let read = crate::read(source.parse().unwrap());
    assert!(read.diagnostics.is_empty(), "{:?}", read.diagnostics);
    read.machines
}

/// Starts a machine and gives it events, phases, waits in milliseconds and `restart`. It tells what followed
/// the start, and the next deadline.
fn run(body: &str, script: &str) -> (String, Option<Duration>) {
    run_with("allow(all)", body, script)
}

fn run_with(options: &str, body: &str, script: &str) -> (String, Option<Duration>) {
    let Played { diary, deadline, .. } =
        play(&format!("#[fsm({options})] machine M {{ {body} }}"), script);
    (diary, deadline)
}

struct Played {
    diary: String,
    deadline: Option<Duration>,
    /// That of the last call, unless it failed.
    outcome: Option<Outcome>,
}

/// The same for the first of some machines, which may run the others.
fn play(source: &str, script: &str) -> Played {
    let machines = &read_all(source);
    let crate::Machine { chart, plan, .. } = &machines[0];
    let host = &mut Diary { machines, ..Diary::new(chart) };
    let mut machine = Interpreter::start(chart, plan, host).unwrap();
    host.entries.clear();
    let mut outcome = None;
    for word in script.split(' ') {
        let phase = chart.phases.iter().position(|it| it == word);
        let verdict = match (chart.event_ids().find(|&id| chart[id] == word), phase) {
            (Some(event), _) => machine.handle(event, host),
            (_, Some(phase)) => machine.phase(phase, Duration::ZERO, host),
            _ if word == "restart" => machine.restart(host).map(|()| Default::default()),
            _ => machine.update(Duration::from_millis(word.parse().unwrap()), host),
        };
        outcome = host.note(verdict);
        if outcome.is_some_and(|outcome| outcome.caught && outcome.handled) {
            host.entries.push("caught".to_owned());
        }
    }
    Played { diary: host.entries.join(" "), deadline: machine.next_deadline(), outcome }
}

fn millis(count: u64) -> Option<Duration> {
    Some(Duration::from_millis(count))
}
