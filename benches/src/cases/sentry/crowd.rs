//! Many sentries, a frame at a time.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::slice::from_mut;
use std::time::Duration;

use super::{Agent, Body, World};
use crate::case::{Entrant, Side, Work};

const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Clone, Copy, PartialEq)]
pub enum Mix {
    /// Each agent has its own speed and age, so neighbours' states are unrelated.
    Mixed,
    /// The agents are alike, and change state in the same frame.
    InStep,
}

#[derive(Clone, Copy)]
pub struct Crowd {
    pub agents: usize,
    pub mix: Mix,
}

type UpdateAll<A> = fn(&mut [A], Duration, &mut [Body], &World);

impl Crowd {
    pub fn entrant<A: Agent>(self, side: Side, update_all: UpdateAll<A>) -> Entrant {
        let set_up = move || -> Box<dyn Work> {
            let world = World::new();
            let mut rng = fastrand::Rng::with_seed(1);
            let (agents, bodies) = (0..self.agents).map(|_| self.spawn(&mut rng, &world)).unzip();
            Box::new(Frames { agents, bodies, world, update_all, mix: self.mix })
        };
        Entrant { side, bytes: None, set_up: Box::new(set_up) }
    }

    fn spawn<A: Agent>(self, rng: &mut fastrand::Rng, world: &World) -> (A, Body) {
        let (mut body, age) = match self.mix {
            Mix::Mixed => (Body::random(rng), rng.u32(4..16)),
            Mix::InStep => (Body::typical(), 0),
        };
        let mut agent = A::start(&mut body, world);
        // Long frames age it quickly, but leave many a `when` due, which a few usual ones clear.
        let long_frames = (0..age).map(|_| Duration::from_micros(rng.u64(..1_000_000)));
        for dt in long_frames.chain([FRAME; 3]) {
            A::update_each(from_mut(&mut agent), dt, from_mut(&mut body), world);
        }
        (agent, body)
    }
}

struct Frames<A> {
    agents: Vec<A>,
    bodies: Vec<Body>,
    world: World,
    update_all: UpdateAll<A>,
    mix: Mix,
}

impl<A: Agent> Frames<A> {
    fn frame(&mut self, dt: Duration) {
        (self.update_all)(&mut self.agents, black_box(dt), &mut self.bodies, &self.world);
    }
}

impl<A: Agent> Work for Frames<A> {
    fn run(&mut self) {
        self.frame(FRAME);
    }

    fn digest(&mut self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let mut census = BTreeMap::<String, usize>::new();
        self.run();
        for agent in &self.agents {
            let state = agent.state_name();
            state.hash(&mut hasher);
            *census.entry(state).or_default() += 1;
        }
        let common = census.values().filter(|&&count| count > self.agents.len() / 10).count();
        let expected = if self.mix == Mix::Mixed { 4 } else { 1 };
        assert_eq!(common, expected, "the crowd is not what its title says: {census:?}");

        // The longest frame spans several timers, so a side that does not catch up is found out.
        for millis in [300, 900, 16, 7_000, 500, 1_100] {
            self.frame(Duration::from_millis(millis));
        }
        self.bodies.iter().for_each(|body| body.bits().hash(&mut hasher));
        hasher.finish()
    }
}
