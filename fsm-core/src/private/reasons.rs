//! What a machine with `hooks:` keeps in order to report its guards and its deferrals.

use super::kept::{Age, Expiry, Kept, Round};
use crate::{Deferral, DeferralKind, Outcome};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

/// What the observer was last told of a guard that is polled.
///
/// All are equal, since it has no part in what a machine does, and a save leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct Told(Option<bool>);

impl Told {
    pub const NOTHING: Self = Self(None);

    /// Notes the guard's value, and says whether the observer has yet to hear it.
    #[inline]
    pub fn is_news(&mut self, holds: bool) -> bool {
        let is_news = self.0 != Some(holds);
        if is_news {
            self.0 = Some(holds);
        }
        is_news
    }
}

impl PartialEq for Told {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Told {}

impl PartialOrd for Told {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Told {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Told {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The offer of one event, in a machine that can defer it.
pub struct Offer {
    is_recalled: bool,
    /// Where it stands among the kept events if it is kept, and how many others there are.
    place: u16,
    others: u16,
    /// The index of the first `defer` that chose it.
    chosen_by: Option<u32>,
}

impl Offer {
    #[inline]
    pub const fn new() -> Self {
        Self { is_recalled: false, place: 0, others: 0, chosen_by: None }
    }

    /// Begins an offer, and gives what to tell if the event is a kept one.
    #[inline]
    pub fn begin<S, E, A: Age, const N: usize>(
        &mut self,
        kept: &Kept<E, A, N>,
        round: &Round<A>,
        state: S,
        event: Option<&'static str>,
    ) -> Option<Deferral<S>> {
        let (lent_from, others) = (kept.place_of_lent(round), kept.count());
        let (is_recalled, place) = (lent_from.is_some(), lent_from.unwrap_or(others));
        *self = Self { is_recalled, place, others, chosen_by: None };
        is_recalled.then(|| self.report(DeferralKind::Recalled, state, event))
    }

    #[inline]
    pub fn choose(&mut self, defer: usize) {
        self.chosen_by.get_or_insert(defer as u32);
    }

    /// What to tell if a `defer` has had the event. One that a child defers is the child's to report.
    #[inline]
    pub fn kept<S>(
        &self,
        step: Outcome,
        state: S,
        event: Option<&'static str>,
    ) -> Option<Deferral<S>> {
        let kind = if self.is_recalled { DeferralKind::KeptAgain } else { DeferralKind::Kept };
        let transition = self.chosen_by.map(|index| index as usize);
        step.deferred().then(|| Deferral { transition, ..self.report(kind, state, event) })
    }

    /// What to tell after that, if the event was past the limit of that `defer` already.
    #[inline]
    pub fn lapsed<S, E, const N: usize>(
        &self,
        kept: &Kept<E, Expiry, N>,
        state: S,
        event: Option<&'static str>,
    ) -> Option<Deferral<S>> {
        (kept.count() == self.others).then(|| self.report(DeferralKind::Expired, state, event))
    }

    #[inline]
    fn report<S>(&self, kind: DeferralKind, state: S, event: Option<&'static str>) -> Deferral<S> {
        Deferral { kind, state, event, place: self.place.into(), transition: None }
    }
}

impl<E, const N: usize> Kept<E, Expiry, N> {
    /// Drops the oldest event that would expire within `dt`, and gives what to tell of it.
    #[inline]
    pub fn expire<S>(
        &mut self,
        dt: u64,
        state: S,
        name: impl FnOnce(E) -> Option<&'static str>,
    ) -> Option<Deferral<S>> {
        let (place, event) = self.take_first(|expiry| expiry.after(dt).is_none())?;
        let (kind, event) = (DeferralKind::Expired, name(event));
        Some(Deferral { kind, state, event, place: place.into(), transition: None })
    }
}
