//! Lists all that a miniature can do, by running the interpreter on every input from every state.

use super::miniature::{Miniature, PAYLOADS, Test};
use fsm_chart::Machine;
use fsm_chart::chart::{Chart, Choice, EventId, Pattern, StateId, TransitionId, Trigger};
use fsm_chart::code::{Code, Intrinsic, Runs, text};
use fsm_chart::interpret::{
    Block, Cause, Configuration, Effects, Failure, Happening, Host, Interpreter, Reply, Request,
};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

const LONGEST_SCRIPT: usize = 11;

/// A variant, and a payload.
type Event = (EventId, u8);
type Running<'a> = Interpreter<'a, Event>;

/// The real graph of a machine.
#[derive(Default)]
pub(super) struct Census {
    pub nodes: Vec<Node>,
    /// Whether some call can end in a fault.
    pub has_fault: bool,
    pub taken: HashSet<TransitionId>,
    /// Each state that was active while an event was kept, with that event.
    pub keepers: HashSet<(StateId, EventId)>,
}

pub(super) struct Node {
    pub configuration: Configuration,
    /// Whether it lies between calls, and not among the timers of an `update`.
    pub is_rest: bool,
    /// Where the machine settles on the ways from here, be it only in passing.
    pub passed: Vec<Configuration>,
    pub successors: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Input {
    Send(Event),
    Goto(StateId),
    /// The parts of an `update`, so that one of any length can be put together.
    Begin,
    Tick,
    Fire,
    ChildTimer,
    End,
}

/// Answers for the user's code. The free guards follow a script, and the unknowns a `world`.
struct Respondent<'a> {
    chart: &'a Chart,
    miniature: &'a Miniature,
    world: usize,
    script: Vec<bool>,
    read: usize,
    passed: Vec<Configuration>,
    calls: usize,
    census: Census,
    /// Whether a call has asked so much that its scripts would be too many.
    is_cut_short: bool,
}

/// The graph, unless it takes more than `most` calls.
pub(super) fn census(
    machine: &Machine,
    miniature: &Miniature,
    world: usize,
    most: usize,
) -> Option<Census> {
    let Machine { chart, plan, .. } = machine;
    let mut host = Respondent {
        chart,
        miniature,
        world,
        script: Vec::new(),
        read: 0,
        passed: Vec::new(),
        calls: 0,
        census: Census::default(),
        is_cut_short: false,
    };
    let mut nodes = Vec::new();
    let (mut states, mut ids) = (Vec::new(), HashMap::new());
    let mut find = |running: Running<'_>, is_rest: bool, nodes: &mut Vec<Node>| {
        let id = *ids.entry(key(&running, chart, is_rest)).or_insert(nodes.len());
        if id == nodes.len() {
            let configuration = running.configuration().clone();
            nodes.push(Node { configuration, is_rest, passed: Vec::new(), successors: Vec::new() });
        }
        id
    };
    let starts = host.every_way(&mut |host| Interpreter::start(chart, plan, host));
    for start in starts {
        if find(start.clone(), true, &mut nodes) == states.len() {
            states.push(start);
        }
    }
    let mut at = 0;
    while at < states.len() {
        let before = states[at].clone();
        for input in inputs(chart, &before, nodes[at].is_rest) {
            let results = host.every_way(&mut |host| apply(before.clone(), input, host));
            for after in results {
                let is_rest = matches!(input, Input::Send(_) | Input::Goto(_) | Input::End);
                let id = find(after.clone(), is_rest, &mut nodes);
                states.extend((id == states.len()).then_some(after));
                nodes[at].successors.push(id);
            }
        }
        nodes[at].passed = std::mem::take(&mut host.passed);
        at += 1;
        if host.calls > most || host.is_cut_short {
            return None;
        }
    }
    // Timers of no length that follow each other for ever are a fault too.
    let mut census = Census { nodes, ..host.census };
    census.has_fault |= census.leads_to(&|node| node.is_rest).contains(&false);
    Some(census)
}

