//! `cargo fsm sim`: steps a machine on the shared interpreter, with the user in place of its Rust.

mod cast;
mod command;
mod console;
mod effects;
mod event;
mod family;
mod forwarding;
mod guard;
mod history;
mod host;
mod moment;
mod payload;
mod piece;
mod prospects;
mod query;
mod scope;
mod script;
mod session;
mod start;
mod step;
mod term;
mod transcript;
mod unknowns;
mod view;

use crate::error::{Error, Result, Status};
use crate::source::{Found, Selection};
use crate::{children, output};
use cast::Cast;
use console::{Console, Input};
use moment::Simulation;
use session::Session;
use start::Start;
use std::ops::ControlFlow;
use unknowns::{Unknowns, Values};

#[derive(clap::Args)]
#[command(after_help = command::HELP)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    beginning: Beginning,
}

#[derive(clap::Args)]
struct Beginning {
    /// Set a value before the start
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Start in these states, such as `Air,Reloading`
    #[arg(long, value_name = "STATES")]
    start_in: Option<String>,
    /// The same, but run no hook and do not settle
    #[arg(long, value_name = "STATES", conflicts_with = "start_in")]
    place_in: Option<String>,
}

pub fn run(Arguments { selection, beginning }: Arguments) -> Result<Status> {
    let (machines, mut status) = selection.load_with_children()?;
    let selected: Vec<_> = machines.iter().filter(|it| it.is_selected).collect();
    match outermost(&selected, &machines)[..] {
        [] => {}
        [only] => output::until_closed(simulate(only, &machines, &beginning, &mut status))?,
        _ => return Err(ambiguity(&selected)),
    }
    Ok(status)
}

/// Those that none of the others runs.
fn outermost<'a>(selected: &[&'a Found], all: &[Found]) -> Vec<&'a Found> {
    let mut outermost = selected.to_vec();
    for parent in selected {
        for child in parent.machine.chart.runners().filter_map(|it| children::find(all, parent, it))
        {
            outermost.retain(|&it| !std::ptr::eq(it, child));
        }
    }
    outermost
}

fn simulate(
    found: &Found,
    all: &[Found],
    beginning: &Beginning,
    status: &mut Status,
) -> Result<()> {
    let (Beginning { set, start_in, place_in }, machine) = (beginning, &found.machine);
    let chart = &machine.chart;
    let first = match (start_in, place_in) {
        (Some(states), _) => Start::Enter(start::placement(states, machine)?),
        (None, Some(states)) => Start::Place(start::placement(states, machine)?),
        (None, None) => Start::initial(machine),
    };
    let cast = Cast::new(found, all);
    let unknowns = Unknowns::new(&cast);
    let values = set.iter().map(|it| unknowns.assignment(it)).collect::<Result<Values>>()?;
    let console = Console::open(command::vocabulary(&cast, &unknowns))?;
    let hint = if console.is_terminal() { "; `help` lists the commands" } else { "" };
    output::print(&format!("{} at {}{hint}\n", found.path, found.file.place(chart.name.span())))?;
    let simulation = Simulation { cast: &cast, unknowns: &unknowns };
    let mut session = Session::start(simulation, first, values, console)?;
    converse(&mut session, status)
}

/// A line that fails is reported and the rest are read. In a script it also fails the process.
fn converse(session: &mut Session<'_>, status: &mut Status) -> Result<()> {
    loop {
        let done = match session.console.read_command()? {
            Input::Line(line) => session.obey(&line),
            Input::Garbled => Err(Error::new("this is not UTF-8").help("save the script as UTF-8")),
            Input::Cancel => continue,
            Input::End => return Ok(()),
        };
        match (done, session.console.line_number()) {
            (Ok(ControlFlow::Continue(())), _) => {}
            (Ok(ControlFlow::Break(())) | Err(Error::ClosedPipe), _) => return Ok(()),
            (Err(Error::Failed { message, help }), Some(number)) => {
                *status =
                    Error::Failed { message: format!("line {number}: {message}"), help }.report();
            }
            (Err(error), None) => {
                error.report();
            }
        }
    }
}

fn ambiguity(machines: &[&Found]) -> Error {
    let places = machines
        .iter()
        .map(|it| format!("\n{} at {}", it.path, it.file.place(it.machine.chart.name.span())));
    let choices: String = places.collect();
    Error::new(format!("{} machines were found, and `sim` runs one", machines.len()))
        .help(format!("pick one with `--machine NAME`, or name its file:{choices}"))
}
