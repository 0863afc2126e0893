//! What a line of input asks for.

use super::cast::{Cast, MemberId, Seat};
use super::event::Event;
use super::forwarding;
use super::start::{Start, placement};
use super::unknowns::{Unknowns, Value, parse_duration};
use crate::error::{Error, Result};
use crate::suggest;
use crate::wording::printable;
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::text;
use std::collections::BTreeSet;
use std::time::Duration;

pub const HELP: &str = "\
Commands:
  EVENT             Offer an event, with a payload or without: Jump, Key('w')
  send EVENT        The same, for an event that is named like a command
  raise EVENT       The same, for an event that a block might have raised
  wait 2s           Let time pass, as if in many frames
  wait              Let time pass until the next timer is due
  update [16ms]     Run exactly one frame
  PHASE             Run a phase, such as fixed_update
  resume            Run the `resume` hooks, as after a load
  await FUTURE      Let a future that a state waits for finish, as in `await port.read()`
  goto STATE        Jump to a state that a `goto` item names
  finish STATE      Finish the machine that a state runs, if its source was not found
  set NAME = VALUE  Fix a guard (true, false), a computed duration (2s), what a `match`
                    looks at (Move::Jab), or the error that some code fails with (Timeout)
  unset NAME        Forget that value
  values            List what can be set; a number from the list serves as NAME
  show              Show the active states and what can happen next
  undo              Take back the last command
  restart           Start afresh, keeping the values
  start_in A, B     The same, in these states
  place_in A, B     The same, but run no hook and do not settle
  help              Show this list
  quit              Leave
";

const WORDS: &str =
    "send raise wait update goto set unset values show undo restart start_in place_in help quit";

pub enum Command {
    Change(Change),
    Values,
    Show,
    Undo,
    Help,
    Quit,
}

/// A command that `undo` can take back.
pub enum Change {
    Step(Step),
    Set(String, Value),
    Unset(String),
}

/// A command that runs the machine.
#[derive(Clone)]
pub enum Step {
    Start(Start),
    Offer(Event),
    /// For this long, or else until the next deadline.
    Wait(Option<Duration>),
    Update(Duration),
    Phase(usize),
    Resume,
    Goto(StateId),
    /// The box that this state runs finishes.
    Finish(Seat),
    /// The futures with this [`future_name`] finish.
    Await(String),
}

impl Command {
    fn step(step: Step) -> Self {
        Self::Change(Change::Step(step))
    }

    pub fn parse(line: &str, cast: &Cast<'_>, unknowns: &Unknowns) -> Result<Self> {
        let machine = cast.top();
        let chart = &machine.chart;
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let argument = |example: &str| match rest {
            "" => Err(Error::new(format!("`{word}` needs more"))
                .help(format!("write it like `{word} {example}`"))),
            _ => Ok(rest),
        };
        let alone = |command| match rest {
            "" => Ok(command),
            _ => Err(Error::new(format!("`{word}` takes nothing after it, but has `{rest}`"))),
        };
        let duration = || (!rest.is_empty()).then(|| parse_duration(rest)).transpose();
        let is_free = !own_words(cast).iter().any(|name| name == word);
        let states = || placement(argument("State")?, machine);
        Ok(match word {
            "send" | "raise" => Self::step(Step::Offer(event(argument("Event")?, cast, true)?)),
            "wait" => Self::step(Step::Wait(duration()?)),
            "update" => Self::step(Step::Update(duration()?.unwrap_or_default())),
            "await" => Self::step(Step::Await(future(argument("FUTURE")?, cast)?)),
            "goto" => Self::step(Step::Goto(state(argument("State")?, chart)?)),
            "set" => {
                let (name, value) = unknowns.assignment(argument("NAME = VALUE")?)?;
                Self::Change(Change::Set(name, value))
            }
            "unset" => Self::Change(Change::Unset(unknowns.named(argument("NAME")?)?.name.clone())),
            "values" => alone(Self::Values)?,
            "show" => alone(Self::Show)?,
            "undo" => alone(Self::Undo)?,
            "restart" => alone(Self::step(Step::Start(Start::initial(machine))))?,
            "start_in" if is_free => Self::step(Step::Start(Start::Enter(states()?))),
            "place_in" if is_free => Self::step(Step::Start(Start::Place(states()?))),
            "finish" if is_free => Self::step(Step::Finish(boxed(argument("State")?, cast)?)),
            "resume" if is_free && chart.is_resumable() => alone(Self::step(Step::Resume))?,
            "help" | "?" => Self::Help,
            "quit" => alone(Self::Quit)?,
            "exit" if !cast.events(MemberId::TOP).iter().any(|name| name == word) => {
                alone(Self::Quit)?
            }
            _ => match chart.phases.iter().position(|phase| unraw(phase) == word) {
                // A phase does not move the clock, so its `dt` changes nothing here.
                Some(phase) => duration().map(|_| Self::step(Step::Phase(phase)))?,
                None => Self::step(Step::Offer(event(line, cast, false)?)),
            },
        })
    }
}

