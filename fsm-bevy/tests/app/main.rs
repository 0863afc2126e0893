//! The plugin in a headless `App`.

mod announcements;
mod changes;
mod clocks;
mod context;
mod crowds;
mod errors;
mod events;
mod faults;
mod generic;
mod lifecycle;
#[cfg(feature = "serde")]
mod loading;
mod markers;
#[cfg(feature = "reflect")]
mod reflection;
mod scheduling;
mod seeing;
mod skipping;
mod time;
mod warnings;

use bevy_app::{App, Plugins};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use fsm_bevy::Fsm;
use fsm_core::Machine;
use std::cell::RefCell;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
struct Log(Vec<String>);

impl Log {
    fn note(&mut self, line: impl ToString) {
        self.0.push(line.to_string());
    }
}

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = RefCell::default();
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What this thread has been warned of since the last time.
fn warnings() -> Vec<String> {
    WARNINGS.take()
}

/// An app whose every frame lasts [`FRAME`].
fn app<Marker>(plugins: impl Plugins<Marker>) -> App {
    // The first test to come here sets it for all.
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    // Bevy's first frame has no length.
    app.update();
    app.init_resource::<Log>().add_plugins(plugins);
    app
}

trait TestApp {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_>;
    fn frames(&mut self, count: u32);
    fn state<M: Machine + Send + Sync + 'static>(&self, entity: Entity) -> Option<M::State>;
    /// What has been noted since the last time.
    fn log(&mut self) -> Vec<String>;
}

impl TestApp for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.update());
    }

    fn state<M: Machine + Send + Sync + 'static>(&self, entity: Entity) -> Option<M::State> {
        self.world().get::<Fsm<M>>(entity).unwrap().state()
    }

    fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world_mut().resource_mut::<Log>().0)
    }
}
