//! An enum of the leaves, with each transition's hooks spelt out, and a field for each history.

use super::ours::VillagerEvent::{self, Alarm, Calm, Next, Switch};
use super::{EVENTS, Name};
use crate::cases::trail::Trail;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Seek,
    Chop,
    Haul,
    Swing,
    Block,
    Shoot,
}

#[derive(Clone, Copy)]
enum Task {
    Gather,
    Haul,
}

#[derive(Clone, Copy)]
enum Stance {
    Swing,
    Block,
    Shoot,
}

struct Villager {
    leaf: Leaf,
    last_task: Task,
    last_stance: Stance,
}

impl Villager {
    fn start(trail: &mut Trail) -> Self {
        trail.enter(Name::Working);
        trail.enter(Name::Gather);
        trail.enter(Name::Seek);
        Self { leaf: Leaf::Seek, last_task: Task::Gather, last_stance: Stance::Swing }
    }

    #[inline]
    fn handle(&mut self, event: VillagerEvent, trail: &mut Trail) {
        match (self.leaf, event) {
            (Leaf::Seek, Next) => {
                trail.exit(Name::Seek);
                trail.enter(Name::Chop);
                self.leaf = Leaf::Chop;
            }
            (Leaf::Seek, Switch) => {
                trail.exit(Name::Seek);
                trail.exit(Name::Gather);
                trail.enter(Name::Haul);
                self.leaf = Leaf::Haul;
            }
            (Leaf::Seek, Alarm) => {
                trail.exit(Name::Seek);
                trail.exit(Name::Gather);
                self.raise_alarm(Task::Gather, trail);
            }
            (Leaf::Chop, Next) => {
                trail.exit(Name::Chop);
                trail.enter(Name::Seek);
                self.leaf = Leaf::Seek;
            }
            (Leaf::Chop, Switch) => {
                trail.exit(Name::Chop);
                trail.exit(Name::Gather);
                trail.enter(Name::Haul);
                self.leaf = Leaf::Haul;
            }
            (Leaf::Chop, Alarm) => {
                trail.exit(Name::Chop);
                trail.exit(Name::Gather);
                self.raise_alarm(Task::Gather, trail);
            }
            (Leaf::Haul, Switch) => {
                trail.exit(Name::Haul);
                trail.enter(Name::Gather);
                trail.enter(Name::Seek);
                self.leaf = Leaf::Seek;
            }
            (Leaf::Haul, Alarm) => {
                trail.exit(Name::Haul);
                self.raise_alarm(Task::Haul, trail);
            }
            (Leaf::Swing, Next) => {
                trail.exit(Name::Swing);
                trail.enter(Name::Block);
                self.leaf = Leaf::Block;
            }
            (Leaf::Swing, Switch) => {
                trail.exit(Name::Swing);
                trail.exit(Name::Melee);
                trail.enter(Name::Shoot);
                self.leaf = Leaf::Shoot;
            }
            (Leaf::Swing, Calm) => {
                trail.exit(Name::Swing);
                trail.exit(Name::Melee);
                self.calm_down(Stance::Swing, trail);
            }
            (Leaf::Block, Next) => {
                trail.exit(Name::Block);
                trail.enter(Name::Swing);
                self.leaf = Leaf::Swing;
            }
            (Leaf::Block, Switch) => {
                trail.exit(Name::Block);
                trail.exit(Name::Melee);
                trail.enter(Name::Shoot);
                self.leaf = Leaf::Shoot;
            }
            (Leaf::Block, Calm) => {
                trail.exit(Name::Block);
                trail.exit(Name::Melee);
                self.calm_down(Stance::Block, trail);
            }
            (Leaf::Shoot, Switch) => {
                trail.exit(Name::Shoot);
                trail.enter(Name::Melee);
                trail.enter(Name::Swing);
                self.leaf = Leaf::Swing;
            }
            (Leaf::Shoot, Calm) => {
                trail.exit(Name::Shoot);
                self.calm_down(Stance::Shoot, trail);
            }
            _ => {}
        }
    }

    /// Leaves `Working`, whose children have been exited, for the last stance.
    #[inline]
    fn raise_alarm(&mut self, task: Task, trail: &mut Trail) {
        self.last_task = task;
        trail.exit(Name::Working);
        trail.enter(Name::Fighting);
        self.leaf = match self.last_stance {
            Stance::Swing => {
                trail.enter(Name::Melee);
                trail.enter(Name::Swing);
                Leaf::Swing
            }
            Stance::Block => {
                trail.enter(Name::Melee);
                trail.enter(Name::Block);
                Leaf::Block
            }
            Stance::Shoot => {
                trail.enter(Name::Shoot);
                Leaf::Shoot
            }
        };
    }

    /// Leaves `Fighting`, whose children have been exited, for the start of the last task.
    #[inline]
    fn calm_down(&mut self, stance: Stance, trail: &mut Trail) {
        self.last_stance = stance;
        trail.exit(Name::Fighting);
        trail.enter(Name::Working);
        self.leaf = match self.last_task {
            Task::Gather => {
                trail.enter(Name::Gather);
                trail.enter(Name::Seek);
                Leaf::Seek
            }
            Task::Haul => {
                trail.enter(Name::Haul);
                Leaf::Haul
            }
        };
    }
}

bench! {
    machine: Villager,
    context: Trail,
    events: VillagerEvent = EVENTS,
    state: |villager| villager.leaf,
}
