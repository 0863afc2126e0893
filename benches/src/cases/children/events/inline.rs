use fsm_core::fsm;

use super::{EVENTS, Input, Name};
use crate::cases::trail::Trail;

fsm! {
    pub machine Duellist(trail: &mut Trail) {
        events: Input;

        state Fighting {
            enter { trail.enter(Name::Fighting) }
            exit { trail.exit(Name::Fighting) }
            on Hit => Stunned;

            state High {
                enter { trail.enter(Name::High) }
                exit { trail.exit(Name::High) }
                state HighReady {
                    enter { trail.enter(Name::Ready) }
                    exit { trail.exit(Name::Ready) }
                    on Press => HighJab;
                }
                state HighJab {
                    enter { trail.enter(Name::Jab) }
                    exit { trail.exit(Name::Jab) }
                    on Press => HighHook;
                    on Feint => HighReady;
                }
                state HighHook {
                    enter { trail.enter(Name::Hook) }
                    exit { trail.exit(Name::Hook) }
                    on Press => HighOver;
                    ignore Hit;
                }
                final state HighOver;
                done => Low;
            }
            state Low {
                enter { trail.enter(Name::Low) }
                exit { trail.exit(Name::Low) }
                state LowReady {
                    enter { trail.enter(Name::Ready) }
                    exit { trail.exit(Name::Ready) }
                    on Press => LowJab;
                }
                state LowJab {
                    enter { trail.enter(Name::Jab) }
                    exit { trail.exit(Name::Jab) }
                    on Press => LowHook;
                    on Feint => LowReady;
                }
                state LowHook {
                    enter { trail.enter(Name::Hook) }
                    exit { trail.exit(Name::Hook) }
                    on Press => LowOver;
                    ignore Hit;
                }
                final state LowOver;
                done => High;
            }
        }
        state Stunned {
            enter { trail.enter(Name::Stunned) }
            exit { trail.exit(Name::Stunned) }
            on Recover => Fighting;
        }
    }
}

bench! {
    machine: Duellist,
    context: Trail,
    events: Input = EVENTS,
    state: |duellist| duellist.is_in(DuellistState::High),
}
