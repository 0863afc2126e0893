//! How long each deferred event has waited, which a machine itself need not know.

use crate::{Deferral, DeferralKind};
use std::vec::Vec;

/// The times at which the kept events were first kept. `None` stands for one that was kept unseen.
#[derive(Default)]
pub struct Waiting {
    /// Oldest first.
    kept: Vec<Option<u64>>,
    recalled: Option<u64>,
}

impl Waiting {
    /// Follows a change to the machine's kept events, and says since when that event has waited.
    pub fn follow<S>(&mut self, deferral: &Deferral<S>, now: u64) -> Option<u64> {
        let place = deferral.place;
        match deferral.kind {
            DeferralKind::Kept => {
                self.kept.truncate(place);
                self.insert(place, Some(now))
            }
            DeferralKind::KeptAgain => self.insert(place, self.recalled),
            DeferralKind::Recalled | DeferralKind::Expired => {
                self.recalled =
                    (place < self.kept.len()).then(|| self.kept.remove(place)).flatten();
                self.recalled
            }
        }
    }

    fn insert(&mut self, place: usize, since: Option<u64>) -> Option<u64> {
        self.kept.resize(self.kept.len().max(place), None);
        self.kept.insert(place, since);
        since
    }
}
