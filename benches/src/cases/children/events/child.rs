use fsm_core::fsm;

use super::{EVENTS, Input, Name};
use crate::cases::trail::Trail;

fsm! {
    #[fsm(child)]
    pub machine Combo(trail: &mut Trail) {
        events: Input;

        state Ready {
            enter { trail.enter(Name::Ready) }
            exit { trail.exit(Name::Ready) }
            on Press => Jab;
        }
        state Jab {
            enter { trail.enter(Name::Jab) }
            exit { trail.exit(Name::Jab) }
            on Press => Hook;
            on Feint => Ready;
        }
        state Hook {
            enter { trail.enter(Name::Hook) }
            exit { trail.exit(Name::Hook) }
            on Press => Over;
            ignore Hit;
        }
        final state Over;
    }

    pub machine Duellist(trail: &mut Trail) {
        events: Input;

        state Fighting {
            enter { trail.enter(Name::Fighting) }
            exit { trail.exit(Name::Fighting) }
            on Hit => Stunned;

            state High {
                enter { trail.enter(Name::High) }
                exit { trail.exit(Name::High) }
                run combo: Combo(trail);
                forward _;
                done => Low;
            }
            state Low {
                enter { trail.enter(Name::Low) }
                exit { trail.exit(Name::Low) }
                run combo: Combo(trail);
                forward _;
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
