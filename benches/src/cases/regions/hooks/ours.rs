use fsm_core::{Hooks, Transition, fsm};

use super::{EVENTS, Scene, Trail};

fsm! {
    pub machine Soldier(scene: &mut Scene) {
        hooks: scene.trail;

        #[derive(Clone, Copy)]
        events { Faster, Aim, Fire, Hit(u8), Rest }

        parallel state Active {
            state Legs {
                state Stand { on Faster => Walk; }
                state Walk {
                    on Faster => Run do { scene.body.stride(3) }
                    on Hit(force) => Stand do { scene.body.stumble(force) }
                }
                state Run {
                    on Hit(force) if scene.body.yields_to(force) => Down do {
                        scene.body.stumble(force)
                    }
                    on Rest => Walk do { scene.body.stride(1) }
                }
            }
            state Arms {
                state Lowered { on Aim => Aiming; }
                state Aiming {
                    on Fire => Reloading do { scene.body.shoot() }
                    on Hit(force) => Lowered do { scene.body.flinch(force) }
                }
                state Reloading { on Rest => Aiming do { scene.body.load() } }
            }
        }
        state Down { on Rest => Active; }
    }
}

impl Hooks<SoldierState> for Trail {
    #[inline]
    fn on_enter(&mut self, state: SoldierState) {
        self.enter(state);
    }

    #[inline]
    fn on_exit(&mut self, state: SoldierState) {
        self.exit(state);
    }

    #[inline]
    fn on_transition(&mut self, transition: &Transition<SoldierState>) {
        if let Some(source) = transition.source {
            self.transition(source);
        }
    }
}

bench! {
    machine: Soldier,
    context: Scene,
    events: SoldierEvent = EVENTS,
    state: |soldier| soldier.leaves().collect::<Vec<_>>(),
}
