//! The app in which fsm and the hand-written code run.

use bevy_app::{App, TaskPoolOptions, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_ecs::system::SystemId;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use common::{ENTITIES, FRAME, Side};
use fsm_bevy::TimeScale;

#[derive(Component, Clone, PartialEq)]
pub struct Body(pub common::Body);

#[derive(Resource)]
pub struct Arena(pub common::Arena);

#[derive(Resource, Default)]
pub struct Slams(pub u32);

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Mixed,
    Uniform,
    /// Mixed, and every entity has a `TimeScale`.
    Hasty,
}

pub struct Game {
    pub app: App,
    entities: Vec<Entity>,
    /// What a run is, if it is not a frame.
    pub sender: Option<SystemId>,
}

impl Game {
    pub fn new<B: Bundle>(
        level: Level,
        build: impl FnOnce(&mut App),
        machine: impl Fn(&mut common::Body) -> B,
    ) -> Box<Self> {
        let mut app = App::new();
        // Bevy gives a quarter each to two other pools, which are idle here.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads =
            TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(2 * cores) };
        app.add_plugins((threads, TimePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(Arena(common::Arena::new()))
            .init_resource::<Slams>();
        build(&mut app);
        // Waking a thread for a system takes as long as a frame's work, which would flatter every ratio.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let spawn = |mut body| {
            let machine = machine(&mut body);
            let mut entity = app.world_mut().spawn((machine, Body(body)));
            if level == Level::Hasty {
                entity.insert(TimeScale(1.5));
            }
            entity.id()
        };
        let entities = common::bodies(ENTITIES, level != Level::Uniform).map(spawn).collect();
        Box::new(Self { app, entities, sender: None })
    }
}

impl Side for Game {
    fn run(&mut self) -> usize {
        match self.sender {
            Some(sender) => self.app.world_mut().run_system(sender).unwrap(),
            None => self.app.update(),
        }
        self.entities.len()
    }

    fn bodies(&mut self) -> Vec<common::Body> {
        self.entities
            .iter()
            .map(|&it| self.app.world().get::<Body>(it).unwrap().0.clone())
            .collect()
    }
}
