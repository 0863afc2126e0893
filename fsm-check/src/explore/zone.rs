//! Sets of values of the clocks, as bounds on their differences.
//!
//! A clock counts the nanoseconds or ticks since its timer started, up to the timer's length.
//! Clocks are numbered from 1, and number 0 is one that always reads zero. Time is whole, so no
//! bound needs to be strict.

use super::Meter;
use super::prompts::Gate;

/// A convex set that is not empty. Each bound is as tight as the others allow.
#[derive(Clone)]
pub(crate) struct Zone {
    size: usize,
    /// At `a * size + b`, the most that clock `a` can be ahead of clock `b`.
    bounds: Vec<i64>,
}

impl Zone {
    /// All the values of clocks with these lengths.
    pub fn whole(lengths: &[i64]) -> Self {
        let size = lengths.len() + 1;
        let mut bounds = vec![0; size * size];
        for a in 1..size {
            bounds[a * size..(a + 1) * size].fill(lengths[a - 1]);
            bounds[a * size + a] = 0;
        }
        Self { size, bounds }
    }

    /// The work of one operation on it.
    pub fn weight(&self) -> usize {
        1 + self.bounds.len() / 4
    }

    pub fn holds(&self, other: &Self) -> bool {
        let (own, other, mut at) = (self.bounds.as_slice(), other.bounds.as_slice(), 0);
        while at < own.len() && own[at] >= other[at] {
            at += 1;
        }
        at == own.len()
    }

    /// The part where `a` is at most so far ahead of `b`.
    fn bounded(mut self, a: usize, b: usize, most: i64) -> Option<Self> {
        let (size, bounds) = (self.size, self.bounds.as_mut_slice());
        if most + bounds[b * size + a] < 0 {
            return None;
        }
        // Indexed, since a macro is built unoptimized.
        let mut at = if most < bounds[a * size + b] { 0 } else { bounds.len() };
        while at < bounds.len() {
            let through = bounds[at / size * size + a] + most + bounds[b * size + at % size];
            if through < bounds[at] {
                bounds[at] = through;
            }
            at += 1;
        }
        Some(self)
    }

    /// The part whose clocks, picked as `sources` says, lie in `other`.
    pub fn before(mut self, other: &Self, sources: Option<&[usize]>) -> Option<Self> {
        let source = |clock: usize| sources.map_or(clock, |sources| sources[clock]);
        for (at, &most) in other.bounds.iter().enumerate().skip(1) {
            self = self.bounded(source(at / other.size), source(at % other.size), most)?;
        }
        Some(self)
    }

    /// The values of other clocks, each of which reads what its source does.
    pub fn after(&self, sources: &[usize]) -> Self {
        let mut bounds = Vec::with_capacity(sources.len() * sources.len());
        for a in sources {
            for b in sources {
                bounds.push(self.bounds[a * self.size + b]);
            }
        }
        Self { size: sources.len(), bounds }
    }

    pub(super) fn through(mut self, gate: Gate, lengths: &[i64]) -> Option<Self> {
        let early = match gate {
            Gate::Open => 0,
            Gate::NoneDue => lengths.len(),
            Gate::Due(clock) => {
                self = self.bounded(0, clock, -lengths[clock - 1])?;
                clock - 1
            }
        };
        (0..early).try_fold(self, |zone, at| zone.bounded(at + 1, 0, lengths[at] - 1))
    }

    /// With all that time leads to, up to the first deadline.
    pub fn with_future(mut self, lengths: &[i64]) -> Self {
        for a in 1..self.size {
            let row = a * self.size;
            let limits = lengths.iter().enumerate().map(|(b, it)| self.bounds[row + b + 1] + it);
            self.bounds[row] = limits.min().unwrap_or(0);
        }
        self
    }

    /// With all from which time leads here.
    pub fn with_past(mut self) -> Self {
        for b in 1..self.size {
            let limits = (1..self.size).map(|a| self.bounds[a * self.size + b]);
            self.bounds[b] = limits.min().unwrap_or(0);
        }
        self
    }

    /// Grows to the smallest zone that holds another too.
    fn widen(&mut self, other: &Self) {
        self.bounds.iter_mut().zip(&other.bounds).for_each(|(own, &other)| *own = other.max(*own));
    }

    fn cut_out(mut self, hole: &Self, left: &mut Vec<Self>) {
        if hole.holds(&self) {
            return;
        } else if self.clone().before(hole, None).is_none() {
            return left.push(self);
        }
        for (at, &most) in hole.bounds.iter().enumerate() {
            if most < self.bounds[at] {
                let (a, b) = (at / self.size, at % self.size);
                left.extend(self.clone().bounded(b, a, -most - 1));
                let Some(rest) = self.bounded(a, b, most) else { return };
                self = rest;
            }
        }
    }
}

/// A union of zones.
#[derive(Clone, Default)]
pub(crate) struct Zones(pub Vec<Zone>);

impl Zones {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of them holds a zone.
    pub fn has(&self, zone: &Zone, meter: &Meter) -> bool {
        meter.spend(1 + self.0.len() * zone.weight() / 4);
        self.0.iter().any(|own| own.holds(zone))
    }

    /// Tells whether none of them held it yet.
    pub fn add(&mut self, zone: Zone, meter: &Meter) -> bool {
        let is_new = !self.has(&zone, meter);
        if is_new {
            self.0.retain(|own| !zone.holds(own));
            self.0.push(zone);
        }
        is_new
    }

    pub fn and(&self, other: &Self, meter: &Meter) -> Self {
        let mut common = Self::default();
        for own in self.0.iter().take_while(|_| !meter.is_empty()) {
            for other in &other.0 {
                meter.spend(4 * own.weight());
                own.clone().before(other, None).map(|zone| common.add(zone, meter));
            }
        }
        common
    }

    pub fn without(mut self, other: &Self, meter: &Meter) -> Self {
        for hole in other.0.iter().take_while(|_| !meter.is_empty()) {
            for zone in std::mem::take(&mut self.0) {
                meter.spend(6 * hole.weight());
                zone.cut_out(hole, &mut self.0);
            }
        }
        self
    }

    pub fn with_past(self) -> Self {
        Self(self.0.into_iter().map(Zone::with_past).collect())
    }

    /// The smallest zone that holds them all.
    pub fn hull(&self) -> Option<Zone> {
        let (first, others) = self.0.split_first()?;
        let mut hull = first.clone();
        others.iter().for_each(|other| hull.widen(other));
        Some(hull)
    }
}
