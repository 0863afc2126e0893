//! Prints the build times of the shapes: a row for each shape, and a column for each size.

use super::rounded;
use crate::measure::cpu_time::{CpuTime, LIMIT_SECONDS};
use crate::measure::package::Rebuild;
use crate::measure::scaling::{SIZES, Sample, Scaling};
use crate::measure::shapes::Shape;

pub fn print(scaling: &Scaling) {
    let rows: Vec<_> = Shape::ALL.into_iter().filter_map(|shape| row(scaling, shape)).collect();
    if rows.is_empty() {
        return;
    }
    let sizes = SIZES.map(|states| format!("{states} states")).join(" | ");
    println!("| Seconds of CPU time, check / release | {sizes} |");
    println!("| --- |{}\n{}\n", " ---: |".repeat(SIZES.len()), rows.join("\n"));
}

/// Nothing if the shape was not measured at any size.
fn row(scaling: &Scaling, shape: Shape) -> Option<String> {
    let cells = SIZES.map(|states| cell(scaling, Sample { shape, states }));
    cells.iter().any(Option::is_some).then(|| {
        let cells = cells.map(|cell| cell.unwrap_or("–".into()));
        format!("| {} | {} |", shape.title(), cells.join(" | "))
    })
}

fn cell(scaling: &Scaling, sample: Sample) -> Option<String> {
    let [check, release] = Rebuild::ALL.map(|rebuild| {
        scaling.time(sample, rebuild).map(|time| match time {
            CpuTime::Seconds(seconds) => rounded(seconds),
            CpuTime::OverLimit => format!("over {LIMIT_SECONDS}"),
        })
    });
    Some(format!("{} / {}", check?, release?))
}