impl Census {
    /// For each node, whether some way leads from it to a goal.
    pub fn leads_to(&self, is_goal: &dyn Fn(&Node) -> bool) -> Vec<bool> {
        let mut leads: Vec<_> = self.nodes.iter().map(is_goal).collect();
        loop {
            let known = leads.clone();
            for (at, node) in self.nodes.iter().enumerate().rev() {
                leads[at] |= node.successors.iter().any(|&next| leads[next]);
            }
            if leads == known {
                return leads;
            }
        }
    }
}

/// All that decides what a machine does next.
fn key(running: &Running, chart: &Chart, is_rest: bool) -> (Configuration, Vec<u128>) {
    let mut numbers = vec![u128::from(is_rest)];
    let aside = running.put_aside().flat_map(|(_, aside)| aside.timers());
    for (timer, left) in running.timers().chain(aside) {
        numbers.push((timer.0 as u128) << 8 | left.as_nanos());
    }
    for kept in running.kept() {
        let age = kept.age.as_nanos().min(2) << 8 | kept.limit.map_or(0, |it| it.as_nanos()) << 12;
        numbers.push(1 << 32 | age | (kept.event.0.0 as u128) << 4 | u128::from(kept.event.1));
    }
    let children = chart.runners().map(|it| running.child(it).is_some_and(|it| it.is_finished));
    numbers.extend(children.map(u128::from));
    (running.configuration().clone(), numbers)
}

fn inputs(chart: &Chart, running: &Running, is_rest: bool) -> Vec<Input> {
    let mut inputs = Vec::new();
    if is_rest {
        inputs.extend(
            [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)].map(|it| Input::Send((EventId(it.0), it.1))),
        );
        if chart.transitions.iter().any(|it| matches!(it.trigger, Trigger::Goto)) {
            let gotos = chart.transitions.iter().filter(|it| matches!(it.trigger, Trigger::Goto));
            inputs.extend(gotos.map(|it| Input::Goto(chart.anchor(it.targets[0].node))));
            inputs.push(Input::Goto(StateId::ROOT));
        }
        inputs.push(Input::Begin);
        return inputs;
    }
    let is_due = |(timer, left): (TransitionId, Duration)| {
        left.is_zero() && !matches!(chart[timer].trigger, Trigger::When(_))
    };
    inputs.extend(chart.runners().any(|it| running.is_in(it)).then_some(Input::ChildTimer));
    match running.timers().any(is_due) {
        true => inputs.push(Input::Fire),
        false => inputs.extend([Input::Tick, Input::End]),
    }
    inputs
}

fn apply<'a>(
    mut running: Running<'a>,
    input: Input,
    host: &mut Respondent,
) -> Result<Running<'a>, Failure<()>> {
    let requests = match input {
        Input::Send(event) => return running.handle(event, host).map(|_| running),
        Input::Goto(state) => return running.goto(state, host).map(|_| running),
        Input::Begin => Vec::new(),
        Input::Tick => vec![Request::Pass(Duration::from_nanos(1))],
        Input::Fire => vec![Request::Fire],
        Input::ChildTimer => vec![Request::Settle],
        Input::End => vec![Request::Poll, Request::Hooks(None, Duration::ZERO)],
    };
    for request in requests {
        running.serve(request, host).failure.map_or(Ok(()), Err)?;
        host.passed.push(running.configuration().clone());
    }
    Ok(running)
}

impl Respondent<'_> {
    /// The results of a call under every script.
    fn every_way<T>(
        &mut self,
        call: &mut dyn FnMut(&mut Self) -> Result<T, Failure<()>>,
    ) -> Vec<T> {
        let mut results = Vec::new();
        loop {
            (self.read, self.calls) = (0, self.calls + 1);
            match call(self) {
                Ok(result) => results.push(result),
                Err(failure) => self.census.has_fault |= failure != Failure::Error(()),
            }
            while self.script.last() == Some(&true) {
                self.script.pop();
            }
            match self.script.last_mut() {
                Some(answer) if !self.is_cut_short => *answer = true,
                _ => break,
            }
        }
        results
    }

    fn answer(&mut self) -> bool {
        if self.read == LONGEST_SCRIPT {
            self.is_cut_short = true;
            return false;
        } else if self.read == self.script.len() {
            self.script.push(false);
        }
        self.read += 1;
        self.script[self.read - 1]
    }

    fn holds(&mut self, guard: &Code, machine: &Running<'_>) -> Result<bool, ()> {
        let is_in = |state| machine.is_in(StateId(state));
        Ok(match self.miniature.tests[&text(&guard.tokens)] {
            Test::True => true,
            Test::Fallible if self.answer() => return Err(()),
            Test::Free | Test::Fallible => self.answer(),
            Test::Is(state, is_active) => is_in(state) == is_active,
            Test::IsAndFree(state) => is_in(state) && self.answer(),
            Test::IsOrFree(state) => is_in(state) || self.answer(),
        })
    }
}

