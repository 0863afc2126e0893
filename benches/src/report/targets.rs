//! Sets the measured figures against the targets.

use crate::case::{Side, Target};
use crate::measure::compile::{Build, Job};
use crate::measure::cpu_time::CpuTime;
use crate::measure::package::Rebuild;
use crate::measure::scaling::{Sample, Scaling};
use crate::measure::shapes::Shape;
use crate::measure::{BySide, Figures};

#[derive(Clone, Copy)]
enum Bound {
    AtMost(f64),
    AtLeast(f64),
    SecondsAtMost(f64),
}

struct Row {
    title: String,
    measure: String,
    /// Nothing if a side was not measured, and infinite if a build was killed.
    figure: Option<f64>,
    bound: Bound,
}

pub fn print(measured: &[Figures], builds: &[Build], scaling: &Scaling) {
    let runs = measured
        .iter()
        .flat_map(|figures| figures.case.targets.iter().map(|&target| run_row(figures, target)));
    let growths = Shape::ALL
        .into_iter()
        .flat_map(|shape| Rebuild::ALL.map(|rebuild| growth_row(scaling, shape, rebuild)));
    let rows = runs.chain(build_rows(builds)).chain([release_row(scaling)]).chain(growths);
    let rows: Vec<_> = rows.filter_map(line).collect();
    if !rows.is_empty() {
        println!("| Work | Measure | Figure | Target | Met |\n| --- | --- | ---: | --- | --- |");
        println!("{}\n", rows.join("\n"));
    }
}

fn line(Row { title, measure, figure, bound }: Row) -> Option<String> {
    let figure = figure?;
    let (target, unit, met) = match bound {
        Bound::AtMost(limit) => (format!("at most {limit}"), "x", figure <= limit),
        Bound::AtLeast(limit) => (format!("at least {limit}"), "x", figure >= limit),
        Bound::SecondsAtMost(limit) => (format!("at most {limit}"), " s", figure <= limit),
    };
    let figure =
        if figure.is_finite() { format!("{figure:.2}{unit}") } else { "over the limit".into() };
    let met = if met { "yes" } else { "**no**" };
    Some(format!("| {title} | {measure} | {figure} | {target}{unit} | {met} |"))
}

fn ratio(figures: &BySide, over: Side, under: Side) -> Option<f64> {
    Some(figures.get(&over)? / figures.get(&under)?)
}

fn run_row(figures: &Figures, target: Target) -> Row {
    let (title, twin) = (figures.case.title.clone(), figures.case.twin());
    match target {
        Target::Instructions(limit) => Row {
            title,
            measure: format!("instructions, fsm / {twin}"),
            figure: ratio(&figures.instructions, Side::Fsm, twin),
            bound: Bound::AtMost(limit),
        },
        Target::Bytes(limit) => Row {
            title,
            measure: format!("bytes, fsm / {twin}"),
            figure: ratio(&figures.bytes, Side::Fsm, twin),
            bound: Bound::AtMost(limit),
        },
        Target::Speed { side, rival, times } => Row {
            title,
            measure: format!("speed, {side} / {rival}"),
            figure: ratio(&figures.nanoseconds, rival, side),
            bound: Bound::AtLeast(times),
        },
    }
}

fn build_rows(builds: &[Build]) -> [Row; 4] {
    let seconds = |job, side| builds.iter().find(|build| build.job == job)?.seconds.get(&side);
    let row = |job: Job, measure: &str, rival: Option<&f64>, limit| Row {
        title: job.title(),
        measure: measure.into(),
        figure: seconds(job, Side::Fsm).zip(rival).map(|(ours, rival)| ours / rival),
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

fn release_row(scaling: &Scaling) -> Row {
    let sample = Sample { shape: Shape::Strings, states: 40 };
    let time = scaling.time(sample, Rebuild::Release);
    Row {
        title: sample.title(),
        measure: format!("`{}`, CPU time", Rebuild::Release),
        figure: time.map(|time| time.seconds().unwrap_or(f64::INFINITY)),
        bound: Bound::SecondsAtMost(4.0),
    }
}

fn growth_row(scaling: &Scaling, shape: Shape, rebuild: Rebuild) -> Row {
    let time = |states| scaling.time(Sample { shape, states }, rebuild);
    let growth = |times| match times {
        (CpuTime::Seconds(large), CpuTime::Seconds(small)) => large / small,
        _ => f64::INFINITY,
    };
    Row {
        title: shape.title().into(),
        measure: format!("`{rebuild}`, 400 / 100 states"),
        figure: time(400).zip(time(100)).map(growth),
        bound: Bound::AtMost(6.0),
    }
}
