//! Sets the measured ratios against the targets.

use crate::case::{Side, Target};
use crate::measure::compile::{Build, Job};
use crate::measure::{BySide, Figures};

#[derive(Clone, Copy)]
enum Bound {
    AtMost(f64),
    AtLeast(f64),
}

struct Row {
    title: String,
    measure: String,
    /// Nothing if a side was not measured.
    ratio: Option<f64>,
    bound: Bound,
}

pub fn print(measured: &[Figures], builds: &[Build]) {
    let runs = measured
        .iter()
        .flat_map(|figures| figures.case.targets.iter().map(|&target| run_row(figures, target)));
    let rows: Vec<_> = runs.chain(build_rows(builds)).filter_map(line).collect();
    if !rows.is_empty() {
        println!("| Work | Measure | Ratio | Target | Met |\n| --- | --- | ---: | --- | --- |");
        println!("{}\n", rows.join("\n"));
    }
}

fn line(Row { title, measure, ratio, bound }: Row) -> Option<String> {
    let ratio = ratio?;
    let (target, met) = match bound {
        Bound::AtMost(limit) => (format!("at most {limit}x"), ratio <= limit),
        Bound::AtLeast(limit) => (format!("at least {limit}x"), ratio >= limit),
    };
    let met = if met { "yes" } else { "**no**" };
    Some(format!("| {title} | {measure} | {ratio:.2}x | {target} | {met} |"))
}

fn ratio(figures: &BySide, over: Side, under: Side) -> Option<f64> {
    Some(figures.get(&over)? / figures.get(&under)?)
}

fn run_row(figures: &Figures, target: Target) -> Row {
    let title = figures.case.title.clone();
    match target {
        Target::Instructions(limit) => Row {
            title,
            measure: "instructions, fsm / by hand".into(),
            ratio: ratio(&figures.instructions, Side::Fsm, Side::Hand),
            bound: Bound::AtMost(limit),
        },
        Target::Bytes(limit) => Row {
            title,
            measure: "bytes, fsm / by hand".into(),
            ratio: ratio(&figures.bytes, Side::Fsm, Side::Hand),
            bound: Bound::AtMost(limit),
        },
        Target::Speed { side, rival, times } => Row {
            title,
            measure: format!("speed, {side} / {rival}"),
            ratio: ratio(&figures.nanoseconds, rival, side),
            bound: Bound::AtLeast(times),
        },
    }
}

fn build_rows(builds: &[Build]) -> [Row; 4] {
    let seconds = |job, side| builds.iter().find(|build| build.job == job)?.seconds.get(&side);
    let row = |job: Job, measure: &str, rival: Option<&f64>, limit| Row {
        title: job.title(),
        measure: measure.into(),
        ratio: seconds(job, Side::Fsm).zip(rival).map(|(ours, rival)| ours / rival),
        bound: Bound::AtMost(limit),
    };
    let [small, large, existing, clean] = Job::ALL;
    [
        row(large, "CPU time, fsm / by hand", seconds(large, Side::Hand), 2.0),
        row(large, "CPU time, 1000 / 100 states", seconds(small, Side::Fsm), 12.0),
        row(existing, "CPU time, fsm / by hand", seconds(existing, Side::Hand), 2.0),
        row(clean, "time, fsm / statig", seconds(clean, Side::Statig), 1.0),
    ]
}