impl Host for Respondent<'_> {
    type Event = Event;
    type Error = ();

    fn variant(&self, event: &Event) -> Option<EventId> {
        Some(event.0)
    }

    fn matches(&mut self, _: TransitionId, pattern: &Pattern, event: &Event) -> bool {
        PAYLOADS.iter().find(|it| it.0 == pattern.text()).unwrap().1.contains(&event.1)
    }

    fn catches(&mut self, _: TransitionId, _: &()) -> bool {
        true
    }

    fn guard(
        &mut self,
        it: TransitionId,
        _: Cause<'_, Event, ()>,
        machine: &Running<'_>,
    ) -> Result<bool, ()> {
        self.holds(self.chart[it].guard.as_ref().unwrap(), machine)
    }

    fn choose(
        &mut self,
        head: TransitionId,
        _: Cause<'_, Event, ()>,
        machine: &Running<'_>,
    ) -> Result<TransitionId, ()> {
        let Some(Choice::If { condition, .. }) = &self.chart[head].work.choice else {
            panic!("it is no `if`")
        };
        Ok(TransitionId(head.0 + usize::from(!self.holds(condition, machine)?)))
    }

    fn duration(&mut self, timer: TransitionId, _: &Running<'_>) -> Duration {
        Duration::from_nanos([1, 5, 2, 3][(self.world + self.world / 2 * timer.0) % 4])
    }

    fn run(
        &mut self,
        block: Block<'_>,
        _: Cause<'_, Event, ()>,
        _: &Running<'_>,
    ) -> Effects<Event, ()> {
        let mut effects = Effects::default();
        for call in &block.code.calls {
            let times = match call.runs {
                Runs::Once => 1,
                Runs::AtMostOnce => (self.world + self.world / 2 * block.state.0) % 2,
                Runs::Many => (self.world + self.world / 2 * block.state.0) % 3,
            };
            if call.intrinsic == Intrinsic::Raise {
                let name = call.subject().unwrap().0;
                let event = self.chart.event_ids().find(|&it| self.chart[it] == name).unwrap();
                effects.raised.extend(vec![(event, u8::from(call.payload().is_some())); times]);
            } else if times > 0 {
                effects.resets = self.chart.resets(block.state, block.code);
            }
        }
        effects.error = (block.code.flow.may_fail && self.answer()).then_some(());
        effects
    }

    /// A child takes events, finishes and fails as the script says.
    fn call_child(
        &mut self,
        state: StateId,
        request: Request<'_, Event>,
        machine: &Running<'_>,
    ) -> Reply<()> {
        let mut reply = Reply::default();
        if !matches!(request, Request::Start) {
            reply.standing = machine.child(state).unwrap_or_default();
        }
        if matches!(request, Request::Pass(_)) {
            return reply;
        }
        if !reply.standing.is_finished && !matches!(request, Request::Stop) {
            reply.standing.is_finished = self.answer();
            reply.outcome.handled = match request {
                Request::Offer(_) => self.answer(),
                _ => reply.standing.is_finished,
            };
        }
        let fails = self.chart.error.is_some() && self.answer();
        reply.failure = fails.then_some(Failure::Error(()));
        reply
    }

    fn hear(&mut self, happening: Happening<'_, Event, ()>, machine: &Running<'_>) {
        let configuration = machine.configuration();
        match happening {
            // The machine has settled whenever a `when` fires.
            Happening::Trigger(it) if matches!(self.chart[it].trigger, Trigger::When(_)) => {
                self.passed.push(configuration.clone());
            }
            Happening::Transition(it) => _ = self.census.taken.insert(it),
            Happening::Kept(event) => {
                self.census.keepers.extend(configuration.active().map(|state| (state, event.0)));
            }
            _ => {}
        }
    }
}
