//! Runs the state machines of [`fsm_core`] as Bevy components.
//!
//! A machine's parameters say what it needs from the world, as a system's do:
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
//! use fsm_bevy::{Fsm, FsmCommands, FsmPlugin};
//!
//! #[derive(Resource, Default)]
//! struct Creaks(u32);
//!
//! fsm_core::fsm! {
//!     #[fsm(drive)]
//!     machine Door(creaks: &mut ResMut<'_, Creaks>) {
//!         events { Push }
//!         state Shut { on Push => Open do { creaks.0 += 1 } }
//!         state Open { after 2s => Shut; }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, FsmPlugin::<Door>::new())).init_resource::<Creaks>();
//!
//! let mut door = app.world_mut().spawn(Fsm::<Door>::new());
//! door.send::<Door>(DoorEvent::Push);
//! assert!(door.get::<Fsm<Door>>().unwrap().is_in(DoorState::Open));
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Run a kind of machine | [`FsmPlugin`], which lists the types that a parameter can have |
//! | Give one to an entity, and read its state | [`Fsm`] |
//! | Send it an event | [`FsmCommands`] |
//! | Learn of its entries and exits | [`Announcer`], then [`Entered`], [`Exited`] or [`StateChange`] |
//! | Order systems around it | [`FsmSystems`] |
//! | Change how its time passes | [`Clock`], [`TimeScale`] |
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `serde`, on by default | `Serialize` and `Deserialize` for [`Fsm`] |
//! | `reflect` | `FsmPlugin::reflect_states` for inspectors, and `FsmPlugin::reflect_machine` for scenes |
#![no_std]

extern crate alloc;

mod access;
mod announce;
mod books;
mod clock;
mod commands;
mod component;
mod context;
mod deliver;
mod entities;
mod error;
mod follow;
mod frame;
mod lifecycle;
mod order;
mod plugin;
#[cfg(feature = "reflect")]
mod reflect;
#[cfg(feature = "serde")]
mod save;
mod sweep;
mod turn;

pub use announce::{Announcer, Entered, Exited, Resumed, StateChange};
pub use clock::{Clock, TimeScale};
pub use commands::FsmCommands;
pub use component::Fsm;
pub use context::{BevyMachine, BevyMachineWithEvents};
pub use error::FsmError;
pub use plugin::{FsmPlugin, FsmSystems};
#[cfg(feature = "reflect")]
pub use reflect::ActiveStates;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
