//! Benchmarks fsm beside hand-written code and other crates. See README.md.

mod case;
mod cases;
mod measure;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::case::Case;
use crate::measure::scaling::{Sample, Scaling};
use crate::measure::{Figures, compile, equal, instructions};

fn command() -> Command {
    let flag = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    Command::new("fsm-benches")
        .about("Benchmarks fsm beside hand-written code and other crates")
        .arg(
            Arg::new("filter").num_args(0..).help("Run the cases whose names contain one of these"),
        )
        .arg(flag("list", "List the cases"))
        .arg(flag("instructions", "Only count instructions").conflicts_with("time"))
        .arg(flag("time", "Only take wall-clock times; valgrind is not needed"))
        // The program runs itself under callgrind, and to keep Criterion's prose out of the tables.
        .arg(Arg::new("count-one").long("count-one").num_args(2).hide(true))
        .arg(Arg::new("time-one").long("time-one").hide(true))
}

fn main() -> Result<()> {
    let arguments = command().get_matches();
    let cases = cases::all();
    let named =
        |name: &String| cases.iter().find(|case| case.name == *name).context("no such case");

    if let Some(names) = arguments.get_many::<String>("count-one") {
        let names: Vec<_> = names.collect();
        return instructions::child(named(names[0])?, names[1]);
    }
    #[cfg(feature = "timing")]
    if let Some(name) = arguments.get_one::<String>("time-one") {
        measure::time::child(named(name)?);
        return Ok(());
    }
    if arguments.get_flag("list") {
        catalogue(&cases).for_each(|(name, title)| println!("{name:22}{title}"));
        return Ok(());
    }
    run(&cases, &arguments)
}

/// The name and title of all that a filter can pick.
fn catalogue(cases: &[Case]) -> impl Iterator<Item = (String, String)> {
    let cases = cases.iter().map(|case| (case.name.clone(), case.title.clone()));
    let jobs = compile::Job::ALL.map(|job| (job.name(), job.title()));
    cases.chain(jobs).chain(Sample::all().map(|sample| (sample.name(), sample.title())))
}

fn run(cases: &[Case], arguments: &ArgMatches) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "run the benchmarks with `cargo run --release`");
    let filters: Vec<&String> = arguments.get_many("filter").unwrap_or_default().collect();
    for filter in &filters {
        let known = catalogue(cases).any(|(name, _)| name.contains(*filter));
        ensure!(known, "no case's name contains `{filter}`; `--list` shows them");
    }
    let wanted = |name: &str| filters.is_empty() || filters.iter().any(|part| name.contains(*part));
    let counting = !arguments.get_flag("time");
    let timing = !arguments.get_flag("instructions");
    ensure!(counting || cfg!(feature = "timing"), "`--time` needs the feature `timing`");

    let mut measured = Vec::new();
    for case in cases.iter().filter(|case| wanted(&case.name)) {
        let (count, time) = (counting && case.counted, timing && cfg!(feature = "timing"));
        if !count && !time {
            continue;
        }
        eprintln!("{}", case.name);
        equal::check(case)?;
        let mut figures = Figures::new(case);
        if count {
            figures.instructions = instructions::count(case)?;
        }
        #[cfg(feature = "timing")]
        if time {
            figures.nanoseconds = measure::time::take(case)?;
        }
        measured.push(figures);
    }

    // These need no Criterion, but are slow: a quick build runs them only when asked by name.
    let mut builds = Vec::new();
    let mut scaling = Scaling::default();
    if timing && (cfg!(feature = "timing") || !filters.is_empty()) {
        for job in compile::Job::ALL.into_iter().filter(|job| wanted(&job.name())) {
            eprintln!("{}", job.name());
            builds.push(compile::take(job)?);
        }
        for sample in Sample::all().filter(|sample| wanted(&sample.name())) {
            eprintln!("{}", sample.name());
            scaling.take(sample)?;
        }
    }

    report::print(&measured, &builds, &scaling);
    let every_side = cfg!(all(feature = "peers", feature = "timing"));
    if every_side && timing && measured.len() == cases.len() {
        let docs = root().join("docs/images");
        let path = docs.join("performance.svg");
        std::fs::create_dir_all(docs)?;
        std::fs::write(&path, report::chart(&measured))?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}

/// The repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benches/ lies in the repository")
}

/// A directory for a tool's output, which is kept after the run.
fn scratch(name: &str) -> Result<PathBuf> {
    let path = root().join("benches/target").join(name);
    std::fs::create_dir_all(&path)?;
    Ok(path)
}
