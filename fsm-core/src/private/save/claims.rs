//! Finding the owner of each timer in a save.
//!
//! The saved timers are seen one at a time, and cannot be stored. So each of the machine's own keeps the
//! best claim to it so far, and rival claims are weighed at the end.

use super::key::{Key, Likeness};
use super::section::Version;
use super::{Parts, names};
use crate::Timer;

#[derive(Clone, Copy)]
struct Claim {
    /// Which of the saved timers has made it.
    serial: usize,
    likeness: Likeness,
    value: Timer,
    /// How many are as like as that one and have its value, so that it does not matter which is meant.
    equals: usize,
    /// Whether one that is as like has another value.
    is_contested: bool,
}

/// What a save has for one of the machine's timers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saved {
    Nothing,
    /// One that is known by its label may have had another length.
    Value {
        timer: Timer,
        is_labelled: bool,
    },
    /// It may be meant, or another. This says whether any that might be its own was running.
    Ambiguous {
        is_running: bool,
    },
}

/// How like each of the machine's timers a saved one is, whose value is yet to be read.
pub(super) struct Offer<const T: usize> {
    likeness: [Option<Likeness>; T],
    in_first_version: Option<usize>,
    number: usize,
}

pub(super) struct Claims<const T: usize> {
    best: [Option<Claim>; T],
    /// The version may come last, so the first one's rule is applied too.
    in_first_version: [Option<Timer>; T],
    serial: usize,
}

impl<const T: usize> Offer<T> {
    pub fn of<M: Parts>(saved: &Key<'_>) -> Self {
        let (mut likeness, mut in_first_version, mut alike) = ([None; T], None, 0);
        let owner = names::owner::<M>(saved.state);
        for (at, timer) in M::TIMERS.iter().enumerate().filter(|it| owner == Some(it.1.state)) {
            let now = Key::parse(timer.key);
            let spellings = timer.was.iter().map(|it| Key::parse(it)).chain([now]);
            likeness[at] = spellings.filter_map(|it| saved.likeness::<M>(&it)).max();
            if saved.was_alike::<M>(&now) {
                alike += 1;
                in_first_version = in_first_version.or((alike == saved.number).then_some(at));
            }
        }
        Self { likeness, in_first_version, number: saved.number }
    }
}

impl<const T: usize> Claims<T> {
    pub fn new() -> Self {
        Self { best: [None; T], in_first_version: [None; T], serial: 0 }
    }

    pub fn add(&mut self, offer: &Offer<T>, value: Timer) {
        self.serial += 1;
        if let Some(at) = offer.in_first_version {
            self.in_first_version[at] = Some(value);
        }
        let best = offer.likeness.iter().copied().max().flatten();
        let is_certain = best >= Some(Likeness::Relabelled);
        let rivals = || (0..T).filter(|&at| offer.likeness[at] == best);
        // Timers that are written alike act alike, so the number says only which of them is which.
        let twin =
            rivals().nth(offer.number.wrapping_sub(1)).filter(|_| best == Some(Likeness::Same));
        for (at, likeness) in offer.likeness.iter().enumerate() {
            let is_claimed = twin.map_or(!is_certain || *likeness == best, |twin| twin == at);
            if let Some(likeness) = likeness.filter(|_| is_claimed) {
                self.claim(at, likeness, value);
            }
        }
    }

    fn claim(&mut self, at: usize, likeness: Likeness, value: Timer) {
        match &mut self.best[at] {
            Some(best) if best.likeness > likeness => {}
            Some(best) if best.likeness == likeness => {
                best.equals += usize::from(best.value == value);
                best.is_contested |= best.value != value;
            }
            best => {
                let serial = self.serial;
                *best = Some(Claim { serial, likeness, value, equals: 1, is_contested: false });
            }
        }
    }

    pub fn saved(&self, at: usize, version: Version) -> Saved {
        if version == Version::First {
            let value = |timer| Saved::Value { timer, is_labelled: false };
            return self.in_first_version[at].map_or(Saved::Nothing, value);
        }
        let Some(claim) = self.best[at] else { return Saved::Nothing };
        let others = || self.best.iter().flatten().filter(|it| it.serial == claim.serial);
        let likelier = others().filter(|it| it.likeness > claim.likeness).count();
        let as_likely = others().filter(|it| it.likeness == claim.likeness).count();
        if claim.is_contested {
            Saved::Ambiguous { is_running: true }
        } else if likelier + as_likely <= claim.equals {
            Saved::Value { timer: claim.value, is_labelled: claim.likeness == Likeness::SameLabel }
        } else if likelier >= claim.equals {
            Saved::Nothing
        } else {
            Saved::Ambiguous { is_running: claim.value.is_running() }
        }
    }
}