/// Whole commands, for a terminal to complete.
pub fn vocabulary(cast: &Cast<'_>, unknowns: &Unknowns) -> Vec<String> {
    let (chart, events) = (&cast.top().chart, cast.events(MemberId::TOP).into_iter());
    let mut lines = first_words(cast);
    lines.extend(futures(cast).iter().map(|name| format!("await {name}")));
    lines.extend(cast.boxes().map(|seat| format!("finish {}", cast.path(seat))));
    lines.extend(events.flat_map(|event| [format!("send {event}"), format!("raise {event}")]));
    for state in state_names(chart) {
        lines.extend(["goto", "start_in", "place_in"].map(|word| format!("{word} {state}")));
    }
    for name in unknowns.names() {
        lines.extend([format!("set {name} = "), format!("unset {name}")]);
    }
    lines
}

fn first_words(cast: &Cast<'_>) -> Vec<String> {
    let commands = WORDS.split(' ').chain(cast.boxes().next().map(|_| "finish"));
    let commands = commands.chain(cast.top().chart.is_resumable().then_some("resume"));
    own_words(cast).into_iter().chain(commands.map(str::to_owned)).collect()
}

/// The machine's events and phases.
fn own_words(cast: &Cast<'_>) -> Vec<String> {
    cast.events(MemberId::TOP)
        .into_iter()
        .chain(cast.top().chart.phases.iter().map(unraw))
        .collect()
}

/// What the user types for the future of a transition, if it is an `await`.
pub fn future_name(cast: &Cast<'_>, member: MemberId, id: TransitionId) -> Option<String> {
    let future = &cast.chart(member)[id].trigger.awaited()?.future;
    Some(cast[member].qualify(&printable(&text(&future.tokens))))
}

fn futures(cast: &Cast<'_>) -> Vec<String> {
    let of_member = |member| {
        cast.chart(member).transition_ids().filter_map(move |id| future_name(cast, member, id))
    };
    Vec::from_iter(BTreeSet::from_iter(cast.ids().flat_map(of_member)))
}

fn future(typed: &str, cast: &Cast<'_>) -> Result<String> {
    let (futures, squeezed) = (futures(cast), |text: &str| text.replace(' ', ""));
    let found = futures.iter().find(|name| squeezed(name) == squeezed(typed));
    found.cloned().ok_or_else(|| suggest::unknown("future", typed, &futures))
}

/// The state with this path, which must run a box.
fn boxed(path: &str, cast: &Cast<'_>) -> Result<Seat> {
    cast.boxes().find(|&seat| cast.path(seat) == path).ok_or_else(|| {
        let paths: Vec<_> = cast.boxes().map(|seat| format!("`{}`", cast.path(seat))).collect();
        let help = match &paths[..] {
            [] => "a child whose source is read finishes by its own steps".to_owned(),
            _ => format!("the states that do are {}", paths.join(", ")),
        };
        Error::new(format!("`{path}` runs no machine whose source is missing")).help(help)
    })
}

fn state_names(chart: &Chart) -> Vec<String> {
    chart.states[1..].iter().map(|state| unraw(&state.name)).collect()
}

pub fn state(name: &str, chart: &Chart) -> Result<StateId> {
    let state = chart.state_named(name.trim_start_matches("r#"));
    state.ok_or_else(|| suggest::unknown("state", name, &state_names(chart)))
}

/// An enum declared elsewhere may have variants that the machine never names. To tell one from a
/// slip of the hand, it must be sent `explicitly`.
fn event(text: &str, cast: &Cast<'_>, explicitly: bool) -> Result<Event> {
    let chart = &cast.top().chart;
    let event = Event::parse(text).map(|event| event.known_to(chart));
    let name = event.as_ref().map_or(text, |event| &event.name);
    let name =
        name.split(|it: char| it.is_whitespace() || "({".contains(it)).next().unwrap_or(name);
    let events = cast.events(MemberId::TOP);
    let is_open = forwarding::is_open(chart);
    let unknown = suggest::unknown("event", name, &events);
    let error = if events.iter().any(|known| known == name) {
        Error::new(format!("cannot make out the event `{text}`")).help(format!(
            "write one event a line, like `{name}`, `{name}(3)` or `{name} {{ x: 3 }}`"
        ))
    } else if let Some(closest) = suggest::closest(name, &first_words(cast)) {
        unknown.help(format!("did you mean `{closest}`?"))
    } else if chart.state_named(name).is_some() {
        unknown.help(format!("`{name}` is a state; `show` lists what can happen next"))
    } else if is_open && event.is_some() {
        unknown.help(format!("no pattern names it; if the enum has it, write `send {name}`"))
    } else if events.is_empty() {
        unknown.help("this machine has no events; `help` lists the commands")
    } else {
        unknown
    };
    event.filter(|event| events.contains(&event.name) || is_open && explicitly).ok_or(error)
}
