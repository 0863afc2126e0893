//! `cargo fsm coverage`: the states and transitions that no recorded run took.

mod counts;

use crate::error::{Error, Result, Status};
use crate::wording::printable;
use crate::{output, picture, recording};
use counts::Counts;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files that fsm_core::Recorder wrote. Those of one machine are added up
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Fail if a machine has less than this share of its states and transitions covered
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    fail_under: Option<f64>,
    /// Also draw the machine as SVG, shaded by how often each part was taken
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

fn percentage(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|it| (0. ..=100.).contains(it)).ok_or("give a number from 0 to 100")
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let machines = count(&arguments.recordings)?;
    if let Some(destination) = &arguments.picture {
        draw(&machines, destination, &arguments.recordings)?;
    }
    let mut status = Status::Success;
    for counts in &machines {
        let report: String = counts.report().iter().map(|line| printable(line) + "\n").collect();
        output::until_closed(output::print(&report))?;
        if let Some(least) = arguments.fail_under.filter(|&least| counts.percent() < least) {
            let (name, percent) = (printable(counts.machine()), counts.percent().floor());
            status = Error::new(format!("`{name}` is {percent}% covered, under {least}%")).report();
        }
    }
    Ok(status)
}

/// One for each machine, in the order in which they first come.
fn count(paths: &[PathBuf]) -> Result<Vec<Counts>> {
    let mut machines: Vec<Counts> = Vec::new();
    for path in paths {
        let counts = Counts::of(recording::open(path, "count")?, path);
        match machines.iter_mut().find(|it| it.machine() == counts.machine()) {
            Some(earlier) => earlier.add(&counts)?,
            None => machines.push(counts),
        }
    }
    Ok(machines)
}

fn draw(machines: &[Counts], destination: &Path, recordings: &[PathBuf]) -> Result<()> {
    let [counts] = machines else {
        let message = format!("a picture shows one machine, and these are of {}", machines.len());
        return Err(Error::new(message).help("give the recordings of one machine at a time"));
    };
    if let Some(path) = recordings.iter().find(|path| output::overwrites(destination, path)) {
        let message = format!("the picture would overwrite the recording `{}`", path.display());
        return Err(Error::new(message).help("name another file after --picture"));
    }
    let svg = picture::shaded(&counts.chart, &counts.states, &counts.transitions);
    output::write(Some(destination), &svg)?;
    output::remark(&format!("wrote `{}`", destination.display()));
    Ok(())
}
