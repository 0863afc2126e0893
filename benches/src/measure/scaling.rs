//! Times cargo on each shape at each size, to see whether builds grow in proportion.

use anyhow::Result;

use super::cpu_time::CpuTime;
use super::least;
use super::package::{Package, Rebuild};
use super::shapes::Shape;
use crate::case::Side;

pub const SIZES: [usize; 4] = [10, 40, 100, 400];

const MOST_ROUNDS: usize = 3;

/// Noise matters little to a build that takes longer than this, so it is not repeated.
const REPEATED_BELOW: CpuTime = CpuTime::Seconds(3.0);

#[derive(Clone, Copy, PartialEq)]
pub struct Sample {
    pub shape: Shape,
    pub states: usize,
}

impl Sample {
    /// Each shape's sizes, from the smallest up.
    pub fn all() -> impl Iterator<Item = Self> {
        Shape::ALL.into_iter().flat_map(|shape| SIZES.map(|states| Self { shape, states }))
    }

    /// The size is padded so that a filter for 40 does not also pick 400.
    pub fn name(self) -> String {
        format!("shape-{}-{:03}", self.shape.name(), self.states)
    }

    pub fn title(self) -> String {
        format!("{}, {} states", self.shape.title(), self.states)
    }
}

/// The times taken so far.
#[derive(Default)]
pub struct Scaling(Vec<(Sample, Rebuild, CpuTime)>);

impl Scaling {
    pub fn take(&mut self, sample: Sample) -> Result<()> {
        for rebuild in Rebuild::ALL {
            let smaller_was_killed = SIZES.into_iter().any(|states| {
                states < sample.states
                    && self.time(Sample { states, ..sample }, rebuild) == Some(CpuTime::OverLimit)
            });
            let time =
                if smaller_was_killed { CpuTime::OverLimit } else { fastest(sample, rebuild)? };
            self.0.push((sample, rebuild, time));
        }
        Ok(())
    }

    pub fn time(&self, sample: Sample, rebuild: Rebuild) -> Option<CpuTime> {
        let found = self.0.iter().find(|&&(taken, how, _)| (taken, how) == (sample, rebuild));
        found.map(|&(_, _, time)| time)
    }
}

fn fastest(sample: Sample, rebuild: Rebuild) -> Result<CpuTime> {
    let package = Package::prebuilt(Side::Fsm, sample.shape.program(sample.states), rebuild)?;
    let mut seconds = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let time = package.rebuild(rebuild)?;
        seconds.extend(time.seconds());
        if time >= REPEATED_BELOW {
            break;
        }
    }
    Ok(if seconds.is_empty() { CpuTime::OverLimit } else { CpuTime::Seconds(least(seconds)) })
}
