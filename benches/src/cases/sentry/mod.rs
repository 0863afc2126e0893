//! A sentry with a timer, a `when` and an `update` hook in each of four states: alone, and in crowds.

#[macro_use]
mod ours;

mod body;
#[cfg(feature = "peers")]
mod classes;
mod crowd;
mod hand;
mod mixed;
#[cfg(feature = "peers")]
mod statig;

use std::time::Duration;

use self::body::{Body, World};
use self::crowd::{Crowd, Mix};
use super::dispatch::{Dispatch, LENGTH, Order};
use super::twins;
use crate::case::{Case, Side, Target, Unit};

const LEFT_OUT: &str = "smlang and rust-fsm have no timers or per-frame code; hsmc has no guards, \
    and its timers do not catch up. statig has no timers either, and runs with a hand-written one.";

const FRAME_ORDER: Order = Order::Random(&[0, 1, 2, 3]);

pub fn cases() -> Vec<Case> {
    let crowds = [Mix::Mixed, Mix::InStep]
        .into_iter()
        .flat_map(|mix| [100_000, 1_000_000].map(|agents| crowd(Crowd { agents, mix })));
    [frame(), mixed_frame()].into_iter().chain(crowds).collect()
}

fn frame() -> Case {
    Case {
        name: "frame".into(),
        title: "One agent: a timer, a when and a hook".into(),
        unit: Unit::Update,
        size: LENGTH,
        counted: true,
        entrants: vec![
            FRAME_ORDER.entrant::<Alone<ours::alone::Sentry>>(Side::Fsm),
            FRAME_ORDER.entrant::<Alone<hand::Sentry>>(Side::Hand),
            #[cfg(feature = "peers")]
            FRAME_ORDER.entrant::<Alone<statig::Sentry>>(Side::Statig),
            #[cfg(feature = "peers")]
            FRAME_ORDER.entrant::<Alone<classes::Sentry>>(Side::Classes),
        ],
        left_out: LEFT_OUT,
        targets: vec![Target::Instructions(1.15)],
    }
}

fn mixed_frame() -> Case {
    let case = twins::case::<Alone<mixed::ours::Sentry>, Alone<mixed::hand::Sentry>>(
        "frame-mixed",
        "One agent: nested, with timers in some states",
        FRAME_ORDER,
        &[Target::Instructions(1.15)],
    );
    Case { unit: Unit::Update, ..case }
}

fn crowd(crowd: Crowd) -> Case {
    let huge = crowd.agents == 1_000_000;
    let (size, agents) = if huge { ("1m", "1,000,000") } else { ("100k", "100,000") };
    let (name, states, times) = match crowd.mix {
        Mix::Mixed => ("mixed", "mixed states", 2.0),
        Mix::InStep => ("same", "one state", 1.0),
    };
    let mut case = Case {
        name: format!("crowd-{name}-{size}"),
        title: format!("{agents} agents in {states}"),
        unit: Unit::Update,
        size: crowd.agents,
        // The count per agent does not depend on the size, and a million is slow under callgrind.
        counted: !huge,
        entrants: vec![
            crowd.entrant(Side::Fsm, ours::crowd::update_all),
            crowd.entrant(Side::FsmLoop, ours::looped::Sentry::update_each),
            crowd.entrant(Side::Hand, hand::Sentry::update_each),
            #[cfg(feature = "peers")]
            crowd.entrant(Side::Statig, statig::Sentry::update_each),
            #[cfg(feature = "peers")]
            crowd.entrant(Side::Classes, classes::Sentry::update_each),
        ],
        left_out: LEFT_OUT,
        targets: vec![Target::faster_than(Side::Hand, times)],
    };
    if huge && crowd.mix == Mix::Mixed {
        #[cfg(feature = "rayon")]
        case.entrants.extend([
            crowd.entrant(Side::FsmRayon, ours::crowd::par_update_all),
            crowd.entrant(Side::HandRayon, hand::par_update_each),
        ]);
        case.targets.push(Target::Speed { side: Side::FsmRayon, rival: Side::Fsm, times: 1.6 });
    }
    case
}

/// One side's sentry.
trait Agent: Sized + 'static {
    fn start(body: &mut Body, world: &World) -> Self;

    fn update(&mut self, dt: Duration, body: &mut Body, world: &World);

    fn state_name(&self) -> String;

    #[inline(never)]
    fn run_frames(&mut self, frames: &[Duration], body: &mut Body, world: &World) {
        for &dt in frames {
            self.update(dt, body, world);
        }
    }

    #[inline(never)]
    fn update_each(agents: &mut [Self], dt: Duration, bodies: &mut [Body], world: &World) {
        for (agent, body) in agents.iter_mut().zip(bodies) {
            agent.update(dt, body, world);
        }
    }
}

/// One sentry, whose "events" are frames of uneven length.
struct Alone<A>(A, Body, World);

impl<A: Agent> Dispatch for Alone<A> {
    type Event = Duration;
    const EVENTS: &[Duration] = &[
        Duration::from_micros(15_900),
        Duration::from_micros(16_667),
        Duration::from_micros(17_200),
        Duration::from_micros(20_000),
    ];

    fn start() -> Self {
        let (mut body, world) = (Body::typical(), World::new());
        Self(A::start(&mut body, &world), body, world)
    }

    fn feed(&mut self, frames: &[Duration]) {
        self.0.run_frames(frames, &mut self.1, &self.2);
    }

    fn snapshot(&self) -> String {
        format!("{} {:?}", self.0.state_name(), self.1)
    }
}
