use fsm_core::fsm;

use super::{EVENTS, Name};
use crate::cases::trail::Trail;

fsm! {
    pub machine Villager(trail: &mut Trail) {
        #[derive(Clone, Copy)]
        events { Next, Switch, Alarm, Calm }

        state Working {
            enter { trail.enter(Name::Working) }
            exit { trail.exit(Name::Working) }
            history LastTask;
            on Alarm => LastStance;

            state Gather {
                enter { trail.enter(Name::Gather) }
                exit { trail.exit(Name::Gather) }
                on Switch => Haul;

                state Seek {
                    enter { trail.enter(Name::Seek) }
                    exit { trail.exit(Name::Seek) }
                    on Next => Chop;
                }
                state Chop {
                    enter { trail.enter(Name::Chop) }
                    exit { trail.exit(Name::Chop) }
                    on Next => Seek;
                }
            }
            state Haul {
                enter { trail.enter(Name::Haul) }
                exit { trail.exit(Name::Haul) }
                on Switch => Gather;
            }
        }
        state Fighting {
            enter { trail.enter(Name::Fighting) }
            exit { trail.exit(Name::Fighting) }
            deep history LastStance;
            on Calm => LastTask;

            state Melee {
                enter { trail.enter(Name::Melee) }
                exit { trail.exit(Name::Melee) }
                on Switch => Shoot;

                state Swing {
                    enter { trail.enter(Name::Swing) }
                    exit { trail.exit(Name::Swing) }
                    on Next => Block;
                }
                state Block {
                    enter { trail.enter(Name::Block) }
                    exit { trail.exit(Name::Block) }
                    on Next => Swing;
                }
            }
            state Shoot {
                enter { trail.enter(Name::Shoot) }
                exit { trail.exit(Name::Shoot) }
                on Switch => Melee;
            }
        }
    }
}

bench! {
    machine: Villager,
    context: Trail,
    events: VillagerEvent = EVENTS,
    state: Villager::state,
}
