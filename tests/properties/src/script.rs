//! Calls to make on a machine, and the trace that they leave.

use crate::context::{Cx, Record, Token};
use crate::extras::{Lease, Mishap};
use crate::opening::Opening;
use fsm_chart::interpret::{self, Fault, Outcome};
use fsm_random::{Events, PHASES, Sample, Signal, VARIANTS};
use std::time::Duration;

pub type Verdict = Result<Outcome, Failure>;
pub type Started<'a> = Result<Box<dyn Subject + 'a>, Failure>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Fault(Fault),
    /// The interpreter has no fields, and so is never this.
    Poisoned,
    /// A `Mishap` of this number.
    Error(u32),
    BadTargets(fsm_core::BadTargets),
}

impl From<Mishap> for Failure {
    fn from(mishap: Mishap) -> Self {
        Self::Error(mishap.number())
    }
}

impl From<interpret::Failure<Mishap>> for Failure {
    fn from(failure: interpret::Failure<Mishap>) -> Self {
        match failure {
            interpret::Failure::Error(mishap) => mishap.into(),
            interpret::Failure::Fault(fault) => Self::Fault(fault),
        }
    }
}

/// A running machine, generated or interpreted.
pub trait Subject {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict;
    fn stop(self: Box<Self>, cx: &mut Cx) -> Verdict;
    fn view(&self) -> View;

    /// Replaces the machine by its own save, if it is one that does so.
    fn reload(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Handle(Signal),
    Update(Duration),
    Phase(usize, Duration),
    Goto(usize),
    Restart,
    Resume,
    Wait,
}

/// A machine as seen from outside. States are given by their place in written order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub active: Vec<usize>,
    pub leaves: Vec<usize>,
    pub is_finished: bool,
    pub next_deadline: Option<Duration>,
    /// The index of each running timer's transition, and the time that it has left.
    pub timers: Vec<(usize, Duration)>,
    /// With `#[fsm(elapsed)]`, what that says of each state.
    pub ages: Vec<Option<Duration>>,
    /// The machines that its active states run.
    pub children: Vec<View>,
}

/// What the start, one call or the stop did.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub log: Vec<Record>,
    pub verdict: Verdict,
    pub view: View,
    pub tokens: isize,
    pub leases: u64,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// Decides what the guards say.
    pub seed: u64,
    pub opening: Opening,
    pub calls: Vec<Call>,
}

impl Script {
    /// Chooses each call by what the machine is doing, to hit deadlines and not idle at the end.
    pub fn improvise<'a>(
        seed: u64,
        opening: Opening,
        length: usize,
        sample: &Sample,
        start: impl Fn(&Opening, &mut Cx) -> Started<'a>,
    ) -> Self {
        let (mut cx, mut dice) = (Cx::new(seed), fastrand::Rng::with_seed(!seed));
        let mut calls = Vec::new();
        if let Ok(mut machine) = start(&opening, &mut cx) {
            while calls.len() < length {
                if let Some(call) = any_call(sample, &machine.view(), &mut dice) {
                    // Scripts go on after a fault or an error, which leaves a machine usable.
                    let _ = machine.call(call, &mut cx);
                    calls.push(call);
                }
            }
        }
        Self { seed, opening, calls }
    }

    /// A row for the start, one for each call, and one for the stop.
    pub fn run<'a>(&self, start: impl Fn(&Opening, &mut Cx) -> Started<'a>) -> Vec<Row> {
        let mut cx = Cx::new(self.seed);
        match start(&self.opening, &mut cx) {
            Ok(machine) => self.go_on(machine, cx),
            Err(failure) => {
                // A start that ends in an error ends as a stop does.
                if let Failure::Error(_) = failure {
                    cx.log.iter_mut().for_each(Record::forget_tokens);
                }
                vec![row(&mut cx, Err(failure), View::default())]
            }
        }
    }

    /// The same, for a machine that is running already.
    pub fn go_on(&self, mut machine: Box<dyn Subject + '_>, mut cx: Cx) -> Vec<Row> {
        let mut rows = vec![row(&mut cx, Ok(Outcome::default()), machine.view())];
        for &call in &self.calls {
            // The language does not say at which point of a stop the fields are dropped.
            cx.counts_tokens = call != Call::Restart;
            let verdict = machine.call(call, &mut cx);
            rows.push(row(&mut cx, verdict, machine.view()));
        }
        cx.counts_tokens = false;
        let verdict = machine.stop(&mut cx);
        rows.push(row(&mut cx, verdict, View::default()));
        rows
    }

    /// Leaves out calls for as long as the script still fails.
    pub fn shrink(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        let mut at = self.calls.len();
        while at > 0 {
            at -= 1;
            let mut shorter = self.clone();
            shorter.calls.remove(at);
            if fails(&shorter) {
                at = shorter.calls.len();
                self = shorter;
            }
        }
        self
    }
}

fn row(cx: &mut Cx, verdict: Verdict, view: View) -> Row {
    Row {
        log: std::mem::take(&mut cx.log),
        verdict,
        view,
        tokens: Token::alive(),
        leases: Lease::alive(),
    }
}

/// A random call, unless the machine has no such method.
pub fn any_call(sample: &Sample, view: &View, dice: &mut fastrand::Rng) -> Option<Call> {
    let features = &sample.features;
    let mut below = |end: usize| dice.u64(..end as u64) as usize;
    let usual = Duration::from_millis([0, 5, 10, 10, 16, 20, 30, 110][below(8)]);
    let dt = match (below(12), view.next_deadline) {
        (0 | 1, Some(deadline)) if deadline.as_secs() == 0 => deadline,
        (2, Some(deadline)) if deadline.as_secs() == 0 => {
            deadline.saturating_sub(Duration::from_nanos(1))
        }
        _ => usual,
    };
    let variant = match below(10) {
        0 => below(VARIANTS.len()),
        _ => features.variants[below(features.variants.len())],
    };
    match below(100) {
        0..2 => Some(Call::Restart),
        2..25 if view.is_finished => Some(Call::Restart),
        30..50 if features.has_awaits() => Some(Call::Wait),
        2..55 => (features.events != Events::None)
            .then(|| Call::Handle(Signal { variant, payload: below(3) as u32 })),
        55..63 => sample.has_goto.then(|| Call::Goto(1 + below(features.states))),
        63..70 => features.phases.then(|| Call::Phase(below(PHASES.len()), dt)),
        70 => (!features.timers).then_some(Call::Update(Duration::MAX)),
        71..75 if features.extras.resume => Some(Call::Resume),
        _ => Some(Call::Update(dt)),
    }
}
