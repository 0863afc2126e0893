//! Presents the figures.

mod chart;
mod scaling;
mod targets;

use std::collections::BTreeSet;

pub use self::chart::chart;
use crate::case::Unit;
use crate::measure::compile::Build;
use crate::measure::scaling::Scaling;
use crate::measure::{BySide, Figures};

/// Prints Markdown.
pub fn print(measured: &[Figures], builds: &[Build], scaling: &Scaling) {
    for unit in [Unit::Event, Unit::Update] {
        let cases = || measured.iter().filter(|figures| figures.case.unit == unit);
        let times = cases().map(|figures| (figures.case.title.clone(), &figures.nanoseconds));
        table(&format!("Nanoseconds per {unit}"), times, rounded);
        let counts = cases().map(|figures| (figures.case.title.clone(), &figures.instructions));
        table(&format!("Instructions per {unit}"), counts, rounded);
    }
    let sizes = measured.iter().map(|figures| (figures.case.title.clone(), &figures.bytes));
    table("Bytes", sizes, |bytes| bytes.to_string());
    table(
        "Seconds of CPU time, unless noted",
        builds.iter().map(|build| (build.job.title(), &build.seconds)),
        rounded,
    );
    scaling::print(scaling);
    targets::print(measured, builds, scaling);
    if cfg!(feature = "peers") {
        left_out(measured);
    }
}

/// A row for each case, and a column for each side that has a figure.
fn table<'a>(
    heading: &str,
    rows: impl Iterator<Item = (String, &'a BySide)>,
    show: fn(f64) -> String,
) {
    let rows: Vec<_> = rows.filter(|(_, figures)| !figures.is_empty()).collect();
    let sides: BTreeSet<_> = rows.iter().flat_map(|(_, figures)| figures.keys()).collect();
    if rows.is_empty() {
        return;
    }
    let names: String = sides.iter().map(|side| format!(" {side} |")).collect();
    println!("| {heading} |{names}\n| --- |{}", " ---: |".repeat(sides.len()));
    for (title, figures) in rows {
        let cell = |side| figures.get(side).map_or("–".into(), |&figure| show(figure));
        let cells: String = sides.iter().map(|&side| format!(" {} |", cell(side))).collect();
        println!("| {title} |{cells}");
    }
    println!();
}

fn left_out(measured: &[Figures]) {
    let mut reasons: Vec<_> = measured.iter().map(|figures| figures.case.left_out).collect();
    reasons.retain(|reason| !reason.is_empty());
    reasons.dedup();
    if !reasons.is_empty() {
        println!("A peer that cannot express a case is left out of it:\n");
        reasons.iter().for_each(|reason| println!("- {reason}"));
    }
}

/// Three significant digits.
fn rounded(figure: f64) -> String {
    let decimals = match figure {
        ..9.995 => 2,
        9.995..99.95 => 1,
        _ => 0,
    };
    format!("{figure:.decimals$}")
}
