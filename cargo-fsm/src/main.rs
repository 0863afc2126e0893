//! `cargo fsm`: draws, checks, simulates and replays machines without building the crate they are in.

mod check;
mod children;
mod coverage;
mod error;
mod fmt;
mod graph;
mod output;
mod picture;
mod problem;
mod recording;
mod replay;
mod sim;
mod source;
mod suggest;
mod wording;

use clap::{Parser, Subcommand};
use error::{Result, Status};
use std::process::ExitCode;

/// Draws, checks, simulates and replays fsm! state machines.
#[derive(Parser)]
#[command(name = "cargo-fsm", bin_name = "cargo fsm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw machines as Mermaid, DOT or SVG
    Graph(graph::Arguments),
    /// Report errors, lints and broken claims without building
    Check(check::Arguments),
    /// Try a machine at a terminal or from a script, without running its Rust
    Sim(sim::Arguments),
    /// Turn a recording into a web page that steps through it
    Replay(replay::Arguments),
    /// List the states and transitions that no recorded run took
    Coverage(coverage::Arguments),
    /// Format machines, and the Rust inside them
    Fmt(fmt::Arguments),
}

fn main() -> ExitCode {
    output::choose_colours();
    // Cargo runs `cargo fsm graph` as `cargo-fsm fsm graph`.
    let words = std::env::args_os().enumerate().filter(|(at, word)| *at != 1 || word != "fsm");
    let arguments = Arguments::parse_from(words.map(|(_, word)| word));
    run(arguments.command).unwrap_or_else(|error| error.report()).into()
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Graph(arguments) => graph::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Sim(arguments) => sim::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Coverage(arguments) => coverage::run(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
    }
}
