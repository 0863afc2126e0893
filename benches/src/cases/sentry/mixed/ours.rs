use std::time::Duration;

use fsm_core::fsm;

use crate::cases::sentry::{Agent, Body, World};

fsm! {
    pub machine Sentry(body: &mut Body, world: &World) {
        state Awake {
            update(dt) { body.walk(dt.as_secs_f32()) }

            state Patrol {
                enter { body.face(world) }
                when body.can_aim(world) => Chase;
            }
            state Chase {
                enter { body.shout() }
                when !body.can_aim(world) for 1s => Search;
            }
            state Search { after 1500ms => Asleep; }
        }
        state Asleep { after 2s => Awake; }
    }
}

impl_agent!();
