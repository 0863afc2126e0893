//! The stunned state holds the one that it has interrupted.

use std::time::Duration;

use super::{INPUTS, Input, Sense, Tally};

#[derive(Clone, Copy)]
enum Task {
    Patrol,
    Chase { prey: u32, nanos_left: u64 },
}

#[derive(Clone, Copy)]
enum Hunter {
    Awake(Task),
    Stunned(Task),
}

impl Hunter {
    fn start(_: &mut Tally) -> Self {
        Self::Awake(Task::Patrol)
    }

    #[inline]
    fn handle(&mut self, sense: Sense) {
        match (*self, sense) {
            (Self::Awake(Task::Patrol), Sense::Spot(prey)) => {
                *self = Self::Awake(Task::Chase { prey, nanos_left: 1_000_000_000 });
            }
            (Self::Awake(task), Sense::Stun) => *self = Self::Stunned(task),
            (Self::Stunned(task), Sense::Recover) => *self = Self::Awake(task),
            _ => {}
        }
    }

    #[inline]
    fn update(&mut self, dt: Duration, tally: &mut Tally) {
        let Self::Awake(Task::Chase { prey, nanos_left }) = self else { return };
        let nanos = u64::try_from(dt.as_nanos()).unwrap_or(u64::MAX);
        if *nanos_left > nanos {
            *nanos_left -= nanos;
            tally.steps = tally.steps.wrapping_add(*prey);
        } else {
            tally.escapes += 1;
            *self = Self::Awake(Task::Patrol);
        }
    }

    fn next_deadline(&self) -> Option<Duration> {
        let Self::Awake(Task::Chase { nanos_left, .. }) = *self else { return None };
        Some(Duration::from_nanos(nanos_left))
    }
}

bench! {
    machine: Hunter,
    context: Tally,
    events: Input = INPUTS,
    state: Hunter::next_deadline,
    feed: |hunter, inputs, tally| {
        for &input in inputs {
            match input {
                Input::Event(sense) => hunter.handle(sense),
                Input::Frame(dt) => hunter.update(dt, tally),
            }
        }
    },
}
