//! Runs a random chart in the interpreter, doing at random all that the checks must allow for.

use fastrand::Rng;
use fsm_chart::Machine;
use fsm_chart::chart::{Binder, Chart, Choice, EventId, Pattern, StateId, TransitionId, Trigger};
use fsm_chart::code::{self, Code, Intrinsic, text};
use fsm_chart::interpret::{
    Block, Cause, Configuration, Effects, Failure, Happening, Host, Interpreter, Reply, Request,
    Standing,
};
use fsm_random::{Clause, Mould, Snippet, Test};
use proc_macro2::TokenStream;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

/// What a machine did, over several runs.
#[derive(Default)]
pub(super) struct Runs {
    pub entered: BTreeSet<StateId>,
    pub taken: BTreeSet<TransitionId>,
    /// Where it settled before any call had ended in an error.
    pub settled: HashSet<Configuration>,
    /// The configurations that a call found and left.
    pub left: HashSet<Configuration>,
    /// The heads of leaves' transitions after which a frame still came to its end.
    pub outlived: BTreeSet<TransitionId>,
}

struct Gambler<'a> {
    chart: &'a Chart,
    /// The guards and patterns, by their text.
    snippets: HashMap<String, &'a Snippet>,
    rng: Rng,
    /// How often code that can fail does so in the run under way.
    percent_failing: u8,
    /// The heads of leaves' transitions that were taken in the run under way.
    recent: BTreeSet<TransitionId>,
    /// How each child machine was left.
    children: HashMap<StateId, Standing>,
    runs: Runs,
}

/// A variant, and a payload.
type Event = (EventId, u32);
/// The number of a `Mishap`.
type Error = u32;
type Running<'a> = Interpreter<'a, Event>;

pub(super) fn runs(machine: &Machine, snippets: &[Snippet], seed: u64) -> Runs {
    let is_read =
        |it: &&Snippet| matches!(it, Snippet::Guard(_) | Snippet::Chain(_) | Snippet::Pattern(_));
    let snippets = snippets.iter().filter(is_read);
    let mut gambler = Gambler {
        chart: &machine.chart,
        snippets: snippets.map(|it| (text(&it.to_string().parse().unwrap()), it)).collect(),
        rng: Rng::with_seed(seed),
        percent_failing: 0,
        recent: BTreeSet::new(),
        children: HashMap::new(),
        runs: Runs::default(),
    };
    for percent in [5, 15, 40, 15].repeat(if machine.chart.error.is_some() { 4 } else { 2 }) {
        gambler.percent_failing = percent;
        gambler.play(machine);
    }
    gambler.runs
}

impl<'a> Gambler<'a> {
    fn play(&mut self, machine: &Machine) {
        let (chart, plan) = (&machine.chart, &machine.plan);
        self.recent.clear();
        let Ok(mut running) = Interpreter::start(chart, plan, self) else { return };
        let mut has_failed = false;
        for _ in 0..25 {
            let before = running.configuration().clone();
            self.runs.settled.extend((!has_failed).then(|| before.clone()));
            let (dt, events) = (self.time(), chart.event_names.len());
            let outcome = match self.rng.u8(..8) {
                0..4 if events > 0 => {
                    running.handle((EventId(self.rng.usize(..events)), self.rng.u32(..3)), self)
                }
                4 => running.goto(StateId(self.rng.usize(1..chart.states.len())), self),
                5 if !chart.phases.is_empty() => running.phase(self.rng.usize(..2), dt, self),
                _ => {
                    let earlier = self.recent.clone();
                    running.update(dt, self).inspect(|_| self.runs.outlived.extend(earlier))
                }
            };
            // The checks say nothing of a machine after a fault. After an error, the lints do.
            match outcome {
                Err(Failure::Fault(_)) => return,
                Err(Failure::Error(_)) => has_failed = true,
                Ok(_) => {}
            }
            if *running.configuration() != before {
                self.runs.left.insert(before);
            }
        }
    }

    fn time(&mut self) -> Duration {
        Duration::from_millis([0, 1, 10, 40, 100, 300, 2000][self.rng.usize(..7)])
    }

    fn snippet(&self, tokens: &TokenStream) -> &'a Snippet {
        self.snippets[&text(tokens)]
    }

    fn risk(&mut self, code: &Code) -> Result<(), Error> {
        let fails = code.flow.may_fail && self.rng.u8(..100) < self.percent_failing;
        if fails { Err(self.rng.u32(..2 * Mould::SMALL)) } else { Ok(()) }
    }

    fn passes(&mut self, test: &Test, machine: &Running<'_>) -> bool {
        match test {
            Test::IsIn(state) => machine.is_in(StateId(*state)),
            Test::IsOut(state) => !machine.is_in(StateId(*state)),
            Test::Both(tests) => tests.iter().all(|test| self.passes(test, machine)),
            Test::Either(tests) => tests.iter().any(|test| self.passes(test, machine)),
            Test::Chance(..) | Test::Mood(..) | Test::Older(_) | Test::Pause => {
                self.rng.u8(..5) < 2
            }
        }
    }

    fn holds(&mut self, guard: &Code, machine: &Running<'_>) -> Result<bool, Error> {
        self.risk(guard)?;
        Ok(match self.snippet(&guard.tokens) {
            Snippet::Guard(test) => self.passes(test, machine),
            Snippet::Chain(clauses) => clauses.iter().all(|clause| match clause {
                Clause::Test(test) => self.passes(test, machine),
                Clause::Exists(_) | Clause::Let(..) => self.rng.u8(..4) > 0,
            }),
            other => panic!("`{other}` is no guard"),
        })
    }

    /// Whether a pattern fits an `Option` or an error with this number.
    fn fits(&self, pattern: &Binder, value: Option<u32>) -> bool {
        match self.snippet(&pattern.tokens) {
            Snippet::Pattern(Mould::Any | Mould::Whole { .. }) => true,
            Snippet::Pattern(Mould::Nothing) => value.is_none(),
            Snippet::Pattern(Mould::Something(_)) => value.is_some(),
            Snippet::Pattern(Mould::Mishaps { kinds, is_small, .. }) => value
                .is_some_and(|it| kinds.contains(&(it % 3)) && (!is_small || it < Mould::SMALL)),
            other => panic!("`{other}` is no pattern"),
        }
    }

    fn follow(&mut self, choice: &Choice, machine: &Running<'_>) -> Result<TransitionId, Error> {
        match choice {
            Choice::Outcome(outcome) => Ok(*outcome),
            Choice::If { condition, branches, .. } => {
                let branch = usize::from(!self.holds(condition, machine)?);
                self.follow(&branches[branch], machine)
            }
            Choice::Match { scrutinee, arms } => {
                self.risk(scrutinee)?;
                let value = self.rng.bool().then_some(0);
                for arm in arms {
                    if self.fits(&arm.pattern, value)
                        && arm.guard.as_ref().map_or(Ok(true), |it| self.holds(it, machine))?
                    {
                        return self.follow(&arm.choice, machine);
                    }
                }
                panic!("the arms are not exhaustive")
            }
        }
    }
}

