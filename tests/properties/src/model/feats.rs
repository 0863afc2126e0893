//! What interpreted runs have come to, so that a test can tell that it was not idle.

use super::Model;

/// Something that a child did, or that was done with kept data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Forwarded,
    Deferred,
    Fired,
    Polled,
    /// It took a step because its parent settled.
    Settled,
    Finished,
    Failed,
    Stopped,
    /// A child of a child took a forwarded event.
    ForwardedTwice,
    /// A state that has fields or timers got them back.
    Resumed,
    /// Its data was dropped instead.
    Forgotten,
}

impl Model {
    /// Those of the whole family since this was last asked.
    pub fn take_feats(&self) -> Vec<Feat> {
        let below = self.children.values().flat_map(Self::take_feats);
        let below = below.map(|it| if it == Feat::Forwarded { Feat::ForwardedTwice } else { it });
        below.chain(self.feats.take()).collect()
    }
}

pub fn assert_achieved(feats: &[Feat], wanted: &[Feat], times: usize) {
    for &feat in wanted {
        let count = feats.iter().filter(|&&it| it == feat).count();
        assert!(count >= times, "{feat:?} happened only {count} times; raise FSM_CHARTS");
    }
}
