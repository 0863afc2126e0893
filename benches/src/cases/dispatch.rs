//! Feeds one machine a long list of events.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

use crate::case::{Entrant, Side, Work};

/// Too many for a branch predictor to learn, and few enough to stay in the cache.
pub const LENGTH: usize = 1 << 18;

/// The events of a machine that reads [`Order::Text`]: each byte is its own index.
pub const EVERY_BYTE: [u8; 256] = {
    let mut bytes = [0; 256];
    let mut index = 0;
    while index < bytes.len() {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};

/// One side's machine and its context.
pub trait Dispatch: 'static {
    type Event: Copy;

    /// The events, in the same order on every side.
    const EVENTS: &[Self::Event];

    /// The size of the machine without its context, if the case reports it.
    const BYTES: Option<usize> = None;

    fn start() -> Self;

    /// The measured loop. Each side has its own, next to its machine, so that the compiler
    /// inlines as it would in a user's module.
    fn feed(&mut self, events: &[Self::Event]);

    /// The active leaves and the context.
    fn snapshot(&self) -> String;
}

/// An order of events, as indices into [`Dispatch::EVENTS`].
#[derive(Clone, Copy)]
pub enum Order {
    /// Drawn from these, with a fixed seed.
    Random(&'static [usize]),
    /// These, over and over.
    Cycle(&'static [usize]),
    /// The bytes of lines drawn from these, with a fixed seed.
    Text(&'static [&'static str]),
}

impl Order {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random(_) | Self::Text(_) => "random",
            Self::Cycle(_) => "predictable",
        }
    }

    pub fn entrant<D: Dispatch>(self, side: Side) -> Entrant {
        let set_up = move || -> Box<dyn Work> {
            let events = self.indices().take(LENGTH).map(|index| D::EVENTS[index]).collect();
            Box::new(Feed { machine: D::start(), events })
        };
        Entrant { side, bytes: D::BYTES, set_up: Box::new(set_up) }
    }

    /// The order, without end.
    fn indices(self) -> Box<dyn Iterator<Item = usize>> {
        match self {
            Self::Random(choices) => Box::new(draws(choices)),
            Self::Cycle(cycle) => Box::new(cycle.iter().copied().cycle()),
            Self::Text(lines) => Box::new(draws(lines).flat_map(str::bytes).map(usize::from)),
        }
    }
}

fn draws<T: Copy>(choices: &[T]) -> impl Iterator<Item = T> {
    let mut rng = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || choices[rng.u32(..choices.len() as u32) as usize])
}

struct Feed<D: Dispatch> {
    machine: D,
    events: Vec<D::Event>,
}

impl<D: Dispatch> Work for Feed<D> {
    fn run(&mut self) {
        black_box(&mut self.machine).feed(black_box(&self.events));
    }

    fn digest(&mut self) -> u64 {
        // Machines that differ can end in the same state, so look after single events too.
        let mut hasher = DefaultHasher::new();
        for event in self.events.chunks(1).take(10_000) {
            self.machine.feed(event);
            self.machine.snapshot().hash(&mut hasher);
        }
        self.run();
        self.machine.snapshot().hash(&mut hasher);
        hasher.finish()
    }
}
