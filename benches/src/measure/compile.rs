//! Times cargo on our machines and on a rival's.

use anyhow::{Context, Result};

use super::package::{Package, Rebuild};
use super::sources::{self, Events};
use super::{BySide, least};
use crate::case::Side;

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    /// `cargo check` of a machine with this many states, from scratch but for its dependencies.
    Check(usize, Events),
    /// `cargo build` of a turnstile and all that it depends on.
    CleanBuild,
}

impl Job {
    pub const ALL: [Self; 4] = [
        Self::Check(100, Events::Declared),
        Self::Check(1_000, Events::Declared),
        Self::Check(1_000, Events::Existing),
        Self::CleanBuild,
    ];

    pub fn name(self) -> String {
        match self {
            Self::Check(states, Events::Declared) => format!("check-{states}"),
            Self::Check(states, Events::Existing) => format!("check-existing-{states}"),
            Self::CleanBuild => "clean-build".into(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Check(states, events) => {
                let option = if events == Events::Existing { ", `events: Type;`" } else { "" };
                format!("`cargo check`, {states} states, {} transitions{option}", states * 4)
            }
            Self::CleanBuild => "Clean build of a first machine, wall time".into(),
        }
    }

    fn programs(self) -> [(Side, String); 2] {
        match self {
            Self::Check(states, events) => [
                (Side::Fsm, sources::large_machine(states, events)),
                (Side::Hand, sources::large_match(states)),
            ],
            Self::CleanBuild => [
                (Side::Fsm, sources::TURNSTILE.into()),
                (Side::Statig, sources::STATIG_TURNSTILE.into()),
            ],
        }
    }

    fn package(self, side: Side, source: String) -> Result<Package> {
        match self {
            Self::Check(..) => Package::prebuilt(side, source, Rebuild::Check),
            Self::CleanBuild => Package::fetched(side, source),
        }
    }

    fn time(self, package: &Package) -> Result<f64> {
        match self {
            Self::Check(..) => {
                package.rebuild(Rebuild::Check)?.seconds().context("the check ran out of time")
            }
            Self::CleanBuild => package.clean_build(),
        }
    }
}

pub struct Build {
    pub job: Job,
    pub seconds: BySide,
}

/// The fastest of a few runs, with the sides taking turns.
pub fn take(job: Job) -> Result<Build> {
    let mut runs = Vec::new();
    for (side, source) in job.programs() {
        runs.push((side, job.package(side, source)?, Vec::new()));
    }
    let rounds = if job == Job::CleanBuild { 5 } else { 9 };
    for _ in 0..rounds {
        for (_, package, seconds) in &mut runs {
            seconds.push(job.time(package)?);
        }
    }
    let seconds = runs.into_iter().map(|(side, _, seconds)| (side, least(seconds))).collect();
    Ok(Build { job, seconds })
}
