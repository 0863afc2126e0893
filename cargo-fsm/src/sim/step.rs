//! What each step asks of the machine, and why it may fail.

use super::cast::{Cast, MemberId};
use super::command::Step;
use super::family::{self, Family, Running};
use super::host::StandIn;
use super::term::Term;
use super::view;
use crate::error::{Error, Result};
use fsm_chart::chart::{Node, StateId, Tick, Trigger, unraw};
use fsm_chart::interpret::{Failure, Fault, Request};
use fsm_chart::{Chart, Machine};
use std::collections::HashSet;
use std::time::Duration;

/// What a call of the machine gives.
type Called<T> = std::result::Result<T, Failure<Term>>;

/// Refuses a step that the machine's API would not have.
pub fn check(step: &Step, cast: &Cast<'_>, family: &Family<'_>) -> Result<()> {
    let chart = &cast.top().chart;
    match *step {
        Step::Wait(None) if view::next_deadline(&family.top).is_none() => {
            Err(Error::new("no timer is running").help("say how long, as in `wait 2s`"))
        }
        Step::Wait(Some(time)) | Step::Update(time)
            if chart.options.tick.is_some_and(|tick| tick.round(time) != time) =>
        {
            let tick = chart.options.tick.map(|tick| tick.times(1)).unwrap_or_default();
            Err(Error::new(format!("the machine cannot count {time:?} in its ticks of {tick:?}"))
                .help("give a whole number of ticks, that fits in a `u32`"))
        }
        Step::Goto(state) if !is_goto_target(chart, state) => {
            let name = unraw(&chart[state].name);
            Err(Error::new(format!("no `goto` item names `{name}`"))
                .help(format!("`goto {name};` in the machine lets its caller jump there")))
        }
        Step::Finish(seat) if !family.is_busy(seat) => {
            Err(Error::new(format!("`{}` is not running a machine now", cast.path(seat)))
                .help("`show` lists what can happen next"))
        }
        _ => Ok(()),
    }
}

pub fn run<'a>(
    step: &Step,
    machine: &'a Machine,
    running: &mut Running<'a>,
    host: &mut StandIn<'_, 'a>,
) -> Called<()> {
    match *step {
        Step::Start(ref start) => {
            // A start that fails leaves the old machine, which needs its children.
            let old = std::mem::take(host.children);
            *running = start.run(machine, host).inspect_err(|_| *host.children = old)?;
        }
        Step::Finish(seat) => {
            host.finishing = Some(seat);
            running.serve(Request::Settle, host).failure.map_or(Ok(()), Err)?;
        }
        Step::Await(ref future) => {
            host.finished_future = Some(future.clone());
            if !running.wait(host)?.handled {
                host.transcript.note(format!("no active state is waiting for `{future}`"));
            }
        }
        Step::Offer(ref event) => _ = running.handle(event.clone(), host)?,
        Step::Update(dt) => _ = running.update(dt, host)?,
        Step::Resume => _ = running.resume(host)?,
        Step::Phase(phase) => _ = running.phase(phase, Duration::ZERO, host)?,
        Step::Wait(time) => {
            let time = time.or_else(|| view::next_deadline(running)).unwrap_or_default();
            wait(time, machine.chart.options.tick, running, host)?;
        }
        Step::Goto(state) => {
            let name = unraw(&machine.chart[state].name);
            let was_there = running.is_in(state);
            if !running.goto(state, host)?.handled {
                host.transcript.note(format!("no active state allows `goto {name}`"));
            } else if was_there {
                host.transcript.note(format!("{name} is already active"));
            }
        }
    }
    Ok(())
}

/// Runs a frame at the beginning, at each deadline and at the end, and one more whenever the machine
/// moves. That is where a game with very short frames would poll to any effect.
fn wait<'a>(
    mut left: Duration,
    tick: Option<Tick>,
    running: &mut Running<'a>,
    host: &mut StandIn<'_, 'a>,
) -> Called<()> {
    let mut dt = Duration::ZERO;
    while host.failure.is_none() {
        let mut visited = HashSet::new();
        while running.update(std::mem::take(&mut dt), host)?.moved {
            let members = family::members(running, host.children);
            if !visited
                .insert(Vec::from_iter(members.map(|(id, it)| (id, it.configuration().clone()))))
            {
                host.transcript.note("the machine would go on moving in every frame".to_owned());
                break;
            }
        }
        if left.is_zero() {
            break;
        }
        let renewed = std::mem::take(&mut host.reset_by_frames);
        let half =
            |due: Duration| tick.map_or(due / 2, |tick| tick.round(due / 2).max(tick.times(1)));
        let deadlines = family::members(running, host.children).flat_map(|(member, it)| {
            let expiries = it.kept().iter().filter_map(|kept| kept.limit?.checked_sub(kept.age));
            // A timer that every frame resets must see another frame before it is due.
            let is_renewed = |timer| renewed.contains(&(member, timer));
            let timers = it.timers().map(|(it, due)| if is_renewed(it) { half(due) } else { due });
            Vec::from_iter(timers.chain(expiries))
        });
        dt = deadlines.filter(|due| !due.is_zero()).fold(left, Duration::min);
        left -= dt;
    }
    Ok(())
}

fn is_goto_target(chart: &Chart, state: StateId) -> bool {
    let gotos = chart.transitions.iter().filter(|it| matches!(it.trigger, Trigger::Goto));
    gotos.flat_map(|it| &it.targets).any(|target| target.node == Node::State(state))
}

pub fn explain(
    failure: Failure<Term>,
    cast: &Cast<'_>,
    of_child: Option<(MemberId, Fault)>,
) -> Error {
    let of_child = of_child.filter(|&(_, its)| matches!(failure, Failure::Fault(it) if it == its));
    let member = of_child.map_or(MemberId::TOP, |(child, _)| child);
    let chart = cast.chart(member);
    let place = cast[member].seat.map(|seat| format!("in `{}`, ", cast.child_title(seat)));
    let (cause, remedy) = match failure {
        Failure::Error(error) => {
            return Error::new(format!("starting returns the error {error}, and makes no machine"))
                .help("`catch` it, or leave the code that fails unset");
        }
        Failure::Fault(Fault::QueueFull) => (
            format!("more than {} raised events wait at once", chart.options.queue),
            "raise fewer, or make room with `#[fsm(queue = N)]`",
        ),
        Failure::Fault(Fault::Livelock) => (
            format!("it takes {} steps without coming to rest", chart.options.max_steps),
            "look for a cycle of `always`, `raise!` or zero-length timers, and at the guards' values",
        ),
    };
    Error::new(format!("the machine would panic here: {}{cause}", place.unwrap_or_default()))
        .help(remedy)
}
