//! The ways of measuring.

pub mod compile;
pub mod cpu_time;
pub mod equal;
pub mod instructions;
pub mod package;
pub mod scaling;
pub mod shapes;
mod sources;
#[cfg(feature = "timing")]
pub mod time;

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::case::{Case, Entrant, Side};

pub type BySide = BTreeMap<Side, f64>;

/// What a case cost per event or update, and its machines' sizes. What was not measured is empty.
pub struct Figures<'a> {
    pub case: &'a Case,
    pub instructions: BySide,
    pub nanoseconds: BySide,
    pub bytes: BySide,
}

impl<'a> Figures<'a> {
    pub fn new(case: &'a Case) -> Self {
        let size = |entrant: &Entrant| Some((entrant.side, entrant.bytes? as f64));
        let bytes = case.entrants.iter().filter_map(size).collect();
        Self { case, instructions: BySide::new(), nanoseconds: BySide::new(), bytes }
    }
}

/// Runs a command, showing its output only if it fails.
fn quietly(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// Other work on the machine only ever adds time, so the least is the least disturbed.
fn least(figures: Vec<f64>) -> f64 {
    figures.into_iter().fold(f64::INFINITY, f64::min)
}
