use fsm_core::fsm;

use super::{EVENTS, Parts};

fsm! {
    pub machine Gun(parts: &mut Parts) {
        #[derive(Clone, Copy)]
        events { Clear, Cock, Load, Pull, Recoil }

        state Ready { on Pull => CheckingRounds; }
        state CheckingRounds {
            always if parts.is_empty() => Empty;
            always => CheckingBarrel;
        }
        state CheckingBarrel {
            always if parts.is_fouled() => Jammed;
            always => Firing;
        }
        state Firing {
            enter {
                parts.fire();
                raise!(Recoil);
            }
            on Recoil => Spent do { parts.eject() }
        }
        state Spent { on Cock => Ready; }
        state Empty { on Load => Ready do { parts.load() } }
        state Jammed { on Clear => Ready do { parts.clean() } }
    }
}

bench! {
    machine: Gun,
    context: Parts,
    events: GunEvent = EVENTS,
    state: Gun::state,
}
