//! The attack, run by a machine of this crate.

use fsm_examples::attack::{Attack, AttackState, Striker, Timing};
use std::time::Duration;

const TIMING: Timing =
    Timing { wind_up: Duration::from_millis(25), recovery: Duration::from_millis(56) };

#[derive(Default)]
struct Paw {
    swipes: u32,
}

impl Striker for Paw {
    type Blow = u32;

    fn strike(&mut self, swipes: u32) {
        self.swipes += swipes;
    }
}

fsm_core::fsm! {
    machine Cat(paw: &mut Paw) {
        events { Stun }
        state Swiping {
            run swing: Attack(paw, 1, TIMING);
            on Stun if swing.is_in(AttackState::WindUp) => Stunned;
            done => Swiping;
        }
        final state Stunned;
    }
}

#[test]
fn lands_as_many_blows_at_any_frame_rate() {
    for frames_a_second in [1, 30, 144] {
        let mut paw = Paw::default();
        let mut cat = Cat::start(&mut paw);
        for _ in 0..60 * frames_a_second {
            cat.update(Duration::from_secs(1) / frames_a_second, &mut paw);
        }
        assert_eq!(paw.swipes, 741, "at {frames_a_second} frames a second");
    }
}

#[test]
fn a_blow_that_is_cut_short_never_lands() {
    for (millis, swipes) in [(24, 0), (25, 13)] {
        let mut paw = Paw::default();
        let mut cat = Cat::start(&mut paw);
        cat.update(Duration::from_millis(millis), &mut paw);
        cat.handle(CatEvent::Stun, &mut paw);
        cat.update(Duration::from_secs(1), &mut paw);
        assert_eq!(paw.swipes, swipes, "stunned at {millis} ms");
    }
}
