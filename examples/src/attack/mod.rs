//! One attack for everyone: the boss runs it for its slam, and the fighter for its power blow.

use std::time::Duration;

/// How long each part of an attack takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Until the blow lands.
    pub wind_up: Duration,
    /// From then until the attacker can act again.
    pub recovery: Duration,
}

/// A body that can land blows.
pub trait Striker {
    /// The kinds that it has.
    type Blow: Copy;

    /// Lands one.
    fn strike(&mut self, blow: Self::Blow);
}

fsm_core::fsm! {
    /// If its parent leaves the state during the wind-up, the blow never lands.
    #[fsm(child)]
    pub machine Attack<B: Striker>(body: &mut B, blow: B::Blow, timing: Timing) {
        state WindUp { after timing.wind_up => Recover do { body.strike(blow) } }
        state Recover { after timing.recovery => Over; }
        final state Over;
    }
}