impl Host for Gambler<'_> {
    type Event = Event;
    type Error = Error;

    fn variant(&self, event: &Event) -> Option<EventId> {
        Some(event.0)
    }

    fn matches(&mut self, _: TransitionId, pattern: &Pattern, event: &Event) -> bool {
        let number = pattern.text().chars().find_map(|it| it.to_digit(10));
        assert_eq!(number.is_none(), pattern.scan.is_irrefutable);
        number.is_none_or(|number| number == event.1)
    }

    fn catches(&mut self, it: TransitionId, error: &Error) -> bool {
        let Trigger::Catch(pattern) = &self.chart[it].trigger else { panic!("it is no `catch`") };
        self.fits(pattern, Some(*error))
    }

    fn guard(
        &mut self,
        it: TransitionId,
        _: Cause<'_, Event, Error>,
        machine: &Running<'_>,
    ) -> Result<bool, Error> {
        self.holds(self.chart[it].guard.as_ref().unwrap(), machine)
    }

    fn choose(
        &mut self,
        head: TransitionId,
        _: Cause<'_, Event, Error>,
        machine: &Running<'_>,
    ) -> Result<TransitionId, Error> {
        self.follow(self.chart[head].work.choice.as_ref().unwrap(), machine)
    }

    fn duration(&mut self, _: TransitionId, _: &Running<'_>) -> Duration {
        self.time()
    }

    /// A child takes events, finishes and fails at random, whenever it has a turn.
    fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, Event>,
        _: &Running<'_>,
    ) -> Reply<Error> {
        let mut reply = Reply::default();
        if !matches!(request, Request::Start) {
            reply.standing = self.children[&state];
        }
        let Reply { outcome, failure, standing } = &mut reply;
        if let Request::Pass(time) = request {
            standing.first_due = standing.first_due.map(|due| due - time);
        } else if !standing.is_finished || matches!(request, Request::Stop) {
            if matches!(request, Request::Start | Request::Fire) {
                standing.first_due = Some(self.time()).filter(|it| !it.is_zero());
            }
            if !matches!(request, Request::Stop) && self.rng.u8(..8) == 0 {
                *standing = Standing { is_finished: true, ..Standing::default() };
                (outcome.handled, outcome.moved) = (true, true);
            }
            outcome.handled |= matches!(request, Request::Offer(_)) && self.rng.bool();
            let fails = self.chart.error.is_some() && self.rng.u8(..200) < self.percent_failing;
            *failure = fails.then_some(Failure::Error(0));
        }
        self.children.insert(state, reply.standing);
        reply
    }

    fn hear(&mut self, happening: Happening<'_, Event, Error>, _: &Running<'_>) {
        let chart = self.chart;
        match happening {
            Happening::Enter(entry) => _ = self.runs.entered.insert(entry.state),
            Happening::Transition(it) => {
                self.runs.taken.insert(it);
                self.recent.extend(chart[chart[it].source].is_leaf().then_some(chart[it].head));
            }
            _ => {}
        }
    }

    fn run(
        &mut self,
        block: Block<'_>,
        _: Cause<'_, Event, Error>,
        _: &Running<'_>,
    ) -> Effects<Event, Error> {
        let chart = self.chart;
        let mut raised = Vec::new();
        for call in block.code.calls_of(Intrinsic::Raise) {
            let name = call.subject().unwrap().0;
            let event = chart.event_ids().find(|&event| chart[event] == name).unwrap();
            let times = match call.runs {
                code::Runs::Once => 1,
                code::Runs::AtMostOnce => self.rng.usize(..2),
                code::Runs::Many => [0, 0, 1, 2][self.rng.usize(..4)],
            };
            let literal = call.payload().filter(|_| call.has_constant_payload());
            let literal =
                literal.and_then(|it| it.to_string().chars().find_map(|it| it.to_digit(10)));
            for _ in 0..times {
                raised.push((event, literal.unwrap_or_else(|| self.rng.u32(..3))));
            }
        }
        let mut resets = chart.resets(block.state, block.code);
        resets.retain(|&timer| {
            let mut sure = block.code.calls.iter().filter(|it| it.runs == code::Runs::Once);
            sure.any(|it| it.label().is_some() && it.label() == chart[timer].label)
                || self.rng.bool()
        });
        Effects { raised, resets, error: self.risk(block.code).err() }
    }
}
