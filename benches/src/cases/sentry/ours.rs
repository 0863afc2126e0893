/// Makes an [`Agent`](super::Agent) of the module's generated `Sentry`.
macro_rules! impl_agent {
    () => {
        impl Agent for Sentry {
            fn start(body: &mut Body, world: &World) -> Self {
                Sentry::start(body, world)
            }

            #[inline]
            fn update(&mut self, dt: Duration, body: &mut Body, world: &World) {
                Sentry::update(self, dt, body, world);
            }

            fn state_name(&self) -> String {
                self.state().to_string()
            }
        }
    };
}

/// Declares the sentry, so that each case has a machine of its own, called from one loop.
macro_rules! sentry {
    ($($options:tt)*) => {
        use std::time::Duration;

        use crate::cases::sentry::{Agent, Body, World};

        fsm_core::fsm! {
            $($options)*
            pub machine Sentry(body: &mut Body, world: &World) {
                state Patrol {
                    enter { body.face(world) }
                    update(dt) { body.walk(dt.as_secs_f32()) }
                    when body.sees(world) => Attack;
                    after 3s => Rest;
                }
                state Attack {
                    enter { body.shout() }
                    update(dt) { body.fight(dt.as_secs_f32()) }
                    when body.is_spent() => Flee;
                    after 2500ms => Flee;
                }
                state Flee {
                    enter { body.face(world) }
                    update(dt) { body.flee(dt.as_secs_f32()) }
                    when body.is_safe(world) => Rest;
                    after 1500ms => Rest;
                }
                state Rest {
                    update(dt) { body.recover(dt.as_secs_f32()) }
                    when body.is_rested() => Patrol;
                    after 2s => Patrol;
                }
            }
        }

        impl_agent!();
    };
}

pub mod alone {
    sentry!();
}

pub mod looped {
    sentry!();
}

pub mod crowd {
    #[cfg(not(feature = "rayon"))]
    sentry!(#[fsm(crowd)]);
    #[cfg(feature = "rayon")]
    sentry!(#[fsm(crowd, rayon)]);

    #[inline(never)]
    pub fn update_all(agents: &mut [Sentry], dt: Duration, bodies: &mut [Body], world: &World) {
        Sentry::update_all(agents, dt, bodies, world);
    }

    #[cfg(feature = "rayon")]
    pub fn par_update_all(agents: &mut [Sentry], dt: Duration, bodies: &mut [Body], world: &World) {
        Sentry::par_update_all(agents, dt, bodies, world);
    }
}
